"""File operations that hold up on Windows.

There a virus scanner, the search indexer or OneDrive opens each new file for a moment, and until
it lets go the file cannot be renamed or deleted. Nor can a file that is marked read-only.
"""

import os
import stat
import time
import uuid
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

PAUSES = (0.01, 0.03, 0.1, 0.2, 0.4, 0.5, 0.8)
"""The seconds between tries: about two in all."""


def _patiently(action: Callable[[], object]) -> None:
    for pause in PAUSES:
        with suppress(PermissionError):
            action()
            return
        time.sleep(pause)
    action()


def move(source: Path, target: Path) -> None:
    """Rename a file, replacing any that is there."""
    _patiently(lambda: source.replace(target))


def remove(path: Path) -> None:
    """Delete a file or a folder of the tool's own, read-only or not, if it is there."""
    is_folder = path.is_dir() and not path.is_symlink()
    for inner in list(path.iterdir()) if is_folder else ():
        remove(inner)

    def delete() -> None:
        try:
            path.rmdir() if is_folder else path.unlink(missing_ok=True)
        except PermissionError:
            if not path.is_symlink():
                path.chmod(path.stat().st_mode | stat.S_IWRITE)
            raise

    _patiently(delete)


def write(path: Path, data: bytes) -> None:
    """Returns once the data is on the disk."""
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def replace_with(path: Path, data: bytes, draft: Path | None = None) -> None:
    """Give a file new contents in one step, by way of a draft beside it."""
    draft = draft or _unused_name(path.parent)
    try:
        write(draft, data)
        move(draft, path)
    finally:
        with suppress(OSError):
            remove(draft)


def check_writable(folder: Path) -> None:
    """Raises `OSError`. On Windows, `tempfile` would instead try two billion other names."""
    probe = _unused_name(folder)
    probe.touch(exist_ok=False)
    remove(probe)


def named_from(folder: Path, inputs: Sequence[Path]) -> str:
    """The inputs' paths from the folder, which stay the same when a whole project is moved."""

    def from_folder(path: Path) -> str:
        try:
            return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
        except ValueError:  # On Windows, no relative path leads to another drive.
            return path.resolve().as_posix()

    return " against ".join(map(from_folder, inputs))


def _unused_name(folder: Path) -> Path:
    return folder / f".balance-{uuid.uuid4().hex[:12]}.tmp"
