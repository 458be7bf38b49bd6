"""Turns the rows under a header into cards, and tells cards from totals and headings."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from balance.inputs.problems import Problems, shortened
from balance.inputs.sheet.grid import Rows, Unreadable
from balance.inputs.sheet.header import Header, Titles
from balance.inputs.values import read_cell, tidy
from sims.cards import Card, CardProblem, CardSet
from sims.keys import Key, Refusal, Value

_TOTAL = r"(?:grand |sub[- ]?)?totals?|sum|summe|gesamt|합계|총계|소계|총합|요약|계"
_ONLY_TOTAL = re.compile(rf"(?:{_TOTAL})(?: cards)? ?:?", re.IGNORECASE)
_MENTIONS_TOTAL = re.compile(rf"\b(?:{_TOTAL}|총)\b", re.IGNORECASE)


class RowReader:
    def __init__(
        self, card_set: CardSet, titles: Titles, header: Header, file: str, problems: Problems
    ) -> None:
        self.card_set = card_set
        self.titles = titles
        self.header = header
        self.file = file
        self.problems = problems
        self.keys = {key.name: key for key in card_set.sheet_columns}
        self.skipped: list[str] = []
        self._unread: set[tuple[int, str]] = set()
        self._cards: list[Card] = []

    def read(self, rows: Rows) -> tuple[Card, ...]:
        """Every card, with what is wrong in them added to the problems."""
        cards = self._cards
        for number, row in rows.items():
            cells = {name: _cell(row, index) for name, index in self.header.columns.items()}
            if why := self._why_no_card(number, row, cells):
                self.skipped.append(f"row {number} ({why})")
            elif self._fits_header(number, row):
                cards.append(self._card(number, cells))
        if not cards and not self.problems.errors:
            self.problems.add(self.file, "", "There are no cards under the header.", "Add some.")
        standard = one_spelling([self.card_set.standardise(card) for card in cards], self.card_set)
        for problem in self.card_set.check(standard) if cards else ():
            self._report(problem)
        return standard

    def is_card(self, row: Sequence[str]) -> bool:
        """Whether every cell of a row could be a card's, as after sorting the header in."""
        try:
            for name, index in self.header.columns.items():
                read_cell(self.keys[name], _cell(row, index))
        except Refusal:
            return False
        return sum(bool(_cell(row, index)) for index in self.header.columns.values()) > 2

    def _place(self, row: int, column: str) -> str:
        if column not in self.header.columns:
            return f"row {row}" + (f", column {column} (which the sheet lacks)" if column else "")
        return f"row {row}, column {self.header.describe(self.header.columns[column])}"

    def _why_no_card(self, number: int, row: Sequence[str], cells: Mapping[str, str]) -> str:
        filled = {name: text for name, cell in cells.items() if (text := tidy(cell))}
        words = [text for name, text in filled.items() if self.keys[name].kind != "whole"]
        if not filled:
            return "nothing in the columns that are read"
        if len(words) > 1 and self._repeats_header(cells):
            return "the header again"
        if len(words) <= 1 and any(_MENTIONS_TOTAL.search(cell) for cell in words or row):
            return "totals"
        if not words:
            return "totals" if self._adds_up(filled, None) else ""
        if len(filled) == 1:
            return self._doubtful(number, words, "a heading or a note")
        if len(words) == 2 and any(map(_MENTIONS_TOTAL.search, words)):
            faction = self._faction(cells)
            if any(map(_ONLY_TOTAL.fullmatch, words)) or self._adds_up(filled, faction):
                return self._doubtful(number, words, "totals")
            self._doubtful(number, words, "a card, not totals")
        return ""

    def _doubtful(self, number: int, words: Sequence[str], reading: str) -> str:
        """Warn of a row that could be read in two ways."""
        message = f'"{shortened(" ".join(words))}" is taken for {reading}.'
        self.problems.warn(self.file, f"row {number}", message)
        return reading

    def _adds_up(self, filled: Mapping[str, str], faction: str | None) -> bool:
        """Whether a cell is the sum of its column so far, over one faction or all."""
        above = [card for card in self._cards if faction in (None, card.faction)]
        numbers = [name for name in filled if self.keys[name].kind == "whole"]
        return any(filled[n] == str(sum(card.number(n) for card in above)) != "0" for n in numbers)

    def _faction(self, cells: Mapping[str, str]) -> str:
        key = self.card_set.faction
        with suppress(Refusal):
            return str(read_cell(key, cells.get(key.name, ""))).lower()
        return ""

    def _repeats_header(self, cells: Mapping[str, str]) -> bool:
        meanings = ((name, self.titles.meaning(cell)) for name, cell in cells.items())
        return all(meaning and meaning[0] == name for name, meaning in meanings)

    def _fits_header(self, number: int, row: Sequence[str]) -> bool:
        if not any(map(tidy, row[len(self.header.titles) :])):
            return True
        self.problems.add(
            self.file,
            f"row {number}",
            f"This row has {len(row)} cells, and the header has {len(self.header.titles)}.",
            "Put text that holds the separator in double quotes, or give the last column a title.",
        )
        return False

    def _card(self, number: int, cells: Mapping[str, str]) -> Card:
        values = {name: self._value(number, key, cells) for name, key in self.keys.items()}
        name = str(values.pop(self.card_set.name.name))
        faction = str(values.pop(self.card_set.faction.name)).lower()
        if re.search(r"\?\?|\ufffd", name):
            message = f'"{name}" may have lost its letters when saved. Save as XLSX or CSV UTF-8.'
            self.problems.warn(self.file, self._place(number, self.card_set.name.name), message)
        return Card(faction, name, values, number)

    def _value(self, number: int, key: Key, cells: Mapping[str, str]) -> Value:
        cell = cells.get(key.name, "")
        language = self.card_set.language
        if key.kind == "whole" and language and self._faction(cells) == language.keyword_faction:
            cell = cell if tidy(cell) or key.optional else "0"
        try:
            if isinstance(cell, Unreadable):
                raise Refusal(cell.reason)
            return read_cell(key, cell)
        except Refusal as refusal:
            self._unread.add((number, key.name))
            if key.name in cells:  # A missing column has been reported once already.
                self.problems.refuse(self.file, self._place(number, key.name), refusal)
            return key.default

    def _report(self, problem: CardProblem) -> None:
        """Leave out what merely follows from a cell that could not be read."""
        row = problem.card.row if problem.card else 0
        if {(row, problem.column), (row, self.card_set.faction.name)} & self._unread:
            return
        place = self._place(row, problem.column) if row else ""
        if problem.warning:
            self.problems.warn(self.file, place, problem.refusal.message)
        else:
            self.problems.refuse(self.file, place, problem.refusal)


def _cell(row: Sequence[str], index: int) -> str:
    return row[index] if index < len(row) else ""


def one_spelling(cards: Sequence[Card], card_set: CardSet) -> tuple[Card, ...]:
    """Give all the rows of a card one name, whatever their order: `Imp` before `IMP` or `imp`."""
    names: dict[tuple[str, str], str] = {}
    for card in sorted(cards, key=lambda one: (one.name.isupper() or one.name.islower(), one.name)):
        names.setdefault((card.faction, card_set.identity(card.name)), card.name)
    return tuple(
        replace(card, name=names[card.faction, card_set.identity(card.name)]) for card in cards
    )
