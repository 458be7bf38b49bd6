"""The rulings on how a number is worked out, and on which number is read."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, PAGE, SCOUTS, hex_, mage, ogre
from tests.fantasy_defense.sheets import character, orc, spell, starter, walls

HARMLESS = ogre("", 99, 0)

# Working out a number


def test_no_number_passes_9999(quiet):
    text = "Orcs have +999 attack for each wall. Orcs have +999 damage for each wall. "
    game = quiet(walls(11), ogre(), text=text + "Walls have +999 base for each wall.")
    assert (game.attack(0), game.damage(0), game.defence(0)) == (9999, 9999, 9999)


def test_9999_is_the_most_for_each_character_and_not_for_their_wall(quiet):
    game = quiet(walls(11), mage("Has +999 defence for each wall."), GUARD, GIANT)
    assert game.do("deploy Mage 0", "deploy Guard 0").defence(0) == 9999 + 5


def test_an_amount_is_at_most_9999(quiet):
    rows = walls(11), ogre("Has +999 attack for each wall."), hex_("Give each orc -600 attack.")
    assert quiet(*rows).do("cast Hex").attack(0) == 10 + 9999 - 600


def test_a_number_is_held_to_9999_only_at_the_end(quiet):
    rows = (
        walls(6),
        ogre("Has +999 attack for each wall. " * 2),
        hex_("Give each orc -999 attack.", count=3),
    )
    game = quiet(*rows)
    assert [game.do("cast Hex").attack(0) for _ in range(3)] == [9999, 9999, 10 + 9 * 999]


def test_what_halve_took_comes_off_after_doubling(quiet):
    game = quiet(mage("Halve the orc's attack, then double the orc's attack this round."), ogre())
    assert game.do("deploy Mage 0").attack(0) == 2 * 10 - 5


def test_defence_is_and_damage_is(quiet):
    game = quiet(GUARD, ogre("This card's damage is 9."), text="Each character's defence is 2.")
    assert (game.damage(0), game.do("deploy Guard 0").defence(0)) == (9, 2)


# Printed, or as it is now


@pytest.mark.parametrize(
    "text",
    [
        "Has +3 defence while the orc's attack is 10 or less.",
        "Has +3 defence for each orc with attack 10 or less.",
    ],
    ids=["test", "count"],
)
def test_lasting_statements_test_and_count_by_printed_numbers(quiet, text):
    assert quiet(mage(text), ogre("Has +5 attack.")).do("deploy Mage 0").defence(0) == 4


def test_an_action_picks_by_numbers_as_they_are_now(quiet):
    game = quiet(mage("Has +9 defence."), GUARD, hex_("Destroy the strongest character."), GIANT)
    assert game.do("deploy Mage 0", "deploy Guard 0", "cast Hex").discards() == ["Mage"]


def test_a_character_that_adds_no_defence_is_otherwise_unchanged(quiet):
    game = quiet(mage("Adds no defence. Lose morale equal to this card's defence."), GIANT)
    assert (game.do("deploy Mage 0").defence(0), game["morale"]) == (0, 19)


def test_a_walls_defence_is_read_as_its_total_with_its_characters(quiet):
    game = quiet(walls(3, 2), GUARD, mage("Lose morale equal to this wall's defence."), GIANT)
    assert game.do("deploy Guard 0", "deploy Mage 0")["morale"] == 20 - (2 + 5 + 1)


def test_defence_given_to_a_wall_is_base(quiet):
    text = "Give this wall +3 defence, then lose morale equal to this wall's base."
    assert quiet(mage(text), GIANT).do("deploy Mage 0")["morale"] == 17


# Amounts


def test_an_amount_is_worked_out_once_as_its_action_starts(quiet):
    text = "Give each orc +attack equal to the total attack of orcs."
    assert quiet(hex_(text), ogre(count=2)).do("cast Hex").attacks() == [30, 30, None]


def test_different_names_are_counted_among_orcs(quiet):
    game = quiet(hex_("Lose 1 morale for each different name among orcs."), ogre(count=2), GIANT)
    assert game.do("cast Hex")["morale"] == 18


@pytest.mark.parametrize(
    ("amount", "lost"),
    [("1 morale for each card destroyed", 1), ("morale equal to the total defence destroyed", 3)],
)
def test_destroyed_counts_a_character_that_survives(quiet, amount, lost):
    rows = mage("Survives 1. Has +2 defence."), hex_(f"Destroy each character, then lose {amount}.")
    game = quiet(*rows, GIANT).do("deploy Mage 0", "cast Hex")
    assert (game.at(0), game["morale"]) == (["Mage"], 20 - lost)


def test_discarded_counts_only_this_abilitys_discards(quiet):
    text = "Discard the top 3 cards of the deck. "
    text += "Discard the top card of the deck, then lose 1 morale for each card discarded."
    assert quiet(mage(text), SCOUTS, GIANT).do("deploy Mage 0")["morale"] == 19


def test_missing_morale_is_counted_from_the_starting_value(quiet):
    game = quiet(hex_("Lose 3 morale."), ogre("Has +1 attack for each missing morale."), morale=9)
    assert game.do("cast Hex").attack(0) == 13


def test_killed_orcs_are_the_tables(quiet_coop):
    game = quiet_coop(
        mage("Has +3 defence for each killed orc."), hex_("Kill an orc."), ogre(count=2)
    )
    assert game.do("deploy Mage 0", "cast Hex", "wall 3").defence(0) == 4


def test_spent_spells_are_the_players_own(quiet_coop):
    spells = hex_("Lose 1 morale."), spell("Ward", "Lose 1 morale.", "human")
    game = quiet_coop(mage("Has +3 defence for each spent spell."), *spells, GIANT)
    game.do("deploy Mage 0")
    assert [game.do("cast Ward").defence(0), game.do("cast Hex").defence(0)] == [1, 4]


def test_counting_spells_counts_the_ready_ones(quiet):
    game = quiet(mage("Has +3 defence for each spell."), hex_("Lose 1 morale.", count=3), GIANT)
    assert game.do("deploy Mage 0", "cast Hex").defence(0) == 7


# The numbers of the rules


@pytest.mark.parametrize("rule", ["+2 moves.", "-1 moves."])
def test_can_move_n_times_replaces_the_players_moves_changes_and_all(quiet, rule):
    game = quiet(mage("Can move 2 times."), GIANT, text=rule)
    assert not game.do("deploy Mage 0", "move Mage 1", "move Mage 2").offered("move")


def test_the_highest_can_move_n_times_counts(quiet):
    game = quiet(mage("Can move 3 times."), GIANT, text="Characters can move 2 times.")
    assert not game.do("deploy Mage 0", "move Mage 1", "move Mage 2", "move Mage 1").offered("move")


def test_a_rules_number_never_goes_below_0(quiet):
    game = quiet(PAGE, GIANT, text="-99 hand limit.")
    assert ["end" in game.options, "end" in game.do("deploy Page 0").options] == [False, True]


def test_the_highest_minimum_holds(quiet):
    text = ["-9 draw, to a minimum of 3.", "-1 draw, to a minimum of 1."]
    assert len(quiet(SCOUTS, GIANT, text=text, draw=5).pass_round().hand()) == 3


def test_orcs_per_round_is_changed_for_the_table(quiet_coop):
    knight = starter("Knight", 5, "+2 orcs per round.", "human")
    game = quiet_coop(knight, orc("Imp", 99, 0, count=9), orcs_per_round=1).do("deploy Knight 5")
    assert game.pass_round().orcs().count("Imp") == 1 + 3


def test_casualties_are_changed_for_one_players_walls(quiet_coop):
    rows = (
        mage("-1 casualties."),
        PAGE,
        starter("Knight", 5, race="human"),
        ogre("", 99, 0, count=2),
    )
    game = quiet_coop(*rows).do("deploy Mage 1", "deploy Page 0", "deploy Knight 3").pass_round()
    assert (game.discards(0), game.discards(1)) == ([], ["Knight"])


@pytest.mark.parametrize(("who", "hands"), [("", [1, 0]), ("Each player has ", [1, 1])])
def test_draw_is_changed_for_the_holders_player_or_for_each_player(quiet_coop, who, hands):
    decks = SCOUTS, character("Serf", 1, race="human")
    game = quiet_coop(mage(f"{who}+1 draw."), *decks, HARMLESS).do("deploy Mage 1").pass_round()
    assert [len(game.hand(seat)) for seat in (0, 1)] == hands


# When a change ends


def test_used_up_survives_go_when_a_card_leaves_play(quiet):
    game = quiet(mage("Survives 1."), hex_("Return each character to hand."), HARMLESS)
    game.do("deploy Mage 0").pass_round().do("cast Hex", "deploy Mage 0")
    assert [game.pass_round().at(0) for _ in range(2)] == [["Mage"], []]


def test_in_this_battle_ends_after_after_battle(quiet):
    text = "Before battle: give this +5 attack in this battle. "
    game = quiet(ogre(text + "After battle: lose morale equal to this card's attack.", 2, 0))
    assert (game.pass_round()["morale"], game.attack(0)) == (13, 2)
