"""The rulings on what is offered, what is paid and what can be picked."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, PAGE, SCOUTS, hex_, mage, ogre
from tests.fantasy_defense.sheets import boss, orc, starter

KNIGHT = starter("Knight", 5, race="human")


def test_each_card_is_dealt_with_before_the_next_is_picked(quiet):
    game = quiet(GUARD, PAGE, hex_("Destroy 2 characters."), GIANT)
    game.do("deploy Guard 0", "deploy Page 0", "cast Hex", "pick Guard")
    assert (game.discards(), game.options) == (["Guard"], {"pick Page"})


def test_an_action_is_offered_only_if_it_would_change_something(quiet):
    game = quiet(mage("Action: gain 1 morale."), GIANT).do("deploy Mage 1")
    assert [game.offered("use"), game.pass_round().offered("use")] == [set(), {"Mage 0"}]


@pytest.mark.parametrize("many", ["up to 2", "any number of"])
@pytest.mark.parametrize(
    "text", ["Action: discard {} cards.", "Action: discard {} cards to draw a card."]
)
def test_up_to_and_any_number_take_at_least_one_in_an_action(quiet, text, many):
    game = quiet(mage(text.format(many)), PAGE | {"count": 2}, SCOUTS, GIANT)
    assert game.do("deploy Mage 0", "use Mage 0").options == {"discard Page"}
    assert game.do("discard Page").options == {"discard Page", "stop"}


@pytest.mark.parametrize("many", ["up to 2", "any number of"])
def test_up_to_and_any_number_take_at_least_one_as_a_cost(quiet, many):
    game = quiet(mage(f"You may discard {many} cards to lose 1 morale."), PAGE, GIANT)
    assert game.do("deploy Mage 0", "option 0").options == {"discard Page"}


def test_a_destroyed_card_that_survives_has_paid(quiet):
    game = quiet(mage("Survives 1. Action: destroy this to give the orc -3 attack."), ogre())
    assert (game.do("deploy Mage 0", "use Mage 1").at(0), game.attack(0)) == (["Mage"], 7)


def test_if_is_tested_as_the_ability_resolves_and_not_as_it_is_set_off(quiet):
    game = quiet(mage("Lose 1 morale. If morale is 19, lose 2 morale."), GIANT)
    assert game.do("deploy Mage 0")["morale"] == 17


def test_if_is_tested_from_left_to_right_so_a_die_after_a_failed_test_is_not_rolled(quiet):
    def morale_after(text):
        game = quiet(mage(f"{text} Lose d6 morale. Lose 9d6 morale."), GIANT, morale=999)
        return game.do("deploy Mage 0")["morale"]

    die_last = morale_after("If morale is 5 and d6 is 1 or more, draw a card.")
    die_first = morale_after("If d6 is 1 or more and morale is 5, draw a card.")
    assert die_last == morale_after("") != die_first


def test_with_an_if_otherwise_does_not_follow_a_declined_you_may(quiet):
    game = quiet(mage("If morale is 20, you may lose 1 morale, otherwise lose 5 morale."), GIANT)
    assert game.do("deploy Mage 0", "stop")["morale"] == 20


def test_otherwise_follows_a_cost_that_cannot_be_paid(quiet):
    text = "You may discard a card to give the orc -3 attack, otherwise lose 5 morale."
    game = quiet(mage(text), ogre()).do("deploy Mage 0")
    assert (game.attack(0), game["morale"]) == (10, 15)


def test_then_if_is_tested_when_it_is_reached(quiet):
    game = quiet(mage("Lose 1 morale, then if morale is 19, lose 2 morale."), GIANT)
    assert game.do("deploy Mage 0")["morale"] == 17


@pytest.mark.parametrize(("cost", "offered"), [("", set()), ("lose 1 morale to ", {"Mage 0"})])
def test_then_if_counts_as_changing_something_only_with_a_cost(quiet, cost, offered):
    text = f"Action: {cost}draw a card, then if there is an orc, give the orc -3 attack."
    assert quiet(mage(text), ogre()).do("deploy Mage 0").offered("use") == offered


def test_at_each_wall_picks_from_the_left_and_from_player_1s_row(quiet_coop):
    game = quiet_coop(
        GUARD, PAGE, KNIGHT, hex_("Destroy a character at each wall."), ogre("", 9, 0)
    )
    game.pass_round()  # Player 2 now starts, which makes no difference.
    game.do("deploy Knight 3", "deploy Page 2", "deploy Guard 1", "cast Hex")
    for name in ("Guard", "Page", "Knight"):
        assert game.options == {f"pick {name}"}
        game.do(f"pick {name}")


def test_a_limit_belongs_to_the_physical_copy(quiet):
    game = quiet(mage("When played: lose 1 morale (once a game).", count=2), GIANT)
    assert game.do("deploy Mage 0", "deploy Mage 0")["morale"] == 18


def test_a_limit_is_not_spent_by_an_action_that_changes_nothing(quiet):
    text = "At the start of the round: gain 1 morale (once a game)."
    game = quiet(GIANT, text=text)
    assert [game.pass_round()["morale"] for _ in range(2)] == [17, 13]


def test_a_random_picks_among_those_that_it_can_touch(quiet):
    game = quiet(hex_("Give a random orc -1 attack.", count=8), ogre(), boss("Boss", 20, count=2))
    assert game.do(*["cast Hex"] * 8).attacks() == [2, 20, 20]


def test_choose_picks_only_a_card_that_the_ability_can_touch(quiet):
    text = "Choose an orc, then lose morale equal to its damage."
    game = quiet(hex_(text), ogre("Immune."), orc("Imp", 5))
    assert game.do("cast Hex").options == {"wall 1"}


def test_choose_counts_as_changing_something(quiet):
    game = quiet(hex_("Choose an orc, then gain morale equal to its damage."), ogre())
    assert game.offered("cast") == {"Hex"}
