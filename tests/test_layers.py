"""Imports run one way, and the analyzer knows no game."""

import ast
import re
import subprocess
import sys
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

from balance.games import load_game
from balance.inputs.sheet.reader import stand_in_sheet

ROOT = Path(__file__).parents[1]
GAMES = ("sims.fantasy_defense", "sims.long_live_the_queen")
GAME_ROOMS = ("sheet abilities", "rules", "bots", "play", "report", "declaration kit")

# Each package's parts, from the bottom up. A part imports only from earlier entries, and from
# those that share its entry.
LAYERS = {
    "balance": (
        *("errors", "terminal", "disk", "games", "model", "inputs", "play", "analysis", "search"),
        *("report", "commands workbench", "api", "__init__", "cli", "__main__"),
    ),
    "balance.inputs": ("__init__", "problems", "files", "values", "toml", "sheet", "study"),
    "balance.report": (
        "claims parts focus",
        "standing edits",
        "charts history",
        "sections",
        "outline",
        "output",
        "__init__",
    ),
    "sims": (
        "__init__ keys wording estimates language cards engine story game stepping",
        "kernel compiling rng",
        *("common", "learning", "fantasy_defense long_live_the_queen tabletop"),
    ),
    "sims.tabletop": (
        *("__init__ parts template", "file rules translate", "bots", "play", "story declaration"),
    ),
    **dict.fromkeys(GAMES, ("__init__", *GAME_ROOMS)),
}
HEAVY = {"numba", "numpy", "pandas", "matplotlib", "scipy", "starlette", "uvicorn", "watchfiles"}


def sources(package: str) -> list[Path]:
    return sorted((ROOT / package).rglob("*.py"))


def imported_by(path: Path) -> set[str]:
    """Late imports too, and those under `TYPE_CHECKING`."""
    names = set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            names |= {f"{node.module}.{alias.name}" for alias in node.names}
    return names


@cache
def import_graph() -> dict[str, set[str]]:
    """The project's modules that each module imports. A package is `package.__init__`."""
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): path
        for path in (*sources("balance"), *sources("sims"))
    }

    def module_of(name: str) -> str | None:
        """`name` is a module, a package, or something in one of them."""
        parent = name.rpartition(".")[0]
        choices = (name, f"{name}.__init__", parent, f"{parent}.__init__")
        return next((each for each in choices if each in paths), None)

    def modules(path: Path) -> set[str]:
        names = imported_by(path) - {"balance.__version__"}
        return {module for module in map(module_of, names) if module}

    return {module: modules(path) - {module} for module, path in paths.items()}


def upward_imports(package: str, graph: dict[str, set[str]]) -> list[str]:
    height = {part: n for n, parts in enumerate(LAYERS[package]) for part in parts.split()}
    inside = {
        module: module.removeprefix(f"{package}.").partition(".")[0]
        for module in graph
        if module.startswith(f"{package}.")
    }
    assert set(inside.values()) <= set(height), "Give each new part its place in LAYERS."
    return [
        f"{module} imports {other}"
        for module, part in inside.items()
        for other in sorted(graph[module])
        if other in inside and height[inside[other]] > height[part]
    ]


def circle_in(graph: dict[str, set[str]]) -> list[str]:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return []


@pytest.mark.parametrize("package", LAYERS)
def test_no_import_runs_back_up(package):
    assert upward_imports(package, import_graph()) == []


def test_there_is_no_import_circle():
    assert circle_in(import_graph()) == []


def test_a_planted_import_is_caught_by_both_checks():
    game, graph = GAMES[1], import_graph()
    low, high = f"{game}.rules.records", f"{game}.play.engine"
    planted = graph | {low: graph[low] | {high}}
    assert upward_imports(game, planted) == [f"{low} imports {high}"]
    assert {low, high} <= set(circle_in(planted))


@pytest.mark.parametrize("game", GAMES)
def test_no_other_module_imports_a_game(game):
    assert [
        f"{module} imports {other}"
        for module, others in import_graph().items()
        for other in others
        if other.startswith(f"{game}.") and not module.startswith(f"{game}.")
    ] == []


def test_the_analysis_and_the_report_ask_a_game_and_not_whether_it_is_a_file():
    assert [
        f"{module} imports {other}"
        for module, others in import_graph().items()
        for other in others
        if other.startswith("sims.tabletop.")
        and module.startswith(("balance.analysis.", "balance.report."))
    ] == []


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
    assert run.returncode == (2 if "missing.toml" in arguments else 0)
    assert "balance" in imported
    assert imported & HEAVY <= allowed
