"""Translates expressions. Whatever it does not know to mean the same when compiled, it refuses."""

import ast
import inspect
from abc import ABC, abstractmethod
from functools import reduce
from typing import Any

from sims.tabletop.file.faults import Flaw
from sims.tabletop.file.script import LARGEST, Script
from sims.tabletop.parts import Choice, Pile
from sims.tabletop.rules import words as w
from sims.tabletop.rules.layout import Field, layout_of
from sims.tabletop.rules.objects import column_kinds
from sims.tabletop.translate import values as v
from sims.tabletop.translate.values import CARD, FLAG, NUMBER, PILE, TEXT, Kind, Value, cannot

_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_ORDER: dict[type, str] = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_EQUALITY: dict[type, str] = {ast.Eq: "==", ast.NotEq: "!=", ast.Is: "==", ast.IsNot: "!="}
_MOVING = ("append", "insert", "extend", "pop", "remove", "swap", "shuffle")
_WHOLE = "Keep to whole numbers, with + - * // and %."


class Tables:
    """What the translations of one file's functions share."""

    def __init__(self, script: Script) -> None:
        self.script, self.layout = script, layout_of(script)
        nodes = ast.parse(script.source).body
        self.defined = {node.lineno: node for node in nodes if isinstance(node, ast.FunctionDef)}
        """The file's functions, by their lines."""
        self.texts = [""]
        self._choices: dict[tuple[str, ...], int] = {}
        self.constants = [0]
        """Each constant list: its length, then its items."""
        self.details: dict[str, tuple[int, Kind]] = {"card": (1, CARD)}
        """Each detail of a move, with its slot."""
        self.flaws: list[Flaw] = []
        self.sites: list[int] = []
        """The line of each sum and product that may grow too large."""

    def site(self, node: ast.AST) -> int:
        """Compiled code gets this number and not the line, which every edit would move."""
        self.sites.append(getattr(node, "lineno", 0))
        return len(self.sites)

    def may_move_cards(self, node: ast.AST) -> bool:
        """Whether some code, or any function that it names, has a method that changes a pile."""
        waiting, seen = [node], set()
        while waiting:
            for each in ast.walk(waiting.pop()):
                if isinstance(each, ast.Attribute) and each.attr in _MOVING:
                    return True
                named = self.script.names.get(each.id) if isinstance(each, ast.Name) else None
                line = named.__code__.co_firstlineno if inspect.isfunction(named) else 0
                if line in self.defined and line not in seen:
                    seen.add(line)
                    waiting.append(self.defined[line])
        return False

    def text(self, text: str) -> int:
        if text not in self.texts:
            self.texts.append(text)
        return self.texts.index(text)

    def constant(self, value: Any, node: ast.AST) -> Value:
        if value is None:
            return Value("0", CARD)
        if isinstance(value, str):
            return Value(str(self.text(value)), TEXT)
        if isinstance(value, int) and abs(value) <= LARGEST:
            return Value(str(int(value)), FLAG if isinstance(value, bool) else NUMBER)
        if isinstance(value, int | float):
            raise cannot(node, "Keep to whole numbers within a thousand million.")
        if not isinstance(value, tuple | list | range):
            fix = "A constant is a whole number, text or a tuple. For chance, use game.roll(6)."
            raise cannot(node, fix)
        items = [self.constant(item, node) for item in value]
        kinds = {item.kind for item in items}
        if len(kinds) > 1 or not items:
            raise cannot(node, "Fill it with one kind of value.", "it is mixed or empty")
        self.constants += [len(items), *(int(item.code) for item in items)]
        return Value(str(len(self.constants) - len(items) - 1), Kind(v.CONSTANT, tuple(kinds)))

    def words_of(self, part: Choice) -> int:
        """Their address among the constants."""
        if part.words not in self._choices:
            self._choices[part.words] = int(self.constant(part.words, ast.Pass()).code)
        return self._choices[part.words]


