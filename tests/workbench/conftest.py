"""A workbench served from the test's own process, and a browser to visit it with."""

import shutil
import threading
import time
from contextlib import ExitStack, closing

import httpx
import pytest

from balance.workbench.bench import Workbench
from balance.workbench.server import Server

PATIENCE = 600
"""In seconds. With an empty cache, the first results wait for the compiler."""


class Served:
    def __init__(self, start):
        self.bench = Workbench(start, threads=1)
        self._server = Server(self.bench)
        self.url = self._server.url
        self.client = httpx.Client(base_url=self.url, trust_env=False, timeout=PATIENCE)
        self._thread = threading.Thread(target=self._server.serve_until_stopped, daemon=True)
        self._thread.start()

    def post(self, path, **data):
        """The answer. A refusal fails the test."""
        response = self.client.post(path, json=data)
        assert response.status_code == 200, response.text
        return response.json()

    def refusal(self, path, **data):
        response = self.client.post(path, json=data)
        assert response.status_code == 400, response.text
        return response.json()["error"]

    def news(self, topic):
        return self.bench.feed.since(0)["topics"].get(topic)

    def wait_for(self, topic, test):
        """The first news of a topic that passes a test. An error in its place fails."""
        deadline = time.monotonic() + PATIENCE
        while not ((news := self.news(topic)) and test(news)):
            assert time.monotonic() < deadline and "error" not in (news or {}), news
            time.sleep(0.01)
        return news

    def settled(self):
        return self.wait_for("results", lambda results: results["stage"] == "settled")

    def set(self, row, column, text):
        """Edit one cell, and give the desk as the page then has it."""
        self.post("edit", cells=[{"row": row, "column": column, "text": text}])
        return self.news("desk")

    def close(self):
        self.client.close()
        self._server.should_exit = True
        self._thread.join()
        self.bench.close()


@pytest.fixture
def serve():
    """Starts a workbench on a study, or in a folder."""
    with ExitStack() as stack:
        yield lambda start: stack.enter_context(closing(Served(start)))


@pytest.fixture(scope="module")
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("Chromium is not on the PATH.")
    with playwright.sync_playwright() as driver:
        playwright.expect.set_options(timeout=60_000)
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def visit(chromium, serve):
    """Opens a workbench's page. A script error, or a request to anywhere else, fails the test."""
    context = chromium.new_context(
        viewport={"width": 1280, "height": 800}, permissions=["clipboard-read", "clipboard-write"]
    )
    context.set_default_timeout(60_000)
    faults = []

    def open_page(served):
        def note_request(request):
            if not request.url.startswith((served.url, "data:")):
                faults.append(request.url)

        def note_message(message):
            if "Content Security Policy" in message.text:
                faults.append(message.text)

        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack or str(error)))
        page.on("request", note_request)
        page.on("console", note_message)
        page.goto(served.url)
        return page

    yield open_page
    context.close()
    assert faults == []
