"""Words for a difference that claim no more than its interval supports."""

import math
from collections.abc import Iterable, Sequence

from balance.analysis.results import Difference, Verdict
from sims import wording
from sims.estimates import Share

CUT_SHORT = " (a bot whose learning was cut short)"
SHADING = "The shading shows how far luck could have moved each figure."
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


def in_100(figure: str) -> str:
    """A difference between rates for the first screen, where "points" would need explaining."""
    return f"{figure} {'game' if figure in ('1', 'up to 1') else 'games'} in 100"


def more(figure: str) -> str:
    """As in "6 to 9 more games in 100"."""
    return in_100(figure).replace(" game", " more game")


def up_to(size: float) -> str:
    """Rounded up, for `in_100` or `more`."""
    return str(max(math.ceil(100 * size - 1e-9), 1))


def span(difference: Difference) -> str:
    """The size of a significant difference, rounded outwards, for `in_100` or `more`."""
    low, high = difference.interval
    least, most = sorted((abs(low), abs(high)))
    if least < 0.01 or low * high <= 0:
        return f"up to {up_to(most)}"
    return f"{math.floor(100 * least)} to {up_to(most)}"


def no_more_than(size: float) -> str:
    return f"at most {in_100(up_to(size))}"


def win_rates(rates: Iterable[tuple[str, str]]) -> str:
    """Each name with its figure, as in "pirates win 32% of games and ninjas 24%"."""
    (who, rate), *others = rates
    figure, bracket, aside = rate.partition(" (")
    first = f"{who} win {figure} of games{bracket}{aside}"
    return wording.listed([first, *(f"{who} {rate}" for who, rate in others)], 8)


def from_to(before: Share, after: Share) -> tuple[str, str]:
    """Two rates, with a decimal where they are close and the games can bear one."""
    widest = max(high - low for low, high in (before.interval, after.interval))
    if abs(after.value - before.value) < 0.03 and widest < 0.04:
        return wording.percent(before.value, 1), wording.percent(after.value, 1)
    return wording.about(before), wording.about(after)


def apart(before: Share, after: Share) -> tuple[str, str]:
    """Two rates that differ, with a decimal only where they would otherwise read the same."""
    old, new = wording.about(before), wording.about(after)
    return from_to(before, after) if old == new else (old, new)


def instead(before: Share, after: Share) -> str:
    """As in "62% of games instead of 32%"."""
    old, new = apart(before, after)
    return f"{new} of games instead of {old}"


def after_change(rate: Share, difference: Difference) -> str:
    """The win rate that a change leads to: "about 27%", or "22% to 33%"."""
    low, high = (min(max(rate.value + end, 0), 1) for end in difference.interval)
    if high - low > 0.1:
        return f"{math.floor(100 * low)}% to {math.ceil(100 * high)}%"
    return f"about {wording.percent(min(max(rate.value + difference.value, 0), 1))}"


def reach(rates: Sequence[Share]) -> float:
    """The furthest that any could be from its true value. A rate of no games could be anything."""
    if not all(rate.trials for rate in rates):
        return 1.0
    return max(abs(end - rate.value) for rate in rates for end in rate.interval)


def luck(rates: Sequence[Share]) -> str:
    """How far some win rates can be trusted."""
    figures, them = ("Each figure rests", "each") if rates[1:] else ("That rests", "it")
    moved = f"Luck could have moved {them} by {no_more_than(reach(rates))}."
    return f"{figures} on {games_each(rates)}. {moved}"


def games_each(rates: Sequence[Share]) -> str:
    fewest, most = min(rate.trials for rate in rates), max(rate.trials for rate in rates)
    return "at least " * (fewest < most) + wording.counted(fewest, "game")


def quoted(names: Iterable[str], most: int = 4) -> str:
    return wording.listed((f"“{name}”" for name in names), most)
