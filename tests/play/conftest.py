import os
from pathlib import Path

import pytest

from tests.play import coins

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def coins_plugin(tmp_path_factory) -> Path:
    """A folder that, on the path, installs Coins through its entry point."""
    folder = tmp_path_factory.mktemp("plugin")
    record = folder / "coins-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: coins\nVersion: 1\n", encoding="utf-8")
    point = "[balance.games]\ncoins = tests.play.coins:GAME\n"
    (record / "entry_points.txt").write_text(point, encoding="utf-8")
    return folder


@pytest.fixture(autouse=True)
def _install_coins(coins_plugin, monkeypatch):
    monkeypatch.syspath_prepend(coins_plugin)
    coins.batches.clear()


@pytest.fixture(scope="session")
def child_environment(coins_plugin) -> dict[str, str]:
    """For a process that can play Coins and import the tests."""
    path = os.pathsep.join([str(coins_plugin), str(ROOT), os.environ["PYTHONPATH"]])
    return {**os.environ, "PYTHONPATH": path}
