"""Translates calls, and so the whole file: each function once for each way it is called."""

import ast
import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from sims.tabletop.file.faults import Flaw
from sims.tabletop.file.script import Script
from sims.tabletop.rules import words as w
from sims.tabletop.translate import values as v
from sims.tabletop.translate.expressions import Tables, variable
from sims.tabletop.translate.functions import Statements
from sims.tabletop.translate.values import CARD, FLAG, NUMBER, PILE, Kind, Value, cannot

# A pile's method: the kinds of its arguments, its code, and the kind that it gives.
_PILE_METHODS = {
    ("pop", 0): ((), "pop(t, {}, -1)", CARD),
    ("pop", 1): ((NUMBER,), "pop_at(t, {}, {})", CARD),
    ("index", 1): ((CARD,), "index_of(t, {}, {})", NUMBER),
    ("append", 1): ((CARD,), f"insert(t, {{}}, {w.MOST_CARDS}, {{}})", None),
    ("insert", 2): ((NUMBER, CARD), "insert(t, {}, {}, {})", None),
    ("remove", 1): ((CARD,), "remove(t, {}, {})", None),
    ("extend", 1): ((PILE,), "extend(t, {}, {})", None),
    ("swap", 2): ((NUMBER, NUMBER), "swap(t, {}, {}, {})", None),
    ("shuffle", 0): ((), "shuffle(t, {})", None),
}
# How a loop sums up its items: the start, the step, and the end.
_SCORES = "the scores"
_SUMMARIES = {
    "sum": ("total = 0", "total = checked_sum(t, {site}, total + {})", "return total"),
    "any": ("pass", "if {}: return 1", "return 0"),
    "all": ("pass", "if not {}: return 0", "return 1"),
    "min": (f"total = {-w.MISSING}", "total = min(total, {})", "return some(total)"),
    "max": (f"total = {w.MISSING}", "total = max(total, {})", "return some(total)"),
    _SCORES: (
        f"best, seats, count = {w.MISSING}, 0, 0",
        "best, seats, count = ranked(t, best, seats, count, {})",
        f"if count != t[{w.PLAYERS}]: raise TypeError\nreturn seats",
    ),
}
_NOTHING = Kind("nothing")
_BUILT_INS = "Of Python's own functions, use len, min, max, sum, any, all, abs, int and bool."

# The moves come first, since they say what details `play` can read.
_GIVES = {
    "moves": v.MOVES,
    "setup": None,
    "play": None,
    "turn": NUMBER,
    "result": None,
    "progress": NUMBER,
}
_MAIN = """
def rules(address, request):
    t = words_at(address)
    t[{w.ROUNDS}] = 0
    if request == {w.LIST_MOVES}:
        t[{w.MOVE_COUNT}] = 0
        {moves}
        return t[{w.MOVE_COUNT}]
    if request == {w.SET_UP}:
        {setup}
    else:
        t[{w.STEP}] += 1
        {play}
    t[{w.WINNERS}] = {result}
    if t[{w.WINNERS}] == {w.GOING_ON}:
        t[{w.TURN}] = seat(t, {turn})
    else:
        store(t, {w.PROGRESS}, {progress})
    return 0 if t[{w.LOOSE}] else 1
"""


@dataclass(frozen=True)
class Translation:
    source: str
    """Of `rules(address, request)`, which gives 0 if it fails, and of the functions under it."""
    helpers: Sequence[str]
    constants: Sequence[int]
    texts: Sequence[str]
    sites: Sequence[int]


@cache
def translation_of(script: Script) -> Translation | Flaw:
    """The flaw says what keeps the file from being compiled."""
    try:
        return _Program(script).translation()
    except Flaw as flaw:
        return flaw
    except (RecursionError, SyntaxError):
        message = "A part of the file is too deeply nested to be compiled."
        return Flaw(0, message, "Split its longest sum or function into several.")


