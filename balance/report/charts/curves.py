"""Lines over a number, each with its own dashes and marker, and its spread shaded."""

import itertools
import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from balance.report.charts import lettering, style
from balance.report.charts.frame import Frame
from balance.report.charts.style import BAND, BAND_EDGE, MUTED, SMALL, Palette
from sims.story import Curves, Series

_MARKERS = "os^Dvp<>"
_DASHES = ("-", "--", ":", "-.")
_MOST_MARKERS = 24
_KEY, _KEY_ROW = 50.0, 19.0
"""The room that an entry of the legend takes beside its name, and its height."""


def plot(chart: Curves, palette: Palette, frame: Frame) -> None:
    series = chart.series[: len(_MARKERS)]
    names = [lettering.shorten(one.name, frame.width - _KEY) for one in series]
    columns = max(int(frame.width // (_KEY + max(map(lettering.width, names or [""])))), 1)
    key = _KEY_ROW * math.ceil(len(names) / columns) + 4 if len(chart.series) > 1 else 0
    low, high = style.limits(series, chart.unit, chart.band)
    ticks = (style.tick_label(float(f"{end:.1g}"), chart.unit) for end in (low, high, high / 4))
    left, top = 14 + max(lettering.width(tick, SMALL) for tick in ticks), key + 26
    bottom = top + (190 if frame.narrow else 220)
    note = f"The first {len(series)} of {len(chart.series):,} lines are drawn."

    frame.open(bottom + 40, note if len(series) < len(chart.series) else "")
    axes = frame.axes(left, top, frame.width - 14, bottom)
    colours = palette.colours([one.name for one in series])
    for order, (one, colour) in enumerate(zip(series, colours, strict=True)):
        _curve(axes, chart.x, one, order, colour)
    if len(series) == 1 and len(chart.x) > _MOST_MARKERS:
        axes.lines[0].set_marker("")  # A few scattered markers would look like special points.
    if key:
        place = frame.place(0, 0)
        # A legend fills its columns first, and a reader reads along the rows.
        across = sorted(range(len(names)), key=lambda at: at % columns)
        frame.figure.legend(
            [axes.lines[at] for at in across], [names[at] for at in across],
            loc="upper left", bbox_to_anchor=place, ncols=columns,
            borderpad=0, borderaxespad=0.2, columnspacing=1, handlelength=2.4, handletextpad=0.5,
        )  # fmt: skip
    frame.lines(0, key, [lettering.shorten(chart.value_label, frame.width, SMALL)])
    axes.set_ylim(low, high)
    style.graduate(axes.yaxis, chart.unit, 6)
    axes.yaxis.grid(True)
    axes.axhline(0, color=MUTED, linewidth=1, clip_on=False, zorder=1)
    _across(axes, chart.x, frame)
    axes.set_xlabel(lettering.shorten(chart.x_label, frame.width - left - 14, SMALL))
    if chart.band:
        axes.axhspan(*chart.band, facecolor=BAND, zorder=0)
        place_of_band = axes.get_yaxis_transform()
        axes.text(
            0.01,
            chart.band[1],
            "target",
            transform=place_of_band,
            va="top",
            size=SMALL,
            color=BAND_EDGE,
        )


def _curve(axes: Axes, x: Sequence[float], series: Series, order: int, colour: str) -> None:
    places = sorted(range(min(len(x), len(series.values))), key=x.__getitem__)
    across = [x[place] for place in places]
    low, high = np.reshape([style.ends(series, place) for place in places], (-1, 2)).T
    if (known := np.isfinite(low) & np.isfinite(high)).sum() > 1:
        axes.fill_between(across, low, high, color=colour, alpha=0.14, linewidth=0)
    elif known.any():
        axes.vlines(across, low, high, color=colour)
    axes.plot(
        across,
        [series.values[place] for place in places],
        color=colour,
        linewidth=2,
        linestyle=_DASHES[order % len(_DASHES)],
        marker=_MARKERS[order],
        markersize=5.5,
        markevery=1 if len(x) <= _MOST_MARKERS else math.ceil(len(x) / 8),
        label=lettering.tidy(series.name),
        clip_on=False,
    )


def _across(axes: Axes, x: Sequence[float], frame: Frame) -> None:
    """The values themselves are the ticks, where there is room for them all."""
    values = sorted(set(x)) or [0]
    pad = 0.03 * (values[-1] - values[0]) or 1
    axes.set_xlim(values[0] - pad, values[-1] + pad)
    whole = all(value == int(value) for value in values)
    style.graduate(axes.xaxis, "number", 6 if frame.narrow else 10, whole)
    gap = min((b - a for a, b in itertools.pairwise(values)), default=pad)
    widest = max(lettering.width(f"{value:,g}") for value in values)
    if gap / (values[-1] - values[0] + 2 * pad) * frame.width > widest + 14:
        axes.set_xticks(values)
    axes.tick_params("x", length=4, pad=3, color=MUTED)
