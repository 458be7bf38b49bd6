"""Gifts, discards from the hand, and the words that treat the players one by one."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, PAGE, SCOUTS, hex_, mage, ogre
from tests.fantasy_defense.sheets import character, spell, starter

HARMLESS = ogre("", 99, 0)
KNIGHT = starter("Knight", 5, race="human")
DECKS = SCOUTS, character("Serf", 1, race="human", count=9)
PASS = hex_("Pass a card to your partner.")
DROPPED = mage("When this is discarded from hand: lose 3 morale.")

# Given


def test_when_this_is_given(quiet_coop):
    text = "When this is given: each player draws a card (once a round)."
    game = quiet_coop(mage(text), *DECKS, GIANT).do("give Mage", "give Mage")
    assert (game.hand(0), game.hand(1)) == (["Mage", "Scout"], ["Serf"])


def test_a_pass_is_given_and_the_card_speaks_for_whoever_has_it(quiet_coop):
    game = quiet_coop(mage("When this is given: draw a card."), PASS, *DECKS, GIANT)
    assert game.do("cast Hex", "pick Mage").hand(1) == ["Mage", "Serf"]


def test_a_gift_happens_in_the_receivers_row(quiet_coop):
    watcher = mage("When a character is given: lose morale equal to its defence.")
    game = quiet_coop(watcher, PAGE, KNIGHT, GIANT).do("deploy Mage 0")
    assert [game.do("give Page")["morale"], game.do("give Knight")["morale"]] == [20, 15]


def test_a_house_rules_your_is_whoever_has_the_card(quiet_coop):
    game = quiet_coop(PAGE, GIANT, text="When a character is given: gain an ore counter.")
    assert game.do("give Page")["supplies"] == {(1, "ore"): 1}


def test_a_given_card_is_read_as_printed(quiet_coop):
    text = "When a character is given: lose morale equal to its defence."
    rows = mage("Has +5 defence."), hex_("Return each character to hand."), GIANT
    assert quiet_coop(*rows, text=text).do("deploy Mage 0", "cast Hex", "give Mage")["morale"] == 19


# The number of gifts


def test_more_gifts_on_a_spell_are_the_casters(quiet_coop):
    game = quiet_coop(GUARD, PAGE, KNIGHT, hex_("+1 gifts this round."), GIANT)
    assert not game.do("give Page", "give Knight").offered("give")
    assert game.do("cast Hex").offered("give") == {"Guard", "Knight"}
    assert not game.do("give Guard").offered("give")


@pytest.mark.parametrize(
    ("text", "givers"), [("Each player has no gifts.", set()), ("No gifts.", {"Knight"})]
)
def test_no_gifts(quiet_coop, text, givers):
    assert quiet_coop(PAGE, KNIGHT, ogre(text), gifts=3).offered("give") == givers


def test_no_gifts_next_round(quiet_coop):
    game = quiet_coop(PAGE, hex_("No gifts next round."), HARMLESS).do("cast Hex")
    assert [game.offered("give"), game.pass_round().offered("give")] == [{"Page"}, set()]


def test_no_gifts_keeps_to_a_minimum(quiet_coop):
    game = quiet_coop(PAGE, ogre("No gifts."), text="-1 gifts, to a minimum of 1.")
    assert game.offered("give") == {"Page"}


# Discarded from hand


def test_discarded_from_hand_by_an_ability(quiet):
    game = quiet(DROPPED, hex_("Discard a card."), GIANT)
    assert game.do("cast Hex", "discard Mage")["morale"] == 17


def test_discarded_from_hand_as_a_cost(quiet):
    game = quiet(DROPPED, starter("Lord", 9, "To play this: discard a card."), GIANT)
    assert game.do("deploy Lord 0", "discard Mage")["morale"] == 17


def test_discarded_from_hand_by_the_hand_limit(quiet):
    game = quiet(DROPPED, GIANT, hand_limit=0, text="Each wall holds at most 0 characters.")
    assert game.do("end", "discard Mage")["morale"] == 17


def test_a_discard_from_hand_happens_in_its_players_row(quiet_coop):
    watcher = mage("When a character is discarded from hand: lose morale equal to its strength.")
    game = quiet_coop(watcher, PAGE, KNIGHT, hex_("Each player discards a card."), GIANT)
    assert game.do("deploy Mage 0", "cast Hex", "discard Page", "discard Knight")["morale"] == 19


def test_a_discard_from_the_deck_or_from_under_a_card_is_not_from_hand(quiet):
    text = "Discard the top card of the deck, then set aside each card in hand, "
    rows = PAGE, SCOUTS, hex_(text + "then discard each card set aside."), GIANT
    game = quiet(*rows, text="When a character is discarded from hand: lose 3 morale.")
    assert (game.do("cast Hex").discards(), game["morale"]) == (["Page", "Scout"], 20)


# Swapping hands


def test_swap_hands_sets_nothing_off(quiet_coop):
    rows = mage("When this is given: lose 5 morale."), KNIGHT, hex_("Swap hands."), GIANT
    game = quiet_coop(*rows).do("cast Hex")
    assert (game.hand(0), game.hand(1), game["morale"]) == (["Knight"], ["Mage"], 20)


def test_swap_hands_needs_a_partner_and_a_card(quiet, quiet_coop):
    rows = PAGE, hex_("Swap hands."), GIANT
    game = quiet_coop(*rows)
    assert game.offered("cast") == {"Hex"}
    assert not game.do("deploy Page 0").offered("cast")
    assert not quiet(*rows).offered("cast")


# Action for each player


def test_each_player_pays_alone_and_readies_their_own_spells(quiet_coop):
    spells = hex_("Lose 1 morale."), spell("Ward", "Lose 1 morale.", "human")
    text = "Action for each player: discard 2 cards to ready a spell."
    game = quiet_coop(PAGE, KNIGHT | {"count": 2}, *spells, GIANT, text=text)
    assert game.do("cast Hex", "cast Ward").offered("use") == {"rules 1"}
    assert game.do("use rules 1", "discard Knight", "discard Knight").options == {"pick Ward"}
    assert game.hand(0) == ["Page"]


def test_each_player_has_their_own_use_and_limit(quiet_coop):
    text = "Action for each player: draw a card (once a game). Orcs have +1 attack."
    game = quiet_coop(*DECKS, HARMLESS, text=text).do("use rules 0")
    assert (game.hand(0), game.hand(1)) == (["Scout"], [])
    assert game.pass_round().offered("use") == {"rules 2"}


def test_an_action_for_each_player_tests_and_picks_in_their_own_row(quiet_coop):
    text = "Action for each player: if there is a character, give this wall +2 base."
    game = quiet_coop(KNIGHT, GIANT, text=text).do("deploy Knight 3")
    assert game.offered("use") == {"rules 1"}
    assert game.do("use rules 1").offered("wall") == {"3", "4", "5"}


def test_in_solo_an_action_for_each_player_is_one_ability(quiet):
    game = quiet(SCOUTS, GIANT, text="Action for each player: draw a card.")
    assert game.offered("use") == {"rules 0"}


# One game or the other


def test_a_sentence_for_solo_or_for_coop(quiet, quiet_coop):
    rows = mage("Solo: has +2 defence. Co-op: when played: lose 3 morale."), GIANT
    games = [start(*rows).do("deploy Mage 0") for start in (quiet, quiet_coop)]
    assert [(game.defence(0), game["morale"]) for game in games] == [(3, 20), (1, 17)]
