"""Sizes batches by time, and spaces out chores. Neither can change a result."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from balance.model import Match

MOST_GAMES = 1 << 20
"""In one batch, whose wins are held in memory."""
_MEMORY_SECONDS = 0.3


@dataclass
class Pace:
    """How fast games have lately been played."""

    games: float = 0.0
    seconds: float = 0.0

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
