"""The tutorial's commands work, in its order, and the pages on input show what is accepted."""

import json
import re
import shlex
import threading
import webbrowser
from pathlib import Path

import httpx
from click.testing import CliRunner

from balance.cli import cli
from balance.inputs.study.reader import read_study
from balance.workbench.server import Server
from tests.inputs.samples import as_text, sheet_of

DOCS = Path(__file__).parents[1] / "docs"
SERVE = Server.serve_until_stopped


def blocks(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def use_the_page(server, announce):
    """In place of serving: the tutorial's steps, sent as the page sends them."""
    cells = [
        {"row": "human/Knight#1", "column": "strength", "text": "12"},
        {"row": "human/Militia#1", "column": "effect", "text": "When this falls: gain 1 morale."},
    ]
    serving = threading.Thread(target=SERVE, args=[server])
    serving.start()
    try:
        with httpx.Client(base_url=server.url, trust_env=False, timeout=600) as page:
            for path, sent in (
                ("start", {"game": "fantasy-defense", "name": "my-game"}),
                ("edit", {"cells": cells, "rules": [{"name": "hand_limit", "text": "3"}]}),
                ("save", {}),
            ):
                page.post(path, json=sent).raise_for_status()
    finally:
        server.should_exit = True
        serving.join()


def test_the_tutorial(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(Server, "serve_until_stopped", use_the_page)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or True)
    for language, text in blocks("tutorial.md"):
        if language == "toml":
            with Path("my-game/study-v2.toml").open("a", encoding="utf-8") as study:
                study.write(text)
            continue
        program, *arguments = shlex.split(text)
        fewer_games = ["--games", "200"] if arguments[0] == "sweep" else []
        result = CliRunner().invoke(cli, arguments + fewer_games)
        assert (program, result.exit_code) == ("balance", 0), result.output
    report = Path("my-game/report/report.html")
    assert opened == [report.resolve().as_uri()]
    summary = json.loads(report.with_name("summary.json").read_bytes())
    variants = {cell["variant"] for cell in summary["cells"]}
    assert variants == {"baseline", "keep-four", "stronger-orcs"}


def test_the_example_sheets_are_read():
    lines = (DOCS / "tutorial.md").read_text(encoding="utf-8").splitlines()
    table = [line.split("|") for line in lines if line.count("|") == 11 and "---" not in line]
    for sheet in (as_text(table), blocks("sheets.md")[0][1]):
        assert len(sheet_of(sheet).cards) == 5


def test_the_example_study_has_the_cells_that_its_page_says(tmp_path):
    (tmp_path / "study.toml").write_text(blocks("studies.md")[0][1], encoding="utf-8")
    assert len(read_study(tmp_path / "study.toml").cells) == 24
