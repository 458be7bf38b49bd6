"""Loads compiled code by name. What is not yet in the cache is compiled on several cores.

Numba compiles on one core at a time in a process, so other processes take some of the modules,
and leave their code in the cache.
"""

import os
import pkgutil
import subprocess
import sys
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from typing import Any

from balance import disk
from balance.play.background import in_background, result_of
from balance.play.notices import announce_compiling, on_compiling
from sims.compiling.sources import cache_folder

_MOST_HELPERS = 3
"""Each takes a few hundred megabytes."""


@cache
def load(name: str) -> Any:
    """`"module:name"`. In a thread, since the compiler does not stop for Ctrl-C."""
    with announce_compiling():
        return result_of(in_background(lambda: pkgutil.resolve_name(name)))


def load_together(names: Sequence[str], cores: int) -> None:
    """This process starts at the first, and helpers at the last: put the slowest there."""
    waiting = deque(name for name in names if name.partition(":")[0] not in sys.modules)
    if cores < 2 or len(waiting) < 2:
        return
    helpers = _Helpers(waiting, min(cores - 1, _MOST_HELPERS))
    try:
        with on_compiling(helpers.start):
            while name := _take(waiting, first=True):
                load(name)
        helpers.wait()
    finally:
        helpers.stop()


def _take(waiting: deque[str], first: bool) -> str | None:
    with suppress(IndexError):
        return waiting.popleft() if first else waiting.pop()
    return None


class _Helpers:
    """If one fails, its module is compiled later in the usual way, which shows the error."""

    def __init__(self, waiting: deque[str], count: int) -> None:
        self._waiting, self._unstarted = waiting, count
        self._threads: list[Future[None]] = []
        self._processes: list[subprocess.Popen[bytes]] = []

    def start(self) -> None:
        count, self._unstarted = self._unstarted, 0
        if count:
            with suppress(OSError):
                cache_folder().mkdir(parents=True, exist_ok=True)
                disk.check_writable(cache_folder())
                self._threads = [in_background(self._work) for _ in range(count)]

    def wait(self) -> None:
        for thread in self._threads:
            result_of(thread)

    def stop(self) -> None:
        self._waiting.clear()
        for process in self._processes:
            process.kill()

    def _work(self) -> None:
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        code = "import pkgutil, sys; pkgutil.resolve_name(sys.argv[1])"
        silent: Any = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        while name := _take(self._waiting, first=False):
            with suppress(OSError):
                # With -P, a file in the working folder cannot stand in for a module.
                command = [sys.executable, "-P", "-c", code, name]
                process = subprocess.Popen(command, env=environment, **silent)
                self._processes.append(process)
                process.wait()
