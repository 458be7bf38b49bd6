"""The moments and limits of the ability language."""

import pytest

from tests.fantasy_defense.rules.script import (
    GIANT,
    GUARD,
    LATER,
    PAGE,
    SCOUTS,
    hex_,
    mage,
    ogre,
)
from tests.fantasy_defense.sheets import starter, walls


def test_when_played(quiet):
    game = quiet(mage("When played: lose 3 morale."), GIANT)
    assert (game["morale"], game.do("deploy Mage 0")["morale"]) == (20, 17)


def test_no_moment_means_when_played(quiet):
    game = quiet(mage("Lose 1 morale."), hex_("Lose 2 morale."), ogre("Lose 4 morale."))
    assert game.do("deploy Mage 0", "cast Hex")["morale"] == 13


def test_when_revealed(quiet):
    assert quiet(ogre("When revealed: lose 3 morale.", count=2))["morale"] == 14


def test_when_this_falls(quiet):
    game = quiet(mage("When this falls: draw a card."), SCOUTS, GIANT)
    assert game.do("deploy Mage 0", "end", "fight 0").hand() == []
    assert game.do("casualty Mage").hand() == ["Scout"]


def test_when_this_dies(quiet):
    game = quiet(hex_("slay 10"), ogre("When this dies: lose 3 morale."), LATER)
    assert game.do("cast Hex", "wall 0")["morale"] == 17


def test_when_this_moves(quiet):
    game = quiet(mage("When this moves: give this +2 defence."), GIANT)
    assert game.do("deploy Mage 0", "move Mage 1").defences() == [0, 3, 0]


def test_when_this_survives(quiet):
    game = quiet(hex_("slay 10"), ogre("Survives 1. When this survives: give this -8 attack."))
    assert game.do("cast Hex", "wall 0").attack(0) == 2


def test_when_who_is_played(quiet):
    game = quiet(mage("When another elf is played: give it +2 defence."), GUARD, GIANT)
    assert game.do("deploy Mage 0", "deploy Guard 2").defences() == [1, 0, 7]


def test_when_who_is_revealed(quiet):
    game = quiet(ogre(count=2), text="When an orc is revealed: give it +3 attack.")
    assert game.attacks() == [13, 13, None]


def test_when_who_falls(quiet):
    watcher = mage("When another character falls: give this +defence equal to its strength.")
    game = quiet(watcher, GUARD, GIANT).do("deploy Mage 2", "deploy Guard 0").pass_round()
    assert game.defence(2) == 6


def test_when_who_dies(quiet):
    game = quiet(
        hex_("slay 10"), ogre(), LATER, text="When an orc dies: lose morale equal to its damage."
    )
    assert game.do("cast Hex", "wall 0")["morale"] == 16


def test_when_who_moves(quiet):
    game = quiet(GUARD, ogre("When a character here moves: give it -2 defence."))
    assert game.do("deploy Guard 1", "move Guard 0").defence(0) == 3


def test_when_a_spell_is_cast(quiet):
    game = quiet(hex_("Lose 1 morale."), ogre("When a spell is cast: give this +5 attack."))
    assert game.do("cast Hex").attack(0) == 15


def test_before_the_battles(quiet):
    game = quiet(ogre("Before the battles: give this +5 attack."))
    assert (game.attack(0), game.do("end").attack(0)) == (10, 15)


def test_before_battle(quiet):
    game = quiet(mage("Before battle: give this +9 defence."), ogre()).do("deploy Mage 0", "end")
    assert (game.defence(0), game.do("fight 0")["result"]) == (1, "won")


def test_when_this_wall_wins(quiet):
    text = "When this wall wins: lose 1 morale."
    game = quiet(mage(text, count=2), ogre(attack=1), LATER).do("deploy Mage 0", "deploy Mage 1")
    assert game.pass_round()["morale"] == 19


