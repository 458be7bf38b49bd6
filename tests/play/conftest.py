import os
from pathlib import Path

import pytest

from tests.conftest import install_game
from tests.play import coins

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def coins_plugin(tmp_path_factory) -> Path:
    return install_game("coins", "tests.play.coins:GAME", tmp_path_factory.mktemp("plugin"))


@pytest.fixture(autouse=True)
def _install_coins(coins_plugin, monkeypatch):
    monkeypatch.syspath_prepend(coins_plugin)
    coins.batches.clear()


@pytest.fixture(scope="session")
def child_environment(coins_plugin) -> dict[str, str]:
    """For a process that can play Coins and import the tests."""
    path = os.pathsep.join([str(coins_plugin), str(ROOT), os.environ["PYTHONPATH"]])
    return {**os.environ, "PYTHONPATH": path}
