"""Each effect as it is printed, with the rulings on it."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, LATER
from tests.fantasy_defense.sheets import boss, character, orc, spell, starter, walls

PAGE = starter("Page", 1)
PIXIE = starter("Pixie", 1, "round_down")
SHOOTER = starter("Shooter", 3, "slay 20")
APPRENTICE = starter("Apprentice", 1, "repel")
ARCHMAGE = starter("Archmage", 0, "per_orc 1")
HERO = starter("Hero", 9, "fight_twice")
DRUID = starter("Druid", 13, "martyr")
FLAME = spell("Flame", "halve")
SHIELD = spell("Shield", "shield")
CALL = spell("Call", "recall 2 + once")
RAIDER = orc("Raider", 9, effect="intruder 1")

# Orcs


def test_intruder_costs_a_chosen_card_from_the_hand_before_the_next_orc_is_revealed(solo):
    game = solo(GUARD, PAGE, FLAME, RAIDER, LATER)
    assert (game.options, game.orcs()) == (
        {"discard Guard", "discard Page"},
        ["Raider", None, None],
    )
    assert (game.do("discard Page").hand(), game.discards()) == (["Guard"], ["Page"])


def test_intruder_takes_nothing_from_an_empty_hand(solo):
    assert solo(FLAME, RAIDER).options == {"cast Flame", "end"}


@pytest.mark.parametrize("effect", ["slay 99", "halve", "round_down", "repel", "shield"])
@pytest.mark.parametrize("target", [boss("Foe", 15), orc("Foe", 15, effect="immune")])
def test_immune_orcs_and_bosses_ignore_spells_and_characters(solo, target, effect):
    game = solo(starter("Mage", 1, effect), spell("Hex", effect), target)
    assert game.offered("cast") == set()
    assert game.do("deploy Mage 0").attack(0) == 15
    assert game.do("end").options == {"fight 0"}


def test_the_first_boss_uses_its_lower_attack_and_every_later_one_its_higher(solo):
    game = solo(boss("Boss", 30, late_strength=40, count=3))
    assert [game.attack(wall) for wall in range(3)] == [30, 40, 40]


def test_a_boss_without_a_late_strength_keeps_its_attack(solo):
    assert solo(boss("Boss", 30, count=2)).attack(1) == 30


def test_immunity_protects_the_boss_not_the_wall(solo):
    game = solo(
        starter("Wolf", 0, "pack 1"), ARCHMAGE, HERO, DRUID, boss("Boss", 24), LATER, walls(2)
    )
    game.do("deploy Wolf 0", "deploy Archmage 0", "deploy Hero 0", "deploy Druid 0")
    assert game.defence(0) == 1 + 2 + 9 + 13
    assert game.do("end", "fight 0").options == {"casualty Druid"}
    assert (game.orcs()[0], game.do("casualty Druid").offered("move")) == (None, {"Hero 1"})


# Lasting effects


def test_pack_gives_three_wolves_nine(solo):
    game = solo(starter("Wolf", 0, "pack 1", count=4), PAGE, GIANT)
    assert [game.do("deploy Wolf 0").defence(0) for _ in range(3)] == [1, 4, 9]
    game.do("deploy Wolf 1", "deploy Page 1")
    assert (game.defence(0), game.defence(1)) == (9, 2)


def test_per_orc_counts_the_orc_being_fought_so_the_order_of_battles_matters(solo):
    def fight(*order):
        game = solo(ARCHMAGE, GUARD, orc("Imp", 2), orc("Goblin", 5))
        game.do("deploy Archmage 0", "deploy Guard 1", "end", f"fight {order[0]}")
        return game.do(*game.options, f"fight {order[1]}")["result"]

    assert (fight(0, 1), fight(1, 0)) == ("won", None)


def test_per_orc_counts_shielded_orcs(solo):
    game = solo(ARCHMAGE, SHIELD, orc("Grunt", 9, count=2))
    assert game.do("deploy Archmage 0", "cast Shield", "wall 1").defence(0) == 2


def test_fight_twice_lets_the_hero_fight_next_door(solo):
    game = solo(HERO, PAGE, orc("Grunt", 9, count=2)).do("deploy Hero 0", "deploy Page 0", "end")
    assert game.do("fight 0", "casualty Page").options == {"move Hero 1", "stop"}
    assert game.do("move Hero 1", "fight 1")["result"] == "won"


def test_the_hero_may_stay(solo):
    game = solo(HERO, PAGE, LATER).do("deploy Hero 0", "deploy Page 0", "end", "fight 0")
    assert game.do("casualty Page", "stop").options == {"fight 1", "fight 2"}
    assert game.at(0) == ["Hero"]


def test_the_hero_moves_after_one_battle_a_round(solo):
    game = solo(HERO, LATER, casualties=0).do("deploy Hero 0", "end", "fight 0", "move Hero 1")
    assert game.do("fight 1").options == {"fight 2"}
    assert game.do("fight 2", "end", "fight 1").offered("move") == {"Hero 0", "Hero 2"}


def test_a_hero_that_is_the_casualty_does_not_move(solo):
    game = solo(HERO, LATER).do("deploy Hero 0", "end", "fight 0")
    assert game.options == {"casualty Hero"}
    assert game.do("casualty Hero").options == {"fight 1", "fight 2"}


def test_the_hero_moves_only_after_its_own_walls_battle(solo):
    assert solo(HERO, LATER).do("deploy Hero 1", "end", "fight 0").offered("move") == set()


@pytest.mark.parametrize(
    ("moves", "route"), [(0, ["deploy Hero 1"]), (1, ["deploy Hero 0", "move Hero 1"])]
)
def test_the_hero_moves_to_either_neighbour_whatever_moves_is(solo, moves, route):
    game = solo(HERO, LATER, moves=moves, casualties=0).do(*route, "end", "fight 1")
    assert game.offered("move") == {"Hero 0", "Hero 2"}


@pytest.mark.parametrize("wall", [0, 2])
def test_the_heros_move_never_creates_or_repeats_a_battle(solo, wall):
    game = solo(HERO, orc("Ogre", 99, count=2), casualties=0).do("deploy Hero 1", "end")
    assert game.do("fight 0", "fight 1", f"move Hero {wall}")["round"] == 2


def test_martyr_must_be_the_casualty(solo):
    game = solo(DRUID, PAGE, GIANT).do("deploy Druid 0", "deploy Page 0", "end", "fight 0")
    assert game.options == {"casualty Druid"}


def test_the_player_chooses_among_several_martyrs(solo):
    game = solo(DRUID, starter("Monk", 1, "martyr"), PAGE, GIANT)
    game.do("deploy Druid 0", "deploy Monk 0", "deploy Page 0", "end", "fight 0")
    assert game.options == {"casualty Druid", "casualty Monk"}


# Effects on orcs


@pytest.mark.parametrize(("attack", "survivor"), [(20, None), (21, "Ogre")])
def test_slay_on_a_character_kills_the_orc_at_its_wall_up_to_its_number(solo, attack, survivor):
    game = solo(SHOOTER, orc("Ogre", attack), orc("Goblin", 1)).do("deploy Shooter 0")
    assert game.orcs() == [survivor, "Goblin", None]


def test_slay_on_a_spell_kills_a_chosen_orc_up_to_its_number(solo):
    game = solo(spell("Storm", "slay 22"), orc("A", 22), orc("B", 23), orc("C", 1))
    assert game.do("cast Storm").options == {"wall 0", "wall 2"}
    assert game.do("wall 0").orcs() == [None, "B", "C"]


@pytest.mark.parametrize(("attack", "lowered"), [(29, 20), (20, 20), (199, 190)])
def test_round_down_zeroes_the_last_digit_for_this_round(solo, attack, lowered):
    game = solo(PIXIE, orc("Ogre", attack)).do("deploy Pixie 0")
    assert game.attack(0) == lowered
    assert game.pass_round().attack(0) == attack


def test_a_pixie_turns_a_single_digit_into_zero_and_the_battle_still_happens(solo):
    game = solo(PIXIE, orc("Goblin", 9), LATER).do("deploy Pixie 0")
    assert (game.attack(0), game.orcs()[0]) == (0, "Goblin")
    assert (game.do("end", "fight 0").options, game.orcs()[0]) == ({"casualty Pixie"}, None)


def test_halve_rounds_down_and_lasts_for_this_round(solo):
    game = solo(FLAME, orc("Ogre", 25)).do("cast Flame", "wall 0")
    assert game.attack(0) == 12
    assert game.pass_round().attack(0) == 25


def test_attack_changes_apply_in_the_order_played(solo):
    pixie, flame = ["deploy Pixie 0"], ["cast Flame", "wall 0"]
    assert solo(PIXIE, FLAME, orc("Ogre", 39)).do(*pixie, *flame).attack(0) == 15
    assert solo(PIXIE, FLAME, orc("Ogre", 39)).do(*flame, *pixie).attack(0) == 10


def test_slay_reads_the_current_attack(solo):
    game = solo(PIXIE, SHOOTER, orc("Ogre", 29))
    assert game.do("deploy Pixie 0", "deploy Shooter 0")["result"] == "won"


def test_an_attack_change_stays_when_the_pixie_leaves(solo):
    assert solo(PIXIE, orc("Ogre", 29)).do("deploy Pixie 0", "move Pixie 1").attack(0) == 20


def test_a_repelled_orc_leaves_its_wall_empty_until_the_next_invasion(solo):
    game = solo(APPRENTICE, GIANT, LATER, walls(1)).do("deploy Apprentice 0")
    assert (game.orcs(), game.orc_deck()[:2]) == ([None], ["Giant", "Later"])
    assert (game.do("end").orcs(), game["morale"], game.at(0)) == (["Giant"], 20, ["Apprentice"])


def test_repelling_the_last_orc_is_no_win(solo):
    assert solo(APPRENTICE, GIANT).do("deploy Apprentice 0")["result"] is None


def test_a_repelled_orc_loses_its_attack_change_and_its_shield(solo):
    game = solo(PIXIE, APPRENTICE, SHIELD, orc("Ogre", 29))
    game.do("deploy Pixie 0", "cast Shield", "wall 0", "deploy Apprentice 0")
    assert not game["walls"][0]["shielded"]
    assert (game.do("end").attack(0), game.do("end").options) == (29, {"fight 0"})


def test_the_last_orc_repelled_returns_first(solo):
    game = solo(APPRENTICE | {"count": 2}, orc("A", 9), orc("B", 9))
    assert game.do("deploy Apprentice 0", "deploy Apprentice 1", "end").orcs() == ["B", "A", None]


def test_a_repelled_intruder_triggers_again(solo):
    game = solo(APPRENTICE, GUARD, PAGE, RAIDER).do("discard Page", "deploy Apprentice 0", "end")
    assert game.options == {"discard Guard"}


def test_shield_spares_one_wall_its_battle_for_this_round(solo):
    game = solo(SHIELD, GUARD, GIANT, orc("Goblin", 9)).do("deploy Guard 0", "cast Shield")
    assert game.do("wall 0", "end").options == {"fight 1"}
    assert (game.do("fight 1")["morale"], game.at(0)) == (18, ["Guard"])
    assert game.do("end").options == {"fight 0", "fight 1"}


def test_a_shielded_orc_can_still_be_slain(solo):
    game = solo(SHIELD, SHOOTER, orc("Grunt", 9)).do("cast Shield", "wall 0", "deploy Shooter 0")
    assert game["result"] == "won"


# Effects on piles


def test_draw_takes_the_top_card(solo):
    deck = character("Top", 1), character("Bottom", 1)
    game = solo(starter("Sentry", 2, "draw 1"), *deck, GIANT, starting_draw=0)
    assert (game.do("deploy Sentry 0").hand(), game.deck()) == (["Top"], ["Bottom"])


def test_search_takes_any_card_of_the_deck(solo):
    deck = character("Top", 1), character("Bottom", 1)
    game = solo(starter("Queen", 5, "search"), *deck, GIANT, starting_draw=0)
    assert game.do("deploy Queen 0").options == {"pick Top", "pick Bottom"}
    assert (game.do("pick Bottom").hand(), game.deck()) == (["Bottom"], ["Top"])


def test_search_then_shuffles_the_deck(solo):
    game = solo(starter("Queen", 5, "search"), character("Scout", 4, count=20), GIANT)
    before = game["decks"][0]
    after = game.do("deploy Queen 0", "pick Scout")["decks"][0]
    assert len(after) == 15
    assert after != [card for card in before if card in after]


def test_recycle_puts_a_chosen_discard_at_the_bottom_of_the_deck(solo):
    cards = starter("Shaman", 3, "recycle 1"), GUARD, PAGE, character("Top", 1)
    game = solo(*cards, RAIDER | {"count": 2}, starting_draw=0).do("discard Guard", "discard Page")
    assert game.do("deploy Shaman 0").options == {"pick Guard", "pick Page"}
    assert (game.do("pick Guard").deck(), game.discards()) == (["Top", "Guard"], ["Page"])


def test_restore_readies_one_chosen_spent_spell(solo):
    game = solo(starter("Mage", 5, "restore"), FLAME, SHIELD, GIANT)
    game.do("cast Flame", "wall 0", "cast Shield", "wall 0", "deploy Mage 0")
    assert game.options == {"pick Flame", "pick Shield"}
    assert game.do("pick Flame").spells() == ["Flame"]
    assert game.do("cast Flame", "wall 0").attack(0) == 24


def test_once_marks_a_spell_that_cannot_be_restored(solo):
    game = solo(starter("Mage", 5, "restore"), GUARD, CALL, GIANT)
    game.do("deploy Guard 0", "cast Call", "pick Guard", "deploy Mage 0")
    assert (game.offered("pick"), game.spells()) == (set(), [])


# Effects on deployed characters


def test_rally_moves_any_number_from_one_wall(solo):
    game = solo(starter("Griffin", 6, "rally"), GUARD, PAGE, HERO, DRUID, GIANT, walls(4))
    game.do(
        "deploy Guard 3", "deploy Page 3", "deploy Druid 3", "deploy Hero 1", "deploy Griffin 0"
    )
    assert game.offered("pick") == {"Guard", "Page", "Druid", "Hero"}
    assert game.do("pick Guard").options == {"pick Page", "pick Druid", "stop"}
    assert game.do("pick Page", "stop").at(0) == ["Griffin", "Guard", "Page"]


@pytest.mark.parametrize("effect", ["rally", "recall 2"])
def test_any_number_and_up_to_include_none(solo, effect):
    game = solo(starter("Leader", 6, effect), GUARD, GIANT).do("deploy Guard 2", "deploy Leader 0")
    assert (game.do("stop").at(0), game.at(2)) == (["Leader"], ["Guard"])


def test_summon_must_take_one_character_from_another_wall(solo):
    game = solo(starter("Vanguard", 4, "summon 1"), GUARD, PAGE, HERO, GIANT)
    game.do("deploy Guard 2", "deploy Hero 1", "deploy Page 0", "deploy Vanguard 0")
    assert game.options == {"pick Guard", "pick Hero"}
    assert (game.do("pick Guard").at(0), game.offered("pick")) == (
        ["Guard", "Page", "Vanguard"],
        set(),
    )


@pytest.mark.parametrize("effect", ["summon 1", "rally"])
def test_a_move_by_an_effect_triggers_nothing_and_leaves_the_cards_own_move(solo, effect):
    game = solo(starter("Leader", 4, effect), PIXIE, GIANT)
    game.do("deploy Pixie 2", "deploy Leader 0", "pick Pixie")
    assert (game.attack(0), game.offered("move")) == (99, {"Leader 1", "Pixie 1"})


def test_a_move_by_an_effect_does_not_give_back_a_used_move(solo):
    game = solo(starter("Vanguard", 4, "summon 1"), GUARD, GIANT)
    game.do("deploy Guard 1", "move Guard 2", "deploy Vanguard 0", "pick Guard")
    assert game.offered("move") == {"Vanguard 1"}


def test_recall_returns_up_to_two_characters_from_any_walls(solo):
    game = solo(CALL, GUARD, PAGE, HERO, GIANT).do(
        "deploy Guard 0", "deploy Page 1", "deploy Hero 2"
    )
    game.do("cast Call", "pick Guard", "pick Hero")
    assert (game.hand(), game.offered("pick")) == (["Guard", "Hero"], set())


def test_spirit_call_recalls_at_least_one_card(solo):
    game = solo(CALL, GUARD, PAGE, GIANT)
    assert game.offered("cast") == set()
    game.do("deploy Guard 0", "deploy Page 0", "cast Call")
    assert game.options == {"pick Guard", "pick Page"}
    assert game.do("pick Guard").options == {"pick Page", "stop"}


def test_a_recalled_card_has_its_effect_and_its_move_again(solo):
    game = solo(CALL, PIXIE, orc("A", 29), orc("B", 19)).do("deploy Pixie 0", "move Pixie 1")
    game.do("cast Call", "pick Pixie", "deploy Pixie 1")
    assert (game.attack(0), game.attack(1)) == (20, 10)
    assert game.offered("move") == {"Pixie 0", "Pixie 2"}