@pytest.mark.parametrize(("attack", "morale"), [(2, 19), (3, 20)])
def test_when_this_wall_wins_by_n_or_more(quiet, attack, morale):
    guard = starter("Guard", 5, "When this wall wins by 3 or more: lose 1 morale.")
    assert (
        quiet(guard, ogre(attack=attack), LATER).do("deploy Guard 0").pass_round()["morale"]
        == morale
    )


def test_when_this_wall_loses_even_undefended(quiet):
    game = quiet(ogre("When this wall loses: give this +1 attack.")).pass_round()
    assert (game.attack(0), game["morale"]) == (11, 16)


def test_after_battle(quiet):
    game = quiet(mage("After battle: give this +2 defence."), GUARD, GIANT)
    game.do("deploy Mage 0", "deploy Guard 0", "end", "fight 0")
    assert (game.defence(0), game.do("casualty Guard").defence(0)) == (6, 3)


def test_at_set_up(solo):
    game = solo(SCOUTS, GIANT, mulligans=1, text="At set-up: draw 2 cards.")
    assert (len(game.hand()), len(game.do("keep").hand())) == (4, 6)


def test_at_the_start_of_the_round(quiet):
    # It comes before the invasion, so the first round has no orc to strengthen.
    game = quiet(ogre(), text="At the start of the round: give each orc +1 attack.")
    assert (game.attack(0), game.pass_round().attack(0)) == (10, 11)


def test_at_the_end_of_the_round(quiet):
    # It comes before the draw, so there is nothing yet to discard.
    game = quiet(
        SCOUTS, ogre("At the end of the round: discard your hand, then lose 1 morale."), draw=2
    )
    assert (len(game.pass_round().hand()), game["morale"]) == (2, 15)


def test_after_n_rounds(quiet):
    game = quiet(ogre("After 2 rounds: lose 5 morale.", damage=0))
    assert [game.pass_round()["morale"] for _ in range(3)] == [20, 15, 15]


def test_after_n_rounds_counts_from_the_round_in_which_it_came(quiet):
    game = quiet(mage("After 2 rounds: lose 5 morale."), ogre(damage=0)).pass_round()
    game.do("deploy Mage 2")
    assert [game.pass_round()["morale"] for _ in range(2)] == [20, 15]


def test_action(quiet):
    game = quiet(mage("Cannot move. Action: give this +2 defence.", count=2), GIANT)
    assert game.offered("use") == set()
    game.do("deploy Mage 1", "deploy Mage 2", "use Mage 1", "use Mage 1")
    assert (game.defences(), game.offered("use")) == ([0, 3, 3], set())
    assert game.pass_round().offered("use") == {"Mage 1"}


def test_an_action_may_be_on_an_orc_a_wall_or_a_house_rule(quiet):
    text = "Action: lose 1 morale."
    game = quiet(ogre(text), walls(1, effect=text), text=text)
    assert game.do("use Ogre 0", "use Wall 0", "use rules 0")["morale"] == 17


@pytest.mark.parametrize(("limit", "counts"), [("round", [1, 2]), ("game", [1, 1])])
def test_once_a_round_and_once_a_game(quiet, limit, counts):
    text = f"When a character is played: add a counter to this (once a {limit})."
    game = quiet(PAGE | {"count": 4}, ogre(text))
    for count in counts:
        assert game.do("deploy Page 2", "deploy Page 2").counters(0) == {"Ogre": count}
        game.pass_round()


def test_a_limit_outlasts_leaving_play(quiet):
    game = quiet(mage("When played: lose 1 morale (once a game)."), hex_("recall 1"), GIANT)
    assert game.do("deploy Mage 0", "cast Hex", "pick Mage", "deploy Mage 0")["morale"] == 19


def test_a_limit_is_spent_only_when_a_step_is_taken(quiet):
    text = "When a character is played: you may lose 1 morale (once a game)."
    game = quiet(PAGE | {"count": 3}, GIANT, text=text)
    game.do("deploy Page 0", "stop", "deploy Page 0", "option 0", "deploy Page 0")
    assert (game["morale"], game.offered("option")) == (19, set())
