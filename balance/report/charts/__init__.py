"""Draws any game's bars, curves and heat maps with matplotlib: for the page, a phone, and files."""

from dataclasses import dataclass

from matplotlib.figure import Figure

from balance.report.charts import bars, card_bars, curves, export, heat_map
from balance.report.charts.frame import Frame
from balance.report.charts.style import Palette, styled
from balance.report.parts import CardBars
from sims.story import Bars, Chart, Curves, HeatMap

FULL, WIDE, HALF, NARROW = 880, 680, 540, 340
"""In CSS pixels: the page's column, its text, half of the first screen, and a phone."""


@dataclass(frozen=True)
class Drawing:
    """`wide` and `narrow` go in the page; the files also carry the title and the caption."""

    wide: str
    narrow: str
    svg: str
    png: bytes


def figure(chart: Chart, palette: Palette, footnote: str = "", width: int = WIDE) -> Figure:
    """The chart with its title and caption."""
    with styled():
        return _plot(chart, palette, Frame(chart, width, footnote)).figure


def draw(chart: Chart, palette: Palette, footnote: str = "", width: int = WIDE) -> Drawing:
    with styled():
        wide = _plot(chart, palette, Frame(chart, width, footnote))
        narrow = _plot(chart, palette, Frame(chart, NARROW, bare=True))
        svg = export.svg(wide)
        return Drawing(
            export.for_page(svg, wide),
            export.for_page(export.svg(narrow), narrow),
            svg,
            export.png(wide),
        )


def _plot(chart: Chart, palette: Palette, frame: Frame) -> Frame:
    match chart:
        case CardBars():
            card_bars.plot(chart, palette, frame)
        case Bars():
            bars.plot(chart, palette, frame)
        case Curves():
            curves.plot(chart, palette, frame)
        case HeatMap():
            heat_map.plot(chart, frame)
        case _:
            raise TypeError(f"A chart must be Bars, Curves or a HeatMap, not {type(chart)}.")
    frame.finish()
    return frame
