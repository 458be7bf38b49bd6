"""Notices when a study's files are saved by another program."""

import threading
from collections.abc import Callable, Collection
from pathlib import Path

import watchfiles

from balance.play.background import in_background

_LOOK_MS = 2_000
"""A network drive or a synced folder may send no events, so the files are also looked at."""


class Follower:
    """Watches folders, since a spreadsheet saves by putting a new file in the old one's place."""

    def __init__(self, files: Collection[Path], on_change: Callable[[], None]) -> None:
        self.files, self._on_change = files, on_change
        self._seen, self._stop = self._look(), threading.Event()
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
            self._on_change()

    def _look(self) -> dict[Path, object]:
        def stamp(path: Path) -> object:
            try:
                found = path.stat()
            except OSError:
                return None
            return found.st_mtime_ns, found.st_size, found.st_ino

        return {path: stamp(path) for path in self.files}
