"""What a change does besides moving the win rate, which between equal players is all it can do."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from balance.analysis.results import Comparison
from balance.report import claims
from balance.report.focus import Focus
from sims.estimates import Estimate, Mean, Share
from sims.game import Metric
from sims.story import Played
from sims.wording import capital, listed, number, percent

_NOTICEABLE = 0.05
"""The share of a mean, such as the length, by which it must move."""


@dataclass(frozen=True)
class SideEffect:
    name: str
    before: Estimate
    after: Estimate

    def __str__(self) -> str:
        if isinstance(self.before, Share) and isinstance(self.after, Share):
            before, after = claims.from_to(self.before, self.after)
            if " to " in before + after:  # Ranges would give "from 1% to 20% to 9% to 30%".
                before, after = (f"about {percent(e.value)}" for e in (self.before, self.after))
        else:
            values = self.before.value, self.after.value
            before, after = (f"{each:,.1f}" if abs(each) >= 2 else number(each) for each in values)
        return f"{self.name} from {before} to {after}"


def words_for(metric: Metric) -> str:
    return metric.words or metric.name.replace("_", " ")


def metric_meanings(focus: Focus) -> dict[str, str]:
    """For a table with a column for each of the game's metrics."""
    return {capital(words_for(each)): each.meaning for each in focus.game.metrics}


def metrics_of(focus: Focus, cell: Played) -> Sequence[Metric]:
    """Those that a sentence or a chart may tell."""
    return focus.game.metrics_for(focus.game.metrics, cell.totals)


def measured(metric: Metric, cell: Played) -> Estimate:
    """A share of all games can reach its fair value only once the unfinished ones are left out."""
    totals, found = cell.totals, metric.measure(cell.totals)
    if metric.fair is None or not isinstance(found, Share) or found.trials != totals.games:
        return found
    finished = totals.games - int(totals.tally["unfinished"].sum())
    return replace(found, trials=finished) if found.hits <= finished else found


def figures(focus: Focus, cell: Played) -> dict[str, Estimate]:
    """The length and the game's metrics by their names in words, any with a fair value first."""
    metrics = metrics_of(focus, cell)
    found = {words_for(each): measured(each, cell) for each in metrics}
    fair = {words_for(each): found[words_for(each)] for each in metrics if each.fair is not None}
    length = Mean.of_histogram(cell.totals.tally["length"])
    return {**fair, f"the length in {focus.game.length_unit}s": length, **found}


def between(focus: Focus, one: Played, other: Played) -> list[SideEffect]:
    before, after = figures(focus, one), figures(focus, other)
    moved = [name for name in before if _moved(before[name], after[name], focus.matters)]
    return [SideEffect(name, before[name], after[name]) for name in moved]


def side_effects(focus: Focus, comparison: Comparison) -> list[SideEffect]:
    return between(focus, focus.results.cells[comparison.a], focus.results.cells[comparison.b])


def most_telling(focus: Focus, comparisons: Sequence[Comparison]) -> Comparison:
    """Of one change at several sizes of table, the one at which most figures move."""
    return max(comparisons, key=lambda each: len(side_effects(focus, each)))


def has_any(focus: Focus, comparisons: Iterable[Comparison]) -> bool:
    return any(side_effects(focus, each) for each in comparisons)


def win_rate_is_fixed(focus: Focus, comparison: Comparison) -> bool:
    """Whether a bot met its equal both times, so that only other figures can judge the change."""
    cells = focus.results.cells[comparison.a], focus.results.cells[comparison.b]
    return all(map(focus.is_mirror, cells)) and not comparison.difference.direction


def takes(focus: Focus, comparison: Comparison, most: int = 4) -> str:
    """What a change does to the other figures, to follow the change's name."""
    if moved := side_effects(focus, comparison)[:most]:
        return f"takes {listed(map(str, moved), most)}"
    before, after = (figures(focus, focus.results.cells[at]) for at in (comparison.a, comparison.b))
    for name in before:
        if _is_noticeable(before[name], after[name], focus.matters):
            return f"takes {SideEffect(name, before[name], after[name])}, which may be luck"
    if claims.is_small(comparison.difference):
        return "moves no figure by enough to notice"
    return "moves no figure clearly"


def _is_noticeable(before: Estimate, after: Estimate, matters: float) -> bool:
    least = matters / 2 if isinstance(before, Share) else _NOTICEABLE * abs(before.value)
    return after.value != before.value and abs(after.value - before.value) >= least


def _moved(before: Estimate, after: Estimate, matters: float) -> bool:
    """By enough to notice, and with intervals that do not meet."""
    if not _is_noticeable(before, after, matters):
        return False
    return before.interval[1] < after.interval[0] or after.interval[1] < before.interval[0]
