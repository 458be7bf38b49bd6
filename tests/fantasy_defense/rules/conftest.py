"""A test that takes one of these fixtures runs twice: on the reference and on the engine."""

from functools import partial

import pytest

from tests.fantasy_defense.engine_table import EngineTable
from tests.fantasy_defense.reference.game import ReferenceGame
from tests.fantasy_defense.rules.script import NO_DRAWS, start


@pytest.fixture(params=[ReferenceGame, EngineTable], ids=["reference", "engine"])
def table_type(request):
    return request.param


@pytest.fixture
def solo(table_type):
    """Start a game as elves, with three walls unless the rows hold others."""
    return partial(start, table_type, ["elf"])


@pytest.fixture
def coop(table_type):
    """Start a game with elves at walls 0 to 2, who go first, and humans at walls 3 to 5."""
    return partial(start, table_type, ["elf", "human"])


@pytest.fixture
def quiet(solo):
    """A solo game in which nothing is drawn unless a card says so, and any hand may be kept."""
    return partial(solo, **NO_DRAWS)


@pytest.fixture
def quiet_coop(coop):
    return partial(coop, **NO_DRAWS)
