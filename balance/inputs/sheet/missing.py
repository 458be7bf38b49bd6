"""Speaks up about the game's columns that a table lacks."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice

from balance.inputs.problems import nearest, quoted
from balance.inputs.sheet.contents import (
    Cells,
    cells_of,
    could_be,
    is_number,
    is_valid,
    looks_like,
)
from balance.inputs.sheet.grid import HEADER_WITHIN, Grid, cell_at, column_letters, rows_named
from balance.inputs.sheet.header import Header
from balance.inputs.sheet.rows import TableReader
from balance.inputs.sheet.tables import SheetTable
from balance.inputs.sheet.titles import Titles
from balance.inputs.sheet.unread import unread_cells
from balance.inputs.values import is_blank, tidy
from sims.cards import Card
from sims.keys import Key, Refusal
from sims.wording import listed


def unrecognised(grid: Grid, titles: Titles) -> SheetTable:
    """The table of a grid in which no row names two columns. Raises `Refusal` if it has none."""
    if not grid.rows:
        raise Refusal("The sheet is empty. `balance init` writes one to start from.")
    top = list(islice(grid.rows, HEADER_WITHIN))
    for index in range(min(5, max(len(grid.rows[n]) for n in top))):
        if titles.heads_cards([cell_at(grid.rows[n], index) for n in top]):
            raise Refusal(
                f"The titles run down column {column_letters(index)}, with a card in each column. "
                "A sheet needs them along a row, with a card in each row. Copy everything, and "
                "paste it into an empty tab with Paste Special, Transpose."
            )

    def words(number: int) -> int:
        cells = [cell for cell in grid.rows[number] if tidy(cell)]
        return 0 if any(map(is_number, cells)) else len(cells)

    row = max(top, key=words)
    if words(row) < 3 or row == max(grid.rows):
        first = quoted(filter(None, map(tidy, grid.rows[top[0]])))
        raise Refusal(
            f"There is no header in the first rows; row {top[0]} has {first}. Above the cards, put "
            f"a row with the titles {', '.join(titles.keys)}."
        )
    return SheetTable(
        grid, row, tuple(grid.rows[row]), {n: r for n, r in grid.rows.items() if n > row}
    )


def refuse_missing(
    header: Header, names: Sequence[str], needed_in: Mapping[str, Sequence[int]] | None = None
) -> None:
    """One message for the columns that are lacking, with a guess at each from the cells.

    `needed_in` has the rows that need a column, where not all do.
    """
    table, needed_in = header.table, needed_in or {}
    free = unread_cells(header, table.full_rows)
    guesses: dict[str, str] = {}
    keys = [header.titles.keys[name] for name in names]
    for key in sorted(keys, key=lambda key: key is header.card_set.name):
        if (index := _guess(header, key, free, needed_in.get(key.name, ()))) is not None:
            guesses[key.name] = table.title(index)
            del free[index]
    message = f"There is no column {quoted(names, 'or')}"
    if any(name in header.columns for name in names):
        message = f"There is no {quoted(names, 'or')}"
    if rows := sorted({row for name in names for row in needed_in.get(name, ())}):
        message += f", for {rows_named(rows)}"
    message += f". The titles found are {quoted(filter(None, map(tidy, table.titles)))}."
    fix = f"Add {'it' if len(names) == 1 else 'them'}, or rename the column that is meant."
    if guesses:
        which = listed((f'"{title}" the {name}' for name, title in guesses.items()), most=20)
        question = f'Is it "{guesses[names[0]]}"?' if len(names) == 1 else f"Is {which}?"
        columns = {name: [*header.titles_of(name), title] for name, title in guesses.items()}
        fix = f"{question} If so, write {header.advice.line(columns=columns)}."
        if not any(name in header.columns for name in guesses):
            fix += " Or change the titles in the sheet."
    header.refuse(message, fix)


def _slip(header: Header, key: Key, free: Mapping[int, Cells]) -> int | None:
    """The column whose title is a slip away from this one's name, if its cells agree."""
    by_title = {header.table.title(index): index for index in free}
    near = nearest(key.name, by_title, cutoff=0.8)
    return by_title[near] if near and could_be(free[by_title[near]], key, header.card_set) else None


