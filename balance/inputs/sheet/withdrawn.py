"""Warns of cards that are played, though the sheet seems to say that they are out of the game."""

import re
from collections.abc import Iterator, Sequence

from balance.inputs.sheet.grid import rows_named
from balance.inputs.sheet.header import Header
from balance.inputs.sheet.rows import TableReader
from balance.inputs.sheet.unread import unread_cells
from balance.inputs.values import tidy
from sims.cards import Card
from sims.keys import fold

_OUT = (
    r"cut|removed?|deleted?|dropped|unused|retired|disabled|inactive|excluded?|obsolete|scrapped"
    r"|archived?|rejected|deprecated|old|ideas?|삭제|제외|폐기|미사용"
)
_SAYS_OUT = re.compile(rf"(?i)\W*(?:{_OUT})\W*")
_HEADS_OUT = re.compile(rf"(?i)\b(?:{_OUT}|backup|drafts?|maybe|previous)\b")
_MARKED_NAME = re.compile(
    rf"(?i)~~.*~~|--.*|;.*|/\*.*|＃.*|\([^()]*\)|[(\[](?:{_OUT})[)\]].*|.*[(\[](?:{_OUT})[)\]]"
)
_ASKS_IF_IN = re.compile(r"(included?|active|enabled?|used?|inuse|ingame|keep|사용|포함)\??")
_NO, _YES = {"no", "n", "false", "0", "아니오"}, {"yes", "y", "true", "1", "x", "✓", "✔", "예"}
_HOW = "To leave a card out, put a # before its name."


def warn_of_withdrawn(reader: TableReader, cards: Sequence[Card]) -> None:
    copies = reader.card_set.habits.copies
    unplayed = {card.row for card in cards if copies and not card.number(copies)}
    rows = [row for row in reader.rows if row not in unplayed]
    header, table, name = reader.header, reader.table, reader.card_set.name.name
    if rows and _HEADS_OUT.search(table.heading) and not reader.faction:
        header.warn(f'The cards under "{table.heading}" are played too. {_HOW}')
    for row in rows:
        if any((row, index) in table.grid.struck for index in header.columns[name]):
            how = "struck through"
        elif _MARKED_NAME.fullmatch(tidy(reader.cells[row][name])):
            how = "marked as if it were out of the game"
        else:
            continue
        message = f"The name is {how}, yet the card is played. {_HOW}"
        reader.findings.warn(table, row, message, reader.column_named(name, row))
    for index, marked in _marking_columns(header, rows):
        message = (
            f"Column {table.describe(index)} is not read, yet it seems to take "
            f"{rows_named(marked)} out of the game. {_HOW}"
        )
        if title := table.title(index):
            message += f" Otherwise write {header.advice.line(ignore=title)}."
        header.warn(message, [index])


def _marking_columns(header: Header, rows: list[int]) -> Iterator[tuple[int, list[int]]]:
    """Such as Status with "cut", Include with "no", or Removed with "x"."""
    for index, cells in unread_cells(header, rows, untitled=True).items():
        title = fold(header.table.title(index))
        answers = _NO if _ASKS_IF_IN.fullmatch(title) else set()
        answers = _YES if _SAYS_OUT.fullmatch(title) else answers
        words = ((row, fold(cell)) for row, cell in cells.items() if len(cell) < 20)
        if marked := [row for row, word in words if word in answers or _SAYS_OUT.fullmatch(word)]:
            yield index, marked
