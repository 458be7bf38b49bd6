"""Plays the edited version beside the saved one, and tells the page as the games come in.

A bot that learns first plays with what it already knows, which takes a moment and is marked as
provisional. Then the two versions are learned and played just as `balance sweep` would.
"""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from balance.analysis.results import Results
from balance.analysis.run import Analysis
from balance.model import BASELINE, Match, Study
from balance.play.background import in_background
from balance.play.batches import forget_engines
from balance.play.jobs import Job
from balance.play.learning.lessons import assign
from balance.play.learning.teacher import Teacher
from balance.play.notices import on_compiling
from balance.play.pace import Chore
from balance.play.runner import Runner
from balance.play.watching import Progress, Watcher, watched
from balance.workbench.feed import Feed
from balance.workbench.figures import EDIT, figures, in_brief, on_shared_deals
from balance.workbench.provisional import (
    FIRST_GAMES,
    PROVISIONAL_GAMES,
    KeptGames,
    KnownLessons,
    is_short,
    networks,
    never_seen,
)
from balance.workbench.reading import Reading
from balance.workbench.versions import Version
from balance.workbench.web import explained
from sims.wording import listed

_SHOW_SECONDS = 0.3


class Superseded(Exception):
    """Ends work that is no longer wanted."""


def paired_study(baseline: Study, edit: Study) -> Study:
    """With the edit as a variant, unless it plays the same."""
    if [cell.match for cell in baseline.cells] == [cell.match for cell in edit.cells]:
        return baseline
    return replace(
        baseline,
        cells=(*baseline.cells, *(replace(cell, variant=EDIT) for cell in edit.cells)),
        sweep={
            k: tuple(dict.fromkeys(v + edit.sweep.get(k, ()))) for k, v in baseline.sweep.items()
        },
        overrides={BASELINE: (), EDIT: ()},
    )


@dataclass(eq=False)
class _Work:
    study: Study
    versions: tuple[Version, Version]
    """The baseline and the edit."""
    revision: int
    known: KnownLessons
    news: dict[str, Any] = field(default_factory=dict)
    shown: int = 0
    """The fewest games behind any figure on the page."""

    def plays_as(self, study: Study) -> bool:
        def what(one: Study) -> object:
            return one.cells, one.seed, one.precision, one.learning_games, one.report

        return what(self.study) == what(study)


