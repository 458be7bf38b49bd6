import hashlib
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from sims.engine import Player, Setup, Tweak
from sims.learning.course import Course
from sims.learning.players import learn, learned_player, seat
from sims.learning.schedule import has_settled
from tests.learning import doors
from tests.learning.doors import LEARNING, SETUP, SKILLED, Engine, best_win_rate

ROTTEN = replace(SETUP, tweaks=(Tweak("doors", "Oak", "rot"),))


def win_rate(setup, player):
    return Engine(setup).play([player], 7, 0, 100_000).wins.mean()


def finish(course, rounds=10**9):
    while rounds and not course.done:
        for task in reversed(course.next_round()):
            task()
        course.end_round()
        rounds -= 1
    return course


def fingerprint():
    return hashlib.sha256(learn(LEARNING, [SETUP, ROTTEN], games=1500).factors).hexdigest()


def test_it_learns_the_best_play():
    assert win_rate(SETUP, Player(doors.greedy, Player.pack([]))) < best_win_rate(SETUP) - 0.1
    learned = learned_player(SKILLED, SETUP)
    assert win_rate(SETUP, learned) == pytest.approx(best_win_rate(SETUP), abs=0.006)


def test_a_changed_card_is_learned_along_with_its_baseline():
    learned = learn(LEARNING, [SETUP, ROTTEN])
    for setup in (SETUP, ROTTEN):
        found = win_rate(setup, seat(SKILLED, learned, setup))
        assert found == pytest.approx(best_win_rate(setup), abs=0.006)


def test_threads_and_the_order_of_tasks_change_nothing_but_the_seed_does():
    usual = learn(LEARNING, [SETUP, ROTTEN], 3, 2000).factors
    assert np.array_equal(usual, learn(LEARNING, [SETUP, ROTTEN], 3, 2000, threads=4).factors)
    assert np.array_equal(
        usual, finish(Course(LEARNING, [SETUP, ROTTEN], 3, 2000)).learned().factors
    )
    assert not np.array_equal(usual, learn(LEARNING, [SETUP, ROTTEN], 4, 2000).factors)


def test_a_processor_without_wide_vectors_learns_the_same_bits():
    plain = {**os.environ, "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    code = "from tests.learning.test_course import fingerprint; print(fingerprint())"
    other = subprocess.run([sys.executable, "-c", code], env=plain, capture_output=True, text=True)
    assert other.stdout.strip() == fingerprint(), other.stderr


def test_a_restored_course_ends_as_if_it_had_not_stopped():
    stopped, resumed = (
        finish(Course(LEARNING, [SETUP], 1, 3000), 5),
        Course(LEARNING, [SETUP], 1, 3000),
    )
    resumed.restore(stopped.state())
    assert np.array_equal(finish(resumed).learned().factors, finish(stopped).learned().factors)


def test_it_plays_no_more_than_its_games_and_stops_when_it_no_longer_gains():
    assert learn(LEARNING, [SETUP], games=1001).games == 1001
    safe = Setup(tuple(card.changed(risk=0) for card in SETUP.cards))
    learned = learn(LEARNING, [safe], games=10**6)
    assert learned.settled
    assert learned.games < 6000


@pytest.mark.parametrize(
    ("scores", "settled"),
    [
        (np.full(128, 0.5), True),
        (np.linspace(0.3, 0.4, 128), False),
        (np.linspace(0.010, 0.016, 128), False),
        (np.tile([0.1, 0.9], 64), True),
        (np.full(64, 0.5), False),
    ],
)
def test_settling(scores, settled):
    assert has_settled(scores, 2) == settled


def test_a_player_without_its_network_says_so():
    with pytest.raises(ValueError, match="no network"):
        win_rate(SETUP, Player(doors.skilled, Player.pack([])))
