"""What the translator knows of a value. When the code runs, each is a number or a tuple of them."""

import ast
import dataclasses
from dataclasses import dataclass
from typing import NamedTuple

from sims.tabletop.file.faults import Flaw
from sims.tabletop.rules.layout import Field


@dataclass(frozen=True)
class Kind:
    name: str
    """As a message calls it."""
    items: tuple["Kind", ...] = ()
    """Each item of a tuple, or the one kind of a constant list's items."""
    field: str = ""
    depth: int = 0
    """For a list in the state: its field, and how many indices have been given."""
    may_be_flag: bool = dataclasses.field(default=False, compare=False)
    """True and False are numbers everywhere but in `result`, which must not take one for a seat."""


NUMBER, TEXT, CARD = Kind("a number"), Kind("text"), Kind("a card or None")
FLAG = Kind(NUMBER.name, may_be_flag=True)
PILE, GAME, RULES = Kind("a pile"), Kind("the game"), Kind("the rules")
MOVE, MOVES = Kind("the move"), Kind("moves")
TUPLE, CONSTANT, LIST = "a tuple", "a constant list", "a list in the state"

COLUMN_KINDS: dict[type, Kind] = {int: NUMBER, bool: FLAG, str: TEXT}


class Value(NamedTuple):
    code: str
    kind: Kind


def either(one: Kind, other: Kind) -> Kind:
    """Of two equal kinds."""
    return other if other.may_be_flag else one


def list_in(field: Field, depth: int) -> Kind:
    return Kind(LIST, field=field.name, depth=depth)


_INSTEAD: dict[type, str] = {
    **dict.fromkeys(
        (ast.List, ast.ListComp, ast.Set, ast.SetComp, ast.Slice),
        "Loop over the cards or numbers where you need them, or count with sum(... for ... in ...)."
        " To keep a list, declare a Pile or a Number(per=...) in State.",
    ),
    **dict.fromkeys((ast.Dict, ast.DictComp), "Use a column of the sheet, or if and elif."),
    **dict.fromkeys((ast.Lambda, ast.FunctionDef), "Write a function at the top level, or a loop."),
    **dict.fromkeys((ast.Global, ast.Nonlocal), "Keep it in State, as a Number."),
    **dict.fromkeys((ast.Import, ast.ImportFrom), "Do without it. For chance, use game.roll(6)."),
    ast.JoinedStr: "Use an f-string only within print(...).",
    ast.Try: "Test with `if` first.",
    ast.Match: "Use if and elif.",
    ast.NamedExpr: "Set the variable on a line of its own.",
    ast.Delete: "Move a card with append, or set a number to 0.",
    ast.GeneratorExp: "Put it directly in sum, min, max, any or all, or write a for loop.",
}
BUILT_IN_INSTEAD = {
    "set": "Loop over the cards themselves. Yielding a move for each copy does no harm.",
    "sorted": "Find the best in a for loop, or use min or max.",
    "list": "Loop over it directly.",
    "zip": "Loop over range(len(...)), and index each.",
}
_USUAL = 'See "What compiles" in docs/game-files.md.'


class Reported(Exception):
    """This code rests on some that could not be compiled, which has been noted already."""


def cannot(node: ast.AST, fix: str = "", why: str = "") -> Flaw:
    code = ast.unparse(node).split("\n")[0]
    code = code if len(code) <= 60 else code[:57] + "..."
    message = f"`{code}` cannot be compiled" + (f": {why}." if why else ".")
    return Flaw(getattr(node, "lineno", 0), message, fix or _INSTEAD.get(type(node), _USUAL))
