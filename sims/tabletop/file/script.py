"""Runs the top level of a game file, and checks what it declares."""

import ast
import hashlib
import inspect
import re
import sys
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib.metadata import packages_distributions
from types import ModuleType
from typing import Any

from sims.tabletop.file.faults import Flaw, flaw_from
from sims.tabletop.parts import Choice, Column, Number, Part, Per, Pile, Rule

FORMAT = 1
MOST_PLAYERS = 6
MOST_ROUNDS = 1_000_000
"""How often the `while` loops may go round in one move."""
LARGEST = 1_000_000_000
PLAYER = "player"

_RUNS_AGAIN = 12
_REQUIRED = {"turn": 1, "moves": 1, "play": 2, "result": 1}
_OPTIONAL = {"setup": 1, "progress": 1}
_BUILT_IN = {
    "Rules": ("max_moves",),
    "Card": ("name", "faction", "copies", "show"),
    "State": ("rules", "players", "roll"),
}


class _Running(threading.local):
    """What the game that this thread is playing does with `print` and with `while`."""

    rounds = 0
    say: Callable[[Callable[..., None]], None] | None = None


running = _Running()


@dataclass(frozen=True, eq=False)
class Script:
    file: str
    source: str
    digest: str
    names: Mapping[str, Any]
    """The file's globals."""
    title: str
    players: range
    team: bool
    rules: Mapping[str, Rule]
    columns: Mapping[str, Column]
    marks: Mapping[str, Number | Choice]
    """What each card carries that can change."""
    state: Mapping[str, Number | Choice | Pile]

    @property
    def has_cards(self) -> bool:
        return any(isinstance(part, Pile) for part in self.state.values())

    def line_of(self, function: str) -> int:
        return int(self.names[function].__code__.co_firstlineno)


scripts: dict[str, Script] = {}
"""Each file that this process has read, by its digest."""


def shape_of(per: Per) -> tuple[int | str, ...]:
    return per if isinstance(per, tuple) else (per,)


def read_script(file: str, source: str) -> Script:
    """Raises `Flaw`."""
    digest = hashlib.sha256(f"{file}\0{source}".encode()).hexdigest()[:20]
    if digest in scripts:
        return scripts[digest]
    names = _run(file, source, f"game_{digest}")
    if names.get("FORMAT") != FORMAT:
        if isinstance(names.get("FORMAT"), int) and names["FORMAT"] > FORMAT:
            raise Flaw(_line(source, "FORMAT"), "This file is for a newer balance.", "Update it.")
        raise Flaw(0, "This does not say that it is a game file.", "Add the line FORMAT = 1.")
    for name, count in (_REQUIRED | _OPTIONAL).items():
        _check_function(names, name, count)
    if "State" not in names:
        raise Flaw(0, "The file has no `class State`.", "Declare its numbers and piles in one.")
    players, card = _players(names, source), _parts(names, source, "Card", (Column, Number, Choice))
    script = Script(
        file,
        source,
        digest,
        names,
        title=str(names.get("TITLE", file.removesuffix(".py"))),
        players=players,
        team=bool(names.get("TEAM")) or players[-1] == 1,
        rules=_parts(names, source, "Rules", (Rule,)),
        columns={name: part for name, part in card.items() if isinstance(part, Column)},
        marks={name: part for name, part in card.items() if not isinstance(part, Column)},
        state=_parts(names, source, "State", (Number, Choice, Pile)),
    )
    if players[0] == 1 and not script.team:
        fix = "Start PLAYERS at 2, or add TEAM = True."
        raise Flaw(_line(source, "PLAYERS"), "One player has no rival.", fix)
    _check_parts(script)
    return scripts.setdefault(digest, script)


def unsteady_constant(script: Script) -> tuple[str, int] | None:
    """The name and line of a constant that comes out another way when the file is run again."""
    first = _run(script.file, script.source, "game_again", quiet=True)
    for _ in range(_RUNS_AGAIN):
        again = _run(script.file, script.source, "game_again", quiet=True)
        for name, value in first.items():
            if _is_data(value) and not name.startswith("__") and again.get(name) != value:
                return name, _line(script.source, name)
    return None


