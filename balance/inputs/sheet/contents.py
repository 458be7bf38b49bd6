"""What a column's cells say about which of the game's columns it could be."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from balance.inputs.sheet.factions import known_faction
from balance.inputs.sheet.grid import Unreadable, cell_at
from balance.inputs.sheet.tables import SheetTable
from balance.inputs.values import is_blank, read_cell, tidy, without_times
from sims.cards import CardSet
from sims.keys import Key, Refusal, Value

Cells = Mapping[int, str]
"""The cells of a column that are not blank, by row."""

_SAMPLE = 12
_NUMBER = re.compile(r"#?[+-]?\d{1,18}([.,]\d{1,18})?%?")


def cells_of(table: SheetTable, index: int, rows: Iterable[int] | None = None) -> Cells:
    numbers = table.full_rows if rows is None else rows
    cells = ((number, cell_at(table.body[number], index)) for number in numbers)
    return {number: cell for number, cell in cells if cell and not is_blank(cell)}


def value_in(cell: str, key: Key, card_set: CardSet) -> Value:
    """Raises `Refusal`."""
    if isinstance(cell, Unreadable):
        if key.lenient:
            return key.default
        raise Refusal(cell.reason)
    return read_cell(key, without_times(cell) if key.name == card_set.habits.copies else cell)


def is_valid(cell: str, key: Key, card_set: CardSet) -> bool:
    try:
        value_in(cell, key, card_set)
    except Refusal:
        return False
    return True


def suits(cell: str, key: Key, card_set: CardSet) -> bool:
    """Valid, and for a column that takes any text, also like what it is meant for."""
    return is_valid(cell, key, card_set) and (not key.resembles or key.resembles(tidy(cell)))


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(tidy(cell)))


def are_numbers(cells: Cells) -> bool:
    return bool(cells) and all(map(is_number, cells.values()))


def is_numbering(cells: Cells) -> bool:
    """Whether a column gives each row a number of its own, as an ID does."""
    return len(cells) > 3 and are_numbers(cells) and len(set(cells.values())) == len(cells)


def has_own_words(key: Key) -> bool:
    """Whether cells that are valid for this column are hardly so by chance."""
    return key.kind == "choice" or key.resembles is not None


def share_valid(cells: Cells, key: Key, card_set: CardSet) -> float:
    """Of a sample of the different cells. A column with none has nothing against it."""
    sample = list(islice(dict.fromkeys(cells.values()), _SAMPLE))
    return sum(suits(cell, key, card_set) for cell in sample) / len(sample) if sample else 1.0


def could_be(cells: Cells, key: Key, card_set: CardSet) -> bool:
    """A few slips are allowed for, so that they are reported and do not hide the column."""
    if key is card_set.name or key is card_set.faction:
        return bool(cells) and not are_numbers(cells)
    return share_valid(cells, key, card_set) >= 0.5


def looks_like(cells: Cells, key: Key, card_set: CardSet, rows: Sequence[int]) -> bool:
    """Whether the cells alone, under a title that says nothing, point to this column."""
    if not cells or (not key.optional and len(cells) < 0.7 * len(rows)):
        return False
    if key is card_set.faction:
        return 2 * sum(bool(known_faction(c, key)) for c in cells.values()) >= len(cells) / 2
    if key is card_set.name:
        return not are_numbers(cells) and 2 * len(set(cells.values())) > len(cells)
    return could_be(cells, key, card_set) and not (key.kind == "whole" and _counts_up(cells))


def _counts_up(cells: Cells) -> bool:
    numbers = [tidy(cell) for cell in cells.values()]
    return is_numbering(cells) and numbers == sorted(numbers, key=lambda n: (len(n), n))
