"""Lets one run at a time write into a folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from balance.errors import BalanceError
from balance.play.notices import tell

STATE = ".balance"
"""The folder, inside an output folder, for what the tool keeps between runs."""


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """Make the folder and hold it, waiting for any other run. A thread may nest these.

    The system frees the lock of a process that is killed.
    """
    try:
        (folder / STATE).mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder.resolve() / STATE / "run.lock", is_singleton=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            tell(f"Another run is using {folder}. Waiting for it; --out names another folder.")
            lock.acquire()
    except OSError as error:
        raise BalanceError(
            f"Cannot write to the folder {folder}: {error.strerror}. Choose another with --out."
        ) from error
    try:
        yield
    finally:
        lock.release()
