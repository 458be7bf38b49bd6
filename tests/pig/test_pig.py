"""The example game against exact answers."""

import math
from collections import Counter
from functools import cache

import pytest
from pig_game import GAME, bots
from pig_game.engine import Engine

from sims.engine import Player, Setup
from sims.story import Totals

GAMES = 200_000


@cache
def turn_outcomes(stop_at, sides, total=0):
    """The chance of banking each total, 0 included, for a player who stops at `stop_at`."""
    if total >= stop_at:
        return {total: 1.0}
    chances = Counter({0: 1 / sides})
    for die in range(2, sides + 1):
        for banked, chance in turn_outcomes(stop_at, sides, total + die).items():
            chances[banked] += chance / sides
    return chances


def starter_wins(hold_at, other_holds_at, goal, sides, head_start):
    """The exact chance that the starter wins, worked back from the highest scores."""
    to_move, waiting = {}, {}
    for mine in reversed(range(goal)):
        for theirs in reversed(range(goal)):
            my_turn = turn_outcomes(min(hold_at, goal - mine), sides)
            their_turn = turn_outcomes(min(other_holds_at, goal - theirs), sides)
            after_mine = sum(
                chance * (1 if mine + banked >= goal else waiting[mine + banked, theirs])
                for banked, chance in my_turn.items()
                if banked
            )
            after_theirs = sum(
                chance * to_move[mine, theirs + banked]
                for banked, chance in their_turn.items()
                if banked and theirs + banked < goal
            )
            # If both lose their turns, the position repeats.
            value = (after_mine + my_turn[0] * after_theirs) / (1 - my_turn[0] * their_turn[0])
            to_move[mine, theirs] = value
            waiting[mine, theirs] = after_theirs + their_turn[0] * value
    return to_move[0, head_start]


def holders(*thresholds):
    return [Player(bots.greedy, Player.pack([each])) for each in thresholds]


def near(exact):
    """Within four standard errors, which is under half a point."""
    return pytest.approx(exact, abs=4 * math.sqrt(exact * (1 - exact) / GAMES))


def test_the_solver_agrees_with_a_game_worked_by_hand():
    # Any roll but a 1 wins: p = 5/6 + 1/6 * 1/6 * p.
    assert starter_wins(20, 20, goal=2, sides=6, head_start=0) == pytest.approx(6 / 7)


@pytest.mark.parametrize(
    ("mine", "theirs", "goal", "sides", "head_start"),
    [
        (20, 20, 100, 6, 0),
        (10, 25, 100, 6, 0),
        (21, 20, 50, 6, 4),
        (5, 9, 30, 4, 10),
        (1, 99, 40, 12, 0),
    ],
)
def test_hold_at_n_players_win_as_often_as_dynamic_programming_says(
    mine, theirs, goal, sides, head_start
):
    rules = {"goal": goal, "sides": sides, "head_start": head_start}
    i_start, they_start = starter_wins(mine, theirs, **rules), starter_wins(theirs, mine, **rules)
    batch = Engine(Setup(rules=rules)).play(holders(mine, theirs), 1, 0, GAMES)
    totals = Totals(GAMES, int(batch.wins.sum()), batch.tally)
    assert totals.win_rate.value == near((i_start + 1 - they_start) / 2)
    assert GAME.metrics[0].measure(totals).value == near((i_start + they_start) / 2)


def test_a_game_cut_short_is_unfinished_and_not_won():
    batch = Engine(Setup(rules={"max_turns": 2})).play(holders(20, 20), 1, 0, 100)
    assert (batch.wins.sum(), batch.tally["unfinished"], batch.tally["length"][2]) == (0, 100, 100)


def test_a_replay_adds_up():
    replay = Engine(Setup()).replay(holders(20, 15), 1, 0)
    scores, total = [0, 0], 0
    for action in replay.actions:
        if action["die"] is None:
            scores[action["seat"]] += total
        total = 0 if action["die"] in (None, 1) else total + action["die"]
        assert action["score"] == scores[action["seat"]]
    assert min(scores) < 100 <= scores[0 if replay.result["won"] else 1]
