"""Prices, bans on deploying, and the other ways to move a card."""

from tests.fantasy_defense.rules.script import GIANT, GUARD, PAGE, hex_, mage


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


def test_pass(quiet_coop):
    game = quiet_coop(mage("Pass a card to your partner, then deploy it."), PAGE, GIANT)
    assert game.do("deploy Mage 0", "pick Page", "wall 4").at(4) == ["Page"]
