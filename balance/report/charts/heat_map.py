"""A grid of shaded values, with the figure in each square where it fits."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_hex

from balance.report.charts.canvas import (
    INK,
    MUTED,
    PAPER,
    SMALL_SIZE,
    TEXT_SIZE,
    Canvas,
    Text,
    fitted,
    text_width,
)
from balance.report.charts.scale import value_label
from sims.story import HeatMap

_MOST_LINES = 24
_EMPTY = "#f1f2f4"
_KEY_STEPS = 20
_SMALLEST_TEXT = 7.5
_LEAST_RANGE = 0.04
"""The least range of rates that gets every shade, so that noise does not look like a pattern."""


@dataclass(frozen=True)
class _Shades:
    low: float
    high: float
    diverging: bool

    @staticmethod
    def of(chart: HeatMap) -> "_Shades":
        values = [value for row in chart.values for value in row if math.isfinite(value)] or [0.0]
        least = 1e-9 if chart.unit == "number" else _LEAST_RANGE
        if chart.centre is None:
            low = min(values)
            high = max(*values, low + least)
            return _Shades(low, high, False) if high - low > least else _near(values, least)
        reach = max(least / 2, *(abs(value - chart.centre) for value in values))
        return _Shades(chart.centre - reach, chart.centre + reach, True)

    def colours(self, value: float) -> tuple[str, str]:
        """The square's, and that of the text on it."""
        if not math.isfinite(value):
            return _EMPTY, MUTED
        share = (value - self.low) / (self.high - self.low)
        if self.diverging:
            red, green, blue, _ = colormaps["RdBu"](0.1 + 0.8 * share)
        else:
            red, green, blue, _ = colormaps["Blues"](0.04 + 0.86 * share)
        dark = 0.3 * red + 0.59 * green + 0.11 * blue < 0.5
        return to_hex((red, green, blue)), PAPER if dark else INK


def _near(values: Sequence[float], least: float) -> _Shades:
    high = max(values)
    low = high - least if high >= least else min(0, *values)
    return _Shades(low, low + max(least, high - low), False)


def draw(chart: HeatMap, canvas: Canvas) -> None:
    rows, columns = _spaced(len(chart.rows)), _spaced(len(chart.columns))
    room = min(text_width([chart.rows[row] for row in rows]), 0.27 * canvas.width)
    left = room + 26
    step = min((canvas.width - left) / max(len(columns), 1), 110)
    pitch = 30 if len(rows) <= 8 else 24 if len(rows) <= 14 else 17
    shades = _Shades.of(chart)

    _column_labels(canvas, chart, columns, left, step)
    top = canvas.height
    digits, size = _figures(chart, step)
    for down, row in enumerate(rows):
        y = top + (down + 0.5) * pitch
        canvas.add(Text(left - 6, y, fitted(chart.rows[row], room), "end"))
        for across, column in enumerate(columns):
            x, value = left + across * step, chart.values[row][column]
            fill, ink = shades.colours(value)
            canvas.box(x, y - pitch / 2, x + step - 1, y + pitch / 2 - 1, fill)
            if size >= _SMALLEST_TEXT and math.isfinite(value):
                figure = value_label(value, chart.unit, digits)
                canvas.add(Text(x + step / 2, y, figure, "middle", ink, size))
    height = len(rows) * pitch
    label = fitted(chart.row_label, height + 2 * top)
    canvas.add(Text(7, top + height / 2, label, "middle", MUTED, SMALL_SIZE, angle=90))
    canvas.height = top + height + 12
    _key(canvas, chart, shades, left)
    if len(rows) < len(chart.rows) or len(columns) < len(chart.columns):
        canvas.paragraph(
            f"{len(rows)} of {len(chart.rows):,} rows and {len(columns)} of "
            f"{len(chart.columns):,} columns are drawn, evenly spaced."
        )


def _spaced(count: int) -> list[int]:
    return [round(place) for place in np.linspace(0, count - 1, min(count, _MOST_LINES))]


def _figures(chart: HeatMap, step: float) -> tuple[int, float]:
    """The decimals and the size with which every value fits its square."""
    values = [value for row in chart.values for value in row if math.isfinite(value)] or [0.0]
    for digits in (1, 0):
        labels = [value_label(value, chart.unit, digits) for value in (min(values), max(values))]
        size = min(SMALL_SIZE, round(TEXT_SIZE * (step - 3) / text_width(labels), 1))
        if size >= 10:
            break
    return digits, size


def _column_labels(
    canvas: Canvas, chart: HeatMap, columns: Sequence[int], left: float, step: float
) -> None:
    title = fitted(chart.column_label, canvas.width - left)
    middle = max(step * len(columns), text_width([title])) / 2
    canvas.add(Text(left + middle, 8, title, "middle", MUTED, SMALL_SIZE))
    labels = [fitted(chart.columns[column], 110) for column in columns]
    upright = text_width(labels) * SMALL_SIZE / TEXT_SIZE <= step - 2
    canvas.height = 38 if upright else 24 + text_width(labels) * SMALL_SIZE / TEXT_SIZE
    size = min(SMALL_SIZE, round(step, 1))
    for across, label in enumerate(labels):
        x = left + (across + 0.5) * step
        if upright:
            canvas.add(Text(x, canvas.height - 10, label, "middle", INK, size))
        else:
            canvas.add(Text(x, canvas.height - 5, label, "start", INK, size, angle=90))


def _key(canvas: Canvas, chart: HeatMap, shades: _Shades, left: float) -> None:
    y, step = canvas.height, 180 / _KEY_STEPS
    for order, value in enumerate(np.linspace(shades.low, shades.high, _KEY_STEPS)):
        x = left + order * step
        canvas.box(x, y, x + step + 0.5, y + 9, shades.colours(value)[0])
    low, high = (value_label(end, chart.unit) for end in (shades.low, shades.high))
    canvas.add(Text(left, y + 19, low, "start", MUTED, SMALL_SIZE))
    canvas.add(Text(left + 180, y + 19, high, "end", MUTED, SMALL_SIZE))
    label = fitted(chart.value_label, canvas.width - left)
    canvas.add(Text(left, y + 35, label, "start", MUTED, SMALL_SIZE))
    canvas.height = y + 45
