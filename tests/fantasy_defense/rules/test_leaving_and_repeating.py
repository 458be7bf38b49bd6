"""Removing, repeating, standing still, saving others, and the words that look across the table."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, LATER, PAGE, SCOUTS, hex_, mage, ogre
from tests.fantasy_defense.sheets import boss, character, orc, spell, starter

FIGHT = "end", "fight 0"
KNIGHT = starter("Knight", 5, race="human")
HARMLESS = ogre("", 99, 0)
ECHO = hex_("Repeat a character.")
SAVE = "return it to hand instead"

# Removing


def test_a_removed_character_is_in_no_pile_and_does_not_fall(quiet):
    victim = mage("Survives 1. When this falls: lose 5 morale.")
    game = quiet(victim, hex_("Remove a character from the game."), GIANT)
    game.do("deploy Mage 0", "cast Hex", "pick Mage")
    assert (game.at(0), game.hand(), game.discards(), game.deck()) == ([], [], [], [])
    assert game["morale"] == 20


def test_remove_takes_from_the_walls_unless_a_pile_is_named(quiet):
    assert not quiet(GUARD, hex_("Remove a character from the game."), GIANT).offered("cast")
    game = quiet(GUARD, hex_("Remove a character in hand from the game."), GIANT)
    assert game.do("cast Hex", "pick Guard").hand() == []
    game = quiet(SCOUTS, hex_("Remove a character in the deck from the game."), GIANT)
    assert len(game.do("cast Hex", "pick Scout").deck()) == 8


def test_remove_follows_this_into_the_discards(quiet):
    game = quiet(mage("When this falls: remove this from the game."), HARMLESS)
    assert game.do("deploy Mage 0", *FIGHT, "casualty Mage").discards() == []


def test_remove_follows_it_into_the_hand_and_is_no_discard(quiet):
    rows = GUARD, hex_("Return a character to hand."), GIANT
    text = "When a character leaves play: remove it from the game. "
    game = quiet(*rows, text=text + "When a character is discarded from hand: lose 5 morale.")
    game.do("deploy Guard 0", "cast Hex", "pick Guard")
    assert (game.hand(), game.discards(), game["morale"]) == ([], [], 20)


def test_remove_takes_a_character_in_the_discards(quiet):
    game = quiet(
        mage("Destroy this."), hex_("Remove a character in the discards from the game."), GIANT
    )
    assert game.do("deploy Mage 0", "cast Hex", "pick Mage").discards() == []


def test_a_removed_character_is_read_as_it_last_stood_and_cannot_be_fetched(quiet):
    text = "Remove a character from the game, then lose morale equal to its defence"
    rule = "When a character leaves play: return it to hand."
    game = quiet(mage("Has +3 defence."), hex_(f"{text}."), GIANT, text=rule)
    game.do("deploy Mage 0", "cast Hex", "pick Mage")
    assert (game["morale"], game.hand()) == (16, [])


def test_removing_an_orc_is_no_kill(quiet):
    text = "Remove an orc from the game, then lose 1 morale for each killed orc."
    game = quiet(hex_(text), ogre("Survives 1. When this dies: lose 5 morale."), LATER)
    game.do("cast Hex", "wall 0")
    assert (game.orcs()[0], game["morale"]) == (None, 20)


def test_immunity_keeps_remove_off(quiet):
    assert not quiet(hex_("Remove an orc from the game."), ogre("Immune.")).offered("cast")


def test_removing_the_last_orc_wins(quiet):
    game = quiet(ogre("After 2 rounds: lose 3 morale, then remove this from the game.", 99, 0))
    assert game.pass_round()["result"] is None
    assert (game.pass_round()["result"], game["morale"]) == ("won", 17)


# Deploying and repeating


@pytest.mark.parametrize(("words", "morale"), [("", 13), (" without playing it", 19)])
def test_deploy_without_playing_it_is_unheard_but_counts_as_played(quiet, words, morale):
    count = "lose 1 morale for each character that was played this round"
    rows = mage("Lose 2 morale."), hex_(f"Deploy a character{words}, then {count}."), GIANT
    game = quiet(*rows, text="When a character is played: lose 4 morale.")
    game.do("cast Hex", "pick Mage", "wall 1")
    assert (game.at(1), game["morale"]) == (["Mage"], morale)


def test_repeat_is_the_cards_own_ability_at_its_wall_in_the_order_of_its_text(quiet):
    text = "Add a counter to this. Give this wall +1 base for each counter on this."
    game = quiet(mage(text), starter("Bard", 0, "Repeat another character."), GIANT)
    game.do("deploy Mage 1", "deploy Bard 2", "pick Mage")
    assert (game.counters(1), game.defences()) == ({"Mage": 2}, [0, 4, 0])


def test_no_watcher_hears_a_repeat(quiet):
    text = "When a character is played: lose 4 morale."
    game = quiet(mage("Lose 1 morale."), ECHO, GIANT, text=text)
    assert game.do("deploy Mage 0", "cast Hex", "pick Mage")["morale"] == 14


def test_limits_hold_for_a_repeat(quiet):
    text = "When played: lose 4 morale (once a game). When played: lose 1 morale."
    game = quiet(mage(text), ECHO, GIANT)
    assert game.do("deploy Mage 0", "cast Hex", "pick Mage")["morale"] == 14


def test_repeat_touches_only_a_card_with_when_played_that_does_not_say_repeat(quiet):
    bard = starter("Bard", 0, "Lose 1 morale. Action: repeat another character.")
    game = quiet(GUARD, bard, mage("Lose 1 morale."), ECHO, GIANT)
    assert not game.do("deploy Guard 0", "deploy Bard 0").offered("cast")
    assert game.do("deploy Mage 0", "cast Hex").offered("pick") == {"Mage"}


# Standing still


def test_cannot_move_this_round(quiet):
    game = quiet(GUARD, hex_("A character cannot move this round."), HARMLESS)
    assert not game.do("deploy Guard 1", "cast Hex", "pick Guard").offered("move")
    assert game.pass_round().offered("move") == {"Guard 0", "Guard 2"}


def test_cannot_move_this_round_holds_at_the_end_of_the_round(quiet):
    text = "When played: this cannot move this round. "
    game = quiet(mage(text + "At the end of the round: move this to the right."), HARMLESS)
    assert game.do("deploy Mage 1").pass_round().at(1) == ["Mage"]
    assert game.pass_round().at(2) == ["Mage"]


def test_cannot_move_this_round_ends_when_the_card_leaves_play(quiet):
    text = "A character cannot move this round, then return it to hand."
    game = quiet(GUARD, hex_(text), GIANT).do("deploy Guard 0", "cast Hex", "pick Guard")
    assert game.do("deploy Guard 0").offered("move") == {"Guard 1"}


# Saving others


def test_when_another_would_fall(quiet):
    rows = mage(f"When a character would fall: {SAVE} (once a game)."), GUARD, HARMLESS
    game = quiet(*rows, text="When a character falls: lose 5 morale.").do("deploy Mage 1")
    game.do("deploy Guard 0", *FIGHT, "casualty Guard")
    assert (game.hand(), game["morale"]) == (["Guard"], 20)
    game.do("deploy Guard 0", *FIGHT, "casualty Guard")
    assert (game.discards(), game["morale"]) == (["Guard"], 15)


def test_a_card_does_not_hear_its_own_fall_through_who(quiet):
    game = quiet(mage(f"When a character would fall: {SAVE} (once a game)."), HARMLESS)
    assert game.do("deploy Mage 0", *FIGHT, "casualty Mage").discards() == ["Mage"]


def test_a_fall_sets_off_the_cards_own_would_fall_alone(quiet):
    own = mage("When this would fall: put this on top of the deck instead (once a game).")
    text = f"When a character would fall: {SAVE}, then lose 5 morale (once a game)."
    game = quiet(own, HARMLESS, text=text).do("deploy Mage 0", *FIGHT, "casualty Mage")
    assert (game.deck(), game["morale"]) == (["Mage"], 20)


def test_a_fall_sets_off_only_the_first_watchers_would_fall(quiet):
    healer = mage(f"When a character would fall: {SAVE}, then lose 5 morale (once a game).")
    text = "When a character would fall: put it on top of the deck instead (once a game)."
    game = quiet(healer, GUARD, HARMLESS, text=text)
    game.do("deploy Mage 1", "deploy Guard 0", *FIGHT, "casualty Guard")
    assert (game.deck(), game["morale"]) == (["Guard"], 20)


def test_a_would_fall_whose_limit_is_spent_by_its_turn_lets_the_card_fall(quiet):
    text = f"When a character would fall: {SAVE} (once a game). "
    text += "When a character falls: lose 5 morale."
    game = quiet(GUARD, PAGE, hex_("Destroy each character."), GIANT, text=text)
    game.do("deploy Guard 0", "deploy Page 0", "cast Hex")
    assert (game.hand(), game.discards(), game["morale"]) == (["Page"], ["Guard"], 15)


def test_a_would_fall_resolves_though_its_holder_has_left(quiet):
    healer = starter("Healer", 9, f"When a character would fall: {SAVE} (once a game).")
    game = quiet(GUARD, healer, hex_("Destroy each character."), GIANT)
    assert game.do("deploy Guard 0", "deploy Healer 0", "cast Hex").hand() == ["Guard"]


# Reordering


def orcs_round_a_boss(quiet, count):
    rows = orc("Imp", 9), orc("Ogre", 9), boss("Tyrant", 99), orc("Troll", 9, back="red")
    text = f"Action: reorder the next {count} orcs, except bosses (once a round)."
    return quiet(mage(text), hex_("Look at the next 2 orcs."), *rows, orcs_per_round=1)


def test_reorder_except_bosses_leaves_each_boss_in_its_place(quiet):
    game = orcs_round_a_boss(quiet, 3).do("deploy Mage 1", "use Mage 0")
    assert game.offered("next") == {"Ogre", "Troll"}
    assert game.do("next Troll").orc_deck() == ["Troll", "Tyrant", "Ogre"]


def test_reorder_except_bosses_needs_an_orc_to_show_or_two_to_order(quiet):
    game = orcs_round_a_boss(quiet, 2).do("deploy Mage 1")
    assert game.offered("use")
    assert not game.do("cast Hex").offered("use")
    assert orcs_round_a_boss(quiet, 2).do("deploy Mage 1", "use Mage 0").offered("cast") == set()


# Across the table


@pytest.mark.parametrize(("mode", "defences"), [("solo", [3, 1]), ("co-op", [1, 3])])
def test_the_game_is_solo_or_coop(quiet, quiet_coop, mode, defences):
    rows = mage(f"Has +2 defence while the game is {mode}."), GIANT
    games = quiet(*rows), quiet_coop(*rows)
    assert [game.do("deploy Mage 0").defence(0) for game in games] == defences


def test_reading_the_facing_wall(quiet_coop):
    text = "Has +4 defence while there is a character on the facing wall."
    game = quiet_coop(mage(text), KNIGHT, GIANT).do("deploy Mage 0", "deploy Knight 4")
    assert game.defence(0) == 1
    assert game.do("move Knight 3").defence(0) == 5


def test_acting_on_the_facing_wall(quiet_coop):
    text = "Give the facing wall +2 base. Return a character on the facing wall to hand."
    game = quiet_coop(mage(text), KNIGHT, GIANT)
    game.do("deploy Knight 5", "deploy Mage 2", "pick Knight")
    assert (game.defences(), game.hand(1)) == ([0, 0, 1, 0, 0, 2], ["Knight"])


def test_watching_the_facing_wall(quiet_coop):
    text = "When a character on the facing wall is played: give it +2 defence."
    game = quiet_coop(mage(text), KNIGHT | {"count": 2}, GIANT)
    assert game.do("deploy Mage 0", "deploy Knight 3", "deploy Knight 4").defences()[3:5] == [7, 5]


def test_in_solo_there_is_no_facing_wall(quiet):
    game = quiet(mage("Give the facing wall +2 base."), GIANT)
    assert game.do("deploy Mage 0").defences() == [1, 0, 0]


def test_a_coop_boss_faces_both_of_its_own_walls(quiet_coop):
    tyrant = boss("Tyrant", 99, effect="When revealed: give the facing wall +2 base.")
    assert quiet_coop(tyrant).defences() == [2, 0, 0, 2, 0, 0]


@pytest.mark.parametrize(("rows", "counters"), [("", 1), (" in both rows", 2)])
def test_when_a_spell_is_cast_in_both_rows(quiet_coop, rows, counters):
    watcher = mage(f"When a spell is cast{rows}: add a counter to this.")
    spells = hex_("Lose 1 morale."), spell("Ward", "Lose 1 morale.", "human")
    game = quiet_coop(watcher, *spells, GIANT).do("deploy Mage 0", "cast Hex", "cast Ward")
    assert game.counters(0) == {"Mage": counters}


def test_a_spell_changes_the_casters_draw_and_both_rows_moves(quiet_coop):
    decks = SCOUTS, character("Serf", 1, race="human")
    game = quiet_coop(PAGE, KNIGHT, *decks, hex_("+1 draw this round. -1 moves this round."), GIANT)
    assert not game.do("deploy Page 1", "deploy Knight 4", "cast Hex").offered("move")
    assert (game.pass_round().hand(0), game.hand(1)) == (["Scout"], [])
