"""The network's 64 units as one value in compiled code, held in vector registers.

Every operation is plain IEEE arithmetic, lane by lane, and `dot` adds its lanes in a fixed order.
So a processor with wider or narrower vectors gives the same bits.
"""

# mypy: allow-untyped-decorators

import operator
from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

UNITS = 64
ROW_BYTES = 4 * UNITS

_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)
_VECTOR = ir.VectorType(_FLOAT, UNITS)


class Units(Protocol):
    def __add__(self, other: "Units | float") -> "Units": ...
    def __sub__(self, other: "Units | float") -> "Units": ...
    def __mul__(self, other: "Units | float") -> "Units": ...
    def __truediv__(self, other: "Units | float") -> "Units": ...


def aligned(size: int) -> NDArray[np.uint8]:
    """Zeroed bytes that start on a cache line, where vectors load fastest."""
    memory = np.zeros(size + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + size]


def new_rows(count: int) -> NDArray[np.float32]:
    return aligned(count * ROW_BYTES).view(np.float32).reshape(count, UNITS)


class _UnitsType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Units")


_UNITS = _UnitsType()


@register_model(_UnitsType)
def _model(manager: Any, kind: _UnitsType) -> Any:
    return models.PrimitiveModel(manager, kind, _VECTOR)


def _lanes(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INDEX, len(lanes))(lanes))


def _as_vector(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    """A number stands for itself in every lane."""
    if kind == _UNITS:
        return value
    number = context.cast(builder, value, kind, types.float32)
    return _lanes(builder, builder.insert_element(_VECTOR(None), number, _INDEX(0)), [0] * UNITS)


def _operator(symbols: tuple[Any, Any], instruction: str) -> None:
    def declare(context: Any) -> Any:
        return lambda a, b: a if a == _UNITS and (b == a or isinstance(b, types.Number)) else None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        other = _as_vector(context, builder, arguments[1], signature.args[1])
        return getattr(builder, instruction)(arguments[0], other)

    for symbol in symbols:
        type_callable(symbol)(declare)
        for second in (_UnitsType, types.Number):
            lower_builtin(symbol, _UnitsType, second)(generate)


_operator((operator.add, operator.iadd), "fadd")
_operator((operator.sub, operator.isub), "fsub")
_operator((operator.mul, operator.imul), "fmul")
_operator((operator.truediv, operator.itruediv), "fdiv")


def _holds_units(cells: Any) -> bool:
    return isinstance(cells, types.Array) and (cells.dtype, cells.ndim) == (types.float32, 1)


def _pointer(context: Any, builder: Any, kind: Any, cells: Any) -> Any:
    data = context.make_array(kind)(context, builder, cells).data
    return builder.bitcast(data, _VECTOR.as_pointer())


def _zeros(context: Any) -> Any:
    return _UNITS(), lambda *_: _VECTOR(None)


def _get(context: Any, cells: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_pointer(context, builder, signature.args[0], arguments[0]), align=4)

    return (_UNITS(cells), generate) if _holds_units(cells) else None


def _put(context: Any, cells: Any, units: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = _pointer(context, builder, signature.args[0], arguments[0])
        builder.store(arguments[1], pointer, align=4)
        return context.get_dummy_value()

    return (types.none(cells, _UNITS), generate) if _holds_units(cells) else None


def _get_after(context: Any, record: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        start = builder.bitcast(arguments[0], ir.IntType(8).as_pointer())
        end = builder.gep(start, [_INDEX(record.size)])
        rows = builder.bitcast(end, _VECTOR.as_pointer())
        return builder.load(builder.gep(rows, [arguments[1]]), align=4)

    return _UNITS(record, types.int64), generate


def _dot(context: Any, a: Any, b: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        total, width = builder.fmul(*arguments), UNITS
        while width := width // 2:
            halves = (_lanes(builder, total, list(range(at, at + width))) for at in (0, width))
            total = builder.fadd(*halves)
        return builder.fpext(builder.extract_element(total, _INDEX(0)), ir.DoubleType())

    return types.float64(_UNITS, _UNITS), generate


def _where_active(context: Any, total: Any, units: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        floor = _VECTOR([_FLOAT(-(2.0**100))] + [_FLOAT(0.0)] * (UNITS - 1))
        active = builder.fcmp_ordered(">", arguments[0], floor)
        return builder.select(active, arguments[1], _VECTOR(None))

    return _UNITS(_UNITS, _UNITS), generate


def _square_root(context: Any, units: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind, name = ir.FunctionType(_VECTOR, [_VECTOR]), f"llvm.sqrt.v{UNITS}f32"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)

    return _UNITS(_UNITS), generate


zeros: Callable[[], Units] = intrinsic(_zeros)

get: Callable[[Any], Units] = intrinsic(_get)
"""`get(cells)` reads an array of 64 `float32`, such as a field of a record."""

put: Callable[[Any, Units], None] = intrinsic(_put)
"""`put(cells, units)` writes one."""

get_after: Callable[[Any, int], Units] = intrinsic(_get_after)
"""`get_after(record, index)` reads one of the rows that follow a record in memory."""

dot: Callable[[Units, Units], float] = intrinsic(_dot)

where_active: Callable[[Units, Units], Units] = intrinsic(_where_active)
"""`where_active(total, units)` keeps the lanes where `total` is above 0, and zeroes the rest.

The first lane is always active, which gives the network one plain linear unit.
"""

square_root: Callable[[Units], Units] = intrinsic(_square_root)
