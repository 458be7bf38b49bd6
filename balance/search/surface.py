"""A cheap guess at every setting's result, from trying each ladder alone.

Effects are taken to add up, on the log-odds scale for a share. The guess only picks what is
played next: nothing that is reported rests on it.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from balance.search.goal import Reading
from balance.search.space import Point, Space, at, distinct
from sims.estimates import Estimate, Share

Points = NDArray[np.int64]
Values = NDArray[np.float64]

POOL = 60_000
"""The most settings that are guessed at in one go."""


def probes(space: Space, centre: Point) -> list[Point]:
    """The centre, and on each ladder its neighbours, both ends and rungs between."""
    return distinct(
        at(centre, index, centre[index] + round((end - centre[index]) * part))
        for index, ladder in enumerate(space.ladders)
        for end in (ladder[0], ladder[-1])
        for part in (0, 1 / max(1, abs(end - centre[index])), 0.25, 0.5, 0.75, 1)
    )


class Surface:
    """Built from readings on the same games, whose differences therefore carry little noise."""

    def __init__(self, centre: Point, readings: Mapping[Point, Reading]) -> None:
        self._shares = np.array([isinstance(estimate, Share) for estimate in readings[centre]])
        self._base = _log_odds_of(readings[centre])
        self._curves = []
        for index, rung in enumerate(centre):
            line = sorted(point for point in readings if at(point, index, rung) == centre)
            effects = np.array([_log_odds_of(readings[point]) - self._base for point in line])
            self._curves.append(([point[index] for point in line], effects))

    def guess(self, points: Points, anchors: Mapping[Point, Reading] | None = None) -> Values:
        """Each cell's value at each point, corrected by the error at the nearest anchor."""
        summed = self._sum(points)
        if anchors:
            places = np.array(list(anchors))
            errors = np.array([_log_odds_of(each) for each in anchors.values()]) - self._sum(places)
            distances = [np.abs(points - place).sum(axis=1) for place in places]
            summed += errors[np.argmin(distances, axis=0)]
        return np.where(self._shares, (1 + np.tanh(summed / 2)) / 2, summed)

    def _sum(self, points: Points) -> Values:
        total = np.tile(self._base, (len(points), 1))
        for index, (rungs, effects) in enumerate(self._curves):
            for cell, effect in enumerate(effects.T):
                total[:, cell] += np.interp(points[:, index], rungs, effect)
        return total


def combinations(space: Space, misses: Callable[[Points], Values]) -> Iterator[Points]:
    """Settings with one change, then two, and so on.

    Where there would be more than `POOL`, only the most promising get a further change.
    """
    start = np.array(space.start)
    rungs = sum(len(ladder) - 1 for ladder in space.ladders)
    pool = start[None, :]
    for _ in range(sum(len(ladder) > 1 for ladder in space.ladders)):
        beam = pool[np.argsort(misses(pool), kind="stable")[: max(1, POOL // rungs)]]
        grown = [
            _along(beam[beam[:, index] == start[index]], index, ladder, start[index])
            for index, ladder in enumerate(space.ladders)
        ]
        pool = np.unique(np.concatenate(grown), axis=0)
        yield pool


def around(space: Space, point: Point, ladders: Sequence[int]) -> Points:
    """The settings near a point that change exactly the same ladders."""
    reach = int(POOL ** (1 / len(ladders)) - 1) // 2
    pool = np.array([point])
    for index in ladders:
        if len(pool) * 3 > POOL:
            break
        near = [rung for rung in space.ladders[index] if abs(rung - point[index]) <= max(1, reach)]
        pool = _along(pool, index, near, space.start[index])
    return pool


def _along(points: Points, index: int, rungs: Sequence[int], start: int) -> Points:
    """Each point with each rung of one ladder, but for the rung where it starts."""
    others = [rung for rung in rungs if rung != start]
    grown = np.repeat(points, len(others), axis=0)
    grown[:, index] = np.tile(others, len(points))
    return grown


def _log_odds_of(reading: Reading) -> Values:
    return np.array([_log_odds(estimate) for estimate in reading])


def _log_odds(estimate: Estimate) -> float:
    """The scale on which effects add up: log odds for a share, and a mean as it is."""
    if isinstance(estimate, Share):
        return math.log((estimate.hits + 0.5) / (estimate.trials - estimate.hits + 0.5))
    return estimate.value if estimate.trials else 0.0
