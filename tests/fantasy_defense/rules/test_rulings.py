"""The twelve rulings of the ability language, and the finer points of each."""

import pytest

from tests.fantasy_defense.rules.script import (
    GIANT,
    GUARD,
    LATER,
    NO_DRAWS,
    PAGE,
    SCOUTS,
    Script,
    hex_,
    mage,
    ogre,
)
from tests.fantasy_defense.sheets import boss, orc, starter, walls


def recorded(number):
    """Steps that double the base here and add a number, so that the base records their order."""
    double = "give this wall +base equal to this wall's base"
    return f"{double}, then give this wall +{number} base"


def test_ruling_1_what_an_ability_sets_off_waits_for_its_last_step(quiet):
    cards = (
        hex_("Destroy each character, then discard your hand."),
        mage("When this falls: draw a card."),
    )
    assert quiet(*cards, SCOUTS, GIANT).do("deploy Mage 0", "cast Hex").hand() == ["Scout"]


def test_ruling_1_and_then_resolves_before_anything_older(quiet):
    cards = (
        hex_("Destroy each character. Discard your hand."),
        mage("When this falls: draw a card."),
    )
    assert quiet(*cards, SCOUTS, GIANT).do("deploy Mage 0", "cast Hex").hand() == []


def test_ruling_1_own_then_house_rules_walls_orcs_and_characters(quiet):
    def text(number):
        return f"When a Page is played: {recorded(number)}."

    cards = starter("Page", 0, text(1)), starter("Archer", 0, text(5))
    game = quiet(*cards, ogre(text(4)), walls(1, effect=text(3)), text=text(2))
    assert game.do("deploy Archer 0", "deploy Page 0").defence(0) == 16 + 2 * 8 + 3 * 4 + 4 * 2 + 5


def test_ruling_1_from_the_left_then_by_name(quiet):
    def watcher(name):
        return starter(name, 1, "Before the battles: you may return this to hand.")

    game = quiet(*map(watcher, ("Archer", "Baker", "Cook")), GIANT)
    game.do("deploy Archer 1", "deploy Cook 0", "deploy Baker 0", "end")
    assert [game.do("option 0").hand() for _ in range(2)] == [["Baker"], ["Baker", "Cook"]]


def test_ruling_1_a_card_that_has_left_play_is_skipped(quiet):
    game = quiet(
        mage("Before battle: lose 9 morale."),
        ogre("Before battle: destroy each character here.", damage=0),
    )
    assert game.do("deploy Mage 0").pass_round()["morale"] == 20


def test_ruling_1_but_not_for_its_own_when_played(quiet):
    assert quiet(mage("Destroy this. Lose 3 morale."), GIANT).do("deploy Mage 0")["morale"] == 17


def test_ruling_1_a_won_game_ends_at_once(quiet):
    game = quiet(hex_("Kill each orc, then lose the game."), ogre("When this dies: lose the game."))
    assert game.do("cast Hex")["result"] == "won"


@pytest.mark.parametrize("action", ["repel the orc", "shield this wall", "kill the orc"])
def test_ruling_2_a_battle_stops_if_its_orc_is_gone_or_shielded(quiet, action):
    game = quiet(
        mage(f"Before battle: {action}. After battle: lose 9 morale."),
        ogre(),
        LATER,
        orcs_per_round=1,
    )
    game.do("deploy Mage 0", "end", "fight 0")
    assert (game["round"], game["morale"], game.at(0)) == (2, 20, ["Mage"])


def test_ruling_2_dies_then_wins_then_casualties_then_after_battle(quiet):
    guard = starter(
        "Guard", 10, f"When this falls: {recorded(3)}. When this wall wins: {recorded(2)}."
    )
    tile = walls(1, effect=f"After battle: {recorded(4)}.")
    game = quiet(guard, ogre(f"When this dies: {recorded(1)}."), LATER, tile)
    assert game.do("deploy Guard 0").pass_round().defence(0) == 8 + 2 * 4 + 3 * 2 + 4


