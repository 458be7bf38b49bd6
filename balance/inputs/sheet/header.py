"""Works out which of a table's columns are read, and as what."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from balance.inputs.problems import Problems, quoted
from balance.inputs.sheet.contents import (
    Cells,
    are_numbers,
    cells_of,
    could_be,
    has_own_words,
    is_numbering,
    looks_like,
    share_valid,
)
from balance.inputs.sheet.grid import rows_named
from balance.inputs.sheet.options import Advice
from balance.inputs.sheet.tables import SheetTable
from balance.inputs.sheet.titles import Rank, Titles, title_key
from balance.inputs.values import tidy
from sims.keys import Key


class _Candidate(NamedTuple):
    rank: Rank
    place: int


class Header:
    """At first it has one column for each of the game's; `settle` then deals with the rivals."""

    def __init__(
        self, table: SheetTable, titles: Titles, advice: Advice, problems: Problems
    ) -> None:
        self.table, self.titles, self.advice, self.problems = table, titles, advice, problems
        self.card_set = titles.card_set
        self._main = max(
            table.blocks(), key=lambda b: titles.known(table.titles[b.start : b.stop]), default=()
        )
        self._candidates = {
            name: found for name, key in titles.keys.items() if (found := self._candidates_for(key))
        }
        self.columns = {name: [found[0].place] for name, found in self._candidates.items()}
        """For each of the game's columns that the table has, the columns that are read as it."""
        self._told: set[int] = set()

    def is_guessed(self, name: str) -> bool:
        return self._candidates[name][0].rank >= Rank.NUMBERED

    def is_chosen(self, name: str) -> bool:
        return self._candidates[name][0].rank == Rank.CHOSEN

    def titles_of(self, name: str) -> list[str]:
        return [self.table.title(index) for index in self.columns.get(name, ())]

    def describe(self, name: str) -> str:
        return " and ".join(map(self.table.describe, self.columns[name]))

    def unread(self) -> list[int]:
        read = {index for columns in self.columns.values() for index in columns}
        return [index for index in range(len(self.table.titles)) if index not in read]

    def unexplained(self) -> list[int]:
        """The unread columns that the study does not ignore, and that no warning has named."""
        ignored = self.titles.is_ignored
        return [
            i for i in self.unread() if i not in self._told and not ignored(self.table.title(i))
        ]

    def warn(self, message: str, about: Sequence[int] = ()) -> None:
        self._told.update(about)
        self.problems.warn(self.table.file, f"row {self.table.row}", message)

    def refuse(self, message: str, fix: str) -> None:
        self.problems.add(self.table.file, f"row {self.table.row}", message, fix)

    def _candidates_for(self, key: Key) -> list[_Candidate]:
        meanings = enumerate(map(self.titles.meaning, self.table.titles))
        found = [_Candidate(m.rank, index) for index, m in meanings if m and m.column == key.name]
        found = [one for one in found if one.rank != Rank.LIKELY or self._fits(one, key)]
        chosen = list(map(title_key, self.titles.chosen.get(key.name, ())))

        def order(one: _Candidate) -> tuple[object, ...]:
            if one.rank == Rank.CHOSEN:
                place = chosen.index(title_key(self.table.titles[one.place]))
                return -1, one.place not in self._main, place, one.place
            is_id = key is self.card_set.name and are_numbers(cells_of(self.table, one.place))
            return is_id, one.place not in self._main, one.rank, one.place

        return sorted(found, key=order)

    def _fits(self, one: _Candidate, key: Key) -> bool:
        cells = cells_of(self.table, one.place)
        fewest = len(self.table.full_rows) / 2 if key is self.card_set.faction else 0
        return len(cells) > fewest and could_be(cells, key, self.card_set)

    def settle(self, rows: Sequence[int]) -> None:
        """Given the rows that are cards, decide on each title that names a column again."""
        self._check_names(rows)
        for name, (first, *rivals) in self._candidates.items():
            for rival in rivals:
                if rival.place not in self._told:
                    self._settle(self.titles.keys[name], first, rival, rows)

    def _check_names(self, rows: Sequence[int]) -> None:
        key, table = self.card_set.name, self.table
        first, *rivals = self._candidates[key.name]
        if first.rank == Rank.CHOSEN:
            return
        if are_numbers(cells_of(table, first.place, rows)):
            others = [i for i in self.unexplained() if table.title(i)]
            others = [i for i in others if looks_like(cells_of(table, i), key, self.card_set, rows)]
            message = f"Column {table.describe(first.place)} holds numbers, yet is read as names."
            for other in others[:1]:
                line = self.advice.line(columns={key.name: table.title(other)})
                message += f" If column {table.describe(other)} has the names, write {line}."
            self.warn(message)
        for rival in rivals:
            if are_numbers(cells_of(table, rival.place, rows)):
                self._told.add(rival.place)
                if rival.rank < first.rank:
                    self.warn(
                        f"Column {table.describe(rival.place)} holds numbers, so the names are "
                        f"read from column {table.describe(first.place)}. To confirm it, write "
                        f"{self.advice.line(columns={key.name: table.title(first.place)})}."
                    )

    def _settle(self, key: Key, first: _Candidate, rival: _Candidate, rows: Sequence[int]) -> None:
        read: dict[int, str] = {}
        for index in self.columns[key.name]:
            read |= cells_of(self.table, index, rows)
        cells = cells_of(self.table, rival.place, rows)
        clashes = list(_clashes(key, read, cells))
        adds = any(row not in read or tidy(read[row]) == "0" != cells[row] for row in cells)
        completes = not clashes and could_be(cells, key, self.card_set)
        is_joined = key.name in self.card_set.habits.joined
        if rival.rank == Rank.CHOSEN and not self._same_title(first, rival):
            self.columns[key.name].append(rival.place)
        elif (
            not (clashes or adds)
            or self._is_aside(first, rival)
            or (key.lenient and rival.rank != Rank.NUMBERED)
        ):
            return
        elif is_joined and rival.rank == Rank.NUMBERED and first.rank != Rank.CHOSEN:
            self._read_too(key, rival, warn=True)
        elif first.rank == Rank.CHOSEN and rival.rank != Rank.CHOSEN:
            if completes or (is_joined and rival.rank != Rank.LIKELY):
                self._warn_unread(key, first, rival, can_join=True)
        elif completes and (rival.rank != Rank.LIKELY or key.kind == "whole"):
            self._read_too(key, rival, warn=rival.rank != first.rank)
        elif rival.rank == first.rank or (
            rival.rank == Rank.OTHER and key.kind == "whole" and not key.optional
        ):
            self._refuse_both(key, first, rival, clashes, is_whole=cells.keys() <= read.keys())
        elif rival.rank != Rank.LIKELY or (
            first.rank != Rank.OWN and key.kind == "whole" and not is_numbering(cells)
        ):
            self._warn_unread(key, first, rival, can_join=is_joined)

    def _same_title(self, first: _Candidate, rival: _Candidate) -> bool:
        return len({title_key(self.table.titles[one.place]) for one in (first, rival)}) == 1

    def _is_aside(self, first: _Candidate, rival: _Candidate) -> bool:
        """Whether it belongs to a summary that stands beside the cards, past an empty title."""
        if rival.place in self._main:
            return False
        (block,) = (block for block in self.table.blocks() if rival.place in block)
        return (len(block) > 1 and self._same_title(first, rival)) or len(block) == 2

    def _read_too(self, key: Key, rival: _Candidate, warn: bool) -> None:
        self.columns[key.name].append(rival.place)
        titles = self.titles_of(key.name)
        if warn:
            self.warn(
                f"Columns {self.describe(key.name)} are read together as the {key.name}. "
                f"To confirm it, write {self.advice.line(columns={key.name: titles})}."
            )

    def _warn_unread(self, key: Key, first: _Candidate, rival: _Candidate, can_join: bool) -> None:
        title, describe = self.table.title(rival.place), self.table.describe
        message = (
            f"Columns {describe(first.place)} and {describe(rival.place)} could both be the "
            f"{key.name}; column {self.describe(key.name)} is read."
        )
        cells = cells_of(self.table, rival.place)
        if can_join and share_valid(cells, key, self.card_set):
            line = self.advice.line(columns={key.name: [*self.titles_of(key.name), title]})
            message += f" To read both, write {line}."
        message += f" If that column is for something else, write {self.advice.line(ignore=title)}."
        self.warn(message, [rival.place])

    def _refuse_both(
        self, key: Key, first: _Candidate, rival: _Candidate, rows: Sequence[int], is_whole: bool
    ) -> None:
        """`is_whole` if the first column alone leaves no card without its value."""
        pair = [self.table.title(one.place) for one in (first, rival)]
        where = f" in {rows_named(rows)}" if rows else ""
        message = (
            f"Columns {self.table.describe(first.place)} and {self.table.describe(rival.place)} "
            f"could both be the {key.name}, and differ{where}."
        )
        is_joined = key.name in self.card_set.habits.joined
        if self._same_title(first, rival):
            fix = "Give the one that is not meant another title."
            if is_joined:
                fix += f' To read both, title the second "{key.name} 2".'
        elif is_joined and has_own_words(key):
            fix = f"To read both, write {self.advice.line(columns={key.name: pair})}."
        elif is_whole:
            fix = f"Rename one, or choose: {self.advice.line(columns={key.name: pair[0]})}."
        else:
            fix = f"A card has one {key.name}: there, leave one of {quoted(pair)} blank."
        self._told.add(rival.place)
        self.refuse(message, fix)
        if not (is_whole or is_joined):
            self.columns[key.name].append(rival.place)  # Its blanks would be so many more errors.


def _clashes(key: Key, read: Cells, cells: Cells) -> Iterator[int]:
    """The rows where two columns differ. In a column of numbers, 0 gives way."""
    yielding = {"0"} if key.kind == "whole" else set()
    for row, cell in cells.items():
        if row in read and len({tidy(cell), tidy(read[row])} - yielding) > 1:
            yield row
