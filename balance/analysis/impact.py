"""What each card is worth, found by changing it and playing the same deals again."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from balance.analysis.differences import Evidence, contrast, judge, paired, with_learning
from balance.analysis.grid import Grid
from balance.analysis.plan import Plan, scores
from balance.analysis.results import Difference, Impact, Pair
from balance.analysis.worth import BLANK, PLUS_ONE, STEP
from balance.model import BASELINE, ImpactPlan, Study
from balance.play.jobs import Outcome
from sims.engine import Tweak
from sims.estimates import Estimate

_STRENGTH = "strength"
_TAKEN_OUT_BY = (BLANK, "remove")
"""How a card of a pair is taken out of play: by the first of these that applies to it."""

Usage = Mapping[tuple[str, str], Mapping[str, Estimate]]


@dataclass(frozen=True)
class Trial:
    """One change to one card in one cell. Its group is the unchanged game, then the changed."""

    cell: int
    tweak: Tweak
    copies: int
    group: int

    @staticmethod
    def add_to(plan: Plan, cell: int, games: int, tweak: Tweak, copies: int) -> "Trial":
        group = plan.group(plan.tweaked(cell, games), plan.tweaked(cell, games, tweak))
        return Trial(cell, tweak, copies, group)

    def evidence(self, outcome: Outcome) -> Evidence:
        wins = outcome.patterns[self.group]
        evidence = paired(wins.count(0, 1), wins.count(1, 0), wins.games)
        return with_learning(evidence, wins.learning_variance)


@dataclass(frozen=True)
class _PairTrial:
    """Its group is the game with both cards, without one, without the other, and with neither."""

    cell: int
    first: Tweak
    second: Tweak
    group: int

    def evidence(self, outcome: Outcome) -> Evidence:
        wins = outcome.patterns[self.group]
        return with_learning(contrast(scores(wins, (1, -1, -1, 1))), 2 * wins.learning_variance)


class Impacts:
    """Adds the study's `[impact]` to a plan, and reads its answers from the outcome."""

    def __init__(self, plan: Plan, grid: Grid, variants: Collection[str] = (BASELINE,)) -> None:
        self._plan, self._study = plan, grid.study
        self.trials: list[Trial] = []
        self._pairs: list[_PairTrial] = []
        self._strength: list[Trial] = []
        if wanted := self._study.impact:
            for index, cell in enumerate(self._study.cells):
                if cell.variant in variants and grid.policy(index) == wanted.policy:
                    self._ask(index, wanted)

    def read(self, outcome: Outcome) -> tuple[tuple[Impact, ...], tuple[Pair, ...]]:
        family = [trial.evidence(outcome) for trial in self.trials]
        family += [trial.evidence(outcome) for trial in self._pairs]
        differences = judge(family, self._study.report.matters)
        singles = len(self.trials)
        impact = impacts(self._study, outcome, self.trials, differences[:singles])
        pairs = [
            Pair(trial.cell, trial.first, trial.second, difference)
            for trial, difference in zip(self._pairs, differences[singles:], strict=True)
        ]
        changes = self._study.impact.changes if self._study.impact else ()
        impact.sort(key=lambda each: (each.cell, changes.index(each.tweak.change), _rank(each)))
        pairs.sort(key=lambda each: (each.cell, _rank(each)))
        return tuple(impact), tuple(pairs)

    def strength(self, outcome: Outcome) -> tuple[Impact, ...]:
        """The second measurement that `worth_in_strength` needs."""
        family = [trial.evidence(outcome) for trial in self._strength]
        differences = judge(family, self._study.report.matters)
        return tuple(impacts(self._study, outcome, self._strength, differences))

    def warnings(self) -> list[str]:
        """What the study asked for, but applies to none of the cells."""
        wanted = self._study.impact
        if not wanted:
            return []
        if not self.trials and not self._pairs:
            noun = self._study.game.cards.noun
            return [f"[impact] measured nothing: none of its changes applies to a {noun} in play."]
        return []

    def _ask(self, cell: int, wanted: ImpactPlan) -> None:
        study, plan = self._study, self._plan
        tweaks = study.game.tweaks(study.cells[cell].match.setup)
        for tweak, copies in sorted(tweaks.items()):
            if wanted.measures(tweak):
                self.trials.append(Trial.add_to(plan, cell, wanted.games, tweak, copies))
        for cards in wanted.pairs:
            first, second = (_taken_out(card, tweaks) for card in cards)
            if first and second:
                ways = (), (first,), (second,), (first, second)
                group = plan.group(*(plan.tweaked(cell, wanted.games, *way) for way in ways))
                self._pairs.append(_PairTrial(cell, first, second, group))
        if any(column.name == _STRENGTH for column in study.game.cards.columns):
            self._ask_strength(cell, wanted.games, tweaks)

    def _ask_strength(self, cell: int, games: int, tweaks: Mapping[Tweak, int]) -> None:
        """Each blanked card again, with strength in place of its ability, on half of the games."""
        plan, games = self._plan, (games + 1) // 2
        for trial in self.trials:
            more = replace(trial.tweak, change=PLUS_ONE)
            is_held = trial.tweak.faction not in self._study.game.unheld_factions
            if (trial.cell, trial.tweak.change) == (cell, BLANK) and is_held and more in tweaks:
                stronger = plan.tweaked(cell, games, trial.tweak, *[more] * STEP)
                group = plan.group(plan.groups[trial.group][0], stronger)
                self._strength.append(replace(trial, group=group))


def impacts(
    study: Study, outcome: Outcome, trials: Sequence[Trial], differences: Sequence[Difference]
) -> list[Impact]:
    """Put each trial's difference beside its card's usage."""
    usage: dict[int, Usage] = {
        cell: study.game.card_usage(study.cells[cell].match.setup, outcome.totals[cell])
        for cell in {trial.cell for trial in trials}
    }
    return [
        Impact(
            trial.cell,
            trial.tweak,
            trial.copies,
            difference,
            usage[trial.cell].get((trial.tweak.faction, trial.tweak.card), {}),
        )
        for trial, difference in zip(trials, differences, strict=True)
    ]


def _taken_out(card: tuple[str, str], tweaks: Mapping[Tweak, int]) -> Tweak | None:
    ways = (Tweak(*card, change) for change in _TAKEN_OUT_BY)
    return next((tweak for tweak in ways if tweak in tweaks), None)


def _rank(measured: Impact | Pair) -> float:
    return -abs(measured.difference.value)
