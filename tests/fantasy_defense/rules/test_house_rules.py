"""Each house rule, away from its default."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, LATER
from tests.fantasy_defense.sheets import boss, character, orc, spell, starter, walls

PAGE = starter("Page", 1)
KNIGHT = starter("Knight", 10, race="human")
HERO = starter("Hero", 9, "fight_twice")
SCOUTS = character("Scout", 4, count=20)
SHIELD = spell("Shield", "shield")
RAIDER = orc("Raider", 99, effect="intruder 1")


def revealed(game):
    return 9 - len(game.orc_deck())


def test_morale(solo):
    assert solo(GIANT, morale=7)["morale"] == 7


def test_orcs_per_round(solo):
    game = solo(LATER, walls(9), orcs_per_round=2)
    assert (revealed(game), revealed(game.pass_round())) == (2, 4)


def test_orcs_per_round_as_waves_whose_last_number_repeats(solo):
    game = solo(LATER, walls(9), orcs_per_round=[1, 3, 2])
    assert [revealed(game)] + [revealed(game.pass_round()) for _ in range(3)] == [1, 4, 6, 8]


@pytest.mark.parametrize("cards", [0, 7])
def test_starting_draw(solo, cards):
    assert len(solo(SCOUTS, GIANT, starting_draw=cards).hand()) == cards


def test_mulligans_shuffle_back_the_drawn_cards_but_not_the_starters(solo):
    game = solo(GUARD, SCOUTS, GIANT, mulligans=2)
    first = game["hands"]
    assert (game.options, game["round"], game.orcs()[0]) == ({"mulligan", "keep"}, 0, None)
    assert game.do("mulligan")["hands"] != first
    assert (game.hand(), len(game.deck())) == (["Guard"] + ["Scout"] * 4, 16)
    assert game.do("mulligan")["round"] == 1


def test_mulligans_end_when_the_hand_is_kept(solo):
    game = solo(SCOUTS, GIANT, mulligans=2)
    first = game["hands"]
    assert (game.do("keep")["round"], game["hands"]) == (1, first)


def test_mulligans_are_not_offered_without_a_drawn_card(solo):
    assert solo(GUARD, SCOUTS, GIANT, mulligans=1, starting_draw=0)["round"] == 1


def test_mulligans_begin_with_the_start_player(table_type):
    starts = set()
    for game in range(8):
        table = table_type([SCOUTS, GIANT, walls(2)], ["elf", "elf"], {"mulligans": 1}, 1, game)
        before = table.snapshot()
        table.step(("mulligan",))
        changed = [table.snapshot()["decks"][seat] != before["decks"][seat] for seat in (0, 1)]
        assert changed == [seat == before["start_player"] for seat in (0, 1)]
        assert table.legal() == {("mulligan",), ("keep",)}
        starts.add(before["start_player"])
    assert starts == {0, 1}


@pytest.mark.parametrize("cards", [0, 7])
def test_draw(solo, cards):
    assert len(solo(SCOUTS, GIANT, starting_draw=0, draw=cards).pass_round().hand()) == cards


@pytest.mark.parametrize("limit", [0, 3])
def test_hand_limit(solo, limit):
    game = solo(GUARD | {"count": limit + 1}, GIANT, hand_limit=limit)
    assert "end" not in game.options
    assert "end" in game.do("deploy Guard 0").options


@pytest.mark.parametrize("moves", [0, 3])
def test_moves(solo, moves):
    game = solo(GUARD, GIANT, walls(5), moves=moves).do("deploy Guard 0")
    assert game.do(*(f"move Guard {step + 1}" for step in range(moves))).offered("move") == set()


@pytest.mark.parametrize(("count", "targets"), [(1, []), (2, [1]), (4, [1, 3])])
def test_ring(solo, count, targets):
    game = solo(GUARD, GIANT, walls(count), ring=True).do("deploy Guard 0")
    assert game.offered("move") == {f"Guard {wall}" for wall in targets}


def test_ring_serves_the_hero_too(solo):
    game = solo(HERO, GIANT, ring=True, casualties=0).do("deploy Hero 0", "end", "fight 0")
    assert game.offered("move") == {"Hero 1", "Hero 2"}


def test_ring_closes_each_row_by_itself(coop):
    game = coop(GUARD, KNIGHT, GIANT, ring=True).do("deploy Guard 2", "deploy Knight 3")
    assert game.offered("move") == {"Guard 0", "Guard 1", "Knight 4", "Knight 5"}


@pytest.mark.parametrize(("casualties", "left"), [(0, 3), (2, 1), (5, 0)])
def test_casualties(solo, casualties, left):
    game = solo(GUARD | {"count": 3}, GIANT, casualties=casualties).do(*["deploy Guard 0"] * 3)
    assert len(game.pass_round().at(0)) == left


def test_casualties_take_martyrs_before_other_cards(solo):
    game = solo(starter("Druid", 13, "martyr"), GUARD, PAGE, GIANT, casualties=2)
    game.do("deploy Druid 0", "deploy Guard 0", "deploy Page 0", "end", "fight 0")
    assert game.options == {"casualty Druid"}
    assert game.do("casualty Druid").options == {"casualty Guard", "casualty Page"}


@pytest.mark.parametrize(("attack", "left"), [(5, ["Druid"]), (6, [])])
def test_casualty_on_win(solo, attack, left):
    game = solo(starter("Druid", 5, "martyr"), orc("Grunt", attack), LATER, casualty_on_win=False)
    assert game.do("deploy Druid 0").pass_round().at(0) == left


@pytest.mark.parametrize(("attack", "result"), [(4, "won"), (5, None)])
def test_ties_win(solo, attack, result):
    game = solo(GUARD, orc("Grunt", attack), ties_win=False)
    assert game.do("deploy Guard 0", "end", "fight 0")["result"] == result


def test_ties_win_leaves_slay_alone(solo):
    game = solo(starter("Shooter", 3, "slay 20"), orc("Ogre", 20), ties_win=False)
    assert game.do("deploy Shooter 0")["result"] == "won"


@pytest.mark.parametrize(
    ("share", "damage", "loss"),
    [(0, 50, 0), (1, 50, 50), (0.58, 50, 29), (0.29, 100, 29), (0.999, 999, 998), (0.34, 5, 1)],
)
def test_defended_damage_is_rounded_down_exactly(solo, share, damage, loss):
    game = solo(GUARD, orc("Ogre", 99, damage), morale=999, defended_damage=share)
    assert game.do("deploy Guard 0", "end", "fight 0")["morale"] == 999 - loss


def test_defended_damage_leaves_undefended_walls_alone(solo):
    assert solo(GIANT, defended_damage=0).pass_round()["morale"] == 16


@pytest.mark.parametrize(("bonus", "morale"), [(3, 19), (9, 20)])
def test_kill_morale_is_regained_up_to_the_starting_value(solo, bonus, morale):
    game = solo(GUARD, GIANT, orc("Goblin", 5), kill_morale=bonus)
    assert game.do("deploy Guard 1", "end", "fight 0", "fight 1")["morale"] == morale


@pytest.mark.parametrize(("effect", "morale"), [("slay 99", 17), ("repel", 16)])
def test_kill_morale_is_earned_by_slay_and_the_winning_kill_but_not_by_repel(solo, effect, morale):
    game = solo(starter("Mage", 1, effect), GIANT, kill_morale=1).pass_round()
    assert game.do("deploy Mage 0")["morale"] == morale


def test_reshuffle_refills_the_deck_in_the_middle_of_a_draw(solo):
    game = solo(GUARD, character("Scout", 4), GIANT, starting_draw=0, reshuffle=True)
    game.do("deploy Guard 0").pass_round()
    assert (game.hand(), game.discards()) == (["Guard", "Scout"], [])


def test_reshuffle_waits_until_a_draw_finds_the_deck_empty(solo):
    game = solo(GUARD, character("Scout", 4), GIANT, starting_draw=0, draw=1, reshuffle=True)
    game.do("deploy Guard 0").pass_round()
    assert (game.deck(), game.discards()) == ([], ["Guard"])


@pytest.mark.parametrize(("effect", "picks"), [("draw 1", []), ("search", ["pick Guard"])])
def test_reshuffle_serves_draw_and_search_effects(solo, effect, picks):
    game = solo(GUARD, spell("Muster", effect), RAIDER, reshuffle=True).do("discard Guard")
    assert game.do("cast Muster", *picks).hand() == ["Guard"]


@pytest.mark.parametrize("gifts", [0, 2])
def test_gifts(coop, gifts):
    game = coop(PAGE, HERO, GUARD, GIANT, gifts=gifts).do(*["give Page", "give Hero"][:gifts])
    assert (len(game.hand(1)), "give Guard" in game.options) == (gifts, False)


def test_shield_stops_boss(solo):
    game = solo(SHIELD, boss("Boss", 99), shield_stops_boss=True).do("cast Shield", "wall 0", "end")
    assert (game["round"], game["morale"]) == (2, 20)


@pytest.mark.parametrize("wall", [0, 3])
def test_shield_stops_boss_on_either_wall_stops_both_battles(coop, wall):
    game = coop(SHIELD, boss("Hydra", 99), shield_stops_boss=True)
    game.do("cast Shield", f"wall {wall}", "end")
    assert (game["round"], game["morale"]) == (2, 20)


def test_hero_moves_first_and_the_casualty_comes_from_those_who_stay(solo):
    game = solo(HERO, PAGE, LATER, hero_moves_first=True).do("deploy Hero 0", "deploy Page 0")
    assert game.do("end", "fight 0").options == {"move Hero 1", "stop"}
    assert game.do("move Hero 1").options == {"casualty Page"}


def test_hero_moves_first_lets_a_lone_hero_escape(solo):
    game = solo(HERO, GIANT, hero_moves_first=True).do("deploy Hero 0", "end", "fight 0")
    assert (game.do("move Hero 1")["round"], game.discards()) == (2, [])


def test_hero_moves_first_offers_no_second_chance_after_the_casualty(solo):
    game = solo(HERO, PAGE, GIANT, hero_moves_first=True).do("deploy Hero 0", "deploy Page 0")
    assert game.do("end", "fight 0", "stop", "casualty Page")["round"] == 2


def test_boss_casualties_fighter(coop):
    game = coop(GUARD, KNIGHT, boss("Hydra", 99), boss_casualties="fighter")
    game.do("deploy Guard 0", "deploy Knight 3", "end", "fight 0", "casualty Guard")
    assert game.options == {"fight 3"}
    assert game.do("fight 3").options == {"casualty Knight"}


def test_max_rounds(solo):
    game = solo(GIANT, max_rounds=2)
    assert game.pass_round()["result"] is None
    assert (game.pass_round()["result"], game["round"], game.options) == ("unfinished", 2, set())


def test_max_rounds_is_a_hundred_by_default(solo):
    game = solo(orc("Statue", 9, 0))
    while game["result"] is None:
        game.do("end", "fight 0")
    assert (game["result"], game["round"]) == ("unfinished", 100)


def test_max_rounds_allows_a_win_in_the_last_round(solo):
    game = solo(GUARD, orc("Goblin", 5), max_rounds=1)
    assert game.do("deploy Guard 0", "end", "fight 0")["result"] == "won"


def test_a_key_applies_to_both_modes(coop):
    assert revealed(coop(LATER, orcs_per_round=2)) == 2


def test_a_coop_key_overrides_only_in_coop(solo, coop):
    rules = {"morale": 7, "coop.morale": 9}
    assert (solo(GIANT, **rules)["morale"], coop(GIANT, **rules)["morale"]) == (7, 9)
