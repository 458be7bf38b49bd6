"""The words for where a piece stands and what it has done."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, LATER, PAGE, hex_, mage, ogre
from tests.fantasy_defense.sheets import orc, walls

FIGHT = "end", "fight 0"


def test_choose_and_adjacent_to_it(quiet):
    text = (
        "Choose an orc, then give the orc -8 attack, then give each orc adjacent to it -4 attack."
    )
    assert quiet(hex_(text), ogre(count=3)).do("cast Hex", "wall 0").attacks() == [2, 6, 10]


def test_left_and_right(quiet):
    text = "Orcs to the left have -1 attack. Orcs to the right have -2 attack."
    assert quiet(mage(text), ogre(count=3)).do("deploy Mage 1").attacks() == [9, 10, 8]


def test_the_direction_of_its_arrow(quiet):
    rider = ogre("After battle: move this in the direction of its arrow.", side="right")
    game = quiet(rider, ring=True).do("end", "fight 2")
    assert game.orcs() == ["Ogre", None, None]


@pytest.mark.parametrize(
    ("trait", "bases"),
    [
        ("is at an end", [1, 0, 0, 1]),
        ("is not at an end", [0, 1, 1, 0]),
        ("is at the left end", [1, 0, 0, 0]),
        ("is at the right end", [0, 0, 0, 1]),
        ("is at the centre", [0, 1, 1, 0]),
        ("is undefended", [1, 1, 1, 1]),
    ],
)
def test_positions(quiet, trait, bases):
    text = f"Each wall that {trait} has +1 base."
    assert quiet(walls(4, 0), GIANT, text=text, ring=True).defences() == bases


def test_moved_this_round(quiet):
    game = quiet(mage("Has +4 defence while this moved this round."), ogre("", 99, 0))
    base = game.defence(2)
    assert game.do("deploy Mage 1").defence(1) == base + 1
    assert game.do("move Mage 2").defence(2) == base + 5
    assert game.pass_round().defence(2) == base + 1


def test_played_this_round(quiet):
    text = "Before the battles: shield each orc that was played this round."
    game = quiet(GIANT, text=text).do("end")
    assert (game["round"], game["morale"]) == (2, 20)
    assert game.pass_round()["morale"] == 16


def test_fought_this_round(quiet):
    text = "At the end of the round: return each character that did not fight this round to hand."
    game = quiet(GUARD, PAGE, GIANT, text=text, casualties=0)
    assert game.do("deploy Guard 0", "deploy Page 1", *FIGHT).hand() == ["Page"]


def test_at_a_wall_with_no_orc(quiet):
    text = "Destroy each character that is at a wall with no orc."
    game = quiet(GUARD, PAGE, hex_(text), GIANT).do("deploy Guard 0", "deploy Page 1", "cast Hex")
    assert game.discards() == ["Page"]


def test_leftmost_and_fewest(quiet):
    text = "Kill the leftmost orc, then give the wall with the most characters +9 base."
    game = quiet(PAGE, hex_(text), ogre(count=2), LATER, orcs_per_round=2).do("deploy Page 2")
    before = game.defence(2)
    assert game.do("cast Hex").orcs() == [None, "Ogre", None]
    assert game.defence(2) == before + 9


def test_at_each_wall(quiet):
    rows = GUARD, PAGE, mage(""), hex_("Destroy the weakest character at each wall."), GIANT
    game = quiet(*rows).do("deploy Guard 0", "deploy Page 0", "deploy Mage 2", "cast Hex")
    assert game.discards() == ["Mage", "Page"]


def test_the_next_free_wall(quiet):
    warg = ogre("At the end of the round: move this to the next free wall to the right.", 99, 0)
    assert quiet(warg, orc("Giant", 99, 0)).pass_round().orcs() == [None, "Giant", "Ogre"]


def test_did_not_move(quiet):
    game = quiet(GUARD, PAGE, hex_("Destroy each character that did not move this round."), GIANT)
    game.do("deploy Guard 0", "deploy Page 0", "move Guard 1", "cast Hex")
    assert game.discards() == ["Page"]


def test_a_centre_wall(quiet):
    assert quiet(walls(5), GIANT, text="Centre walls have +1 base.").defences() == [0, 0, 1, 0, 0]


def test_at_each_adjacent_wall(quiet):
    text = "Destroy the weakest character at each adjacent wall."
    game = quiet(mage(text), GUARD | {"count": 2}, PAGE, GIANT)
    game.do("deploy Guard 0", "deploy Page 0", "deploy Guard 2", "deploy Mage 1")
    assert [game.at(wall) for wall in range(3)] == [["Guard"], ["Mage"], []]


def test_move_to_the_left(quiet):
    assert quiet(mage("Move this to the left."), GIANT).do("deploy Mage 2").at(1) == ["Mage"]
