"""What compiled code calls: the operations on a table, and a few things that only it needs."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from sims import rng
from sims.kernel import kernel, outlined
from sims.tabletop.file.script import MOST_ROUNDS
from sims.tabletop.rules import luck, operations
from sims.tabletop.rules import words as w
from sims.tabletop.rules.operations import (
    Words,
    from_either_end,
    holds,
    look_at,
    new_move,
    real,
    winner,
)

WORDS = types.CPointer(types.int64)
RULES = types.int64(types.int64, types.int64)
"""`rules(address, request)` gives the number of legal moves, or 1; and 0 if the file fails."""
Rules = Callable[[int, int], int]

_WIDEST = 10**18
"""Two such numbers still add up within 64 bits."""
_LONG = ("insert", "extend", "shuffle", "imagine", "remove", "_pick_out", "_lose_track")

OPERATIONS = {
    name: (outlined if name in _LONG else kernel)(function)
    for name, function in vars(operations).items()
    if getattr(function, "__module__", "") == operations.__name__
}


def _derive(key: Any, number: Any) -> Any:
    return lambda key, number: rng.derive(key, number)


overload(luck.derive, inline="always", strict=False)(_derive)


def _words_at(context: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(WORDS))

    return WORDS(types.int64), generate


def _room(context: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once(builder, ir.IntType(64), size=w.MOST_CARDS)

    return WORDS(), generate


words_at: Callable[[int], Words] = intrinsic(_words_at)
room: Callable[[], Words] = intrinsic(_room)
"""Space on the stack for a pile's cards."""


@kernel
def checked_sum(t: Words, site: int, total: int) -> int:
    if abs(total) > _WIDEST:
        t[w.TOO_LARGE] = site
        raise OverflowError
    return total


@kernel
def checked_product(t: Words, site: int, one: int, other: int) -> int:
    if abs(float(one) * float(other)) > _WIDEST:
        t[w.TOO_LARGE] = site
        raise OverflowError
    return one * other


@kernel
def divisor(number: int) -> int:
    if number == 0:
        raise ZeroDivisionError
    return number


@kernel
def go_round(t: Words) -> None:
    t[w.ROUNDS] += 1
    if t[w.ROUNDS] > MOST_ROUNDS:
        raise RuntimeError


@kernel
def fact(t: Words, card: int, column: int) -> int:
    row = look_at(t, real(card))
    value: int = t[t[w.FACTS_AT] + row * t[w.FACTS_SIZE] + column]
    return value


@kernel
def ranked(t: Words, best: int, seats: int, seat: int, score: int) -> tuple[int, int, int]:
    """With one more seat's score: the highest so far, the seats that have it, and the next seat."""
    if score > best:
        best, seats = score, 0
    return best, seats | winner(t, seat) * (score == best), seat + 1


@kernel
def listed(t: Words, pile: int, cards: Words) -> Words:
    """A loop goes over a copy, so that it may move the cards."""
    start = t[pile + w.START]
    for index in range(t[pile + w.LENGTH]):
        cards[index] = t[start + index]
    return cards


@kernel
def is_in(t: Words, card: int, pile: int) -> bool:
    return holds(t, pile, card)


@kernel
def blank_move(t: Words, details: int) -> int:
    move = new_move(t)
    for slot in range(1, 1 + details):
        t[move + slot] = w.MISSING
    return move


@kernel
def constant_at(constants: Any, address: int, index: int) -> int:
    item: int = constants[address + 1 + from_either_end(index, constants[address])]
    return item


@kernel
def place_of(constants: Any, address: int, item: int) -> int:
    for index in range(constants[address]):
        if constants[address + 1 + index] == item:
            return index
    raise ValueError("this is not one of the choices")


@kernel
def some(extreme: int) -> int:
    if abs(extreme) == -w.MISSING:
        raise ValueError("min or max of nothing")
    return extreme
