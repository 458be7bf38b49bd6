"""Runs commands as a designer would, and reads what they wrote."""

import html
import json
import re
import shlex
from pathlib import Path

from click.testing import CliRunner, Result

from balance.cli import cli


def run(*arguments: object, code: int = 0) -> Result:
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def write(name: str, text: str) -> Path:
    Path(name).write_text(text, encoding="utf-8")
    return Path(name)


def summary_in(folder: str | Path) -> dict:
    def refuse(word: str) -> None:
        raise AssertionError(f"{word} is not JSON")

    return json.loads(Path(folder, "summary.json").read_bytes(), parse_constant=refuse)


def commands_in(report: str | Path) -> list[list[str]]:
    """The arguments of each `balance replay` on the page."""
    page = html.unescape(Path(report).read_text(encoding="utf-8"))
    return [shlex.split(line) for line in re.findall(r"balance (replay .*?--game \d+)", page)]


def files_in(folder: str | Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def stand_in() -> str:
    return (Path(__file__).parents[2] / "sims/fantasy_defense/stand_in.csv").read_text("utf-8")
