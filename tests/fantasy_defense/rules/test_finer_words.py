"""The words for battles, sides, rows and turns, and the rulings that came with them."""

from tests.fantasy_defense.rules.script import GIANT, GUARD, LATER, PAGE, SCOUTS, hex_, mage, ogre
from tests.fantasy_defense.sheets import boss, character, orc, spell, starter

FIGHT = "end", "fight 0"
WARD = spell("Ward", "Gain 1 morale.", "human")
KNIGHT = starter("Knight", 5, race="human")


def test_falls_in_battle(quiet):
    rows = (
        mage("When this falls in battle: lose 5 morale."),
        hex_("Destroy a character."),
        ogre("", 99, 0),
    )
    assert quiet(*rows).do("deploy Mage 0", "cast Hex", "pick Mage")["morale"] == 20
    assert quiet(*rows).do("deploy Mage 0", *FIGHT, "casualty Mage")["morale"] == 15


def test_dies_in_battle(quiet):
    rows = GUARD, hex_("Kill an orc."), ogre("When this dies in battle: lose 5 morale.", 5), LATER
    assert quiet(*rows).do("cast Hex", "wall 0")["morale"] == 20
    assert quiet(*rows).do("deploy Guard 0", *FIGHT)["morale"] == 15


def test_would_fall_sets_off_nothing_else(quiet):
    phoenix = mage("When this would fall: return this to hand instead (once a game).")
    game = quiet(phoenix, ogre("", 99, 0), text="When a character falls: lose 5 morale.")
    game.do("deploy Mage 0", *FIGHT, "casualty Mage")
    assert (game.hand(), game["morale"]) == (["Mage"], 20)
    game.do("deploy Mage 0", *FIGHT, "casualty Mage")
    assert (game.discards(), game["morale"]) == (["Mage"], 15)


def test_morale_would_drop_to_0(quiet):
    text = "When morale would drop to 0: it drops to 1 instead, then draw 2 cards (once a game)."
    game = quiet(SCOUTS, ogre("", 99, 50), text=text).do(*FIGHT)
    assert (game["morale"], game.hand(), game["result"]) == (1, ["Scout"] * 2, None)
    assert game.do(*FIGHT)["result"] == "lost"


def test_lose_the_game_is_not_stopped(quiet):
    text = "When morale would drop to 0: it drops to 1 instead (once a game)."
    assert quiet(ogre("Lose the game."), text=text)["result"] == "lost"


def test_any_number_of_times_and_no_moves_left(quiet):
    march = "lose 1 morale to move a character with no moves left to the right"
    game = quiet(GUARD, GIANT, text=f"Action: {march} (any number of times).", ring=True)
    assert not game.do("deploy Guard 0").offered("use")
    game.do("move Guard 1", "use rules 0", "pick Guard", "use rules 0", "pick Guard")
    assert (game.at(0), game["morale"]) == (["Guard"], 18)


def test_keep_each(quiet):
    deck = character("Ox", 6), character("Imp", 2), character("Yak", 7), character("Elk", 8)
    game = quiet(
        mage("Look at the top 3 cards and keep each card with strength 6 or more."), *deck, GIANT
    )
    assert (game.do("deploy Mage 0").hand(), game.deck()) == (["Ox", "Yak"], ["Elk", "Imp"])


def test_the_top_card_discarded_is_it(quiet):
    text = (
        "Discard the top card of the deck, then give the orc -attack equal to 3 times its strength."
    )
    assert quiet(mage(text), SCOUTS, GIANT).do("deploy Mage 0").attack(0) == 99 - 12


def test_a_card_picked_from_a_pile_is_read_as_printed(quiet):
    fetch = "Destroy a character, then return a character in the discards to hand."
    mourner = mage("Has +4 defence. When this falls: lose morale equal to its defence.")
    game = quiet(mourner, hex_(fetch), GIANT)
    assert game.do("deploy Mage 0", "cast Hex", "pick Mage", "pick Mage")["morale"] == 19


def test_choose_and_adjacent_to_it(quiet):
    text = (
        "Choose an orc, then give the orc -8 attack, then give each orc adjacent to it -4 attack."
    )
    assert quiet(hex_(text), ogre(count=3)).do("cast Hex", "wall 0").attacks() == [2, 6, 10]


def test_left_and_right(quiet):
    text = "Orcs to the left have -1 attack. Orcs to the right have -2 attack."
    assert quiet(mage(text), ogre(count=3)).do("deploy Mage 1").attacks() == [9, 10, 8]


