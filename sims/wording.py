"""Numbers and lists as a report's sentences give them."""

import math
from collections.abc import Iterable

from sims.estimates import Share

LUCK = "The thin lines show how far luck could have moved each figure."
"""A chart's 95% intervals, in words that need no statistician."""

_MINUS = "−"
_NOTHING = "–"


def percent(share: float, digits: int | None = None) -> str:
    """0.456 is "46%". Without `digits`, a share near 0 or 1 is never rounded to 0% or 100%."""
    if math.isnan(share):
        return _NOTHING
    if digits is None:
        edge = min(share, 1 - share)
        if 0 < edge < 0.0005:
            return "under 0.1%" if share < 0.5 else "over 99.9%"
        digits = 1 if 0 < edge < 0.0095 else 0
    return _fixed(100 * share, digits) + "%"


def about(share: Share) -> str:
    """A measured share: "46%", or "38% to 54%" if its interval is wider than 10 points."""
    low, high = share.interval
    if high - low > 0.1:
        return f"{math.floor(100 * low)}% to {math.ceil(100 * high)}%"
    return percent(share.value)


def points(difference: float) -> str:
    """The size of a difference between rates: -0.12 is "12 points", 0.014 is "1.4 points"."""
    size = 100 * abs(difference)
    text = f"{size:.0f}" if size >= 9.95 else f"{size:.1f}".removesuffix(".0")
    if size and text == "0":
        return "under 0.1 points"
    return f"{text} point" + ("" if text == "1" else "s")


def signed(difference: float, digits: int = 1) -> str:
    """A difference between rates as a figure in points: 0.031 is "+3.1"."""
    if math.isnan(difference):
        return _NOTHING
    text = _fixed(100 * difference, digits)
    return text if text.startswith(_MINUS) or not text.strip("0.") else "+" + text


def number(value: float) -> str:
    """A whole number in full, and any other to about three figures."""
    if not math.isfinite(value):
        return _NOTHING
    if value == int(value) or abs(value) >= 100:
        return _fixed(value, 0)
    return _fixed(value, 1 if abs(value) >= 10 else 2 if abs(value) >= 0.1 else 3)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], most: int = 5) -> str:
    """As in "a, b and c", or "a, b and 7 more" for more than `most`."""
    words = list(items)
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def capital(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the names in a sentence alone."""
    return text[:1].upper() + text[1:]


def _fixed(value: float, digits: int) -> str:
    return f"{value:z,.{digits}f}".replace("-", _MINUS)
