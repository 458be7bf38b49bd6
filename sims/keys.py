"""The values that a study can set, and how a game refuses one."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

Value = bool | int | float | str | tuple[int, ...] | None

Kind = Literal["whole", "wholes", "share", "flag", "choice", "text"]
"""`wholes` is one whole number or a list of them; a `share` lies between 0 and 1."""


@dataclass(frozen=True)
class Key:
    """A house rule, a column of a card, or an option of a policy."""

    name: str
    default: Value
    meaning: str
    kind: Kind = "whole"
    minimum: int = 0
    maximum: int = 999
    choices: tuple[str, ...] = ()
    ruling: bool = False
    """True where the rulebook is unclear and this key switches to its other reading."""
    optional: bool = False
    """A column that a sheet may leave blank, or leave out. It then has its default."""
    titles: tuple[str, ...] = ()
    """Other titles that a sheet may give the column."""
    words: Mapping[str, Value] = field(default_factory=dict, compare=False)
    """Other ways to write a value, each spelt as `fold` gives it."""
    parse: Callable[[str], str] | None = field(default=None, compare=False)
    """For `text`: gives the standard spelling, or raises `Refusal`."""
    is_prose: bool = False
    """For `text` in sentences, which may be long and keeps its line breaks. As a house rule it may
    also be a list, and a variant's adds to the baseline's."""
    resembles: Callable[[str], bool] | None = field(default=None, compare=False)
    """Whether a cell looks like a value, where `parse` lets any text through."""
    lenient: bool = False
    """A column that a sheet may also use for notes of its own, so it is never complained of."""


class Refusal(ValueError):
    """A value that a game cannot play. The reader adds the file and the place.

    With `word` and `choices`, it also adds the nearest spelling and lists the choices.
    """

    def __init__(self, message: str, word: str = "", choices: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.word = word
        self.choices = choices


def fold(word: str) -> str:
    """What two spellings of one word share: case, spacing and Unicode form are taken away."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", word).casefold())
