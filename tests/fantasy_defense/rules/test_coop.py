"""The co-op game and its rulings. Elves hold walls 0 to 2 and start; humans hold 3 to 5."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, LATER, Script
from tests.fantasy_defense.sheets import boss, character, orc, spell, stand_in, starter, walls

KNIGHT = starter("Knight", 10, race="human")
PAGE = starter("Page", 1)
SQUIRE = starter("Squire", 1, race="human")
HYDRA = boss("Hydra", 99, 4)

# Set-up


def test_set_up_adds_the_coop_cards_and_takes_out_the_solo_bosses(table_type):
    game = Script(table_type(stand_in(), ["human", "elf"], {"mulligans": 1}, 1, 0))
    assert (len(game["walls"]), len(game.orc_deck())) == (12, 25)
    assert not {"Warlord", "Dragon"} & set(game.orc_deck())
    assert [len(game.hand(seat)) for seat in (0, 1)] == [5, 5]


def test_both_may_take_the_same_race_each_with_a_full_set(table_type):
    game = Script(table_type(stand_in(), ["elf", "elf"], {"mulligans": 1}, 1, 0))
    first, second = (game.hand(seat) + game.deck(seat) + game.spells(seat) for seat in (0, 1))
    assert (len(first), sorted(first)) == (37, sorted(second))
    assert first != second


def test_the_first_start_player_is_random(table_type):
    tables = [table_type([GUARD, GIANT, walls(2)], ["elf", "elf"], {}, 1, n) for n in range(20)]
    openings = {(game["start_player"], *game.orcs()) for game in map(Script, tables)}
    assert openings == {(0, "Giant", None), (1, None, "Giant")}


def test_morale_is_shared(coop):
    assert coop(GIANT | {"count": 2}).do("end", "fight 0", "fight 3")["morale"] == 12


# Invasion


def test_five_orcs_alternate_between_the_rows_from_the_start_players(coop):
    assert coop(LATER).orcs() == ["Later"] * 5 + [None]


def test_left_is_the_same_end_of_both_rows(coop):
    game = coop(orc("Left", 9, count=2), orc("Right", 9, back="red", side="right", count=2))
    assert game.orcs() == ["Left", None, "Right"] * 2


def test_an_intruder_costs_a_card_only_to_the_player_whose_row_it_enters(coop):
    game = coop(GUARD, KNIGHT, GIANT, orc("Raider", 9, effect="intruder 1"))
    assert game.options == {"discard Knight"}
    assert (game.do("discard Knight").hand(0), game.discards(1)) == (["Guard"], ["Knight"])


def test_a_boss_with_intruder_makes_both_discard(coop):
    game = coop(GUARD, KNIGHT, GIANT, HYDRA | {"effect": "intruder 1"})
    assert game.options == {"discard Guard"}
    assert game.do("discard Guard").options == {"discard Knight"}


def test_a_boss_without_intruder_costs_no_card(coop):
    assert coop(GUARD, KNIGHT, HYDRA).offered("discard") == set()


@pytest.mark.parametrize(("side", "column"), [("left", 1), ("right", 2)])
def test_a_boss_takes_the_outermost_column_that_is_free_on_both_rows(coop, side, column):
    orcs = coop(GIANT, HYDRA | {"side": side}).orcs()
    assert [wall for wall, name in enumerate(orcs) if name == "Hydra"] == [column, column + 3]


def test_a_boss_takes_one_turn_of_the_alternation_and_counts_once(coop):
    game = coop(HYDRA, LATER, orcs_per_round=2)
    assert game.orcs() == ["Hydra", None, None, "Hydra", "Later", None]


def test_a_boss_counts_as_an_orc_on_both_rows(coop):
    game = coop(starter("Sage", 0, "per_orc 1"), starter("Mage", 0, "per_orc 1", "human"), HYDRA)
    game.do("deploy Sage 2", "deploy Mage 5")
    assert (game.defence(2), game.defence(5)) == (1, 1)


def test_a_boss_set_aside_takes_no_turn_does_not_count_and_triggers_nothing(coop):
    hydra = HYDRA | {"effect": "intruder 1"}
    game = coop(GUARD, GIANT, orc("B", 9, side="right"), hydra, LATER, walls(4), orcs_per_round=3)
    assert game.orcs() == ["Giant", "Later", None, "B"]
    assert (game.orc_deck()[:2], game.offered("discard")) == (["Hydra", "Later"], set())


def test_bosses_set_aside_go_back_in_order_and_the_first_placed_is_still_the_weaker(coop):
    bosses = boss("First", 30, late_strength=40), boss("Second", 30, late_strength=40)
    game = coop(spell("Storm", "slay 99"), GIANT, *bosses, walls(2))
    assert game.orc_deck() == ["First", "Second"]
    assert (game.do("cast Storm", "wall 0", "end").orcs(), game.attack(0)) == (["First"] * 2, 30)


def test_an_orc_whose_row_is_full_goes_to_the_other_row_with_its_intruder_effect(coop):
    raider = orc("Raider", 9, back="red", effect="intruder 1")
    game = coop(GUARD, KNIGHT, spell("Storm", "slay 99"), GIANT | {"count": 2}, raider, walls(2))
    game.do("cast Storm", "wall 0").pass_round()
    assert (game["start_player"], game.orcs()) == (1, ["Raider", "Giant"])
    assert game.options == {"discard Guard"}


def test_a_full_row_uses_up_its_turn_and_the_other_row_takes_every_orc(coop):
    storms = spell("Storm", "slay 99", count=2)
    reds = orc("A", 9, back="red"), orc("B", 9, back="red")
    game = coop(storms, orc("Grunt", 9, 0, count=4), *reds, walls(4))
    game.do("cast Storm", "wall 0", "cast Storm", "wall 1").pass_round()
    assert game.orcs() == ["A", "B", "Grunt", "Grunt"]


def test_with_both_rows_full_revealing_stops(coop):
    assert len(coop(LATER, walls(2)).orc_deck()) == 7


# Strategy


def test_characters_go_only_on_their_players_own_walls(coop):
    game = coop(GUARD, KNIGHT, GIANT, walls(4))
    assert game.offered("deploy") == {"Guard 0", "Guard 1", "Knight 2", "Knight 3"}
    assert game.do("deploy Guard 1", "deploy Knight 2").offered("move") == {"Guard 0", "Knight 3"}


def test_the_players_strategy_actions_may_interleave(coop):
    game = coop(GUARD, PAGE, KNIGHT, GIANT).do("deploy Guard 0", "deploy Knight 3", "deploy Page 0")
    assert (game.at(0), game.at(3)) == (["Guard", "Page"], ["Knight"])


def test_each_player_may_give_one_card_a_round(coop):
    game = coop(GUARD, PAGE, KNIGHT, GIANT).do("give Guard")
    assert (game.hand(1), game.offered("give")) == (["Guard", "Knight"], {"Guard", "Knight"})
    assert game.do("give Knight").offered("give") == set()
    assert game.pass_round().offered("give") == {"Guard", "Knight", "Page"}


def test_nothing_is_given_in_solo(solo):
    assert solo(GUARD, GIANT).offered("give") == set()


def test_each_player_must_meet_the_hand_limit(coop):
    game = coop(KNIGHT | {"count": 3}, GIANT)
    assert "end" not in game.options
    assert "end" in game.do("give Knight").options


def test_a_given_card_belongs_to_the_receiver(coop):
    game = coop(
        starter("Sentry", 2, "draw 1", "human"), character("Scout", 4), GIANT, starting_draw=0
    )
    assert game.do("give Sentry", "deploy Sentry 0").hand(0) == ["Scout"]
    assert (game.pass_round().discards(0), game.discards(1)) == (["Sentry"], [])


def test_spells_may_target_any_orc(coop):
    game = coop(spell("Flame", "halve"), GIANT | {"count": 2}).do("cast Flame")
    assert game.options == {"wall 0", "wall 3"}
    assert game.do("wall 3").attack(3) == 49


def test_a_recalled_character_goes_to_the_player_whose_wall_it_stood_on(coop):
    game = coop(spell("Call", "recall 2"), GUARD, KNIGHT, GIANT)
    game.do(
        "give Guard", "deploy Guard 3", "deploy Knight 4", "cast Call", "pick Guard", "pick Knight"
    )
    assert (game.hand(0), game.hand(1)) == ([], ["Guard", "Knight"])


@pytest.mark.parametrize("effect", ["summon 1", "rally", "recall 1"])
def test_character_effects_reach_only_their_players_row(coop, effect):
    game = coop(starter("Leader", 1, effect), GUARD, KNIGHT, GIANT)
    game.do("deploy Guard 1", "deploy Knight 3", "deploy Leader 0")
    assert game.offered("pick") - {"Leader"} == {"Guard"}


@pytest.mark.parametrize("effect", ["summon 1", "rally"])
def test_no_spell_moves_a_character_between_rows(coop, effect):
    game = coop(spell("Horn", effect), GUARD, KNIGHT, GIANT).do("deploy Knight 3", "cast Horn")
    assert game.options == {"wall 4", "wall 5"}
    game = coop(spell("Horn", effect), GUARD, KNIGHT, GIANT).do("deploy Knight 3", "deploy Guard 0")
    assert game.do("cast Horn", "wall 5").options == {"pick Knight"}


@pytest.mark.parametrize("effect", ["draw 1", "search", "recycle 1"])
def test_effects_use_only_their_own_players_piles(coop, effect):
    theirs = spell("Theirs", effect, "human"), SQUIRE, character("Recruit", 1, race="human")
    orcs = GIANT, orc("Raider", 9, effect="intruder 1")
    game = coop(spell("Ours", effect), starter("Mage", 1, effect), *theirs, *orcs, starting_draw=0)
    assert game.do("discard Squire", "deploy Mage 0").offered("cast") == {"Theirs"}
    assert (game.hand(0), game.deck(1), game.discards(1)) == ([], ["Recruit"], ["Squire"])


@pytest.mark.parametrize(
    ("card", "action"),
    [(starter("Mage", 5, "restore"), "deploy Mage 0"), (spell("Echo", "restore"), "cast Echo")],
)
def test_restore_reaches_the_partners_spells_from_any_card(coop, card, action):
    game = coop(card, spell("Flame", "halve", "human"), GIANT).do("cast Flame", "wall 0")
    assert (game.do(action, "pick Flame").spells(1), game.spells(0)) == (["Flame"], [])


def test_per_orc_counts_only_its_players_row(coop):
    assert coop(starter("Mage", 0, "per_orc 1", "human"), LATER).do("deploy Mage 3").defence(3) == 2


def test_pack_tells_apart_two_races_cards_of_one_name(coop):
    game = coop(starter("Wolf", 0, "pack 1"), starter("Wolf", 0, "pack 1", "human"), GIANT)
    assert game.do("give Wolf", "deploy Wolf 3", "deploy Wolf 3").defence(3) == 2


def test_pack_counts_copies_from_both_sets_of_one_race(table_type):
    rows = [starter("Wolf", 0, "pack 1"), GIANT, walls(2)]
    game = Script(table_type(rows, ["elf", "elf"], {}, 1, 0))
    assert game.do("give Wolf", "deploy Wolf 1", "deploy Wolf 1").defence(1) == 4


# Battle


def test_the_start_player_fights_all_their_battles_first(coop):
    game = coop(LATER).do("end")
    assert game.options == {"fight 0", "fight 1", "fight 2"}
    assert game.do("fight 2", "fight 0", "fight 1").options == {"fight 3", "fight 4"}


@pytest.mark.parametrize(("attack", "result"), [(19, "won"), (20, None)])
def test_against_a_boss_the_defence_of_both_walls_is_added(coop, attack, result):
    game = coop(GUARD, KNIGHT, boss("Hydra", attack), walls(2, base=2))
    assert game.do("deploy Guard 0", "deploy Knight 1", "end", "fight 0")["result"] == result


def test_a_character_on_either_wall_defends_and_both_bases_count(coop):
    game = coop(KNIGHT, boss("Hydra", 14), walls(2, base=2))
    assert game.do("deploy Knight 1", "end", "fight 0")["result"] == "won"


def test_a_boss_that_survives_is_fought_again_and_does_damage_twice(coop):
    game = coop(GUARD, HYDRA).do("deploy Guard 0", "end", "fight 0", "casualty Guard")
    assert (game["morale"], game.options) == (18, {"fight 3"})
    assert game.do("fight 3")["morale"] == 14


def test_a_boss_that_dies_is_not_fought_again(coop):
    game = coop(GUARD, boss("Hydra", 5), LATER, walls(2)).do("deploy Guard 0", "end", "fight 0")
    assert game.orcs() == [None, None]
    assert game.do("casualty Guard")["round"] == 2


def test_each_boss_battle_costs_a_casualty_on_both_walls(coop):
    game = coop(GUARD | {"count": 2}, KNIGHT | {"count": 2}, HYDRA)
    game.do(*["deploy Guard 0", "deploy Knight 3"] * 2, "end")
    game.do("fight 0", "casualty Guard", "casualty Knight")
    game.do("fight 3", "casualty Knight", "casualty Guard")
    assert (game.discards(0), game.discards(1)) == (["Guard"] * 2, ["Knight"] * 2)


def test_against_a_boss_pack_counts_only_its_own_wall(coop):
    game = coop(starter("Wolf", 0, "pack 1", count=2), boss("Hydra", 3))
    game.do("deploy Wolf 0", "give Wolf", "deploy Wolf 3", "end", "fight 0")
    assert game.orcs()[0] == "Hydra"


def test_a_hero_moves_only_after_its_owners_battles(coop):
    game = coop(starter("Hero", 9, "fight_twice", "human"), HYDRA, casualties=0)
    assert game.do("deploy Hero 3", "end", "fight 0").options == {"fight 3"}
    assert game.do("fight 3").options == {"move Hero 4", "stop"}


# Reinforcement


def test_both_players_draw_in_reinforcement(coop):
    decks = (character("Scout", 1, race=race, count=6) for race in ("elf", "human"))
    game = coop(*decks, GIANT, starting_draw=0).pass_round()
    assert [len(game.hand(seat)) for seat in (0, 1)] == [5, 5]


def test_the_other_player_starts_the_next_round(coop):
    game = coop(LATER, orcs_per_round=1).pass_round()
    assert (game["start_player"], game.orcs()[3]) == (1, "Later")
    assert game.do("end").options == {"fight 3"}
    assert game.do("fight 3", "fight 0")["start_player"] == 0


def test_both_draws_are_settled_before_either_player_draws(coop):
    rule = "While there are 2 or more characters in hand, +1 draw."
    decks = character("Scout", 1, count=9), character("Militia", 1, race="human", count=9)
    game = coop(*decks, orc("Giant", 99, 0), starting_draw=0, draw=2, text=rule).pass_round()
    assert [len(hand) for hand in game["hands"]] == [2, 2]