def test_the_direction_of_its_arrow(quiet):
    rider = ogre("After battle: move this in the direction of its arrow.", side="right")
    game = quiet(rider, ring=True).do("end", "fight 2")
    assert game.orcs() == ["Ogre", None, None]


def test_current_attack(quiet):
    text = "Has +3 defence against an orc with {}attack 12 or more."
    for word, defence in (("", 1), ("current ", 4)):
        game = quiet(mage(text.format(word)), ogre("Has +2 attack."))
        assert game.do("deploy Mage 0").defence(0) == defence


def test_adds_no_defence(quiet):
    game = quiet(GUARD, PAGE, ogre("Characters here with strength 2 or less add no defence."))
    assert game.do("deploy Guard 0", "deploy Page 0").defence(0) == 5


def test_can_move_n_times(quiet):
    game = quiet(mage("Can move 2 times."), GUARD, GIANT).do("deploy Mage 0", "deploy Guard 0")
    assert game.do("move Mage 1", "move Guard 1").offered("move") == {"Mage 0", "Mage 2"}
    assert not game.do("move Mage 2").offered("move")


def test_prevents(quiet):
    game = quiet(mage("Prevents 3 damage."), ogre("", 99, 10))
    assert game.do("deploy Mage 0", *FIGHT)["morale"] == 18


def test_no_casualties_in_this_battle(quiet):
    game = quiet(mage("When this wall wins: no casualties in this battle."), ogre("", 1), LATER)
    assert game.do("deploy Mage 0", *FIGHT).options == {"fight 1", "fight 2"}


def test_an_orcs_casualties_hold_in_the_battle_that_kills_it(quiet):
    game = quiet(GUARD, PAGE, ogre("+1 casualties here.", 1), LATER)
    game.do("deploy Guard 0", "deploy Page 0", *FIGHT, "casualty Page", "casualty Guard")
    assert game.discards() == ["Guard", "Page"]


def test_to_a_minimum_of(solo):
    game = solo(SCOUTS, GIANT, text="-9 draw, to a minimum of 2.", starting_draw=0)
    assert game.pass_round().hand() == ["Scout"] * 2


def test_spend_a_spell(quiet):
    game = quiet(mage("Action: spend a spell to lose 2 morale."), hex_("Lose 9 morale."), GIANT)
    game.do("deploy Mage 0", "use Mage 0", "pick Hex")
    assert (game.spells(), game["morale"]) == ([], 18)


def test_in_both_rows(quiet_coop):
    game = quiet_coop(mage("Orcs in both rows have -1 attack."), ogre(count=2))
    assert game.do("deploy Mage 1").attacks() == [9, None, None, 9, None, None]


def test_against_looks_at_the_cards_own_wall_in_either_row(quiet_coop):
    text = "Humans in both rows have +2 defence against an orc."
    game = quiet_coop(mage(text), KNIGHT, ogre(count=2))
    assert game.do("deploy Mage 1", "deploy Knight 3").defence(3) == 7


def test_your_on_a_spell_is_the_caster(quiet_coop):
    game = quiet_coop(GUARD, KNIGHT, hex_("Give each character in your row +1 defence."), GIANT)
    assert game.do("deploy Guard 0", "deploy Knight 3", "cast Hex").defences()[::3] == [6, 5]


def test_your_on_a_house_rule_is_each_player(coop):
    cards = SCOUTS, character("Serf", 1, race="human", count=9)
    game = coop(
        *cards, GIANT, text="-2 draw for each orc in your row.", starting_draw=0
    ).pass_round()
    assert (len(game.hand(0)), len(game.hand(1))) == (3, 5)


def test_your_at_a_moment_is_the_player_in_whose_row_it_happened(quiet_coop):
    text = "When a human is played: give each character in your row +1 defence."
    game = quiet_coop(GUARD, KNIGHT, GIANT, text=text)
    assert game.do("deploy Guard 0", "deploy Knight 3").defences()[::3] == [5, 6]


def test_each_player_must(quiet_coop):
    tyrant = boss(
        "Tyrant", 99, effect="When revealed: each player must spend a spell, or lose 3 morale."
    )
    game = quiet_coop(WARD, orc("Imp", 1), tyrant)
    assert game.offered("option") == {"1"}
    game.do("option 1", "option 0", "pick Ward")
    assert (game["morale"], game.spells(1)) == (17, [])


def test_each_player_may(quiet_coop):
    cards = SCOUTS, character("Serf", 1, race="human")
    game = quiet_coop(mage("Each player may draw a card."), *cards, GIANT)
    game.do("deploy Mage 0", "stop", "option 0")
    assert (game.hand(0), game.hand(1)) == ([], ["Serf"])
