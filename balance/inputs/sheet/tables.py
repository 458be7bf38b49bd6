"""Finds the tables in a grid: usually one, but there may be more under it or beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, islice, pairwise

from balance.inputs.problems import shortened
from balance.inputs.sheet.grid import HEADER_WITHIN, Grid, Rows, cell_at, column_letters
from balance.inputs.sheet.titles import Titles
from balance.inputs.values import tidy


@dataclass(frozen=True, eq=False)
class SheetTable:
    """A header and the rows under it. Cells keep the places that they have in the grid."""

    grid: Grid
    row: int
    titles: tuple[str, ...]
    body: Rows
    heading: str = ""
    """What stands alone above the header, if the grid has several tables."""
    beside: str = ""
    """The letter of its first column, if it has another table on its left."""

    @property
    def file(self) -> str:
        return self.grid.where

    def title(self, index: int) -> str:
        return tidy(cell_at(self.titles, index))

    def describe(self, index: int) -> str:
        return f"{column_letters(index)} ({shortened(self.title(index)) or 'no title'})"

    @cached_property
    def full_rows(self) -> list[int]:
        """The rows that look like cards, before it is known which column is which."""
        full = [n for n, row in self.body.items() if sum(map(bool, map(str.strip, row))) >= 3]
        return full or list(self.body)

    def blocks(self) -> list[range]:
        """The runs of columns that have titles."""
        runs = groupby(range(len(self.titles)), key=lambda index: bool(self.title(index)))
        spans = [list(run) for titled, run in runs if titled]
        return [range(span[0], span[-1] + 1) for span in spans]


def tables_in(grid: Grid, titles: Titles) -> list[SheetTable]:
    """From the top down; none if no row is a header."""
    starts = _header_rows(grid.rows, titles)
    labels = {start: _heading_row(grid.rows, start) for start in starts if len(starts) > 1}
    headings = {start: _alone(grid.rows.get(row, ())) for start, row in labels.items()}
    skipped = {labels[start] for start, heading in headings.items() if heading}
    tables: list[SheetTable] = []
    for start, end in pairwise([*starts, max(grid.rows, default=0) + 1]):
        body = {n: row for n, row in grid.rows.items() if start < n < end and n not in skipped}
        table = SheetTable(grid, start, tuple(grid.rows[start]), body, headings.get(start, ""))
        tables += _side_by_side(table, titles)
    return tables


def _header_rows(rows: Rows, titles: Titles) -> list[int]:
    best = max(islice(rows, HEADER_WITHIN), key=lambda n: titles.known(rows[n]), default=None)
    if best is None or titles.known(rows[best]) < 2:
        return []
    numbers = list(rows)
    found = [at for at, n in enumerate(numbers) if n == best or titles.heads_cards(rows[n])]
    starts: list[int] = []
    for at, following in pairwise([*found, len(numbers)]):
        number = numbers[at]
        if number > best and starts[-1] == numbers[at - 1] == best:
            continue  # The second line of a header, as in another language.
        if number == best or _has_number([rows[n] for n in numbers[at + 1 : following]]):
            is_repeat = starts and _repeats(rows[number], rows[starts[-1]], titles)
            starts += [] if is_repeat else [number]
    return starts


def _repeats(row: Sequence[str], header: Sequence[str], titles: Titles) -> bool:
    """Without a column for the faction, the same header starts another deck."""
    return list(row) == list(header) and titles.card_set.faction.name in titles.named(row)


def _has_number(rows: Sequence[Sequence[str]]) -> bool:
    return any(cell.strip("xX× ")[:1].isdigit() for row in rows for cell in row)


def _heading_row(rows: Rows, header: int) -> int:
    """Past an empty row, unless the row there is the last of the table before."""
    return header - 1 if header - 1 in rows or header - 3 in rows else header - 2


def _alone(row: Sequence[str]) -> str:
    cells = [text for cell in row if (text := tidy(cell))]
    return cells[0] if len(cells) == 1 else ""


def _side_by_side(table: SheetTable, titles: Titles) -> Iterator[SheetTable]:
    heads = [b for b in table.blocks() if titles.heads_cards(table.titles[b.start : b.stop])]
    if len(heads) < 2:
        yield table
        return
    for start, stop in pairwise([0, *(block.start for block in heads[1:]), len(table.titles)]):

        def cut(row: Sequence[str], start: int = start, stop: int = stop) -> tuple[str, ...]:
            return ("",) * start + tuple(row[start:stop])

        above = table.grid.rows.get(_heading_row(table.grid.rows, table.row), ())
        yield replace(
            table,
            titles=cut(table.titles),
            body={n: cut(row) for n, row in table.body.items() if any(map(tidy, cut(row)))},
            heading=_alone(cut(above)),
            beside=column_letters(start) if start else "",
        )
