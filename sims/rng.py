"""Keyed random numbers, on SplitMix64.

Every stream comes from (seed, game number, purpose), so any split of the games over threads or
machines gives the same numbers, and one game can be replayed alone.
"""

import hashlib
from typing import TypedDict

from sims.compiling.bits import high_product, shift_right, wrapping_product, wrapping_sum
from sims.kernel import kernel

_GAMMA = 0x9E3779B97F4A7C15 - (1 << 64)
_FIRST = 0xBF58476D1CE4E5B9 - (1 << 64)
_SECOND = 0x94D049BB133111EB - (1 << 64)


class Rng(TypedDict):
    state: int


@kernel
def mix(word: int) -> int:
    """Scramble a word, one to one."""
    word = wrapping_product(word ^ shift_right(word, 30), _FIRST)
    word = wrapping_product(word ^ shift_right(word, 27), _SECOND)
    return word ^ shift_right(word, 31)


@kernel
def derive(key: int, number: int) -> int:
    """Word `number` of the stream that starts at `key`; also the key of a further stream."""
    return mix(wrapping_sum(key, wrapping_product(number + 1, _GAMMA)))


@kernel
def stream_key(seed: int, game: int, purpose: int) -> int:
    return derive(derive(derive(seed, 0), game), purpose)


@kernel
def next_word(rng: Rng) -> int:
    rng["state"] = wrapping_sum(rng["state"], _GAMMA)
    return mix(rng["state"])


@kernel
def below(rng: Rng, limit: int) -> int:
    """A whole number from 0 to `limit - 1`, uniform to within `limit` parts in 2**64."""
    return high_product(next_word(rng), limit)


@kernel
def uniform(rng: Rng) -> float:
    """A number from 0 up to 1."""
    return shift_right(next_word(rng), 11) * 2.0**-53


def salt(*identity: str | int) -> int:
    """A word that stands for one physical card, whatever else is in the deck. Not compiled."""
    digest = hashlib.blake2b("\0".join(map(str, identity)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little", signed=True)
