"""The dice, and a choice at random."""

import numpy as np

from sims.compiling.bits import count_bits, either, high_product
from sims.kernel import kernel
from sims.long_live_the_queen.rules.actions import EXCHANGE
from sims.long_live_the_queen.rules.packing import nibble
from sims.rng import Rng, derive

_SUMS = np.array(sorted(one + two for one in range(1, 7) for two in range(1, 7)), np.uint8)
_ODDS = np.bincount(_SUMS, minlength=16) / len(_SUMS)


def _listing(members: int) -> int:
    """A set's members in rising order, four bits each, with the lowest in the lowest bits."""
    places = [place for place in range(members.bit_length()) if members >> place & 1]
    return sum(place << 4 * n for n, place in enumerate(places))


_LOW_LISTS = np.array([_listing(members) for members in range(128)], np.int64)
_HIGH_LISTS = np.array([_listing(members << 7) for members in range(64)], np.int64)


@kernel
def throw(number: int) -> int:
    """The sum of one of the 36 ways in which two dice can land, in rising order."""
    return int(_SUMS[number & 63])


@kernel
def dice(key: int, turn: int) -> int:
    """The sum rolled in a turn. It depends on the key and the turn alone, not on any choice."""
    return throw(high_product(derive(key, turn), 36))


@kernel
def odds(position: int) -> float:
    """The chance that a roll names this position."""
    return float(_ODDS[nibble(position)])


@kernel
def _nth_below_13(members: int, n: int) -> int:
    """Member `n` of a set of numbers below 13, without a loop.

    One table lists its members below 7, and another the rest. Join the lists, and read entry `n`.
    """
    low, high = members & 127, members >> 7 & 63
    listed = int(_LOW_LISTS[low]) | int(_HIGH_LISTS[high]) << 4 * count_bits(low)
    return listed >> (4 * n & 63) & 15


@kernel
def nth_action(actions: int, n: int) -> int:
    """Member `n`, counting from 0, of a set of actions, tiles, colours or positions."""
    plain = count_bits(actions & ((1 << EXCHANGE) - 1))  # Those that are not exchanges.
    exchange = EXCHANGE + _nth_below_13(actions >> EXCHANGE, n - plain)
    return either(n < plain, _nth_below_13(actions, n), exchange)


@kernel
def any_action(actions: int, rng: Rng) -> int:
    """A member of a set, each equally likely.

    It uses the random word that the previous call prepared, which saves waiting for a new one.
    """
    word = rng["state"]
    rng["state"] = derive(word, 0)
    return nth_action(actions, high_product(word, count_bits(actions)))
