"""Finds a sheet's header, and which column is which."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from balance.inputs.problems import Problems, nearest, shortened, written
from balance.inputs.sheet.grid import HEADER_WITHIN, MAX_COLUMNS, Rows, column_letters
from balance.inputs.values import tidy
from sims.keys import Key, fold

_CHOSEN, _OWN, _OTHER, _LOOSE = range(4)
"""How a title names a column, from the surest way to the least sure."""


@dataclass(frozen=True)
class Header:
    row: int
    titles: tuple[str, ...]
    columns: Mapping[str, int]

    def ignored(self) -> list[str]:
        read = set(self.columns.values())
        return [tidy(t) for index, t in enumerate(self.titles) if index not in read and tidy(t)]

    def describe(self, index: int) -> str:
        return f"{column_letters(index)} ({shortened(tidy(self.titles[index]))})"


class Titles:
    """The titles that a game's columns may have, with those that the study chose."""

    def __init__(self, keys: Sequence[Key], chosen: Mapping[str, str]) -> None:
        self.keys = keys
        self.chosen = chosen
        free = [key for key in keys if key.name not in chosen]
        self._meanings = (
            {fold(title): (key.name, _OTHER) for key in free for title in key.titles}
            | {fold(key.name): (key.name, _OWN) for key in free}
            | {fold(tidy(title)): (name, _CHOSEN) for name, title in chosen.items()}
        )

    def meaning(self, title: str) -> tuple[str, int] | None:
        """The column that a title names, and how surely."""
        word = fold(tidy(title[:200]))
        if word and word in self._meanings:
            return self._meanings[word]
        loose = self._meanings.get(re.sub(r"\(.*\)|\[.*\]|[:*.]", "", word) or " ")
        return (loose[0], _LOOSE) if loose else None

    def known(self, row: Sequence[str]) -> int:
        """How many of the game's columns a row names."""
        return len({found[0] for title in row[:MAX_COLUMNS] if (found := self.meaning(title))})

    def header_row(self, rows: Rows) -> int | None:
        best = max(islice(rows, HEADER_WITHIN), key=lambda n: self.known(rows[n]), default=None)
        return best if best is not None and self.known(rows[best]) >= 2 else None

    def has_all_required(self, row: Sequence[str]) -> bool:
        named = {found[0] for title in row if (found := self.meaning(title))}
        return all(key.optional or key.name in named for key in self.keys)


def read_header(rows: Rows, number: int, titles: Titles, file: str, problems: Problems) -> Header:
    """Match the titles in row `number` to the game's columns."""
    candidates: dict[str, list[tuple[int, int]]] = {}
    for index, title in enumerate(rows[number]):
        if found := titles.meaning(title):
            candidates.setdefault(found[0], []).append((found[1], index))
    columns = {name: min(found)[1] for name, found in candidates.items()}
    header = Header(number, tuple(rows[number]), columns)
    for key in (key for key in titles.keys if not key.lenient):
        if key.name not in columns:
            _report_missing(key, header, titles, file, problems)
        elif len(candidates[key.name]) > 1:
            _report_rivals(key, sorted(candidates[key.name]), header, rows, file, problems)
    return header


def _mapping(column: str, title: str) -> str:
    return f"sheet = {written({'file': '...', 'columns': {column: title}})}"


def _report_missing(
    key: Key, header: Header, titles: Titles, file: str, problems: Problems
) -> None:
    place, others = f"row {header.row}", header.ignored()
    wanted = titles.chosen.get(key.name, key.name)
    near = nearest(wanted, others, cutoff=0.8)
    if near:
        fix = f'Is it "{near}"? Rename that column, or write {_mapping(key.name, near)}.'
    else:
        fix = f"Add it, or give its title in the study: {_mapping(key.name, 'Its title')}."
    if near or not key.optional or key.name in titles.chosen:
        problems.add(file, place, f'There is no column "{wanted}".', fix)
    elif others:
        message = f'There is no column "{wanted}", so it is blank for every card.'
        problems.warn(file, place, f"{message} {fix}")


def _report_rivals(
    key: Key,
    found: Sequence[tuple[int, int]],
    header: Header,
    rows: Rows,
    file: str,
    problems: Problems,
) -> None:
    """Several titles name one column. Its own name wins, unless a needed number is at stake."""
    (best, first), place = found[0], f"row {header.row}"
    for rank, other in found[1:]:
        if _cells(rows, header.row, first) == _cells(rows, header.row, other):
            continue
        both = f"Columns {header.describe(first)} and {header.describe(other)}"
        if rank == best or (rank == _OTHER and key.kind == "whole" and not key.optional):
            fix = f"Rename one, or choose: {_mapping(key.name, tidy(header.titles[first]))}."
            problems.add(file, place, f"{both} could both be the {key.name}, and differ.", fix)
        elif best != _CHOSEN:
            read = f"column {header.describe(first)} is read"
            problems.warn(file, place, f"{both} could both be the {key.name}; {read}.")


def _cells(rows: Rows, below: int, index: int) -> list[str]:
    return [tidy("".join(row[index : index + 1])) for n, row in rows.items() if n > below]
