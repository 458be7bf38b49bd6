"""Words at their edges: in co-op, against bosses, over several rounds, on cards that return."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, PAGE, SCOUTS, hex_, mage, ogre
from tests.fantasy_defense.sheets import boss, character, orc, spell, starter, walls

FIGHT = "end", "fight 0"
HARMLESS = orc("Idler", 99, 0)
KNIGHT = starter("Knight", 5, race="human")
RECALL = spell("Recall", "Return each character to hand.")

# A card leaves and comes back


def test_a_card_that_comes_back_has_not_moved(quiet):
    game = quiet(mage("Has +4 defence while this moved this round."), RECALL, GIANT)
    assert game.do("deploy Mage 0", "move Mage 1", "cast Recall", "deploy Mage 1").defence(1) == 1


def test_an_abilitys_move_and_a_swap_are_moves(quiet):
    text = "Characters that moved this round have +10 defence."
    game = quiet(GUARD, PAGE, hex_("Swap 2 characters."), GIANT, text=text)
    game.do("deploy Guard 0", "deploy Page 2", "cast Hex", "pick Page", "pick Guard")
    assert game.defences() == [11, 0, 15]


@pytest.mark.parametrize("span", ["next round", "until the end of next round"])
def test_a_change_for_later_goes_with_its_card(quiet, span):
    game = quiet(GUARD, hex_(f"Give each character +3 defence {span}."), RECALL, HARMLESS)
    game.do("deploy Guard 1", "cast Hex", "cast Recall", "deploy Guard 1")
    assert [game.defence(1), game.pass_round().defence(1), game.pass_round().defence(1)] == [5] * 3


def test_protection_goes_with_its_card(quiet):
    game = quiet(PAGE, hex_("Each character cannot be the casualty this round."), RECALL, GIANT)
    game.do("deploy Page 0", "cast Hex", "cast Recall", "deploy Page 0")
    assert game.pass_round().discards() == ["Page"]


def test_a_price_is_paid_each_time(quiet):
    game = quiet(mage("To play this: lose 2 morale."), RECALL, GIANT)
    assert game.do("deploy Mage 0", "cast Recall", "deploy Mage 1")["morale"] == 16


def test_the_first_time_outlasts_leaving_play(quiet):
    game = quiet(mage("When this moves: lose 1 morale (first time only)."), RECALL, GIANT)
    game.do("deploy Mage 0", "move Mage 1", "cast Recall", "deploy Mage 0", "move Mage 1")
    assert game["morale"] == 19


def test_an_orc_that_comes_back_is_as_printed_and_no_longer_killed(quiet):
    revenant = ogre("When this dies: put this on top of the orc deck (once a game).", 10, 0)
    spells = hex_("Give each orc +5 attack next round, then kill an orc.")
    text = "Walls have +1 base for each killed orc."
    game = quiet(spells, revenant, HARMLESS, text=text).do("cast Hex", "wall 0").pass_round()
    assert (game.attacks()[:2], game.defence(0)) == ([10, 104], 0)


def test_the_last_orcs_death_wins_before_it_can_come_back(quiet):
    game = quiet(hex_("Kill an orc."), ogre("When this dies: put this on top of the orc deck."))
    assert game.do("cast Hex", "wall 0")["result"] == "won"


def test_an_orc_that_came_back_must_be_killed_again(quiet):
    text = "Kill an orc, then put a random killed orc on top of the orc deck, then kill each orc."
    game = quiet(hex_(text), ogre(count=2)).do("cast Hex", "wall 0")
    assert (game.orcs(), game.pass_round().orcs()) == ([None] * 3, ["Ogre", None, None])


# Prices


def test_a_price_never_takes_the_last_morale(quiet):
    assert not quiet(mage("To play this: lose 20 morale."), GIANT).offered("deploy")


def test_what_a_price_sets_off_waits_until_the_card_is_deployed(quiet):
    page = starter("Page", 1, "When this falls: lose 1 morale for each character.")
    game = quiet(mage("To play this: destroy a character."), page, GIANT)
    assert game.do("deploy Page 0", "deploy Mage 1", "pick Page")["morale"] == 19


def test_a_hand_that_cannot_be_paid_for_is_discarded_down_to_the_limit(solo):
    rows = mage("To play this: spend a spell.", count=2), GIANT
    game = solo(*rows, starting_draw=0, draw=0, hand_limit=1)
    assert game.do("end").options == {"discard Mage"}


def test_a_price_is_not_paid_by_the_partner(quiet_coop):
    game = quiet_coop(mage("To play this: discard a card."), KNIGHT, GIANT)
    assert {each.split()[0] for each in game.offered("deploy")} == {"Knight"}


def test_cannot_be_deployed_binds_an_abilitys_deploy(quiet):
    game = quiet(GUARD, hex_("Deploy a card."), ogre("Characters cannot be deployed here."))
    assert game.do("cast Hex", "pick Guard").options == {"wall 1", "wall 2"}


# Over several rounds


def test_next_round_given_in_each_round_does_not_pile_up(quiet):
    game = quiet(ogre("At the end of the round: give this +2 attack next round.", 10, 0))
    assert [game.pass_round().attack(0) for _ in range(3)] == [12, 12, 12]


def test_two_rounds_given_in_each_round_overlap(quiet):
    text = "After the invasion: give this +2 attack until the end of next round."
    game = quiet(ogre(text, 10, 0))
    assert [game.attack(0), *(game.pass_round().attack(0) for _ in range(2))] == [12, 14, 14]


def test_a_rule_changed_until_the_end_of_next_round(quiet):
    game = quiet(hex_("+1 draw until the end of next round."), SCOUTS, HARMLESS).do("cast Hex")
    assert [len(game.pass_round().hand()) for _ in range(3)] == [1, 2, 2]


def test_a_spells_moment_is_set_off_once_for_each_casting(quiet):
    rows = hex_("This round, when this wall loses: lose 1 morale."), spell("Echo", "Ready a spell.")
    game = quiet(*rows, HARMLESS).do("cast Hex", "cast Echo", "pick Hex", "cast Hex")
    assert game.pass_round()["morale"] == 18


def test_next_round_cast_in_two_rounds_is_heard_in_both(quiet):
    rows = hex_("Next round, when this wall loses: lose 1 morale."), spell("Echo", "Ready a spell.")
    game = quiet(*rows, HARMLESS).do("cast Hex", "cast Echo", "pick Hex").pass_round()
    game.do("cast Hex")
    assert [game.pass_round()["morale"] for _ in range(3)] == [19, 18, 18]


def test_in_this_battle_ends_even_if_the_battle_stops_early(quiet):
    text = "Before battle: give this +9 defence in this battle, then kill the orc."
    game = quiet(mage(text), ogre(), GIANT).do("deploy Mage 0", *FIGHT)
    assert (game["round"], game.defence(0)) == (1, 1)


def test_the_first_time_each_round_comes_again(quiet):
    text = "When this wall loses: lose 1 morale (first time each round)."
    game = quiet(orc("Idler", 99, 0, count=2), text=text)
    assert [game.pass_round()["morale"] for _ in range(2)] == [19, 18]


# Endless combinations


def test_fighting_again_for_ever_stops_the_game(quiet):
    game = quiet(ogre("After battle: fight this battle again.", 10, 0))
    assert game.pass_round()["result"] == "unfinished"


def test_spells_that_ready_each_other_for_ever_stop_the_game(quiet):
    text = "Give each orc +1 attack. When a spell is cast: ready this."
    game = quiet(hex_(text), spell("Jinx", text), HARMLESS)
    for _ in range(251):
        game.do(min(game.options))
    assert game["result"] == "unfinished"


def test_no_other_card_readies_a_spell_that_readies_later(quiet):
    rows = hex_("This round, after battle: ready a spell."), spell("Echo", "Ready a spell.")
    assert not quiet(*rows, GIANT).do("cast Hex").offered("cast")


# Bosses


def test_a_boss_never_comes_back(quiet):
    text = "Kill an orc, then put a random killed orc on top of the orc deck (even if immune)."
    game = quiet(hex_(text), ogre(), boss("Dragon", 30)).do("cast Hex", "wall 1")
    assert (game.orcs(), game.orc_deck()) == (["Ogre", None, None], [])


def test_even_if_immune_is_for_one_ability(quiet):
    text = "Give each orc -5 attack (even if immune). Give each orc -1 attack."
    assert quiet(hex_(text), boss("Dragon", 30)).do("cast Hex").attack(0) == 25


def test_a_coop_boss_is_changed_and_counted_once(quiet_coop):
    text = "Give each orc -5 attack, then lose 4 morale for each orc (even if immune)."
    game = quiet_coop(hex_(text), boss("Dragon", 30, 4)).do("cast Hex")
    assert (game.attacks()[::3], game["morale"]) == ([25, 25], 16)


def test_killing_a_coop_boss_clears_both_its_walls(quiet_coop):
    game = quiet_coop(hex_("Kill each orc (even if immune)."), boss("Dragon", 30), boss("Wyrm", 9))
    assert game.do("cast Hex")["result"] == "won"


def test_a_coop_boss_cannot_be_beaten_in_either_row(quiet_coop):
    game = quiet_coop(GUARD, KNIGHT, boss("Dragon", 1, 4, effect="Cannot be beaten."))
    game.do("deploy Guard 0", "deploy Knight 3").pass_round()
    assert (game["round"], game.orcs()[::3]) == (2, ["Dragon"] * 2)


# Co-op


def test_each_row_has_its_own_ends(quiet_coop):
    game = quiet_coop(GIANT, text="Each wall that is at an end has +1 base.")
    assert game.defences() == [1, 0, 1, 1, 0, 1]


def test_the_next_free_wall_is_never_in_the_other_row(quiet_coop):
    text = "At the end of the round: move this to the next free wall to the right."
    game = quiet_coop(ogre(text, 99, 0))
    assert game.pass_round().pass_round().pass_round().orcs() == [None, None, "Ogre", *[None] * 3]


def test_moving_to_any_wall_stays_in_the_row(quiet_coop):
    game = quiet_coop(mage("Can move to any wall."), GIANT).do("deploy Mage 0")
    assert game.offered("move") == {"Mage 1", "Mage 2"}


def test_characters_of_two_rows_are_not_swapped(quiet_coop):
    game = quiet_coop(GUARD, KNIGHT, hex_("Swap 2 characters."), GIANT)
    assert not game.do("deploy Guard 0", "deploy Knight 4").offered("cast")


def test_lost_morale_is_heard_in_both_rows_and_once_by_a_house_rule(quiet_coop):
    knight = starter("Knight", 5, "When morale is lost: give this +1 defence.", "human")
    text = "When morale is lost: give each orc +1 attack."
    game = quiet_coop(hex_("Lose 3 morale."), knight, ogre(), text=text)
    game.do("deploy Knight 3", "cast Hex")
    assert (game.defence(3), game.attack(0)) == (6, 11)


def test_a_spell_hears_the_other_row_and_draws_for_its_caster(quiet_coop):
    rows = hex_("This round, when a character is played: draw a card."), SCOUTS, KNIGHT
    game = quiet_coop(*rows, character("Serf", 1, race="human"), GIANT)
    game.do("cast Hex", "deploy Knight 3")
    assert (game.hand(0), game.hand(1)) == (["Scout"], [])


def test_a_ban_on_gaining_morale_in_one_row_is_for_the_table(quiet_coop):
    ward = spell("Ward", "Lose 3 morale, then gain 2 morale.", "human")
    assert quiet_coop(ward, ogre("Morale cannot be gained.")).do("cast Ward")["morale"] == 17


def test_a_passed_card_falls_into_its_new_players_discards(quiet_coop):
    rows = mage("Pass a card to your partner."), PAGE, hex_("Destroy each Page."), GIANT
    game = quiet_coop(*rows).do("deploy Mage 0", "pick Page", "deploy Page 4", "cast Hex")
    assert (game.discards(0), game.discards(1)) == ([], ["Page"])


def test_passing_in_solo_does_nothing(quiet):
    assert not quiet(hex_("Pass a card to your partner."), PAGE, GIANT).offered("cast")


# Battles


def test_the_casualty_is_found_among_those_that_can_be(quiet):
    rows = starter("Guard", 5, "Cannot be the casualty."), PAGE, starter("Squire", 3)
    game = quiet(*rows, ogre("The casualty here is the strongest character.", 99))
    game.do("deploy Guard 0", "deploy Page 0", "deploy Squire 0", *FIGHT)
    assert game.options == {"casualty Squire"}


def test_the_margin_against_an_orc_that_cannot_be_beaten_is_0(quiet):
    text = "When this wall loses: lose morale equal to the margin."
    game = quiet(GUARD, ogre("Cannot be beaten.", 1, 0), text=text)
    assert game.do("deploy Guard 0").pass_round()["morale"] == 20


def test_a_shielded_orc_is_not_fought_again(quiet):
    text = "After battle: fight this battle again, then shield the orc."
    assert quiet(ogre(), text=text).pass_round()["morale"] == 16


def test_prevented_damage_is_no_lost_morale(quiet):
    game = quiet(
        walls(3, effect="Prevents all damage."),
        GIANT,
        SCOUTS,
        text="When morale is lost: draw a card.",
    )
    assert game.pass_round().hand() == []


def test_casting_at_a_moment_sets_off_what_casting_does(quiet):
    rows = hex_("Before battle: you may cast this to prevent all damage."), GIANT
    game = quiet(*rows, text="When a spell is cast: lose 1 morale.").do(*FIGHT, "option 0")
    assert game["morale"] == 19


def test_a_change_for_later_holds_a_large_sum(quiet):
    text = "Give each orc +attack equal to 99 times the total attack of orcs next round."
    game = quiet(hex_(text), ogre("", 999, 0, count=3)).do("cast Hex")
    assert game.pass_round().attack(0) > 999
    assert game.pass_round().attack(0) == 999


def test_a_card_that_is_paid_for_is_deployed_whatever_the_price_took(quiet):
    text = "Play only if there is a Page. To play this: destroy a Page."
    game = quiet(mage(text), PAGE, GIANT).do("deploy Page 0", "deploy Mage 1", "pick Page")
    assert (game.at(1), game.discards()) == (["Mage"], ["Page"])


@pytest.mark.parametrize(
    ("amount", "lost"),
    [
        ("1 morale for each card discarded", 2),
        ("1 morale for each card destroyed", 1),
        ("morale equal to the total defence discarded", 8),
        ("morale equal to the total defence destroyed", 3),
    ],
)
def test_discarded_and_destroyed_are_counted_apart(quiet, amount, lost):
    text = f"Destroy each character, then discard the top 2 cards of the deck, then lose {amount}."
    game = quiet(mage("Has +2 defence."), hex_(text), SCOUTS, GIANT)
    assert game.do("deploy Mage 0", "cast Hex")["morale"] == 20 - lost


def test_the_rest_count_as_discarded(quiet):
    text = (
        "Look at the top 3 cards and keep 1 and discard the rest, "
        "then lose 1 morale for each card discarded."
    )
    assert quiet(hex_(text), SCOUTS, GIANT).do("cast Hex", "pick Scout")["morale"] == 18
