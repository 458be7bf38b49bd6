"""Every built-in bot plays the very games that are on record."""

import json
from itertools import product

import pytest

from tests.release import pins

RECORDED = json.loads(pins.DIGESTS.read_bytes())


@pytest.mark.parametrize(
    ("set_up", "bot"),
    [each for each in product(pins.SET_UPS, pins.GAMES) if each not in pins.TOO_SLOW],
)
def test_the_same_games_are_won(set_up, bot):
    assert pins.digest(set_up, bot) == RECORDED[set_up][bot]


@pytest.mark.parametrize(("set_up", "bot"), pins.PLAYTHROUGHS)
def test_a_game_goes_move_for_move_as_recorded(set_up, bot):
    recorded = pins.playthrough_file(set_up, bot).read_text("utf-8")
    assert pins.playthrough(set_up, bot).splitlines() == recorded.splitlines()


@pytest.mark.parametrize(
    ("set_up", "rule"), [("humans", {"ties_win": False}), ("queen", {"second_player_tokens": 1})]
)
def test_one_changed_rule_changes_the_digest(set_up, rule, monkeypatch):
    monkeypatch.setitem(pins.SET_UPS, "changed", {**pins.SET_UPS[set_up], "rules": rule})
    assert pins.digest("changed", "greedy") != RECORDED[set_up]["greedy"]
