"""A matplotlib `Figure` with a chart's title and caption, and the room between them.

Sizes are in points, which the page shows as CSS pixels. A chart works out its own margins, since
matplotlib's layout engines would draw every figure twice.
"""

import io
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from balance.report.charts import lettering
from balance.report.charts.style import INK, MUTED, SMALL, styled
from sims.story import Chart

HEAD, FOOT = "title", "caption"
"""The ids of the title and the caption in an SVG."""
LINE = 1.3
"""From one line to the next, in font sizes."""
_MARGIN = 20
_TITLE = 16


class ChartFigure(Figure):
    def _repr_png_(self) -> bytes:
        """A notebook shows a figure only once pyplot is in use, unless it has this."""
        data = io.BytesIO()
        with styled():
            self.savefig(data, format="png")
        return data.getvalue()


class Frame:
    """Places are given from the top left corner of the room for the chart."""

    figure: Figure

    def __init__(self, chart: Chart, width: int, footnote: str = "", bare: bool = False) -> None:
        """A `bare` frame has no title, caption or margin."""
        self.chart, self.width, self.height = chart, width, 0.0
        self.margin = 0 if bare else _MARGIN
        self.families = lettering.families([*lettering.texts_of(chart), footnote])
        matplotlib.rcParams["font.family"] = list(filter(None, self.families))
        self._head = [] if bare else lettering.wrap(chart.title, width / 1.15, _TITLE)
        self._foot = [
            line
            for text in ([] if bare else [chart.caption, footnote])
            for line in lettering.wrap(text, width, SMALL)
        ]
        self.top = self.margin + (10 + LINE * _TITLE * len(self._head) if self._head else 0)

    @property
    def narrow(self) -> bool:
        return self.width < 480

    @property
    def bold(self) -> str:
        """The fonts for other scripts may have no bold."""
        return "bold" if len(self.families) == 1 else "normal"

    def open(self, height: float, note: str = "") -> None:
        """Make the figure. A `note`, such as what was left out, stands right under the chart."""
        notes = lettering.wrap(note, self.width, SMALL)
        self.height = height + LINE * SMALL * len(notes)
        below = 8 + LINE * SMALL * len(self._foot) if self._foot else 0
        self._size = self.width + 2 * self.margin, self.top + self.height + below + self.margin
        self.figure = ChartFigure(figsize=(self._size[0] / 72, self._size[1] / 72), dpi=96)
        self.lines(0, height, notes)

    def place(self, x: float, y: float) -> tuple[float, float]:
        """As shares of the figure."""
        return (self.margin + x) / self._size[0], 1 - (self.top + y) / self._size[1]

    def axes(self, left: float, top: float, right: float, bottom: float) -> Axes:
        (x0, y0), (x1, y1) = self.place(left, bottom), self.place(right, top)
        axes = self.figure.add_axes((x0, y0, x1 - x0, y1 - y0))
        # Labels with a fixed place spare matplotlib from measuring every tick again.
        axes.xaxis.set_label_coords(0.5, -22 / (bottom - top))
        axes.yaxis.set_label_coords(0, 0.5)
        return axes

    def text(self, x: float, y: float, text: str, **style: Any) -> Text:
        """One line, with `y` at half its height."""
        return self.figure.text(*self.place(x, y), text, va="center_baseline", **style)

    def lines(self, x: float, top: float, lines: list[str], **style: Any) -> None:
        style.setdefault("size", SMALL)
        style.setdefault("color", MUTED)
        for order, line in enumerate(lines):
            self.text(x, top + (order + 0.5) * LINE * style["size"], line, **style)

    def finish(self) -> None:
        title = {"size": _TITLE, "color": INK, "weight": self.bold, "gid": HEAD}
        self.lines(0, self.margin - self.top, self._head, **title)
        self.lines(0, self.height + 8, self._foot, gid=FOOT)
