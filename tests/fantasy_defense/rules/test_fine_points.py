"""Rulings on points where two careful readers of the rules can differ."""

from tests.fantasy_defense.rules.script import GIANT, GUARD, PAGE, SCOUTS, hex_, mage, ogre
from tests.fantasy_defense.sheets import boss, character, orc, spell, starter, walls

SQUIRE = starter("Squire", 1, race="human")
RIDERS = character("Rider", 4, race="human", count=9)
DRAGON = boss("Dragon", 10)
SPELLS = hex_("Lose 1 morale."), spell("Bolt", "Lose 1 morale.", race="human")


def cards_in_hand(game):
    return len(game.hand(0)), len(game.hand(1))


def walls_with_counters(game):
    return [wall for wall in range(len(game["walls"])) if game.counters(wall)]


# Numbers and piles


def test_a_card_that_cannot_move_has_no_moves_left(quiet):
    text = "Give each character with no moves left +5 defence."
    game = quiet(mage("Cannot move."), PAGE, hex_(text), GIANT)
    assert game.do("deploy Mage 0", "deploy Page 1", "cast Hex").defences() == [6, 1, 0]


def test_the_strongest_wall_goes_by_base(quiet):
    rows = walls(1, 2, "Gate"), walls(1), hex_("Add a counter to the strongest wall.")
    assert walls_with_counters(quiet(*rows, GUARD, GIANT).do("deploy Guard 1", "cast Hex")) == [0]


def test_reordering_a_last_card_counts_as_changing_something(quiet):
    game = quiet(hex_("Reorder the top 2 cards of the deck."), character("Scout", 4), GIANT)
    assert game.offered("cast") == {"Hex"}


def test_a_price_counts_as_an_ability(quiet):
    text = "Action: lose 1 morale to gain 1 morale (any number of times)."
    game = quiet(mage("To play this: lose 1 morale."), GIANT, text=text).do("deploy Mage 0")
    for _ in range(499):
        game.table.step(("use", "rules", 0))
    assert game["result"] is None
    assert game.do("use rules 0")["result"] == "unfinished"


# Co-op bosses


def test_a_boss_that_is_set_aside_is_still_in_the_orc_deck(quiet_coop):
    last = orc("Last", 99, 0, "red", effect="Lose 1 morale for each orc in the orc deck.")
    game = quiet_coop(walls(2), GIANT, DRAGON, last)
    assert (game.orcs(), game["morale"]) == (["Giant", "Last"], 19)


def test_against_a_boss_the_wall_that_fights_is_the_fighters(quiet_coop):
    game = quiet_coop(mage("Before battle at a wall: add a counter to this."), SQUIRE, DRAGON)
    game.do("deploy Mage 1", "deploy Squire 3", "end", "fight 0", "casualty Squire")
    assert game.counters(1) == {"Mage": 1}
    assert game.do("fight 3").counters(1) == {"Mage": 1}


def test_a_boss_reads_its_wall_in_the_acting_players_row(quiet_coop):
    dragon = boss("Dragon", 10, effect="Draw cards equal to this wall's base.")
    game = quiet_coop(walls(1, 1, "Gate"), walls(1, 2), SCOUTS, RIDERS, dragon)
    assert cards_in_hand(game) == (1, 2)


# Your


def test_your_on_a_house_rule_is_the_player_who_cast_the_spell(quiet_coop):
    text = "When a spell is cast: add a counter to the leftmost wall in your row."
    assert walls_with_counters(quiet_coop(*SPELLS, GIANT, text=text).do("cast Bolt")) == [3]


def test_your_never_stops_a_house_rule_from_discarding_for_each_player(quiet_coop):
    game = quiet_coop(PAGE, SQUIRE, GIANT, text="When this wall loses: discard your hand.")
    assert cards_in_hand(game.do("end", "fight 0")) == (0, 0)


def test_an_if_counts_in_both_rows_what_does_not_say_your(quiet_coop):
    text = "Before the battles: if there is a character, add a counter to a wall in your row."
    game = quiet_coop(PAGE, GIANT, text=text).do("deploy Page 0", "end", "wall 0")
    assert game.offered("wall") == {"3", "4", "5"}