def test_ruling_2_an_orc_fights_once_a_round_wherever_it_goes(quiet):
    game = quiet(ogre("After battle: move this to an adjacent wall.")).do(
        "end", "fight 0", "wall 1"
    )
    assert (game["round"], game["morale"]) == (2, 16)


def test_ruling_2_prevent_is_taken_off_after_defended_damage(quiet):
    game = quiet(mage("Prevent 3 damage."), ogre(damage=10)).do("deploy Mage 0")
    assert game.pass_round()["morale"] == 18


def test_ruling_2_lose_morale_is_not_damage(quiet):
    game = quiet(mage("Prevent all damage."), ogre("Before battle: lose 2 morale."))
    assert game.do("deploy Mage 0").pass_round()["morale"] == 18


def test_ruling_3_the_player_breaks_ties_on_an_orcs_card_too(quiet):
    game = quiet(mage(""), PAGE, GUARD, ogre("Before the battles: destroy the weakest character."))
    game.do("deploy Mage 0", "deploy Page 1", "deploy Guard 2", "end")
    assert game.options == {"pick Mage", "pick Page"}


def test_ruling_3_a_condition_is_tested_once(quiet):
    game = quiet(mage("If morale is 20 or more, lose 1 morale, then lose 1 morale."), GIANT)
    assert game.do("deploy Mage 0")["morale"] == 18


def test_ruling_3_an_action_does_as_much_as_it_can(quiet):
    game = quiet(hex_("Discard 3 cards, then lose 1 morale."), PAGE, GIANT)
    assert game.do("cast Hex", "discard Page")["morale"] == 19


@pytest.mark.parametrize("cost", ["discard 2 cards", "lose 20 morale"])
def test_ruling_3_a_cost_is_paid_in_full_and_never_with_the_last_morale(quiet, cost):
    assert quiet(hex_(f"You may {cost} to kill an orc."), PAGE, GIANT).offered("cast") == set()


def test_ruling_3_a_branch_is_offered_only_if_it_would_change_something(quiet):
    game = quiet(hex_("Gain 1 morale, or draw a card, or kill an orc."), GIANT)
    assert game.do("cast Hex").options == {"option 2"}


def test_ruling_3_a_spells_up_to_takes_at_least_one(quiet):
    game = quiet(hex_("Repel up to 2 orcs."), ogre(count=2)).do("cast Hex")
    assert game.options == {"wall 0", "wall 1"}
    assert game.do("wall 0").options == {"wall 1", "stop"}


def test_ruling_3_a_failed_die_spends_an_action(quiet):
    game = quiet(mage("Action: if 2d6 is 12 or more, lose 1 morale."), GIANT)
    game.do("deploy Mage 0", "use Mage 0")
    assert (game["morale"], game.offered("use")) == (20, set())


def test_ruling_4_here_is_the_holders_wall_as_the_ability_starts(quiet):
    game = quiet(mage("Move this to an adjacent wall, then give this wall +5 base."), GIANT)
    assert game.do("deploy Mage 0", "wall 1").defences() == [5, 1, 0]


def test_ruling_4_on_a_spell_here_is_a_chosen_wall(quiet):
    game = quiet(hex_("Give each character here +2 defence."), GUARD, PAGE, GIANT)
    assert game.do("deploy Guard 0", "deploy Page 2", "cast Hex").options == {"wall 0", "wall 2"}
    assert game.do("wall 2").defences() == [5, 0, 3]


def test_ruling_4_on_a_house_rule_here_is_where_the_moment_happened(quiet):
    game = quiet(PAGE, GIANT, text="When a character is played: give this wall +5 base.")
    assert game.do("deploy Page 1").defences() == [0, 6, 0]


def test_ruling_4_a_card_that_has_left_play_is_read_as_it_last_stood(quiet):
    text = "Has +2 defence. When this falls: give the orc -attack equal to this card's defence."
    assert quiet(mage(text), ogre()).do("deploy Mage 0").pass_round().attack(0) == 7


