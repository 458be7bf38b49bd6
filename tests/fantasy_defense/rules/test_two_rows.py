"""The words that say whose row, or which player, is meant in co-op."""

from tests.fantasy_defense.rules.script import GIANT, GUARD, SCOUTS, hex_, mage, ogre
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
