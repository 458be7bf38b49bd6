"""Draws any game's bars, curves and heat maps: for the page, for a phone, and as files."""

from dataclasses import dataclass

from balance.report.charts import bars, curves, formats, heat_map
from balance.report.charts.canvas import INK, Canvas
from sims.story import Bars, Chart, Curves, HeatMap

_WIDE = 680
_NARROW = 350
_MARGIN = 20


@dataclass(frozen=True)
class Drawing:
    """`wide` and `narrow` go in the page; the files also carry the title and the caption."""

    wide: str
    narrow: str
    svg: str
    png: bytes


def draw(chart: Chart, footnote: str = "") -> Drawing:
    body = lay_out(chart, _WIDE)
    head, foot = Canvas(_WIDE), Canvas(_WIDE, height=6)
    head.paragraph(chart.title, INK, size=16, bold=True)
    head.height += 8
    foot.paragraph(chart.caption)
    foot.paragraph(footnote)
    return Drawing(
        wide=formats.svg([body], chart.title),
        narrow=formats.svg([lay_out(chart, _NARROW)], chart.title),
        svg=formats.svg([head, body, foot], chart.title, _MARGIN),
        png=formats.png([head, body, foot], _MARGIN),
    )


def lay_out(chart: Chart, width: float) -> Canvas:
    canvas = Canvas(width)
    match chart:
        case Bars():
            bars.draw(chart, canvas)
        case Curves():
            curves.draw(chart, canvas)
        case HeatMap():
            heat_map.draw(chart, canvas)
        case _:
            raise TypeError(f"A chart must be Bars, Curves or a HeatMap, not {type(chart)}.")
    return canvas
