"""`sims.rng` for ordinary Python. Compiled code gets the original in its place."""

_WORD = (1 << 64) - 1


def derive(key: int, number: int) -> int:
    word = (key + (number + 1) * 0x9E3779B97F4A7C15) & _WORD
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB & _WORD
    word ^= word >> 31
    return word - (word >> 63 << 64)
