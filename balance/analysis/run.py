"""Plays a study and gathers its results."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from balance.analysis.comparisons import Comparisons, context_of
from balance.analysis.first_look import first_cells, first_words
from balance.analysis.grid import Grid
from balance.analysis.impact import Impacts
from balance.analysis.labels import replay_command
from balance.analysis.misplays import Misplays
from balance.analysis.plan import Plan
from balance.analysis.results import Results, Timing, Trust
from balance.analysis.trust import Ladders, agreements, playtest_fit
from balance.model import BASELINE, Study
from balance.play.jobs import Outcome
from balance.play.learning.lessons import with_lessons
from balance.play.notices import tell
from sims.story import Played, Totals
from sims.wording import counted, listed, percent

if TYPE_CHECKING:
    from balance.play.runner import Runner

_FEW = 0.01


def run_study(
    study: Study,
    runner: "Runner",
    checkpoint: Path | None = None,
    replay_arguments: Sequence[str] = (),
    measured: Sequence[str] = (BASELINE,),
) -> Results:
    """`checkpoint` is the folder in which to keep progress; see `Results` for `replay_arguments`.

    Any impact is measured in the variants that `measured` names.
    """
    analysis = Analysis(study, replay_arguments, measured)
    jobs, groups = analysis.plan.jobs, analysis.plan.groups
    learn_s, grid = 0.0, Grid(study)
    if runner.shows_progress and (first := first_cells(grid, jobs)):
        runner.prepare(jobs, checkpoint)
        look = runner.run([replace(jobs[at], games=n) for at, n in first.items()], (), study.seed)
        tell(first_words(grid, list(first), look.totals))
        learn_s = look.learn_s
    outcome = runner.run(jobs, groups, study.seed, study.precision, checkpoint)
    return analysis.read(replace(outcome, learn_s=outcome.learn_s + learn_s))


class Analysis:
    """Every question of a study: `plan` is what to play, and `read` gives the answers."""

    def __init__(
        self,
        study: Study,
        replay_arguments: Sequence[str] = (),
        measured: Sequence[str] = (BASELINE,),
    ) -> None:
        self._study, self._grid = study, Grid(study)
        self._replay_arguments = tuple(replay_arguments)
        self.plan = Plan(study, replay_arguments)
        self._comparisons = Comparisons(self.plan, self._grid)
        self._impacts = Impacts(self.plan, self._grid, measured)
        self._misplays = Misplays(self.plan, self._grid, self._impacts.trials)
        self._ladders = Ladders(self.plan, self._grid)
        self.plan.jobs = with_lessons(self.plan.jobs, study)

    def read(self, outcome: Outcome) -> Results:
        study, grid, totals = self._study, self._grid, outcome.totals
        cells = tuple(self._played(index, totals[index]) for index in range(len(study.cells)))
        comparisons = self._comparisons.read(outcome)
        impact, pairs = self._impacts.read(outcome)
        misplays, underrated = self._misplays.read(outcome, impact)
        trust = Trust(
            agreements(grid, comparisons, totals),
            misplays,
            self._misplays.checked(),
            self._ladders.read(outcome),
            tuple(playtest_fit(grid, playtest, totals) for playtest in study.playtests),
            underrated,
        )
        warnings = (
            *study.warnings,
            *self._impacts.warnings(),
            *self._misplays.warnings(underrated, impact),
            *_unfinished(cells, totals[len(cells) :]),
            *_imprecise(cells, study.precision),
        )
        timing = Timing(outcome.simulate_s, outcome.games, outcome.learn_s)
        return Results(
            study,
            cells,
            comparisons,
            timing,
            impact,
            pairs,
            trust,
            warnings=warnings,
            replay_arguments=self._replay_arguments,
            strength=self._impacts.strength(outcome),
        )

    def _played(self, index: int, totals: Totals) -> Played:
        cell = self._study.cells[index]
        label = context_of(self._grid, index) or BASELINE
        played = Played(index, cell.variant, cell.settings, label, cell.match.setup, totals)
        return replace(played, replay=replay_command(self._study, self._replay_arguments, index))


def _unfinished(cells: Sequence[Played], changed: Sequence[Totals]) -> list[str]:
    """`changed` are the games that were played for impact."""

    def cut_off(totals: Totals) -> int:
        return int(totals.tally["unfinished"].sum())

    if stuck := [cell for cell in cells if cut_off(cell.totals)]:
        worst = max(stuck, key=lambda cell: cut_off(cell.totals) / cell.totals.games)
        games = sum(cut_off(cell.totals) for cell in stuck)
        share = percent(cut_off(worst.totals) / worst.totals.games)
        where = f" Most affected: {worst.label}, with {share} of its games."
        if cut_off(worst.totals) < _FEW * worst.totals.games:
            where = ""
        played = sum(cell.totals.games for cell in cells)
    elif games := sum(map(cut_off, changed)):
        where, played = " They were all played to measure impact.", sum(t.games for t in changed)
    else:
        return []
    how = f"ran too long and {'was' if games == 1 else 'were'} stopped unfinished"
    if any("endless" in totals.notable for totals in (*(cell.totals for cell in stuck), *changed)):
        how = "ended unfinished, some or all of them in an endless combination"
    return [
        f"Of {counted(played, 'game')} in all, {games:,} {how}. Nobody wins such a game.{where}"
    ]


def _imprecise(cells: Sequence[Played], precision: float | None) -> list[str]:
    def reach(cell: Played) -> float:
        rate = cell.totals.win_rate
        return max(abs(end - rate.value) for end in rate.interval)

    wide = [f"“{cell.label}”" for cell in cells if precision and reach(cell) > precision]
    if not wide:
        return []
    return [f"The games ran out before precision = {precision} was reached for {listed(wide, 3)}."]