def _guess(header: Header, key: Key, free: Mapping[int, Cells], rows: Sequence[int]) -> int | None:
    card_set, every = header.card_set, header.table.full_rows
    if (index := _slip(header, key, free)) is not None:
        return index
    fitting = [
        index
        for index, cells in free.items()
        if looks_like(cells, key, card_set, every)
        and _fills_gaps(header, key, index)
        and all(row in cells and is_valid(cells[row], key, card_set) for row in rows)
    ]
    if key is card_set.name:
        return max(fitting, key=lambda i: (len(free[i]), len(set(free[i].values()))), default=None)
    return min(fitting, key=lambda index: len(free[index]) if rows else 0, default=None)


def misspelt_columns(header: Header) -> list[str]:
    """The game's columns that the table lacks only by a slip in a title."""
    free = unread_cells(header, header.table.full_rows)
    keys = header.titles.keys.values()
    lacking = (key for key in keys if key.name not in header.columns and not key.lenient)
    return [key.name for key in lacking if _slip(header, key, free) is not None]


def is_lacking(reader: TableReader, name: str, row: int) -> bool:
    """Whether a value that a card needs is wanting because its column is not read."""
    header, card_set = reader.header, reader.card_set
    if name not in header.columns:
        return name not in (card_set.faction.name, card_set.habits.copies)
    return is_blank(reader.cells[row][name]) and row in _filled_apart(header, reader.keys[name])


@lru_cache(maxsize=16)
def _filled_apart(header: Header, key: Key) -> set[int]:
    free = unread_cells(header, header.table.full_rows)
    return {row for index in free if _fills_gaps(header, key, index) for row in free[index]}


def _fills_gaps(header: Header, key: Key, index: int) -> bool:
    """Whether a column has values for this key only where the columns read for it have none."""
    cells, table = cells_of(header.table, index), header.table
    clashes = any(cells_of(table, other, cells) for other in header.columns.get(key.name, ()))
    return not clashes and could_be(cells, key, header.card_set)


def likely_names(header: Header) -> str:
    """The title of an unread column that holds what look like names, if any."""
    free = unread_cells(header, header.table.full_rows)
    index = _guess(header, header.card_set.name, free, ())
    return "" if index is None else header.table.title(index)


def has_factions(header: Header) -> bool:
    """Whether an unread column holds what look like factions."""
    free = unread_cells(header, header.table.full_rows)
    return _guess(header, header.card_set.faction, free, ()) is not None


def check_row_per_copy(reader: TableReader, cards: Sequence[Card]) -> None:
    """With no column for the copies, make sure that none is there under another title."""
    header, key = reader.header, reader.keys[reader.card_set.habits.copies]
    if all(reader.is_keyword(card.faction) for card in cards):
        return
    repeats = len(cards) < len(reader.rows)
    index = _guess(header, key, unread_cells(header, reader.rows), ())
    told = f'There is no column "{key.name}", so each row is one copy.'
    if index is not None:
        title = header.table.title(index)
        line = header.advice.line(columns={key.name: title})
        if repeats:
            other = f"Otherwise write {header.advice.line(ignore=title)}."
            header.warn(f'{told} If "{title}" has the copies, write {line}. {other}', [index])
        else:
            found = quoted(filter(None, map(tidy, header.table.titles)))
            other = f'If each row is one copy, add a column "{key.name}" with 1 in every row.'
            header.refuse(
                f'There is no column "{key.name}". The titles found are {found}.',
                f'Is it "{title}"? If so, rename it, or write {line}. {other}',
            )
    elif not repeats:
        header.warn(f"{told} No row is repeated: if that is wrong, add the column.")
