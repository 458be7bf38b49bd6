"""How fast a course learns at each point, and when it has learned enough."""

import numpy as np
from numpy.typing import NDArray

from sims.game import Learning

STINTS = 8
"""The stints of self-play in a round. Each is of one set-up, and they can run at once."""

_FIRST_LOOK = 16
"""The first round after which a course may stop. It looks again each time the rounds double."""
_WORTH_GOING_ON = 0.005
_EARLY_GAMES = 5_000
_FEWEST_REMEMBERED = 500


def rate_at(learning: Learning, done: float) -> float:
    """The size of Adam's steps, with the share `done` of the course behind."""
    left = 1 - done
    return learning.last_rate + (learning.first_rate - learning.last_rate) * left * left


def steps_at(learning: Learning, played: int) -> int:
    """The steps of fitting in a round. Early games are few, so each is used more often."""
    reuse = learning.first_reuse if played <= _EARLY_GAMES else learning.reuse
    return max(1, STINTS * learning.stint * reuse // learning.batch)


def oldest_remembered(played: int) -> int:
    """The first half of the games is forgotten: a weaker bot played it."""
    return min(played // 2, played - _FEWEST_REMEMBERED)


def has_settled(scores: NDArray[np.float64], setups: int) -> bool:
    """Whether the last half of the stints scored no better than the three eighths before.

    `scores` has each stint's mean, with the set-ups taking turns. Each is compared with itself,
    since some are harder than others.
    """
    rounds, remainder = divmod(len(scores), STINTS)
    if remainder or rounds < _FIRST_LOOK or rounds & (rounds - 1):
        return False
    turns = len(scores) // setups
    if turns < 8:
        return False
    # In millionths, since a sum of whole numbers is the same in any order.
    by_turn = np.rint(1e6 * scores[: turns * setups]).astype(np.int64).reshape(turns, setups)
    before, since = (
        int(part.sum()) / part.size / 1e6
        for part in (by_turn[turns // 8 : turns // 2], by_turn[turns // 2 :])
    )
    # Where next to nothing is won, or lost, a small gain may be the start of a large one.
    room = min(since, 1 - before)
    return since - before <= min(_WORTH_GOING_ON, max(room / 20, _WORTH_GOING_ON / 5))
