"""What the report must add, for its advice and its figures not to mislead."""

from dataclasses import replace

import numpy as np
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


def with_endless(focus, variant, games):
    """That many of the ninjas' games were stopped."""

    def stopped(cell):
        tally = {**cell.totals.tally, "unfinished": np.array(games)}
        return replace(cell, totals=replace(cell.totals, tally=tally, notable={"endless": (0, 0)}))

    cells = tuple(
        stopped(cell) if (cell.variant, cell.settings["team"]) == (variant, "ninja") else cell
        for cell in focus.results.cells
    )
    return Focus(replace(focus.results, cells=cells))


def test_no_side_is_called_weaker_for_games_that_an_endless_combination_stopped():
    focus = focus_on({BASELINE: (0.5, 0.2), "same": (0.5, 0.2)})
    start = opening(with_endless(focus, BASELINE, 1800))
    assert start.answer[0].startswith("An endless combination of abilities keeps the game from")
    assert start.answer[1] == "It stops 60% of games for ninjas."
    assert start.sure[0].startswith("Not sure")
    assert not (start.findings or start.more)
    assert "ninjas" not in " ".join(start.advice)
    assert "stronger" in opening(with_endless(focus, BASELINE, 2)).answer[0]


def test_a_variant_with_an_endless_combination_is_not_judged():
    focus = with_endless(focus_on({BASELINE: (0.5, 0.5), "loop": (0.5, 0.1)}), "loop", 2400)
    assert opening(focus).more == ["An endless combination keeps “loop” from being judged."]


def test_a_quick_look_is_never_called_sure():
    focus = focus_on({BASELINE: (0.8, 0.2)}, "skilled", learning_games=4000, learning_cut=True)
    start = opening(focus)
    assert start.sure[0].startswith("Not sure: this is a quick look")
    assert start.advice[0] == "Change nothing yet."
    assert start.advice[2] == "So far, the best guess is: Strengthen ninjas, or weaken pirates."
