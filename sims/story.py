"""What a game tells the report: charts, tables and findings as plain data."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from sims.engine import Setup, Tally
from sims.estimates import Estimate, Share
from sims.keys import Value

Unit = Literal["share", "points", "number"]
"""0.25 reads as 25%, as +25 points, or as 0.25."""


@dataclass(frozen=True)
class Totals:
    """All the games of one cell, added up."""

    games: int
    wins: int
    tally: Tally
    notable: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    noise: float = 0.0
    """As in `Share`: above 0 where a bot that learns played."""

    @property
    def win_rate(self) -> Share:
        return Share(self.wins, self.games, self.noise)


@dataclass(frozen=True)
class Played:
    """One cell of a finished study."""

    index: int
    variant: str
    settings: Mapping[str, Value]
    """The policy of every seat, the game's axes and every swept key."""
    label: str
    """What tells this cell from the others, in a designer's words."""
    setup: Setup
    totals: Totals
    featured: bool = False
    """The first screen speaks of this cell: the baseline, the main bot, one for each side."""
    side: str = ""
    """For a featured cell, who plays it, as the subject of a sentence."""
    replay: str = ""
    """The command that shows one of its games, once `--game N` is added."""


@dataclass(frozen=True)
class Series:
    """Values along a chart's axis, with the two ends of an interval or a spread. NaN is a gap."""

    name: str
    values: Sequence[float]
    low: Sequence[float] = ()
    high: Sequence[float] = ()

    @staticmethod
    def of(name: str, estimates: Sequence[Estimate | None]) -> "Series":
        """Each estimate with its 95% interval. None is a gap."""
        ends = [one.interval if one else (math.nan, math.nan) for one in estimates]
        values = [one.value if one else math.nan for one in estimates]
        return Series(name, values, [low for low, _ in ends], [high for _, high in ends])


@dataclass(frozen=True)
class Chart:
    """`slug` names the chart's files, so it never holds a user's text."""

    slug: str
    title: str
    caption: str
    value_label: str
    unit: Unit


@dataclass(frozen=True)
class Bars(Chart):
    """Put the labels that matter most first: a long chart shows only its beginning."""

    labels: Sequence[str]
    series: Sequence[Series]
    band: tuple[float, float] | None = None
    """The range of values that the designer wants."""


@dataclass(frozen=True)
class Curves(Chart):
    x_label: str
    x: Sequence[float]
    series: Sequence[Series]
    band: tuple[float, float] | None = None
    """The range of values that the designer wants."""


@dataclass(frozen=True)
class HeatMap(Chart):
    row_label: str
    rows: Sequence[str]
    column_label: str
    columns: Sequence[str]
    values: Sequence[Sequence[float]]
    centre: float | None = None
    """The neutral value, where colours should diverge from one."""


@dataclass(frozen=True)
class Table:
    """Tidy rows, written as `slug`.csv and as a tab of the workbook."""

    slug: str
    title: str
    rows: Sequence[Mapping[str, Value]]
    units: Mapping[str, Unit] = field(default_factory=dict)


@dataclass(frozen=True)
class Section:
    title: str
    paragraphs: Sequence[str] = ()
    charts: Sequence[Chart] = ()
    tables: Sequence[Table] = ()


@dataclass(frozen=True)
class Finding:
    """A problem, in a sentence that claims no more than its interval supports."""

    kind: str
    sentence: str
    size: float
    """Ranks it among the others, on the scale of a difference in win rate."""
    advice: str = ""
    """What to do about it, as a sentence."""
    passed_over: Mapping[tuple[str, str], str] = field(
        default_factory=dict, compare=False, metadata={"is_column": False}
    )
    """Advice on cards that the bots left unused, by faction and name. They measure as weak, which
    is no ground for a cut."""


@dataclass(frozen=True)
class Story:
    """The part of a report that only the game can tell."""

    feel: Sequence[str] = ()
    """Short sentences for the first screen, such as close finishes. Length is told for it."""
    findings: Sequence[Finding] = ()
    sections: Sequence[Section] = ()
    answer: Sequence[str] = ()
    """Sentences that open the report, where it has no sides to compare. Between equal players,
    the first section's first chart then opens it too."""
    covers: Sequence[str] = ()
    """The game's axes that these sections chart, so that the report need not."""
    headline: str = ""
    """A short sentence to stand above `answer`."""
    first_chart: str = ""
    """The slug of a chart in `sections` that the first screen shows beside the win rates."""
    easier: str = ""
    harder: str = ""
    """A change to suggest where nearly every game is lost, or won: "raise rules.lives (now 3)"."""
