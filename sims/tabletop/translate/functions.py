"""Translates one function, for one kind of value in each of its arguments."""

import ast
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from sims.tabletop.file.faults import Flaw
from sims.tabletop.file.script import is_print
from sims.tabletop.parts import Choice, Move, Pile
from sims.tabletop.rules import words as w
from sims.tabletop.rules.plain import ENDINGS
from sims.tabletop.translate import values as v
from sims.tabletop.translate.expressions import Expressions, Tables, variable
from sims.tabletop.translate.values import CARD, NUMBER, PILE, TEXT, Kind, Value, cannot

_ONE_KIND = "Keep to one kind of value. For no number, use -1."
_Way = tuple[ast.expr, Callable[[], bool]]
"""A test, and what writes the code under it and says whether that can reach its end."""


def _set_in(code: ast.AST) -> set[str]:
    """The variables that it sets, without the ones that belong to a comprehension."""
    nodes = list(ast.walk(code))
    names = [n for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    inner = [n for n in nodes if isinstance(n, ast.comprehension)]
    hidden = {id(name) for loop in inner for name in ast.walk(loop.target)}
    return {name.id for name in names if id(name) not in hidden}


class Statements(Expressions):
    def __init__(self, tables: Tables, arguments: dict[str, Kind], is_result: bool = False) -> None:
        super().__init__(tables)
        self.kinds, self.ready, self.locals = dict(arguments), set(arguments), set(arguments)
        self.lines: list[str] = []
        self.returns: Kind | None = None
        self.is_whole = True
        """Whether every statement could be translated."""
        self._is_result = is_result
        """If so, it returns the seats that won."""
        self._depth, self._temporaries, self._moves_cards = 1, 0, True
        self._at_breaks: list[list[set[str]]] = []
        """For each loop around this code, the variables that are ready at each `break`."""

    @abstractmethod
    def winners(self, node: ast.expr) -> str:
        """Code for the seats that won, from a seat, from scores or from a helper's result."""

    def body(self, function: ast.FunctionDef) -> None:
        self.locals |= _set_in(function)
        if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(function)):
            self.returns = v.MOVES
        if self.block(function.body) and self.is_whole:
            if self.returns not in (None, CARD, v.MOVES) and not self._is_result:
                raise cannot(function, "End it with a `return`.", "it can end with no value")
            self._return(None, function)

    def emit(self, line: str) -> None:
        self.lines.append("    " * self._depth + line)

    @contextmanager
    def indented(self, header: str) -> Iterator[None]:
        self.emit(header)
        self._depth += 1
        self.emit("pass")
        yield
        self._depth -= 1

    def hold(self, value: Value) -> Value:
        """Work a value out once, here."""
        self._temporaries += 1
        self.emit(f"held{self._temporaries} = {self.whole(value)}")
        return Value(f"held{self._temporaries}", value.kind)

    def block(self, statements: Sequence[ast.stmt]) -> bool:
        """Whether the code can reach its end."""
        return all(self._noting_flaws(each) for each in statements if not is_print(each))

    def _noting_flaws(self, node: ast.stmt) -> bool:
        """Goes on after a flaw, so that the designer hears of them all at once."""
        try:
            return self._statement(node)
        except (Flaw, v.Reported) as error:
            self.tables.flaws += [error] if isinstance(error, Flaw) else []
        self.is_whole = False
        self.spoilt |= _set_in(node)
        if isinstance(node, ast.If | ast.For | ast.While):
            with self._looping("while True:"):  # Never compiled: it takes any `break` below.
                self.block(node.body)
                self.block(node.orelse)
        return True

    def _statement(self, node: ast.stmt) -> bool:
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()):
                pass
            case ast.Expr(ast.Yield(move)):
                self._offer(move, node)
            case ast.Expr(ast.YieldFrom(ast.Call() as call)):
                if (called := self.call(call)).kind != v.MOVES:
                    raise cannot(node, "Call a function that yields each move.")
                self.emit(called.code)
            case ast.Expr(value):
                self.emit(self.value(value).code)
            case ast.Assign(targets, value):
                held = self.hold(self.value(value))
                for target in targets:
                    self.assign(target, held)
            case ast.AnnAssign(target, _, ast.expr() as value):
                self.assign(target, self.hold(self.value(value)))
            case ast.AugAssign():
                self._update(node)
            case ast.If():
                return self._if(node)
            case ast.For(target, among, body, []):
                self.loop(target, among, lambda: self.block(body), node)
            case ast.While(test, body, []):
                return self._while(test, body)
            case ast.Assert(test):
                self.emit(f"if not {self.test(test)}: raise AssertionError")
            case ast.Return(value):
                self._return(value, node)
                return False
            case ast.Break():
                self._at_breaks[-1].append(set(self.ready))
                self.emit("break")
                return False
            case ast.Continue() | ast.Raise():
                self.emit("raise RuntimeError" if isinstance(node, ast.Raise) else "continue")
                return False
            case ast.For() | ast.While():
                raise cannot(node, "Set a variable in place of the loop's `else`.")
            case _:
                raise cannot(node)
        return True

    def _if(self, node: ast.If) -> bool:
        """An `elif` stays one, since Python allows only so much indentation."""
        ways: list[_Way] = [(node.test, partial(self.block, node.body))]
        while len(node.orelse) == 1 and isinstance(node.orelse[0], ast.If):
            node = node.orelse[0]
            ways.append((node.test, partial(self.block, node.body)))
        return self._branch(ways, partial(self.block, node.orelse))

    def _branch(self, ways: Sequence[_Way], otherwise: Callable[[], bool]) -> bool:
        before, after = self.ready, []
        for at, (test, write) in enumerate([*ways, (None, otherwise)]):
            self.ready = set(before)
            with self.indented(f"{'elif' if at else 'if'} {self.test(test)}:" if test else "else:"):
                after += [self.ready] if write() else []
        self.ready = set.intersection(*after) if after else before
        return bool(after)

    @contextmanager
    def _looping(self, header: str) -> Iterator[list[set[str]]]:
        self._at_breaks.append([])
        with self.indented(header):
            yield self._at_breaks[-1]
        self._at_breaks.pop()

    def _while(self, test: ast.expr, body: list[ast.stmt]) -> bool:
        before = set(self.ready)
        with self._looping(f"while {self.test(test)}:") as at_breaks:
            self.emit("go_round(t)")
            self.block(body)
        ways_out = at_breaks if isinstance(test, ast.Constant) and test.value else [before]
        self.ready = set.intersection(*ways_out) if ways_out else before
        if not ways_out:
            self.emit("raise RuntimeError")
        return bool(ways_out)

    def loop(
        self, target: ast.expr, among: ast.expr, body: Callable[[], object], whole: ast.AST
    ) -> None:
        """If the `whole` loop may move cards, it goes over a copy of its pile."""
        before, self._moves_cards = set(self.ready), self.tables.may_move_cards(whole)
        header, item = self._items(among)
        with self._looping(header):
            self.assign(target, item)
            body()
        self.ready = before

    def _items(self, among: ast.expr) -> tuple[str, Value]:
        """The first line of a loop, and the item within it."""
        self._temporaries += 1
        at = f"at{self._temporaries}"
        match among:
            case ast.Call(ast.Name("enumerate"), [inner], []) if self.is_built_in("enumerate"):
                count, item = self._indexed(inner, at)
                item = Value(f"({at}, {item.code})", Kind(v.TUPLE, (NUMBER, item.kind)))
            case ast.Call(ast.Name("range"), [_, *more] as ends, []) if (
                self.is_built_in("range") and len(more) < 3
            ):
                return f"for {at} in range({', '.join(map(self.number, ends))}):", Value(at, NUMBER)
            case _:
                count, item = self._indexed(among, at)
        return f"for {at} in range({count}):", item

    def _indexed(self, among: ast.expr, at: str) -> tuple[str, Value]:
        match among:
            case ast.Call(ast.Name("reversed"), [inner], []) if self.is_built_in("reversed"):
                last = self.hold(Value("0", NUMBER)).code
                count, item = self._indexed(inner, f"({last} - {at})")
                self.emit(f"{last} = {count} - 1")
                return count, item
            case ast.Call(ast.Name("range"), [end], []) if self.is_built_in("range"):
                return self.hold(Value(self.number(end), NUMBER)).code, Value(at, NUMBER)
            case ast.List(items):
                among = ast.copy_location(ast.Tuple(items), among)
        owner = self.hold(self.value(among))
        count = self.hold(Value(self.length(owner, among), NUMBER)).code
        if owner.kind != PILE:
            return count, self.item(owner, at, among)
        if not self._moves_cards:
            start = self.hold(Value(f"t[{owner.code} + {w.START}]", PILE))
            return count, Value(f"t[{start.code} + {at}]", CARD)
        cards = self.hold(Value(f"listed(t, {owner.code}, room())", PILE))
        return count, Value(f"{cards.code}[{at}]", CARD)

    def assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name):
            if (kind := self.kinds.setdefault(target.id, value.kind)) != value.kind:
                why = f"it is {kind.name} in one place and {value.kind.name} here"
                raise cannot(target, "Use two variables. For no number, use -1.", why)
            self.kinds[target.id] = v.either(kind, value.kind)
            self.emit(f"{variable(target.id)} = {self.whole(value)}")
            self.ready.add(target.id)
        elif isinstance(target, ast.Tuple):
            self._unpack(target, self.hold(value))
        else:
            self._store(*self._place(target), value, target)

    def _unpack(self, target: ast.Tuple, value: Value) -> None:
        count = len(target.elts)
        if value.kind.name == v.TUPLE and len(value.kind.items) == count:
            items = [Value(f"{value.code}[{at}]", k) for at, k in enumerate(value.kind.items)]
        else:
            self.emit(f"if {self.length(value, target)} != {count}: raise ValueError")
            items = [self.hold(self.item(value, str(at), target)) for at in range(count)]
        for name, item in zip(target.elts, items, strict=True):
            self.assign(name, item)

    def _place(self, target: ast.expr) -> tuple[object, str]:
        """The Number or Choice that can be set, and its address."""
        script, fields = self.tables.script, self.layout.fields
        match target:
            case ast.Attribute(node, name):
                code, kind = self.owner(node)
                if kind == CARD and name in script.marks:
                    return script.marks[name], f"real({code}) + {self.layout.marks[name]}"
                field = fields.get(name) if kind == v.GAME else None
                if field and not field.shape and not isinstance(field.part, Pile):
                    return field.part, str(field.address)
            case ast.Subscript(node, index) if field := fields.get(
                (owner := self.value(node)).kind.field
            ):
                if owner.kind.depth == len(field.shape) - 1 and not isinstance(field.part, Pile):
                    return field.part, self.item_address(owner, self.number(index), target)
        raise cannot(target, "Set a Number or a Choice that State or Card declares.")

    def _store(self, part: object, address: str, value: Value, node: ast.AST) -> None:
        if value.kind != (kind := TEXT if isinstance(part, Choice) else NUMBER):
            raise cannot(node, f"Give it {kind.name}.", f"it is given {value.kind.name}")
        if isinstance(part, Choice):
            words = self.tables.words_of(part)
            self.emit(f"t[{address}] = place_of(CONSTANTS, {words}, {value.code})")
        else:
            self.emit(f"store(t, {address}, {self.whole(value)})")

    def _update(self, node: ast.AugAssign) -> None:
        if isinstance(node.target, ast.Name):
            changed = self.arithmetic(self.number(node.target), node.op, node.value, node)
            self.assign(node.target, Value(changed, NUMBER))
            return
        part, address = self._place(node.target)
        address = self.hold(Value(address, PILE)).code
        changed = self.arithmetic(f"t[{address}]", node.op, node.value, node)
        self._store(part, address, Value(changed, NUMBER), node)

    def _offer(self, move: ast.expr | None, node: ast.stmt) -> None:
        match move:
            case ast.Call(ast.Name(maker), [name], keywords) if (
                self.tables.script.names.get(maker) is Move and maker not in self.locals
            ):
                slots = {0: self.hold(Value(self.of_kind(name, TEXT), TEXT)).code}
            case _:
                raise cannot(node, 'Write yield Move("its name", card=card).')
        details = self.tables.details
        for keyword in keywords:
            value = self.hold(self.value(keyword.value))
            slot, kind = details.setdefault(keyword.arg or "", (len(details) + 1, value.kind))
            if value.kind != kind or kind not in (NUMBER, TEXT, CARD) or not keyword.arg:
                fix = "A detail is a number, text or a card, and the same in every move."
                raise cannot(keyword, f"{fix} One named `card` is a card.")
            if slot >= w.MOVE_SIZE:
                raise cannot(keyword, "Use at most six names for details, besides `card`.")
            slots[slot] = value.code
        self.emit("move = blank_move(t, DETAILS)")
        for slot, code in slots.items():
            self.emit(f"t[move + {slot}] = {code}")

    def _return(self, node: ast.expr | None, whole: ast.stmt) -> None:
        if self._is_result:
            self._return_winners(node)
            return
        value = (
            self.value(node) if node else Value("0", v.MOVES if self.returns == v.MOVES else CARD)
        )
        self.returns = self.returns or value.kind
        if value.kind != self.returns:
            why = f"it gives {value.kind.name}, and {self.returns.name} elsewhere"
            raise cannot(whole, _ONE_KIND, why)
        self.returns = v.either(self.returns, value.kind)
        self.emit(f"return {self.whole(value)}")

    def _return_winners(self, node: ast.expr | None) -> bool:
        self.returns = NUMBER
        match node:
            case None | ast.Constant(None):
                self.emit(f"return {w.GOING_ON}")
            case ast.Constant(str(word)) if word in ENDINGS:
                self.emit(f"return ending(t, *{ENDINGS[word]})")
            case ast.IfExp(test, yes, no):
                self._branch(
                    [(test, partial(self._return_winners, yes))], partial(self._return_winners, no)
                )
            case _:
                self.emit(f"return {self.winners(node)}")
        return False
