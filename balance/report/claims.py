"""Words for a difference that claim no more than its interval supports."""

import math

from balance.analysis.results import Difference, Verdict
from sims import wording

_NARROW = 0.025
"""An interval no wider than this is given as one figure."""


def amount(difference: Difference) -> str:
    """The size of a significant difference: "12 points", or "8 to 16 points"."""
    low, high = difference.interval
    if high - low <= min(_NARROW, abs(difference.value)):
        return wording.points(difference.value)
    if low * high <= 0:
        return f"up to {bound(difference)}"
    least, most = sorted((100 * abs(low), 100 * abs(high)))
    if least < 1:
        return f"{math.floor(10 * least) / 10:g} to {math.ceil(10 * most) / 10:g} points"
    return f"{math.floor(least)} to {math.ceil(most)} points"


def bound(difference: Difference) -> str:
    """The most that it could be, either way."""
    return at_most(max(map(abs, difference.interval)))


def at_most(size: float) -> str:
    step = 100 if size >= 0.095 else 1000
    return wording.points(math.ceil(size * step - 1e-9) / step)


def is_small(difference: Difference) -> bool:
    return difference.verdict in (Verdict.TOO_SMALL, Verdict.IDENTICAL)


def moves(difference: Difference) -> str:
    """What a change does to the win rate, to follow the change's name."""
    if difference.direction:
        verb = "raises" if difference.direction > 0 else "lowers"
        return f"{verb} the win rate by {amount(difference)}"
    if difference.verdict is Verdict.IDENTICAL:
        return "changed the result of no game"
    if difference.verdict is Verdict.TOO_SMALL:
        return f"moves the win rate by at most {bound(difference)}"
    return "needs more games to judge"
