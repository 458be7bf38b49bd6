"""Plays batches on the workers of a Dask scheduler."""

import asyncio
import logging
import pickle
import time
from collections import deque
from collections.abc import Mapping, Sequence
from concurrent.futures import CancelledError, Future, wait
from contextlib import suppress
from functools import partial
from itertools import islice, takewhile
from typing import Any

from balance.errors import BalanceError, InputError, Problem
from balance.model import Match
from balance.play.background import POLL_SECONDS, in_background, result_of
from balance.play.batches import Result, Task, play_batch
from balance.play.learning import shelf
from balance.play.notices import tell
from balance.play.pace import Chore
from balance.play.players import code_version

CONNECT_SECONDS = 10.0
SILENT_SECONDS = 30.0
"""A worker reports to the scheduler every few seconds at most, also while it plays."""
_SAME_CODE = "Install the same release of balance, and of the game, on every machine."
_CARRY_ON = "Run the same command to carry on."

_Order = tuple[bytes, list[str]]
"""A task, and the keys of the learnings that it needs."""


def batch_seconds(cores: int) -> float:
    """Batches grow with the cluster, so that the scheduler never gets over 200 a second."""
    return max(0.2, cores / 200)


class Roll:
    """Tells which workers have stopped reporting, as on a laptop that has gone to sleep.

    Dask waits five minutes for them. The machines' clocks may differ, so this goes by whether a
    worker's time of last report changes.
    """

    def __init__(self) -> None:
        self.silent: frozenset[str] = frozenset()
        self.answering: dict[str, int] = {}
        """Each worker's threads."""
        self._heard: dict[str, tuple[float, float]] = {}

    def update(self, workers: Mapping[str, Mapping[str, Any]], now: float) -> None:
        for name, about in workers.items():
            if name not in self._heard or self._heard[name][0] != about["last_seen"]:
                self._heard[name] = about["last_seen"], now
        silent = frozenset(name for name in workers if now - self._heard[name][1] > SILENT_SECONDS)
        for name in sorted(silent - self.silent):
            tell(
                f"The worker {name} has not answered for {SILENT_SECONDS:.0f} seconds. "
                "Its games go to the other workers."
            )
        self.answering = {n: about["nthreads"] for n, about in workers.items() if n not in silent}
        self.silent = silent

    def allowed(self) -> list[str] | None:
        """The workers that may be given batches; None for any."""
        return sorted(self.answering) if self.silent and self.answering else None