def test_ruling_4_deploy_follows_this_into_the_discards_and_the_player_picks_the_wall(quiet):
    game = quiet(mage("When this falls: deploy this."), GIANT)
    game.do("deploy Mage 0", "end", "fight 0", "casualty Mage")
    assert game.options == {"wall 0", "wall 1", "wall 2"}
    assert (game.do("wall 2").at(2), game.discards()) == (["Mage"], [])


def test_ruling_5_the_lowest_is_then_changes_then_double_once(quiet):
    text = "Has double attack. Has +1 attack. This card's attack is 7."
    game = quiet(ogre(text), mage("The orc's attack is 4."), text="Orcs have double attack.")
    assert (game.attack(0), game.do("deploy Mage 0").attack(0)) == (16, 10)


def test_ruling_5_halve_is_a_fixed_loss(quiet):
    game = quiet(mage("Halve the orc's attack, then give the orc +4 attack."), ogre())
    assert game.do("deploy Mage 0").attack(0) == 9


def test_ruling_5_a_number_is_held_to_0_only_at_the_end(quiet):
    game = quiet(mage("Give the orc -15 attack. Action: give the orc +7 attack."), ogre())
    assert (game.do("deploy Mage 0").attack(0), game.do("use Mage 1").attack(0)) == (0, 2)


def test_ruling_5_strength_is_always_the_printed_number(quiet):
    game = quiet(
        mage("Give this +5 defence, then lose morale equal to this card's strength."), GIANT
    )
    assert game.do("deploy Mage 0")["morale"] == 19


def test_ruling_5_lasting_statements_pick_by_printed_numbers_and_ties_by_name(quiet):
    tile = walls(1, effect="The strongest character here must be the casualty.")
    game = quiet(mage("Has +9 defence."), GUARD, starter("Knight", 5), GIANT, tile)
    game.do("deploy Mage 0", "deploy Knight 0", "deploy Guard 0", "end", "fight 0")
    assert game.options == {"casualty Guard"}


def test_ruling_5_morale_never_passes_its_starting_value(quiet):
    assert quiet(hex_("Lose 1 morale, then gain 5 morale."), GIANT).do("cast Hex")["morale"] == 20


def test_ruling_5_changes_and_counters_go_when_a_card_leaves_play(quiet):
    text = "Give a character +3 defence, then add a counter to it, then return it to hand."
    game = quiet(hex_(text), GUARD, GIANT).do("deploy Guard 0", "cast Hex", "pick Guard")
    assert (game.do("deploy Guard 0").defence(0), game.counters(0)) == (5, {})


def test_ruling_6_immune_keeps_off_characters_and_walls_but_not_orcs_or_house_rules(quiet):
    rows = (
        ogre("Immune."),
        orc("Imp", 1, effect="Other orcs have +1 attack."),
        mage("Orcs have +2 attack."),
    )
    game = quiet(*rows, walls(2, effect="The orc has +4 attack."), text="Orcs have +8 attack.")
    assert game.do("deploy Mage 0").attacks() == [19, 15]


def test_ruling_6_an_immune_orc_is_still_counted(quiet):
    game = quiet(mage("Has +2 defence for each orc."), ogre("Immune."), boss("Boss", 9))
    assert game.do("deploy Mage 0").defence(0) == 5


def test_ruling_6_a_boss_as_the_strongest_orc_means_that_nothing_is_killed(quiet):
    game = quiet(mage("Kill the strongest orc."), ogre(), boss("Boss", 20))
    assert game.do("deploy Mage 0").orcs() == ["Ogre", "Boss", None]


def test_ruling_7_a_battle_is_won_though_the_orc_survives(quiet):
    guard = starter("Guard", 10, "When this wall wins: lose 3 morale.")
    game = quiet(guard, ogre("Survives 1.")).do("deploy Guard 0").pass_round()
    assert (game.orcs()[0], game["morale"], game.discards()) == ("Ogre", 17, ["Guard"])


