"""Every test here runs twice: on the reference and on the compiled engine."""

from functools import partial
from importlib import import_module

import pytest

from tests.fantasy_defense.rules.script import start

TABLES = {"reference": ("reference", "Table"), "engine": ("engine_table", "EngineTable")}


@pytest.fixture(params=TABLES)
def table_type(request):
    module, name = TABLES[request.param]
    return getattr(import_module(f"tests.fantasy_defense.{module}"), name)


@pytest.fixture
def solo(table_type):
    """Start a game as elves, with three walls unless the rows hold others."""
    return partial(start, table_type, ["elf"])


@pytest.fixture
def coop(table_type):
    """Start a game with elves at walls 0 to 2, who go first, and humans at walls 3 to 5."""
    return partial(start, table_type, ["elf", "human"])
