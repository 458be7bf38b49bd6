"""Counters with names, and the supplies."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, LATER, PAGE, hex_, mage, ogre
from tests.fantasy_defense.sheets import starter

HARMLESS = ogre("", 99, 0)
KNIGHT = starter("Knight", 5, race="human")
MINER = "When played: gain 2 ore counters. Has +1 defence for each ore counter in your supply."

# Names


def test_a_named_counter(quiet):
    text = "At the end of the round: add an apple counter to this. "
    game = quiet(mage(text + "Has +2 defence for each apple counter on this."), HARMLESS)
    game.do("deploy Mage 1").pass_round().pass_round()
    assert (game.named_counters(1), game.counters(1)) == ({"apple on Mage": 2}, {})
    assert game.defence(1) == 5


def test_counters_with_no_name_are_a_kind_of_their_own(quiet):
    text = (
        "Add 2 counters to this, then add 3 Ore tokens to this, then remove all counters from this."
    )
    game = quiet(mage(text + " Has +1 defence for each counter on this."), GIANT)
    game.do("deploy Mage 0")
    assert (game.named_counters(0), game.counters(0), game.defence(0)) == (
        {"ore on Mage": 3},
        {},
        1,
    )


@pytest.mark.parametrize(
    ("words", "picks"),
    [
        ("an ore counter", {"Mage"}),
        ("a counter", {"Smith"}),
        ("no ore counters", {"Smith"}),
        ("2 or more ore counters", {"Mage"}),
    ],
)
def test_with_a_named_counter(quiet, words, picks):
    rows = mage("Add 2 ore counters to this."), starter("Smith", 1, "Add 3 counters to this.")
    game = quiet(*rows, hex_(f"Destroy a character with {words}."), GIANT)
    assert game.do("deploy Mage 0", "deploy Smith 0", "cast Hex").offered("pick") == picks


def test_with_the_most_named_counters(quiet):
    rows = mage("Add an ore counter to this."), starter("Smith", 1, "Add 3 counters to this.")
    game = quiet(*rows, hex_("Destroy the character with the most ore counters."), GIANT)
    assert game.do("deploy Mage 0", "deploy Smith 0", "cast Hex").at(0) == ["Smith"]


def test_this_has_named_counters(quiet):
    text = (
        "Action: add an ore counter to this. Has +4 defence while this has 2 or more ore counters."
    )
    game = quiet(mage(text), HARMLESS).do("deploy Mage 1", "use Mage 0")
    assert [game.defence(1), game.pass_round().do("use Mage 0").defence(1)] == [1, 5]


def test_named_counters_go_when_a_card_leaves_play(quiet):
    game = quiet(GUARD, hex_("Add an ore counter to a character, then return it to hand."), GIANT)
    game.do("deploy Guard 0", "cast Hex", "pick Guard", "deploy Guard 0")
    assert game.named_counters(0) == {}


def test_999_counters_of_a_kind_at_most(quiet):
    text = "Add 999 ore counters to this. Add an ore counter to this. Add a counter to this. "
    game = quiet(mage(text + "Gain 999 ore counters. Gain an ore counter."), GIANT)
    game.do("deploy Mage 0")
    assert (game.named_counters(0), game.counters(0)) == ({"ore on Mage": 999}, {"Mage": 1})
    assert game["supplies"] == {(0, "ore"): 999}


def test_a_counter_remembers_a_wall(quiet):
    text = (
        "Add a fuse counter to a wall. Next round, before the battles: choose a wall with a "
        "fuse counter, then remove a fuse counter from it, then kill the orc."
    )
    game = quiet(hex_(text), HARMLESS, LATER).do("cast Hex", "wall 0")
    assert game.named_counters(0) == {"fuse on Wall": 1}
    assert game.pass_round().do("end").options == {"wall 0"}
    assert (game.do("wall 0").orcs()[0], game.named_counters(0)) == (None, {})


# Supplies


def test_each_player_has_a_supply(quiet_coop):
    smith = starter("Smith", 1, "Has +1 defence for each ore counter in your supply.", "human")
    game = quiet_coop(mage(MINER), smith, GIANT).do("deploy Mage 0", "deploy Smith 3")
    assert (game["supplies"], game.defence(0), game.defence(3)) == ({(0, "ore"): 2}, 3, 1)


def test_a_supply_keeps_its_counters_all_game(quiet):
    game = quiet(mage("Add 2 counters to your supply."), HARMLESS).do("deploy Mage 0").pass_round()
    assert (game.discards(), game["supplies"]) == (["Mage"], {(0, ""): 2})


def test_the_shared_supply(quiet):
    text = (
        "When a wall loses: add a doom counter to the shared supply. "
        "Orcs have +1 attack for every 3 doom counters in the shared supply."
    )
    game = quiet(ogre("", 10, 0, count=2), text=text)
    assert [game.pass_round().attack(0) for _ in range(3)] == [10, 11, 12]
    assert game["supplies"] == {("shared", "doom"): 6}


def test_a_cost_from_a_supply_is_paid_whole(quiet):
    text = "Gain 3 ore counters. Action: remove 2 ore counters from your supply to lose 1 morale"
    game = quiet(mage(text + " (any number of times)."), GIANT).do("deploy Mage 0", "use Mage 1")
    assert (game["supplies"], game.offered("use")) == ({(0, "ore"): 1}, set())


def test_removing_from_a_supply_does_what_it_can(quiet):
    game = quiet(mage(MINER), hex_("Remove 5 ore counters from your supply."), GIANT)
    assert not game.offered("cast")
    assert game.do("deploy Mage 0", "cast Hex")["supplies"] == {}


def test_your_supply_has_counters(quiet):
    text = "Gain 2 ore counters. Has +4 defence while your supply has 3 or more ore counters."
    game = quiet(mage(text), hex_("Gain an ore counter."), GIANT).do("deploy Mage 0")
    assert [game.defence(0), game.do("cast Hex").defence(0)] == [1, 5]


def test_your_supply_on_a_house_rule_is_that_of_the_moments_row(quiet_coop):
    game = quiet_coop(KNIGHT, GIANT, text="When a character is played: gain an ore counter.")
    assert game.do("deploy Knight 3")["supplies"] == {(1, "ore"): 1}


@pytest.mark.parametrize("words", ["gain 2 ore counters", "each player gains 2 ore counters"])
def test_your_supply_on_any_other_house_rule_is_for_each_player(quiet_coop, words):
    game = quiet_coop(GIANT, text=f"At set-up: {words}.")
    assert game["supplies"] == {(0, "ore"): 2, (1, "ore"): 2}


def test_your_supply_always_counts_as_saying_your(quiet_coop):
    game = quiet_coop(GIANT, text="At set-up: gain an ore counter, then lose 1 morale.")
    assert game["morale"] == 18


def test_your_supply_in_a_house_rules_statement_is_each_players(quiet_coop):
    text = "Characters have +1 defence for each ore counter in your supply."
    game = quiet_coop(PAGE, KNIGHT, hex_("Gain 2 ore counters."), GIANT, text=text)
    assert game.do("deploy Page 0", "deploy Knight 3", "cast Hex").defences()[::3] == [3, 5]


def test_each_player_spends_their_own_supply(quiet_coop):
    text = (
        "Action for each player: remove an ore counter from your supply to give a wall +2 base "
        "this round (any number of times)."
    )
    game = quiet_coop(mage(MINER), GIANT, text=text).do("deploy Mage 0")
    assert game.offered("use") == {"rules 0"}
    assert game.do("use rules 0").offered("wall") == {"0", "1", "2"}
    game.do("wall 1", "use rules 0", "wall 1")
    assert (game.defence(1), game.offered("use")) == (4, set())