class Expressions(ABC):
    def __init__(self, tables: Tables) -> None:
        self.tables, self.layout = tables, tables.layout
        self.kinds: dict[str, Kind] = {}
        self.ready: set[str] = set()
        """The variables that have a value here, whichever way the code came."""
        self.locals: set[str] = set()
        self.spoilt: set[str] = set()
        """The variables that were set by code which could not be compiled."""

    @abstractmethod
    def call(self, node: ast.Call) -> Value: ...

    @abstractmethod
    def search(self, wanted: ast.expr, among: ast.expr) -> str:
        """Code for the index of an item in a list, or -1."""

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(value):
                return self.tables.constant(value, node)
            case ast.Name(name):
                return self._name(name, node)
            case ast.Tuple(items) if items:
                found = [self.value(item) for item in items]
                code = "".join(f"{self.whole(item)}, " for item in found)
                return Value(f"({code})", Kind(v.TUPLE, tuple(item.kind for item in found)))
            case ast.Attribute():
                return self._attribute(node)
            case ast.Subscript(owner, index):
                return self._subscript(self.value(owner), index, node)
            case ast.Call():
                if (called := self.call(node)).kind == v.MOVES:
                    raise cannot(node, "Write `yield from` before it.", "it yields moves")
                return called
            case ast.BinOp(left, operator, right):
                return Value(self.arithmetic(self.number(left), operator, right, node), NUMBER)
            case ast.UnaryOp(ast.USub(), operand):
                return Value(f"(0 - {self.number(operand)})", NUMBER)
            case ast.UnaryOp(ast.Not()):
                return Value(self.test(node), FLAG)
            case ast.Compare():
                return Value(self._comparison(node), FLAG)
            case ast.BoolOp(operator, operands):
                codes, kind = self.alike(operands, node)
                if kind not in (NUMBER, TEXT, CARD):
                    raise cannot(node, "Compare each part, as in len(pile) > 0.")
                word = " and " if isinstance(operator, ast.And) else " or "
                return Value(f"({word.join(codes)})", kind)
            case ast.IfExp(test, body, otherwise):
                (yes, no), kind = self.alike([body, otherwise], node)
                return Value(f"({yes} if {self.test(test)} else {no})", kind)
        raise cannot(node)

    @staticmethod
    def whole(value: Value) -> str:
        """With True as 1, so that the compiler meets one type of number."""
        is_plain = value.kind != NUMBER or value.code.isalnum() or value.code.isidentifier()
        return value.code if is_plain else f"int({value.code})"

    def of_kind(self, node: ast.expr, kind: Kind) -> str:
        value = self.value(node)
        if value.kind != kind:
            raise cannot(node, f"Use {kind.name} here.", f"it is {value.kind.name}")
        return self.whole(value)

    def number(self, node: ast.expr) -> str:
        return self.of_kind(node, NUMBER)

    def alike(self, nodes: list[ast.expr], whole: ast.AST) -> tuple[list[str], Kind]:
        values = [self.value(node) for node in nodes]
        if other := next((each for each in values if each.kind != values[0].kind), None):
            why = f"it mixes {values[0].kind.name} with {other.kind.name}"
            raise cannot(whole, "Keep to one kind of value. For no number, use -1.", why)
        return list(map(self.whole, values)), reduce(v.either, (each.kind for each in values))

    def test(self, node: ast.expr) -> str:
        match node:
            case ast.BoolOp(operator, operands):
                word = " and " if isinstance(operator, ast.And) else " or "
                return f"({word.join(map(self.test, operands))})"
            case ast.UnaryOp(ast.Not(), operand):
                return f"(not {self.test(operand)})"
            case ast.Compare():
                return self._comparison(node)
        value = self.value(node)
        if value.kind not in (NUMBER, TEXT, CARD, PILE):
            raise cannot(node, "Test one of its items.", f"{value.kind.name} is always true")
        return f"({self.length(value, node) if value.kind == PILE else value.code} != 0)"

    def arithmetic(self, left: str, operator: ast.operator, right: ast.expr, node: ast.AST) -> str:
        if not (symbol := _ARITHMETIC.get(type(operator))):
            raise cannot(node, _WHOLE)
        other = self.number(right)
        if symbol in ("//", "%"):
            return f"({left} {symbol} divisor({other}))"
        if symbol == "*":
            return f"checked_product(t, {self.tables.site(node)}, {left}, {other})"
        if left.isdigit() or other.isdigit():  # Steps so small cannot reach the limit.
            return f"({left} {symbol} {other})"
        return f"checked_sum(t, {self.tables.site(node)}, {left} {symbol} {other})"

    def length(self, value: Value, node: ast.AST) -> str:
        if value.kind == PILE:
            return f"t[{value.code} + {w.LENGTH}]"
        if value.kind.name == v.CONSTANT:
            return f"CONSTANTS[{value.code}]"
        if value.kind.name == v.TUPLE:
            return f"len({value.code})"
        if value.kind.name != v.LIST:
            raise cannot(node, "Use a pile, a list or a range.", f"it is {value.kind.name}")
        size = self.layout.fields[value.kind.field].shape[value.kind.depth]
        return f"t[{w.PLAYERS}]" if isinstance(size, str) else str(size)

    def item(self, owner: Value, index: str, node: ast.AST) -> Value:
        kind = owner.kind
        if kind == PILE:
            return Value(f"card_at(t, {owner.code}, {index})", CARD)
        if kind.name == v.CONSTANT:
            return Value(f"constant_at(CONSTANTS, {owner.code}, {index})", kind.items[0])
        if kind.name == v.TUPLE:
            if len(set(kind.items)) > 1:
                raise cannot(node, "Unpack it, as in a, b = pair.", "its items are of mixed kinds")
            return Value(
                f"{owner.code}[from_either_end({index}, {len(kind.items)})]", kind.items[0]
            )
        address = self.item_address(owner, index, node)
        return self._in_state(self.layout.fields[kind.field], address, kind.depth + 1)

    def item_address(self, owner: Value, index: str, node: ast.AST) -> str:
        size = self.length(owner, node)
        stride = self.layout.fields[owner.kind.field].strides[owner.kind.depth]
        return f"({owner.code} + within({index}, {size}){f' * {stride}' if stride > 1 else ''})"

    def read(self, part: object, address: str) -> Value:
        if isinstance(part, Choice):
            return Value(f"CONSTANTS[{self.tables.words_of(part) + 1} + t[{address}]]", TEXT)
        return Value(f"t[{address}]", NUMBER)

    def is_built_in(self, name: str) -> bool:
        """Whether a name is still Python's own here."""
        return name not in self.locals and name not in self.tables.script.names

    def _name(self, name: str, node: ast.AST) -> Value:
        if name in self.spoilt:
            raise v.Reported
        if name in self.ready:
            return Value(variable(name), self.kinds[name])
        if name in self.locals:
            raise cannot(node, "Give it a value first.", "it may have none here")
        if name not in self.tables.script.names:
            raise cannot(node, "Check its spelling.", "it is not defined")
        return self.tables.constant(self.tables.script.names[name], node)

    def _in_state(self, field: Field, address: str, depth: int) -> Value:
        if depth < len(field.shape):
            return Value(address, v.list_in(field, depth))
        return (
            Value(address, PILE) if isinstance(field.part, Pile) else self.read(field.part, address)
        )

    def owner(self, node: ast.expr) -> Value:
        """There is one game and one move, so the code for them is dropped. It must do nothing."""
        value = self.value(node)
        if value.kind in (v.GAME, v.RULES, v.MOVE) and "(" in value.code:
            raise cannot(node, "Put it in a variable first.")
        return value

    def _attribute(self, node: ast.Attribute) -> Value:
        (code, kind), name, script = self.owner(node.value), node.attr, self.tables.script
        if kind == v.GAME and name in self.layout.fields:
            field = self.layout.fields[name]
            return self._in_state(field, str(field.address), 0)
        if kind == v.GAME and name in ("players", "rules"):
            return Value(f"t[{w.PLAYERS}]", NUMBER) if name == "players" else Value("0", v.RULES)
        if kind == v.RULES and name in script.rules:
            rule = v.COLUMN_KINDS[type(script.rules[name].default)]
            return Value(f"t[{self.layout.rules[name]}]", rule)
        if kind == CARD and name in self.layout.columns:
            column = v.COLUMN_KINDS[column_kinds(script)[name]]
            return Value(f"fact(t, {code}, {self.layout.columns[name]})", column)
        if kind == CARD and name in script.marks:
            return self.read(script.marks[name], f"real({code}) + {self.layout.marks[name]}")
        if kind == v.MOVE and name == "name":
            return Value(f"t[{w.MOVE}]", TEXT)
        if kind == v.MOVE and name in self.tables.details:
            slot, detail = self.tables.details[name]
            return Value(f"detail(t, {slot})", detail)
        if kind == v.MOVE and self.tables.flaws:
            raise v.Reported
        raise cannot(node, "Check its spelling, or declare it.", f"{kind.name} has no {name}")

    def _subscript(self, owner: Value, index: ast.expr, node: ast.AST) -> Value:
        match index:
            case ast.Constant(int(at)) if owner.kind.name == v.TUPLE and at < len(owner.kind.items):
                return Value(f"{owner.code}[{int(at)}]", owner.kind.items[at])
        return self.item(owner, self.number(index), node)

    def _comparison(self, node: ast.Compare) -> str:
        operands = [node.left, *node.comparators]
        if len(node.ops) == 1 and isinstance(node.ops[0], ast.In | ast.NotIn):
            found = self._contains(operands[0], operands[1], node)
            return found if isinstance(node.ops[0], ast.In) else f"(not {found})"
        (code, *others), kind = self.alike(operands, node)
        is_ordered = kind == NUMBER or (kind.name == v.TUPLE and set(kind.items) == {NUMBER})
        symbols = _ORDER | _EQUALITY if is_ordered else _EQUALITY
        for operator, other in zip(node.ops, others, strict=True):
            if isinstance(operator, ast.Is | ast.IsNot) and kind not in (CARD, PILE):
                raise cannot(node, "Compare with == or !=.")
            if type(operator) not in symbols or not (is_ordered or kind in (TEXT, CARD, PILE)):
                raise cannot(node, "Compare numbers, such as two cards' costs.")
            code += f" {symbols[type(operator)]} {other}"
        return f"({code})"

    def _contains(self, wanted: ast.expr, among: ast.expr, node: ast.AST) -> str:
        if isinstance(among, ast.List):
            among = ast.copy_location(ast.Tuple(among.elts), among)
        if isinstance(among, ast.Call) or (pile := self.value(among)).kind != PILE:
            return f"({self.search(wanted, among)} >= 0)"
        return f"is_in(t, {self.of_kind(wanted, CARD)}, {pile.code})"


def variable(name: str) -> str:
    """Apart from every name of the translation's own."""
    return f"v_{name}"
