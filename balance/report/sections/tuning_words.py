"""The figures and the changes of `balance tune`, in words."""

from collections.abc import Mapping
from dataclasses import dataclass

from balance.analysis.labels import describe, from_to, players, setting_words, value_words
from balance.inputs.study.changes import GROUPS, Add, Change
from balance.inputs.study.tune import TunePlan, is_share
from balance.inputs.study.tune_ranges import values_now
from balance.model import Cell
from balance.report import claims
from balance.search.goal import Reading
from balance.search.tuning import Answer, Way
from sims.story import Unit
from sims.wording import listed, number, percent

_UNCHANGED = "unchanged"


@dataclass(frozen=True)
class Words:
    """Figures in the unit of the metric."""

    plan: TunePlan

    @property
    def metric(self) -> str:
        return self.plan.metric.name.replace("_", " ")

    @property
    def unit(self) -> Unit:
        return "share" if is_share(self.plan.metric) else "number"

    @property
    def units(self) -> Mapping[str, Unit]:
        return dict.fromkeys(("target", "before", "after", "low", "high"), self.unit)

    @property
    def within(self) -> str:
        return f"to within {self.gap(self.plan.tolerance)}"

    def value(self, value: float) -> str:
        return percent(value) if self.unit == "share" else number(value)

    def target(self, value: float) -> str:
        return f"{100 * value:g}%" if self.unit == "share" else f"{value:g}"

    def gap(self, gap: float) -> str:
        if self.unit != "share":
            return number(abs(gap))
        return claims.in_100(f"{100 * abs(gap):.1f}".removesuffix(".0"))

    def rough(self, gap: float) -> str:
        """A measured gap, as whole as the figures beside it."""
        return self.gap(round(gap, 2) or gap if self.unit == "share" else gap)

    def figures(self, answer: Answer, reading: Reading) -> str:
        pairs = zip(answer.cells, reading, strict=True)
        return listed(f"{self.value(one.value)} for {who(answer, cell)}" for cell, one in pairs)

    def aim(self, answer: Answer) -> str:
        wanted = answer.level.wanted
        if wanted is None:
            return f"the same {self.metric} for {listed(who(answer, c) for c in answer.cells)}"
        if not isinstance(wanted, Mapping):
            return f"a {self.metric} of {self.target(wanted)}"
        aims = zip(answer.goal.aims, answer.cells, strict=True)
        each = (f"{self.target(aim.target)} for {who(answer, cell)}" for aim, cell in aims)
        return f"a {self.metric} of {listed(each)}"


def who(answer: Answer, cell: Cell) -> str:
    study = answer.study
    side = next((axis for axis in study.game.axes if axis.name == study.game.side), None)
    usual = side.phrase(cell.settings[side.name]) if side else players(study, answer.level.policy)
    return describe(study, cell.settings) or usual


def level_name(answer: Answer) -> str:
    if answer.side is None:
        return answer.level.name
    side = next(axis for axis in answer.study.game.axes if axis.name == answer.study.game.side)
    return f"{answer.level.name} for {side.phrase(answer.side)}"


def changes_of(answer: Answer, way: Way) -> str:
    def told(change: Change) -> str:
        (old, new), key = old_and_new(answer, change), key_of(change)
        if old == _UNCHANGED:
            return f"{setting_words(answer.study, key)} {new}"
        return from_to(answer.study, key, old, new)

    return listed(map(told, way.changes), most=len(way.changes)) or "no change"


def old_and_new(answer: Answer, change: Change) -> tuple[str, str]:
    """An addition is told as one where it moves a group, or several different numbers."""
    game, setups = answer.study.game, [cell.match.setup for cell in answer.cells]
    now = values_now(game, setups, change.target)
    if not isinstance(change.value, Add):
        return " or ".join(map(value_words, now)), value_words(change.value)
    if change.target.kind == GROUPS or len(now) > 1 or not isinstance(now[0], int):
        return _UNCHANGED, str(change.setting)
    return str(now[0]), str(now[0] + change.value.amount)


def key_of(change: Change) -> str:
    return ".".join(change.path)
