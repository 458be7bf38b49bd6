"""Tiny sheets whose win rate is worked out by hand.

The hand limit is 0, nothing moves, there is one wall to a row and one orc to a round. The players
have no choice that matters, so the rate is the same for all of them.
"""

from fractions import Fraction

import pytest
from scipy.stats import binomtest

from balance.model import Bot, Match
from balance.play.players import engine_for, players_for
from tests.fantasy_defense.bots.sensible import play_games
from tests.fantasy_defense.bots.solver import perfect_win_rate
from tests.fantasy_defense.engine_table import setup_of
from tests.fantasy_defense.sheets import Scenario, boss, character, orc, starter, walls

KNIGHT = character("Knight", 10)
GRUNT = orc("Grunt", 10)
FORCED = {"morale": 1, "hand_limit": 0, "moves": 0, "gifts": 0, "orcs_per_round": 1}


def pages(count):
    return character("Page", 0, count=count)


def sheet(*rows, races=("elf",), **rules):
    rules = FORCED | {"starting_draw": 1, "draw": 1} | rules
    return Scenario([*rows, walls(len(races))], list(races), rules)


WORKED = {
    "the one Knight of four cards is drawn": (sheet(KNIGHT, pages(3), GRUNT), Fraction(1, 4)),
    "three cards of five hold both Wolves": (
        sheet(character("Wolf", 0, "pack 1", count=2), pages(3), orc("Imp", 4), starting_draw=3),
        Fraction(3, 5) * Fraction(2, 4),
    ),
    "the Knight is drawn, or the Sentry and then the Knight": (
        sheet(KNIGHT, character("Sentry", 0, "draw 1"), pages(2), GRUNT),
        Fraction(1, 4) + Fraction(1, 4) * Fraction(1, 3),
    ),
    "morale lasts for two draws of five": (
        sheet(KNIGHT, pages(4), GRUNT, morale=2),
        Fraction(2, 5),
    ),
    "the one boss of three that grows comes first": (
        sheet(
            *(starter("Guard", 5), boss("Dragon", 5, late_strength=6), boss("Warlord", 5, count=2)),
            casualties=0,
        ),
        Fraction(1, 3),
    ),
    "the intruder comes after the Guard has left the hand": (
        sheet(
            *(starter("Guard", 5), orc("Raider", 5, effect="intruder 1"), orc("Imp", 5, count=3)),
            casualties=0,
        ),
        Fraction(3, 4),
    ),
    "the elf starts and draws the Knight": (
        sheet(KNIGHT, pages(1), starter("Squire", 1, race="human"), GRUNT, races=("human", "elf")),
        Fraction(1, 2) * Fraction(1, 2),
    ),
    "two sets of one race are shuffled apart": (
        sheet(KNIGHT, pages(1), boss("Hydra", 20), races=("elf", "elf")),
        Fraction(1, 2) * Fraction(1, 2),
    ),
}


@pytest.mark.parametrize("name", WORKED)
def test_the_reference_wins_at_the_worked_rate(name):
    scenario, rate = WORKED[name]
    assert binomtest(play_games(scenario, 600), 600, float(rate)).pvalue > 0.001


@pytest.mark.parametrize("policy", ["random", "greedy"])
@pytest.mark.parametrize("name", WORKED)
def test_the_engine_wins_at_the_worked_rate(name, policy):
    scenario, rate = WORKED[name]
    match = Match("fantasy-defense", setup_of(*scenario), (Bot(policy),))
    wins = engine_for(match).play(players_for(match), 1, 0, 50_000).wins
    assert binomtest(int(wins.sum()), len(wins), float(rate)).pvalue > 0.001


@pytest.mark.parametrize("name", [name for name in WORKED if len(WORKED[name][0].races) == 1])
def test_the_solver_finds_the_worked_rate_exactly(name):
    scenario, rate = WORKED[name]
    assert perfect_win_rate(scenario) == rate
