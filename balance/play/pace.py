"""Sizes batches by time, and spaces out chores. Neither can change a result."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from balance.model import Match

MOST_GAMES = 1 << 20
"""In one batch, whose wins are held in memory."""
_MEMORY_SECONDS = 0.3
_PLAY_PER_BUILD = 20
_LONGEST_BATCH_SECONDS = 2.0


@dataclass
class Pace:
    """How fast games have lately been played."""

    games: float = 0.0
    seconds: float = 0.0
    building: float = 0.0
    """The seconds that an engine has lately taken to build."""

    def record_building(self, seconds: float) -> None:
        if seconds:
            self.building += (seconds - self.building) / (4 if self.building else 1)

    def worth_building(self) -> float:
        """How long a batch should last if its engine has to be built for it alone."""
        return min(_PLAY_PER_BUILD * self.building, _LONGEST_BATCH_SECONDS)

    def record(self, games: int, seconds: float) -> None:
        kept = _MEMORY_SECONDS / (_MEMORY_SECONDS + seconds)
        self.games = self.games * kept + games
        self.seconds = self.seconds * kept + seconds

    def games_in(self, seconds: float) -> int:
        """Never far beyond what was measured: the first few games may have been short ones."""
        likely = seconds * self.games / self.seconds if self.seconds else 0
        return max(1, int(min(likely, 4 * self.games, MOST_GAMES)))

    def seconds_for(self, games: int) -> float:
        return games * self.seconds / self.games if self.games else 0.0


class Forecast:
    """Turns the seconds of work that are left into seconds on the clock.

    The two differ, since threads wait for each other and results have to be added up. So it
    measures how fast the work has lately been getting done.
    """

    _MEMORY_SECONDS = 10.0

    def __init__(self, now: float) -> None:
        self._last = now
        self._work = self._clock = 0.0

    def record(self, work: float, now: float) -> None:
        passed, self._last = now - self._last, now
        kept = self._MEMORY_SECONDS / (self._MEMORY_SECONDS + passed)
        self._work, self._clock = self._work * kept + work, self._clock * kept + passed

    def seconds_for(self, work: float) -> float:
        return work * self._clock / self._work if self._work else work


def kind_of(match: Match) -> Hashable:
    """Matches of one kind run the same code, at much the same speed."""
    bots = [
        (bot.source or bot.base or bot.name, *sorted(bot.options.items())) for bot in match.bots
    ]
    return match.game, *bots


class Chore:
    """Something to do now and then, in at most a fiftieth of one core and a fifth of the time."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._due = time.monotonic() + seconds

    def run_if_due(self, action: Callable[[], None]) -> None:
        started = time.monotonic()
        if started >= self._due:
            worked = time.thread_time()
            action()
            worked, ended = time.thread_time() - worked, time.monotonic()
            self._due = ended + max(self._seconds, 50 * worked, 5 * (ended - started))
