"""Reads all the tables of a sheet as one set of cards, and checks them together."""

from bisect import bisect
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from balance.errors import InputError
from balance.inputs.problems import Problems, nearest, quoted
from balance.inputs.sheet import missing
from balance.inputs.sheet.factions import faction_in, known_faction, one_spelling, respelt_factions
from balance.inputs.sheet.findings import Findings
from balance.inputs.sheet.grid import MAX_ROWS, Grid, too_many_rows
from balance.inputs.sheet.header import Header
from balance.inputs.sheet.options import Advice
from balance.inputs.sheet.repeats import repeats
from balance.inputs.sheet.rows import TableReader
from balance.inputs.sheet.skipping import HEADER_AGAIN
from balance.inputs.sheet.tables import SheetTable, tables_in
from balance.inputs.sheet.titles import Titles, title_key
from balance.inputs.sheet.unread import warn_of_unread
from balance.inputs.sheet.withdrawn import warn_of_withdrawn
from sims.cards import Card, CardProblem
from sims.keys import Refusal


def faction_of(header: Header) -> str:
    """For a table with no such column: what its heading, its tab or its file is called."""
    key, table = header.card_set.faction, header.table
    if key.name in header.columns or key.optional:
        return ""
    stem = PurePosixPath(table.grid.file.replace("\\", "/")).stem
    labels = [faction_in(label, key) for label in (table.heading, table.grid.tab, stem) if label]
    return next((label for label in labels if known_faction(label, key)), labels[0])


def table_cards(header: Header, faction: str) -> list[Card]:
    """A table's cards, whatever is wrong with them."""
    with suppress(InputError):
        return TableReader(header, Findings(), "", faction).read()
    return []


