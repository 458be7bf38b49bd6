"""Cards that lie under others or are set aside, and the tops and bottoms of piles."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, LATER, PAGE, SCOUTS, hex_, mage, ogre
from tests.fantasy_defense.sheets import boss, character, orc, spell, starter

HARMLESS = ogre("", 99, 0)
KNIGHT = starter("Knight", 5, race="human")
DECK = character("Titan", 9), character("Squire", 2), character("Archer", 3)
HOARD = "Put each card in hand under this. "
JINX = spell("Jinx", "Destroy a character.")

# Under


def test_an_orc_holds_a_captive(quiet):
    text = "When revealed: put a random card in hand under this. "
    text += "When this dies: return each card under this to hand."
    game = quiet(GUARD, hex_("Kill an orc."), ogre(text), LATER)
    assert (game.hand(), game.under()) == ([], {"Guard": "Ogre"})
    assert (game.do("cast Hex", "wall 0").hand(), game.under()) == (["Guard"], {})


def test_set_aside_is_under_this(quiet):
    text = "Set aside up to 3 cards in hand. "
    text += "Next round, after the invasion: deploy each card set aside."
    game = quiet(GUARD, PAGE, hex_(text), HARMLESS).do("cast Hex", "pick Guard", "pick Page")
    assert game.under() == {"Guard": "Hex", "Page": "Hex"}
    assert game.pass_round().do("wall 1", "wall 2").defences() == [0, 1, 5]


def test_cards_lie_under_the_house_rules(quiet):
    game = quiet(GUARD, HARMLESS, text="At set-up: set each card in hand aside.")
    assert game.pass_round().under() == {"Guard": "rules"}


def test_going_under_from_a_wall_is_no_fall(quiet):
    victim = starter("Guard", 5, "Survives 1. When this falls: lose 5 morale.")
    game = quiet(victim, mage("Put each character here under this."), GIANT)
    game.do("deploy Guard 0", "deploy Mage 0")
    assert (game.under(), game.at(0), game["morale"]) == ({"Guard": "Mage"}, ["Mage"], 20)


def test_cards_go_under_an_immune_orc(quiet):
    text = "Choose a wall, then put each character here under the orc."
    game = quiet(GUARD, hex_(text), ogre("Immune.")).do("deploy Guard 0", "cast Hex", "wall 0")
    assert game.under() == {"Guard": "Ogre"}


def test_nothing_goes_under_a_card_that_has_left_play(quiet):
    game = quiet(mage("Destroy this, then put a card in hand under this."), GUARD, GIANT)
    assert game.do("deploy Mage 0").hand() == ["Guard"]


def test_under_it(quiet):
    text = "Choose a character, then put each card in hand under it. "
    rule = "When a character moves: return each card under it to hand."
    game = quiet(GUARD, PAGE, hex_(text), GIANT, text=rule)
    assert game.do("deploy Guard 0", "cast Hex", "pick Guard").under() == {"Page": "Guard"}
    assert game.do("move Guard 1").hand() == ["Page"]


def test_under_another_character_follows_this_into_the_discards(quiet):
    game = quiet(mage("When this falls: put this under another character."), GUARD, JINX, GIANT)
    game.do("deploy Mage 0", "deploy Guard 1", "cast Jinx", "pick Mage")
    assert game.options == {"pick Guard"}
    assert (game.do("pick Guard").under(), game.discards()) == ({"Mage": "Guard"}, [])


def test_the_player_picks_a_host_for_each_card(quiet):
    rows = mage("Put each card in hand under another character."), starter("Bard", 2), PAGE, GUARD
    game = quiet(*rows, starter("Cook", 3), GIANT)
    game.do("deploy Bard 0", "deploy Cook 0", "deploy Mage 0", "pick Cook", "pick Bard")
    assert game.under() == {"Page": "Cook", "Guard": "Bard"}


def test_a_card_under_another_does_nothing_and_is_read_as_printed(quiet):
    text = "Put each character here under this. "
    text += "Action: lose morale equal to the total defence of cards under this."
    bard = starter("Bard", 2, "Give this +7 defence. Orcs have -1 attack.")
    game = quiet(bard, mage(text), GIANT).do("deploy Bard 0", "deploy Mage 0", "use Mage 1")
    assert (game.attack(0), game.defence(0), game["morale"]) == (99, 1, 18)


@pytest.mark.parametrize(
    ("words", "pile"),
    [
        ("discard each card under this", "discards"),
        ("return each card under this to hand", "hand"),
        ("put each card under this on top of the deck", "deck"),
        ("shuffle each card under this into the deck", "deck"),
    ],
)
def test_cards_are_fetched_from_under_this(quiet, words, pile):
    game = quiet(mage(f"{HOARD}Action: {words}."), GUARD, GIANT).do("deploy Mage 0", "use Mage 1")
    assert (getattr(game, pile)(), game.under()) == (["Guard"], {})


def test_remove_fetches_a_card_from_under_this(quiet):
    game = quiet(mage(f"{HOARD}Action: remove each card under this from the game."), GUARD, GIANT)
    game.do("deploy Mage 0", "use Mage 1")
    assert (game.under(), game.hand(), game.discards(), game.deck()) == ({}, [], [], [])


def test_one_players_part_names_only_their_own_cards_under_this(quiet_coop):
    text = "Set each character aside, then your partner discards each card under this."
    game = quiet_coop(GUARD, KNIGHT, hex_(text), GIANT)
    game.do("deploy Guard 0", "deploy Knight 3", "cast Hex")
    assert (game.under(), game.discards(1)) == ({"Guard": "Hex"}, ["Knight"])


def test_a_card_under_another_is_never_fetched_as_it(quiet):
    rule = "When a character leaves play: return it to hand."
    game = quiet(GUARD, hex_("Set a character aside."), GIANT, text=rule)
    assert game.do("deploy Guard 0", "cast Hex", "pick Guard").under() == {"Guard": "Hex"}


@pytest.mark.parametrize(("cards", "hand"), [("each card", ["Knight"]), ("your cards", [])])
def test_under_this_names_both_players_cards_which_stay_theirs(quiet_coop, cards, hand):
    text = f"Set each character aside, then return {cards} under this to hand."
    game = quiet_coop(GUARD, KNIGHT, hex_(text), GIANT)
    game.do("deploy Guard 0", "deploy Knight 3", "cast Hex")
    assert (game.hand(0), game.hand(1)) == (["Guard"], hand)


def test_cards_under_one_that_has_gone_are_discarded_once_nothing_waits(quiet):
    text = HOARD + "When this falls: lose 1 morale for each card under this."
    game = quiet(mage(text), GUARD, JINX, GIANT, text="When a character falls: lose 5 morale.")
    game.do("deploy Mage 0", "cast Jinx", "pick Mage")
    assert (game.discards(), game.under(), game["morale"]) == (["Guard", "Mage"], {}, 14)


def test_a_saved_card_keeps_what_is_under_it(quiet):
    game = quiet(mage(HOARD + "When this would fall: you may save it."), GUARD, JINX, GIANT)
    game.do("deploy Mage 0", "cast Jinx", "pick Mage", "option 0")
    assert game.under() == {"Guard": "Mage"}


# The top of a pile


def test_the_top_card_of_the_deck_is_taken_with_no_shuffle(quiet):
    game = quiet(mage("When played: deploy the top card of the deck here."), *DECK, GIANT)
    assert (game.do("deploy Mage 1").at(1), game.deck()) == (
        ["Mage", "Titan"],
        ["Squire", "Archer"],
    )


def test_the_top_card_of_the_deck_never_reshuffles(quiet):
    rows = mage("Discard each card, then deploy the top card of the deck here."), GUARD, GIANT
    game = quiet(*rows, reshuffle=True).do("deploy Mage 0")
    assert (game.at(0), game.discards()) == (["Mage"], ["Guard"])


def test_a_top_card_that_cannot_be_touched_stays_there_known(quiet):
    rows = mage("Action: deploy the top card of the deck here."), *DECK, HARMLESS
    game = quiet(*rows, text="Titans cannot be deployed to an inner wall.")
    assert game.do("deploy Mage 1", "use Mage 0").deck()[0] == "Titan"
    assert not game.pass_round().offered("use")


def test_an_unknown_top_card_is_judged_by_the_whole_deck(quiet):
    rows = mage("Action: deploy the top card of the deck here."), DECK[0], HARMLESS
    game = quiet(*rows, text="Titans cannot be deployed to an inner wall.")
    assert not game.do("deploy Mage 1").offered("use")


def test_one_top_card_becomes_it(quiet):
    text = "Return the top card of the deck to hand, then lose morale equal to its strength."
    assert quiet(hex_(text), *DECK, GIANT).do("cast Hex")["morale"] == 11


def test_a_top_card_that_was_not_acted_on_does_not_become_it(quiet):
    text = "Deploy the top card of the deck here, then lose morale equal to its strength."
    game = quiet(mage(text), *DECK, GIANT, text="Titans cannot be deployed to an inner wall.")
    assert game.do("deploy Mage 1")["morale"] == 20


def test_a_house_rule_takes_the_top_card_of_each_players_deck(quiet_coop):
    decks = SCOUTS, character("Serf", 1, race="human")
    game = quiet_coop(*decks, GIANT, text="At set-up: return the top card of the deck to hand.")
    assert (game.hand(0), game.hand(1)) == (["Scout"], ["Serf"])


def test_in_no_players_row_a_house_rule_reads_the_start_players_top_card(quiet_coop):
    text = "At the start of the round: discard the top card of the deck, then "
    text += "lose morale equal to the strength of the top card of the discards."
    game = quiet_coop(SCOUTS, character("Serf", 1, race="human", count=2), HARMLESS, text=text)
    assert [game["morale"], game.pass_round()["morale"]] == [16, 15]


def test_the_top_cards_are_taken_from_the_weakest_up(quiet):
    game = quiet(hex_("Deploy the top 2 cards of the deck."), *DECK, GIANT)
    assert game.do("cast Hex", "wall 0", "wall 1").defences() == [2, 9, 0]


@pytest.mark.parametrize(("last", "hand"), [("Page", ["Page"]), ("Guard", [])])
def test_the_top_of_the_discards_is_what_went_there_last(quiet, last, hand):
    text = (
        "When played: if the strength of the top card of the discards is 3 or less, "
        "return the top card of the discards to hand."
    )
    game = quiet(mage(text), GUARD, PAGE, hex_("Discard 2 cards."), GIANT)
    first = "Guard" if last == "Page" else "Page"
    game.do("cast Hex", f"discard {first}", f"discard {last}", "deploy Mage 0")
    assert game.hand() == hand


def test_each_takes_cards_from_the_weakest_up(quiet):
    text = "Discard your hand, then return the top 2 cards of the discards to hand."
    game = quiet(GUARD, PAGE, starter("Bard", 2), hex_(text), GIANT)
    assert game.do("cast Hex").hand() == ["Bard", "Guard"]


# The bottom of the orc deck


def test_an_orc_at_the_bottom_lies_under_the_last_boss_and_earlier_ones(quiet):
    rows = orc("Imp", 9), ogre("When this dies: lose 5 morale."), boss("Tyrant", 99)
    game = quiet(hex_("Put 2 orcs at the bottom of the orc deck."), *rows, orcs_per_round=2)
    game.do("cast Hex", "wall 1", "wall 0")
    assert (game.orc_deck(), game["morale"]) == (["Tyrant", "Ogre", "Imp"], 20)


def test_immunity_keeps_an_orc_from_the_bottom_of_the_orc_deck(quiet):
    rows = hex_("Put an orc at the bottom of the orc deck."), ogre("Immune."), SCOUTS
    assert not quiet(*rows).offered("cast")
