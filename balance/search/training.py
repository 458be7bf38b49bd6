"""Trains a policy's weights on a study's baseline, and tests whether they are any better."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from balance.analysis.differences import Evidence, paired
from balance.analysis.labels import describe
from balance.errors import InputError, Problem
from balance.inputs.problems import spelling_help, written
from balance.inputs.study.tune import TrainPlan, read_train
from balance.model import Cell
from balance.play.jobs import Job, Patterns
from balance.play.players import weights_of
from balance.search.evolution import Schedule, Weights, evolve, games_needed
from balance.search.runs import SearchRuns
from balance.search.seeds import stage_seed
from balance.search.studies import Source
from sims.estimates import Share
from sims.wording import counted

GAMES = 2_000
"""For each candidate, in each cell of a generation."""
POPULATION = 16, 48
"""It is twice the number of weights, within these limits."""


@dataclass(frozen=True)
class Duel:
    """The starting and the new weights, on the same fresh games."""

    label: str
    before: Share
    after: Share
    gain: Evidence


@dataclass(frozen=True)
class Training:
    policy: str
    schedule: Schedule
    start: Weights
    found: Weights
    history: tuple[tuple[float, float], ...]
    cells: tuple[Duel, ...]
    overall: Duel

    @property
    def improved(self) -> bool:
        return self.overall.gain.interval[0] > 0

    @property
    def weights(self) -> Weights:
        """The new weights if they have proved better, and else the starting ones."""
        return self.found if self.improved else self.start


class Trainer:
    """The constructor raises `InputError` for a faulty study, so before any game is played."""

    def __init__(self, source: Source) -> None:
        self._source, self._seed = source, source.study.seed
        self._plan = source.plan("train", read_train)
        self._study = source.read(source.baseline([self._plan.policy]))
        self._start = weights_of(self._study.game, self._study.bots[self._plan.policy])
        self._fitted = self._chosen_weights(self._plan)
        self._schedule = self._make_schedule(self._plan)

    def train(self, runs: SearchRuns) -> Training:
        cells, schedule = self._study.cells, self._schedule
        total = games_needed(schedule) * len(cells)
        runs.say(f"Training {counted(len(self._fitted), 'weight')} on {total:,} games.")
        asked = 0

        def score(candidates: Sequence[Weights], seed: int, games: int) -> list[float]:
            nonlocal asked
            jobs = [self._job(cell, weights, games) for weights in candidates for cell in cells]
            totals = runs.play(jobs, seed, f"Training: {asked / total:.0%} done").totals
            asked += games * len(jobs)
            each = (totals[at : at + len(cells)] for at in range(0, len(jobs), len(cells)))
            return [sum(one.wins for one in group) / (games * len(cells)) for group in each]

        evolved = evolve(self._fitted, score, schedule, self._seed)
        found = {**self._start, **evolved.weights}
        patterns = [self._duel(runs, index, found) for index in range(len(cells))]
        labels = [describe(self._study, cell.settings) for cell in cells]
        duels = tuple(_judged(label, [one]) for label, one in zip(labels, patterns, strict=True))
        overall = _judged("", patterns)
        return Training(
            self._plan.policy, schedule, self._start, found, evolved.history, duels, overall
        )

    def _duel(self, runs: SearchRuns, index: int, found: Weights) -> Patterns:
        """Each cell has its own seed, so that their games can be pooled as independent."""
        cell, games = self._study.cells[index], min(cell.games for cell in self._study.cells)
        jobs = [self._job(cell, weights, games) for weights in (self._start, found)]
        seed = stage_seed(self._seed, "duel", index)
        return runs.play(jobs, seed, "Testing the result", groups=[(0, 1)]).patterns[0]

    def _job(self, cell: Cell, weights: Weights, games: int) -> Job:
        """Only the first seat learns; its opponents stay as the study has them."""
        first, *others = cell.match.bots
        if (whole := {**self._start, **weights}) != self._start:
            first = replace(first, weights=whole)
        match = replace(cell.match, bots=(first, *others))
        return Job(match, games, tallied=False, label=f"training, with weights = {written(whole)}")

    def _chosen_weights(self, plan: TrainPlan) -> Weights:
        file = str(self._source.study.path or "")
        if not self._start:
            message = f'"{plan.policy}" has no weights to train.'
            raise InputError([Problem(file, "train.policy", message, "Give its file WEIGHTS.")])
        if unknown := [name for name in plan.weights if name not in self._start]:
            fix = spelling_help(unknown[0], tuple(self._start))
            message = f'There is no weight "{unknown[0]}".'
            raise InputError([Problem(file, "train.weights", message, fix)])
        return {name: self._start[name] for name in plan.weights or self._start}

    def _make_schedule(self, plan: TrainPlan) -> Schedule:
        fewest, most = POPULATION
        games = plan.games or min(GAMES, *(cell.games for cell in self._study.cells))
        return Schedule(
            plan.generations,
            plan.population or min(max(2 * len(self._fitted), fewest), most),
            min(games, self._source.forced_games or games),
            plan.step,
        )


def _judged(label: str, patterns: Sequence[Patterns]) -> Duel:
    games = sum(one.games for one in patterns)
    both, gained, lost = (
        sum(one.count(*wins) for one in patterns) for wins in ((1, 1), (0, 1), (1, 0))
    )
    before, after = Share(both + lost, games), Share(both + gained, games)
    return Duel(label, before, after, paired(gained, lost, games))
