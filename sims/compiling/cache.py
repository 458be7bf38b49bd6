"""Keeps compiled functions on disk, in the place of numba's own cache.

Numba's loads machine code unchecked, so a damaged file can crash the process. Where its folder
cannot be written it turns to another, in which edits to other files go unnoticed. Here a function
is one file, named for all that decides its code, that starts with the SHA-256 of the rest. A file
that does not match is compiled again, and a folder that cannot be written only costs time.
"""

import hashlib
import os
import pickle
import sys
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import llvmlite
import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from sims.compiling.sources import cache_folder, source_hash

_FORMAT = 1
_HOOKS = ("_reduce", "_rebuild")


def keep_on_disk(dispatcher: Any, function: Callable[..., Any], *options: object) -> None:
    """Should numba rename its hooks, nothing is kept: slower, and as correct."""
    if hasattr(dispatcher, "_cache") and all(hasattr(CompileResult, hook) for hook in _HOOKS):
        dispatcher._cache = _Kept(function, options)


class _Kept(NullCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any], options: tuple[object, ...]) -> None:
        self._folder = cache_folder() / "kernels" / source_hash([function.__module__])
        closure = [cell.cell_contents for cell in function.__closure__ or ()]
        self._identity = (
            (_FORMAT, sys.version, numba.__version__, llvmlite.__version__),
            (function.__module__, function.__qualname__, function.__code__.co_firstlineno),
            (dumps(closure), options, os.environ.get("NUMBA_BOUNDSCHECK", "0")),
        )

    def _name(self, signature: Any, codegen: Any) -> str:
        """`magic_tuple` tells the processor."""
        key = repr((self._identity, str(signature), codegen.magic_tuple()))
        return hashlib.sha256(key.encode()).hexdigest()[:24]

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        try:
            stored = (self._folder / self._name(signature, context.codegen())).read_bytes()
        except OSError:
            return None
        checksum, code = stored[:32], stored[32:]
        if checksum != hashlib.sha256(code).digest():
            _tell(f"Compiled code in {cache_folder()} was damaged, and is being compiled again.")
            return None
        return CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # It holds addresses in this process.
            return
        code = dumps(compiled._reduce())
        path = self._folder / self._name(signature, compiled.codegen)
        draft = self._folder / f"{uuid.uuid4().hex[:12]}.tmp"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(hashlib.sha256(code).digest() + code)
            draft.replace(path)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            _tell(
                f"Cannot keep compiled code in {cache_folder()}: {error.strerror}. Until "
                "BALANCE_CACHE names a folder that can be written, each run compiles again."
            )


@cache
def _tell(message: str) -> None:
    """Once for each message."""
    print(f"Warning: {message}", file=sys.stderr, flush=True)
