"""`would fall`, `save it` and `leaves play`, and what can be said of a battle's outcome."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, LATER, PAGE, hex_, mage, ogre
from tests.fantasy_defense.sheets import boss, character, spell

FIGHT = "end", "fight 0"
HARMLESS = ogre("", 99, 0)
DESTROY = hex_("Destroy a character.")
TOLL = "When a character falls: lose 5 morale. When a character leaves play: lose 1 morale."
MAY_SAVE = "When this would fall: you may save it."

# Saving


def test_save_it_then_move_it(quiet):
    text = (
        "When this would fall in battle: save it, then move it to an adjacent wall (once a game)."
    )
    game = quiet(mage(text), HARMLESS, text=TOLL)
    game.do("deploy Mage 0", *FIGHT, "casualty Mage", "wall 1")
    assert (game.at(1), game["morale"], game["round"]) == (["Mage"], 20, 2)
    assert game.do("move Mage 0", *FIGHT, "casualty Mage").discards() == ["Mage"]


def test_would_fall_in_battle_leaves_out_what_abilities_do(quiet):
    game = quiet(mage("When this would fall in battle: save it (once a game)."), DESTROY, GIANT)
    assert game.do("deploy Mage 0", "cast Hex", "pick Mage").discards() == ["Mage"]


def test_saving_another_at_a_cost(quiet):
    text = "When an adjacent character would fall in battle: you may destroy this to save it."
    game = quiet(mage(text), GUARD, HARMLESS).do("deploy Mage 1", "deploy Guard 0")
    assert game.do(*FIGHT, "casualty Guard").discards() == ["Guard"]
    assert (game.do("option 0").at(0), game.discards()) == (["Guard"], ["Mage"])


def test_a_saved_card_keeps_its_changes_counters_and_moves(quiet):
    text = "Add a counter to this, then give this +3 defence. " + MAY_SAVE
    game = quiet(mage(text), DESTROY, GIANT).do("deploy Mage 0", "move Mage 1")
    game.do("cast Hex", "pick Mage", "option 0")
    assert (game.defence(1), game.counters(1), game.offered("move")) == (4, {"Mage": 1}, set())


def test_saving_is_no_move_or_deploying(quiet):
    text = "When a character moves: lose 5 morale. When a character is played: lose 1 morale."
    game = quiet(mage(MAY_SAVE), DESTROY, GIANT, text=text)
    assert game.do("deploy Mage 0", "cast Hex", "pick Mage", "option 0")["morale"] == 19


def test_a_card_is_saved_even_on_a_full_wall(quiet):
    rows = mage(MAY_SAVE), GUARD, hex_("Destroy a character, then deploy a character."), GIANT
    game = quiet(*rows, text="Each wall holds at most 1 character.").do("deploy Mage 0")
    game.do("cast Hex", "pick Mage", "pick Guard", "wall 0", "option 0")
    assert game.at(0) == ["Guard", "Mage"]


def test_would_fall_comes_after_survives(quiet):
    game = quiet(mage("Survives 1. " + MAY_SAVE), DESTROY, GIANT)
    assert "end" in game.do("deploy Mage 0", "cast Hex", "pick Mage").options


def test_a_card_that_waits_to_be_saved_can_be_reshuffled_and_drawn_and_is_then_not_saved(quiet):
    rows = mage("When this would fall: save it (once a game)."), GIANT
    jinx = hex_("Destroy a character, then draw a card.")
    for reshuffle, hand, wall in ((False, [], ["Mage"]), (True, ["Mage"], [])):
        game = quiet(*rows, jinx, reshuffle=reshuffle).do("deploy Mage 0", "cast Hex", "pick Mage")
        assert (game.hand(), game.at(0), game.discards()) == (hand, wall, [])


def test_a_saved_card_has_paid_the_casualty(quiet):
    game = quiet(mage(MAY_SAVE), GUARD, HARMLESS).do("deploy Mage 0", "deploy Guard 0")
    game.do(*FIGHT, "casualty Mage", "option 0")
    assert (game["round"], game.at(0)) == (2, ["Guard", "Mage"])


# Going elsewhere


@pytest.mark.parametrize(
    ("words", "hand", "deck"),
    [
        ("return it to hand instead", ["Mage"], ["Scout"]),
        ("put it on top of the deck instead", [], ["Mage", "Scout"]),
        ("put it at the bottom of the deck instead", [], ["Scout", "Mage"]),
        ("remove it from the game instead", [], ["Scout"]),
    ],
)
def test_in_place_of_a_fall(quiet, words, hand, deck):
    game = quiet(mage(f"When this would fall: {words}."), character("Scout", 4), DESTROY, GIANT)
    game.do("deploy Mage 0", "cast Hex", "pick Mage")
    assert (game.hand(), game.deck(), game.at(0), game.discards()) == (hand, deck, [], [])


# The order of those that hear it


def test_a_declined_would_fall_lets_the_card_fall_as_it_ends(quiet):
    game = quiet(mage(MAY_SAVE), DESTROY, GIANT, text=TOLL)
    assert game.do("deploy Mage 0", "cast Hex", "pick Mage")["morale"] == 20
    assert (game.do("stop")["morale"], game.discards()) == (14, ["Mage"])


@pytest.mark.parametrize(
    ("own", "answers"),
    [(MAY_SAVE, ["stop"]), ("When this would fall: if morale is 5 or less, save it.", [])],
)
def test_if_a_would_fall_does_nothing_the_next_is_set_off(quiet, own, answers):
    text = "When a character would fall: return it to hand instead (once a game)."
    game = quiet(mage(own), DESTROY, GIANT, text=text)
    assert game.do("deploy Mage 0", "cast Hex", "pick Mage", *answers).hand() == ["Mage"]


def test_a_declined_would_fall_keeps_its_limit(quiet):
    text = "When a character would fall: you may save it (once a game)."
    game = quiet(GUARD, PAGE, hex_("Destroy each character."), GIANT, text=text)
    game.do("deploy Guard 0", "deploy Page 0", "cast Hex", "stop", "option 0")
    assert (game.at(0), game.discards()) == (["Guard"], ["Page"])


@pytest.mark.parametrize(
    "words",
    [
        "return it to hand",
        "put it on top of the deck",
        "remove it from the game",
    ],
)
def test_in_place_of_a_fall_the_card_still_leaves_play(quiet, words):
    text = f"When this would fall: {words} instead (once a game)."
    game = quiet(mage(text), DESTROY, GIANT, text=TOLL).do("deploy Mage 0", "cast Hex", "pick Mage")
    assert (game["morale"], game.discards()) == (19, [])


def test_a_spell_cast_twice_hears_a_would_fall_once(quiet):
    ward = hex_("This round, when a character would fall: you may save it.")
    game = quiet(GUARD, ward, spell("Echo", "Ready a spell."), HARMLESS)
    game.do("deploy Guard 0", "cast Hex", "cast Echo", "pick Hex", "cast Hex")
    assert game.do(*FIGHT, "casualty Guard", "stop")["round"] == 2


def test_a_spell_cast_twice_hears_a_would_drop_once(quiet):
    text = "This round, when morale would drop to 0: it drops to 1 instead, then gain 2 morale"
    game = quiet(hex_(text + " (once a round)."), spell("Echo", "Ready a spell."), ogre("", 99, 50))
    assert game.do("cast Hex", "cast Echo", "pick Hex", "cast Hex", *FIGHT)["morale"] == 3


# Leaving play


@pytest.mark.parametrize(
    "words",
    [
        "Destroy each character",
        "Return each character to hand",
        "Shuffle each character into the deck",
        "Remove each character from the game",
        "Set each character aside",
    ],
)
def test_a_character_leaves_play_by_any_way(quiet, words):
    game = quiet(mage("When this leaves play: lose 3 morale."), hex_(words), GIANT)
    assert game.do("deploy Mage 0", "cast Hex")["morale"] == 17


@pytest.mark.parametrize("words", ["Kill an orc", "Repel an orc", "Remove an orc from the game"])
def test_an_orc_leaves_play_by_any_way(quiet, words):
    rows = hex_(words), ogre("When this leaves play: lose 3 morale."), LATER
    game = quiet(*rows, text="When an orc leaves play: lose 1 morale.")
    assert game.do("cast Hex", "wall 0")["morale"] == 16


def test_leaves_play_comes_after_all_that_falls_sets_off(quiet):
    own = mage("When this leaves play: gain 3 morale.")
    game = quiet(own, DESTROY, GIANT, text="When a character falls: lose 5 morale.")
    assert game.do("deploy Mage 0", "cast Hex", "pick Mage")["morale"] == 18


# Won and lost


@pytest.mark.parametrize("moment", ["After battle", "When a character falls in battle"])
@pytest.mark.parametrize(("attack", "morale"), [(5, 19), (6, 17)])
def test_the_battle_was_won_or_lost(quiet, moment, attack, morale):
    text = f"{moment}: if the battle was won, lose 1 morale. "
    text += f"{moment}: if the battle was lost, lose 3 morale."
    game = quiet(GUARD, ogre("", attack, 0), LATER, text=text, orcs_per_round=1)
    assert game.do("deploy Guard 0").pass_round()["morale"] == morale


@pytest.mark.parametrize(("attack", "left"), [(1, ["Mage"]), (2, [])])
def test_the_battle_was_won_for_would_fall_in_battle(quiet, attack, left):
    text = "When this would fall in battle: if the battle was won, save it."
    game = quiet(mage(text), ogre("", attack), LATER).do("deploy Mage 0", *FIGHT, "casualty Mage")
    assert game.at(0) == left


def test_a_wall_that_won_or_lost_this_round(quiet):
    text = "At the end of the round: give each wall that won this round +1 base, "
    text += "then give each wall that lost this round +2 base."
    game = quiet(GUARD, ogre("", 5, 0, count=2), text=text).do("deploy Guard 0")
    assert game.pass_round().defences() == [1, 2, 0]
    assert game.pass_round().defences() == [1, 4, 0]


def test_both_walls_have_lost_against_a_coop_boss(quiet_coop):
    text = "After battle: give each wall that lost this round +1 base."
    game = quiet_coop(boss("Dragon", 30), text=text)
    assert game.do(*FIGHT).defences() == [1, 0, 0, 1, 0, 0]