def _is_data(value: object) -> bool:
    if isinstance(value, dict | list | tuple):
        return all(map(_is_data, value.items() if isinstance(value, dict) else value))
    return isinstance(value, int | float | str | None)


class _Guards(ast.NodeTransformer):
    """Lets an endless `while` be stopped, keeps `print` from changing the game, and refuses
    another file of the designer's, whose edits nothing would notice."""

    def visit_Import(self, node: ast.Import) -> ast.AST:
        for alias in node.names:
            self._check_import(alias.name, node)
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        self._check_import("." * node.level + (node.module or ""), node)
        return node

    @staticmethod
    def _check_import(module: str, node: ast.stmt) -> None:
        top = module.partition(".")[0]
        if top not in ("sims", *sys.stdlib_module_names) and top not in packages_distributions():
            message = f"`{module}` is neither part of Python nor an installed package."
            raise Flaw(node.lineno, message, "Keep the whole game in this one file.")

    def visit_While(self, node: ast.While) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, ast.copy_location(ast.Expr(self._call("__round__")), node))
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        if is_print(node):
            printing = ast.Lambda(
                ast.arguments([], [ast.arg("print")], None, [], [], None, []), node.value
            )
            node.value = self._call("__say__", printing)
        return node

    @staticmethod
    def _call(name: str, *arguments: ast.expr) -> ast.Call:
        return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def is_print(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Call(ast.Name("print"))):
            return True
    return False


def _round() -> None:
    running.rounds += 1
    if running.rounds > MOST_ROUNDS:
        raise RuntimeError("this loop never ends")


def _say(printing: Callable[..., None]) -> None:
    if running.say:
        running.say(printing)


def _run(file: str, source: str, module_name: str, quiet: bool = False) -> dict[str, Any]:
    module = sys.modules[module_name] = ModuleType(module_name)  # Where `dataclass` looks.
    vars(module).update(__round__=_round, __say__=_say)
    running.rounds, running.say = 0, None if quiet else lambda show: show(_print_aside)
    try:
        tree = ast.fix_missing_locations(_Guards().visit(ast.parse(source, file)))
        exec(compile(tree, file, "exec"), vars(module))
    except SyntaxError as error:
        raise Flaw(error.lineno or 0, f"Python cannot read this: {error.msg}.") from None
    except (Exception, SystemExit) as error:
        raise flaw_from(error, file, source) from None
    finally:
        running.say = None
    return vars(module)


def _print_aside(*values: object, **options: Any) -> None:
    """Standard output may be a replay's JSON."""
    print(*values, **{"file": sys.stderr, **options})


def _line(source: str, name: str, indent: str = "") -> int:
    """Where a name is first given a meaning, or 0."""
    lines = enumerate(source.split("\n"), start=1)
    given = re.compile(rf"{indent}(def |class )?{name}\b *[:=(,]")
    return next((number for number, line in lines if given.match(line)), 0)


def _check_function(names: Mapping[str, Any], name: str, count: int) -> None:
    wanted = f"def {name}({', '.join(['game', 'move'][:count])}):"
    if name in _OPTIONAL and name not in names:
        return
    if not inspect.isfunction(function := names.get(name)):
        raise Flaw(0, f"The file has no function `{name}`.", f"Add `{wanted}`.")
    line = function.__code__.co_firstlineno
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        raise Flaw(line, f"`{name}` takes the wrong arguments.", f"Write `{wanted}`.") from None
    if name != "moves" and inspect.isgeneratorfunction(function):
        fix = "Only `moves` yields. To ask for a choice, note that in State and offer it there."
        raise Flaw(line, f"`{name}` has a `yield`, so Python would never run it.", fix)


def _players(names: Mapping[str, Any], source: str) -> range:
    match names.get("PLAYERS"):
        case int(count) if 1 <= count <= MOST_PLAYERS:
            return range(count, count + 1)
        case (int(fewest), int(most)) if 1 <= fewest <= most <= MOST_PLAYERS:
            return range(fewest, most + 1)
    message = f"PLAYERS must be a number from 1 to {MOST_PLAYERS}, or the fewest and the most."
    raise Flaw(_line(source, "PLAYERS"), message, "Write PLAYERS = 2, or PLAYERS = (2, 4).")


