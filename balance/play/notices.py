"""What a run says on standard error while it works."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Any

from balance.terminal import printable

quiet = ContextVar("quiet", default=False)
"""Silences the notice that something is being compiled."""

_GAME = "Compiling the game and its bots. This can take a few minutes the first time, and is kept."
_said: set[str] = set()


def tell(message: str) -> None:
    """Even when quiet: the user may have to act on it."""
    print(printable(message), file=sys.stderr, flush=True)


def announce_compiling(message: str = _GAME) -> AbstractContextManager[None]:
    """Say `message`, once, if numba really compiles; loading from its cache is silent."""

    def announce() -> None:
        if message not in _said and not quiet.get():
            _said.add(message)
            tell(message)

    return on_compiling(announce)


@contextmanager
def on_compiling(action: Callable[[], None]) -> Iterator[None]:
    """Call `action` whenever numba starts to compile a function."""
    from numba.core import event

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: Any) -> None:
            action()

        def on_end(self, _: Any) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
