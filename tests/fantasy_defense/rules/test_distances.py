"""Distances, a card's own moves, where orcs arrive, and co-op bosses on the move."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, PAGE, hex_, mage, ogre
from tests.fantasy_defense.sheets import boss, orc, starter, walls

FIGHT = "end", "fight 0"
HARMLESS = ogre("", 99, 0)
KNIGHT = starter("Knight", 5, race="human")
DRAGON = boss("Dragon", 30)

# Distances


@pytest.mark.parametrize(
    ("words", "ring", "reached"),
    [
        ("each wall within 2 walls", False, [0, 1, 2, 3]),
        ("each wall within 2 walls", True, [0, 1, 2, 3, 5]),
        ("each wall anywhere to the left", True, [0]),
        ("each wall anywhere to the right", True, [2, 3, 4, 5]),
        ("the nearest wall", False, [1]),
        ("the farthest wall", False, [5]),
        ("the farthest wall", True, [4]),
    ],
)
def test_distance_is_counted_in_columns_from_here(quiet, words, ring, reached):
    game = quiet(walls(6), mage(f"Give {words} +5 base."), GIANT, ring=ring).do("deploy Mage 1")
    assert [wall for wall, defence in enumerate(game.defences()) if defence >= 5] == reached


def test_within_stays_in_the_row(quiet_coop):
    game = quiet_coop(hex_("Give each wall within 1 wall +1 base."), GIANT)
    assert game.do("cast Hex", "wall 3").defences() == [0, 0, 0, 1, 1, 0]


def test_the_player_breaks_a_tie_for_the_nearest(quiet):
    game = quiet(mage("Destroy the nearest other character."), GUARD, PAGE, GIANT)
    game.do("deploy Guard 0", "deploy Page 2", "deploy Mage 1")
    assert game.offered("pick") == {"Guard", "Page"}


def test_in_a_destination_distances_are_from_the_card_that_moves(quiet):
    text = "Move another character to a wall within 1 wall, then move it to the farthest wall."
    game = quiet(walls(5), mage(text), GUARD, GIANT)
    assert game.do("deploy Guard 4", "deploy Mage 0", "pick Guard").options == {"wall 3"}
    assert game.do("wall 3").at(0) == ["Guard", "Mage"]


# A card's own moves


def test_the_wall_it_left(quiet):
    text = "When this moves by itself: you may move a character at the wall it left here."
    game = quiet(mage(text), GUARD, PAGE, GIANT)
    game.do("deploy Guard 0", "deploy Page 2", "deploy Mage 0", "move Mage 1", "option 0")
    assert game.offered("pick") == {"Guard"}
    assert game.do("pick Guard").at(1) == ["Guard", "Mage"]


def test_the_wall_it_left_is_that_of_its_latest_move(quiet):
    text = "When a character moves by itself: move it to the right, "
    game = quiet(PAGE, GIANT, text=text + "then give the wall it left +5 base.")
    assert game.do("deploy Page 0", "move Page 1").defences() == [0, 5, 1]


def test_moves_by_itself_leaves_out_abilities_but_not_a_heros_move(quiet):
    hero = mage("When this moves by itself: lose 1 morale. fight_twice")
    game = quiet(hero, hex_("Move each character to the left."), HARMLESS, casualties=0)
    assert game.do("deploy Mage 1", "cast Hex")["morale"] == 20
    assert game.do(*FIGHT, "move Mage 1")["morale"] == 19


def test_an_extra_move_is_one_more_step_this_round(quiet):
    game = quiet(GUARD, hex_("Give each character an extra move."), HARMLESS)
    assert not game.do("deploy Guard 0", "cast Hex", "move Guard 1", "move Guard 2").offered("move")
    assert not game.pass_round().do("move Guard 1").offered("move")


def test_an_extra_move_is_never_for_a_card_that_cannot_move(quiet):
    game = quiet(mage("Cannot move. When played: give this an extra move."), GIANT)
    assert not game.do("deploy Mage 0").offered("move")


def test_spending_a_move(quiet):
    text = "Action: spend this card's move to swap this with another character."
    rows = mage(text), GUARD, GIANT
    game = quiet(*rows).do("deploy Mage 0", "deploy Guard 2", "use Mage 0", "pick Guard")
    assert (game.defences(), game.offered("move")) == ([5, 0, 1], {"Guard 1"})
    assert not quiet(*rows).do("deploy Mage 0", "deploy Guard 2", "move Mage 1").offered("use")


def test_spending_a_move_is_no_move(quiet):
    text = "Action: spend this card's move to lose 1 morale. When this moves: lose 5 morale. "
    game = quiet(mage(text + "Has +4 defence while this moved this round."), GIANT)
    assert (game.do("deploy Mage 0", "use Mage 0")["morale"], game.defence(0)) == (19, 1)


# Arriving


@pytest.mark.parametrize(("side", "wall"), [("left", 1), ("right", 2)])
def test_arrives_at_narrows_the_walls_and_the_arrow_decides(quiet, side, wall):
    late = ogre("Arrives at the wall with the fewest characters.", side=side)
    game = quiet(walls(4), GUARD, PAGE, late, orcs_per_round=[0, 1])
    assert game.do("deploy Guard 0", "deploy Page 3").pass_round().orcs()[wall] == "Ogre"


def test_arrives_at_picks_among_the_free_walls_as_they_are_now(quiet):
    text = "At set-up: give the leftmost wall +5 base, then give the rightmost wall +2 base."
    game = quiet(orc("Imp", 9), ogre("Arrives at the strongest wall."), text=text)
    assert game.orcs() == ["Imp", None, "Ogre"]


def test_arrives_at_is_passed_over_if_no_wall_fits(quiet):
    assert quiet(ogre("Arrives at a wall with a character.")).orcs() == ["Ogre", None, None]


def test_arrives_at_a_random_wall(quiet):
    text = "Arrives at a random inner wall. At the end of the round: repel this."
    game = quiet(walls(4), ogre(text, 99, 0))
    assert {game.pass_round().orcs().index("Ogre") for _ in range(12)} == {1, 2}


def test_for_a_coop_boss_either_wall_of_a_column_may_fit(quiet_coop):
    dragon = DRAGON | {"effect": "Arrives at a wall with a character."}
    game = quiet_coop(KNIGHT, dragon, orcs_per_round=[0, 1]).do("deploy Knight 4").pass_round()
    assert game.orcs() == [None, "Dragon", None] * 2


# Co-op bosses


def test_a_coop_boss_moves_with_both_its_walls(quiet_coop):
    game = quiet_coop(hex_("Move each orc to the right (even if immune)."), DRAGON)
    assert game.do("cast Hex").orcs() == [None, "Dragon", None] * 2


def test_a_coop_boss_moves_only_to_a_column_with_no_orc(quiet_coop):
    rows = orc("Imp", 9, side="right"), DRAGON, hex_("Move each boss to a wall (even if immune).")
    assert quiet_coop(*rows).do("cast Hex").options == {"wall 1"}


def test_the_words_may_name_either_wall_of_a_column(quiet_coop):
    text = "Move each boss to the wall with the most characters (even if immune)."
    rows = GUARD, KNIGHT, hex_(text), DRAGON
    assert quiet_coop(*rows).do("deploy Knight 5", "cast Hex").orcs()[2::3] == ["Dragon"] * 2
    game = quiet_coop(*rows).do("deploy Knight 5", "deploy Guard 2", "cast Hex")
    assert game.orcs()[2::3] == ["Dragon"] * 2
    game = quiet_coop(*rows).do("deploy Knight 5", "deploy Guard 1", "cast Hex")
    assert game.options == {"wall 1", "wall 2"}


def test_a_coop_boss_never_swaps(quiet_coop):
    assert not quiet_coop(hex_("Swap 2 orcs (even if immune)."), ogre(), DRAGON).offered("cast")


def test_a_coop_boss_keeps_the_battles_still_to_come(quiet_coop):
    game = quiet_coop(DRAGON | {"effect": "After battle: move this to the right."})
    assert game.do(*FIGHT).options == {"fight 4"}
    assert game.do("fight 4")["round"] == 2
