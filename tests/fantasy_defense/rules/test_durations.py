"""How long a change lasts."""

import pytest

from tests.fantasy_defense.rules.script import LATER, PAGE, SCOUTS, hex_, mage, ogre
from tests.fantasy_defense.sheets import walls

FIGHT = "end", "fight 0"


@pytest.mark.parametrize(
    ("span", "attacks"),
    [("next round", [10, 7, 10]), ("until the end of next round", [7, 7, 10])],
)
def test_a_change_next_round(quiet, span, attacks):
    game = quiet(hex_(f"Give each orc -3 attack {span}."), ogre()).do("cast Hex")
    assert [game.attack(0), game.pass_round().attack(0), game.pass_round().attack(0)] == attacks


@pytest.mark.parametrize(
    ("span", "hands"), [("the round after next", [0, 0, 1, 1]), ("permanently", [1, 2, 3, 4])]
)
def test_a_rule_changed_for_later(quiet, span, hands):
    game = quiet(hex_(f"+1 draw {span}."), SCOUTS, ogre("", 99, 0)).do("cast Hex")
    assert [len(game.pass_round().hand()) for _ in hands] == hands


def test_a_battle_at_another_wall_and_in_this_battle(quiet):
    text = "Before battle at an adjacent wall: give it +9 base in this battle."
    game = quiet(walls(3, 0), mage(text), PAGE, ogre(), LATER).do("deploy Mage 1", "deploy Page 0")
    assert (game.do(*FIGHT).orcs()[0], game.defence(0)) == (None, 10)
    assert game.do("casualty Page").defence(0) == 0
