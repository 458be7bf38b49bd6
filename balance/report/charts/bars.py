"""Horizontal bars. Each is named and has its value beside it, so there is no legend to decode."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from matplotlib.axes import Axes

from balance.report.charts import lettering, style
from balance.report.charts.frame import LINE, Frame
from balance.report.charts.style import BAND, BAND_EDGE, INK, MUTED, SMALL, TEXT, Palette
from balance.report.parts import Rates
from sims.story import Bars, Unit
from sims.wording import percent

_MOST_LABELS, _MOST_BARS, _MOST_SERIES = 30, 48, 8
_ROW, _HEADING, _GAP = 21.0, 22.0, 10.0
_CLOSE = 0.1


@dataclass(frozen=True)
class Bar:
    y: float
    """Its middle, in points from the top of the frame."""
    value: float
    interval: tuple[float, float]
    colour: str


def plot(chart: Bars, palette: Palette, frame: Frame) -> None:
    shown = _beginning(chart)
    grouped, series_names = len(shown.series) > 1, [one.name for one in shown.series]
    names = series_names if grouped else shown.labels
    room = min(
        max((lettering.width(lettering.tidy(n)) for n in names), default=0), 0.38 * frame.width
    )
    top = y = 18.0 if chart.band else 2.0
    bars, labels, headings = [], [], []
    for place, label in enumerate(shown.labels):
        if grouped and label:
            headings.append((y + 13, lettering.shorten(label, frame.width / 1.2)))
            y += _HEADING
        for one, colour in zip(shown.series, palette.colours(series_names, label), strict=True):
            if math.isfinite(one.values[place]):
                lines = lettering.wrap(one.name if grouped else label, room, most=2) or [""]
                height = _ROW + LINE * TEXT * (len(lines) - 1)
                bars.append(Bar(y + height / 2, one.values[place], style.ends(one, place), colour))
                labels.append("\n".join(lines))
                y += height
    figures = _figures(chart, [bar.value for bar in bars])
    indent = max((lettering.width(text) * 1.15 for _, text in headings), default=0)
    left = max(room, min(indent, 0.38 * frame.width)) + _GAP
    right = frame.width - max([12, *map(lettering.width, figures)]) - _GAP

    frame.open(y + 42, _left_out(chart, shown))
    axes = frame.axes(left, top, right, y + 4)
    axes.set(xlim=style.limits(shown.series, chart.unit, chart.band), ylim=(y + 4, top))
    draw_bars(axes, bars, chart.unit, steps=4 if frame.narrow else 8)
    axes.set_yticks([bar.y for bar in bars], labels)
    axes.tick_params("y", length=0, pad=_GAP - 2, labelsize=TEXT, labelcolor=INK)
    axes.set_xlabel(lettering.shorten(chart.value_label, 2 * frame.width - left - right, SMALL))
    for bar, figure in zip(bars, figures, strict=True):
        frame.text(frame.width, bar.y, figure, ha="right")
    for middle, text in headings:
        frame.text(0, middle, text, weight=frame.bold, bbox={"color": "white", "pad": 1})
    if chart.band:
        is_fair = chart.band[0] == chart.band[1] and not isinstance(chart, Rates)
        _band(axes, chart.band, "fair" if is_fair else "your target")


def _figures(chart: Bars, values: Sequence[float]) -> list[str]:
    """Shares are whole, as in sentences, unless only a decimal would tell the bars apart."""
    is_close = max(values, default=0) - min(values, default=0) < _CLOSE
    if chart.unit == "share" and (isinstance(chart, Rates) or not is_close):
        return [percent(value) for value in values]
    if chart.unit == "number" and 1 <= max(values, default=0) < 10 and min(values) >= 0:
        digits = 0 if all(value == int(value) for value in values) else 2
        return [f"{value:.{digits}f}" for value in values]
    return [style.value_label(value, chart.unit) for value in values]


def draw_bars(axes: Axes, bars: Sequence[Bar], unit: Unit, steps: int, thick: float = 14) -> None:
    """From 0, with their intervals, on a grid."""
    places, colours = [bar.y for bar in bars], [bar.colour for bar in bars]
    axes.barh(places, [bar.value for bar in bars], thick, color=colours)
    if known := [bar for bar in bars if all(map(math.isfinite, bar.interval))]:
        across = [x for bar in known for x in (*bar.interval, math.nan)]
        down = [bar.y for bar in known for _ in range(3)]
        axes.plot(across, down, color=INK, linewidth=1.1, marker="|", markersize=7, clip_on=False)
    axes.axvline(0, color=MUTED, linewidth=1, clip_on=False)
    style.graduate(axes.xaxis, unit, steps)
    axes.xaxis.grid(True)


def _band(axes: Axes, band: tuple[float, float], name: str) -> None:
    axes.axvspan(*band, facecolor=BAND, zorder=0)
    over = 1.5 if band[0] == band[1] else 0.9  # A lone line must show across the bars.
    for edge in band:
        axes.axvline(edge, color=BAND_EDGE, linewidth=1, dashes=(3, 3), zorder=over)
    place = axes.get_xaxis_transform()
    axes.text(
        sum(band) / 2,
        1,
        name,
        transform=place,
        ha="center",
        va="bottom",
        size=SMALL,
        color=BAND_EDGE,
    )


def _beginning(chart: Bars) -> Bars:
    labels = min(_MOST_LABELS, _MOST_BARS // min(max(len(chart.series), 1), _MOST_SERIES))
    most_series = max(_MOST_SERIES, _MOST_LABELS // max(len(chart.labels), 1))
    series = [
        replace(one, values=one.values[:labels], low=one.low[:labels], high=one.high[:labels])
        for one in chart.series[:most_series]
    ]
    return replace(chart, labels=chart.labels[:labels], series=series)


def _left_out(chart: Bars, shown: Bars) -> str:
    notes = []
    if len(shown.labels) < len(chart.labels):
        notes.append(f"The first {len(shown.labels)} of {len(chart.labels):,} are drawn.")
    if len(shown.series) < len(chart.series):
        notes.append(f"Each group shows {len(shown.series)} of its {len(chart.series):,} bars.")
    return " ".join(notes)
