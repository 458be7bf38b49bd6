"""The tutorial's commands work, in its order, and the pages on input show what is accepted."""

import json
import re
import shlex
import webbrowser
from pathlib import Path

from click.testing import CliRunner

from balance.cli import cli
from balance.inputs.study.reader import read_study
from tests.inputs.samples import as_text, sheet_of

DOCS = Path(__file__).parents[1] / "docs"


def blocks(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def test_the_tutorial(tmp_path, monkeypatch):
    opened = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or True)
    for language, text in blocks("tutorial.md"):
        if language == "toml":
            with Path("my-game/study.toml").open("a", encoding="utf-8") as study:
                study.write(text)
            continue
        program, *arguments = shlex.split(text)
        fewer_games = ["--games", "200"] if arguments[0] == "sweep" else []
        result = CliRunner().invoke(cli, arguments + fewer_games)
        assert (program, result.exit_code) == ("balance", 0), result.output
    report = Path("my-game/report/report.html")
    assert opened == [report.resolve().as_uri()] * 2
    summary = json.loads(report.with_name("summary.json").read_bytes())
    variants = {cell["variant"] for cell in summary["cells"]}
    assert variants == {"baseline", "keep-three", "stronger-orcs"}


def test_the_example_sheets_are_read():
    lines = (DOCS / "tutorial.md").read_text(encoding="utf-8").splitlines()
    table = [line.split("|") for line in lines if line.count("|") == 11 and "---" not in line]
    for sheet in (as_text(table), blocks("sheets.md")[0][1]):
        assert len(sheet_of(sheet).cards) == 5


def test_the_example_study_has_the_cells_that_its_page_says(tmp_path):
    (tmp_path / "study.toml").write_text(blocks("studies.md")[0][1], encoding="utf-8")
    assert len(read_study(tmp_path / "study.toml").cells) == 24
