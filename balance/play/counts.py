"""Folds batches into integer totals, which do not depend on how the games were split.

A `Track` is a distinct match, played once. A `JobCount` adds up its batches, and a `GroupCount`
crosses the wins of several tracks. Each count has covered the games before `done`, and a track
plays just the games that some count lacks: that is all there is to resuming.
"""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from balance.model import Match
from balance.play.batches import Result
from balance.play.jobs import Pattern, Patterns
from balance.play.tallies import padded_sum
from sims.estimates import Share
from sims.story import Totals


@dataclass(eq=False)
class Track:
    key: str
    match: Match
    jobs: list["JobCount"] = field(default_factory=list)
    groups: list["GroupCount"] = field(default_factory=list)
    position: int = 0
    """The end of the last batch that came in."""
    _base: int = 0
    _wins: int = 0
    """A bit for each game from `_base` to `position`, kept until every group has used it."""

    def wanted(self, start: int) -> range:
        """The next games, from `start` on, that a count lacks and that one batch may hold."""
        counts: list[JobCount | GroupCount] = [*self.jobs, *self.groups]
        spans = [(max(count.done, start), count.games) for count in counts]
        spans = [span for span in spans if span[0] < span[1]]
        if not spans:
            return range(0)
        first = min(spans)[0]
        end = max(stop for begin, stop in spans if begin == first)
        return range(first, min(end, *(job.next_cut(first) or end for job in self.jobs)))

    def needs_tally(self, game: int) -> bool:
        return any(job.tallied and job.done <= game < job.games for job in self.jobs)

    def add(self, first: int, count: int, result: Result) -> None:
        """Take the next batch in order."""
        for job in self.jobs:
            if job.done == first < job.games:
                job.add(count, result)
        self.groups = [group for group in self.groups if group.done < group.games]
        base = min([first, *(group.done for group in self.groups)])
        self._wins = self._wins >> (base - self._base) | result.wins << (first - base)
        self._base, self.position = base, first + count
        for group in self.groups:
            group.advance()

    def wins_from(self, game: int) -> int:
        return self._wins >> (game - self._base)


@dataclass(eq=False)
class JobCount:
    track: Track
    cap: int
    tallied: bool
    precision: float | None
    noise: float = 0.0
    """That of the bots' learning."""
    games: int = field(init=False)
    """Where it ends: `cap`, until the interval turns out to be narrow enough."""
    done: int = 0
    _wins: int = 0
    _tally: dict[str, NDArray[np.int64]] = field(default_factory=dict)
    _notable: dict[str, tuple[int, int]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.games = self.cap

    @property
    def identity(self) -> object:
        return self.track.key, self.tallied, self.precision

    def next_cut(self, game: int) -> int | None:
        """The first point after `game` that no batch may straddle."""
        if game >= self.games:
            return None
        if game < self.done:
            return self.done
        return min(self.games, next_look(self.precision, game)) if self.precision else self.games

    def add(self, count: int, result: Result) -> None:
        self._wins += result.wins.bit_count()
        for name in result.tally if self.tallied else ["unfinished"]:
            self._tally[name] = padded_sum(self._tally.get(name), result.tally[name])
        for name, game in result.notable.items() if self.tallied else ():
            pair = int(game[0]), int(game[1])
            self._notable[name] = min(self._notable.get(name, pair), pair)
        self.done += count
        self._stop_if_precise()

    def result(self) -> Totals:
        tally, notable = sorted(self._tally.items()), sorted(self._notable.items())
        return Totals(self.done, self._wins, dict(tally), dict(notable), self.noise)

    def state(self) -> Any:
        tally = {name: (part.shape, part.ravel().tolist()) for name, part in self._tally.items()}
        return self._wins, tally, self._notable

    def restore(self, done: int, state: Any) -> None:
        self.done, (self._wins, tally, notable) = done, state
        for name, (shape, values) in tally.items():
            self._tally[name] = np.array(values, np.int64).reshape(shape)
        self._notable = {name: (rank, game) for name, (rank, game) in notable.items()}
        self._stop_if_precise()

    def _stop_if_precise(self) -> None:
        if self.precision and self.done == next_look(self.precision, self.done - 1):
            rate = Share(self._wins, self.done, self.noise)
            if max(abs(end - rate.value) for end in rate.interval) <= self.precision:
                self.games = self.done


@dataclass(eq=False)
class GroupCount:
    members: tuple[JobCount, ...]
    done: int = 0
    _seen: dict[Pattern, tuple[int, int]] = field(default_factory=dict)
    """Each pattern's number of games, and the first of them."""

    @property
    def identity(self) -> object:
        return [member.track.key for member in self.members]

    @property
    def cap(self) -> int:
        return min([member.cap for member in self.members])

    @property
    def games(self) -> int:
        return min([member.games for member in self.members])

    def advance(self) -> None:
        """Count the games that every member has now played."""
        end = min([min(member.games, member.track.position) for member in self.members])
        if end <= self.done:
            return
        for pattern, games in self._split((1 << (end - self.done)) - 1).items():
            count, first = self._seen.get(pattern) or (0, self.done + _lowest_bit(games))
            self._seen[pattern] = count + games.bit_count(), first
        self.done = end

    def result(self) -> Patterns:
        seen = sorted(self._seen.items())
        counts = {pattern: count for pattern, (count, _) in seen}
        return Patterns(self.done, counts, {pattern: first for pattern, (_, first) in seen})

    def state(self) -> Any:
        return list(self._seen.items())

    def restore(self, done: int, state: Any) -> None:
        self.done = done
        self._seen = {tuple(pattern): (count, first) for pattern, (count, first) in state}

    def _split(self, everything: int) -> dict[Pattern, int]:
        """Sort a set of games, a bit for each from `done` on, by their pattern."""
        sets: dict[Pattern, int] = {(): everything}
        for member in self.members:
            wins = member.track.wins_from(self.done)
            sets = {
                (*pattern, won): part
                for pattern, games in sets.items()
                for won, part in enumerate((games & ~wins, games & wins))
                if part
            }
        return sets


def next_look(precision: float, games: int) -> int:
    """The first count after `games` at which an interval's width is checked.

    The looks lie a tenth apart, from where even a rate of 0 could first be precise enough.
    They depend on nothing else, so a cell stops at the same game however it is played.
    """
    look = math.ceil(-math.log(0.025) / precision)
    while look <= games:
        look += look // 10 + 1
    return look


def _lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1
