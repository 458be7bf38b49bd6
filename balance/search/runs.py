"""Sends a search's many short runs to one runner, and keeps count of them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from balance.analysis.labels import replay_command
from balance.analysis.results import Results, Timing
from balance.analysis.run import run_study
from balance.model import Study
from balance.play import notices
from balance.play.jobs import Group, Job, Outcome
from balance.play.learning.lessons import with_lessons
from balance.play.pace import Chore
from balance.play.runner import Runner

_SAY_SECONDS = 8.0


class SearchRuns:
    """With a `checkpoint` folder, a search that is run again finds its games already played."""

    def __init__(self, runner: Runner, study: Study, checkpoint: Path | None = None) -> None:
        self._runner, self._study, self._checkpoint = runner, study, checkpoint
        self._saying = Chore(_SAY_SECONDS)
        self.timing = Timing(0.0, 0)
        self.warnings: list[str] = []
        """For the report of the search's result."""

    def say(self, message: str) -> None:
        if not notices.quiet.get():
            notices.tell(message)

    def play(
        self, jobs: Sequence[Job], seed: int, doing: str, groups: Sequence[Group] = ()
    ) -> Outcome:
        self._saying.run_if_due(lambda: self.say(f"{doing} ({self.timing.games:,} games so far)"))
        jobs = with_lessons([self._with_replay(job, seed) for job in jobs], self._study)
        outcome = self._runner.run(jobs, groups, seed, checkpoint=self._checkpoint)
        self._count(outcome)
        return outcome

    def sweep(self, study: Study) -> Results:
        """Play the study of a search's result. The timing returned covers the whole search."""
        results = run_study(study, self._runner, self._checkpoint)
        self._count(results.timing)
        warnings = tuple(dict.fromkeys([*results.warnings, *self.warnings]))
        return replace(results, timing=self.timing, warnings=warnings)

    def _with_replay(self, job: Job, seed: int) -> Job:
        """Add the `balance replay` command to show if a user's policy fails in this job."""
        if any(bot.source is not None for bot in job.match.bots):
            for index, cell in enumerate(self._study.cells):
                if cell.match == job.match:
                    command = replay_command(replace(self._study, seed=seed), (), index)
                    return replace(job, replay=command, label=f"cell {index}")
        return job

    def _count(self, more: Outcome | Timing) -> None:
        so_far = self.timing
        self.timing = Timing(
            so_far.simulate_s + more.simulate_s,
            so_far.games + more.games,
            so_far.learn_s + more.learn_s,
        )
