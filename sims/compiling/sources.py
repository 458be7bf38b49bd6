"""Hashes of source code, which tell when compiled code or saved results are stale."""

import hashlib
import os
import re
import sys
from collections.abc import Iterable
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

from platformdirs import user_cache_path

_IMPORT = re.compile(r"^(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))", re.MULTILINE)


def cache_folder() -> Path:
    """Where compiled code is kept: `BALANCE_CACHE`, or the user's cache folder."""
    return Path(os.environ.get("BALANCE_CACHE") or user_cache_path("tabletop-balance"))


def source_hash(modules: Iterable[str]) -> str:
    """A hash of imported modules and of all that they import from `sims` or their own package.

    It is the same on every machine that has the same code.
    """
    waiting = list(modules)
    packages = {"sims", *(name.partition(".")[0] for name in waiting)}
    seen: set[str] = set()
    while waiting:
        name = waiting.pop()
        if name not in seen and name in sys.modules and name.partition(".")[0] in packages:
            seen.add(name)
            waiting += _imports(name)
    return hashlib.sha256("\0".join(map(_source, sorted(seen))).encode()).hexdigest()[:20]


@cache
def _source(module: str) -> str:
    path = getattr(sys.modules[module], "__file__", None)
    return Path(path).read_text(encoding="utf-8") if path else ""


@cache
def _imports(module: str) -> list[str]:
    """Every name that a module's top-level imports could refer to."""
    names = []
    for origin, members, plain in _IMPORT.findall(_source(module)):
        if origin.startswith("."):
            origin = resolve_name(origin, sys.modules[module].__package__)
        names += [plain or origin, *(f"{origin}.{each}" for each in re.findall(r"\w+", members))]
    return names
