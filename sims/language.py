"""What the analyzer needs to know of a game whose cards carry their rules as text."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from sims.keys import Value

Said = tuple[str, str, Sequence[str]]
"""A faction, a name, and a tuple with a sentence for each ability."""

Offer = tuple[str, int]
"""Some words, and how many of the last characters typed they take the place of."""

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
    said_back: Callable[[Sequence[C], Mapping[str, Value]], Iterable[Said]]
    """Every text of some cards and house rules, in standard words."""
    guide: Sequence[tuple[str, str]] = ()
    """The language in brief, as labelled lines, for `balance list`."""
    complete: Callable[[Sequence[C], str], Sequence[Offer]] = lambda cards, typed: ()
    """For the workbench: what could come next in a text, on this sheet; the likeliest first."""
