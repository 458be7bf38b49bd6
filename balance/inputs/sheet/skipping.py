"""Tells cards from the other rows: comments, headings, totals, averages and summaries."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from balance.inputs.problems import shortened
from balance.inputs.sheet.contents import has_own_words, is_number, is_valid, suits, value_in
from balance.inputs.sheet.factions import is_plural, known_faction
from balance.inputs.sheet.findings import Findings
from balance.inputs.sheet.grid import cell_at
from balance.inputs.sheet.header import Header
from balance.inputs.values import is_ditto, is_error, tidy
from sims.keys import Refusal, fold

_TOTAL = r"(?:grand |sub[- ]?)?totals?|sum|summe|gesamt|합계|총계|소계|총합|요약|계"
_FIGURE = r"averages?|avg|mean|median|min(?:imum)?|max(?:imum)?|std ?dev|평균|최대|최소"
_ONLY_TOTAL = re.compile(rf"(?:{_TOTAL}|{_FIGURE})\.?(?: cards)? ?:?", re.IGNORECASE)
_MENTIONS_TOTAL = re.compile(rf"\b(?:{_TOTAL}|총|averages?|avg|median|평균)\b", re.IGNORECASE)
_COMMENT = re.compile(r"#+|//")

COMMENT, TOTALS, SUMMARY = "a comment", "totals", "a summary or a note"
HEADER_AGAIN = "the header again"


def is_marked(cell: str) -> bool:
    text = tidy(cell)
    return bool(_COMMENT.match(text)) and not is_error(text)


class RowSorter:
    def __init__(self, header: Header, findings: Findings) -> None:
        self.header, self.table, self.findings = header, header.table, findings
        self.card_set, self.keys = header.card_set, header.titles.keys
        self._name, self._faction = self.card_set.name.name, self.card_set.faction.name
        self._sums: dict[tuple[str | None, str], int] = {}
        """Of each column of numbers so far, over each faction and, under None, over all."""
        self._factions: set[str] = set()
        self._marks_are_data: dict[int, bool] = {}

    def sort(self) -> tuple[list[int], dict[int, str]]:
        """The rows that are cards, and why each of the others is not."""
        cards, skipped, apart = [], {}, ""
        for number, row in self.table.body.items():
            if number - 1 not in self.table.body and number - 1 != self.table.row:
                apart = apart or "a gap"
            cells = self._cells(row)
            if why := self._why_no_card(number, row, cells, apart):
                skipped[number] = why
                apart = why if why in (TOTALS, SUMMARY) else apart
            else:
                cards.append(number)
                self._count(cells)
                apart = ""
        return cards, skipped

    def is_card(self, row: Sequence[str]) -> bool:
        """Whether every cell of a row could be a card's."""
        cells = self._cells(row)
        valid = all(is_valid(cell, self.keys[name], self.card_set) for name, cell in cells.items())
        return valid and sum(map(bool, cells.values())) > 2

    def is_comment(self, row: Sequence[str]) -> bool:
        """A # or // starts the name or the row, and is not how that column is written."""
        name = self.header.columns[self._name][0]
        if is_marked(cell_at(row, name)) and not re.match(r"#\d", tidy(row[name])):
            return True
        first = next((index for index, cell in enumerate(row) if tidy(cell)), name)
        if first == name or not is_marked(cell_at(row, first)):
            return False
        return bool(_COMMENT.fullmatch(tidy(row[first]))) or not self._has_marks_as_data(first)

    def _has_marks_as_data(self, index: int) -> bool:
        """As a column of colours or card numbers has."""
        if index not in self._marks_are_data:
            cells = [cell for row in self.table.body.values() if (cell := cell_at(row, index))]
            mostly = 2 * sum(map(is_marked, cells)) > len(cells)
            self._marks_are_data[index] = mostly and index in self.header.unread()
        return self._marks_are_data[index]

    def _cells(self, row: Sequence[str]) -> dict[str, str]:
        columns = self.header.columns
        return {n: cell_at(row, columns[n][0]) for n in columns if not self.keys[n].lenient}

    def _why_no_card(
        self, number: int, row: Sequence[str], cells: Mapping[str, str], apart: str
    ) -> str:
        filled = {name: text for name, cell in cells.items() if (text := tidy(cell))}
        numeric = {n for n, text in filled.items() if self.keys[n].kind == "whole"}
        words = [text for name, text in filled.items() if name not in numeric]
        if self.is_comment(row):
            if self.is_card(row):
                message = "A # or // marks this as a comment, so it is not played."
                self.findings.warn(self.table, number, f"{message} Take the mark away to play it.")
            return COMMENT
        if not filled:
            return "nothing in the columns that are read"
        if len(words) > 1 and self._repeats_header(filled):
            return HEADER_AGAIN
        is_titles = self.header.titles.known(row) > 1 and not any(map(is_number, filled.values()))
        if is_titles and not self._has_own_words(filled):
            return SUMMARY
        if self._faction not in cells and words and numeric:
            return self._why_no_card_of_a_deck(number, filled, words, apart)
        labels = [word for word in words if not is_number(word)]
        if len(labels) <= 1 and any(map(_says_total, labels or row)):
            return TOTALS
        if not words and (self._adds_up(filled, None) or self._has_fraction(filled)):
            return TOTALS
        if len(filled) == 1 and words:
            return self._doubtful(number, words, "a heading or a note", quiet=apart == SUMMARY)
        if len(words) == 2 and any(map(_says_total, words)):
            only = any(map(_ONLY_TOTAL.fullmatch, words)) and not self._has_own_words(filled)
            if only or self._has_fraction(filled) or self._adds_up(filled, self._faction_of(cells)):
                return self._doubtful(number, words, TOTALS)
            if not apart or self._could_be_card(filled):
                self._doubtful(number, words, "a card, not totals")
        if self._names_its_group(filled) and (apart or self._sums_its_faction(cells)):
            self._doubtful(number, words, "a card, not totals")
        if apart and not self._could_be_card(filled):
            about_factions = len(labels) == 1 and self._is_faction(labels[0])
            return self._doubtful(number, words, SUMMARY, quiet=about_factions)
        return ""

    def _why_no_card_of_a_deck(
        self, number: int, filled: Mapping[str, str], words: Sequence[str], apart: str
    ) -> str:
        """With no column for the faction, a name and a number can be a whole card."""
        if len(words) > 1:
            return ""
        if _ONLY_TOTAL.fullmatch(words[0]):
            return TOTALS
        if self._has_fraction(filled) and (apart or _says_total(words[0])):
            return self._doubtful(number, words, TOTALS)
        if _says_total(words[0]):
            is_total = self._adds_up(filled, None)
            self._doubtful(number, words, TOTALS if is_total else "a card, not totals")
            return TOTALS if is_total else ""
        return self._doubtful(number, words, SUMMARY) if apart in (TOTALS, SUMMARY) else ""

    def _doubtful(self, number: int, words: Sequence[str], why: str, quiet: bool = False) -> str:
        """Warn of a row that could be read in two ways."""
        if not quiet:
            what = f'"{shortened(" ".join(words))}"' if words else "This"
            self.findings.warn(self.table, number, f"{what} is taken for {why}.")
        return why

    def _could_be_card(self, filled: Mapping[str, str]) -> bool:
        """Even a faulty one, which is then to be refused rather than skipped."""
        name, faction = filled.get(self._name, ""), filled.get(self._faction, "")
        if not name:
            return len(filled) > 3
        copies = filled.get(self.card_set.habits.copies, "")
        has_copies = bool(faction) and not is_number(faction) and is_number(copies)
        return has_copies or self._is_faction(faction) or self._has_own_words(filled)

    def _names_its_group(self, filled: Mapping[str, str]) -> bool:
        """As a line of a summary does: "Pirates" of the faction pirate, or "All spells"."""
        name = fold(re.sub(r"(?i)^all ", "", filled.get(self._name, "")))
        groups = (fold(text) for column, text in filled.items() if column != self._name)
        return self._could_be_card(filled) and any(is_plural(name, one) for one in groups)

    def _sums_its_faction(self, cells: Mapping[str, str]) -> bool:
        copies = self.card_set.habits.copies
        return self._adds_up({copies: tidy(cells.get(copies, "-"))}, self._faction_of(cells))

    def _has_own_words(self, filled: Mapping[str, str]) -> bool:
        keys = (self.keys[name] for name in filled)
        own = (key for key in keys if has_own_words(key))
        return any(filled[k.name] != "-" and suits(filled[k.name], k, self.card_set) for k in own)

    def _is_faction(self, text: str) -> bool:
        known = known_faction(text, self.card_set.faction)
        return bool(known) or fold(text) in self._factions or is_ditto(text)

    def _has_fraction(self, filled: Mapping[str, str]) -> bool:
        numbers = (text for name, text in filled.items() if self.keys[name].kind == "whole")
        return any(is_number(text) and re.search(r"[.,]0*[1-9]", text) for text in numbers)

    def _adds_up(self, filled: Mapping[str, str], faction: str | None) -> bool:
        """Whether a cell is the sum of its column so far, over one faction or all."""
        return any(text == str(self._sums.get((faction, n)) or "") for n, text in filled.items())

    def _count(self, cells: Mapping[str, str]) -> None:
        faction = self._faction_of(cells)
        self._factions |= {fold(faction)} - {""}
        for name, cell in cells.items():
            with suppress(Refusal):
                key = self.keys[name]
                if key.kind == "whole" and isinstance(n := value_in(cell, key, self.card_set), int):
                    for over in (faction, None):
                        self._sums[over, name] = self._sums.get((over, name), 0) + n

    def _faction_of(self, cells: Mapping[str, str]) -> str:
        with suppress(Refusal):
            cell = cells.get(self._faction, "")
            return str(value_in(cell, self.card_set.faction, self.card_set)).lower()
        return ""

    def _repeats_header(self, filled: Mapping[str, str]) -> bool:
        meanings = ((name, self.header.titles.meaning(cell)) for name, cell in filled.items())
        return all(meaning and meaning.column == name for name, meaning in meanings)


def _says_total(text: str) -> bool:
    return bool(_MENTIONS_TOTAL.search(text) or _ONLY_TOTAL.fullmatch(text))
