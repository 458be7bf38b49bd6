"""The dice, and a choice at random."""

import numpy as np

from sims.bits import count_bits, high_product
from sims.kernel import kernel
from sims.rng import Rng, below, derive

_SUMS = np.array([one + two for one in range(1, 7) for two in range(1, 7)], np.uint8)
_NTH_OF_BYTE = np.zeros((256, 8), np.uint8)
for _byte in range(256):
    _NTH_OF_BYTE[_byte, : _byte.bit_count()] = [bit for bit in range(8) if _byte >> bit & 1]


@kernel
def dice(key: int, turn: int) -> int:
    """The sum rolled in a turn, whatever has been played before it."""
    return int(_SUMS[high_product(derive(key, turn), 36) & 63])


@kernel
def nth_member(members: int, n: int) -> int:
    """Member `n`, counting from 0, of a set of 32 bits. It halves the set twice, without a jump."""
    in_half = count_bits(members & 0xFFFF)
    start = 16 if n >= in_half else 0
    n -= in_half if n >= in_half else 0
    in_byte = count_bits(members >> start & 0xFF)
    start += 8 if n >= in_byte else 0
    n -= in_byte if n >= in_byte else 0
    return start + int(_NTH_OF_BYTE[members >> start & 0xFF, n & 7])


@kernel
def any_member(members: int, rng: Rng) -> int:
    return nth_member(members, below(rng, count_bits(members)))
