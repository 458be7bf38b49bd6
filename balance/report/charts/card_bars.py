"""A row for each card, with its numbers and text, and a panel of bars for each change to it."""

import math
from itertools import pairwise

from matplotlib.lines import Line2D

from balance.report.charts import lettering, style
from balance.report.charts.bars import Bar, draw_bars
from balance.report.charts.frame import LINE, Frame
from balance.report.charts.style import GRID, INK, MUTED, SMALL, TEXT, Palette
from balance.report.parts import CardBars

_PRINT = 10.5
"""The size of a card's own text."""
_MOST_LINES = 4
_FIGURE, _REMARK, _GAP = 40.0, 92.0, 10.0
"""The room for a bar's value, for a remark, and between columns."""


def plot(chart: CardBars, palette: Palette, frame: Frame) -> None:
    """On a phone the bars stand under each card's text, and otherwise beside it."""
    remarks = _REMARK if any(figure for figure, _ in chart.remarks) else 0
    left = 0 if frame.narrow else (0.31 if len(chart.series) > 1 else 0.45) * frame.width
    room = frame.width if frame.narrow else left - _GAP
    step = (frame.width - left - (0 if frame.narrow else remarks)) / max(len(chart.series), 1)
    titles = [lettering.wrap(one.name, (step - _GAP) / 1.15, SMALL, 3) for one in chart.series]
    remark_title = lettering.wrap(chart.remark_title, remarks / 1.15, SMALL, 3) if remarks else []
    top = 5 + LINE * SMALL * max(map(len, [*titles, remark_title * (not frame.narrow)]))
    notes = [lettering.wrap(note, room, _PRINT, _MOST_LINES) for note in chart.notes]
    for lines, (figure, span) in zip(notes, chart.remarks, strict=False) if frame.narrow else ():
        remark = f"{chart.remark_title}: {figure}" + (f" ({span})" if span else "")
        lines += [lettering.shorten(remark, room, _PRINT)] if figure else []
    edges = [top]
    for lines in notes:
        edges.append(edges[-1] + 23 + LINE * _PRINT * max(len(lines), 1) + 16 * frame.narrow)
    middles = [end - 11 if frame.narrow else start + 12 for start, end in pairwise(edges)]
    bottom = max(edges[-1], top + 1)

    frame.open(bottom + 38)
    for place, start in enumerate(edges[:-1]):
        frame.text(0, start + 12, lettering.shorten(chart.labels[place], room))
        frame.lines(0, start + 3 + LINE * TEXT, notes[place], size=_PRINT)
        if remarks and not frame.narrow:
            figure, span = chart.remarks[place]
            frame.text(frame.width, start + 12, figure, ha="right")
            frame.lines(frame.width, start + 3 + LINE * TEXT, [span], ha="right", size=_PRINT)
        across, down = zip(frame.place(0, start), frame.place(frame.width, start), strict=True)
        frame.figure.add_artist(Line2D(across, down, color=GRID, linewidth=0.8))
    heading = {"color": INK, "weight": frame.bold}
    if not frame.narrow:
        frame.lines(frame.width, 0, remark_title, ha="right", **heading)
    for order, (one, title) in enumerate(zip(chart.series, titles, strict=True)):
        start, colour = left + order * step, palette.colours([one.name], chart.side)[0]
        bars = [
            Bar(y, one.values[place], style.ends(one, place), colour)
            for place, y in enumerate(middles)
            if math.isfinite(one.values[place])
        ]
        axes = frame.axes(start + _GAP, top, start + step - _FIGURE - 4, bottom)
        axes.set(xlim=style.limits(chart.series, chart.unit, None), ylim=(bottom, top), yticks=[])
        draw_bars(axes, bars, chart.unit, steps=max(int(step / 55), 2), thick=11)
        if frame.narrow:  # Lines from top to bottom would run through the cards' text.
            axes.xaxis.grid(False)
            axes.lines[-1].set_visible(False)
            axes.plot([0] * len(bars), [bar.y for bar in bars], "|", color=MUTED, markersize=15)
        frame.lines(start + step / 2, 0, title, ha="center", **heading)
        for bar in bars:
            figure = style.value_label(bar.value, chart.unit)
            frame.text(start + step - 2, bar.y, figure, ha="right", size=SMALL)
    label = lettering.shorten(chart.value_label, frame.width - left, SMALL)
    frame.lines(left + step * len(chart.series) / 2, bottom + 20, [label], ha="center")
