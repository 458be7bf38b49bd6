"""Shows how far a run has come, on standard error."""

import sys
import time
from datetime import timedelta
from typing import TYPE_CHECKING

from balance.play.notices import tell

if TYPE_CHECKING:
    from rich.progress import Progress

_LOG_SECONDS = 10.0
_SETTLED_SECONDS = 1.0
"""The first batches are too small to tell the speed."""


class ProgressBar:
    """A bar on a terminal, and an occasional line in a log.

    It fills by time, not by games, since one bot can be 10,000 times slower than another.
    """

    def __init__(self, doing: str = "Playing") -> None:
        self._doing = doing
        self._started = time.monotonic()
        self._next_line = 0.0
        self._bar: Progress | None = None

    def show(self, played: int, games_left: int, seconds_left: float) -> None:
        elapsed = time.monotonic() - self._started
        text = f"{played:,} of {played + games_left:,} games"
        if elapsed >= _SETTLED_SECONDS:
            text += f", about {timedelta(seconds=round(seconds_left))} left"
        if sys.stderr.isatty():
            self._draw(text, elapsed / (elapsed + seconds_left))
        elif elapsed >= self._next_line:
            self._next_line = elapsed + max(_LOG_SECONDS, elapsed / 10)
            tell(f"{self._doing}: {text}")

    def close(self) -> None:
        if self._bar is not None:
            self._bar.stop()

    def _draw(self, text: str, share: float) -> None:
        if self._bar is None:
            from rich.console import Console
            from rich.progress import BarColumn, Progress

            columns = self._doing, BarColumn(), "{task.description}"
            self._bar = Progress(
                *columns,
                console=Console(stderr=True),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
            )
            self._bar.add_task(text, total=1)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], description=text, completed=share, refresh=True)
