"""Prices, bans on deploying, and the other ways to move a card."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, PAGE, hex_, mage, ogre


def test_can_move_n_times(quiet):
    game = quiet(mage("Can move 2 times."), GUARD, GIANT).do("deploy Mage 0", "deploy Guard 0")
    assert game.do("move Mage 1", "move Guard 1").offered("move") == {"Mage 0", "Mage 2"}
    assert not game.do("move Mage 2").offered("move")


def test_to_play_this(quiet):
    sellsword = mage("To play this: discard a card.")
    assert not quiet(sellsword, GIANT).offered("deploy")
    game = quiet(sellsword, PAGE, GIANT).do("deploy Mage 1")
    assert (game.options, game.at(1)) == ({"discard Page"}, [])
    assert game.do("discard Page").at(1) == ["Mage"]


def test_to_play_this_spend_a_spell(quiet):
    game = quiet(mage("To play this: spend a spell."), hex_("Lose 9 morale."), GIANT)
    game.do("deploy Mage 1", "pick Hex")
    assert (game.at(1), game.spells(), game["morale"]) == (["Mage"], [], 20)


def test_to_play_this_remove_counters_from_a_supply(quiet):
    text = "To play this: remove 2 ore counters from your supply."
    game = quiet(mage(text), hex_("Gain 3 ore counters."), GIANT)
    assert not game.offered("deploy")
    assert game.do("cast Hex", "deploy Mage 1")["supplies"] == {(0, "ore"): 1}


def test_play_only_if_binds_an_abilitys_deploy(quiet):
    game = quiet(mage("Play only if there is an orc here."), hex_("Deploy a card."), GIANT)
    assert game.do("cast Hex", "pick Mage").options == {"wall 0"}


def test_a_full_wall_keeps_the_characters_that_it_has(quiet):
    game = quiet(mage("This wall holds at most 1 character."), GUARD, PAGE, GIANT)
    assert game.do("deploy Guard 0", "deploy Mage 0").at(0) == ["Guard", "Mage"]
    assert game.offered("deploy") == {"Page 1", "Page 2"}


def test_an_abilitys_deploy_pays_no_price(quiet):
    game = quiet(mage("To play this: lose 2 morale."), hex_("Deploy a card."), GIANT)
    assert game.do("cast Hex", "pick Mage", "wall 1")["morale"] == 20


def test_cannot_be_deployed(quiet):
    text = "Characters with strength 5 or more cannot be deployed to a wall that is at an end."
    game = quiet(GUARD, PAGE, GIANT, text=text)
    assert game.offered("deploy") == {"Guard 1", "Page 0", "Page 1", "Page 2"}
    assert game.do("deploy Guard 1").offered("move") == {"Guard 0", "Guard 2"}


def test_can_move_to_any_wall(quiet):
    game = quiet(mage("Can move to any wall."), GIANT).do("deploy Mage 0")
    assert game.offered("move") == {"Mage 1", "Mage 2"}
    assert not game.do("move Mage 2").offered("move")


def test_swap_characters_needs_no_room(quiet):
    rows, text = (GUARD, PAGE, hex_("Swap 2 characters."), GIANT), "Walls hold at most 1 character."
    game = quiet(*rows, text=text).do("deploy Guard 0", "deploy Page 2", "cast Hex", "pick Page")
    assert (game.do("pick Guard").at(0), game.at(2)) == (["Page"], ["Guard"])


def test_swapped_characters_are_on_different_walls(quiet):
    game = quiet(GUARD, PAGE, hex_("Swap 2 characters."), GIANT).do(
        "deploy Guard 0", "deploy Page 0"
    )
    assert [game.offered("cast"), game.do("move Page 1").offered("cast")] == [set(), {"Hex"}]


@pytest.mark.parametrize("kind", ["characters", "orcs"])
def test_cannot_move_stops_a_swap(quiet, kind):
    rows = mage("Cannot move."), PAGE, hex_(f"Swap 2 {kind}."), ogre("Cannot move."), GIANT
    assert not quiet(*rows).do("deploy Mage 0", "deploy Page 1").offered("cast")


def test_can_move_to_any_wall_is_not_for_a_heros_move(quiet):
    game = quiet(mage("Can move to any wall. fight_twice"), GIANT, casualties=0)
    assert game.do("deploy Mage 0", "end", "fight 0").offered("move") == {"Mage 1"}


def test_in_a_destination_other_speaks_of_the_card_that_moves(quiet):
    game = quiet(mage("Move another character to another wall."), GUARD, GIANT)
    assert game.do("deploy Guard 2", "deploy Mage 0", "pick Guard").options == {"wall 0", "wall 1"}


def test_pass(quiet_coop):
    game = quiet_coop(mage("Pass a card to your partner, then deploy it."), PAGE, GIANT)
    assert game.do("deploy Mage 0", "pick Page", "wall 4").at(4) == ["Page"]
