"""Redoing only the walls near a change must give the games that redoing every wall gives."""

import numpy as np
import pytest

from sims.fantasy_defense.play.engine import Engine
from tests.fantasy_defense.engine_table import setup_of
from tests.fantasy_defense.players import built_in
from tests.fantasy_defense.sheets import Scenario
from tests.fantasy_defense.written.games import sparse_game, written_game
from tests.fantasy_defense.written.sensible import written_sheet


def outcomes(engine):
    batches = [engine.play([built_in(bot)], 1, 0, 40) for bot in ("random", "greedy")]
    return [(batch.wins, batch.tally) for batch in batches]


def thorough(scenario):
    """A sheet that reads every change, and an orc's current attack, is always redone whole."""
    engine = Engine(setup_of(*scenario))
    engine.rules["abilities"]["has_late"], engine.rules["abilities"]["changes_read"] = 1, -1
    engine.rules["abilities"]["goes_by_round"] = 1
    return engine


def sensible(seed):
    return Scenario(written_sheet(seed), ["elf"] if seed % 2 else ["elf", "human"], {})


@pytest.mark.parametrize("make", [written_game, sparse_game, sensible])
@pytest.mark.parametrize("seed", range(12))
def test_no_number_is_left_stale(make, seed):
    scenario = make(seed)
    np.testing.assert_equal(outcomes(Engine(setup_of(*scenario))), outcomes(thorough(scenario)))


def test_a_statement_that_is_not_woken_shows_in_that_comparison():
    def differs(scenario):
        deaf = Engine(setup_of(*scenario))
        deaf.rules["abilities"]["changes_read"] = 0
        return repr(outcomes(deaf)) != repr(outcomes(thorough(scenario)))

    assert any(differs(sensible(seed)) for seed in range(12))
