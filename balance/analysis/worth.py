"""An ability's worth in points of strength, the unit in which a designer prices a card.

The card is played with its ability blanked, and again with `STEP` more strength in its place. The
worth is where the line through those two results meets the unchanged game. It is drawn in log
odds, which stay nearly straight near 0% and 100%.
"""

import itertools
import math
from dataclasses import dataclass

from balance.analysis.results import Impact, Results

BLANK, PLUS_ONE = "blank", "plus_one"
STEP = 6
_BEND = 0.3
"""Strength is not worth the same at every level, so the range grows by this share of the distance
from the nearer measured point."""
_FARTHEST = 3.0 * STEP
"""The line is not followed beyond this."""
_FEWEST = 30
"""Wins, and losses, below which a logarithm of the odds is too rough to divide by."""


@dataclass(frozen=True)
class Worth:
    value: float
    low: float
    high: float
    """Infinite, as `value` may be, where `STEP` more strength makes up for too little to say."""


def log_odds_change(rate: float, difference: float, games: int) -> float:
    """What a difference in win rate comes to in log odds, starting from this rate."""
    edge = 1 / (games + 2)
    before, after = (min(max(each, edge), 1 - edge) for each in (rate, rate + difference))
    return math.log(after / (1 - after) * (1 - before) / before)


def worth_in_strength(results: Results, impact: Impact) -> Worth | None:
    """None but for the `blank` of a card with a strength, and where the games cannot tell."""
    same = (s for s in results.strength if (s.cell, s.tweak) == (impact.cell, impact.tweak))
    if (stronger := next(same, None)) is None:
        return None
    rate, games = results.cells[impact.cell].totals.win_rate.value, stronger.difference.games
    if min(rate, 1 - rate) * games < _FEWEST:
        return None

    def crossing(blanked: float, boosted: float) -> float:
        start, end = (log_odds_change(rate, each, games) for each in (blanked, boosted))
        return STEP * start / (start - end) if end > start else math.copysign(math.inf, -start)

    corners = itertools.product(impact.difference.interval, stronger.difference.interval)
    ends = [crossing(*corner) for corner in corners]
    low = min(*ends, _FARTHEST)
    if low == -math.inf or (max(ends) == math.inf and low <= 0):
        return None
    value = crossing(impact.difference.value, stronger.difference.value)
    value, high = (each if each <= _FARTHEST else math.inf for each in (value, max(ends)))
    return Worth(value, low - _slack(low), high + _slack(high))


def _slack(strength: float) -> float:
    return _BEND * min(abs(strength), abs(strength - STEP))
