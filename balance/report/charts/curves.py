"""Lines over a number, each with its own colour, dashes and marker, and its spread shaded."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from balance.report.charts.canvas import (
    BAND,
    BAND_EDGE,
    COLOURS,
    GRID,
    MUTED,
    SMALL_SIZE,
    Area,
    Canvas,
    Line,
    Point,
    Text,
    fitted,
    text_width,
)
from balance.report.charts.scale import Scale, extent, interval_at
from sims.story import Curves, Series

_DASHES = ((), (7, 3), (2, 2.5), (9, 3, 2, 3))
_MOST_MARKERS = 24


@dataclass(frozen=True)
class _Plot:
    across: Scale
    up: Scale
    left: float
    right: float
    top: float
    bottom: float

    def at(self, x: float, y: float) -> Point:
        return self.across.place(x, self.left, self.right), self.y(y)

    def y(self, value: float) -> float:
        return self.up.place(value, self.bottom, self.top)


def draw(chart: Curves, canvas: Canvas) -> None:
    series = chart.series[: len(COLOURS)]
    if len(chart.series) > 1:
        _legend(canvas, series)
    canvas.paragraph(chart.value_label)
    up = Scale.around([0, *extent(series, chart.band)], chart.unit, 6)
    left = text_width([up.tick_label(tick) for tick in up.ticks]) + 8
    top = canvas.height + 10
    bottom = top + (190 if canvas.narrow else 230)
    plot = _Plot(_across(chart.x, canvas), up, left, canvas.width - 14, top, bottom)

    _backdrop(canvas, chart, plot)
    for order, one in enumerate(series):
        _spread(canvas, chart.x, one, order, plot)
    for order, one in enumerate(series):
        _curve(canvas, chart.x, one, order, plot)
    label = fitted(chart.x_label, plot.right - left)
    canvas.add(Text((left + plot.right) / 2, bottom + 30, label, "middle", MUTED, SMALL_SIZE))
    canvas.height = bottom + 40
    if len(series) < len(chart.series):
        canvas.paragraph(f"The first {len(series)} of {len(chart.series):,} lines are drawn.")


def _across(x: Sequence[float], canvas: Canvas) -> Scale:
    """The values themselves are the ticks, where there is room for them all."""
    values = sorted(set(x)) or [0]
    pad = 0.03 * (values[-1] - values[0]) or 1
    low, high = values[0] - pad, values[-1] + pad
    gap = min((b - a for a, b in itertools.pairwise(values)), default=pad)
    if gap / (high - low) * canvas.width > text_width([f"{value:g}" for value in values]) + 14:
        return Scale(low, high, values)
    whole = all(value == int(value) for value in values)
    ticks = Scale.around(values, "number", 6 if canvas.narrow else 12, whole).ticks
    return Scale(low, high, [tick for tick in ticks if low <= tick <= high])


def _legend(canvas: Canvas, series: Sequence[Series]) -> None:
    x, y = 0.0, canvas.height + 9
    for order, one in enumerate(series):
        name = fitted(one.name, canvas.width - 36)
        needed = 36 + text_width([name])
        if x and x + needed > canvas.width:
            x, y = 0.0, y + 19
        canvas.add(Line([(x, y), (x + 30, y)], COLOURS[order], 2, _DASHES[order % len(_DASHES)]))
        canvas.marker((x + 15, y), order)
        canvas.add(Text(x + 36, y, name))
        x += needed + 16
    canvas.height = y + 15


def _backdrop(canvas: Canvas, chart: Curves, plot: _Plot) -> None:
    if chart.band:
        low, high = map(plot.y, chart.band)
        canvas.box(plot.left, high, plot.right, low, BAND)
        canvas.add(Text(plot.left + 4, high + 9, "target", "start", BAND_EDGE, SMALL_SIZE))
    for tick in plot.up.ticks:
        y = plot.y(tick)
        canvas.add(Line([(plot.left, y), (plot.right, y)], MUTED if abs(tick) < 1e-12 else GRID))
        canvas.add(Text(plot.left - 6, y, plot.up.tick_label(tick), "end", MUTED, SMALL_SIZE))
    for y in map(plot.y, chart.band or ()):
        canvas.add(Line([(plot.left, y), (plot.right, y)], BAND_EDGE, 1, (3, 3)))
    for tick in plot.across.ticks:
        x, y = plot.at(tick, plot.up.low)
        canvas.add(Line([(x, y), (x, y + 4)], MUTED))
        canvas.add(Text(x, y + 13, plot.across.tick_label(tick), "middle", MUTED, SMALL_SIZE))


def _runs(x: Sequence[float], series: Series) -> list[list[int]]:
    """The places of the points from left to right, split at each gap."""
    places = sorted(range(min(len(x), len(series.values))), key=x.__getitem__)
    runs = itertools.groupby(places, lambda place: math.isfinite(series.values[place]))
    return [list(run) for finite, run in runs if finite]


def _spread(canvas: Canvas, x: Sequence[float], series: Series, order: int, plot: _Plot) -> None:
    for run in _runs(x, series):
        ends = [(x[place], interval) for place in run if (interval := interval_at(series, place))]
        lows = [plot.at(at, low) for at, (low, _) in ends]
        highs = [plot.at(at, high) for at, (_, high) in ends]
        if len(ends) > 1:
            canvas.add(Area([*lows, *reversed(highs)], COLOURS[order], 0.14))
        elif ends:
            canvas.add(Line([*lows, *highs], COLOURS[order]))


def _curve(canvas: Canvas, x: Sequence[float], series: Series, order: int, plot: _Plot) -> None:
    every = 1 if len(x) <= _MOST_MARKERS else math.ceil(len(x) / 8)
    for run in _runs(x, series):
        points = [plot.at(x[place], series.values[place]) for place in run]
        if len(points) > 1:
            canvas.add(Line(points, COLOURS[order], 2, _DASHES[order % len(_DASHES)]))
        for point in points[::every]:
            canvas.marker(point, order, 3.0 if canvas.narrow else 3.6)
