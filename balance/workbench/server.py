"""Serves a workbench on this machine's loopback address."""

import os
import secrets
import socket
from collections.abc import Callable

import uvicorn

from balance.errors import BalanceError
from balance.workbench.access import HOST, AccessCheck
from balance.workbench.app import application
from balance.workbench.bench import Workbench


class Server(uvicorn.Server):
    """It listens as soon as it is made, so `url` can be opened at once. Port 0 is any free one."""

    def __init__(self, bench: Workbench, port: int = 0) -> None:
        self._bench = bench
        try:
            self._listener = socket.create_server((HOST, port))
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno else error
            fix = "Choose another with --port, or leave that out."
            raise BalanceError(f"Port {port} cannot be used: {reason}. {fix}") from None
        port, token = self._listener.getsockname()[1], secrets.token_urlsafe(24)
        self.url = f"http://{HOST}:{port}/{token}/"
        config = uvicorn.Config(
            AccessCheck(application(bench, token), port, token),
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            access_log=False,
            log_config=None,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    def serve_until_stopped(self, on_listening: Callable[[str], None] = lambda url: None) -> None:
        """Until Ctrl-C, or until another thread sets `should_exit`."""
        with self._listener:
            on_listening(self.url)
            self.run([self._listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._bench.feed.close()  # Answers the pages that are waiting for news.
        await super().shutdown(sockets)
