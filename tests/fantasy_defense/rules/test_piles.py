"""The words for the decks, the discards and killed orcs."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, LATER, PAGE, SCOUTS, hex_, mage, ogre
from tests.fantasy_defense.sheets import boss, character, spell

THREE = character("Ox", 6), character("Imp", 2), character("Yak", 7)


def test_keep_each(quiet):
    deck = character("Ox", 6), character("Imp", 2), character("Yak", 7), character("Elk", 8)
    game = quiet(
        mage("Look at the top 3 cards and keep each card with strength 6 or more."), *deck, GIANT
    )
    assert (game.do("deploy Mage 0").hand(), game.deck()) == (["Ox", "Yak"], ["Elk", "Imp"])


def test_keep_a_who(quiet):
    game = quiet(
        mage("Look at the top 3 cards and keep a card with strength 6 or more."), *THREE, GIANT
    )
    assert game.do("deploy Mage 0").options == {"pick Ox", "pick Yak"}
    assert (game.do("pick Yak").hand(), sorted(game.deck())) == (["Yak"], ["Imp", "Ox"])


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


@pytest.mark.parametrize("verb", ["discard", "reorder"])
def test_discard_the_top_and_reorder_the_top_never_reshuffle(quiet, verb):
    text = f"Discard your hand, then {verb} the top 2 cards of the deck."
    game = quiet(mage(text), PAGE | {"count": 3}, GIANT, reshuffle=True).do("deploy Mage 0")
    assert (game.deck(), game.discards()) == ([], ["Page"] * 3)


def test_spend_takes_the_players_own_ready_spells_and_sets_nothing_off(quiet_coop):
    spells = (
        hex_("Lose 1 morale."),
        spell("Jinx", "Lose 2 morale."),
        spell("Ward", "halve", "human"),
    )
    game = quiet_coop(
        mage("Spend a spell."), *spells, GIANT, text="When a spell is cast: lose 4 morale."
    )
    assert game.do("cast Hex", "deploy Mage 0").options == {"pick Jinx"}
    assert game.do("pick Jinx")["morale"] == 15


# The orc deck


def test_an_extra_orc_is_placed_by_its_arrow(quiet):
    game = quiet(hex_("Reveal 1 more orc."), ogre(), LATER | {"side": "right"}, orcs_per_round=1)
    assert game.do("cast Hex").orcs() == ["Ogre", None, "Later"]


def test_an_extra_orc_needs_a_free_wall(quiet):
    game = quiet(mage("Reveal 1 more orc."), LATER).do("deploy Mage 0")
    assert len(game.orc_deck()) == 9 - 3


def test_reorder_can_move_a_boss(quiet):
    rows = hex_("Reorder the next 2 orcs."), ogre(), boss("Tyrant", 99), LATER | {"count": 1}
    game = quiet(*rows, orcs_per_round=1).do("cast Hex", "next Later")
    assert game.orc_deck() == ["Later", "Tyrant"]


@pytest.mark.parametrize(("end", "place"), [("on top of", 0), ("at the bottom of", 9)])
def test_a_boss_that_dies_can_be_put_in_the_orc_deck(quiet, end, place):
    rows = mage(f"When an orc dies: put it {end} the orc deck."), boss("Tyrant", 1), LATER
    game = quiet(*rows, orcs_per_round=1).do("deploy Mage 0", "end", "fight 0")
    assert game.orc_deck().index("Tyrant") == place


def test_the_first_boss_repelled_comes_back_at_its_late_strength(quiet):
    game = quiet(hex_("Repel an orc (even if immune)."), boss("Tyrant", 30, late_strength=40))
    assert [game.attack(0), game.do("cast Hex", "wall 0").pass_round().attack(0)] == [30, 40]


def test_an_orc_put_at_the_bottom_comes_back_as_if_repelled(quiet):
    text = "Give an orc -3 attack, then put it at the bottom of the orc deck."
    game = quiet(hex_(text), ogre("When revealed: lose 1 morale.")).do("cast Hex", "wall 0")
    assert (game.pass_round().attack(0), game["morale"]) == (10, 18)
