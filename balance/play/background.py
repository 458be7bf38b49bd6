"""Threads that never keep the process from ending, and waits that Ctrl-C can break."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")

POLL_SECONDS = 0.1
"""The longest wait in one call. On Windows, Ctrl-C does not interrupt a wait."""


def in_background(action: Callable[[], T]) -> Future[T]:
    future: Future[T] = Future()
    threading.Thread(target=copy_context().run, args=(fulfil, future, action), daemon=True).start()
    return future


def fulfil(future: Future[T], action: Callable[[], T]) -> None:
    """Run `action` for a future, unless that has been cancelled."""
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(action())
        except BaseException as error:
            future.set_exception(error)


def result_of(future: Future[T]) -> T:
    while not future.done():
        wait([future], POLL_SECONDS)
    return future.result()
