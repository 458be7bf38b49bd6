"""What a change does besides moving the win rate, which between equal players is all it can do."""

from collections.abc import Iterable
from dataclasses import dataclass

from balance.analysis.results import Comparison
from balance.report.focus import Focus
from sims.estimates import Estimate, Mean, Share
from sims.story import Played
from sims.wording import about, number

_NOTICEABLE = 0.05
"""The share of a mean, such as the length, by which it must move."""


@dataclass(frozen=True)
class SideEffect:
    name: str
    before: Estimate
    after: Estimate

    def __str__(self) -> str:
        before, after = (
            about(each)
            if isinstance(each, Share)
            else f"{each.value:,.1f}"
            if abs(each.value) >= 2
            else number(each.value)
            for each in (self.before, self.after)
        )
        return f"{self.name} {after} (was {before})"


def figures(focus: Focus, cell: Played) -> dict[str, Estimate]:
    """The length and the game's metrics, by their names in words."""
    length = Mean.of_histogram(cell.totals.tally["length"])
    metrics = {
        each.name.replace("_", " "): each.measure(cell.totals) for each in focus.game.metrics
    }
    return {f"length in {focus.game.length_unit}s": length, **metrics}


def side_effects(focus: Focus, comparison: Comparison) -> list[SideEffect]:
    before, after = (figures(focus, focus.results.cells[at]) for at in (comparison.a, comparison.b))
    moved = [name for name in before if _moved(before[name], after[name], focus.matters)]
    return [SideEffect(name, before[name], after[name]) for name in moved]


def has_any(focus: Focus, comparisons: Iterable[Comparison]) -> bool:
    return any(side_effects(focus, each) for each in comparisons)


def _moved(before: Estimate, after: Estimate, matters: float) -> bool:
    """By enough to notice, and with intervals that do not meet."""
    least = matters / 2 if isinstance(before, Share) else _NOTICEABLE * abs(before.value)
    if not abs(after.value - before.value) >= least:
        return False
    return before.interval[1] < after.interval[0] or after.interval[1] < before.interval[0]
