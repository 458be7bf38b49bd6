"""Tuning for a bot that learns.

Learning each setting would take far too long. So the search learns once, over the ends of every
range, and plays each setting with that. An answer is then confirmed by bots that learn it afresh.
"""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from balance.model import Cell, Match, Study
from balance.play.jobs import Job, Lesson
from balance.play.learning.lessons import families, learnings_of
from balance.search.seeds import stage_seed
from balance.search.trials import Effort
from sims.learning.noise import MOST_REPEATS, noise_of, repeats_for

_MOST_FIRST = 2_000
_AIM = 0.45
_CHECK_ERRORS = (1 / 4, 1 / 6, 1 / 8)
"""Coarser than for other bots, since each halving takes four times as many learnings."""


def seconds_to_confirm(study: Study, tolerance: float, is_gap: bool) -> float:
    """On one core, the learning for the first check of one setting of a study's cells."""
    # Half of the variance is left to the games, and a gap has that of two cells.
    noise = _CHECK_ERRORS[0] * tolerance / math.sqrt(2 * (1 + is_gap))
    games = study.learning_games
    return sum(
        min(repeats_for(each, games, noise), MOST_REPEATS) * (games or each.games) / each.speed
        for cell in study.cells
        for each in learnings_of(cell.match)
    )


@dataclass(frozen=True)
class Relearning:
    study: Study
    lessons: Mapping[Hashable, Lesson]
    """The search's, by side."""
    games_each: int
    """The games whose own luck is as large as that of one learning."""

    @staticmethod
    def needed(study: Study, cells: Sequence[Cell], spread: Iterable[Match]) -> "Relearning | None":
        """None if no bot of the cells learns. `spread` is what the search is to learn from."""
        if not (learnings := {each for cell in cells for each in learnings_of(cell.match)}):
            return None
        side, seed = study.game.side, stage_seed(study.seed, "learning")
        lessons: dict[Hashable, Lesson] = {
            family[0].settings.get(side or ""): Lesson(family, seed, study.learning_games)
            for family in families((match.setup for match in spread), side)
        }
        noise = max(noise_of(each, study.learning_games) for each in learnings)
        return Relearning(study, lessons, math.ceil(1 / (2 * max(noise, 0.001)) ** 2))

    def effort(self, usual: Effort) -> Effort:
        first = min(usual.first, _MOST_FIRST)
        return Effort(
            first,
            min(usual.least, self.games_each),
            most_searching=max(first, 2 * self.games_each),
            most_confirming=2 * MOST_REPEATS * self.games_each,
            check_errors=_CHECK_ERRORS,
            aim=_AIM,
        )

    def searching(self, job: Job) -> Job:
        side = job.match.setup.settings.get(self.study.game.side or "")
        return replace(job, lesson=self.lessons[side])

    def confirming(self, job: Job, seed: int) -> Job:
        """More games bring more learnings, so that both kinds of luck shrink together."""
        repeats = min(max(1, round(job.games / self.games_each)), MOST_REPEATS)
        return replace(
            job, lesson=Lesson((job.match.setup,), seed, self.study.learning_games, repeats)
        )
