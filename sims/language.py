"""What the analyzer needs to know of a game whose cards carry their rules as text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

C = TypeVar("C")
"""The type of a card."""


@dataclass(frozen=True)
class Language(Generic[C]):
    column: str
    """The column that has a card's text."""
    keyword_faction: str
    """Cards of this faction define the designer's keywords. They may leave other columns blank."""
    keyword: Callable[[str, str], C]
    """Such a card, from a name and a text under a study's `[keywords]`."""
    numerals: Callable[[str], Sequence[int]]
    """The numbers in a text, which a study changes as `number1`, `number2` and so on."""
    renumbered: Callable[[str, int, int], str]
    """A text with the numeral at a place, from 0, changed to a number."""
    said_back: Callable[[Sequence[C], C | None, str], Sequence[str]]
    """Among these cards, a card's text, or with None a house rule's, as standard sentences."""
    guide: Sequence[tuple[str, str]] = ()
    """The language in brief, as labelled lines, for `balance list`."""
