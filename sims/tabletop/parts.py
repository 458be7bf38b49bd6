"""The parts that a game file declares. `file/script.py` checks them."""

import sys
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

Per = int | str | tuple[int | str, ...]
"""How many there are: `"player"`, a number, or a tuple of those for a list of lists."""


@dataclass
class Part:
    line: int = field(init=False, repr=False, default=0)

    def __post_init__(self) -> None:
        self.line = sys._getframe(2).f_lineno


@dataclass
class Rule(Part):
    """A house rule: a whole number, True or False, or one of `choices`."""

    default: int | str
    meaning: str = ""
    _: KW_ONLY
    minimum: int = 0
    maximum: int = 9_999
    choices: Sequence[str] = ()


@dataclass
class Column(Rule):
    """A column of the card sheet. A blank cell has the default.

    `ability` marks the columns that say what a card does, which `[impact]` changes.
    """

    _: KW_ONLY
    ability: bool = False


@dataclass
class Number(Part):
    """A whole number that every player can see."""

    start: int = 0
    _: KW_ONLY
    per: Per = ()


@dataclass(init=False)
class Choice(Part):
    """One of a few words, which every player can see. It starts as the first."""

    words: tuple[str, ...]
    per: Per

    def __init__(self, *words: str, per: Per = ()) -> None:
        self.words, self.per = words, per
        self.__post_init__()


@dataclass(kw_only=True)
class Pile(Part):
    """Cards in order, the last on top.

    It is seen by "all", its "owner" or "nobody". It starts with as many of each card as the
    column `starts_with` says. If it is `ordered`, bots mind where in it each card lies.
    """

    per: Per = ()
    seen_by: str = "all"
    starts_with: str = ""
    ordered: bool = False


class Move:
    """A move's name, with any details: `Move("play", card=card)` has `.name` and `.card`."""

    name: str

    def __init__(self, name: str, /, **details: Any) -> None:
        if not isinstance(name, str) or "name" in details:
            raise TypeError('a move starts with its name in quotes, as in Move("play", card=card)')
        self.__dict__ = {"name": name, **details}

    def __getattr__(self, detail: str) -> Any:
        raise AttributeError(f'the move "{vars(self).get("name")}" has no {detail}')

    def __repr__(self) -> str:
        details = "".join(f", {key}={value!r}" for key, value in list(vars(self).items())[1:])
        return f"Move({self.name!r}{details})"
