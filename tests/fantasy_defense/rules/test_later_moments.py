"""Replaced events, rarer moments and limits, and the moments of spells."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, LATER, PAGE, SCOUTS, hex_, mage, ogre
from tests.fantasy_defense.sheets import spell, starter

FIGHT = "end", "fight 0"


def test_falls_in_battle(quiet):
    rows = (
        mage("When this falls in battle: lose 5 morale."),
        hex_("Destroy a character."),
        ogre("", 99, 0),
    )
    assert quiet(*rows).do("deploy Mage 0", "cast Hex", "pick Mage")["morale"] == 20
    assert quiet(*rows).do("deploy Mage 0", *FIGHT, "casualty Mage")["morale"] == 15


def test_dies_in_battle(quiet):
    rows = GUARD, hex_("Kill an orc."), ogre("When this dies in battle: lose 5 morale.", 5), LATER
    assert quiet(*rows).do("cast Hex", "wall 0")["morale"] == 20
    assert quiet(*rows).do("deploy Guard 0", *FIGHT)["morale"] == 15


def test_would_fall_sets_off_nothing_else(quiet):
    phoenix = mage("When this would fall: return this to hand instead (once a game).")
    game = quiet(phoenix, ogre("", 99, 0), text="When a character falls: lose 5 morale.")
    game.do("deploy Mage 0", *FIGHT, "casualty Mage")
    assert (game.hand(), game["morale"]) == (["Mage"], 20)
    game.do("deploy Mage 0", *FIGHT, "casualty Mage")
    assert (game.discards(), game["morale"]) == (["Mage"], 15)


def test_morale_would_drop_to_0(quiet):
    text = "When morale would drop to 0: it drops to 1 instead, then draw 2 cards (once a game)."
    game = quiet(SCOUTS, ogre("", 99, 50), text=text).do(*FIGHT)
    assert (game["morale"], game.hand(), game["result"]) == (1, ["Scout"] * 2, None)
    assert game.do(*FIGHT)["result"] == "lost"


def test_lose_the_game_is_not_stopped(quiet):
    text = "When morale would drop to 0: it drops to 1 instead (once a game)."
    assert quiet(ogre("Lose the game."), text=text)["result"] == "lost"


def test_any_number_of_times_and_no_moves_left(quiet):
    march = "lose 1 morale to move a character with no moves left to the right"
    game = quiet(GUARD, GIANT, text=f"Action: {march} (any number of times).", ring=True)
    assert not game.do("deploy Guard 0").offered("use")
    game.do("move Guard 1", "use rules 0", "pick Guard", "use rules 0", "pick Guard")
    assert (game.at(0), game["morale"]) == (["Guard"], 18)


def test_after_the_invasion(quiet):
    assert (
        quiet(ogre(count=3), text="After the invasion: lose 1 morale for each orc.")["morale"] == 17
    )


def test_when_morale_is_lost(quiet):
    game = quiet(GIANT, SCOUTS, text="When morale is lost: draw a card.")
    assert game.do(*FIGHT).hand() == ["Scout"]


def test_the_first_time_is_spent_whatever_comes_of_it(quiet):
    text = "When a character is played: you may lose 1 morale (first time each round)."
    game = quiet(GUARD, PAGE, GIANT, text=text).do("deploy Guard 0", "stop", "deploy Page 0")
    assert "end" in game.options


@pytest.mark.parametrize(
    ("span", "morale"),
    [("This round", [19, 19, 19]), ("Next round", [20, 19, 19]), ("From now on", [19, 18, 17])],
)
def test_a_spell_hears_a_moment_after_its_casting(quiet, span, morale):
    game = quiet(hex_(f"{span}, when this wall loses: lose 1 morale."), ogre("", 99, 0))
    assert game.pass_round().do("cast Hex")["morale"] == 20
    assert [game.pass_round()["morale"] for _ in morale] == morale


def test_a_spell_never_hears_its_own_casting(quiet):
    rows = hex_("This round, when a spell is cast: lose 5 morale."), spell("Jinx", "Lose 1 morale.")
    game = quiet(*rows, GIANT)
    assert game.do("cast Hex")["morale"] == 20
    assert game.do("cast Jinx")["morale"] == 14


def test_you_may_cast_this(quiet):
    rows = hex_("Before battle: you may cast this to prevent all damage."), GIANT
    assert not quiet(*rows).offered("cast")
    game = quiet(*rows).do(*FIGHT, "option 0")
    assert (game["morale"], game.spells()) == (20, [])
    assert quiet(*rows, text="Spells cannot be cast.").do(*FIGHT)["morale"] == 16


def test_ready_this(quiet):
    game = quiet(hex_("Lose 1 morale. When a character is played: ready this."), PAGE, GIANT)
    assert game.do("cast Hex").spells() == []
    assert game.do("deploy Page 0").spells() == ["Hex"]


def test_this_round_is_heard_though_the_spell_is_ready_again(quiet):
    rows = hex_("This round, when this wall loses: lose 1 morale."), spell("Echo", "Ready a spell.")
    game = quiet(*rows, ogre("", 99, 0)).do("cast Hex", "cast Echo", "pick Hex")
    assert (game.spells(), game.pass_round()["morale"]) == (["Hex"], 19)


def test_a_spell_with_a_moment_can_always_be_cast(quiet):
    game = quiet(hex_("This round, when a character falls: draw a card."), GIANT)
    assert game.offered("cast") == {"Hex"}


def test_you_may_cast_this_needs_the_spell_ready(quiet):
    game = quiet(hex_("Before battle: you may cast this to prevent all damage."), GIANT)
    assert game.do(*FIGHT, "option 0", *FIGHT)["morale"] == 16


def test_you_may_cast_this_keeps_to_play_only_if(quiet):
    text = "Before battle: you may cast this to prevent all damage. Play only if the round is 2."
    game = quiet(hex_(text), GIANT)
    assert [bool(game.do(*FIGHT).offered("option")) for _ in range(2)] == [False, True]


@pytest.mark.parametrize(("words", "morale"), [("", [19, 19]), (" each round", [19, 18])])
def test_the_first_time_in_the_place_of_when(quiet, words, morale):
    game = quiet(
        ogre("", 99, 0, count=2), text=f"The first time{words} a wall loses: lose 1 morale."
    )
    assert [game.pass_round()["morale"] for _ in morale] == morale


def test_when_who_survives(quiet):
    game = quiet(
        hex_("slay 10"), ogre("Survives 1."), text="When an orc survives: halve its attack."
    )
    assert game.do("cast Hex", "wall 0").attack(0) == 5


def test_when_a_wall_wins(quiet):
    game = quiet(mage("When a wall wins: give it +2 base."), GUARD, ogre("", 5), LATER)
    assert game.do("deploy Mage 2", "deploy Guard 0", *FIGHT).defences() == [7, 0, 1]


@pytest.mark.parametrize(("wall", "morale"), [(3, 19), (4, 20)])
def test_when_the_facing_wall_loses(quiet_coop, wall, morale):
    knight = starter("Knight", 5, "When the facing wall loses: lose 1 morale.", "human")
    game = quiet_coop(knight, ogre("", 99, 0)).do(f"deploy Knight {wall}")
    assert game.pass_round()["morale"] == morale
