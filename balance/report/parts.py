"""What the page is made of, with every number already in words."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from balance.analysis.labels import value_words
from balance.analysis.results import Difference
from balance.model import BASELINE
from sims import wording
from sims.estimates import Estimate, Share
from sims.keys import Value
from sims.story import Bars, Chart, Finding, Played, Section, Table, Unit

MOST_ROWS = 200
"""Of a table on the page. The files hold every row."""
SMALL_PRINT = "The small figures show how far luck could have moved each result (95% intervals)."
_MOST_PRINTED = 60
_SHORT = 30
UNCHANGED = "unchanged game"
"""What the page calls the baseline."""


class HowTo(str):
    """A sentence of advice that says what to type. The page folds it away."""


@dataclass(frozen=True)
class Order:
    """Something to do, as in "Weaken Pirate", with no full stop."""

    verb: str
    what: str

    def __str__(self) -> str:
        return f"{self.verb} {self.what}"


@dataclass(frozen=True, kw_only=True)
class CardFinding(Finding):
    """A card that is too strong or too weak, with the two parts of its `advice`."""

    order: Order
    grounds: str
    numbers: Mapping[str, int]
    """Those on the card that a study can change, by their keys."""


@dataclass(frozen=True)
class Lead:
    """A command's own answer. Its sentences and its first section open the page."""

    title: str
    verdict: Sequence[str]
    """A headline, then its figures."""
    sections: Sequence[Section] = ()
    summary: Mapping[str, Any] = field(default_factory=dict)
    """Further entries for `summary.json`."""
    is_advice: bool = True
    """Whether the answer itself says what to change, so that the report adds no advice."""
    scope: str = ""
    """Follows a title, where the game that was played is not the designer's own as it stands."""
    advice: Sequence[str] = ()
    sure: Sequence[str] = ()
    other_bots: Sequence[str] = ()
    stored: Sequence[Table] = ()
    """For the files, in place of the page's tables with the same slugs. Programs read these."""

    @property
    def answer(self) -> list[str]:
        """Every sentence, for where they are not set apart."""
        return [*self.verdict, *self.advice, *self.sure, *self.other_bots]


@dataclass(frozen=True)
class Rates(Bars):
    """Bars whose figures are also in sentences, and so are rounded as those are."""


@dataclass(frozen=True)
class CardBars(Bars):
    """A row for each card, and a panel for each series."""

    side: str = ""
    """Whose colour the bars have, where the series are not themselves sides."""
    notes: Sequence[str] = ()
    """Each card's numbers and text."""
    remarks: Sequence[tuple[str, str]] = ()
    """A figure for each card, in a last column, with its small print."""
    remark_title: str = ""


@dataclass(frozen=True)
class Entry:
    """One place in a table. With a `number`, it is set right and sorts by it."""

    text: str = ""
    number: float | None = None
    note: str = ""
    """Small print under it, such as the interval."""
    strong: bool = False
    prose: bool = False
    """It may run to several sentences, and needs a wide column."""


@dataclass(frozen=True)
class Listing:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Entry]]
    note: str = ""
    total: int = 0
    """The rows that there are, where only some are given."""
    open_up_to: int = 16
    """A longer table starts folded."""
    meanings: Mapping[str, str] = field(default_factory=dict)
    """What columns mean, by their titles."""

    @property
    def printed(self) -> bool:
        """Pages of figures are no use on paper."""
        return len(self.rows) <= _MOST_PRINTED

    @property
    def numeric(self) -> list[bool]:
        return [
            any(row[place].number is not None for row in self.rows)
            for place in range(len(self.columns))
        ]


@dataclass(frozen=True)
class Part:
    title: str
    paragraphs: Sequence[str] = ()
    points: Sequence[str] = ()
    charts: Sequence[Chart] = ()
    listings: Sequence[Listing] = ()
    commands: Sequence[tuple[str, str]] = ()
    """What each shows, and the command."""

    @staticmethod
    def of(section: Section) -> "Part":
        open_up_to = 12 if section.charts else 40
        listings = [_listing(table, open_up_to) for table in section.tables if table.rows]
        return Part(section.title, section.paragraphs, charts=section.charts, listings=listings)


def count_entry(count: int) -> Entry:
    return Entry(f"{count:,}", count)


def estimate_entry(estimate: Estimate | None) -> Entry:
    if estimate is None or math.isnan(estimate.value):
        return Entry()
    unit: Unit = "share" if isinstance(estimate, Share) else "number"
    low, high = (_in_unit(end, unit).rstrip("%") for end in estimate.interval)
    if low == high and unit == "share":
        least, most = estimate.interval
        low, high = f"{math.floor(1e4 * least) / 100:g}", f"{math.ceil(1e4 * most) / 100:g}"
    return Entry(_in_unit(estimate.value, unit), estimate.value, f"{low} to {high}")


def difference_entry(difference: Difference | None) -> Entry:
    if difference is None:
        return Entry()
    note = " to ".join(map(wording.signed, difference.interval))
    return Entry(
        wording.signed(difference.value), difference.value, note, bool(difference.direction)
    )


def label_of(cell: Played) -> str:
    """A variant's name keeps the designer's spelling."""
    if cell.label == BASELINE:
        return wording.capital(UNCHANGED)
    return wording.capital(cell.label) if cell.variant == BASELINE else cell.label


def heading(column: str) -> str:
    return wording.capital(column.replace("_", " "))


def _listing(table: Table, open_up_to: int) -> Listing:
    columns = columns_of(table.rows)
    rows = [
        [_entry(row.get(column), table.units.get(column, "number")) for column in columns]
        for row in table.rows[:MOST_ROWS]
    ]
    titles = [heading(c) + (" (points)" if table.units.get(c) == "points" else "") for c in columns]
    return Listing(table.title, titles, rows, total=len(table.rows), open_up_to=open_up_to)


def _entry(value: Value, unit: Unit) -> Entry:
    if isinstance(value, bool):
        return Entry("yes" if value else "no")
    if isinstance(value, int | float):
        return Entry(_in_unit(value, unit), value) if math.isfinite(value) else Entry()
    text = value_words(value) if value else ""
    return Entry(text, prose=len(text) > _SHORT)


def columns_of(rows: Iterable[Mapping[str, object]]) -> list[str]:
    """Every key of any row, in the order first seen."""
    return list(dict.fromkeys(key for row in rows for key in row))


def _in_unit(value: float, unit: Unit) -> str:
    if unit == "share":
        return wording.percent(value, 1)
    return wording.signed(value) if unit == "points" else wording.number(value)
