"""How game code is compiled.

`kernel` and `outlined` mark functions that only compiled code calls. `entry` marks those that
Python calls, or passes to an engine; they are cached on disk and release the GIL.
"""

import threading
import typing
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic, register_jitable

from sims.compiling.cache import keep_on_disk
from sims.compiling.linking import Called, Entry, Inlined

F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R")

# Without numba's runtime nothing can allocate, and nothing is reference counted.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_config_lock = threading.RLock()


def _inner(function: F, pipeline: type = Called, **options: bool) -> F:
    jitable = register_jitable(
        pipeline_class=pipeline, no_cfunc_wrapper=True, **_OPTIONS, **options
    )
    return cast(F, jitable(function))


def kernel(function: F) -> F:
    """Compile into each caller."""
    return _inner(function, Inlined)


def outlined(function: F) -> F:
    """Compile once and call: for long or rare code, which would bloat its callers."""
    return _inner(function)


def checked(function: F) -> F:
    """Compile with bounds checks: for what users' policies call with their own numbers."""
    return _inner(function, boundscheck=True)


def returns_array(function: F) -> F:
    """For a helper that returns an array, which takes numba's runtime."""
    return cast(F, register_jitable(_nrt=True)(function))


@contextmanager
def _configured(name: str, value: object) -> Iterator[None]:
    with _config_lock:
        usual = getattr(numba.config, name)
        setattr(numba.config, name, value)
        try:
            yield
        finally:
            setattr(numba.config, name, usual)


def entry(signature: Any, vectorize: bool = True) -> Callable[[F], F]:
    """Compile now for one signature, or load from the cache.

    Without `vectorize`, loops stay plain, which is faster if all are short.
    """

    def compile_(function: F) -> F:
        compiled = numba.njit(nogil=True, pipeline_class=Entry, **_OPTIONS)(function)
        keep_on_disk(compiled, function, vectorize)
        with _configured("LOOP_VECTORIZE", vectorize and numba.config.LOOP_VECTORIZE):
            compiled.compile(signature)
        compiled.disable_compile()
        return cast(F, compiled)

    return compile_


def dtype_of(fields: Any) -> np.dtype[np.void]:
    """The record for a `TypedDict` whose fields read `Annotated[hint, dtype, *shape]`.

    A plain `int` or `float` takes 64 bits, and a nested `TypedDict` is a nested record.
    """
    return _dtype_of(fields)


@cache
def _dtype_of(fields: Any) -> np.dtype[np.void]:
    def element(kind: Any) -> Any:
        plain = {int: np.int64, float: np.float64}
        return dtype_of(kind) if typing.is_typeddict(kind) else plain.get(kind, kind)

    layout = []
    for name, hint in typing.get_type_hints(fields, include_extras=True).items():
        kind, *shape = getattr(hint, "__metadata__", (hint,))
        layout.append((name, element(kind), tuple(shape)))
    return np.dtype(layout, align=True)


def type_of(fields: Any) -> Any:
    """The numba type of a `TypedDict` or a dtype, for signatures."""
    return numba.from_dtype(fields if isinstance(fields, np.dtype) else dtype_of(fields))


def new(fields: type[R]) -> R:
    """A zeroed record."""
    return cast(R, np.zeros(1, dtype_of(fields))[0])


def overlay(fields: type[R] | np.dtype[np.void]) -> Callable[[Any], R]:
    """A compiled function that reads the memory of a record, no smaller, as `fields`."""
    target = type_of(fields)

    def view_as(context: Any, record: Any) -> Any:
        if not isinstance(record, types.Record) or record.size < target.size:
            return None

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.bitcast(arguments[0], context.get_value_type(target))

        return target(record), generate

    return cast(Callable[[Any], R], intrinsic(view_as))


def _copy_record(context: Any, target: Any, source: Any) -> Any:
    if not isinstance(target, types.Record) or target != source:
        return None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        size = context.get_constant(types.intp, target.size)
        numba.core.cgutils.raw_memcpy(builder, arguments[0], arguments[1], size, 1)
        return context.get_dummy_value()

    return types.none(target, source), generate


copy_record: Callable[[Any, Any], None] = intrinsic(_copy_record)
"""`copy_record(target, source)`, in compiled code."""
