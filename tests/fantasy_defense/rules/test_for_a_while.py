"""Statements that an action makes, numbers that are set or rolled, and lost abilities."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, LATER, PAGE, SCOUTS, hex_, mage, ogre
from tests.fantasy_defense.sheets import boss, spell, starter, walls

FIGHT = "end", "fight 0"
HARMLESS = ogre("", 99, 0)
SILENCER = mage("The orc here has no abilities.")
HUSH = hex_("Each character has no abilities this round.")
JINX = spell("Jinx", "Destroy a character.")

# Statements for a while


def test_adds_no_defence_next_round(quiet):
    game = quiet(mage("After battle: this adds no defence next round."), HARMLESS, casualties=0)
    assert game.do("deploy Mage 0").pass_round().defence(0) == 0
    assert game.do("move Mage 1").pass_round().defence(1) == 1


@pytest.mark.parametrize(
    "words", ["Double a character's defence", "A character has double defence"]
)
def test_double_this_round(quiet, words):
    game = quiet(mage("Has +2 defence."), hex_(f"{words} this round."), HARMLESS)
    game.do("deploy Mage 1", "cast Hex", "pick Mage")
    assert [game.defence(1), game.pass_round().defence(1)] == [6, 3]


def test_a_number_is_doubled_once_at_most(quiet):
    rows = mage("Has double defence."), hex_("Double each character's defence this round."), GIANT
    assert quiet(*rows).do("deploy Mage 1", "cast Hex").defence(1) == 2


def test_can_move_to_any_wall_this_round(quiet):
    game = quiet(mage("This can move to any wall this round."), HARMLESS).do("deploy Mage 2")
    assert game.offered("move") == {"Mage 0", "Mage 1"}
    assert game.pass_round().offered("move") == {"Mage 1"}


def test_an_orc_cannot_move_until_the_end_of_next_round(quiet):
    rows = ogre("At the end of the round: move this to the right.", 99, 0)
    game = quiet(hex_("Each orc cannot move until the end of next round."), rows).do("cast Hex")
    assert [game.pass_round().orcs().index("Ogre") for _ in range(3)] == [0, 0, 1]


def test_must_be_the_casualty_in_this_battle(quiet):
    text = "Before battle: the strongest character here must be the casualty in this battle."
    game = quiet(GUARD, PAGE, ogre(text, 99)).do("deploy Guard 0", "deploy Page 0")
    assert game.do(*FIGHT).options == {"casualty Guard"}


def test_cannot_be_the_casualty_permanently(quiet):
    game = quiet(mage("When played: this cannot be the casualty permanently."), HARMLESS)
    assert game.do("deploy Mage 0").pass_round().pass_round().at(0) == ["Mage"]


def test_a_statement_for_a_while_is_about_the_cards_that_it_picks(quiet):
    game = quiet(GUARD, PAGE, hex_("Each character adds no defence this round."), GIANT)
    assert game.do("deploy Guard 0", "cast Hex", "deploy Page 0").defence(0) == 1


@pytest.mark.parametrize(
    ("first", "second", "changes"),
    [
        ("this round", "this round", False),
        ("this round", "until the end of next round", True),
        ("until the end of next round", "next round", False),
        ("permanently", "next round", False),
    ],
)
def test_a_statement_changes_something_unless_given_for_all_that_time(
    quiet, first, second, changes
):
    rows = (
        mage(f"When played: this cannot move {first}."),
        hex_(f"A character cannot move {second}."),
    )
    assert bool(quiet(*rows, GIANT).do("deploy Mage 0").offered("cast")) == changes


def test_a_lasting_statement_does_not_count_as_given(quiet):
    rows = mage("Cannot move."), hex_("A character cannot move this round."), GIANT
    assert quiet(*rows).do("deploy Mage 0").offered("cast") == {"Hex"}


# Becoming


def test_becomes_is_for_good(quiet):
    text = "Choose an orc, then kill it, then this wall's base becomes 0."
    game = quiet(walls(3, 4), hex_(text), HARMLESS, LATER).do("cast Hex", "wall 0")
    assert game.pass_round().defences() == [0, 4, 4]


def test_is_n_for_a_while(quiet):
    game = quiet(walls(3, 4), mage("This wall's base is 9 this round."), HARMLESS)
    assert [game.do("deploy Mage 1").defence(1), game.pass_round().defence(1)] == [10, 5]


@pytest.mark.parametrize(
    ("steps", "attack"),
    [
        ("its attack becomes 3, then its attack becomes 7", 7),
        ("its attack becomes 3 this round, then its attack becomes 7", 3),
        ("give it +2 attack, then its attack becomes 7", 7),
        ("give it +2 attack, then its attack becomes 7 this round", 9),
        ("give it +2 attack this round, then its attack becomes 7", 9),
        ("its attack becomes 7, then give it +2 attack", 9),
    ],
)
def test_what_becomes_replaces(quiet, steps, attack):
    game = quiet(hex_(f"Choose an orc, then {steps}."), ogre())
    assert game.do("cast Hex", "wall 0").attack(0) == attack


def test_becomes_is_worked_out_once(quiet):
    game = quiet(mage("When played: this card's defence becomes equal to morale."), GIANT)
    assert (game.do("deploy Mage 1").pass_round()["morale"], game.defence(1)) == (16, 20)


def test_becomes_always_changes_something(quiet):
    assert quiet(hex_("Each wall's base becomes 0."), GIANT).offered("cast") == {"Hex"}


# A wall's defence


def test_bonus_defence_is_part_of_the_total_but_not_of_the_base(quiet):
    rows = walls(3, 1), mage("Adjacent walls have +2 bonus defence."), GIANT
    text = "Walls have double base. Action: lose morale equal to the total base of walls."
    game = quiet(*rows, text=text).do("deploy Mage 1", "use rules 1")
    assert (game.defences(), game["morale"]) == ([4, 3, 4], 14)


def test_a_wall_that_adds_no_defence_keeps_its_bonus_and_its_characters(quiet):
    rows = walls(3, 4), mage("This wall has +2 bonus defence."), ogre("This wall adds no defence.")
    assert quiet(*rows).do("deploy Mage 0").defences() == [3, 4, 4]


# Rolling and counting


def test_the_roll(quiet):
    text = (
        "Before battle: roll d6, then give this +defence equal to the roll in this battle, "
        "then if the roll is 1, this must be the casualty in this battle."
    )
    game = quiet(mage(text), starter("Page", 0, count=24), HARMLESS, hand_limit=24)
    game.do("deploy Mage 0")
    for _ in range(24):
        game.do("deploy Page 0", *FIGHT)
        if game.options == {"casualty Mage"}:
            break
        assert 3 <= game.defence(0) <= 7
        game.do("casualty Page")
    assert (game.options, game.defence(0)) == ({"casualty Mage"}, 2)


def test_the_roll_is_the_abilitys_latest(quiet):
    text = "Roll d6, then roll 7d6, then lose morale equal to the roll, "
    game = quiet(hex_(text + "then give each wall +base equal to the roll."), GIANT, morale=50)
    assert 50 - game.do("cast Hex")["morale"] == game.defence(0) >= 7


def test_a_roll_counts_as_changing_something(quiet):
    game = quiet(hex_("Roll d6, then gain morale equal to the roll."), GIANT)
    assert game.offered("cast") == {"Hex"}


def test_a_multiple_of(quiet):
    text = "At the start of the round: if the round is a multiple of 3, lose 1 morale."
    game = quiet(HARMLESS, text=text)
    assert [game.pass_round()["morale"] for _ in range(5)] == [20, 19, 19, 19, 18]


def test_different_names(quiet):
    text = (
        "Has +10 defence while the number of different names among characters here is equal to "
        "the number of characters here."
    )
    game = quiet(mage(text), PAGE | {"count": 2}, GIANT).do("deploy Mage 0", "deploy Page 0")
    assert [game.defence(0), game.do("deploy Page 0").defence(0)] == [12, 3]


def test_a_name_is_the_same_only_within_one_race(quiet_coop):
    rows = PAGE | {"count": 2}, starter("Page", 1, race="human"), GIANT
    game = quiet_coop(*rows, hex_("Lose 1 morale for each different name among characters."))
    assert game.do("deploy Page 0", "deploy Page 0", "deploy Page 3", "cast Hex")["morale"] == 18


# Lost abilities


def test_no_abilities_takes_lasting_statements_and_moments(quiet):
    text = "Has +5 attack. Prevents 1 damage. Before battle: lose 5 morale."
    game = quiet(SILENCER, ogre(text))
    assert [game.attack(0), game.do("deploy Mage 0").attack(0)] == [15, 10]
    assert game.do(*FIGHT)["morale"] == 18


def test_no_abilities_takes_actions_and_fight_twice(quiet):
    rows = mage("Action: lose 1 morale. fight_twice"), HUSH, HARMLESS
    game = quiet(*rows, casualties=0).do("deploy Mage 0", "cast Hex")
    assert not game.offered("use")
    assert game.do(*FIGHT).offered("use") == {"Mage 0"}


def test_a_wall_has_no_abilities(quiet):
    rows = walls(3, effect="Has +3 base."), ogre("This wall has no abilities.")
    assert quiet(*rows).defences() == [0, 3, 3]


def test_no_abilities_skips_those_that_are_waiting(quiet):
    text = "At the end of the round: each character has no abilities this round."
    game = quiet(mage("At the end of the round: lose 5 morale."), HARMLESS, text=text)
    assert game.do("deploy Mage 1").pass_round()["morale"] == 20


def test_no_abilities_keeps_immune(quiet):
    game = quiet(hex_("Kill an orc."), ogre("Immune to spells."), text="Orcs have no abilities.")
    assert not game.offered("cast")


def test_a_boss_is_immune_to_a_characters_no_abilities(quiet):
    game = quiet(SILENCER, boss("Tyrant", 10, effect="Has +5 attack."))
    assert game.do("deploy Mage 0").attack(0) == 15


def test_no_abilities_keeps_a_no_abilities_that_it_says_itself(quiet):
    rows = mage("The orc here has no abilities. Has +3 defence.")
    game = quiet(rows, ogre("Characters here have no abilities. Has +5 attack."))
    assert (game.do("deploy Mage 0").defence(0), game.attack(0)) == (1, 10)


def test_no_abilities_keeps_all_that_was_given(quiet):
    game = quiet(mage("Give this +3 defence, then this cannot move this round."), HUSH, GIANT)
    game.do("deploy Mage 0", "cast Hex")
    assert (game.defence(0), game.offered("move")) == (4, set())


def test_no_instant_effects_takes_just_its_own_when_played(quiet):
    text = "Has +3 defence. When played: lose 5 morale. When a character is played: lose 1 morale."
    game = quiet(mage(text), ogre("Characters here have no instant effects.")).do("deploy Mage 0")
    assert (game.defence(0), game["morale"]) == (4, 19)


def test_no_instant_effects_takes_when_revealed(quiet):
    game = quiet(ogre("When revealed: lose 5 morale."), text="Orcs have no instant effects.")
    assert game["morale"] == 20


@pytest.mark.parametrize("loss", ["no abilities", "no instant effects"])
def test_a_card_that_has_lost_its_when_played_cannot_be_repeated(quiet, loss):
    rows = (
        mage("Lose 1 morale."),
        hex_("Repeat a character."),
        ogre(f"Characters here have {loss}."),
    )
    game = quiet(*rows).do("deploy Mage 1")
    assert [game.offered("cast"), game.do("move Mage 0").offered("cast")] == [{"Hex"}, set()]


def test_no_abilities_holds_after_the_card_leaves(quiet):
    text = "Survives 1. When this would fall: you may save it. When this falls: lose 5 morale."
    game = quiet(mage(text), HUSH, JINX, GIANT)
    game.do("deploy Mage 0", "cast Hex", "cast Jinx", "pick Mage")
    assert (game.discards(), game["morale"], "end" in game.options) == (["Mage"], 20, True)


def test_no_abilities_ends_when_the_card_is_discarded_from_hand(quiet):
    victim = mage("When this is discarded from hand: lose 5 morale.")
    jinx = spell("Jinx", "Return a character to hand, then discard your hand.")
    game = quiet(victim, HUSH, jinx, GIANT)
    assert game.do("deploy Mage 0", "cast Hex", "cast Jinx", "pick Mage")["morale"] == 15


def test_no_abilities_leaves_prices_play_only_if_and_arrives_at(quiet):
    rows = mage("To play this: lose 2 morale."), starter("Bard", 1, "Play only if morale is 5.")
    text = "Characters have no abilities. Orcs have no abilities."
    game = quiet(*rows, ogre("Arrives at a centre wall."), text=text).do("deploy Mage 0")
    assert (game["morale"], game.offered("deploy"), game.orcs()[1]) == (18, set(), "Ogre")


@pytest.mark.parametrize("change", [-1, 1])
def test_a_lasting_draw_holds_for_this_rounds_draw_with_no_abilities_next_round(quiet, change):
    rows = mage(f"{change:+} draw."), hex_("Each character has no abilities next round."), SCOUTS
    game = quiet(*rows, HARMLESS, draw=2).do("deploy Mage 1", "cast Hex")
    assert [len(game.pass_round().hand()) for _ in range(2)] == [2 + change, 2 + change + 2]


@pytest.mark.parametrize("change", [-1, 1])
def test_a_lasting_draw_is_lost_for_this_rounds_draw_with_no_abilities_this_round(quiet, change):
    game = quiet(mage(f"{change:+} draw."), HUSH, SCOUTS, HARMLESS, draw=2)
    game.do("deploy Mage 1", "cast Hex")
    assert [len(game.pass_round().hand()) for _ in range(2)] == [2, 2 + 2 + change]


def test_no_abilities_keeps_a_no_instant_effects_that_it_says_itself(quiet):
    rows = mage("Lose 5 morale."), ogre("Characters here have no instant effects.")
    assert quiet(*rows, text="Orcs have no abilities.").do("deploy Mage 0")["morale"] == 20


def test_no_abilities_ends_when_the_card_is_played_again(quiet):
    game = quiet(
        mage("Lose 5 morale."), HUSH, spell("Call", "Return each character to hand."), GIANT
    )
    assert game.do("deploy Mage 0", "cast Hex", "cast Call", "deploy Mage 0")["morale"] == 10


def test_no_abilities_ends_when_the_card_is_given(quiet_coop):
    rows = (
        mage("When this is given: lose 5 morale."),
        spell("Call", "Return each character to hand."),
    )
    game = quiet_coop(*rows, HUSH, GIANT)
    assert game.do("deploy Mage 0", "cast Hex", "cast Call", "give Mage")["morale"] == 15


@pytest.mark.parametrize(
    ("fetch", "picks", "morale"),
    [("", [], 20), (", then return a character in the discards to hand", ["pick Mage"], 15)],
)
def test_no_abilities_ends_when_the_card_is_picked_from_a_pile(quiet, fetch, picks, morale):
    text = f"When played: this has no abilities this round, then destroy this{fetch}. "
    game = quiet(mage(text + "When played: lose 5 morale."), GIANT)
    assert game.do("deploy Mage 0", *picks)["morale"] == morale