class _Program(Tables):
    def __init__(self, script: Script) -> None:
        super().__init__(script)
        self._sources: dict[str, str] = {}
        self._spoilt: set[int] = set()
        """The lines of the functions that have a flaw."""
        self._done: dict[object, tuple[str, Kind] | None] = {}

    def translation(self) -> Translation:
        calls = {}
        for name, wanted in _GIVES.items():
            try:
                calls[name] = self._start(name, wanted)
            except (Flaw, v.Reported) as error:
                self.flaws += [error] if isinstance(error, Flaw) else []
        if self.flaws:
            by_line = {flaw.line: flaw for flaw in reversed(self.flaws)}
            first, *others = (by_line[line] for line in sorted(by_line))
            first.further = others
            raise first
        details = f"DETAILS = {len(self.details)}"
        source = "\n".join([details, *self._sources.values(), _MAIN.format(w=w, **calls)])
        ast.parse(source)
        return Translation(source, list(self._sources), self.constants, self.texts, self.sites)

    def _start(self, name: str, wanted: Kind | None) -> str:
        if name not in self.script.names:
            return "0"
        given = [Value("0", v.GAME), *([Value("0", v.MOVE)] if name == "play" else [])]
        node = ast.Name(name, lineno=self.script.line_of(name))
        code, kind = self.called(node, given, {}, is_result=name == "result")
        if wanted and kind != wanted:
            fix = "Yield each move, one by one." if wanted == v.MOVES else "Return a number."
            raise cannot(node, fix, f"it gives {kind.name}")
        return code

    def called(
        self,
        node: ast.Name,
        given: Sequence[Value],
        named: dict[str, Value],
        is_result: bool = False,
    ) -> Value:
        function = self.script.names[node.id]
        is_own = inspect.isfunction(function) and function.__code__.co_filename == self.script.file
        defined = self.defined.get(function.__code__.co_firstlineno) if is_own else None
        if not defined or defined.args.vararg or defined.args.kwarg:
            fix = "Call only plain functions of this file. For chance, use game.roll(6)."
            raise cannot(node, fix)
        try:
            bound = inspect.signature(function).bind(*given, **named)
        except TypeError as error:
            raise cannot(node, "Mend this call.", str(error)) from None
        # In the order in which they are written, and so worked out.
        values = dict(zip(bound.arguments, given, strict=False)) | named
        bound.apply_defaults()
        values |= {n: self.constant(d, node) for n, d in bound.arguments.items() if n not in values}
        kinds = {name: value.kind for name, value in values.items()}
        key = defined.lineno, tuple(kinds.items()), is_result
        if defined.lineno in self._spoilt:
            raise v.Reported
        if key not in self._done:
            self._done[key] = None
            writer = _Function(self, kinds, is_result)
            try:
                writer.body(defined)
            finally:
                del self._done[key]
            if not writer.is_whole:
                self._spoilt.add(defined.lineno)
                raise v.Reported
            self._done[key] = self.add(list(map(variable, kinds)), writer), writer.returns or CARD
        if not (done := self._done[key]):
            raise cannot(node, "Use a loop.", "a function cannot call itself")
        return Value(
            f"{done[0]}({', '.join(['t', *map(_Function.whole, values.values())])})", done[1]
        )

    def add(self, arguments: Sequence[str], writer: Statements) -> str:
        name = f"function{len(self._sources)}"
        head = f"def {name}({', '.join(['t', *arguments])}):"
        self._sources[name] = "\n".join([head, *writer.lines, ""])
        return name


