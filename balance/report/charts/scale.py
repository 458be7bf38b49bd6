"""An axis: where a value falls on it, and how its ticks and values read."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from matplotlib.ticker import MaxNLocator

from sims import wording
from sims.story import Series, Unit


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    ticks: Sequence[float]
    unit: Unit = "number"

    @staticmethod
    def around(values: Iterable[float], unit: Unit, steps: int, whole: bool = False) -> "Scale":
        """From the round number below the values to the one above, in at most `steps` steps."""
        finite = [value for value in values if math.isfinite(value)] or [0.0]
        low, high = min(finite), max(finite)
        if low == high:
            high += 1 if unit == "number" else 0.01
        locator = MaxNLocator(steps, steps=[1, 2, 2.5, 5, 10], integer=whole)
        ticks = [float(tick) for tick in locator.tick_values(low, high)]
        slack = 1e-9 * (high - low)
        first = max((tick for tick in ticks if tick <= low + slack), default=low)
        last = min((tick for tick in ticks if tick >= high - slack), default=high)
        return Scale(first, last, [tick for tick in ticks if first <= tick <= last], unit)

    def trimmed_to(self, values: Iterable[float]) -> "Scale":
        """Without the empty room beyond these values, if that leaves two ticks to read by."""
        finite = [value for value in values if math.isfinite(value)]
        low, high = min(finite), max(finite)
        ticks = [tick for tick in self.ticks if low - 1e-12 <= tick <= high + 1e-12]
        return Scale(low, high, ticks, self.unit) if len(ticks) > 1 else self

    def place(self, value: float, start: float, end: float) -> float:
        return start + (end - start) * (value - self.low) / (self.high - self.low)

    def tick_label(self, tick: float) -> str:
        shown = round(tick if self.unit == "number" else 100 * tick, 9)
        sign = "+" if self.unit == "points" and shown > 0 else ""
        text = sign + f"{shown:z,.10g}".replace("-", "−")
        return text + "%" if self.unit == "share" else text


def value_label(value: float, unit: Unit, digits: int = 1) -> str:
    if unit == "share":
        return wording.percent(value, digits)
    return wording.signed(value, digits) if unit == "points" else wording.number(value)


def extent(series: Sequence[Series], band: tuple[float, float] | None) -> list[float]:
    """Every value that a chart of these must have room for."""
    values = [value for one in series for part in (one.values, one.low, one.high) for value in part]
    return [*values, *(band or ())]


def interval_at(series: Series, place: int) -> tuple[float, float] | None:
    if place >= min(len(series.low), len(series.high)):
        return None
    low, high = series.low[place], series.high[place]
    return (low, high) if math.isfinite(low) and math.isfinite(high) else None
