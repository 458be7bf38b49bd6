"""The rulings on `here`, `it` and `other`, and on reading a card that has gone."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, LATER, PAGE, hex_, mage, ogre
from tests.fantasy_defense.sheets import boss, orc, spell, starter, walls

FIGHT = "end", "fight 0"
HARMLESS = ogre("", 99, 0)
KNIGHT = starter("Knight", 5, race="human")

# Here


def test_for_a_coop_boss_here_is_both_its_walls(quiet_coop):
    dragon = boss("Dragon", 99, effect="Before the battles: destroy each character here.")
    game = quiet_coop(GUARD, PAGE, KNIGHT, dragon)
    game.do("deploy Guard 0", "deploy Page 1", "deploy Knight 3", "end")
    assert (game.discards(0), game.discards(1)) == (["Guard"], ["Knight"])


def test_with_no_acting_player_a_coop_boss_reads_its_wall_in_player_1s_row(quiet_coop):
    dragon = boss("Dragon", 10, effect="Lose morale equal to this wall's base.")
    assert quiet_coop(walls(1, 1, "Gate"), walls(1, 2), dragon)["morale"] == 19


def test_in_a_battle_at_another_wall_a_cards_here_stays_its_own(quiet):
    text = "Before battle at an adjacent wall: give this wall +2 base, then give it +5 base."
    assert quiet(mage(text), HARMLESS).do("deploy Mage 1").pass_round().defences() == [5, 3, 0]


def test_to_the_left_is_the_next_wall_towards_wall_1_in_the_second_row_too(quiet_coop):
    game = quiet_coop(KNIGHT | {"effect": "Give each wall to the left +2 base."}, GIANT)
    assert game.do("deploy Knight 5").defences() == [0, 0, 0, 0, 2, 5]


@pytest.mark.parametrize(("ring", "base"), [(False, 0), (True, 2)])
def test_with_ring_the_sides_run_round(quiet, ring, base):
    game = quiet(mage("Give each wall to the left +2 base."), GIANT, ring=ring)
    assert game.do("deploy Mage 0").defences() == [1, 0, base]


# It and other


def test_it_is_the_card_watched_even_after_another_is_chosen(quiet):
    text = "When a Page is played: give a Guard +1 defence, then give it +2 defence."
    game = quiet(GUARD, PAGE, GIANT, text=text)
    assert game.do("deploy Guard 0", "deploy Page 1", "pick Guard").defences() == [6, 3, 0]


@pytest.mark.parametrize(
    ("steps", "counters"),
    [
        ("Give this +1 defence, then halve the orc's attack", {"Ogre": 1}),
        ("Halve the orc's attack, then give this +1 defence", {"Mage": 1}),
    ],
)
def test_failing_all_else_it_is_the_last_this_or_the_orc(quiet, steps, counters):
    game = quiet(mage(f"{steps}, then add a counter to it."), ogre())
    assert game.do("deploy Mage 0").counters(0) == counters


@pytest.mark.parametrize(
    "then", ["give it +2 defence", "if its strength is 9 or less, give this +2 defence"]
)
def test_after_choosing_nothing_actions_skip_it_and_conditions_fail(quiet, then):
    text = f"Add a counter to up to 1 character, then {then}."
    games = [quiet(mage(text), GIANT).do("deploy Mage 0", each) for each in ("pick Mage", "stop")]
    assert [game.defence(0) for game in games] == [3, 1]


def test_its_in_a_lasting_statement_is_each_card_that_gets_it(quiet):
    game = quiet(GUARD, PAGE, GIANT, text="Characters have +defence equal to its strength.")
    assert game.do("deploy Guard 0", "deploy Page 1").defences() == [10, 2, 0]


def test_on_a_spell_other_leaves_out_it(quiet):
    text = "Give a character +1 defence, then destroy each other character."
    game = quiet(GUARD, PAGE, hex_(text), GIANT).do("deploy Guard 0", "deploy Page 1")
    assert game.do("cast Hex", "pick Guard").discards() == ["Page"]


def test_on_a_house_rule_other_leaves_out_it(quiet):
    game = quiet(
        GUARD, PAGE, GIANT, text="When a character is played: destroy each other character."
    )
    assert game.do("deploy Guard 0", "deploy Page 1").discards() == ["Guard"]


# Cards that have gone


def test_put_fetches_this_from_the_discards(quiet):
    game = quiet(mage("When this falls: put this on top of the deck."), HARMLESS)
    assert (game.do("deploy Mage 0").pass_round().deck(), game.discards()) == (["Mage"], [])


def test_nothing_else_can_be_done_to_a_card_that_has_left_play(quiet):
    text = "When a character is played: move it to the right."
    game = quiet(mage("Destroy this."), GIANT, text=text).do("deploy Mage 0")
    assert (game.discards(), game.at(1)) == (["Mage"], [])


@pytest.mark.parametrize(("limit", "casts"), [("1 or less", {"Hex"}), ("2 or more", set())])
def test_a_card_that_is_looked_for_in_a_pile_is_read_as_printed(quiet, limit, casts):
    fetch = hex_(f"Return a character in the discards with defence {limit} to hand.")
    game = quiet(mage("Give this +4 defence, then destroy this."), fetch, GIANT)
    assert game.do("deploy Mage 0").offered("cast") == casts


@pytest.mark.parametrize(
    "text",
    [
        "Add a counter to this. When this falls: lose 1 morale for each counter on this.",
        "When this falls: if this moved this round, lose 1 morale.",
    ],
    ids=["counters", "moves"],
)
def test_a_card_picked_from_a_pile_has_no_counters_and_has_done_nothing(quiet, text):
    fetch = hex_("Destroy each character, then return a character in the discards to hand.")
    rows = mage(text), fetch, spell("Jinx", "Destroy each character."), GIANT
    games = [quiet(*rows).do("deploy Mage 0", "move Mage 1") for _ in range(2)]
    assert games[0].do("cast Jinx")["morale"] == 19
    assert games[1].do("cast Hex", "pick Mage")["morale"] == 20


@pytest.mark.parametrize(
    ("moment", "morale"), [("Before battle", 20), ("When this wall loses", 19)]
)
def test_a_card_has_fought_once_the_two_sides_are_compared(quiet, moment, morale):
    game = quiet(mage(f"{moment}: if this fought this round, lose 1 morale."), HARMLESS)
    assert game.do("deploy Mage 0").pass_round()["morale"] == morale


def test_a_card_that_comes_back_has_not_fought(quiet):
    text = "At the end of the round: lose 1 morale for each character that fought this round."
    game = quiet(mage("When this falls: deploy this here."), PAGE, HARMLESS, text=text)
    assert game.do("deploy Mage 0", "deploy Page 0", *FIGHT, "casualty Mage")["morale"] == 19


@pytest.mark.parametrize(("attack", "morale"), [(19, 20), (20, 19)])
def test_if_an_orcs_attack_is_holds_if_any_orcs_is(quiet, attack, morale):
    text = "If an orc's attack is 20 or more, lose 1 morale."
    game = quiet(mage(text), ogre(), orc("Troll", attack), orc("Imp", 1, back="red"))
    assert game.do("deploy Mage 0")["morale"] == morale


def test_the_orc_is_read_after_it_dies_until_its_battle_is_over(quiet):
    text = "After battle: lose morale equal to the orc's damage. "
    text += "At the end of the round: lose morale equal to the orc's damage."
    game = quiet(mage(text), ogre("", 1), LATER, casualties=0, orcs_per_round=1)
    assert game.do("deploy Mage 0").pass_round()["morale"] == 16


def test_the_orc_is_read_to_the_end_of_the_ability_that_killed_it(quiet):
    toll = "lose morale equal to the orc's damage"
    game = quiet(
        mage(f"When played: kill the orc, then {toll}. When played: {toll}."), ogre(), LATER
    )
    assert game.do("deploy Mage 0")["morale"] == 16


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("Deploy a character", {"pick Page"}),
        ("Discard a card", {"discard Page"}),
        ("Put a character on top of the deck", {"pick Guard"}),
    ],
)
def test_with_no_place_deploy_and_discard_take_from_the_hand_and_all_else_from_the_walls(
    quiet, words, options
):
    assert (
        quiet(GUARD, PAGE, hex_(words), GIANT).do("deploy Guard 0", "cast Hex").options == options
    )