def test_a_lasting_statement_counts_in_both_rows_what_does_not_say_your(quiet_coop):
    text = "While there is an orc in your row, walls have +1 base for each character."
    game = quiet_coop(SQUIRE, GIANT, text=text)
    assert game.do("deploy Squire 3").defences() == [1, 1, 1, 1, 0, 0]


def test_ready_reaches_both_players_when_an_ability_is_for_each_in_turn(quiet_coop):
    text = "Before the battles: if there is a wall in your row, ready a spell."
    game = quiet_coop(*SPELLS, GIANT, text=text).do("cast Hex", "cast Bolt", "end")
    assert game.offered("pick") == {"Hex", "Bolt"}


# Each player


def test_either_player_can_act_on_this(quiet_coop):
    game = quiet_coop(mage("Each player must add a counter to this."), GIANT)
    assert game.do("deploy Mage 0").counters(0) == {"Mage": 2}


def test_a_walls_this_stays_in_its_row(quiet_coop):
    gate = walls(1, 0, "Gate", effect="At set-up: each player must add a counter to this.")
    assert quiet_coop(gate, walls(1), GIANT).counters(0) == {"Gate": 1}


def test_a_sentence_for_the_other_game_keeps_its_place_among_the_abilities(quiet):
    game = quiet(mage("Co-op: has +2 defence. Solo: action: lose 1 morale."), GIANT)
    assert game.do("deploy Mage 0").offered("use") == {"Mage 1"}


def test_a_discard_from_under_a_piece_counts_as_discarded(quiet):
    text = "Put each card in hand under this, then discard each card under this, "
    text += "then lose 1 morale for each card discarded."
    assert quiet(GUARD, PAGE, hex_(text), GIANT).do("cast Hex")["morale"] == 18


def test_a_house_rule_reads_the_top_card_of_the_player_in_whose_row_it_is(quiet_coop):
    text = "When a character is played: discard the top card of the deck, then "
    text += "lose morale equal to the strength of the top card of the discards."
    game = quiet_coop(SQUIRE, character("Titan", 9), RIDERS, GIANT, text=text)
    assert game.do("deploy Squire 3")["morale"] == 16


def test_even_if_immune_lets_a_house_rule_shield_a_boss(quiet):
    rule = "When a boss is revealed: shield it (even if immune)."
    game = quiet(GUARD, orc("King", 30, 4, "boss"), text=rule)
    assert game["walls"][0]["shielded"]


def test_no_casualties_means_none_however_many_the_rules_take(quiet):
    game = quiet(GUARD, ogre("No casualties here. +1 casualties here.", 99), casualties=999)
    assert game.do("deploy Guard 0", "end", "fight 0").at(0) == ["Guard"]


def test_here_is_that_of_the_first_card_that_could_be_chosen(quiet):
    text = "Choose a character, then give it +1 defence, then choose an orc, then prevent 3 damage."
    game = quiet(hex_(f"Lose 1 morale, then {text.lower()}"), GIANT)
    assert game.do("cast Hex", "wall 0", "end", "fight 0")["morale"] == 20 - 1 - (4 - 3)


def test_what_a_boss_prevents_counts_once_for_its_two_walls(quiet_coop):
    game = quiet_coop(boss("Dragon", 99, 6, effect="Prevents 1 damage."))
    assert game.do("end", "fight 0")["morale"] == 20 - (6 - 1)


def test_the_partner_puts_nothing_under_a_wall_of_the_other_row(quiet_coop):
    text = "At the start of the round: your partner puts a card in hand under this."
    game = quiet_coop(GUARD, SQUIRE, GIANT, walls(1, name="Vault", effect=text), walls(3))
    assert (game.hand(0), game.hand(1)) == (["Guard"], ["Squire"])


def test_orcs_at_the_bottom_are_known_and_need_no_look(quiet):
    sink, look = hex_("Put an orc at the bottom of the orc deck."), "Look at the next orc."
    game = quiet(sink, spell("Peek", look), GIANT, orc("Imp", 99, 0))
    assert game.do("cast Hex", "wall 0").offered("cast") == set()
