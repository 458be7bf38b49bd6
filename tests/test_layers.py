"""Imports run one way, and the analyzer knows no game."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from balance.games import load_game
from balance.inputs.sheet.reader import stand_in_sheet

ROOT = Path(__file__).parents[1]
LAYERS = (
    *("errors", "terminal", "disk", "games", "model", "inputs", "play", "analysis", "search"),
    *("report", "commands", "api", "__init__", "cli", "__main__"),
)
HEAVY = {"numba", "numpy", "pandas", "matplotlib", "scipy"}


def sources(package: str) -> list[Path]:
    return sorted((ROOT / package).rglob("*.py"))


def imported_by(path: Path) -> set[str]:
    """Late imports too."""
    names = set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            names |= {f"{node.module}.{alias.name}" for alias in node.names}
    return names


def test_no_import_runs_back_up():
    upward = [
        f"{path.relative_to(ROOT)} imports {name}"
        for path in sources("balance")
        for name in imported_by(path)
        if name.startswith("balance.")
        and name != "balance.__version__"
        and LAYERS.index(name.split(".")[1])
        > LAYERS.index(Path(path.relative_to(ROOT).parts[1]).stem)
    ]
    assert upward == []


def test_games_know_nothing_of_the_analyzer_or_its_libraries():
    used = {name.split(".")[0] for path in sources("sims") for name in imported_by(path)}
    assert not used & {"balance", "pandas", "click", "matplotlib", "rich"}


def test_only_the_command_line_uses_click():
    users = {p.name for p in sources("balance") if any("click" in n for n in imported_by(p))}
    assert users == {"cli.py"}


def test_the_analyzer_names_no_game_side_card_or_tile():
    names = {"elves", "humans", "orcs", "morale"}
    for game in map(load_game, ("fantasy-defense", "long-live-the-queen")):
        sheet = stand_in_sheet(game)
        names |= {game.name, game.title, game.name.replace("-", "_")}
        names |= {card.name for card in sheet.cards} if sheet else set()
        names |= {card.faction for card in sheet.cards} if sheet else set()
        names |= {card.name.title() for card in game.cards.fixed}
    names -= {"wall", "Guard"}  # Also plain English: wall time, and guarding against a fault.
    pattern = re.compile(rf"\b({'|'.join(map(re.escape, names))})\b")
    files = [p for p in (ROOT / "balance").rglob("*") if p.suffix in (".py", ".html", ".js")]
    assert [
        (p.name, *found) for p in files if (found := pattern.findall(p.read_text("utf-8")))
    ] == []


@pytest.mark.parametrize(
    ("arguments", "allowed"),
    [
        (["-c", "import balance"], set()),
        (["-m", "balance", "--help"], set()),
        (["-m", "balance", "sweep", "--help"], set()),
        (["-m", "balance", "sweep", "missing.toml"], {"numpy"}),
    ],
)
def test_starting_imports_nothing_heavy(arguments, allowed):
    run = subprocess.run([sys.executable, "-X", "importtime", *arguments], capture_output=True)
    imported = set(re.findall(r"\| +(\w+)\r?$", run.stderr.decode(errors="replace"), re.M))
    assert "balance" in imported
    assert imported & HEAVY <= allowed