def test_ruling_7_one_card_pays_at_most_one_casualty_in_a_battle(quiet):
    game = quiet(mage("Survives 1."), GUARD, GIANT, casualties=3)
    game.do("deploy Mage 0", "deploy Guard 0", "end", "fight 0", "casualty Mage")
    assert game.options == {"casualty Guard"}
    assert (game.do("casualty Guard")["round"], game.at(0)) == (2, ["Mage"])


def test_ruling_7_cannot_beats_must(quiet):
    game = quiet(mage("Must be the casualty. Cannot be the casualty."), GUARD, GIANT)
    assert game.do("deploy Mage 0", "deploy Guard 0", "end", "fight 0").options == {
        "casualty Guard"
    }


def test_ruling_8_an_effects_move_sets_off_moves_and_never_when_played(quiet):
    cards = (
        mage("When played: lose 1 morale. When this moves: lose 4 morale."),
        starter("Page", 1, "summon 1"),
    )
    assert quiet(*cards, GIANT).do("deploy Mage 0", "deploy Page 2", "pick Mage")["morale"] == 15


def test_ruling_8_an_orc_moves_only_to_a_wall_without_one(quiet):
    game = quiet(hex_("Move an orc to an adjacent wall."), ogre(count=2)).do("cast Hex")
    assert game.options == {"wall 1"}
    assert game.do("wall 1", "wall 2").orcs() == ["Ogre", None, "Ogre"]


def test_ruling_8_cannot_move_stops_every_move(quiet):
    game = quiet(mage("Cannot move. fight_twice"), hex_("summon 1"), GIANT, casualties=0)
    assert game.do("deploy Mage 0").options == {"end"}
    assert game.do("end", "fight 0")["round"] == 2


def test_ruling_8_a_player_who_can_deploy_nowhere_discards_down(solo):
    game = solo(PAGE | {"count": 4}, GIANT, walls(1, effect="This wall holds at most 1 character."))
    assert game.do("deploy Page 0", "end").options == {"discard Page"}
    assert game.do("discard Page").options == {"fight 0"}


def test_ruling_8_a_shield_goes_with_its_orc(quiet):
    game = quiet(mage("Shield this wall, then move the orc to an adjacent wall."), ogre())
    assert game.do("deploy Mage 0", "wall 1").pass_round()["morale"] == 20


def test_ruling_9_a_discarded_card_does_not_fall(quiet):
    game = quiet(mage("When this falls: lose 3 morale."), ogre("intruder 1"))
    assert game.do("discard Mage")["morale"] == 20


def test_ruling_9_choosing_in_the_deck_shuffles_it(quiet):
    game = quiet(hex_("Return a character in the deck to hand."), SCOUTS, GIANT)
    before = game["decks"][0]
    after = game.do("cast Hex", "pick Scout")["decks"][0]
    assert len(after) == 8
    assert after != [card for card in before if card in after]


def test_ruling_9_a_card_returns_from_a_wall_once_a_round(quiet):
    game = quiet(mage("Return this to hand."), GIANT)
    assert (game.do("deploy Mage 0").hand(), game.do("deploy Mage 0").hand()) == (["Mage"], [])


def test_ruling_9_ready_never_readies_a_spell_that_readies(quiet):
    game = quiet(hex_("Lose 1 morale, then ready a spell."), GIANT)
    assert game.do("cast Hex").options == {"end"}


def test_ruling_9_an_extra_orc_waits_once_the_battles_have_begun(quiet):
    game = quiet(ogre("Before battle: reveal 1 more orc."), PAGE, LATER, orcs_per_round=1)
    assert game.do("deploy Page 0", "end", "fight 0").orcs() == ["Ogre", None, None]
    assert game.do("casualty Page").orcs() == ["Ogre", "Later", "Later"]


def test_ruling_10_a_card_reaches_and_watches_only_its_row(quiet_coop):
    text = "Characters have +2 defence. When another character is played: lose 1 morale."
    game = quiet_coop(mage(text), GUARD | {"faction": "human"}, GIANT)
    game.do("deploy Mage 0", "deploy Guard 3")
    assert (game.defences(), game["morale"]) == ([3, 0, 0, 5, 0, 0], 20)


