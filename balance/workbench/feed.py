"""The latest news on each topic: any thread publishes, and each open page waits for it."""

import asyncio
import threading
from contextlib import suppress
from typing import Any


class Feed:
    """Only the last news of a topic is kept, so a slow page skips what is already stale."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stamp = 0
        self._topics: dict[str, tuple[int, Any]] = {}
        self._waiting: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}
        self._closed = False

    def publish(self, topic: str, news: Any) -> None:
        with self._lock:
            self._stamp += 1
            self._topics[topic] = self._stamp, news
        self._wake()

    def close(self) -> None:
        self._closed = True
        self._wake()

    def since(self, stamp: int) -> dict[str, Any]:
        with self._lock:
            topics = {topic: news for topic, (at, news) in self._topics.items() if at > stamp}
            return {"stamp": self._stamp, "topics": topics}

    async def after(self, stamp: int, seconds: float) -> dict[str, Any]:
        """As `since`, but waits up to so long for there to be any."""
        event = asyncio.Event()
        self._waiting[event] = asyncio.get_running_loop()
        try:
            if self._stamp <= stamp and not self._closed:
                with suppress(TimeoutError):
                    await asyncio.wait_for(event.wait(), seconds)
        finally:
            del self._waiting[event]
        return self.since(stamp)

    def _wake(self) -> None:
        for event, loop in self._waiting.copy().items():
            with suppress(RuntimeError):  # The server has stopped.
                loop.call_soon_threadsafe(event.set)
