"""Plays the edited version beside the saved one, and tells the page as the games come in.

A bot that learns first plays with what it already knows, which takes a moment and is marked as
provisional. Then the two versions are learned and played just as `balance sweep` would.
"""

import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from balance.analysis.run import Analysis
from balance.errors import BalanceError
from balance.games import load_game
from balance.model import BASELINE, Match, Study
from balance.play.background import in_background
from balance.play.batches import forget_engines
from balance.play.jobs import Job, Lesson, Outcome
from balance.play.learning import shelf
from balance.play.learning.lessons import assign, learnings_of
from balance.play.notices import on_compiling
from balance.play.pace import Chore
from balance.play.runner import Runner
from balance.play.watching import Progress, watched
from balance.workbench.feed import Feed
from balance.workbench.figures import EDIT, figures, in_brief
from balance.workbench.reading import Reading
from balance.workbench.versions import Version
from balance.workbench.web import explained

FIRST_GAMES = 300
PROVISIONAL_GAMES = 1_500
FIRST_LESSON = 2_000
"""The games of self-play behind the very first estimate, before anything has been learned."""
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
        self, feed: Feed, threads: int | None, on_figures: Callable[[Version, dict[str, Any]], None]
    ) -> None:
        self._feed, self._threads, self._on_figures = feed, threads, on_figures
        self._changed = threading.Condition()
        self._work: _Work | None = None
        self._closed = False
        self._known: dict[tuple[str, Hashable], tuple[Lesson, object]] = {}
        """By game and side: what was learned last, and its networks, which this keeps in memory."""
        self.stopped = in_background(self._keep_working)

    def show(self, baseline: Reading, edit: Reading, revision: int) -> None:
        """Drop any older work, unless it plays the same."""
        assert baseline.study and edit.study
        study, versions = paired_study(baseline.study, edit.study), (baseline.version, edit.version)
        with self._changed:
            if self._work and self._work.plays_as(study) and "error" not in self._work.news:
                self._work.versions, self._work.revision = versions, revision
            else:
                self._work = _Work(study, versions, revision, {"stage": "waiting"})
                self._changed.notify()
            self._tell(self._work)

    def forget(self) -> None:
        """What was learned of one study is no guide to the next."""
        self._known = {}

    def close(self) -> None:
        with self._changed:
            self._closed, self._work = True, None
            self._changed.notify()

    def in_brief(self, which: str) -> dict[str, Any]:
        """The figures so far of the edit or the baseline, for a pin."""
        return in_brief(self._work.news, which) if self._work else {}

    def settled(self) -> tuple[Study, list[Job]]:
        """The sweep whose results the page shows in the end, with a job for each cell."""
        if not (work := self._work):
            raise BalanceError("No study is open.")
        return work.study, Analysis(work.study).plan.jobs

    def ready_job(self, match: Match, games: int = 1) -> Job:
        """A job that can be played at once, or after a moment's learning if nothing is known."""
        return Job(match, games, lesson=self._known_lesson(match, self.settled()[0]))

    def _keep_working(self) -> None:
        work = None
        while True:
            with self._changed:
                while self._work is work and not self._closed:
                    self._changed.wait()
                if (work := self._work) is None:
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
            self._note_learned(jobs)
            if not all(map(_networks, (job for job in jobs if job.lesson))):
                self._first_estimates(work, analysis, runner)
            self._run(work, analysis, runner, jobs, "sharpening")
        self._note_learned(jobs)
        self._tell(work, stage="settled", progress=None)

    def _first_estimates(self, work: _Work, analysis: Analysis, runner: Runner) -> None:
        jobs, study = analysis.plan.jobs, work.study
        alone = [
            replace(job, lesson=replace(job.lesson, setups=(job.match.setup,)))
            for job, cell in zip(jobs, study.cells, strict=True)
            if job.lesson and cell.variant == BASELINE and _side(job.match) not in self._known
        ]
        self._note_learned(alone)
        known = [replace(job, lesson=self._known_lesson(job.match, study)) for job in jobs]
        lessons = [job.lesson for job in known if job.lesson]
        self._tell(work, is_rough=any(each.games != study.learning_games for each in lessons))
        for games in (FIRST_GAMES, PROVISIONAL_GAMES):
            fewer = [replace(job, games=min(games, job.games)) for job in known]
            if work.shown < max(job.games for job in fewer):
                self._run(work, analysis, runner, fewer, "provisional")
                self._note_learned([job for job in fewer if _side(job.match) not in self._known])

    def _run(
        self, work: _Work, analysis: Analysis, runner: Runner, jobs: Sequence[Job], stage: str
    ) -> None:
        showing = Chore(_SHOW_SECONDS)

        def show(outcome: Outcome, is_last: bool) -> None:
            games = min(each.games for each in outcome.totals)
            if is_last or games > max(work.shown, FIRST_GAMES - 1):
                work.shown = games
                self._tell(work, stage=stage, **figures(analysis.read(outcome)))

        def report(progress: Progress) -> None:
            share = progress.done / max(1, progress.done + progress.left)
            self._tell(work, progress={"doing": progress.doing, "share": share})
            if progress.so_far:
                show(progress.so_far(), is_last=False)

        def watch(progress: Progress) -> None:
            if self._work is not work:
                raise Superseded
            showing.run_if_due(lambda: report(progress))

        watch(Progress("Playing", 0, 0))
        precision = work.study.precision if stage != "provisional" else None
        with watched(watch):
            show(runner.run(jobs, analysis.plan.groups, work.study.seed, precision), is_last=True)
        if self._work is work and (stage != "provisional" or work.shown > FIRST_GAMES):
            news = {**work.news, "stage": stage if stage == "provisional" else "settled"}
            for version, which in zip(work.versions, (BASELINE, EDIT), strict=True):
                self._on_figures(version, in_brief(news, which))

    def _tell(self, work: _Work, **news: Any) -> None:
        """Under the lock, so that nothing of older work can follow the start of newer."""
        with self._changed:
            if work is self._work:
                work.news = {**work.news, **news}
                brief = {which: in_brief(work.news, which) for which in (BASELINE, EDIT)}
                more = {"revision": work.revision, "brief": brief}
                self._feed.publish("results", work.news | more)

    def _note_learned(self, jobs: Sequence[Job]) -> None:
        for job in jobs:
            if job.lesson and (networks := _networks(job)):
                self._known[_side(job.match)] = job.lesson, networks

    def _known_lesson(self, match: Match, study: Study) -> Lesson | None:
        """Its side's. A new side borrows another's, whose factors are shared by name."""
        if not learnings_of(match):
            return None
        known = self._known.copy()
        others = (found for side, found in known.items() if side[0] == match.game)
        if found := known.get(_side(match)) or next(others, None):
            return found[0]
        setups = [cell.match.setup for cell in study.cells if _side(cell.match) == _side(match)]
        games = min(FIRST_LESSON, study.learning_games or FIRST_LESSON)
        return Lesson(tuple(setups[:1]) or (match.setup,), study.seed, games)


def _side(match: Match) -> tuple[str, Hashable]:
    return match.game, match.setup.settings.get(load_game(match.game).side or "")


def _networks(job: Job) -> list[object]:
    """What a job's bots have learned. Empty if any of it is still to be learned."""
    assert job.lesson
    found: list[object] = [shelf.fetch(each.key) for each in assign([job], job.lesson.seed)[1]]
    return found if all(found) else []
