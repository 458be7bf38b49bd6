"""Plays jobs on threads or a cluster. The results depend on the jobs and the seed alone."""

import time
from collections.abc import Callable, Hashable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Self

from balance.play import notices
from balance.play.checkpoint import Checkpoint
from balance.play.driver import Driver
from balance.play.interrupts import deferred_interrupt
from balance.play.jobs import Group, Job, Outcome, policy_failure
from balance.play.learning.lessons import assign, variance_between
from balance.play.learning.teacher import Teacher
from balance.play.ledger import Ledger
from balance.play.lock import folder_lock
from balance.play.pace import Chore, Pace, kind_of
from balance.play.players import load_code, match_keys
from balance.play.pools import Pool, Threads, usable_cores
from balance.play.progress import ProgressBar
from balance.play.watching import Progress, watcher

_SAVE_SECONDS = 1.0
_SHOW_SECONDS = 0.25


class Runner:
    """A context manager. Make one for a command, and call `run` as often as needed.

    `threads` defaults to every core; with a Dask `scheduler`, its workers play instead,
    and this machine does the learning.
    `progress` shows a bar during each `run` that lasts;
    `quiet` hides it, and the notice that the game is being compiled.
    """

    def __init__(
        self,
        threads: int | None = None,
        scheduler: str | None = None,
        progress: bool = False,
        quiet: bool = False,
    ) -> None:
        self._pool = _pool(threads, scheduler)
        self._progress, self._quiet = progress and not quiet, quiet
        self._cores = threads or usable_cores()
        self._teacher = Teacher(self._cores, progress=not quiet)
        self._paces: dict[Hashable, Pace] = {}
        self._checkpoints: dict[Path, Checkpoint] = {}
        self._saving = Chore(_SAVE_SECONDS)
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        self._cleanup.callback(notices.quiet.reset, notices.quiet.set(self._quiet))
        self._cleanup.callback(self._pool.close)
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        with self._cleanup:
            for checkpoint in self._checkpoints.values():
                checkpoint.write(tidy=failure is None)

    def run(
        self,
        jobs: Sequence[Job],
        groups: Sequence[Group],
        seed: int,
        precision: float | None = None,
        checkpoint: Path | None = None,
    ) -> Outcome:
        """Play the jobs, and count each group's patterns of wins.

        With `precision`, a tallied job stops once its win rate's 95% interval is within that.
        `checkpoint` is a folder in which to keep progress; it stays locked until the runner
        closes. A policy file that does not compile raises `InputError` before anything is written.
        """
        load_code((job.match for job in jobs), self._cores)
        jobs, courses = assign(jobs, seed)
        ledger = Ledger(jobs, groups, seed, precision)
        kinds = {kind_of(track.match): track.match for track in ledger.tracks}
        self._pool.prepare([match for kind, match in kinds.items() if kind not in self._paces])
        saved = self._checkpoint_in(checkpoint) if checkpoint else None
        if saved:
            ledger.restore(saved)
        learn_s = self._teacher.teach(courses)
        driver = Driver(ledger.tracks, seed, self._pool, self._paces)

        def outcome(seconds: float = 0.0) -> Outcome:
            totals = tuple(count.result() for count in ledger.jobs)
            patterns = [count.result() for count in ledger.groups]
            for place, group in enumerate(groups if courses else ()):
                variance = variance_between(
                    [jobs[at] for at in group], [totals[at] for at in group]
                )
                patterns[place] = replace(patterns[place], learning_variance=variance)
            return Outcome(totals, tuple(patterns), seconds, driver.games, learn_s)

        seconds = self._play(driver, ledger, saved, outcome)
        if driver.failure:
            index, fault = driver.failure
            counts = zip(jobs, ledger.jobs, strict=True)
            failed = (job for job, count in counts if count.track is ledger.tracks[index])
            raise policy_failure(next(job for job in failed if fault.game < job.games), fault)
        return outcome(seconds)

    def prepare(self, jobs: Sequence[Job], checkpoint: Path | None) -> None:
        """Fail now, and not after other runs, on a faulty policy file or a folder in use."""
        load_code((job.match for job in jobs), self._cores)
        match_keys(job.match for job in jobs)
        if checkpoint:
            self._checkpoint_in(checkpoint)

    @property
    def shows_progress(self) -> bool:
        return self._progress

    def _checkpoint_in(self, folder: Path) -> Checkpoint:
        if folder not in self._checkpoints:
            self._cleanup.enter_context(folder_lock(folder))
            self._checkpoints[folder] = Checkpoint(folder)
        return self._checkpoints[folder]

    def _play(
        self,
        driver: Driver,
        ledger: Ledger,
        saved: Checkpoint | None,
        so_far: Callable[[], Outcome],
    ) -> float:
        """Returns the seconds that it took."""
        showing = Chore(_SHOW_SECONDS)

        def save() -> None:
            if saved:
                ledger.note_in(saved)
                saved.write()

        def between_batches() -> None:
            check_interrupt()
            if watch := watcher.get():
                watch(Progress("Playing", driver.games, driver.work_left()[0], so_far))
            self._saving.run_if_due(save)
            if self._progress:
                showing.run_if_due(lambda: bar.show(driver.games, *driver.work_left()))

        with deferred_interrupt() as check_interrupt, closing(ProgressBar()) as bar:
            started = time.perf_counter()
            try:
                driver.play(between_batches)
                return time.perf_counter() - started
            finally:
                if saved:
                    ledger.note_in(saved)


def _pool(threads: int | None, scheduler: str | None) -> Pool:
    if scheduler is None:
        return Threads(threads or usable_cores())
    from balance.play.cluster import Cluster

    return Cluster(scheduler)
