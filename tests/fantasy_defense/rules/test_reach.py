"""Which wall, row and card an ability's words reach, where that is easy to get wrong."""

import pytest

from tests.fantasy_defense.rules.script import GUARD, LATER, PAGE, SCOUTS, hex_, mage, ogre
from tests.fantasy_defense.sheets import boss, character, orc, starter

SQUIRE = starter("Squire", 2, race="human")
PIKES = character("Pike", 3, race="human", count=5)


def test_the_partners_part_reads_here_at_the_holders_wall(quiet_coop):
    text = "Your partner draws a card for each character here."
    game = quiet_coop(mage(text), PAGE, PIKES, LATER, orcs_per_round=1)
    assert game.do("deploy Page 0", "deploy Mage 0").hand(1) == ["Pike"] * 2


def test_the_partners_part_does_not_act_here(quiet_coop):
    text = "Each player must add a counter to this wall."
    game = quiet_coop(mage(text), SQUIRE, LATER, orcs_per_round=1).do("deploy Mage 0")
    assert sum(game.counters(0).values()) == 1


def test_each_player_in_turn_picks_a_wall_of_their_own(quiet_coop):
    text = "After the invasion: if there is a wall in your row, add a counter to this wall."
    game = quiet_coop(PAGE, SQUIRE, LATER, orcs_per_round=1, text=text)
    assert game.offered("wall") == {"0", "1", "2"}
    assert game.do("wall 1").offered("wall") == {"3", "4", "5"}
    game.do("wall 5")
    assert [wall for wall in range(6) if game.counters(wall)] == [1, 5]


@pytest.mark.parametrize(("moves", "drawn"), [((), []), (("move Page 0",), ["Scout"])])
def test_a_fallen_card_has_the_moves_that_it_had_left(quiet, moves, drawn):
    text = "When a character with no moves left falls: draw a card."
    game = quiet(PAGE, SCOUTS, ogre(), LATER, orcs_per_round=1, text=text)
    game.do("deploy Page 1" if moves else "deploy Page 0", *moves)
    assert game.do("end", "fight 0", "casualty Page").hand() == drawn


def test_its_wall_follows_a_card_found_in_both_rows(quiet_coop):
    text = "When another character in both rows is played: add a counter to its wall."
    game = quiet_coop(mage(text), SQUIRE, LATER, orcs_per_round=1)
    assert sum(game.do("deploy Mage 0", "deploy Squire 4").counters(4).values()) == 1


def test_at_each_wall_leaves_out_a_card_that_has_just_arrived(quiet):
    game = quiet(PAGE, GUARD, hex_("Move the weakest character at each wall to the right."), LATER)
    game.do("deploy Page 0", "deploy Guard 1", "cast Hex")
    assert [game.at(wall) for wall in range(3)] == [[], ["Page"], ["Guard"]]


def test_casualties_here_is_not_offered_to_the_other_row(quiet_coop):
    text = "Each player may discard a card to no casualties here this round."
    game = quiet_coop(mage(text), SQUIRE, LATER, orcs_per_round=1).do("deploy Mage 0")
    assert not game.offered("option")


def test_the_orc_at_its_wall_is_read_after_it_dies(quiet):
    text = "When a wall wins: draw cards equal to the damage of the orc at its wall."
    game = quiet(mage(text), GUARD, SCOUTS, orc("Imp", 1, 2), LATER, orcs_per_round=1)
    assert game.do("deploy Mage 1", "deploy Guard 0", "end", "fight 0").hand() == ["Scout"] * 2


def test_on_a_house_rule_it_is_the_wall_that_fights(quiet):
    text = "When a wall loses: add a counter to it."
    game = quiet(PAGE, ogre(), LATER, orcs_per_round=1, text=text).do("end", "fight 0")
    assert sum(game.counters(0).values()) == 1


def test_a_bosss_moment_is_in_both_rows(quiet_coop):
    text = "When a boss is revealed: add a counter to the leftmost wall in your row."
    game = quiet_coop(PAGE, SQUIRE, boss("Dragon", 10), orcs_per_round=1, text=text)
    assert [wall for wall in range(6) if game.counters(wall)] == [0, 3]


def test_a_watched_orc_can_be_put_back_as_it_dies(quiet):
    text = "When an orc dies: put it on top of the orc deck (once a game)."
    game = quiet(mage(text), orc("Imp", 1), LATER, orcs_per_round=1)
    assert game.do("deploy Mage 0", "end", "fight 0").orc_deck()[0] == "Imp"


@pytest.mark.parametrize("text", ["No casualties here.", "No casualties this round."])
def test_no_casualties_is_none_whatever_the_minimum(quiet, text):
    floor = "-1 casualties, to a minimum of 1."
    game = quiet(mage(text), ogre(), LATER, orcs_per_round=1, text=floor)
    assert game.do("deploy Mage 0", "end", "fight 0").at(0) == ["Mage"]


def test_a_search_of_your_deck_refills_no_other(quiet_coop):
    text = "When a character is played: return the strongest character in your deck to hand."
    rows = hex_("Discard a card."), PAGE, SQUIRE, LATER
    game = quiet_coop(*rows, orcs_per_round=1, reshuffle=True, text=text)
    assert game.do("cast Hex", "discard Page", "deploy Squire 3").discards(0) == ["Page"]


def test_immunity_ends_with_an_orcs_death(quiet):
    text = "When an orc dies: put it on top of the orc deck (once a game)."
    game = quiet(mage(text), orc("Imp", 1, effect="Immune."), LATER, orcs_per_round=1)
    assert game.do("deploy Mage 0", "end", "fight 0").orc_deck()[0] == "Imp"


def test_a_bosss_wall_is_the_one_in_the_cards_row(quiet_coop):
    text = "Choose a boss, then add a counter to its wall (even if immune)."
    game = quiet_coop(mage(text), SQUIRE, boss("Dragon", 10), orcs_per_round=1)
    game.do("deploy Mage 1", "wall 0")
    assert [wall for wall in range(6) if game.counters(wall)] == [0]


def test_a_casualty_that_could_not_be_paid_is_not_asked_for_later(quiet_coop):
    text = "When this falls: move a character in both rows to an adjacent wall."
    rows = PAGE, starter("Squire", 2, text, race="human"), boss("Dragon", 99)
    game = quiet_coop(*rows, orcs_per_round=1, boss_casualties="both")
    game.do("deploy Page 1", "deploy Squire 3", "end", "fight 0", "casualty Squire")
    assert game.do("pick Page", "wall 0").offered("casualty") == set()


def test_a_hero_who_could_not_move_first_does_not_move_later(quiet):
    rows = mage("Other characters here cannot move."), starter("Hero", 2, "fight_twice"), ogre()
    game = quiet(*rows, LATER, orcs_per_round=1, hero_moves_first=True)
    game.do("deploy Mage 0", "deploy Hero 0", "end", "fight 0", "casualty Mage")
    assert game["round"] == 2
