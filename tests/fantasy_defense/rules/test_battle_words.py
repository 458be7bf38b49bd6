"""The words that change a battle or its casualties."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, LATER, PAGE, hex_, mage, ogre
from tests.fantasy_defense.sheets import boss, starter, walls

FIGHT = "end", "fight 0"
DRAGON = boss("Dragon", 30, 4)


def test_adds_no_defence(quiet):
    game = quiet(GUARD, PAGE, ogre("Characters here with strength 2 or less add no defence."))
    assert game.do("deploy Guard 0", "deploy Page 0").defence(0) == 5


def test_prevents(quiet):
    game = quiet(mage("Prevents 3 damage."), ogre("", 99, 10))
    assert game.do("deploy Mage 0", *FIGHT)["morale"] == 18


def test_no_casualties_in_this_battle(quiet):
    game = quiet(mage("When this wall wins: no casualties in this battle."), ogre("", 1), LATER)
    assert game.do("deploy Mage 0", *FIGHT).options == {"fight 1", "fight 2"}


def test_an_orcs_casualties_hold_in_the_battle_that_kills_it(quiet):
    game = quiet(GUARD, PAGE, ogre("+1 casualties here.", 1), LATER)
    game.do("deploy Guard 0", "deploy Page 0", *FIGHT, "casualty Page", "casualty Guard")
    assert game.discards() == ["Guard", "Page"]


@pytest.mark.parametrize(("which", "falls"), [("strongest", "Mage"), ("weakest", "Page")])
def test_the_casualty_goes_by_current_defence_and_beats_must(quiet, which, falls):
    rows = starter("Guard", 5, "martyr"), PAGE, mage("Has +9 defence.")
    game = quiet(*rows, ogre(f"The casualty here is the {which} character.", 9), LATER)
    game.do("deploy Guard 0", "deploy Page 0", "deploy Mage 0", *FIGHT)
    assert game.options == {f"casualty {falls}"}


def test_a_random_casualty(quiet):
    game = quiet(GUARD, PAGE, ogre("The casualty here is a random character.", 99))
    game.do("deploy Guard 0", "deploy Page 0", *FIGHT)
    assert (game["round"], len(game.discards())) == (2, 1)


def test_cannot_be_the_casualty_this_round(quiet):
    game = quiet(PAGE, hex_("Each character cannot be the casualty this round."), GIANT)
    assert game.do("deploy Page 0", "cast Hex").pass_round().at(0) == ["Page"]
    assert game.pass_round().at(0) == []


def test_cannot_be_beaten(quiet):
    game = quiet(GUARD, hex_("slay 5"), ogre("Cannot be beaten.", 1)).do("deploy Guard 0")
    assert (game.pass_round()["morale"], game.orcs()[0]) == (18, "Ogre")
    assert game.do("cast Hex", "wall 0")["result"] == "won"


def test_fight_this_battle_again(quiet):
    game = quiet(ogre("After battle: fight this battle again (once a round)."))
    assert game.pass_round()["morale"] == 12


def test_even_if_immune(quiet):
    rows = hex_("Give each orc -5 attack (even if immune)."), DRAGON
    assert quiet(*rows).do("cast Hex").attack(0) == 25
    moat = walls(3) | {"effect": "Each orc here has -2 damage (even if immune)."}
    assert quiet(moat, DRAGON).damage(0) == 2
