"""The engine's short ways through common cases must give the games that its general code gives."""

import numpy as np
import pytest

from sims.fantasy_defense.play.engine import Engine
from sims.fantasy_defense.rules.rows import NOTHING, SURVIVES
from tests.fantasy_defense.engine_table import setup_of
from tests.fantasy_defense.players import standard
from tests.fantasy_defense.rules.test_refreshing import outcomes, sensible
from tests.fantasy_defense.written.games import written_game

SHEETS = {
    "elves": standard("elf"),
    "humans": standard("human"),
    **{f"sensible {seed}": sensible(seed) for seed in range(6)},
    **{f"generated {seed}": written_game(seed) for seed in range(20, 40)},
}


def the_long_way(scenario):
    engine = Engine(setup_of(*scenario))
    abilities = engine.rules["abilities"]
    engine.rules["narrow"], abilities["changes_rules"] = 0, 1
    abilities["rows"]["is_bare"] = abilities["steps"]["refreshes"] = 0
    abilities["holders"]["only_played"] = NOTHING
    abilities["holders"]["moments"] |= (2 << SURVIVES) - 1
    return engine


@pytest.mark.parametrize("name", SHEETS)
def test_the_short_ways_change_no_game(name):
    short, long = outcomes(Engine(setup_of(*SHEETS[name]))), outcomes(the_long_way(SHEETS[name]))
    np.testing.assert_equal(short, long)


def test_those_sheets_take_each_short_way():
    tables = [Engine(setup_of(*sheet)).rules["abilities"] for sheet in SHEETS.values()]
    flags = {"has_one_simple_step": "rows", "is_bare": "rows", "refreshes": "steps"}
    for flag, table in flags.items():
        assert sum(each[table][flag].any() for each in tables) > 5
