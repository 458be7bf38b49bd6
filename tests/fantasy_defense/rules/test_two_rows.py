"""The words that say whose row, or which player, is meant in co-op."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, PAGE, SCOUTS, hex_, mage, ogre
from tests.fantasy_defense.sheets import boss, character, orc, spell, starter

WARD = spell("Ward", "Gain 1 morale.", "human")
KNIGHT = starter("Knight", 5, race="human")


def test_in_both_rows(quiet_coop):
    game = quiet_coop(mage("Orcs in both rows have -1 attack."), ogre(count=2))
    assert game.do("deploy Mage 1").attacks() == [9, None, None, 9, None, None]


def test_against_looks_at_the_cards_own_wall_in_either_row(quiet_coop):
    text = "Humans in both rows have +2 defence against an orc."
    game = quiet_coop(mage(text), KNIGHT, ogre(count=2))
    assert game.do("deploy Mage 1", "deploy Knight 3").defence(3) == 7


def test_your_on_a_spell_is_the_caster(quiet_coop):
    game = quiet_coop(GUARD, KNIGHT, hex_("Give each character in your row +1 defence."), GIANT)
    assert game.do("deploy Guard 0", "deploy Knight 3", "cast Hex").defences()[::3] == [6, 5]


def test_your_on_a_house_rule_is_each_player(coop):
    cards = SCOUTS, character("Serf", 1, race="human", count=9)
    game = coop(
        *cards, GIANT, text="-2 draw for each orc in your row.", starting_draw=0
    ).pass_round()
    assert (len(game.hand(0)), len(game.hand(1))) == (3, 5)


def test_your_at_a_moment_is_the_player_in_whose_row_it_happened(quiet_coop):
    text = "When a human is played: give each character in your row +1 defence."
    game = quiet_coop(GUARD, KNIGHT, GIANT, text=text)
    assert game.do("deploy Guard 0", "deploy Knight 3").defences()[::3] == [5, 6]


def test_each_player_must(quiet_coop):
    tyrant = boss(
        "Tyrant", 99, effect="When revealed: each player must spend a spell, or lose 3 morale."
    )
    game = quiet_coop(WARD, orc("Imp", 1), tyrant)
    assert game.offered("option") == {"1"}
    game.do("option 1", "option 0", "pick Ward")
    assert (game["morale"], game.spells(1)) == (17, [])


def test_each_player_must_is_tested_for_each_player_if_the_condition_says_your(quiet_coop):
    text = "Before the battles: if there is a human in your row, each player must lose 2 morale."
    game = quiet_coop(GUARD, KNIGHT, GIANT, text=text)
    assert game.do("deploy Guard 0", "deploy Knight 3", "end")["morale"] == 18


def test_a_change_straight_after_your_characters_get_is_for_them_too(quiet_coop):
    text = "Your characters get +1 moves next round, then +1 moves this round."
    game = quiet_coop(GUARD, KNIGHT, hex_(text), GIANT, moves=0)
    assert game.do("deploy Guard 0", "deploy Knight 3", "cast Hex").offered("move") == {"Guard 1"}


def test_each_player_may(quiet_coop):
    cards = SCOUTS, character("Serf", 1, race="human")
    game = quiet_coop(mage("Each player may draw a card."), *cards, GIANT)
    game.do("deploy Mage 0", "stop", "option 0")
    assert (game.hand(0), game.hand(1)) == ([], ["Serf"])


def test_each_player_may_begins_with_the_start_player(quiet_coop):
    cards = SCOUTS, character("Serf", 1, race="human")
    game = quiet_coop(mage("Each player may draw a card."), *cards, GIANT).pass_round()
    game.do("deploy Mage 0", "option 0", "stop")
    assert (game.hand(0), game.hand(1)) == ([], ["Serf"])


def test_after_each_player_must_the_conditions_are_tested_once(quiet_coop):
    game = quiet_coop(mage("If morale is 20, each player must lose 2 morale."), GIANT)
    assert game.do("deploy Mage 0")["morale"] == 16


def test_each_player_must_is_one_ability_with_one_limit(quiet_coop):
    text = "At the start of the round: each player must lose 2 morale (once a game)."
    game = quiet_coop(ogre(damage=0), text=text)
    assert [game["morale"], game.pass_round()["morale"]] == [16, 16]


def test_in_solo_each_player_is_you(quiet):
    assert quiet(hex_("Each player draws a card."), SCOUTS, GIANT).do("cast Hex").hand() == [
        "Scout"
    ]


def test_a_house_rule_discards_for_the_start_player_first(quiet_coop):
    text = "Before the battles: if the round is 2, discard a card."
    game = quiet_coop(GUARD, KNIGHT, GIANT, text=text).pass_round()
    assert game.do("end").options == {"discard Knight"}
    assert game.do("discard Knight").options == {"discard Guard"}


def test_a_boss_that_says_your_is_for_each_player_in_turn(quiet_coop):
    text = "Before the battles: destroy the strongest character in your row."
    game = quiet_coop(GUARD, PAGE, KNIGHT, boss("Dragon", 99, effect=text))
    game.do("deploy Guard 1", "deploy Page 1", "deploy Knight 4", "end")
    assert (game.discards(0), game.discards(1)) == (["Guard"], ["Knight"])


@pytest.mark.parametrize(
    "words",
    ["give each of your characters +1 defence", "discard your hand", "spend each of your spells"],
)
def test_each_of_your_and_what_is_discarded_or_spent_do_not_count_as_saying_your(quiet_coop, words):
    game = quiet_coop(GIANT, text=f"Before the battles: {words}, then lose 1 morale.")
    assert game.do("end")["morale"] == 19


def test_what_the_user_of_a_house_rules_action_picks_does_not_count_as_saying_your(quiet_coop):
    text = "Action: give a character in your row +1 defence, then lose 1 morale."
    game = quiet_coop(GUARD, KNIGHT, GIANT, text=text).do("deploy Guard 0", "deploy Knight 3")
    assert game.do("use rules 0", "pick Knight").defences()[::3] == [5, 6]
    assert (game["morale"], game.offered("pick")) == (19, set())


def test_on_a_spell_the_hand_limit_is_the_casters(quiet_coop):
    game = quiet_coop(GUARD, KNIGHT, hex_("+1 hand limit this round."), GIANT, hand_limit=0)
    assert "end" not in game.do("cast Hex").options
    assert "end" in game.do("deploy Knight 3").options


@pytest.mark.parametrize(("who", "fallen"), [("", []), ("You get ", ["Knight"])])
def test_on_a_spell_casualties_are_for_both_rows_unless_it_says_you_get(quiet_coop, who, fallen):
    game = quiet_coop(GUARD, KNIGHT, hex_(f"{who}-1 casualties this round."), ogre(count=2))
    game.do("deploy Guard 0", "deploy Knight 3", "cast Hex").pass_round()
    assert (game.discards(0), game.discards(1)) == ([], fallen)


def test_a_change_after_your_characters_get_is_for_them_even_after_or(quiet_coop):
    text = "Your characters get +1 moves next round, or +1 moves this round."
    game = quiet_coop(GUARD, KNIGHT, hex_(text), GIANT, moves=0)
    game.do("deploy Guard 0", "deploy Knight 3", "cast Hex", "option 1")
    assert game.offered("move") == {"Guard 1"}