def test_ruling_10_spells_house_rules_and_bosses_reach_both_rows(quiet_coop):
    rows = hex_("Give each wall +1 base."), boss("Boss", 9, effect="Adjacent walls have +2 base.")
    game = quiet_coop(*rows, text="Walls have +4 base.").do("cast Hex")
    assert game.defences() == [5, 7, 5, 5, 7, 5]


def test_ruling_10_a_house_rule_draws_for_each_player_and_a_spell_for_its_caster(quiet_coop):
    rows = hex_("Draw 2 cards."), SCOUTS, SCOUTS | {"faction": "human"}, GIANT
    game = quiet_coop(*rows, text="At set-up: draw a card.").do("cast Hex")
    assert [len(game.hand(seat)) for seat in (0, 1)] == [3, 1]


def test_ruling_10_nothing_changes_row(quiet_coop):
    game = quiet_coop(hex_("Move an orc to a wall."), ogre(count=2))
    assert game.do("cast Hex", "wall 3").options == {"wall 4", "wall 5"}


def test_ruling_10_a_boss_that_survives_is_fought_again_by_the_other_player(quiet_coop):
    game = quiet_coop(GUARD, boss("Boss", 5, effect="Survives 1."), casualties=0)
    assert game.do("deploy Guard 0", "end", "fight 0", "fight 3")["result"] == "won"


def test_ruling_11_dice_have_a_stream_of_their_own(table_type):
    def after_a_shuffle(text):
        rows = [mage(text), SCOUTS, GIANT, walls(1)]
        game = Script(table_type(rows, ["elf"], NO_DRAWS, 1, 0))
        return game.do("deploy Mage 0", "pick Scout")

    early, late = map(after_a_shuffle, ("Lose 2d6 morale. search", "search. Lose 2d6 morale."))
    assert early["morale"] == late["morale"] < 20
    assert early["decks"] == late["decks"] == after_a_shuffle("search")["decks"]


def test_ruling_12_an_endless_round_stops_the_game(quiet):
    game = quiet(mage("When played: destroy this. When this falls: deploy this here."), GIANT)
    assert game.do("deploy Mage 0")["result"] == "unfinished"


@pytest.mark.parametrize(("last", "result"), [(498, None), (499, "unfinished")])
def test_ruling_12_a_round_resolves_at_most_500_abilities(quiet, last, result):
    # The Action is the first. Then one is set off by each move, and the last of these fails.
    hop = "move this to a random wall"
    counting = f"When this moves: if morale is {1000 - last} or more, lose 1 morale, then {hop}."
    game = quiet(mage(f"Action: {hop}. {counting}"), GIANT, morale=999)
    assert game.do("deploy Mage 0", "use Mage 0")["result"] == result


@pytest.mark.parametrize(("count", "result"), [(32, None), (33, "unfinished")])
def test_ruling_12_at_most_32_abilities_wait(quiet, count, result):
    game = quiet(mage("Before the battles: add a counter to this.", count=count), GIANT)
    assert game.do(*["deploy Mage 0"] * count, "end")["result"] == result


@pytest.mark.parametrize("ending", ["Before battle: repel the orc.", ""])
def test_the_orc_of_a_battle_is_forgotten_when_the_battle_ends(quiet, ending):
    cards = mage(f"Has +defence equal to the orc's attack. {ending}"), ogre(), GIANT
    game = quiet(*cards, casualties=0).do("deploy Mage 0", "end")
    assert (game.defence(0), game.do("fight 0").defence(0)) == (11, 1)


def test_numbers_follow_a_deck_that_is_refilled_for_a_search(quiet):
    counting = mage("Has +5 defence for each character in the discards.")
    seeker = mage("search") | {"name": "Seeker"}
    doomed = mage("When played: destroy this.") | {"name": "Doomed"}
    game = quiet(counting, seeker, doomed, GIANT, reshuffle=True)
    assert game.do("deploy Mage 0", "deploy Doomed 1").defence(0) == 6
    assert game.do("deploy Seeker 1").defence(0) == 1
