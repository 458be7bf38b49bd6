"""The rulings for effects that a designer has joined, renumbered or moved to other cards."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, LATER
from tests.fantasy_defense.sheets import boss, character, orc, spell, starter

PAGE = starter("Page", 1)
INSTANT = [
    *("draw 1", "restore", "rally", "repel", "slay 20", "shield"),
    *("round_down", "recycle 1", "summon 1", "search", "halve"),
]


@pytest.mark.parametrize("effect", INSTANT)
def test_an_instant_effect_does_nothing_where_it_cannot(solo, effect):
    game = solo(starter("Mage", 1, effect), orc("Ogre", 15)).do("deploy Mage 2")
    assert (game.options, game.attack(0)) == ({"move Mage 1", "end"}, 15)


@pytest.mark.parametrize("effect", [*INSTANT, "recall 2"])
def test_a_spell_cannot_be_cast_at_a_boss_an_empty_wall_or_an_empty_pile(solo, effect):
    assert solo(spell("Hex", effect), boss("Boss", 15)).options == {"end"}


@pytest.mark.parametrize(("effect", "attack"), [("round_down", 20), ("halve", 0), ("slay 9", 10)])
def test_a_spell_can_be_cast_only_if_it_would_change_the_orc(solo, effect, attack):
    assert solo(spell("Hex", effect), orc("Ogre", attack)).options == {"end"}


def test_an_orc_is_not_shielded_twice(solo):
    game = solo(spell("Shield", "shield", count=2), GIANT).do("cast Shield", "wall 0")
    assert game.options == {"end"}


@pytest.mark.parametrize("effect", ["draw 0", "recycle 0", "summon 0", "recall 0"])
def test_a_number_of_zero_does_nothing(solo, effect):
    cards = spell("Hex", effect), GUARD, PAGE, character("Scout", 4)
    game = solo(*cards, orc("Raider", 9, effect="intruder 1"), starting_draw=0)
    assert game.do("discard Page", "deploy Guard 0").offered("cast") == set()


def test_any_race_may_use_any_race_effect(coop):
    game = coop(starter("Sprite", 1, "round_down", "human"), orc("Ogre", 29, count=2))
    assert game.do("deploy Sprite 3").attack(3) == 20


def test_on_a_character_halve_and_shield_hit_the_orc_at_its_wall(solo):
    game = solo(starter("Mage", 1, "halve + shield"), orc("Ogre", 30, count=2)).do("deploy Mage 1")
    assert (game.attack(0), game.attack(1), game.do("end").options) == (30, 15, {"fight 0"})


def test_on_a_spell_round_down_and_repel_hit_a_chosen_wall(solo):
    game = solo(spell("Dust", "round_down"), spell("Gust", "repel"), orc("Ogre", 29, count=2))
    game.do("cast Dust", "wall 1", "cast Gust", "wall 0")
    assert (game.orcs(), game.attack(1)) == ([None, "Ogre", None], 20)


@pytest.mark.parametrize("effect", ["summon 1", "rally"])
def test_on_a_spell_summon_and_rally_bring_characters_to_a_chosen_wall(solo, effect):
    game = solo(spell("Horn", effect), GUARD, GIANT).do("deploy Guard 0", "cast Horn")
    assert game.options == {"wall 1", "wall 2"}
    assert game.do("wall 2").options == {"pick Guard"}
    assert game.do("pick Guard").at(2) == ["Guard"]


def test_pack_adds_its_number_for_each_copy_to_the_cards_strength(solo):
    game = solo(starter("Wolf", 3, "pack 2", count=2), GIANT).do("deploy Wolf 0", "deploy Wolf 0")
    assert game.defence(0) == 2 * (3 + 2 * 2)


def test_pack_counts_every_row_of_its_name_and_no_other_pack(solo):
    cards = starter("Wolf", 0, "pack 1"), character("Wolf", 10), starter("Rat", 0, "pack 1")
    game = solo(*cards, GIANT).do("deploy Wolf 0", "deploy Wolf 0", "deploy Rat 0")
    assert game.defence(0) == 2 + 10 + 1


def test_per_orc_adds_its_number_for_each_orc_to_the_cards_strength(solo):
    assert solo(starter("Sage", 4, "per_orc 5"), LATER).do("deploy Sage 0").defence(0) == 19


def test_repeated_parts_add_up(solo):
    sage = starter("Sage", 0, "pack 1 + per_orc 10 + pack 2 + per_orc 20")
    game = solo(sage, PAGE | {"count": 4}, orc("Thief", 9, effect="intruder 1 + intruder 2"))
    assert game.do(*["discard Page"] * 3, "deploy Sage 0").defence(0) == 33


def test_the_largest_values_add_up_without_overflow(solo):
    game = solo(starter("Titan", 999, "pack 750", count=12), orc("Colossus", 999))
    assert game.do(*["deploy Titan 0"] * 12).defence(0) == 12 * (999 + 12 * 750)
    assert game.do("end", "fight 0")["result"] == "won"


def test_draw_takes_as_many_as_its_number_and_the_deck_allow(solo):
    cards = spell("Muster", "draw 3", count=2), character("Scout", 4, count=4)
    game = solo(*cards, GIANT, starting_draw=0)
    assert [len(game.do("cast Muster").hand()) for _ in range(2)] == [3, 4]


def test_summon_takes_its_number_from_any_walls(solo):
    game = solo(starter("Vanguard", 4, "summon 2"), GUARD, PAGE | {"count": 2}, GIANT)
    game.do("deploy Guard 1", "deploy Page 2", "deploy Page 2", "deploy Vanguard 0", "pick Guard")
    assert game.options == {"pick Page"}
    assert (game.do("pick Page").at(2), game.offered("pick")) == (["Page"], set())


def test_recycle_puts_its_cards_under_the_deck_in_the_order_picked(solo):
    game = solo(spell("Rite", "recycle 3"), GUARD, PAGE, orc("Thief", 9, effect="intruder 2"))
    game.do("discard Guard", "discard Page", "cast Rite", "pick Page", "pick Guard")
    assert (game.deck(), game.options) == (["Page", "Guard"], {"end"})


@pytest.mark.parametrize(
    ("effect", "result"), [("round_down + slay 20", "won"), ("slay 20 + round_down", None)]
)
def test_joined_effects_resolve_left_to_right(solo, effect, result):
    game = solo(starter("Mage", 1, effect), orc("Ogre", 29))
    assert game.do("deploy Mage 0")["result"] == result


def test_each_part_of_a_spell_has_its_own_target(solo):
    game = solo(spell("Hex", "halve + repel"), orc("Ogre", 30, count=2))
    game.do("cast Hex", "wall 0", "wall 1")
    assert (game.attack(0), game.orcs()[1]) == (15, None)


def test_a_spell_needs_only_one_useful_part(solo):
    game = solo(spell("Hex", "draw 1 + halve + slay 5"), GIANT).do("cast Hex", "wall 0")
    assert (game.attack(0), game.options) == (49, {"end"})


def test_a_part_can_become_useful_through_an_earlier_one(solo):
    game = solo(spell("Hex", "halve + slay 10"), orc("Ogre", 20))
    assert game.do("cast Hex", "wall 0", "wall 0")["result"] == "won"


def test_a_winning_part_ends_the_game_before_the_next(solo):
    cards = starter("Mage", 1, "slay 20 + draw 1"), character("Scout", 4)
    game = solo(*cards, orc("Grunt", 9), starting_draw=0).do("deploy Mage 0")
    assert (game["result"], game.hand()) == ("won", [])


def test_a_card_can_be_recalled_once_a_round(solo):
    game = solo(starter("Ghost", 1, "recall 1"), GIANT).do("deploy Ghost 1", "pick Ghost")
    assert game.do("deploy Ghost 1").offered("pick") == set()


def test_a_card_can_be_recalled_again_in_the_next_round(solo):
    game = solo(spell("Call", "recall 1", count=2), GUARD, GIANT)
    game.do("deploy Guard 1", "cast Call", "pick Guard", "deploy Guard 1")
    assert game.offered("cast") == set()
    assert game.pass_round().offered("cast") == {"Call"}


def test_restore_never_readies_a_spell_that_has_restore(solo):
    game = solo(spell("Echo", "halve + restore", count=2), starter("Mage", 1, "restore"), GIANT)
    game.do("cast Echo", "wall 0", "cast Echo", "wall 0", "deploy Mage 0")
    assert (game.offered("pick"), game.spells()) == (set(), [])


def test_this_wall_stays_the_same_if_a_card_recalls_itself(solo):
    game = solo(starter("Ghost", 1, "recall 1 + halve"), orc("Ogre", 30, count=2))
    game.do("deploy Ghost 1", "pick Ghost")
    assert (game.hand(), game.attack(0), game.attack(1)) == (["Ghost"], 30, 15)


def test_an_immune_orc_that_is_no_boss_cannot_be_shielded_under_any_rule(solo):
    game = solo(spell("Shield", "shield"), GIANT | {"effect": "immune"}, shield_stops_boss=True)
    assert game.options == {"end"}
