"""The values that a study can set, and how a game refuses one."""

from dataclasses import dataclass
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


class Refusal(ValueError):
    """A value that a game cannot play. The reader adds the file and the place.

    With `word` and `choices`, it also adds the nearest spelling and lists the choices.
    """

    def __init__(self, message: str, word: str = "", choices: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.word = word
        self.choices = choices
