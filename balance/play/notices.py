"""What a run says on standard error while it works."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from balance.terminal import printable

quiet = ContextVar("quiet", default=False)
"""Silences the notice that something is being compiled."""

_GAME = "Compiling the game and its bots. This can take a minute or two, and happens only once."
_said: set[str] = set()


def tell(message: str) -> None:
    """Even when quiet: the user may have to act on it."""
    print(printable(message), file=sys.stderr, flush=True)


@contextmanager
def announce_compiling(message: str = _GAME) -> Iterator[None]:
    """Say `message`, once, if numba really compiles; loading from its cache is silent."""
    from numba.core import event

    class Announcer(event.Listener):  # type: ignore[misc]
        def on_start(self, _: Any) -> None:
            if message not in _said and not quiet.get():
                _said.add(message)
                tell(message)

        def on_end(self, _: Any) -> None:
            pass

    with event.install_listener("numba:compile", Announcer()):
        yield
