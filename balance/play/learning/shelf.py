"""Learning that is kept: in this process, and in the user's cache.

Whatever is missing or damaged is learned again, with the same result, so no failure here is fatal.
"""

import io
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from balance import disk
from sims.compiling.sources import cache_folder

if TYPE_CHECKING:
    from sims.learning.learned import Learned

FORMAT = 1
MOST_BYTES = 500_000_000
"""Beyond this, the files that were used longest ago are deleted."""

Arrays = Mapping[str, NDArray[Any]]

held: "WeakValueDictionary[str, Learned]" = WeakValueDictionary()
"""By key. Each stays for as long as a runner, or a match that is ready to play, refers to it."""


def fetch(key: str) -> "Learned | None":
    if learned := held.get(key):
        return learned
    with suppress(OSError):
        path = _path(key)
        if learned := receive(key, path.read_bytes()):
            with suppress(OSError):
                path.touch()
    return learned


def keep(key: str, learned: "Learned") -> None:
    held[key] = learned
    _write(_path(key), packed(key))
    with suppress(OSError):
        disk.remove(_path(key, "unfinished"))


def packed(key: str) -> bytes:
    """A learning that is held, as a file or for another machine."""
    return _pack(key, vars(held[key]))


def receive(key: str, data: bytes) -> "Learned | None":
    """The reverse of `packed`."""
    from sims.learning.learned import Learned

    if key not in held and (found := _unpack(key, data)):
        arrays = found["keys"], found["factors"], found["usual_slope"]
        return held.setdefault(key, Learned(*arrays, int(found["games"]), bool(found["settled"])))
    return held.get(key)


def keep_unfinished(key: str, state: Arrays) -> None:
    _write(_path(key, "unfinished"), _pack(key, state))


def fetch_unfinished(key: str) -> Arrays | None:
    with suppress(OSError):
        return _unpack(key, _path(key, "unfinished").read_bytes())
    return None


def _path(key: str, kind: str = "learned") -> Path:
    return cache_folder() / "learned" / f"{key}.{kind}"


def _pack(key: str, values: Mapping[str, Any]) -> bytes:
    file = io.BytesIO()
    public = {name: value for name, value in values.items() if not name.startswith("_")}
    np.savez(file, label=_label(key, public), **public)
    return file.getvalue()


def _unpack(key: str, data: bytes) -> Arrays | None:
    """The archive has a checksum for each array, which reading it verifies."""
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as archive:
            found = dict(archive)
    except Exception:  # Damage can surface as almost any error.
        return None
    # The label also names the arrays, since damage to the archive's index can hide one.
    return found if str(found.pop("label", "")) == _label(key, found) else None


def _label(key: str, values: Mapping[str, Any]) -> str:
    return " ".join([str(FORMAT), key, *sorted(values)])


def _write(path: Path, data: bytes) -> None:
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        disk.replace_with(path, data)
        files = sorted(path.parent.iterdir(), key=lambda file: -file.stat().st_mtime)
        room = MOST_BYTES
        for file in files:
            room -= file.stat().st_size
            if room < 0 and file != path:
                disk.remove(file)
