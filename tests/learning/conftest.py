import os
from pathlib import Path

import pytest

from balance.play import batches
from balance.play.learning import shelf
from tests.conftest import install_game

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def doors_plugin(tmp_path_factory) -> Path:
    return install_game("doors", "tests.learning.doors:GAME", tmp_path_factory.mktemp("plugin"))


@pytest.fixture
def child_environment(doors_plugin) -> dict[str, str]:
    path = os.pathsep.join([str(doors_plugin), str(ROOT), os.environ["PYTHONPATH"]])
    return {**os.environ, "PYTHONPATH": path}


@pytest.fixture
def kept(doors_plugin, tmp_path, monkeypatch) -> Path:
    """Installs Doors, with nothing learned. Returns the folder in which learning is kept."""
    monkeypatch.syspath_prepend(doors_plugin)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(shelf, "cache_folder", lambda: tmp_path / "cache")
    shelf.held.clear()
    batches._engines.clear()
    return tmp_path / "cache" / "learned"
