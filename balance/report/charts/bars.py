"""Horizontal bars. Each is named and has its value beside it, so there is no legend to decode."""

import math
from dataclasses import dataclass, replace

from balance.report.charts import lettering
from balance.report.charts.canvas import (
    BAND,
    BAND_EDGE,
    COLOURS,
    GRID,
    INK,
    MUTED,
    PAPER,
    SMALL_SIZE,
    TEXT_SIZE,
    Canvas,
    Line,
    Text,
    fitted,
    text_width,
)
from balance.report.charts.scale import Scale, extent, interval_at, value_label
from sims.story import Bars

_MOST_LABELS = 30
_MOST_BARS = 48
_ROW = 21.0
_LINE = 14.0
_GAP = 10.0
_FALL = COLOURS[5]


@dataclass(frozen=True)
class _Row:
    """A bar, or the heading of a group of bars where `value` is None."""

    name: str
    value: float | None = None
    interval: tuple[float, float] | None = None
    colour: str = INK


@dataclass(frozen=True)
class _Plot:
    scale: Scale
    left: float
    right: float

    def x(self, value: float) -> float:
        return self.scale.place(value, self.left, self.right)


def draw(chart: Bars, canvas: Canvas) -> None:
    shown = _beginning(chart)
    rows = _rows(shown)
    bars = [row for row in rows if row.value is not None]
    values = [value_label(row.value or 0, chart.unit) for row in bars]
    headings = text_width([row.name for row in rows if row.value is None], bold=True)
    room = min(max(text_width([row.name for row in bars]), headings), 0.38 * canvas.width)
    steps = 4 if canvas.narrow else 8
    reach = [0, *extent(shown.series, chart.band)]
    scale = Scale.around(reach, chart.unit, steps)
    scale = scale.trimmed_to(reach) if chart.unit == "points" else scale
    plot = _Plot(scale, room + _GAP, canvas.width - max(text_width(values), 12) - _GAP)

    top = 18.0 if chart.band else 2.0
    front = Canvas(canvas.width, top)
    for row in rows:
        if row.value is None:
            _heading(front, row.name)
        else:
            _bar(front, row, plot)
    canvas.height = front.height + 4
    _backdrop(canvas, chart, plot, top)
    canvas.shapes += front.shapes
    _axis(canvas, chart, plot)
    if len(shown.labels) < len(chart.labels):
        canvas.paragraph(f"The first {len(shown.labels)} of {len(chart.labels):,} are drawn.")
    if len(shown.series) < len(chart.series):
        canvas.paragraph(f"Each group shows {len(shown.series)} of its {len(chart.series):,} bars.")


def _beginning(chart: Bars) -> Bars:
    labels = min(_MOST_LABELS, _MOST_BARS // min(max(len(chart.series), 1), len(COLOURS)))
    most_series = max(len(COLOURS), _MOST_LABELS // max(len(chart.labels), 1))
    series = [
        replace(one, values=one.values[:labels], low=one.low[:labels], high=one.high[:labels])
        for one in chart.series[:most_series]
    ]
    return replace(chart, labels=chart.labels[:labels], series=series)


def _rows(chart: Bars) -> list[_Row]:
    grouped = len(chart.series) > 1
    rows = []
    for place, label in enumerate(chart.labels):
        if grouped and label:
            rows.append(_Row(label))
        for order, series in enumerate(chart.series):
            value = series.values[place]
            if math.isfinite(value):
                colour = _FALL if value < 0 and not grouped else COLOURS[order % len(COLOURS)]
                name = series.name if grouped else label
                rows.append(_Row(name, value, interval_at(series, place), colour))
    return rows


def _heading(canvas: Canvas, name: str) -> None:
    canvas.height += 5
    end = min(text_width([name], bold=True) + 2, canvas.width)
    canvas.box(0, canvas.height, end, canvas.height + 17, PAPER)
    canvas.paragraph(name, INK, TEXT_SIZE, bold=True)


def _bar(canvas: Canvas, row: _Row, plot: _Plot) -> None:
    assert row.value is not None
    lines = _label_lines(row.name, plot.left - _GAP)
    height = _ROW + _LINE * (len(lines) - 1)
    y = canvas.height + height / 2
    for order, line in enumerate(lines):
        canvas.add(Text(plot.left - _GAP, canvas.height + _ROW / 2 + order * _LINE, line, "end"))
    canvas.box(plot.x(0), y - 7, plot.x(row.value), y + 7, row.colour)
    if row.interval:
        low, high = map(plot.x, row.interval)
        ends = [
            (low, y - 3.5),
            (low, y + 3.5),
            (low, y),
            (high, y),
            (high, y - 3.5),
            (high, y + 3.5),
        ]
        canvas.add(Line(ends, INK, 1.2))
    canvas.add(Text(canvas.width, y, value_label(row.value, plot.scale.unit), "end"))
    canvas.height += height


def _label_lines(name: str, room: float) -> list[str]:
    first, *rest = lettering.wrap(name, room / TEXT_SIZE + 0.1) or [""]
    return [first, fitted(" ".join(rest), room)] if rest else [first]


def _backdrop(canvas: Canvas, chart: Bars, plot: _Plot, top: float) -> None:
    if chart.band:
        low, high = map(plot.x, chart.band)
        canvas.box(low, top, high, canvas.height, BAND)
        canvas.add(Text((low + high) / 2, top - 9, "target", "middle", BAND_EDGE, SMALL_SIZE))
    for tick in plot.scale.ticks:
        x = plot.x(tick)
        canvas.add(Line([(x, top), (x, canvas.height)], MUTED if abs(tick) < 1e-12 else GRID))
    for x in map(plot.x, chart.band or ()):
        canvas.add(Line([(x, top), (x, canvas.height)], BAND_EDGE, 1, (3, 3)))


def _axis(canvas: Canvas, chart: Bars, plot: _Plot) -> None:
    for tick in plot.scale.ticks:
        label = plot.scale.tick_label(tick)
        canvas.add(Text(plot.x(tick), canvas.height + 10, label, "middle", MUTED, SMALL_SIZE))
    label = fitted(chart.value_label, canvas.width)
    x = min((plot.left + plot.right) / 2, canvas.width - text_width([label]) / 2)
    canvas.add(Text(x, canvas.height + 28, label, "middle", MUTED, SMALL_SIZE))
    canvas.height += 38
