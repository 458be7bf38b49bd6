"""What a column's title says about which of the game's columns it is."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from balance.inputs.sheet.grid import MAX_COLUMNS
from balance.inputs.sheet.options import SheetOptions, each_of
from balance.inputs.values import tidy
from sims.cards import CardSet
from sims.keys import fold

_REMARK = re.compile(r"\(.*\)|\[.*\]|[:*.]")
_QUALIFIED = re.compile(r"(\w+)\((\w+)\)")
"""As "Attack (late)", which is "late attack"."""
_NUMBERING = re.compile(r"^(\d+(st|nd|rd|th)|first|second|third)|#?\d+$")


class Rank(IntEnum):
    """How a title names a column, from the surest way to the least sure."""

    CHOSEN = 0
    OWN = 1
    OTHER = 2
    LOOSE = 3
    """With a remark in brackets, or with punctuation."""
    NUMBERED = 4
    """As "Effect 2" is."""
    LIKELY = 5
    """Used for other things too, so it counts only if the cells bear it out."""


class Meaning(NamedTuple):
    column: str
    rank: Rank


def title_key(title: str) -> str:
    return fold(tidy(title[:200]))


class Titles:
    """The titles that a game's columns may have, with those that the study chose."""

    def __init__(self, card_set: CardSet, options: SheetOptions) -> None:
        self.card_set = card_set
        self.keys = {key.name: key for key in card_set.sheet_columns}
        self.chosen = {name: each_of(titles) for name, titles in options.columns.items()}
        self._ignored = set(map(title_key, each_of(options.ignore)))
        ranked = (
            (Rank.LIKELY, card_set.habits.likely_titles),
            (Rank.OTHER, {name: key.titles for name, key in self.keys.items()}),
            (Rank.OWN, {name: (name,) for name in self.keys}),
            (Rank.CHOSEN, self.chosen),
        )
        self._meanings = {
            title_key(title): Meaning(name, rank)
            for rank, by_column in ranked
            for name, titles in by_column.items()
            for title in titles
        }
        self.meaning = lru_cache(maxsize=10_000)(self._meaning)

    def _meaning(self, title: str) -> Meaning | None:
        word = title_key(title)
        if not word or word in self._ignored:
            return None
        if word in self._meanings:
            return self._meanings[word]
        if (parts := _QUALIFIED.fullmatch(word)) and (
            found := self._meanings.get(parts[2] + parts[1])
        ):
            return Meaning(found.column, Rank.LIKELY)
        plain = _REMARK.sub("", word)
        if found := self._meanings.get(plain or " "):
            return Meaning(found.column, max(found.rank, Rank.LOOSE))
        found = self._meanings.get(_NUMBERING.sub("", plain) or " ")
        if found and found.column in self.card_set.habits.joined:
            return Meaning(found.column, max(found.rank, Rank.NUMBERED))
        return None

    def numbered(self, title: str) -> str:
        """The column that a title such as "Attack 2" names again, if any."""
        plain, numbers = _NUMBERING.subn("", title_key(title))
        found = self.meaning(plain) if numbers else None
        return found.column if found and found.rank < Rank.LIKELY else ""

    def is_ignored(self, title: str) -> bool:
        return title_key(title) in self._ignored

    def named(self, row: Sequence[str], rank: Rank = Rank.LIKELY) -> set[str]:
        """The game's columns that a row names, at least as surely as `rank`."""
        meanings = (self.meaning(title) for title in row[:MAX_COLUMNS] if title)
        return {found.column for found in meanings if found and found.rank <= rank}

    def known(self, row: Sequence[str]) -> int:
        return len(self.named(row))

    def heads_cards(self, row: Sequence[str]) -> bool:
        """Whether a row is surely a header of cards, and not that of a summary or a legend."""
        named, cards = self.named(row), self.card_set
        sorts_cards = {cards.faction.name, cards.habits.copies} & named
        return len(named) >= 3 and cards.name.name in named and bool(sorts_cards)
