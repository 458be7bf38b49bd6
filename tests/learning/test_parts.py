import math

import numba
import numpy as np
import pytest

from sims.engine import Setup
from sims.learning import log as logs
from sims.learning.family import Family
from sims.learning.fitting import fold
from sims.learning.inputs import Inputs
from sims.learning.log import end_position, finish, new_log, note
from sims.learning.memory import WORDS, Memory
from sims.learning.network import chance, logit, new_network, row, slope
from sims.learning.units import dot, new_rows, zeros


def test_the_network_is_what_numpy_makes_of_it():
    @numba.njit
    def measure(network):
        total = zeros() + row(network, 0) + row(network, 2) * 2 - row(network, 1)
        return logit(network, total), dot(slope(network, total), row(network, 1))

    network, rows = new_network(3)
    random = np.random.default_rng(1)
    rows[:], network["output"] = random.normal(size=(3, 64)), random.normal(size=64)
    rows[0, 0] = -9
    total = rows[0] + 2 * rows[2] - rows[1]
    gain = network["output"] * ((total > 0) | (np.arange(64) == 0))
    assert measure(network) == pytest.approx((gain @ total, gain @ rows[1]), abs=1e-4)


@pytest.mark.parametrize("value", [-99, -8, -1, 0, 0.3, 5, 99])
def test_chance_is_the_logistic_function(value):
    assert chance(value) == pytest.approx(1 / (1 + math.exp(-value)), abs=1e-6)


def test_set_ups_share_factors_and_rows_by_name_and_differ_in_their_marks():
    def inputs(card):
        made = Inputs(3)
        made.add(0, card)
        made.ramps(1, "morale", 3, 2, 10)
        made.mark(2)
        return made

    setups = [Setup(), Setup(), Setup(rules={"draw": 4})]
    family = Family(setups, [inputs("old"), inputs("new"), inputs("old")])
    assert family.row_of.tolist() == [[0, 1, 2], [3, 1, 2], [0, 1, 4]]
    assert (len(family.keys), family.usual.sum()) == (5, 3)
    rows, factors = new_rows(3), new_rows(5) + 1
    fold(rows, family.terms[2], factors)
    assert rows[:, 0].tolist() == [1, 1.5, 0.5]


def test_a_long_game_leaves_room_in_the_log_for_the_next():
    log = new_log(64)
    for positions in (logs.WORDS // 100, 1):
        for _ in range(positions):
            note(log, 7)
            end_position(log, True)
        finish(log, 1.0)
    first, second = log["ends"][: log["episodes"]]
    assert first <= logs.WORDS // 64
    assert log["words"][first:second].tolist() == [7, 3]


def test_memory_wraps_around_and_forgets_what_it_overwrites():
    memory, log, size = Memory.empty(), new_log(1), logs.WORDS - 5
    log["episodes"], log["ends"][0] = 1, size
    for game in range(40):
        log["words"][:] = game
        memory = memory.with_logs([(log, 0, game)], 0)
    assert memory.episodes["game"].tolist() == list(range(40 - WORDS // size, 40))
    for episode in memory.episodes:
        words = memory.words[np.arange(episode["start"], episode["end"]) % WORDS]
        assert (words == episode["game"]).all()
