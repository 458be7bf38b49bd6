"""How soon the workbench follows an edit, and whether it stays right and small over many.

    python -m benchmarks.workbench [--runs 5] [--edits 200] [--learning-games N] [--threads N]

It starts `balance serve` on the stand-in cards, and sends what the page sends. It waits for the
first results to settle, which takes a minute or so unless the learning is in the cache.
Exits 1 if a target is missed.
"""

import argparse
import itertools
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from typing import Any

import httpx
import psutil

import balance
from balance.workbench.provisional import FIRST_GAMES
from benchmarks.measure import BALANCE, Targets, alternate, cost_of, ratio

IMPORTS = (sys.executable, "-c", "import numba, pandas, matplotlib.pyplot")
SLOWEST_ANSWER = 0.25
MOST_GROWTH = 1.10

News = dict[str, Any]


class Page:
    """Hears the server's news as the page does, and keeps every result that it hears."""

    def __init__(self, url: str) -> None:
        self.client = httpx.Client(base_url=url, trust_env=False, timeout=60)
        self.heard: list[News] = []
        self._has_stopped = False
        self._arrived = threading.Condition()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        stamp = 0
        with suppress(httpx.HTTPError):
            while True:
                news = self.client.get("news", params={"after": stamp}).json()
                with self._arrived:
                    stamp = news["stamp"]
                    self.heard += filter(None, [news["topics"].get("results")])
                    self._arrived.notify_all()
        with self._arrived:
            self._has_stopped = True
            self._arrived.notify_all()

    def wait_for(self, test: Callable[[News], object]) -> News:
        def is_there() -> object:
            return self.heard and ("error" in self.heard[-1] or test(self.heard[-1]))

        with self._arrived:
            self._arrived.wait_for(lambda: self._has_stopped or is_there())
            if self._has_stopped:
                sys.exit("The workbench stopped answering.")
            if "error" in self.heard[-1]:
                sys.exit(self.heard[-1]["error"])
            return self.heard[-1]

    def edit(self, **edit: object) -> int:
        """Gives the revision that the edit made."""
        answer = self.client.post("edit", json=edit).raise_for_status().json()
        return int(answer["news"]["topics"]["desk"]["revision"])

    def estimate_of(self, revision: int) -> News:
        return self.wait_for(lambda news: news["revision"] == revision and "rates" in news)


@contextmanager
def served(options: argparse.Namespace) -> Iterator[tuple[Page, psutil.Process]]:
    with tempfile.TemporaryDirectory() as folder:
        study = balance.init(folder).study
        if options.learning_games:
            top = f"learning_games = {options.learning_games}\n"
            Path(study).write_text(top + study.read_text("utf-8"), "utf-8")
        threads = ["--threads", str(options.threads)] if options.threads else []
        command = [*BALANCE, "serve", str(study), "--no-open", *threads]
        with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield Page(server.stdout.readline().strip()), server
            finally:
                server.kill()


def first_estimates(page: Page, server: psutil.Process, runs: int, targets: Targets) -> None:
    strengths = itertools.count(11)

    def estimate() -> float:
        cell = {"row": "human/Knight#1", "column": "strength", "text": str(next(strengths))}
        started = time.perf_counter()
        news = page.estimate_of(page.edit(cells=[cell]))
        seconds = time.perf_counter() - started
        assert news["games"] >= FIRST_GAMES and news["players"] == "skilled players", news
        assert news["is_edited"] and not news.get("is_rough"), news
        # The next edit comes while the bot relearns, as a designer's would.
        page.wait_for(lambda n: (n.get("progress") or {}).get("doing") == "Learning" or _done(n))
        return seconds

    def imports() -> float:
        server.suspend()  # Or its work would slow the yardstick.
        try:
            return cost_of(*IMPORTS).seconds
        finally:
            server.resume()

    estimate(), imports()
    samples = alternate({"estimate": estimate, "imports": imports}, runs)
    print(*(f"{name}: {median(each):.2f} s" for name, each in samples.items()), sep=", ")
    targets.at_most("First estimate over the imports", ratio(samples, "estimate", "imports"), 1)


def _done(news: News) -> bool:
    return bool(news["stage"] == "settled")


def answers_while_working(page: Page, targets: Targets) -> None:
    revision = page.edit(rules=[{"name": "hand_limit", "text": "3"}])
    page.wait_for(lambda news: news["revision"] == revision)
    seconds = []
    while len(seconds) < 60 and not (seconds and _done(page.heard[-1])):
        started = time.perf_counter()
        page.client.post("complete", json={"text": "When this f"}).raise_for_status()
        seconds.append(time.perf_counter() - started)
        time.sleep(0.1)
    title = f"Slowest of {len(seconds)} completions while the engine works, in seconds"
    targets.at_most(title, max(seconds), SLOWEST_ANSWER)


def quick_edits(page: Page, server: psutil.Process, edits: int, targets: Targets) -> None:
    """Each edit has a starting morale of its own, which the first point of a curve gives away."""
    morale_of, megabytes = {}, []
    for number in range(edits):
        revision = page.edit(rules=[{"name": "morale", "text": str(21 + number)}])
        morale_of[revision] = 21 + number
        if number % 10 == 9 or number == edits - 1:
            page.estimate_of(revision)
            megabytes.append(server.memory_info().rss / 1e6)
        else:
            time.sleep(number % 10 * 0.05)  # So that edits land at every stage of the work.
    shown = [news for news in page.heard if news["revision"] in morale_of and "chart" in news]
    stale = sum(n["chart"]["series"][0]["values"][0] != morale_of[n["revision"]] for n in shown)
    order = [news["revision"] for news in page.heard]
    is_right = bool(shown) and not stale and order == sorted(order)
    targets.check(
        f"After {edits} quick edits, {stale} of {len(shown)} results were stale", is_right
    )
    quarter = max(1, len(megabytes) // 4)
    early, late = median(megabytes[:quarter]), median(megabytes[-quarter:])
    title = f"Memory in the last quarter of them over the first ({late:.0f} and {early:.0f} MB)"
    targets.at_most(title, late / early, MOST_GROWTH)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--edits", type=int, default=200)
    parser.add_argument("--learning-games", type=int)
    parser.add_argument("--threads", type=int)
    options, targets = parser.parse_args(), Targets()
    with served(options) as (page, server):
        page.wait_for(_done)
        first_estimates(page, server, options.runs, targets)
        answers_while_working(page, targets)
        quick_edits(page, server, options.edits, targets)
    return targets.exit_code


if __name__ == "__main__":
    sys.exit(main())
