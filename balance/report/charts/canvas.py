"""A chart as a list of shapes, in CSS pixels from its top left corner.

A chart is laid out once and then written in each format. matplotlib's `Axes` would lay it out
again for each, and a report's charts would take longer than a small study's games.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from balance.report.charts import lettering

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]

INK = "#1c2530"
MUTED = "#566270"
GRID = "#e2e6ea"
PAPER = "#ffffff"
BAND = "#e6efdc"
BAND_EDGE = "#55703a"

COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#333333", "#999999")
"""From Okabe and Ito's set for colour-blind readers. No chart relies on colour alone."""

TEXT_SIZE = 12.5
SMALL_SIZE = 11.5


@dataclass(frozen=True)
class Area:
    points: Sequence[Point]
    colour: str
    opacity: float = 1.0


@dataclass(frozen=True)
class Line:
    points: Sequence[Point]
    colour: str
    width: float = 1.0
    dashes: tuple[float, ...] = ()


@dataclass(frozen=True)
class Text:
    """One line of text, with `y` at half its height."""

    x: float
    y: float
    text: str
    anchor: Anchor = "start"
    colour: str = INK
    size: float = TEXT_SIZE
    bold: bool = False
    angle: float = 0.0
    """Degrees, anticlockwise."""

    @property
    def start(self) -> Point:
        """The beginning of the baseline, from (x, y), before any turning."""
        before = {"start": 0.0, "middle": 0.5, "end": 1.0}[self.anchor]
        return -before * self.size * lettering.width(self.text, self.bold), 0.35 * self.size


Shape = Area | Line | Text


@dataclass
class Canvas:
    """`height` grows as things are added below."""

    width: float
    height: float = 0.0
    shapes: list[Shape] = field(default_factory=list)

    @property
    def narrow(self) -> bool:
        return self.width < 480

    def add(self, shape: Shape) -> None:
        if isinstance(shape, Text):
            shape = replace(shape, text=lettering.tidy(shape.text))
        self.shapes.append(shape)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        self.add(Area([(left, top), (right, top), (right, bottom), (left, bottom)], colour))

    def marker(self, at: Point, series: int, radius: float = 3.6) -> None:
        """Each series has its own shape: a dot, a square, a triangle and so on."""
        corners, turn = ((14, 0), (4, 45), (3, 270), (4, 0), (3, 90), (5, 270))[series % 6]
        reach = radius * (1 + 3 / corners**2)
        angles = [math.radians(turn + 360 * corner / corners) for corner in range(corners)]
        points = [(at[0] + reach * math.cos(a), at[1] + reach * math.sin(a)) for a in angles]
        self.add(Area(points, COLOURS[series]))

    def paragraph(
        self, text: str, colour: str = MUTED, size: float = SMALL_SIZE, bold: bool = False
    ) -> None:
        for line in lettering.wrap(text, self.width / size, bold):
            self.add(Text(0, self.height + 0.7 * size, line, "start", colour, size, bold))
            self.height += 1.45 * size


def text_width(texts: Sequence[str], bold: bool = False) -> float:
    return TEXT_SIZE * max((lettering.width(text, bold) for text in texts), default=0.0)


def fitted(text: str, room: float) -> str:
    return lettering.shorten(text, room / TEXT_SIZE + 0.01)
