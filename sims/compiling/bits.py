"""Single machine instructions on 64-bit words, and hints to the compiler, for compiled code.

Words are `int64` throughout, because numba turns a mix of `int64` and `uint64` into floats.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def _instruction(emit: Callable[..., Any]) -> Callable[..., int]:
    """A compiled function of one or two words. `emit` takes an LLVM builder and the words."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return emit(builder, *arguments)

    def unary(context: Any, a: Any) -> Any:
        return types.int64(types.int64), generate

    def binary(context: Any, a: Any, b: Any) -> Any:
        return types.int64(types.int64, types.int64), generate

    return cast(Callable[..., int], intrinsic(unary if emit.__code__.co_argcount == 2 else binary))


def _high_product(builder: Any, a: Any, b: Any) -> Any:
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(a, wide), builder.zext(b, wide))
    return builder.trunc(builder.lshr(product, wide(64)), a.type)


_DEFINED_AT_ZERO = ir.IntType(1)(0)

count_bits = _instruction(lambda builder, word: builder.ctpop(word))
lowest_bit = _instruction(lambda builder, word: builder.cttz(word, _DEFINED_AT_ZERO))
"""The place of the lowest set bit; 64 for 0."""
highest_bit = _instruction(
    lambda builder, word: builder.sub(word.type(63), builder.ctlz(word, _DEFINED_AT_ZERO))
)
"""The place of the highest set bit; -1 for 0."""
shift_right = _instruction(lambda builder, word, places: builder.lshr(word, places))
"""Shift in zeros, where `>>` would copy the sign."""
wrapping_sum = _instruction(lambda builder, a, b: builder.add(a, b))
wrapping_product = _instruction(lambda builder, a, b: builder.mul(a, b))
"""These two may overflow, which the compiler assumes that `+` and `*` never do."""
high_product = _instruction(_high_product)
"""The upper word of the unsigned 128-bit product."""


def _select(context: Any, condition: Any, if_so: Any, if_not: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        chosen = builder.select(*arguments)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return types.int64(types.boolean, types.int64, types.int64), generate


either: Callable[[bool, int, int], int] = intrinsic(_select)
"""`either(condition, a, b)` is `a if condition else b`, but both are worked out and there is no
branch. That is faster where the dice decide, since the processor cannot predict them."""


def _rarely(context: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        holds = context.is_true(builder, value, arguments[0])
        kind = ir.FunctionType(holds.type, [holds.type, holds.type])
        expect = cgutils.get_or_insert_function(builder.module, kind, "llvm.expect.i1")
        return builder.call(expect, [holds, holds.type(0)])

    return types.boolean(value), generate


rarely: Callable[[int], bool] = intrinsic(_rarely)
"""The truth of a number, for an `if` whose branch should be kept out of the hot path's way."""


def _assume(context: Any, fact: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.assume(arguments[0])
        return context.get_dummy_value()

    return types.none(types.boolean), generate


assume: Callable[[bool], None] = intrinsic(_assume)
"""A promise to the compiler, which drops the code for the other case. It must be true."""

RANKED_AT_ONCE = 16


def _rank_words(context: Any, words: Any, count: Any, first: Any, ranks: Any) -> Any:
    lanes = ir.VectorType(ir.IntType(64), RANKED_AT_ONCE)
    first_lane = ir.VectorType(ir.IntType(32), RANKED_AT_ONCE)(None)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        source = context.make_array(words)(context, builder, arguments[0]).data
        target = context.make_array(ranks)(context, builder, arguments[3]).data
        start = builder.bitcast(builder.gep(source, [arguments[2]]), lanes.as_pointer())
        ranked = builder.load(start, align=8)
        totals = cgutils.alloca_once_value(builder, lanes(None))
        with cgutils.for_range(builder, arguments[1]) as loop:
            word = builder.load(builder.gep(source, [loop.index]))
            spread = builder.insert_element(lanes(None), word, ir.IntType(32)(0))
            spread = builder.shuffle_vector(spread, spread, first_lane)
            is_above = builder.sext(builder.icmp_signed(">", ranked, spread), lanes)
            builder.store(builder.sub(builder.load(totals), is_above), totals)
        end = builder.bitcast(builder.gep(target, [arguments[2]]), lanes.as_pointer())
        builder.store(builder.load(totals), end, align=8)
        return context.get_dummy_value()

    return types.none(words, types.int64, types.int64, ranks), generate


rank_words: Callable[[Any, int, int, Any], None] = intrinsic(_rank_words)
"""`rank_words(words, count, first, ranks)`: for `RANKED_AT_ONCE` words from `first` on, how many of
the first `count` are lower. Both arrays need room for them all."""
