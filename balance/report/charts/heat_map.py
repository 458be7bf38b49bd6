"""A grid of shaded values, with the figure in each square where it fits."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import Colormap, ListedColormap, Normalize

from balance.report.charts import lettering
from balance.report.charts.frame import Frame
from balance.report.charts.style import INK, MUTED, SMALL, TEXT, value_label
from sims.story import HeatMap, Unit

_MOST_LINES = 24
_SMALLEST_TEXT = 7.5
_SHADES = 40
_LEAST_RANGE = 0.04
"""The least range of rates that gets every shade, so that noise does not look like a pattern."""


def plot(chart: HeatMap, frame: Frame) -> None:
    rows, columns = _spaced(len(chart.rows)), _spaced(len(chart.columns))
    if not (rows and columns):
        frame.open(1, "There is nothing to draw.")
        return
    values = np.array([[chart.values[row][column] for column in columns] for row in rows], float)
    finite = values[np.isfinite(values)].tolist() or [0.0]
    down = [lettering.shorten(chart.rows[row], 0.27 * frame.width) for row in rows]
    across = [lettering.shorten(chart.columns[column], 110, SMALL) for column in columns]
    left = 28 + max(map(lettering.width, down))
    step = min((frame.width - left) / len(columns), 110)
    widest = max(lettering.width(label, SMALL) for label in across)
    upright = widest <= step - 2
    top = 38 if upright else 26 + widest
    bottom = top + len(rows) * (30 if len(rows) <= 8 else 24 if len(rows) <= 14 else 17)

    frame.open(bottom + 58, _left_out(chart, rows, columns))
    axes = frame.axes(left, top, left + step * len(columns), bottom)
    colours, scale = _shading(chart, finite)
    mesh = axes.pcolormesh(values, cmap=colours, norm=scale, edgecolors="white", linewidth=0.5)
    axes.invert_yaxis()
    axes.set_xticks(np.arange(len(columns)) + 0.5, across, rotation=0 if upright else 90)
    axes.set_yticks(np.arange(len(rows)) + 0.5, down, size=TEXT)
    axes.tick_params(length=0, labeltop=True, labelbottom=False, labelcolor=INK)
    axes.tick_params("x", labelsize=min(SMALL, step))
    digits, size = _figures(finite, chart.unit, step)
    for (row, column), value in np.ndenumerate(values) if size >= _SMALLEST_TEXT else ():
        if math.isfinite(value):
            red, green, blue, _ = colours(scale(value))
            ink = "white" if 0.3 * red + 0.59 * green + 0.11 * blue < 0.5 else INK
            figure = value_label(value, chart.unit, digits)
            axes.text(
                column + 0.5, row + 0.5, figure, ha="center", va="center", size=size, color=ink
            )
    frame.lines(left, 0, [lettering.shorten(chart.column_label, frame.width - left, SMALL)])
    side = lettering.shorten(chart.row_label, bottom + top, SMALL)
    frame.figure.text(
        *frame.place(7, (top + bottom) / 2),
        side,
        rotation=90,
        ha="center",
        va="center",
        size=SMALL,
        color=MUTED,
    )

    key_axes = frame.axes(left + 20, bottom + 12, left + 190, bottom + 21)
    key = frame.figure.colorbar(mesh, cax=key_axes, orientation="horizontal")
    ends = [float(end or 0) for end in (scale.vmin, scale.vmax)]
    key.set_ticks(ends, labels=[value_label(end, chart.unit) for end in ends], color=MUTED)
    key.set_label(lettering.shorten(chart.value_label, 210, SMALL))
    key_axes.tick_params(length=0)
    key_axes.spines["outline"].set_visible(False)


def _shading(chart: HeatMap, values: Sequence[float]) -> tuple[Colormap, Normalize]:
    least = 1e-9 if chart.unit == "number" else _LEAST_RANGE
    low, high = min(values), max(values)
    if chart.centre is not None:
        reach = max(least / 2, high - chart.centre, chart.centre - low)
        low, high = chart.centre - reach, chart.centre + reach
    elif high - low < least:
        low = high - least if high >= least else min(0, low)
        high = low + max(least, high - low)
    name, first = ("Blues", 0.04) if chart.centre is None else ("RdBu", 0.1)
    shades = ListedColormap(colormaps[name](np.linspace(first, 0.9, _SHADES)))
    return shades.with_extremes(bad="#f1f2f4"), Normalize(low, high)


def _spaced(count: int) -> list[int]:
    return [round(place) for place in np.linspace(0, count - 1, min(count, _MOST_LINES))]


def _figures(values: Sequence[float], unit: Unit, step: float) -> tuple[int, float]:
    """The decimals and the size with which every value fits its square."""
    for digits in (1, 0):
        labels = [value_label(value, unit, digits) for value in (min(values), max(values))]
        size = min(SMALL, round((step - 3) / lettering.width("\n".join(labels), 1), 1))
        if size >= 10:
            break
    return digits, size


def _left_out(chart: HeatMap, rows: Sequence[int], columns: Sequence[int]) -> str:
    if len(rows) == len(chart.rows) and len(columns) == len(chart.columns):
        return ""
    return (
        f"{len(rows)} of {len(chart.rows):,} rows and {len(columns)} of "
        f"{len(chart.columns):,} columns are drawn, evenly spaced."
    )