def _parts(
    names: Mapping[str, Any], source: str, holder: str, kinds: tuple[type[Part], ...]
) -> dict[str, Any]:
    if not inspect.isclass(declared := names.get(holder, Part)):
        raise Flaw(_line(source, holder), f"{holder} must be a class.", f"Write `class {holder}:`.")
    members = vars(declared).items() if declared is not Part else ()
    parts = {name: part for name, part in members if not name.startswith("__")}
    for name, part in parts.items():
        line = part.line if isinstance(part, Part) else _line(source, name, r"\s+")
        if type(part) not in kinds:
            allowed = " or ".join(f"{kind.__name__}(...)" for kind in kinds)
            raise Flaw(line, f"{holder}.{name} cannot be that.", f"Make it a {allowed}.")
        if name in _BUILT_IN[holder] or name.startswith("_"):
            fix = "Take this line away, or choose another name."
            raise Flaw(line, f"The name {name} is kept for what every game has.", fix)
    return parts


def _check_parts(script: Script) -> None:
    for setting in (*script.rules.values(), *script.columns.values()):
        _check_setting(setting)
    for mark in script.marks.values():
        if mark.per != ():
            raise Flaw(mark.line, "A card holds single numbers.", "Take `per` away.")
    for part in (*script.marks.values(), *script.state.values()):
        shape = shape_of(part.per)
        if not all(size == PLAYER or (type(size) is int and size > 0) for size in shape):
            fix = 'Write per="player", per=9 or per=("player", 3).'
            raise Flaw(part.line, f"per={part.per!r} does not say how many there are.", fix)
        if isinstance(part, Pile):
            _check_pile(part, script)
        elif isinstance(part, Choice):
            if not part.words or not all(isinstance(word, str) for word in part.words):
                raise Flaw(part.line, "A Choice lists words.", 'Write Choice("draw", "buy").')
        elif not isinstance(part.start, int) or abs(part.start) > LARGEST:
            raise Flaw(part.line, "A Number starts as a whole number.", "For words, use Choice.")


def _check_setting(part: Rule) -> None:
    default, choices = part.default, part.choices
    if not isinstance(default, int | str) or not isinstance(part.meaning, str):
        fix = 'Write it as (3, "What it means.").'
        raise Flaw(part.line, "The default is a whole number, True, False or text.", fix)
    if isinstance(default, int):
        if not all(
            isinstance(end, int) and abs(end) <= LARGEST for end in (part.minimum, part.maximum)
        ):
            raise Flaw(part.line, f"minimum and maximum are whole numbers up to {LARGEST:,}.")
        if not part.minimum <= default <= part.maximum:
            message = f"{default} is not between {part.minimum} and {part.maximum:,}."
            raise Flaw(part.line, message, "Set minimum= or maximum=.")
    is_words = isinstance(choices, tuple | list) and all(isinstance(c, str) for c in choices)
    if not is_words or (choices and not isinstance(default, str)):
        raise Flaw(part.line, "choices are words, for a default that is one.", 'Write ("a", "b").')
    is_blank_cell = isinstance(part, Column) and (default == "" or not choices)
    if isinstance(default, str) and default not in choices and not is_blank_cell:
        raise Flaw(part.line, f'"{default}" is not among the choices.', "List it in choices=(...).")


def _check_pile(pile: Pile, script: Script) -> None:
    if pile.seen_by not in ("all", "owner", "nobody"):
        raise Flaw(pile.line, f"Nobody is {pile.seen_by!r}.", 'Write "all", "owner" or "nobody".')
    if pile.seen_by == "owner" and PLAYER not in shape_of(pile.per):
        raise Flaw(pile.line, "This pile has no owner.", 'Add per="player".')
    counts = [name for name, column in script.columns.items() if type(column.default) is int]
    if pile.starts_with not in ("", "copies", *counts):
        message = f"There is no column of numbers named {pile.starts_with!r}."
        raise Flaw(pile.line, message, f"There are: {', '.join(['copies', *counts])}.")
