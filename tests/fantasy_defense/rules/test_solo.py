"""The solo game, in the rulebook's order, with the rulings on each phase."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, LATER, Script
from tests.fantasy_defense.sheets import boss, character, orc, spell, stand_in, starter, walls

# Set-up


def test_set_up_leaves_out_the_coop_orcs_and_walls(table_type):
    game = Script(table_type(stand_in(), ["elf"], {}, 1, 0))
    orcs = game.orc_deck() + [name for name in game.orcs() if name]
    assert (len(game["walls"]), len(orcs)) == (7, 21)
    assert not {"Skirmisher", "Siege Ram", "Orc King", "Hydra"} & set(orcs)


def test_the_walls_are_shuffled(table_type):
    rows = [GUARD, GIANT, walls(1, 0, "Gate"), walls(1, 2, "Tower")]
    games = [Script(table_type(rows, ["elf"], {}, 1, number)) for number in range(20)]
    assert {(game.defence(0), game.defence(1)) for game in games} == {(0, 2), (2, 0)}


@pytest.mark.parametrize("bosses", range(5))
def test_one_boss_follows_the_blue_cards_and_the_rest_follow_the_red(table_type, bosses):
    rows = [GUARD, walls(1), boss("Boss", 9, count=bosses)]
    rows += [orc("Red", 9, back="red", count=2), orc("Blue", 9, count=3)]
    game = Script(table_type(rows, ["elf"], {}, 1, 0))
    first, rest = ["Boss"] * min(bosses, 1), ["Boss"] * (bosses - 1)
    assert game.orcs() + game.orc_deck() == ["Blue"] * 3 + first + ["Red"] * 2 + rest


def test_the_first_boss_is_random(table_type):
    rows = [GUARD, walls(1), boss("Dragon", 9), boss("Warlord", 9)]
    firsts = {Script(table_type(rows, ["elf"], {}, 1, game)).orcs()[0] for game in range(20)}
    assert firsts == {"Dragon", "Warlord"}


def test_morale_starts_at_twenty_with_the_spells_ready(solo):
    game = solo(spell("Storm", "slay 22"), spell("Dome", "shield"), GIANT)
    assert (game["morale"], game.spells(), game.hand()) == (20, ["Dome", "Storm"], [])


def test_the_hand_is_every_starter_and_four_cards(solo):
    game = solo(GUARD, starter("Hero", 9), character("Scout", 4, count=6), GIANT)
    assert game.hand() == ["Guard", "Hero"] + ["Scout"] * 4
    assert game.deck() == ["Scout"] * 2


def test_the_order_of_rows_changes_nothing(table_type):
    first, second = (table_type(rows, ["elf"], {}, 1, 0) for rows in (stand_in(), stand_in()[::-1]))
    assert first.snapshot() == second.snapshot()


# Invasion


def test_an_invasion_reveals_three_orcs(solo):
    assert solo(LATER, walls(5)).orcs() == ["Later"] * 3 + [None] * 2


def test_an_orc_takes_the_outermost_free_wall_on_its_arrows_side(solo):
    game = solo(orc("A", 9, side="right"), orc("B", 9), orc("C", 9, side="right"), walls(5))
    assert game.orcs() == ["B", None, None, "C", "A"]


def test_revealing_stops_when_every_wall_has_an_orc(solo):
    game = solo(LATER, walls(2))
    assert len(game.orc_deck()) == 7
    assert len(game.pass_round().orc_deck()) == 7


# Strategy


def test_a_character_is_deployed_to_any_wall(solo):
    game = solo(GUARD, GIANT)
    assert game.offered("deploy") == {"Guard 0", "Guard 1", "Guard 2"}
    assert (game.do("deploy Guard 2").at(2), game.hand()) == (["Guard"], [])


def test_a_character_moves_to_a_neighbour_even_in_the_round_it_is_deployed(solo):
    game = solo(GUARD, GIANT, walls(4)).do("deploy Guard 1")
    assert game.offered("move") == {"Guard 0", "Guard 2"}
    assert (game.do("move Guard 2").at(2), game.at(1)) == (["Guard"], [])


def test_each_card_moves_once_a_round(solo):
    game = solo(GUARD, starter("Page", 1), GIANT).do("deploy Guard 1", "deploy Page 2")
    assert game.do("move Guard 2").offered("move") == {"Page 1"}
    assert game.pass_round().offered("move") == {"Guard 1", "Page 1"}


def test_the_ends_of_the_row_are_not_neighbours(solo):
    assert solo(GUARD, GIANT).do("deploy Guard 0").offered("move") == {"Guard 1"}


def test_an_instant_effect_happens_once_and_not_on_a_move(solo):
    deck = character("Scout", 4, count=3)
    game = solo(starter("Sentry", 2, "draw 1"), deck, GIANT, starting_draw=0)
    assert game.do("deploy Sentry 1", "move Sentry 2").hand() == ["Scout"]


def test_a_cast_spell_stays_spent(solo):
    game = solo(spell("Flame", "halve"), GIANT).do("cast Flame", "wall 0")
    assert (game.pass_round().spells(), game.offered("cast")) == ([], set())


def test_the_excess_over_two_cards_must_be_deployed(solo):
    game = solo(starter("Guard", 5, count=3), GIANT)
    assert game.options == {"deploy Guard 0", "deploy Guard 1", "deploy Guard 2"}
    assert "end" in game.do("deploy Guard 0").options


def test_spells_are_not_part_of_the_hand(solo):
    assert "end" in solo(starter("Guard", 5, count=2), spell("Flame", "halve"), GIANT).options


def test_the_hand_limit_is_checked_only_when_the_strategy_phase_ends(solo):
    deck = character("Scout", 4, count=9)
    game = solo(starter("Sentry", 2, "draw 2"), deck, GIANT, starting_draw=0).pass_round()
    assert len(game.hand()) == 6
    assert len(game.do("deploy Sentry 0").hand()) == 7


def test_nothing_is_legal_once_the_game_is_over(solo):
    assert solo(GUARD, orc("Doom", 9, 20)).do("end", "fight 0").options == set()


# Battle


def test_every_orc_is_fought_once_in_the_order_that_the_player_chooses(solo):
    game = solo(orc("Grunt", 9, count=3), walls(4)).do("end")
    assert game.options == {"fight 0", "fight 1", "fight 2"}
    assert game.do("fight 1").options == {"fight 0", "fight 2"}


def test_defence_is_the_walls_base_plus_its_characters(solo):
    game = solo(GUARD, starter("Page", 1), orc("Grunt", 8), walls(1, base=2))
    assert game.do("deploy Guard 0", "deploy Page 0").defence(0) == 8
    assert game.do("end", "fight 0")["result"] == "won"


@pytest.mark.parametrize(("attack", "survivor"), [(4, None), (5, None), (6, "Grunt")])
def test_defence_at_least_equal_to_attack_kills_the_orc(solo, attack, survivor):
    game = solo(GUARD, orc("Grunt", attack), LATER).do("deploy Guard 0", "end", "fight 0")
    assert (game.orcs()[0], game["morale"]) == (survivor, 19 if survivor else 20)


@pytest.mark.parametrize(("damage", "loss"), [(1, 0), (4, 2), (5, 2)])
def test_a_lost_battle_costs_half_the_damage_rounded_down(solo, damage, loss):
    game = solo(GUARD, orc("Ogre", 9, damage)).do("deploy Guard 0", "end", "fight 0")
    assert game["morale"] == 20 - loss


def test_an_undefended_wall_takes_the_full_damage(solo):
    assert solo(orc("Ogre", 9, 5)).do("end", "fight 0")["morale"] == 15


def test_a_wall_without_characters_never_wins(solo):
    game = solo(orc("Goblin", 1, 3), walls(1, base=9)).do("end", "fight 0")
    assert (game.orcs(), game["morale"]) == (["Goblin"], 17)


@pytest.mark.parametrize("attack", [1, 99])
def test_won_or_lost_one_chosen_character_is_discarded(solo, attack):
    game = solo(GUARD, starter("Page", 1), starter("Idle", 1), orc("Grunt", attack), LATER)
    game.do("deploy Guard 0", "deploy Page 0", "deploy Idle 1", "end", "fight 0")
    assert game.options == {"casualty Guard", "casualty Page"}
    assert (game.do("casualty Page").at(0), game.discards()) == (["Guard"], ["Page"])


def test_other_characters_and_living_orcs_stay_where_they_are(solo):
    game = solo(GUARD, GIANT).do("deploy Guard 2").pass_round()
    assert (game["round"], game.at(2), game.orcs()) == (2, ["Guard"], ["Giant", None, None])


# Reinforcement and the end


def test_reinforcement_draws_five_from_the_top(solo):
    deck = character("Top", 1, count=5), character("Bottom", 1)
    game = solo(*deck, GIANT, starting_draw=0).pass_round()
    assert (game.hand(), game.deck()) == (["Top"] * 5, ["Bottom"])


def test_an_empty_deck_gives_nothing_and_is_never_reshuffled(solo):
    game = solo(character("Scout", 4), GIANT).do("deploy Scout 0").pass_round()
    assert (game["result"], game.hand(), game.discards()) == (None, [], ["Scout"])


def test_the_last_kill_wins_at_once_before_any_casualty(solo):
    game = solo(GUARD, orc("Goblin", 5)).do("deploy Guard 0", "end", "fight 0")
    assert (game["result"], game.at(0), game.options) == ("won", ["Guard"], set())


def test_empty_walls_are_no_win_while_the_orc_deck_has_cards(solo):
    game = solo(GUARD, orc("Goblin", 5), LATER, walls(1)).do("deploy Guard 0", "end", "fight 0")
    assert (game.orcs(), game["result"]) == ([None], None)


def test_the_game_can_be_won_in_the_strategy_phase_whatever_the_hand(solo):
    game = solo(starter("Guard", 5, count=4), spell("Storm", "slay 22"), orc("Grunt", 9))
    assert game.do("cast Storm", "wall 0")["result"] == "won"


@pytest.mark.parametrize("damage", [20, 25])
def test_the_game_is_lost_at_once_when_morale_reaches_zero(solo, damage):
    game = solo(GUARD, orc("Doom", 9, damage), orc("Goblin", 1), kill_morale=9)
    game.do("deploy Guard 1", "end", "fight 0")
    assert (game["result"], game["morale"], game.orcs()[1]) == ("lost", 0, "Goblin")
