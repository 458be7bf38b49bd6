"""The rulings on the order of abilities, of a round and of a battle."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, LATER, PAGE, SCOUTS, hex_, mage, ogre
from tests.fantasy_defense.sheets import boss, starter, walls

FIGHT = "end", "fight 0"
HARMLESS = ogre("", 99, 0)
KNIGHT = starter("Knight", 5, race="human")


def digit(number):
    """Steps that write one more digit at the end of each wall's base."""
    shift = "give each wall +base equal to 9 times the leftmost wall's base"
    return f"{shift}, then give each wall +{number} base"


# Abilities that are set off together


def test_spells_go_after_characters(quiet):
    rows = mage(f"Before the battles: {digit(1)}."), GIANT
    game = quiet(*rows, hex_(f"This round, before the battles: {digit(2)}."))
    assert game.do("cast Hex", "deploy Mage 2", "end").defence(0) == 12


def test_the_start_players_row_goes_first(quiet_coop):
    text = "Before the battles: you may return this to hand."
    game = quiet_coop(mage(text), KNIGHT | {"effect": text}, HARMLESS).pass_round()
    game.do("deploy Mage 0", "deploy Knight 5", "end", "option 0")
    assert (game["start_player"], game.hand(0), game.hand(1)) == (1, [], ["Knight"])


def test_one_cards_abilities_go_in_the_order_of_its_text(quiet):
    game = quiet(mage(f"When played: {digit(2)}. When played: {digit(1)}."), GIANT)
    assert game.do("deploy Mage 2").defence(0) == 21


def test_wins_is_not_skipped_though_its_card_has_left_play(quiet):
    rows = mage("When this wall wins: lose 3 morale."), ogre("", 1), LATER
    game = quiet(*rows, text="When this wall wins: destroy each character here.")
    assert (game.do("deploy Mage 0", *FIGHT).discards(), game["morale"]) == (["Mage"], 17)


def test_a_lost_game_stops_at_once(quiet):
    game = quiet(hex_("Lose 20 morale, then kill each orc."), ogre()).do("cast Hex")
    assert (game["result"], game.orcs()[0]) == ("lost", "Ogre")


def test_a_sheet_of_only_built_in_words_has_no_limit_of_500(quiet):
    def result(part):
        game = quiet(mage(" + ".join([part] * 30), count=17), GIANT)
        return game.do(*["deploy Mage 0"] * 17)["result"]

    assert (result("draw 1"), result("gain 1 morale")) == (None, "unfinished")


# Morale


def test_would_drop_leaves_morale_at_1_there_and_then(quiet):
    text = "When morale would drop to 0: it drops to 1 instead (once a game)."
    game = quiet(hex_("Lose 50 morale, then gain 3 morale."), GIANT, text=text)
    assert game.do("cast Hex")["morale"] == 4


def test_would_drop_spends_its_limit_there_and_then(quiet):
    text = "When morale would drop to 0: it drops to 1 instead (once a game)."
    game = quiet(hex_("Lose 50 morale, then lose 1 morale."), GIANT, text=text)
    assert game.do("cast Hex")["result"] == "lost"


def test_only_the_first_would_drop_is_set_off(quiet):
    text = "When morale would drop to 0: it drops to 1 instead, then gain {} morale (once a game)."
    game = quiet(ogre("", 99, 50), text=[text.format(2), text.format(5)])
    assert [game.pass_round()["morale"] for _ in range(2)] == [3, 6]


def test_morale_is_lost_once_for_each_loss_a_cost_too(quiet):
    rows = mage("Action: lose 2 morale to lose 3 morale."), SCOUTS, GIANT
    game = quiet(*rows, text="When morale is lost: draw a card.")
    assert game.do("deploy Mage 0", "use Mage 0").hand() == ["Scout"] * 2


# A round


def test_a_round_runs_from_set_up_through_the_invasion(quiet):
    moments = (
        "At set-up",
        "At the start of the round",
        "When an orc is revealed",
        "After the invasion",
    )
    text = [f"{moment}: {digit(number)}." for number, moment in enumerate(moments, 1)]
    assert quiet(HARMLESS, text=text[::-1]).defence(2) == 1234


def test_a_round_runs_from_strategy_through_the_battles_to_its_end(quiet):
    moments = "Before the battles", "Before battle", "After battle", "At the end of the round"
    text = [f"{moment}: {digit(number)}." for number, moment in enumerate(moments, 1)]
    assert quiet(HARMLESS, text=text[::-1]).pass_round().defence(2) == 1234


def test_each_orcs_abilities_resolve_before_the_next_orc(quiet):
    assert quiet(ogre("Lose 1 morale for each orc.", count=3))["morale"] == 20 - (1 + 2 + 3)


@pytest.mark.parametrize(
    "moments",
    [("After 1 round", "At the end of the round"), ("At the end of the round", "After 1 round")],
)
def test_after_n_rounds_is_set_off_with_the_end_of_the_round(quiet, moments):
    text = f"{moments[0]}: {digit(1)}. {moments[1]}: {digit(2)}."
    assert quiet(ogre(text, 99, 0)).pass_round().defence(2) == 12


def test_set_up_is_part_of_round_1(quiet):
    game = quiet(HARMLESS, text="At set-up: give each wall +2 base this round.")
    assert [game.defence(0), game.pass_round().defence(0)] == [2, 0]


# A battle


def test_survives_comes_before_wins(quiet):
    rows = GUARD, ogre(f"Survives 1. When this survives: {digit(1)}.", 5)
    game = quiet(*rows, text=f"When this wall wins: {digit(2)}.")
    assert game.do("deploy Guard 0", *FIGHT).defence(2) == 12


def test_the_damage_comes_before_loses(quiet):
    game = quiet(ogre("When this wall loses: gain 3 morale."))
    assert game.pass_round()["morale"] == 19


def test_a_heros_move_comes_before_after_battle(quiet):
    rows = walls(3, effect="After battle: lose 1 morale."), mage("fight_twice"), HARMLESS
    game = quiet(*rows, casualties=0).do("deploy Mage 0", *FIGHT)
    assert [game["morale"], game.do("move Mage 1")["morale"]] == [20, 19]


def test_the_fighting_walls_casualties_come_before_the_facing_walls(quiet_coop):
    game = quiet_coop(GUARD, KNIGHT, boss("Dragon", 99, 0), boss_casualties="both")
    game.pass_round().do("deploy Guard 0", "deploy Knight 3", "end", "fight 3")
    assert game.options == {"casualty Knight"}
    assert game.do("casualty Knight").options == {"casualty Guard"}


def test_under_hero_moves_first_a_hero_moves_before_the_casualties_of_both_walls(quiet_coop):
    rows = mage("fight_twice"), PAGE, KNIGHT, boss("Dragon", 99)
    game = quiet_coop(*rows, boss_casualties="both", hero_moves_first=True)
    game.do("deploy Mage 0", "deploy Page 0", "deploy Knight 3", *FIGHT)
    assert game.options == {"move Mage 1", "stop"}
    assert game.do("move Mage 1", "casualty Page").options == {"casualty Knight"}
