"""A table of text, whatever file it came from, and the reader of delimited text."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, islice

from sims.keys import Refusal
from sims.wording import listed

MAX_ROWS = 5_000
MAX_COLUMNS = 500
HEADER_WITHIN = 50
"""The header is among this many first rows that are not empty."""

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_SEP_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t ]*(\r\n|\r|\n)', re.IGNORECASE)

Rows = Mapping[int, Sequence[str]]
"""The rows that are not empty, by their number in a spreadsheet."""


class Unreadable(str):
    """A cell that holds no usable value. It is refused only in a column that is read."""

    reason: str

    @classmethod
    def because(cls, shown: str, reason: str) -> "Unreadable":
        cell = cls(shown)
        cell.reason = reason
        return cell


@dataclass(frozen=True)
class Grid:
    rows: Rows
    tab: str = ""
    hidden: bool = False
    note: str = ""
    """How it was read."""
    file: str = ""
    struck: Collection[tuple[int, int]] = ()
    """The row and the column of each cell that is struck through."""

    @property
    def where(self) -> str:
        return f'{self.file}, tab "{self.tab}"' if self.tab else self.file


def cell_at(row: Sequence[str], index: int) -> str:
    return row[index] if index < len(row) else ""


def rows_named(rows: Iterable[int]) -> str:
    """As in "row 4", or "rows 2 to 9, 11 and 14"."""
    numbers, spans = sorted(set(rows)), list[str]()
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        spans += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return f"row{'s' * (len(numbers) > 1)} {listed(spans, most=12)}"


def column_letters(index: int) -> str:
    """A column as a spreadsheet names it: 0 is A, and 26 is AA."""
    more, letter = divmod(index, 26)
    return (column_letters(more - 1) if more else "") + chr(ord("A") + letter)


def delimited_grid(text: str, known_titles: Callable[[Sequence[str]], int]) -> Grid:
    """Split text at the separator that gives the best header. Raises `Refusal`."""
    if declared := _SEP_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda one: _best_header(text, one, known_titles))
    rows: dict[int, Sequence[str]] = {}
    for number, row in _checked_rows(text, separator):
        rows[number] = row
        if len(rows) > MAX_ROWS + HEADER_WITHIN:
            raise too_many_rows()
    return Grid(rows, note=f"separated by {_SEPARATORS.get(separator, repr(separator))}")


def too_many_rows() -> Refusal:
    return Refusal(f"The sheet has more than {MAX_ROWS:,} rows. Keep one for each kind of card.")


def _reader(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=strict)


def _best_header(text: str, separator: str, known_titles: Callable[[Sequence[str]], int]) -> int:
    try:
        filled = filter(any, _reader(text[:100_000], separator))
        return max(map(known_titles, islice(filled, HEADER_WITHIN)), default=0)
    except csv.Error:
        return 0


def _checked_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    suspect = not _quotes_are_regular(text, separator)
    number = width = 0
    try:
        for number, row in enumerate(_reader(text, separator), start=1):
            if not any(cell.strip() for cell in row):
                continue
            if any(cell.strip() for cell in row[MAX_COLUMNS:]):
                raise Refusal(f"Row {number} has more than {MAX_COLUMNS} columns. Delete some.")
            if suspect and any(_swallows_rows(cell, separator, width) for cell in row):
                raise _open_quote(number)
            width = max(width, len(row))
            yield number, row[:MAX_COLUMNS]
    except csv.Error:
        # With lenient quoting, the only error left is a cell of over 128 kB.
        message = f"Row {number + 1} has a very long cell, or a quotation mark that is not closed."
        raise Refusal(f"{message} Shorten the cell, or take the mark away.") from None


def _quotes_are_regular(text: str, separator: str) -> bool:
    try:
        for _ in _reader(text, separator, strict=True):
            pass
    except csv.Error:
        return False
    return True


def _swallows_rows(cell: str, separator: str, width: int) -> bool:
    """A stray quotation mark makes the rows after it part of one cell, and so loses cards."""
    later_lines = cell.splitlines()[1:]
    return any(line.count(separator) >= max(2, width // 2) for line in later_lines)


def _open_quote(row: int) -> Refusal:
    return Refusal(
        f"Row {row} opens a quotation mark that it does not close, which would hide the rows "
        "after it. Close the mark or take it away."
    )
