"""The compiled code that stands between an engine and a designer's function."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.extending import intrinsic, overload

from sims.kernel import kernel, type_of


def by_score(kit: Any, score: Callable[..., Any], weight_names: Sequence[str]) -> Any:
    """A `choose` that takes the option with the highest score, and the first among equals."""
    named = _named_copy(weight_names)
    as_score = _result("score", "a number", (types.Integer, types.Float, types.Boolean), np.float64)

    @kernel
    def choose(view: Any, rules: Any, weights: Any, scratch: Any, rng: Any) -> Any:
        own_view, own_weights = kit.private_view(view, scratch), named(weights)
        best, highest = -1, -math.inf
        for index in range(kit.list_options(view, rules, scratch)):
            option = kit.option_at(view, rules, scratch, index)
            action = np.int64(option["action"])
            value = as_score(score(own_view, option, own_weights))
            if math.isnan(value):
                raise ValueError("score returned NaN, which is not a number")
            if index == 0 or value > highest:
                best, highest = action, value  # type: ignore[assignment]
        return best

    return choose


def by_choice(kit: Any, own_choose: Callable[..., Any], weight_names: Sequence[str]) -> Any:
    named = _named_copy(weight_names)
    as_action = _result("choose", "an action", (types.Integer,), np.int64)

    @kernel
    def choose(view: Any, rules: Any, weights: Any, scratch: Any, rng: Any) -> Any:
        own_view = kit.private_view(view, scratch)
        return as_action(own_choose(own_view, rules, named(weights), scratch, rng))

    return choose


def _named_copy(names: Sequence[str]) -> Any:
    """Copies weights to the stack, so that a write to them cannot reach a later game."""
    record = type_of(np.dtype([(name, np.float64) for name in names], align=True))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        copy = cgutils.alloca_once(builder, context.get_data_type(record))
        copy.align = 8
        cgutils.raw_memcpy(builder, copy, arguments[0], cgutils.intp_t(record.size), 1)
        return copy

    def named_copy(context: Any, weights: Any) -> Any:
        return record(weights), generate

    return intrinsic(named_copy)


def _result(function: str, wanted: str, kinds: tuple[Any, ...], convert: Any) -> Any:
    """Checks what a designer's function returned, where a plain cast would hide a slip."""
    nothing = f"{function} reached its end without a `return`"

    def check(value: Any) -> Any:
        if value is None:
            raise ValueError(nothing)
        return convert(value + 0)  # Arithmetic unwraps a value that might have been None.

    def select(value):  # type: ignore[no-untyped-def]
        if not isinstance(value.type if isinstance(value, types.Optional) else value, kinds):
            raise TypingError(f"{function} must return {wanted}, not <{value}>")
        return check

    check.__annotations__.clear()  # Numba wants the two signatures to match exactly.
    overload(check)(select)
    return check
