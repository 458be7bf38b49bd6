"""An ability's worth in points of strength, the unit in which a designer prices a card.

A side is played once more with 1 added to the strength of all its cards, which gives the value of
one point on its average card. An ability is worth what `blank` costs, for each copy, over that.
Both are taken in log odds, which still add up near 0% and 100%.
"""

import math
from dataclasses import dataclass

from balance.analysis.results import Impact, Results

BLANK = "blank"
_FEWEST = 30
"""Wins, and losses, below which a logarithm of the odds is too rough to divide by."""


@dataclass(frozen=True)
class Worth:
    value: float
    low: float
    high: float
    """From the far ends of both intervals, so the range errs on the wide side."""


def log_odds_change(rate: float, difference: float, games: int) -> float:
    """What a difference in win rate comes to in log odds, starting from this rate."""
    edge = 1 / (games + 2)
    before, after = (min(max(each, edge), 1 - edge) for each in (rate, rate + difference))
    return math.log(after / (1 - after) * (1 - before) / before)


def worth_in_strength(results: Results, impact: Impact) -> Worth | None:
    """None but for a `blank`, on a side whose games clearly show what strength does."""
    mine = impact.cell, impact.tweak.faction
    unit = next((u for u in results.strength if (u.cell, u.tweak.faction) == mine), None)
    if impact.tweak.change != BLANK or unit is None or unit.difference.interval[0] <= 0:
        return None
    rate, games = results.cells[impact.cell].totals.win_rate.value, impact.difference.games
    if min(rate, 1 - rate, 1 - rate - unit.difference.value) * games < _FEWEST:
        return None

    def for_each_copy(measured: Impact) -> list[float]:
        figures = measured.difference.value, *measured.difference.interval
        return [log_odds_change(rate, each, games) / measured.copies for each in figures]

    (cost, *costs), (point, *points) = for_each_copy(impact), for_each_copy(unit)
    ends = [-each / one for each in costs for one in points]
    return Worth(-cost / point, min(ends), max(ends))
