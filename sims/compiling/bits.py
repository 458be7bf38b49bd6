"""Single machine instructions on 64-bit words, for compiled code.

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


def _count_below(context: Any, array: Any, count: Any, word: Any) -> Any:
    lanes = ir.VectorType(ir.IntType(64), 8)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        count, word = arguments[1:]
        spread = builder.insert_element(lanes(None), word, ir.IntType(32)(0))
        spread = builder.shuffle_vector(spread, spread, ir.VectorType(ir.IntType(32), 8)(None))
        total = cgutils.alloca_once_value(builder, word.type(0))
        with cgutils.for_range_slice(builder, word.type(0), count, word.type(8)) as (start, _):
            address = builder.bitcast(builder.gep(data, [start]), lanes.as_pointer())
            lower = builder.icmp_signed("<", builder.load(address, align=8), spread)
            found = builder.ctpop(builder.zext(builder.bitcast(lower, ir.IntType(8)), word.type))
            builder.store(builder.add(builder.load(total), found), total)
        return builder.load(total)

    return types.int64(array, types.int64, types.int64), generate


count_below: Callable[[Any, int, int], int] = intrinsic(_count_below)
"""How many of an array's first words are below a word. It reads them eight at a time, so the
array must be padded with large words."""
