"""Records without allocation: on the stack, copied in parts, or left untouched until used."""

import mmap
from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from sims.kernel import R, dtype_of, type_of


def on_stack(fields: type[R]) -> Callable[[], R]:
    """A compiled function that gives a record, not zeroed, which lasts until its caller returns."""
    kind = type_of(fields)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        words = cgutils.alloca_once(builder, ir.IntType(64), size=-(-kind.size // 8))
        return builder.bitcast(words, context.get_value_type(kind))

    def make(context: Any) -> Any:
        return kind(), generate

    return cast(Callable[[], R], intrinsic(make))


def _copy_bytes(context: Any, target: Any, source: Any, offset: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        *records, offset, size = arguments
        starts = [builder.bitcast(each, cgutils.voidptr_t) for each in records]
        cgutils.raw_memcpy(builder, *(builder.gep(each, [offset]) for each in starts), size, 1)
        return context.get_dummy_value()

    if not isinstance(target, types.Record) or target.size != source.size:
        return None
    return types.none(target, source, types.int64, types.int64), generate


copy_bytes: Callable[[Any, Any, int, int], None] = intrinsic(_copy_bytes)
"""`copy_bytes(target, source, offset, size)`, between two records of one kind."""


def offset_of(fields: Any, name: str) -> int:
    layout: Any = dtype_of(fields).fields
    return int(layout[name][1])


def fixed_field(fields: Any, name: str) -> Callable[[Any], int]:
    """A compiled function that reads a whole number which no compiled code ever writes.

    The compiler then keeps what it has learned of the number, whatever is stored meanwhile.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        offset = offset_of(fields, name)
        number = builder.load(
            cgutils.get_record_member(builder, arguments[0], offset, ir.IntType(64))
        )
        number.set_metadata("invariant.load", builder.module.add_metadata([]))
        return number

    def read(context: Any, record: Any) -> Any:
        is_such_a_record = getattr(record, "size", None) == dtype_of(fields).itemsize
        return (types.int64(record), generate) if is_such_a_record else None

    return cast(Callable[[Any], int], intrinsic(read))


def new_sparse(fields: type[R]) -> R:
    """A large zeroed record, of which only the pages that are written take up memory."""
    dtype = dtype_of(fields)
    return cast(R, np.frombuffer(mmap.mmap(-1, dtype.itemsize), dtype)[0])
