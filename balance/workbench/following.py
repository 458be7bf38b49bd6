"""Notices when a study's files are saved by another program."""

import threading
from collections.abc import Callable, Collection
from pathlib import Path

import watchfiles

from balance.play.background import in_background

_LOOK_MS = 2_000
"""A network drive or a synced folder may send no events, so the files are also looked at."""

_Stamp = tuple[int, int, int] | None


class Follower:
    """Watches folders, since a spreadsheet saves by putting a new file in the old one's place."""

    def __init__(
        self, files: Collection[Path], on_change: Callable[[], None], read_at: int
    ) -> None:
        """`read_at` is from `time.time_ns`. A file that has been written since has changed."""
        self.files, self.on_change, self._stop = files, on_change, threading.Event()
        self._seen = {
            path: None if stamp and stamp[0] > read_at else stamp
            for path, stamp in self._look().items()
        }
        self.stopped = in_background(self._watch)

    def close(self) -> None:
        self._stop.set()

    def _watch(self) -> None:
        folders = {path.parent for path in self.files if path.parent.is_dir()}
        try:
            for _ in watchfiles.watch(
                *folders,
                watch_filter=None,
                step=100,
                stop_event=self._stop,
                rust_timeout=_LOOK_MS,
                yield_on_timeout=True,
                recursive=False,
            ):
                self._check()
        except (OSError, RuntimeError):  # The system has no watches left, or a folder is gone.
            while not self._stop.wait(_LOOK_MS / 1000):
                self._check()

    def _check(self) -> None:
        if (now := self._look()) != self._seen and not self._stop.is_set():
            self._seen = now
            self.on_change()

    def _look(self) -> dict[Path, _Stamp]:
        def stamp(path: Path) -> _Stamp:
            try:
                found = path.stat()
            except OSError:
                return None
            return found.st_mtime_ns, found.st_size, found.st_ino

        return {path: stamp(path) for path in self.files}
