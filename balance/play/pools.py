"""Where batches are played: here, a pool of threads."""

import os
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, wait
from functools import partial
from queue import SimpleQueue
from typing import Protocol

from balance.model import Match
from balance.play.background import POLL_SECONDS, fulfil, in_background
from balance.play.batches import Result, Task, play_batch


class Pool(Protocol):
    """Plays tasks, and gives their results in the order in which they were submitted."""

    @property
    def slots(self) -> int:
        """How many tasks run at once."""

    @property
    def batch_seconds(self) -> float:
        """How long a task should take."""

    def prepare(self, matches: Sequence[Match]) -> None:
        """Load the code for these matches wherever they will be played."""

    def submit(self, tasks: Sequence[Task]) -> None: ...

    def collect(self) -> list[Result]:
        """The next results, or none if there are none within `POLL_SECONDS`."""

    def cancel(self) -> None:
        """Forget every task that has not been collected."""

    def close(self) -> None: ...


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Threads:
    """Kernels release the GIL, so threads scale as processes would.

    `ThreadPoolExecutor` joins its threads at exit, so a policy stuck in an endless loop would
    outlast Ctrl-C. These threads can be left behind.
    """

    batch_seconds = 0.1

    def __init__(self, threads: int) -> None:
        self.slots = threads
        self._queue: SimpleQueue[tuple[Task, Future[Result]] | None] = SimpleQueue()
        self._futures: deque[Future[Result]] = deque()
        self._threads: list[Future[None]] = []

    def prepare(self, matches: Sequence[Match]) -> None:
        """Threads share the code that this process has loaded."""

    def submit(self, tasks: Sequence[Task]) -> None:
        for task in tasks:
            self._futures.append(Future())
            self._queue.put((task, self._futures[-1]))
            if len(self._threads) < self.slots:
                self._threads.append(in_background(self._work))

    def collect(self) -> list[Result]:
        wait([self._futures[0]], POLL_SECONDS)
        results = []
        while self._futures and self._futures[0].done():
            results.append(self._futures.popleft().result())
        return results

    def cancel(self) -> None:
        while self._futures:
            self._futures.pop().cancel()

    def close(self) -> None:
        self.cancel()
        for _ in self._threads:
            self._queue.put(None)
        wait(self._threads, 3 * self.batch_seconds)

    def _work(self) -> None:
        for task, future in iter(self._queue.get, None):
            fulfil(future, partial(play_batch, task))