class _Function(Statements):
    tables: _Program

    def call(self, node: ast.Call, is_result: bool = False) -> Value:
        match node.func:
            case ast.Name(name) if self._is_global(name):
                given = [self.value(each) for each in node.args]
                named = {each.arg or "": self.value(each.value) for each in node.keywords}
                if name == "Move":
                    raise cannot(node, "Write yield Move(...), for each move in turn.")
                return self.tables.called(node.func, given, named, is_result)
            case ast.Name(name) if self.is_built_in(name) and not node.keywords:
                kind = FLAG if name in ("any", "all", "bool") else NUMBER
                return Value(self._built_in(name, node), kind)
            case ast.Attribute(owner, name) if not node.keywords:
                return self._method(owner, name, node)
        raise cannot(node, "Write it as a for loop, with no key= or default=.")

    def _is_global(self, name: str) -> bool:
        return name in self.tables.script.names and name not in self.locals

    def winners(self, node: ast.expr) -> str:
        match node:
            case ast.Call(ast.Name(name)) if self._is_global(name):
                return self.call(node, is_result=True).code
            case ast.List() | ast.ListComp() | ast.GeneratorExp():
                return self._summary(_SCORES, node)
        code, kind = self.value(node)
        if kind.may_be_flag:
            raise cannot(node, "Return None, a seat, a word or scores, not True or False.")
        if kind == NUMBER:
            return f"winner(t, int({code}))"
        if kind.name not in (v.TUPLE, v.LIST):
            raise cannot(node, 'Write None, "draw", "won" or "lost" directly after `return`.')
        return self._summary(_SCORES, node)

    def _built_in(self, name: str, node: ast.Call) -> str:
        match name, node.args:
            case "len", [ast.ListComp(ast.Name(), loops) as items]:
                ones = ast.GeneratorExp(ast.Constant(1), loops)
                return self._summary("sum", ast.copy_location(ones, items))
            case "len", [items]:
                return self._len(self.value(items), node)
            case "abs" | "int", [number]:
                return f"{name}({self.number(number)})"
            case "bool", [test]:
                return self.test(test)
            case "min" | "max", [_, _, *_]:
                return f"{name}({', '.join(map(self.number, node.args))})"
            case _, [items] if name in _SUMMARIES:
                return self._summary(name, items)
            case "range" | "enumerate" | "reversed", _:
                raise cannot(node, "Use it directly in a for loop.")
        raise cannot(node, v.BUILT_IN_INSTEAD.get(name, _BUILT_INS))

    def _len(self, value: Value, node: ast.AST) -> str:
        """The list is still worked out, since its index may be wrong."""
        return (
            f"({value.code}, {self.length(value, node)})[1]"
            if value.kind.field
            else self.length(value, node)
        )

    def _method(self, node: ast.expr, name: str, call: ast.Call) -> Value:
        if isinstance(node, ast.Name) and inspect.ismodule(self.tables.script.names.get(node.id)):
            raise cannot(call, "Do without it. For chance, use game.roll(6) or pile.shuffle().")
        code, kind = self.owner(node)
        match name, call.args:
            case _ if kind == PILE and (name, len(call.args)) in _PILE_METHODS:
                kinds, pattern, gives = _PILE_METHODS[name, len(call.args)]
                given = map(self.of_kind, call.args, kinds)
                return Value(pattern.format(code, *given), gives or _NOTHING)
            case "roll", [sides] if kind == v.GAME:
                return Value(f"roll(t, {self.number(sides)})", NUMBER)
            case "show", [] if kind == CARD:
                return Value(f"show(t, {code}, t[{w.EVERYONE}])", _NOTHING)
            case "show", [seat] if kind == CARD:
                return Value(f"show(t, {code}, 1 << seat(t, {self.number(seat)}))", _NOTHING)
            case "index", [wanted] if kind.name in (v.TUPLE, v.CONSTANT, v.LIST):
                return Value(f"within({self.search(wanted, node)}, {-w.MISSING})", NUMBER)
        raise cannot(call, why=f"{kind.name} has no such method")

    def _inner(self, *nodes: ast.expr) -> tuple["_Function", list[str]]:
        """A function for a loop within an expression, and the variables that it needs."""
        used = {each.id for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)}
        inner = _Function(
            self.tables, {name: self.kinds[name] for name in sorted(used & self.ready)}
        )
        inner.locals |= self.locals
        inner.spoilt = self.spoilt
        return inner, list(map(variable, inner.kinds))

    def _summary(self, name: str, items: ast.expr) -> str:
        (start, step, end), (inner, passed) = _SUMMARIES[name], self._inner(items)
        if isinstance(items, ast.GeneratorExp | ast.ListComp):
            item, loops = items.elt, items.generators
            if isinstance(items, ast.ListComp) and name in ("any", "all"):
                raise cannot(items, "Leave out the square brackets.")
        else:
            item = ast.copy_location(ast.Name("0"), items)
            loops = [ast.comprehension(item, items, [], 0)]

        def write(at: int) -> None:
            if at == len(loops):
                code = (inner.test if name in ("any", "all") else inner.number)(item)
                inner.emit(step.format(code, site=self.tables.site(items)))
                return

            def body() -> None:
                for condition in loops[at].ifs:
                    inner.emit(f"if not {inner.test(condition)}: continue")
                write(at + 1)

            inner.loop(loops[at].target, loops[at].iter, body, items)

        inner.emit(start)
        write(0)
        for line in end.split("\n"):
            inner.emit(line)
        return f"{self.tables.add(passed, inner)}({', '.join(['t', *passed])})"

    def search(self, wanted: ast.expr, among: ast.expr) -> str:
        value, (inner, passed) = self.value(wanted), self._inner(among)
        item = ast.copy_location(ast.Name("0"), among)

        def body() -> None:
            if inner.kinds["0"] != value.kind or value.kind not in (NUMBER, v.TEXT, CARD):
                why = f"it is {value.kind.name}, and each item is {inner.kinds['0'].name}"
                raise cannot(wanted, "Look for a number, text or a card among its like.", why)
            inner.emit(f"if {variable('0')} == wanted: return index")
            inner.emit("index += 1")

        inner.emit("index = 0")
        inner.loop(item, among, body, among)
        inner.emit("return -1")
        name = self.tables.add(["wanted", *passed], inner)
        return f"{name}({', '.join(['t', self.whole(value), *passed])})"