class Live:
    """One thread does the newest work. `on_figures` gets each version's, at each stage's end."""

    def __init__(
        self, feed: Feed, threads: int, on_figures: Callable[[Version, dict[str, Any]], None]
    ) -> None:
        self._feed, self._threads, self._on_figures = feed, threads, on_figures
        self._changed = threading.Condition()
        self._work: _Work | None = None
        self._closed = False
        self._known, self._games = KnownLessons(), KeptGames(self._threads)
        self.stopped = in_background(self._keep_working)

    def show(self, baseline: Reading, edit: Reading, revision: int) -> None:
        """Drop any older work, unless it plays the same."""
        assert baseline.study and edit.study
        study, versions = paired_study(baseline.study, edit.study), (baseline.version, edit.version)
        with self._changed:
            if self._work and self._work.plays_as(study) and "error" not in self._work.news:
                self._work.versions, self._work.revision = versions, revision
            else:
                self._work = _Work(study, versions, revision, self._known, {"stage": "waiting"})
                self._changed.notify()
            self._tell(self._work)

    def forget(self) -> None:
        """What was learned of one study is no guide to the next."""
        with self._changed:
            self._known, self._work = KnownLessons(), None

    def close(self) -> None:
        with self._changed:
            self._closed, self._work = True, None
            self._changed.notify()

    def in_brief(self, which: str) -> dict[str, Any]:
        """The figures so far of the edit or the baseline, for a pin."""
        return in_brief(self._work.news, which) if self._work else {}

    def ready_job(self, match: Match, study: Study) -> Job:
        """One game that can be played at once, or after a first lesson if nothing is known."""
        return Job(match, 1, lesson=self._known.lesson_for(match, study))

    def _keep_working(self) -> None:
        work = None
        while True:
            with self._changed:
                while self._work in (work, None) and not self._closed:
                    self._changed.wait()
                if self._closed or (work := self._work) is None:
                    return
            try:
                self._play(work)
            except Superseded:
                pass
            except Exception as error:
                self._tell(work, stage="failed", error=explained(error), progress=None)
            forget_engines(but=2 * len(work.study.cells))

    def _play(self, work: _Work) -> None:
        analysis = Analysis(work.study)
        jobs = analysis.plan.jobs

        def tell_of_compiling() -> None:
            if not work.news.get("progress"):
                self._tell(work, progress={"doing": "Compiling"})

        with Runner(self._threads, quiet=True) as runner:
            with on_compiling(tell_of_compiling):
                runner.prepare(jobs, None)
            if work.news.get("progress"):
                self._tell(work, progress=None)
            try:
                if not all(map(networks, (job for job in jobs if job.lesson))):
                    self._estimate(work, analysis)
                self._settle(work, analysis, runner)
            finally:  # What was learned serves the next edit, even if that has stopped this work.
                work.known.note(jobs)
        self._note_figures(work)
        self._get_ahead(work, jobs)

    def _estimate(self, work: _Work, analysis: Analysis) -> None:
        """With what the bots know already. No figure is shown of bots that cannot play yet."""
        jobs, study, known = analysis.plan.jobs, work.study, work.known
        known.note(jobs)
        alone = (
            replace(job, lesson=replace(job.lesson, setups=(job.match.setup,)))
            for job, cell in zip(jobs, study.cells, strict=True)
            if job.lesson and cell.variant == BASELINE and known.lacks(job)
        )
        known.note(list(alone))  # As a sweep of the saved version may have learned it.
        jobs = self._provisional(work, jobs)
        if first := [job for job in jobs if job.lesson and known.lacks(job)]:
            teacher = Teacher(self._threads, progress=False)
            with watched(self._watcher(work, analysis)):
                teacher.teach(assign(first, study.seed)[1])
            known.note(first)
            self._tell(work, progress=None)
        told = {
            "is_rough": any(is_short(job, study) for job in jobs),
            "never_seen": listed(never_seen(jobs), 3),
        }
        groups = analysis.plan.groups
        for outcome in self._games.outcomes(jobs, groups, study.seed, lambda: self._check(work)):
            self._show(work, analysis.read(outcome), "provisional", **told)
        self._note_figures(work)

    def _settle(self, work: _Work, analysis: Analysis, runner: Runner) -> None:
        plan, study = analysis.plan, work.study
        self._check(work)
        with watched(self._watcher(work, analysis)):
            outcome = runner.run(plan.jobs, plan.groups, study.seed, study.precision)
        self._show(work, analysis.read(outcome), "settled", progress=None)

    def _get_ahead(self, work: _Work, jobs: Sequence[Job]) -> None:
        """Play the games that the next edit's first estimate will be compared with."""
        cells = zip(jobs, work.study.cells, strict=True)
        if saved := [job for job, cell in cells if job.lesson and cell.variant == BASELINE]:
            saved, seed = self._provisional(work, saved), work.study.seed
            next(self._games.outcomes(saved, (), seed, lambda: self._check(work)))

    @staticmethod
    def _provisional(work: _Work, jobs: Sequence[Job]) -> list[Job]:
        return [
            replace(
                job,
                games=min(PROVISIONAL_GAMES, job.games),
                lesson=work.known.lesson_for(job.match, work.study),
            )
            for job in jobs
        ]

    def _check(self, work: _Work) -> None:
        if self._work is not work:
            raise Superseded

    def _watcher(self, work: _Work, analysis: Analysis) -> Watcher:
        showing = Chore(_SHOW_SECONDS)

        def report(progress: Progress) -> None:
            share = progress.done / max(1, progress.done + progress.left)
            self._tell(work, progress={"doing": progress.doing, "share": share})
            if progress.so_far:
                outcome = progress.so_far()
                if min(each.games for each in outcome.totals) > max(work.shown, FIRST_GAMES - 1):
                    self._show(work, on_shared_deals(analysis.read(outcome), outcome), "sharpening")

        def watch(progress: Progress) -> None:
            self._check(work)
            showing.run_if_due(lambda: report(progress))

        return watch

    def _show(self, work: _Work, results: Results, stage: str, **news: Any) -> None:
        news |= figures(results)
        work.shown = news["games"]
        self._tell(work, stage=stage, **news)

    def _note_figures(self, work: _Work) -> None:
        with self._changed:
            versions, news = work.versions, work.news if work is self._work else {}
        for version, which in zip(versions, (BASELINE, EDIT), strict=True):
            if brief := in_brief(news, which):
                self._on_figures(version, brief)

    def _tell(self, work: _Work, **news: Any) -> None:
        """Under the lock, so that nothing of older work can follow the start of newer."""
        with self._changed:
            if work is self._work:
                work.news = {**work.news, **news}
                brief = {which: in_brief(work.news, which) for which in (BASELINE, EDIT)}
                more = {"revision": work.revision, "brief": brief}
                self._feed.publish("results", work.news | more)