class Cluster:
    """A `Pool`. The scheduler hands a lost worker's batches to the others.

    Every call that waits on the network does so in the background, to keep Ctrl-C live.
    """

    def __init__(self, address: str) -> None:
        self.slots = 1
        self._address = address
        self._client: Any = None
        self._futures: deque[Any] = deque()
        self._orders: deque[_Order] = deque()
        """What each of the futures was given."""
        self._learned: dict[str, Any] = {}
        """A future for each learning, which Dask copies to a worker once."""
        self._roll = Roll()
        self._allowed: list[str] | None = None
        self._fetch: Future[list[Result]] | None = None
        self._census: Future[None] | None = None
        self._recount = Chore(2.0)
        self._idle = False

    @property
    def batch_seconds(self) -> float:
        return batch_seconds(self.slots)

    def prepare(self, matches: Sequence[Match]) -> None:
        if self._client is None:
            self._client = result_of(in_background(self._connect))
            result_of(in_background(self._count_workers))
        if matches:
            result_of(in_background(lambda: self._check_workers(matches)))

    def submit(self, tasks: Sequence[Task]) -> None:
        # As bytes, or Dask would search every card of every task for futures.
        self._send([(pickle.dumps((code_version(t.match), t)), _keys_in(t)) for t in tasks])

    def _share(self, key: str) -> Any:
        if key not in self._learned:
            data = shelf.packed(key)
            self._learned[key] = self._client.submit(bytes, data, pure=False, workers=self._allowed)
        return self._learned[key]

    def _send(self, orders: Sequence[_Order]) -> None:
        try:
            if orders:
                tasks = [task for task, _ in orders]
                learned = [list(map(self._share, keys)) for _, keys in orders]
                self._futures += self._client.map(
                    _play, tasks, learned, pure=False, workers=self._allowed
                )
                self._orders += orders
        except Exception as error:
            raise self._failure(error) from error

    def _avoid_silent_workers(self) -> None:
        """Send every batch again, since even a finished one may lie on a silent worker."""
        if (allowed := self._roll.allowed()) != self._allowed:
            self._allowed, orders = allowed, list(self._orders)
            self.cancel()
            self._send(orders)

    def collect(self) -> list[Result]:
        self._recount.run_if_due(self._start_census)
        self._avoid_silent_workers()
        if self._fetch is None:
            ready = takewhile(lambda future: future.done(), islice(self._futures, 1, None))
            futures = [self._futures[0], *ready]
            self._fetch = in_background(lambda: self._client.gather(futures))
        if not wait([self._fetch], POLL_SECONDS).done:
            return []
        fetch, self._fetch = self._fetch, None
        try:
            results = fetch.result()
        except (Exception, asyncio.CancelledError) as error:
            raise self._failure(error) from error
        for _ in results:
            self._futures.popleft()
            self._orders.popleft()
        return results

    def cancel(self) -> None:
        self._fetch = None
        self._orders.clear()
        self._learned.clear()
        while self._futures:
            self._futures.pop().release()

    def close(self) -> None:
        if self._client is not None:
            wait([in_background(self._client.close)], 4 * POLL_SECONDS)

    def _connect(self) -> Any:
        try:
            from distributed import Client
            from distributed.comm.addressing import get_address_host_port
        except ImportError:
            raise BalanceError(
                '--scheduler needs Dask. In the project\'s folder, run: pip install ".[cluster]"'
            ) from None
        # Dask logs a traceback for each failure that `_failure` puts in a sentence.
        for name in ("distributed", "distributed.client"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        fix = "Use the address that `dask scheduler` prints, such as tcp://10.0.0.5:8786."
        try:
            get_address_host_port(self._address)
        except ValueError as error:
            message = f'"{self._address}" is not an address.'
            raise InputError([Problem("", "--scheduler", message, fix)]) from error
        try:
            return Client(self._address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            message = f"Cannot reach a Dask scheduler at {self._address}. Is it running?"
            raise BalanceError(f"{message} {fix}") from error

    def _start_census(self) -> None:
        if self._census is None or self._census.done():
            self._census = in_background(self._count_workers)

    def _count_workers(self) -> None:
        with suppress(OSError):
            self._roll.update(
                self._client.scheduler_info(n_workers=-1)["workers"], time.monotonic()
            )
            threads = sum(self._roll.answering.values())
            if not threads and not self._idle:
                tell(f"Waiting for a worker. Start one with: dask worker {self._address}")
            self.slots, self._idle = max(1, threads), not threads

    def _check_workers(self, matches: Sequence[Match]) -> None:
        """Have every worker compile now, and refuse any whose code differs."""
        order = pickle.dumps([(code_version(match), match) for match in matches])
        run = partial(self._client.run, _load, order, on_error="return")
        calls = {name: in_background(partial(run, workers=[name])) for name in self._roll.answering}
        while wait([calls[name] for name in calls if name in self._roll.answering], 1.0).not_done:
            self._count_workers()
        try:
            replies = {name: call.result()[name] for name, call in calls.items() if call.done()}
        except Exception as error:
            raise self._failure(error) from error
        for worker, reply in sorted(replies.items()):
            # A worker that has just gone is no obstacle.
            if isinstance(reply, Exception) and not isinstance(reply, OSError):
                raise BalanceError(f"The worker {worker} cannot play this. {_reason(reply)}")

    def _failure(self, error: BaseException) -> BalanceError:
        from distributed import KilledWorker

        if isinstance(error, KilledWorker):
            return BalanceError(f"One batch brought down several workers in turn. {_CARRY_ON}")
        lost = isinstance(error, OSError | CancelledError | asyncio.CancelledError)
        if lost or self._client.status != "running":
            return BalanceError(f"Lost the Dask scheduler at {self._address}. {_CARRY_ON}")
        return BalanceError(f"A worker cannot play this. {_reason(error)}")


def _reason(error: BaseException) -> str:
    text = str(error) if isinstance(error, BalanceError) else f"It failed with {error!r}."
    return f"{text} {_SAME_CODE}"


def _require(version: str, match: Match) -> None:
    if (own := code_version(match)) != version:
        raise BalanceError(f"It has engine version {own[:8]}, and this machine has {version[:8]}.")


async def _load(order: bytes) -> None:
    """On a worker. Compiling in a thread lets it go on answering the scheduler."""
    for version, match in pickle.loads(order):
        await asyncio.to_thread(_require, version, match)


def _keys_in(task: Task) -> list[str]:
    return [key for bot in task.match.bots for key in bot.learned]


def _play(order: bytes, learned: Sequence[bytes]) -> Result:
    """On a worker, which may have joined since the others were checked."""
    version, task = pickle.loads(order)
    _require(version, task.match)
    held = list(map(shelf.receive, _keys_in(task), learned))  # Kept until the batch is played.
    if not all(held):
        raise BalanceError("What the bot learned was damaged on its way there.")
    return play_batch(task)
