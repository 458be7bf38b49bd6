"""Makes the example game a plug-in of every test, and property tests repeatable."""

import os
import sys
import tempfile
import tomllib
from pathlib import Path

import pytest
from hypothesis import settings

from balance.games import load_game
from balance.play.loading import load_together

EXAMPLE = Path(__file__).parents[1] / "examples" / "pig"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def write_metadata(project_folder: Path, site: Path) -> None:
    """Write what `pip install` would, so that the project's entry points are found in `site`."""
    text = (project_folder / "pyproject.toml").read_text(encoding="utf-8")
    _write_project(tomllib.loads(text)["project"], site)


def install_game(name: str, declaration: str, site: Path) -> Path:
    """Returns `site`, which on the path installs the game through its entry point."""
    points = {"balance.games": {name: declaration}}
    _write_project({"name": name, "version": "1", "entry-points": points}, site)
    return site


def _write_project(project: dict, site: Path) -> None:
    name, version = project["name"], project["version"]
    folder = site / f"{name.replace('-', '_')}-{version}.dist-info"
    folder.mkdir(parents=True, exist_ok=True)
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    (folder / "METADATA").write_text(metadata, encoding="utf-8")
    lines = []
    for group, points in project["entry-points"].items():
        lines += [f"[{group}]", *(f"{key} = {value}" for key, value in points.items())]
    (folder / "entry_points.txt").write_text("\n".join(lines), encoding="utf-8")


def pytest_sessionstart(session: pytest.Session) -> None:
    """Before tests are shared among processes, or each of those would compile the same code."""
    if cores := getattr(session.config.option, "numprocesses", None):
        games = [load_game(name) for name in ("long-live-the-queen", "fantasy-defense")]
        bots = [policy.choose for game in games for policy in game.policies]
        learners = [
            policy.learning.practice
            for game in games
            for policy in game.policies
            if policy.learning
        ]
        load_together([games[1].engine, games[0].engine, *dict.fromkeys(bots + learners)], cores)


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Those with bounds checks compile everything again. They go first, in one process."""
    items.sort(key=lambda item: "bounds_checks" not in item.name)


def pytest_configure(config: pytest.Config) -> None:
    site = tempfile.TemporaryDirectory(prefix="balance-plug-ins-")
    config.add_cleanup(site.cleanup)
    write_metadata(EXAMPLE, Path(site.name))
    paths = [site.name, str(EXAMPLE)]
    sys.path[:0] = paths
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [*paths, os.environ.get("PYTHONPATH")]))
