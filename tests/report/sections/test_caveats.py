"""What the report must add, for its advice and its figures not to mislead."""

from dataclasses import replace

import pytest

from balance.model import BASELINE, Bot, Playtest
from balance.report.focus import Focus
from balance.report.outline import opening
from balance.report.sections import details, playtests, trust
from tests.analysis import known
from tests.report.generated import GAME

TEAMS = ["pirate", "ninja"]


def focus_on(rates, bot="greedy", **more):
    """`rates` has the true win rates of the two teams, by variant."""
    study = known.study_of({"team": TEAMS, "policy": [bot]}, list(rates)[1:], 3000)
    study = replace(study, game=GAME, bots={bot: Bot(bot, bot)}, **more)
    return Focus(known.analyse(study, lambda team, variant, **_: rates[variant][TEAMS.index(team)]))


def test_dragging_the_stronger_side_down_is_said_to_make_the_game_harder():
    advice = opening(focus_on({BASELINE: (0.45, 0.21), "down": (0.2, 0.21)})).advice
    assert advice[0].startswith("Adopt “down”")
    assert "It makes the game much harder for pirates." in advice


def test_a_change_that_keeps_the_difficulty_is_preferred():
    rates = {BASELINE: (0.45, 0.21), "down": (0.21, 0.21), "up": (0.45, 0.37)}
    advice = " ".join(opening(focus_on(rates)).advice)
    assert advice.startswith("Adopt “up”")
    assert "harder" not in advice


@pytest.mark.parametrize("bot", ["greedy", "skilled"])
def test_the_luck_of_learning_is_told_where_a_bot_learned(bot):
    focus = focus_on({BASELINE: (0.5, 0.5)}, bot)
    for part in (*trust.parts(focus), details.methods_part(focus)):
        assert ("learning" in " ".join(part.paragraphs)) == (bot == "skilled")


@pytest.mark.parametrize("wins", [5, 50])
@pytest.mark.parametrize("games", [None, 4000])
def test_playtests_are_not_held_against_a_half_taught_bot_in_silence(games, wins):
    played = (Playtest({"team": "ninja"}, wins, 100),)
    focus = focus_on({BASELINE: (0.5, 0.5)}, "skilled", playtests=played, learning_games=games)
    (sentence,) = playtests.sentences(focus)
    assert ("strong players (a bot whose learning was cut short)" in sentence) == bool(games)
