"""The look of every chart: colours, sizes, and how an axis reads."""

import math
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib
from matplotlib.axis import Axis
from matplotlib.colors import to_hex, to_rgb
from matplotlib.ticker import FuncFormatter, MaxNLocator

from sims import wording
from sims.story import Series, Unit

INK, MUTED, GRID = "#1c2530", "#566270", "#e2e6ea"
BAND, BAND_EDGE = "#e6efdc", "#55703a"
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#7a5c00", "#6a51a3")
"""Mostly Okabe and Ito's set for colour-blind readers. No chart relies on colour alone."""
_NEUTRAL = "#5b6b7c"

TEXT, SMALL = 12.5, 11.5

_SETTINGS: dict[Any, Any] = {
    "font.size": TEXT,
    "text.color": INK,
    "text.parse_math": False,  # A card may be called "$5 or $10".
    "axes.axisbelow": True,
    "axes.edgecolor": MUTED,
    "axes.facecolor": "none",
    "axes.labelcolor": MUTED,
    "axes.labelsize": SMALL,
    **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
    "axes.titley": 1.0,
    "grid.color": GRID,
    "legend.frameon": False,
    "xtick.labelsize": SMALL,
    "ytick.labelsize": SMALL,
}


@contextmanager
def styled() -> Iterator[None]:
    """Our settings on matplotlib's defaults, whatever style a notebook has chosen."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_SETTINGS)
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The report has its own warning.
        yield


@dataclass(frozen=True)
class Palette:
    """A side has one colour in every chart, and nothing else has that colour."""

    sides: Sequence[str] = ()
    """As sentences name them, in the order of the colours."""

    def of_side(self, name: str) -> str | None:
        """The colour of the side that a name such as "Pirates, beginners" speaks of."""
        parts = re.split(r", |: | \(", name.casefold())
        found = (at for at, side in enumerate(self.sides) if side.casefold() in parts)
        return next((COLOURS[at % len(COLOURS)] for at in found), None)

    def colours(self, names: Sequence[str], about: str = "") -> list[str]:
        """For things drawn together. Those that share a colour get its shades, the last in full."""
        plain = [_NEUTRAL] if self.sides else COLOURS
        bases = [
            self.of_side(name) or self.of_side(about) or plain[at % len(plain)]
            for at, name in enumerate(names)
        ]
        return [
            _lighter(base, 0.55 * bases[at + 1 :].count(base) / max(bases.count(base) - 1, 1))
            for at, base in enumerate(bases)
        ]


def _lighter(colour: str, share: float) -> str:
    red, green, blue = (part + share * (1 - part) for part in to_rgb(colour))
    return to_hex((red, green, blue))


def value_label(value: float, unit: Unit, digits: int = 1) -> str:
    if unit == "share":
        return wording.percent(value, digits)
    return wording.signed(value, digits) if unit == "points" else wording.number(value)


def tick_label(tick: float, unit: Unit) -> str:
    shown = round(tick if unit == "number" else 100 * tick, 9)
    text = ("+" if unit == "points" and shown > 0 else "") + f"{shown:z,.10g}".replace("-", "−")
    return text + "%" if unit == "share" else text


def limits(
    series: Iterable[Series], unit: Unit, band: Sequence[float] | None
) -> tuple[float, float]:
    """Room for 0, the band, and every value with its interval."""
    values = [value for one in series for part in (one.values, one.low, one.high) for value in part]
    finite = [0.0, *filter(math.isfinite, values), *(band or ())]
    low, high = min(finite), max(finite)
    high += (1 if unit == "number" else 0.01) if low == high else 0
    room = 0.03 * (high - low)
    return low - room * (low < 0), high + room * (high > 0)


def graduate(axis: Axis, unit: Unit, steps: int, whole: bool = False) -> None:
    """Round ticks in the chart's unit, with no marks."""
    axis.set_major_locator(MaxNLocator(steps, steps=[1, 2, 5, 10], integer=whole))
    axis.set_major_formatter(FuncFormatter(lambda tick, _: tick_label(tick, unit)))
    axis.set_tick_params(length=0, pad=5, labelcolor=MUTED, labelsize=SMALL)


def ends(series: Series, place: int) -> tuple[float, float]:
    """The interval at one place, or NaN where it has none."""
    if place >= min(len(series.low), len(series.high)):
        return math.nan, math.nan
    return series.low[place], series.high[place]
