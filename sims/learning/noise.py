"""How much a win rate depends on the luck of the learning, which more games cannot average out."""

import math

from sims.game import Learning

MOST_REPEATS = 16
"""The most learnings that are averaged to reach a precision or a tolerance."""

_WIDEST = 0.1


def noise_of(learning: Learning, games: int | None, repeats: int = 1) -> float:
    """The standard deviation of a win rate near a half, averaged over `repeats` learnings.

    `games` is the limit on each. One that is cut short varies more.
    """
    shortfall = max(1.0, learning.games / (games or learning.games))
    return min(_WIDEST, learning.noise * math.sqrt(shortfall)) / math.sqrt(repeats)


def repeats_for(learning: Learning, games: int | None, noise: float) -> int:
    """How many learnings bring the noise down to this."""
    return max(1, math.ceil(round((noise_of(learning, games) / noise) ** 2, 6)))
