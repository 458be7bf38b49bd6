"""Plays each setting until it is clear whether it reaches the goal, and remembers the results.

A setting's miss is its distance from the goal, in tolerances: see `goal`.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from balance.search.goal import Goal, Reading
from balance.search.seeds import stage_seed
from balance.search.space import Point, distinct

COMFORTABLE = 0.75
"""A miss up to this is preferred: the designer's own sweep, with its own luck, should agree."""
CONFIRMABLE = 0.93
"""Nearer the edge than this, no affordable number of games puts the interval inside."""
MAX_GAMES = 20_000_000
"""For one cell of one setting."""

ATTEMPTS = 12
"""The most settings that one search may try to confirm."""
CHECK_ERRORS = (1 / 8, 1 / 16, 1 / 32)
"""A confirmation is checked up to three times: once its standard error, in tolerances, is down to
each of these."""
STRICT_Z = 3.0
"""The width of a confirmation's interval, in standard errors. One check passes a setting outside
the tolerance at most 0.135% of the time, so all checks of all `ATTEMPTS` do so less than 5%."""


class Bench(Protocol):
    """Measures settings: by playing games in `tuning`, and from a formula in the tests."""

    def search(self, points: Sequence[Point], seed: int, games: int) -> Sequence[Reading | None]:
        """Every setting on the same games. None for one that cannot be played."""

    def confirm(self, point: Point, seed: int, games: int) -> Reading:
        """One setting, with each cell on games of its own."""


@dataclass(frozen=True)
class Checked:
    """A setting as measured on games that played no part in choosing it."""

    point: Point
    reading: Reading
    games: int
    confirmed: bool


@dataclass(frozen=True)
class Effort:
    first: int
    """The games in each cell with which every setting starts."""
    least: int
    """The fewest games in each cell of a confirmation."""
    most_searching: int = MAX_GAMES
    most_confirming: int = MAX_GAMES
    check_errors: tuple[float, ...] = CHECK_ERRORS
    aim: float = 1.0
    """The share of the tolerance that the search aims within. It is less than 1 where the
    confirmation's interval will take up the rest."""


class Trials:
    def __init__(self, bench: Bench, goal: Goal, effort: Effort, seed: int) -> None:
        self.goal = replace(goal, tolerance=goal.tolerance * effort.aim)
        """What the search aims at."""
        self.rough: dict[Point, Reading] = {}
        """Every playable setting tried, on the same first games."""
        self.best: dict[Point, Reading] = {}
        """The same settings, on the most games that each has had."""
        self.checked: dict[Point, Checked] = {}
        self._games: dict[Point, int] = {}
        self._bench, self._effort, self._seed, self._promised = bench, effort, seed, goal

    def settled(self, point: Point) -> bool:
        return point in self._games and not self._in_doubt(point)

    def miss(self, point: Point) -> float:
        return self.goal.miss(self.best[point]) if point in self.best else math.inf

    def hit(self, point: Point) -> bool:
        """Whether the setting seems to reach the goal, and has not failed a confirmation."""
        if point in self.checked:
            return self.checked[point].confirmed
        return self.miss(point) <= CONFIRMABLE and not self._in_doubt(point)

    def glance(self, points: Sequence[Point]) -> None:
        """Give each new setting its first games."""
        new = [point for point in distinct(points) if point not in self._games]
        self._play(new, self._effort.first)
        self.rough.update({point: self.best[point] for point in new if point in self.best})

    def settle(self, points: Sequence[Point]) -> None:
        """Add games to each setting until it is plainly out, plainly in, or finely measured."""
        self.glance(points)
        while doubtful := [point for point in distinct(points) if self._in_doubt(point)]:
            games = min(self._games[point] for point in doubtful)
            more = min(4 * games, self._effort.most_searching)
            self._play([p for p in doubtful if self._games[p] == games], more)

    def sharpen(self, points: Sequence[Point]) -> None:
        """Give settings enough games to be compared with each other, however far out they are."""
        self.glance(points)
        games = min(16 * self._effort.first, self._effort.most_searching)
        self._play([p for p in points if p in self.best and self._games[p] < games], games)

    def check(self, point: Point) -> Checked:
        """Measure on fresh games, adding more only while that could still confirm the setting."""
        if point not in self.checked:
            self.checked[point] = self._confirm(point)
            self.best[point] = self.checked[point].reading
            self._games[point] = self.checked[point].games
        return self.checked[point]

    def _confirm(self, point: Point) -> Checked:
        seed = stage_seed(self._seed, "confirm", len(self.checked))
        reading, played, games = self.best[point], self._games[point], 0
        goal, most = self._promised, self._effort.most_confirming
        for noise in self._effort.check_errors:
            wanted = self._effort.first
            if self._may_pass(reading):
                wanted = int(min(played * (goal.noise(reading) / noise) ** 2, most))
            wanted = max(1000 * math.ceil(wanted / 1000), self._effort.least)
            if wanted > games:
                played = games = wanted
                reading = self._bench.confirm(point, seed, games)
            if goal.holds(reading, STRICT_Z) or not self._may_pass(reading):
                break
        return Checked(point, reading, games, goal.holds(reading, STRICT_Z))

    def _may_pass(self, reading: Reading) -> bool:
        return self.goal.miss(reading) - 2.5 * self.goal.noise(reading) <= CONFIRMABLE

    def _play(self, points: Sequence[Point], games: int) -> None:
        if not points:
            return
        readings = self._bench.search(points, stage_seed(self._seed, "search"), games)
        for point, reading in zip(points, readings, strict=True):
            self._games[point] = games
            if reading is not None:
                self.best[point] = reading

    def _in_doubt(self, point: Point) -> bool:
        miss = self.miss(point)
        most = self._effort.most_searching
        if point in self.checked or math.isinf(miss) or self._games[point] >= most:
            return False
        noise = self.goal.noise(self.best[point])
        plainly_in = noise <= 0.2 and miss + noise <= COMFORTABLE
        return self._may_pass(self.best[point]) and not plainly_in and noise > 0.08
