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


@pytest.mark.parametrize(("gap", "morale"), [(7, 19), (8, 20)])
def test_an_undefended_wall_loses_by_the_gap_between_defence_and_attack(quiet, gap, morale):
    game = quiet(walls(3, 3), ogre(f"When this wall loses by {gap} or more: lose 1 morale.", 10, 0))
    assert game.pass_round()["morale"] == morale


def test_prevent_is_a_pool_for_the_round(quiet):
    twice = ogre("After battle: fight this battle again (once a round).")
    game = quiet(hex_("Prevent 5 damage."), twice).do("cast Hex", "wall 0")
    assert game.pass_round()["morale"] == 20 - (4 + 4 - 5)


def test_prevents_comes_off_before_the_pool_and_in_every_battle(quiet):
    twice = ogre("Prevents 3 damage. After battle: fight this battle again (once a round).")
    game = quiet(hex_("Prevent 2 damage."), twice).do("cast Hex", "wall 0")
    assert game.pass_round()["morale"] == 20


@pytest.mark.parametrize(("amount", "morale"), [(3, 19), ("all", 20)])
def test_prevents_holds_against_a_boss(quiet, amount, morale):
    game = quiet(walls(3, effect=f"Prevents {amount} damage."), DRAGON)
    assert (game.pass_round()["round"], game["morale"]) == (2, morale)


def test_no_casualties_in_this_battle_covers_both_walls_of_a_coop_boss(quiet_coop):
    rows = mage("Before battle: no casualties in this battle."), starter("Knight", 5, race="human")
    game = quiet_coop(*rows, DRAGON, boss_casualties="both").do("deploy Mage 0", "deploy Knight 3")
    assert game.do(*FIGHT).options == {"fight 3"}


def test_several_survives_add_up(quiet):
    game = quiet(mage("Survives 1. Survives 2."), GIANT).do("deploy Mage 0")
    assert [len(game.pass_round().at(0)) for _ in range(4)] == [1, 1, 1, 0]


def test_an_orc_that_survives_earns_no_kill_morale(quiet):
    rows = hex_("Lose 5 morale, then kill each orc.", count=2), ogre("Survives 1."), LATER
    game = quiet(*rows, kill_morale=2, orcs_per_round=1)
    assert [game.do("cast Hex")["morale"] for _ in range(2)] == [15, 12]


@pytest.mark.parametrize("other", ["the weakest", "a random"])
def test_the_strongest_casualty_goes_before_the_weakest_and_a_random_one(quiet, other):
    text = f"The casualty here is {other} character. The casualty here is the strongest character."
    game = quiet(GUARD, PAGE | {"count": 8}, ogre(text, 99))
    game.do("deploy Guard 0", *["deploy Page 0"] * 8)
    assert game.pass_round().discards() == ["Guard"]


def test_a_battle_is_not_fought_again_once_its_orc_has_gone(quiet):
    text = "After battle: fight this battle again, then repel the orc."
    game = quiet(ogre(), text=text).do(*FIGHT)
    assert (game["round"], game["morale"]) == (2, 16)
