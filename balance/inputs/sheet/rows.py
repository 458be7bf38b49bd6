"""Turns the rows of one table into cards."""

import re
from collections.abc import Sequence
from dataclasses import replace

from balance.inputs.problems import shortened
from balance.inputs.sheet.contents import is_valid, value_in
from balance.inputs.sheet.findings import Findings
from balance.inputs.sheet.grid import Unreadable, cell_at
from balance.inputs.sheet.header import Header
from balance.inputs.sheet.skipping import RowSorter, is_marked
from balance.inputs.values import is_blank, is_ditto, read_cell, tidy
from sims.cards import Card
from sims.keys import Key, Refusal, Value

_TWO_NUMBERS = re.compile(r"([1-9]\d{0,2}) ?(?:[/|>→–-]+|\() ?([1-9]\d{0,2})\)?")


class TableReader:
    """`part` is what its cards get as `Card.part`; `faction` is for a table with no such column."""

    def __init__(self, header: Header, findings: Findings, part: str, faction: str) -> None:
        self.header, self.table, self.findings = header, header.table, findings
        self.card_set, self.keys = header.card_set, header.titles.keys
        self.part, self.faction = part, faction
        self.sorter = RowSorter(header, findings)
        self.rows, self.skipped = self.sorter.sort()
        self.cells: dict[int, dict[str, str]] = {}
        """By row, the text that was read for each of the game's columns."""
        self.rows_counted: dict[int, list[int]] = {}
        """With a row for each copy: by a card's first row, all of its rows."""
        self.unreadable: set[tuple[int, str]] = set()
        self._above: dict[str, str] = {}

    @property
    def has_row_per_copy(self) -> bool:
        copies = self.card_set.habits.copies
        return bool(copies) and copies not in self.header.columns

    def read(self) -> list[Card]:
        """Every card, with what is wrong in them added to the findings."""
        self.header.settle(self.rows)
        cards = [self._card(number) for number in self.rows if self._fits_header(number)]
        return self._counted(cards) if self.has_row_per_copy else cards

    def is_keyword(self, faction: object) -> bool:
        """Whether the rows of this faction define words, and so need no numbers."""
        language = self.card_set.language
        return language is not None and faction == language.keyword_faction

    def column_named(self, name: str, row: int) -> str:
        """For messages. Of several columns that are read as one, those that the row fills."""
        if name not in self.header.columns:
            return name and f"{name} (which the sheet lacks)"
        every = self.header.columns[name]
        filled = [index for index in every if not is_blank(cell_at(self.table.body[row], index))]
        return " and ".join(map(self.table.describe, filled or every))

    def _counted(self, cards: Sequence[Card]) -> list[Card]:
        """Equal rows become one card with that many copies, in the place of the first."""
        copies, kinds = self.card_set.habits.copies, dict[str, list[Card]]()
        for card in cards:
            kind = repr(replace(card, name=self.card_set.identity(card.name)))
            kinds.setdefault(kind, []).append(card)
        for first, *others in kinds.values():
            self.cells[first.row][copies] = str(1 + len(others))
            self.rows_counted[first.row] = [card.row for card in (first, *others)]
        return [rows[0].changed(**{copies: len(rows)}) for rows in kinds.values()]

    def _fits_header(self, number: int) -> bool:
        """Cells beyond the header are a note, or else a separator has split some text."""
        row, width = self.table.body[number], len(self.table.titles)
        beyond = list(map(tidy, row[width:]))
        if not any(beyond):
            return True
        if (not beyond[0] or is_marked(beyond[0])) and self.sorter.is_card(row):
            return True
        message = (
            f"This row has {len(row)} cells, and the header has {width}. Put text that holds the "
            "separator in double quotes, or start a note beside a card with #."
        )
        self.findings.refuse(self.table, number, Refusal(message))
        return False

    def _card(self, number: int) -> Card:
        self.cells[number] = {}
        values = {name: self._value(number, key) for name, key in self.keys.items()}
        name = str(values.pop(self.card_set.name.name))
        faction = str(values.pop(self.card_set.faction.name)).lower()
        if re.search(r"\?\?|\ufffd", name):
            message = f'"{name}" may have lost its letters when saved. Save as XLSX or CSV UTF-8.'
            self._warn(number, self.card_set.name, message)
        return Card(faction, name, values, number, self.part)

    def _warn(self, number: int, key: Key, message: str) -> None:
        self.findings.warn(self.table, number, message, self.column_named(key.name, number))

    def _value(self, number: int, key: Key) -> Value:
        is_there = key.name in self.header.columns
        text = ""
        try:
            if is_there:
                text = self._above[key.name] = self._text(number, key)
            elif key is self.card_set.faction:
                text = self.faction
            elif key.name == self.card_set.habits.copies:
                text = "1"
            self.cells[number][key.name] = text
            if (
                key.kind == "whole"
                and not (key.optional or tidy(text))
                and self._in_keyword(number)
            ):
                return 0
            return value_in(text, key, self.card_set)
        except Refusal as refusal:
            self.unreadable.add((number, key.name))
            if is_there or text:  # A missing column is reported once, for the header.
                told = self._two_numbers(key, text) or refusal
                self.findings.refuse(self.table, number, told, self.column_named(key.name, number))
            return key.default

    def _in_keyword(self, number: int) -> bool:
        key = self.card_set.faction
        cell = self.cells[number].get(key.name, "")
        return is_valid(cell, key, self.card_set) and self.is_keyword(read_cell(key, cell))

    def _text(self, number: int, key: Key) -> str:
        """Of one column, or of several that are read as one. Raises `Refusal`."""
        row = self.table.body[number]
        cells = [cell_at(row, index) for index in self.header.columns[key.name]]
        filled = [cell for cell in cells if not is_blank(cell)]
        if unreadable := [cell for cell in filled if isinstance(cell, Unreadable)]:
            return unreadable[0]
        if len(filled) > 1 and (joiner := self.card_set.habits.joined.get(key.name)):
            return joiner.join(cell.strip().rstrip(".;,") for cell in filled)
        different = list(dict.fromkeys(map(tidy, filled)))
        if len(different) > 1 and key.kind == "whole":
            different = [text for text in different if text != "0"]
        if len(different) > 1:
            if self.header.is_chosen(key.name):  # Otherwise the header has been refused.
                raise Refusal(f"A card has one {key.name}, and these differ. Leave one blank.")
            return different[0]
        text = cells[0] if not filled else filled[0] if len(filled) == 1 else different[0]
        return self._for_ditto(number, key, text) if self._is_ditto(key, text) else text

    def _is_ditto(self, key: Key, text: str) -> bool:
        """A card may be named "Ditto", and a game may have its own meaning for a mark."""
        if (
            key.lenient
            or not is_ditto(text)
            or (key is self.card_set.name and tidy(text)[0].isalpha())
        ):
            return False
        return key.kind == "text" or not is_valid(text, key, self.card_set)

    def _for_ditto(self, number: int, key: Key, mark: str) -> str:
        if key.name not in self._above:
            raise Refusal(
                f"{tidy(mark)} means the same as above, and no card is above. Fill it in."
            )
        above = self._above[key.name]
        self._warn(number, key, f'{tidy(mark)} is read as "{shortened(tidy(above))}", as above.')
        return above

    def _two_numbers(self, key: Key, text: str) -> Refusal | None:
        """Cards often print a value together with the one that replaces it later."""
        found = _TWO_NUMBERS.fullmatch(tidy(text))
        for other in self.card_set.shifts_with.get(key.name, ())[:1] if found else ():
            assert found
            return Refusal(
                f'"{found[0]}" is two numbers. Write {found[1]} here, and {found[2]} in a column '
                f'titled "{other}".'
            )
        return None