class SheetReader:
    """`name` is the whole sheet's, for what is wrong with no one row."""

    def __init__(self, name: str, titles: Titles, advice: Advice, problems: Problems) -> None:
        self.name, self.titles, self.advice, self.problems = name, titles, advice, problems
        self.card_set = titles.card_set
        self.findings = Findings()
        self.readers: list[TableReader] = []
        self.reader_of: dict[tuple[str, int], TableReader] = {}
        """By `Card.place`."""

    def read(self, grids: Sequence[Grid]) -> tuple[Card, ...]:
        """Raises `InputError` with all that is wrong, or `Refusal`."""
        headers = self._headers(grids)
        cards: list[Card] = []
        for header in headers:
            cards += self._read_table(header, self._part(header.table, grids))
        if not cards and not self.findings.has_errors:
            self.problems.add(self.name, "", "There are no cards under the header.", "Add some.")
        raw = self._with_one_faction_each(cards)
        standard = one_spelling(list(map(self.card_set.standardise, raw)), self.card_set)
        self._report(self.card_set.check(standard) if cards else ())
        self._warn_of_repeats(standard)
        self.findings.tell(self.problems)
        self.problems.raise_any()
        found = {name for header in headers for name in header.columns}
        for reader in self.readers:
            own = [card for card in raw if self.reader_of[card.place] is reader]
            warn_of_withdrawn(reader, own)
            warn_of_unread(reader, own, found)
            self._warn_of_guesses(reader, raw)
        self.findings.tell(self.problems)
        return standard

    def _headers(self, grids: Sequence[Grid]) -> list[Header]:
        tables: list[SheetTable] = []
        for grid in grids:
            with self.problems.at(grid.where):
                tables += tables_in(grid, self.titles) or [missing.unrecognised(grid, self.titles)]
        if sum(len(table.body) for table in tables) > MAX_ROWS:
            raise too_many_rows()
        self.problems.raise_any()
        if not self.advice.options.lent:
            self._check_chosen_titles(tables)
        headers = [Header(table, self.titles, self.advice, self.problems) for table in tables]
        for header in headers:
            self._check_needed_columns(header, is_alone=len(headers) == 1)
        self.problems.raise_any()
        return headers

    def _check_chosen_titles(self, tables: Sequence[SheetTable]) -> None:
        found = {title_key(title): title for table in tables for title in table.titles if title}
        for name, chosen in self.titles.chosen.items():
            for title in (title for title in chosen if title_key(title) not in found):
                fix = f"Correct it under sheet.columns. The titles are {quoted(found.values())}."
                if near := nearest(title, found.values(), cutoff=0.7):
                    mended = {name: [near if one == title else one for one in chosen]}
                    fix = f'Is it "{near}"? If so, write {self.advice.line(columns=mended)}.'
                place = f"row {tables[0].row}"
                self.problems.add(tables[0].file, place, f'There is no column "{title}".', fix)
        self.problems.raise_any()

    def _check_needed_columns(self, header: Header, is_alone: bool) -> None:
        """Among several tables, one with no factions is a deck, if no column could hold them."""
        faction, copies = self.card_set.faction, self.card_set.habits.copies
        excused = {copies} if is_alone or missing.has_factions(header) else {copies, faction.name}
        misspelt = missing.misspelt_columns(header)
        if lacking := [
            name
            for name, key in self.titles.keys.items()
            if name in misspelt or not (key.optional or name in excused or name in header.columns)
        ]:
            missing.refuse_missing(header, lacking)

    def _part(self, table: SheetTable, grids: Sequence[Grid]) -> str:
        places = (
            table.grid.file if len({grid.file for grid in grids}) > 1 else "",
            table.grid.tab if len(grids) > 1 else "",
            table.beside and f"from column {table.beside}",
        )
        return ", ".join(filter(None, places))

    def _read_table(self, header: Header, part: str) -> list[Card]:
        table, key, faction = header.table, self.card_set.faction, faction_of(header)
        reader = TableReader(header, self.findings, part, faction)
        cards = reader.read()
        if faction and cards and not known_faction(faction, key):
            told = f'There is no column "{key.name}", so these cards are read as "{faction}".'
            header.warn(f"{told} If that is wrong, add the column.")
        if reader.has_row_per_copy and cards:
            missing.check_row_per_copy(reader, cards)
        if not any(other.table.grid is table.grid for other in self.readers):
            self._look_above(reader)
        self.readers.append(reader)
        self.reader_of |= {card.place: reader for card in cards}
        return cards

    def _look_above(self, reader: TableReader) -> None:
        """Sorting can leave the header among the cards."""
        table, sorter = reader.table, reader.sorter
        above = {n: row for n, row in table.grid.rows.items() if n < table.row}
        reader.skipped = dict.fromkeys(above, "above the header") | reader.skipped
        for number, row in above.items():
            if sorter.is_card(row) and not sorter.is_comment(row):
                refusal = Refusal("This card is above the header. Move it below.")
                self.findings.refuse(table, number, refusal)

    def _with_one_faction_each(self, cards: Sequence[Card]) -> list[Card]:
        usual = respelt_factions(cards, self.card_set)
        for card in (card for card in cards if card.faction in usual):
            message = f'"{card.faction}" is read as "{usual[card.faction]}", as in other rows.'
            self._warn(card, self.card_set.faction.name, message)
        return [replace(card, faction=usual.get(card.faction, card.faction)) for card in cards]

    def _warn(self, card: Card, column: str, message: str) -> None:
        reader = self.reader_of[card.place]
        self.findings.warn(reader.table, card.row, message, reader.column_named(column, card.row))

    def _report(self, found: Sequence[CardProblem]) -> None:
        """Leaves out what merely follows from a cell that could not be read."""
        lacking: dict[TableReader, dict[str, list[int]]] = {}
        for problem in found:
            card, column = problem.card, problem.column
            if card is None or card.place not in self.reader_of:
                if problem.warning:
                    self.problems.warn(self.name, "", problem.refusal.message)
                else:
                    self.problems.refuse(self.name, "", problem.refusal)
                continue
            reader = self.reader_of[card.place]
            if {(card.row, column), (card.row, self.card_set.faction.name)} & reader.unreadable:
                continue
            if problem.warning:
                self._warn(card, column, problem.refusal.message)
            elif column in self.titles.keys and missing.is_lacking(reader, column, card.row):
                lacking.setdefault(reader, {}).setdefault(column, []).append(card.row)
            else:
                where = reader.column_named(column, card.row)
                self.findings.refuse(reader.table, card.row, problem.refusal, where)
        for reader, rows in lacking.items():
            missing.refuse_missing(reader.header, list(rows), rows)

    def _warn_of_repeats(self, cards: Sequence[Card]) -> None:
        """A header that comes again may start another version, as a new table may."""
        starts = {
            reader: [row for row, why in reader.skipped.items() if why == HEADER_AGAIN]
            for reader in self.readers
        }
        table_of = {
            place: (reader, bisect(starts[reader], place[1]))
            for place, reader in self.reader_of.items()
        }
        for card, message in repeats(cards, self.card_set, table_of):
            self._warn(card, "", message)

    def _warn_of_guesses(self, reader: TableReader, cards: Sequence[Card]) -> None:
        """Of a column read under an unsure title, where the cards would also do without it."""
        header = reader.header
        for key in self.card_set.columns:
            if key.optional and len(header.columns.get(key.name, ())) == 1:
                if not header.is_guessed(key.name):
                    continue
                without = [card.changed(**{key.name: key.default}) for card in cards]
                found = self.card_set.check(list(map(self.card_set.standardise, without)))
                if all(problem.warning for problem in found):
                    (title,) = header.titles_of(key.name)
                    header.warn(
                        f"Column {header.describe(key.name)} is read as the {key.name}. To confirm "
                        f"it, write {self.advice.line(columns={key.name: title})}. To leave it "
                        f"out, write {self.advice.line(ignore=title)}."
                    )
