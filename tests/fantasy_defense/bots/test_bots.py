"""Seeded parts of `benchmarks.defense_ladder`."""

import os
import subprocess
import sys
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import pytest

from sims.fantasy_defense.bots.catalogue import POLICIES
from sims.fantasy_defense.play.engine import Engine
from sims.fantasy_defense.rules.records import Scratch
from sims.kernel import new
from tests.fantasy_defense.engine_table import EngineTable, setup_of
from tests.fantasy_defense.generate import corner_case
from tests.fantasy_defense.players import built_in, play, seated, standard
from tests.fantasy_defense.sheets import Scenario, stand_in
from tests.fantasy_defense.small_sheets import small_sheet

NAMES = [policy.name for policy in POLICIES]


@pytest.mark.parametrize("race", ["human", "elf", "human+elf"])
def test_each_rung_wins_more_than_the_one_below(race):
    """After a short course, which leaves `skilled` below its best."""
    sheet, games = standard(race), {"random": 4000, "novice": 4000, "greedy": 4000, "skilled": 300}
    learning = 1_500 if "+" in race else 4_000
    rates = [play(sheet, seated(name, sheet, learning), n).wins.mean() for name, n in games.items()]
    assert rates[0] < 0.02
    assert rates[2] >= 0.2
    assert all(higher - lower >= 0.05 for lower, higher in pairwise(rates)), rates


def test_every_bot_plays_legally_with_bounds_checks_on():
    done = subprocess.run(
        [sys.executable, "-m", "tests.fantasy_defense.bots.every_bot"],
        cwd=Path(__file__).parents[3],
        env={**os.environ, "NUMBA_BOUNDSCHECK": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.split() == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_a_choice_does_not_change_with_the_hidden_cards(name):
    """Deals that look alike give the policy the same bytes, and get the same choice."""
    sheet = small_sheet(5)
    engine, player = Engine(setup_of(*sheet)), seated(name, sheet)
    alike = defaultdict(list)
    for number in range(120):
        table = EngineTable(*sheet, 1, number, engine)
        state = table.snapshot()
        hidden = repr((state.pop("decks"), state.pop("orc_deck")))
        game, scratch = table.game, new(Scratch)
        scratch["new_game"], game.rng["state"] = 1, 99
        choice = player.choose(game.view, game.rules, player.weights, scratch, game.rng)
        alike[repr(state)].append((hidden, game.view.tobytes(), choice))
    groups = [deals for deals in alike.values() if len({deal[0] for deal in deals}) > 1]
    assert groups
    assert all(len({deal[1:] for deal in deals}) == 1 for deals in groups)


@pytest.mark.parametrize(
    ("race", "rules"),
    [
        ("elf", {"mulligans": 2}),
        ("elf", {"ring": True}),
        ("human", {"moves": 2}),
        ("human", {"hand_limit": 4}),
        ("elf", {"hero_moves_first": True}),
        ("human", {"shield_stops_boss": True}),
        ("human", {"morale": 26}),
    ],
)
def test_greedy_gains_from_each_freedom(race, rules):
    usual, freer = (
        play(standard(race, **each), built_in("greedy"), 20_000) for each in ({}, rules)
    )
    gained, lost = (freer.wins > usual.wins).sum(), (freer.wins < usual.wins).sum()
    assert gained - lost > 3 * (gained + lost) ** 0.5


def test_greedy_gains_from_gifts():
    none, one = (play(standard("human+elf", gifts=n), built_in("greedy"), 10_000) for n in (0, 1))
    assert one.wins.mean() > none.wins.mean() + 0.02


@pytest.mark.parametrize("race", ["human", "elf"])
def test_greedy_plays_every_card_and_spell(race):
    tally = play(standard(race), built_in("greedy"), 2000).tally
    assert (tally["played"] > 0.3 * tally["drawn"]).all()


def test_greedy_gains_from_rallying():
    rows = [{**row, "effect": ""} if row["name"] == "Griffin" else row for row in stand_in()]
    blank = play(Scenario(rows, ["human"], {}), built_in("greedy"), 20_000)
    assert (
        play(standard("human"), built_in("greedy"), 20_000).wins.mean() > blank.wins.mean() + 0.02
    )


@pytest.mark.parametrize(
    ("cards", "effect"),
    [(["Archer"], "per_orc 1"), (["Archer", "Ranger", "Scout"], "fight_twice")],
)
@pytest.mark.parametrize("bot", ["novice", "greedy"])
def test_a_pure_gain_is_not_a_loss(cards, effect, bot):
    rows = [{**row, "effect": effect} if row["name"] in cards else row for row in stand_in()]
    usual, better = (
        play(sheet, built_in(bot), 10_000).wins.mean()
        for sheet in (standard("elf"), Scenario(rows, ["elf"], {}))
    )
    assert better > usual + 0.02


def test_a_novice_that_slips_more_wins_less():
    rates = [
        play(standard("elf"), built_in("novice", slip=s), 4000).wins.mean() for s in (0, 0.1, 0.3)
    ]
    assert rates[0] > rates[1] + 0.05
    assert rates[1] > rates[2] + 0.03


def test_a_replay_words_every_action():
    verbs = Counter()
    for seed in range(40):
        replay = Engine(setup_of(*corner_case(seed))).replay([built_in("novice")], 1, 0)
        text = "\n".join(replay.lines)
        assert all(step["text"] in text for step in replay.actions)
        verbs.update(step["action"] for step in replay.actions)
    assert len(verbs) == 13
