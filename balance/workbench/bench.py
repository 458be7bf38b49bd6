"""The workbench behind the page: the open study, and the work that goes on for it."""

import hashlib
import threading
from collections.abc import Iterable
from concurrent.futures import wait
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from balance.errors import BalanceError
from balance.inputs.sheet.reader import is_sheet
from balance.play.background import in_background
from balance.play.pools import usable_cores
from balance.workbench import abilities, drafts, starting
from balance.workbench.desk import Desk
from balance.workbench.feed import Feed
from balance.workbench.following import Follower
from balance.workbench.live import Live
from balance.workbench.questions import Questions, Tuned
from balance.workbench.versions import Version
from balance.workbench.view import desk_view
from sims.compiling.sources import cache_folder


class Workbench:
    """`start` is a study or a sheet to open, or a folder in which to offer some."""

    def __init__(self, start: Path, threads: int | None = None) -> None:
        self.folder = start if start.is_dir() else start.parent
        """The page can name only what is in here."""
        self.feed = Feed()
        self.feed.publish("desk", None)
        self.threads = threads or usable_cores()
        self.live = Live(self.feed, self.threads, self._measured)
        self.questions, self.tuned = Questions(self.feed, threads), Tuned()
        self._desk: Desk | None = None
        self._follower: Follower | None = None
        self._opening = threading.Lock()
        self._held: dict[Path, BaseFileLock] = {}
        try:
            if not start.is_dir():
                self.open(start, carry_on=True)
        except BaseException:
            self.close()
            raise

    @property
    def desk(self) -> Desk:
        if self._desk is None:
            raise BalanceError("No study is open.")
        return self._desk

    def open(self, path: Path, carry_on: bool = False) -> None:
        """With `carry_on`, the version of it that was saved last. Raises `BalanceError`."""
        with self._opening:
            study = starting.study_for(path) if is_sheet(path.name) else path
            latest = drafts.latest(study) if carry_on else study
            was_held = latest.resolve() in self._held
            self.hold(latest)
            try:
                desk = Desk(latest, self._changed)
            except BaseException:
                self._release([] if was_held else [latest.resolve()])
                raise
            if latest != study and not desk.notice:
                desk.notice = f"This is {latest.name}, the version of {study.name} you saved last."
            self._release(self._held.keys() - {latest.resolve()})
            self.questions.cancel_all()
            self.live.forget()
            desk.revision += self._desk.revision if self._desk else 0
            with desk.lock:
                self._desk = desk
                self._changed(desk)
            # Loads the grammar, so that the first ability to be typed need not wait for it.
            in_background(lambda: abilities.completions(desk.game, desk.good, ""))

    def hold(self, study: Path) -> None:
        """Two workbenches on one study would overwrite each other's unsaved edits."""
        if (path := study.resolve()) not in self._held:
            name = hashlib.sha256(bytes(path)).hexdigest()[:32]
            lock = FileLock(cache_folder() / "workbench" / f"{name}.lock", thread_local=False)
            try:
                lock.acquire(blocking=False)
            except Timeout:
                message = f"Another workbench has {study} open. Use its link, or stop it first."
                raise BalanceError(message) from None
            except OSError:
                return  # Without a cache folder, it still works.
            self._held[path] = lock

    def close(self) -> None:
        self.questions.cancel_all()
        self.live.close()
        if self._follower:
            self._follower.close()
        wait([self.live.stopped, *([self._follower.stopped] if self._follower else [])], 1)
        self._release(list(self._held))

    def _release(self, studies: Iterable[Path]) -> None:
        for path in studies:
            with suppress(OSError, KeyError):
                self._held.pop(path).release()

    def _changed(self, desk: Desk) -> None:
        if desk is not self._desk:
            return
        self.live.show(desk.baseline, desk.good, desk.revision)
        self.feed.publish("desk", desk_view(desk))
        follower = self._follower
        if not follower or (follower.files, follower.on_change) != (desk.files(), desk.follow):
            if follower:
                follower.close()
            self._follower = Follower(desk.files(), desk.follow, desk.read_at)

    def _measured(self, version: Version, figures: dict[str, Any]) -> None:
        self.desk.measured(version, figures)
