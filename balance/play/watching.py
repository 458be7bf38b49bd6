"""Lets a caller follow long work, and stop it, however deep in a command that work is done."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from balance.play.jobs import Outcome


@dataclass(frozen=True)
class Progress:
    doing: str
    """Either "Learning" or "Playing"."""
    done: int
    left: int
    """In games."""
    so_far: Callable[[], Outcome] | None = None
    """While playing: what the games that have ended add up to."""


Watcher = Callable[[Progress], None]

watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched(watch: Watcher) -> Iterator[None]:
    """Have runs in this block call `watch` ten or more times a second. It stops one by raising."""
    before = watcher.set(watch)
    try:
        yield
    finally:
        watcher.reset(before)
