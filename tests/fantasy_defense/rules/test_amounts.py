"""Tests part of the way through an ability, comparisons and amounts."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, LATER, PAGE, SCOUTS, hex_, mage, ogre
from tests.fantasy_defense.sheets import character, orc, walls

FIGHT = "end", "fight 0"


def test_current_attack(quiet):
    text = "Has +3 defence against an orc with {}attack 12 or more."
    for word, defence in (("", 1), ("current ", 4)):
        game = quiet(mage(text.format(word)), ogre("Has +2 attack."))
        assert game.do("deploy Mage 0").defence(0) == defence


def test_to_a_minimum_of(solo):
    game = solo(SCOUTS, GIANT, text="-9 draw, to a minimum of 2.", starting_draw=0)
    assert game.pass_round().hand() == ["Scout"] * 2


@pytest.mark.parametrize(("top", "morale"), [(2, 19), (6, 15)])
def test_then_if(quiet, top, morale):
    text = (
        "Discard the top card of the deck, then if its strength is 3 or less, lose 1 morale, "
        "then if its strength is 4 or more, lose 2 morale and lose 3 morale."
    )
    assert quiet(mage(text), character("Ox", top), GIANT).do("deploy Mage 0")["morale"] == morale


def test_it_is_a_kind(quiet):
    text = "When a character is played: if it is a Page, lose 1 morale."
    game = quiet(GUARD, PAGE, GIANT, text=text)
    assert game.do("deploy Guard 0")["morale"] == 20
    assert game.do("deploy Page 0")["morale"] == 19


@pytest.mark.parametrize(("attack", "left"), [(12, None), (13, "Ogre")])
def test_comparing_with_the_total_destroyed(quiet, attack, left):
    text = (
        "Destroy each character here, then if the orc's attack is at most twice the total "
        "defence destroyed, kill the orc."
    )
    game = quiet(GUARD, PAGE, hex_(text), ogre("", attack), LATER, orcs_per_round=1)
    assert game.do("deploy Guard 0", "deploy Page 0", "cast Hex", "wall 0").orcs()[0] == left


def test_is_equal_to_the_total(quiet):
    text = "This card's attack is equal to the total attack of other orcs."
    assert quiet(ogre(text), orc("Imp", 7, 1, count=2)).attack(0) == 14


def test_the_margin(quiet):
    rows = walls(3, 0), GUARD, ogre("", 2), LATER
    game = quiet(*rows, text="When this wall wins: lose morale equal to the margin.")
    assert game.do("deploy Guard 0", *FIGHT)["morale"] == 17


@pytest.mark.parametrize(("attack", "morale"), [(8, 20), (9, 16)])
def test_loses_by(quiet, attack, morale):
    text = "When this wall loses by 4 or more: lose morale equal to the margin."
    game = quiet(GUARD, ogre("", attack, 0), text=text)
    assert game.do("deploy Guard 0", *FIGHT)["morale"] == morale


def test_half_rounded_up(quiet):
    game = quiet(GUARD, ogre("Characters have -defence equal to half its defence, rounded up."))
    assert game.do("deploy Guard 0").defence(0) == 2


def test_morale_cannot_be_gained_not_even_for_killing_its_card(quiet):
    rows = hex_("Lose 5 morale, then gain 1 morale, then kill an orc, then gain 2 morale."), LATER
    game = quiet(ogre("Morale cannot be gained."), *rows, kill_morale=1)
    assert game.do("cast Hex", "wall 0")["morale"] == 17


def test_missing_morale_and_spent_spells(quiet):
    text = "Has +1 attack for each missing morale. Has +10 attack for each spent spell."
    assert quiet(hex_("Lose 3 morale."), ogre(text)).do("cast Hex").attack(0) == 23


def test_odd_and_even_rounds(quiet):
    game = quiet(ogre("Has +5 attack while the round is even."))
    assert [game.attack(0), game.pass_round().attack(0), game.pass_round().attack(0)] == [
        10,
        15,
        10,
    ]
