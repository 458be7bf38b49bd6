"""A real Dask scheduler and workers, as processes that listen on loopback only."""

import json
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Self


class Loopback:
    def __init__(self, folder: Path, environment: Mapping[str, str]) -> None:
        self._folder, self._environment = folder, environment
        self._processes: list[subprocess.Popen] = []

    def __enter__(self) -> Self:
        note = self._folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", str(note))
        self.address = self._wait_for(lambda: json.loads(note.read_bytes())["address"])
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.kill()
            process.wait()

    def add_worker(self, **environment: str) -> subprocess.Popen:
        """Returns once the worker has joined."""
        options = "--no-nanny", "--nthreads", "1", "--local-directory", str(self._folder)
        worker = self._start("worker", self.address, *options, **environment)
        log = self._log(len(self._processes) - 1)
        self._wait_for(lambda: log.read_bytes().index(b"Registered to"))
        return worker

    def _log(self, number: int) -> Path:
        return self._folder / f"{number}.log"

    def _start(self, *arguments: str, **environment: str) -> subprocess.Popen:
        private = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        with self._log(len(self._processes)).open("wb") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *arguments, *private],
                env={**self._environment, **environment},
                cwd=self._folder,
                stdout=log,
                stderr=log,
            )
        self._processes.append(process)
        return process

    def _wait_for(self, read):
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline and self._processes[-1].poll() is None:
            try:
                return read()
            except (OSError, ValueError):
                time.sleep(0.05)
        log = self._log(len(self._processes) - 1).read_text("utf-8", "replace")
        self.__exit__()
        raise RuntimeError(f"Dask did not start:\n{log}")
