"""Speaks up about the columns that are not read, yet hold what the game would use."""

from collections.abc import Collection, Mapping, Sequence

from balance.inputs.problems import quoted
from balance.inputs.sheet.contents import (
    Cells,
    cells_of,
    could_be,
    has_own_words,
    is_number,
    share_valid,
)
from balance.inputs.sheet.grid import rows_named
from balance.inputs.sheet.header import Header
from balance.inputs.sheet.rows import TableReader
from balance.inputs.values import is_blank, tidy
from sims.cards import Card, CardSet
from sims.keys import Key

_MOST_GUESSED = 60
"""Of a table's unread columns, how many have their cells looked at."""


def unread_cells(header: Header, rows: Sequence[int], untitled: bool = False) -> dict[int, Cells]:
    columns = [index for index in header.unexplained() if untitled or header.table.title(index)]
    return {index: cells_of(header.table, index, rows) for index in columns[:_MOST_GUESSED]}


def warn_of_unread(reader: TableReader, cards: Sequence[Card], found: Collection[str]) -> None:
    """`found` has the game's columns that any table of the sheet has."""
    header, card_set = reader.header, reader.card_set
    rows = [card.row for card in cards]
    free = {i: cells for i, cells in unread_cells(header, rows, untitled=True).items() if cells}
    for key in card_set.columns:
        read = {row: tidy(reader.cells[row].get(key.name, "")) for row in rows}
        blank = {card.row for card in cards if card_set.applies(card, key.name)}
        blank = {row for row in blank if is_blank(read[row]) or read[row] == "0"}
        for index, cells in list(free.items()):
            if _holds(cells, key, card_set, read, blank):
                _warn_unread(header, key, index, free.pop(index), read)
    for key in card_set.columns:
        _warn_of_titles(header, key, free)
    for key in card_set.columns:
        if key.resembles and key.name not in header.columns:
            texts = [i for i, cells in free.items() if not all(map(is_number, cells.values()))]
            _warn_all_blank(header, key, texts)
        elif key.kind == "choice" and key.name not in found:
            sorting = [i for i, cells in free.items() if _has_few_values(cells, key, len(rows))]
            _warn_all_blank(header, key, sorting)


def _holds(
    cells: Cells, key: Key, card_set: CardSet, read: Mapping[int, str], blank: set[int]
) -> bool:
    if key.kind == "whole":
        numbers = {row: cell for row, cell in cells.items() if tidy(cell) != "0"}
        mostly_there = 2 * len(numbers.keys() & blank) > len(numbers)
        return (
            mostly_there and len(numbers) < len(read) and share_valid(numbers, key, card_set) == 1
        )
    if not has_own_words(key):
        return False
    if key.resembles:  # It knows only the commonest wordings, so a few are enough.
        new = {row: cell for row, cell in cells.items() if tidy(cell) != read[row]}
        return bool(new) and share_valid(new, key, card_set) >= 0.2
    new = {row: cell for row, cell in cells.items() if row in blank}
    return bool(new) and could_be(cells, key, card_set) and could_be(new, key, card_set)


def _has_few_values(cells: Cells, key: Key, rows: int) -> bool:
    """About as many as a column of choices has, counting blank as one."""
    return 2 <= len(set(cells.values())) + (len(cells) < rows) <= len(key.choices) + 1


def _warn_unread(
    header: Header, key: Key, index: int, cells: Cells, read: Mapping[int, str]
) -> None:
    title, is_joined = header.table.title(index), key.name in header.card_set.habits.joined
    rows = [row for row in cells if is_joined or is_blank(read[row]) or read[row] == "0"]
    message = (
        f"Column {header.table.describe(index)} is not read, yet it has what could be the "
        f"{key.name} of {rows_named(rows)}"
    )
    if not is_joined:
        message += ", which is 0" if any(read[row] == "0" for row in rows) else ", which is blank"
    differs = any(tidy(cells[row]) not in ("0", read[row]) for row in cells.keys() - set(rows))
    if differs:
        message += f". If it is, copy it to the {key.name} of those rows."
    elif title:
        line = header.advice.line(columns={key.name: [*header.titles_of(key.name), title]})
        message += f". To read it, write {line}."
    else:
        message += ". Give it a title."
    if title:
        message += f" Otherwise write {header.advice.line(ignore=title)}."
    header.warn(message, [index])


def _warn_of_titles(header: Header, key: Key, free: dict[int, Cells]) -> None:
    """Of a column for each ability, such as Draw, or a second one of numbers, such as Attack 2."""

    def is_named_for_it(index: int) -> bool:
        title = header.table.title(index)
        if key.resembles:
            return bool(title) and (key.resembles(title) or key.resembles(f"{title} 1"))
        is_again = key.kind == "whole" and header.titles.numbered(title) == key.name
        return is_again and could_be(free[index], key, header.card_set)

    if columns := list(filter(is_named_for_it, free)):
        titles = list(map(header.table.title, columns))
        fix = "If it is another of the game's columns, rename it."
        if key.resembles:
            fix = f'If it is an ability, write it in the column "{key.name}" of each card.'
        header.warn(
            f"What stands under {quoted(titles)} is not read. {fix} "
            f"Otherwise write {header.advice.line(ignore=titles)}.",
            columns,
        )
        for index in columns:
            del free[index]


def _warn_all_blank(header: Header, key: Key, columns: Sequence[int]) -> None:
    """Cells that the game cannot read may still be meant for a column that is lacking."""
    if titles := list(filter(None, map(header.table.title, columns))):
        holds = "`balance list` shows what it can hold"
        if key.choices:
            holds = f"it takes {quoted(key.choices, 'or')}"
        header.warn(
            f'There is no column "{key.name}", so it is blank for every card. If it is '
            f"{quoted(titles, 'or')}, rename that column; {holds}. "
            f"Otherwise write {header.advice.line(ignore=titles)}."
        )
