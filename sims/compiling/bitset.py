"""Sets of up to 256 small numbers, as values in compiled code.

A `StoredSet` lives in a record, and `load` reads it into a `BitSet`, which has `&`, `|`, `-`,
truth and iteration from the lowest member. None of these allocates, and only iteration branches.
"""

# mypy: allow-untyped-decorators

import operator
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import Annotated, Any, Protocol, TypedDict, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils, imputils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from sims.kernel import R, dtype_of, kernel, overlay

CAPACITY = 256
ABSENT = CAPACITY
"""The lowest and the highest member of an empty set."""

_WORD = ir.IntType(64)
_DEFINED_AT_ZERO = ir.IntType(1)(0)


class StoredSet(TypedDict):
    words: Annotated[Any, np.int64, CAPACITY // 64]


class BitSet(Protocol):
    def __and__(self, other: "BitSet") -> "BitSet": ...
    def __or__(self, other: "BitSet") -> "BitSet": ...
    def __sub__(self, other: "BitSet") -> "BitSet": ...
    def __bool__(self) -> bool: ...
    def __iter__(self) -> Iterator[int]: ...


def fill(stored: StoredSet, members: Iterable[int]) -> None:
    """Write a set from Python."""
    bits = sum(1 << member for member in set(members))
    stored["words"] = np.frombuffer(bits.to_bytes(CAPACITY // 8, "little"), "<i8")


def members_of(stored: StoredSet) -> list[int]:
    """Read a set from Python."""
    bits = np.unpackbits(stored["words"].astype("<i8").view(np.uint8), bitorder="little")
    return np.flatnonzero(bits).tolist()


def narrow_overlay(fields: type[R]) -> Callable[[R], R]:
    """The same layout with only the first word of each set in sight.

    Where no member reaches 64, code compiled for this record does a quarter of the work.
    """
    return overlay(_narrowed(dtype_of(fields)))


def _narrowed(record: np.dtype[Any]) -> np.dtype[Any]:
    if record.subdtype:
        return np.dtype((_narrowed(record.subdtype[0]), record.subdtype[1]))
    if not record.fields:
        return record
    formats = [_narrowed(field[0]) for field in record.fields.values()]
    layout = {
        "names": list(record.fields),
        "formats": [(np.int64, (1,))] if record == dtype_of(StoredSet) else formats,
        "offsets": [field[1] for field in record.fields.values()],
        "itemsize": record.itemsize,
    }
    return cast(np.dtype[Any], np.dtype(cast(Any, layout), align=True))


class _SetType(types.IterableType):  # type: ignore[misc]
    def __init__(self, words: int) -> None:
        self.words = words
        super().__init__(f"BitSet({64 * words})")

    @property
    def iterator_type(self) -> Any:
        return _IteratorType(self.words)


class _IteratorType(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, words: int) -> None:
        self.words = words
        super().__init__(f"BitSetIterator({64 * words})", types.int64)


@register_model(_SetType)
def _set_model(manager: Any, kind: _SetType) -> Any:
    return models.PrimitiveModel(manager, kind, ir.ArrayType(_WORD, kind.words))


@register_model(_IteratorType)
def _iterator_model(manager: Any, kind: _IteratorType) -> Any:
    return models.PrimitiveModel(manager, kind, ir.ArrayType(_WORD, kind.words).as_pointer())


def _words(builder: Any, value: Any) -> list[Any]:
    return cast(list[Any], cgutils.unpack_tuple(builder, value))


def _any(builder: Any, value: Any) -> Any:
    return builder.icmp_unsigned("!=", reduce(builder.or_, _words(builder, value)), _WORD(0))


def _end(builder: Any, value: Any, highest: bool) -> Any:
    found = _WORD(ABSENT)
    words = list(enumerate(_words(builder, value)))
    for index, word in words if highest else reversed(words):
        if highest:
            place = builder.xor(builder.ctlz(word, _DEFINED_AT_ZERO), _WORD(63 + 64 * index))
        else:
            place = builder.add(builder.cttz(word, _DEFINED_AT_ZERO), _WORD(64 * index))
        found = builder.select(builder.icmp_unsigned("!=", word, _WORD(0)), place, found)
    return found


def _operator(symbol: Any, combine: Callable[[Any, Any, Any], Any]) -> None:
    @type_callable(symbol)
    def declare(context: Any) -> Any:
        return lambda a, b: a if isinstance(a, _SetType) and a == b else None

    @lower_builtin(symbol, _SetType, _SetType)
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pairs = zip(*(_words(builder, each) for each in arguments), strict=True)
        return cgutils.pack_array(builder, [combine(builder, a, b) for a, b in pairs])


_operator(operator.and_, lambda builder, a, b: builder.and_(a, b))
_operator(operator.or_, lambda builder, a, b: builder.or_(a, b))
_operator(operator.sub, lambda builder, a, b: builder.and_(a, builder.not_(b)))

for _truth in (bool, operator.not_):
    type_callable(_truth)(lambda _: lambda a: types.boolean if isinstance(a, _SetType) else None)
lower_builtin(bool, _SetType)(lambda _, builder, __, values: _any(builder, *values))
lower_builtin(operator.not_, _SetType)(
    lambda _, builder, __, values: builder.not_(_any(builder, *values))
)


@lower_builtin("getiter", _SetType)
def _begin(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return cgutils.alloca_once_value(builder, arguments[0])


@lower_builtin("iternext", _IteratorType)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _advance(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    """Take the lowest member of the first word that has one."""
    found = builder.append_basic_block("found")
    result.set_valid(True)
    for index in range(signature.args[0].words):
        place = cgutils.gep_inbounds(builder, arguments[0], 0, index)
        word = builder.load(place)
        with builder.if_then(builder.icmp_unsigned("!=", word, _WORD(0))):
            result.yield_(builder.add(builder.cttz(word, _DEFINED_AT_ZERO), _WORD(64 * index)))
            builder.store(builder.and_(word, builder.sub(word, _WORD(1))), place)
            builder.branch(found)
    result.set_valid(False)
    builder.branch(found)
    builder.position_at_end(found)


def _stored_type(stored: Any) -> _SetType:
    return _SetType(stored.typeof("words").shape[0])


def _locate(builder: Any, signature: Any, arguments: Any) -> tuple[Any, Any]:
    """The address of a member's word in a stored set, and its bit there."""
    stored, member = arguments
    last = _stored_type(signature.args[0]).words - 1
    index = builder.and_(builder.lshr(member, _WORD(6)), _WORD(last))
    address = builder.gep(builder.bitcast(stored, _WORD.as_pointer()), [index])
    return address, builder.shl(_WORD(1), builder.and_(member, _WORD(63)))


def _load(context: Any, stored: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = context.get_value_type(signature.return_type)
        return builder.load(builder.bitcast(arguments[0], kind.as_pointer()))

    return _stored_type(stored)(stored), generate


def _store(context: Any, stored: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[1], builder.bitcast(arguments[0], arguments[1].type.as_pointer()))
        return context.get_dummy_value()

    return types.none(stored, _stored_type(stored)), generate


def _is_narrow(context: Any, stored: Any) -> Any:
    answer = ir.IntType(1)(_stored_type(stored).words == 1)
    return types.boolean(stored), lambda *_: answer


def _has(context: Any, stored: Any, member: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address, bit = _locate(builder, signature, arguments)
        return builder.icmp_unsigned("!=", builder.and_(builder.load(address), bit), _WORD(0))

    return types.boolean(stored, types.int64), generate


def _updater(combine: Callable[[Any, Any, Any], Any]) -> Callable[[StoredSet, int], None]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address, bit = _locate(builder, signature, arguments)
        builder.store(combine(builder, builder.load(address), bit), address)
        return context.get_dummy_value()

    def update(context: Any, stored: Any, member: Any) -> Any:
        return types.none(stored, types.int64), generate

    return cast(Callable[[StoredSet, int], None], intrinsic(update))


def _measure(emit: Callable[[Any, Any], Any]) -> Callable[[BitSet], int]:
    def measure(context: Any, value: Any) -> Any:
        return types.int64(value), lambda _, builder, __, values: emit(builder, *values)

    return cast(Callable[[BitSet], int], intrinsic(measure))


def _starting_at(context: Any, value: Any, first: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first, kept = arguments[1], []
        upper = builder.shl(_WORD(-1), builder.and_(first, _WORD(63)))
        for index, word in enumerate(_words(builder, arguments[0])):
            mask = builder.select(
                builder.icmp_signed("<", first, _WORD(64 * index + 64)), upper, _WORD(0)
            )
            if index:
                whole = builder.icmp_signed("<", first, _WORD(64 * index))
                mask = builder.select(whole, _WORD(-1), mask)
            kept.append(builder.and_(word, mask))
        return cgutils.pack_array(builder, kept)

    return value(value, types.int64), generate


load: Callable[[StoredSet], BitSet] = intrinsic(_load)
store: Callable[[StoredSet, BitSet], None] = intrinsic(_store)
is_narrow: Callable[[StoredSet], bool] = intrinsic(_is_narrow)
"""Whether this is seen through `narrow_overlay`. The compiler knows the answer."""
has: Callable[[StoredSet, int], bool] = intrinsic(_has)
add = _updater(lambda builder, word, bit: builder.or_(word, bit))
remove = _updater(lambda builder, word, bit: builder.and_(word, builder.not_(bit)))
lowest = _measure(lambda builder, value: _end(builder, value, highest=False))
highest = _measure(lambda builder, value: _end(builder, value, highest=True))
size = _measure(
    lambda builder, value: reduce(builder.add, map(builder.ctpop, _words(builder, value)))
)
starting_at: Callable[[BitSet, int], BitSet] = intrinsic(_starting_at)
"""The members that are no lower than a number from 0 to `CAPACITY`."""


def _bits_of(context: Any, word: Any) -> Any:
    return _SetType(1)(types.int64), lambda _, builder, __, words: cgutils.pack_array(
        builder, words
    )


bits_of: Callable[[int], BitSet] = intrinsic(_bits_of)
"""The set bits of a word, to loop over."""


def _words_with(builder: Any, member: Any, count: int) -> list[Any]:
    index = builder.lshr(member, _WORD(6))
    bit = builder.shl(_WORD(1), builder.and_(member, _WORD(63)))
    is_its_word = (builder.icmp_unsigned("==", index, _WORD(n)) for n in range(count))
    return [builder.select(each, bit, _WORD(0)) for each in is_its_word]


def _only(context: Any, members: Any, member: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        masks = _words_with(builder, arguments[1], members.words)
        return cgutils.pack_array(
            builder, [*map(builder.and_, _words(builder, arguments[0]), masks)]
        )

    return members(members, types.int64), generate


only: Callable[[BitSet, int], BitSet] = intrinsic(_only)
"""That member, if it is one."""


@kernel
def none_of(members: BitSet) -> BitSet:
    return members - members


def _set_of(context: Any, word: Any) -> Any:
    spare = [_WORD(0)] * (CAPACITY // 64 - 1)
    return _SetType(CAPACITY // 64)(types.int64), lambda _, builder, __, words: cgutils.pack_array(
        builder, [*words, *spare]
    )


set_of: Callable[[int], BitSet] = intrinsic(_set_of)
"""The set bits of a word, as a set of full width."""
word_of = _measure(lambda builder, value: _words(builder, value)[0])
"""The members below 64, as the bits of a word."""


def _just(context: Any, member: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.pack_array(builder, _words_with(builder, arguments[0], CAPACITY // 64))

    return _SetType(CAPACITY // 64)(types.int64), generate


just: Callable[[int], BitSet] = intrinsic(_just)
"""A set of full width with one member."""
