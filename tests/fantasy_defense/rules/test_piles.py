"""The words for the decks, the discards and killed orcs."""

from tests.fantasy_defense.rules.script import GIANT, PAGE, SCOUTS, hex_, mage, ogre
from tests.fantasy_defense.sheets import character

THREE = character("Ox", 6), character("Imp", 2), character("Yak", 7)


def test_keep_each(quiet):
    deck = character("Ox", 6), character("Imp", 2), character("Yak", 7), character("Elk", 8)
    game = quiet(
        mage("Look at the top 3 cards and keep each card with strength 6 or more."), *deck, GIANT
    )
    assert (game.do("deploy Mage 0").hand(), game.deck()) == (["Ox", "Yak"], ["Elk", "Imp"])


def test_the_top_card_discarded_is_it(quiet):
    text = (
        "Discard the top card of the deck, then give the orc -attack equal to 3 times its strength."
    )
    assert quiet(mage(text), SCOUTS, GIANT).do("deploy Mage 0").attack(0) == 99 - 12


def test_a_card_picked_from_a_pile_is_read_as_printed(quiet):
    fetch = "Destroy a character, then return a character in the discards to hand."
    mourner = mage("Has +4 defence. When this falls: lose morale equal to its defence.")
    game = quiet(mourner, hex_(fetch), GIANT)
    assert game.do("deploy Mage 0", "cast Hex", "pick Mage", "pick Mage")["morale"] == 19


def test_spend_a_spell(quiet):
    game = quiet(mage("Action: spend a spell to lose 2 morale."), hex_("Lose 9 morale."), GIANT)
    game.do("deploy Mage 0", "use Mage 0", "pick Hex")
    assert (game.spells(), game["morale"]) == ([], 18)


def test_killed_orcs(quiet):
    text = (
        "At the end of the round: lose 1 morale for each orc killed this round. "
        "Orcs have +1 attack for each killed orc. Orcs have +1 damage for each orc in the orc deck."
    )
    game = quiet(hex_("Kill an orc."), ogre("", 10, 0, count=2), text=text)
    assert game.do("cast Hex", "wall 0").attack(1) == 11
    assert [game.pass_round()["morale"], game.pass_round()["morale"]] == [19, 19]


def test_killed_orcs_come_back(quiet):
    text = "Kill an orc, then put 2 random killed orcs on top of the orc deck."
    assert quiet(hex_(text), ogre(), GIANT).do("cast Hex", "wall 0").orc_deck() == ["Ogre"]
    revenant = ogre("When this dies: put this on top of the orc deck.")
    game = quiet(hex_("Kill an orc."), revenant, GIANT)
    assert game.do("cast Hex", "wall 0").orc_deck() == ["Ogre"]


def test_reorder_the_top_cards(quiet):
    game = quiet(mage("Reorder the top 3 cards of the deck."), *THREE, GIANT)
    assert game.do("deploy Mage 0", "pick Yak", "pick Imp").deck() == ["Yak", "Imp", "Ox"]


def test_and_discard_the_rest(quiet):
    game = quiet(mage("Look at the top 2 cards and keep 1 and discard the rest."), *THREE, GIANT)
    assert (game.do("deploy Mage 0", "pick Imp").discards(), game.deck()) == (["Ox"], ["Yak"])


def test_shuffle_into_the_deck(quiet):
    game = quiet(mage("Shuffle each character in hand into the deck."), PAGE, *THREE, GIANT)
    assert sorted(game.do("deploy Mage 0").deck()) == ["Imp", "Ox", "Page", "Yak"]
