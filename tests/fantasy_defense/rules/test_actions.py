"""The actions, costs and lasting statements of the ability language."""

import pytest

from tests.fantasy_defense.rules.script import (
    GIANT,
    GUARD,
    LATER,
    PAGE,
    SCOUTS,
    hex_,
    mage,
    ogre,
)
from tests.fantasy_defense.sheets import character, orc, starter, walls

DECK = character("Archer", 2), character("Knight", 9), character("Scout", 4)

# Cards


def test_draw(quiet):
    assert quiet(hex_("Draw 2 cards."), *DECK, GIANT).do("cast Hex").hand() == ["Archer", "Knight"]


def test_discard(quiet):
    game = quiet(hex_("Discard a card."), GUARD, PAGE, GIANT).do("cast Hex")
    assert game.options == {"discard Guard", "discard Page"}
    assert game.do("discard Page").discards() == ["Page"]


def test_discard_a_card_of_a_kind(quiet):
    game = quiet(hex_("Discard a machine."), GUARD | {"tags": "machine"}, PAGE, GIANT)
    assert game.do("cast Hex").options == {"discard Guard"}


def test_discard_a_random_card(quiet):
    game = quiet(hex_("Discard a random card."), GUARD, PAGE, GIANT).do("cast Hex")
    assert (len(game.hand()), len(game.discards()), game.offered("discard")) == (1, 1, set())


def test_discard_your_hand(quiet):
    assert quiet(hex_("Discard your hand."), GUARD, PAGE, GIANT).do("cast Hex").hand() == []


def test_discard_the_top(quiet):
    game = quiet(hex_("Discard the top 2 cards of the deck."), *DECK, GIANT).do("cast Hex")
    assert (game.discards(), game.deck()) == (["Archer", "Knight"], ["Scout"])


def test_look_at_the_top_and_keep(quiet):
    game = quiet(hex_("Look at the top 2 cards and keep 1."), *DECK, GIANT).do("cast Hex")
    assert game.options == {"pick Archer", "pick Knight"}
    assert (game.do("pick Knight").hand(), game.deck()) == (["Knight"], ["Scout", "Archer"])


def test_destroy(quiet):
    game = quiet(GUARD, PAGE, ogre("Before battle: destroy the strongest character here."))
    game.do("deploy Guard 0", "deploy Page 0", "end", "fight 0")
    assert (game.discards(), game.options) == (["Guard"], {"casualty Page"})


def test_return_to_hand(quiet):
    game = quiet(mage("When this falls: return this to hand."), GIANT).do("deploy Mage 0")
    assert game.pass_round().hand() == ["Mage"]


@pytest.mark.parametrize(("end", "place"), [("on top of", 0), ("at the bottom of", 3)])
def test_put(quiet, end, place):
    game = quiet(mage(f"Put this {end} the deck."), *DECK, GIANT).do("deploy Mage 0")
    assert game.deck().index("Mage") == place


def test_deploy_plays_the_card(quiet):
    game = quiet(mage("Deploy a character here."), starter("Imp", 2, "Lose 3 morale."), GIANT)
    game.do("deploy Mage 1", "pick Imp")
    assert (game.at(1), game["morale"]) == (["Imp", "Mage"], 17)


def test_ready(quiet):
    game = quiet(mage("Ready a spell."), hex_("Lose 1 morale."), GIANT)
    assert game.do("cast Hex", "deploy Mage 0", "pick Hex").spells() == ["Hex"]


@pytest.mark.parametrize(("who", "hands"), [("Your partner", [0, 1]), ("Each player", [1, 1])])
def test_your_partner_and_each_player(quiet_coop, who, hands):
    decks = SCOUTS, SCOUTS | {"faction": "human"}
    game = quiet_coop(mage(f"{who} draws a card."), *decks, GIANT).do("deploy Mage 0")
    assert [len(game.hand(seat)) for seat in (0, 1)] == hands


def test_there_is_no_partner_in_solo(quiet):
    assert quiet(hex_("Your partner draws a card."), SCOUTS, GIANT).options == {"end"}


# Walls


def test_move_here(quiet):
    game = quiet(mage("Move a character here."), GUARD, PAGE, GIANT)
    game.do("deploy Guard 0", "deploy Page 2", "deploy Mage 2")
    assert game.options == {"pick Guard"}
    assert game.do("pick Guard").defences() == [0, 0, 7]


def test_move_to_an_adjacent_wall(quiet):
    game = quiet(mage("Move another character to an adjacent wall."), GUARD, GIANT, walls(4))
    assert game.do("deploy Guard 2", "deploy Mage 0", "pick Guard").options == {"wall 1", "wall 3"}


def test_move_to_any_other_wall(quiet):
    game = quiet(mage("Move this to a wall with no orc."), ogre(count=2))
    assert game.do("deploy Mage 0").options == {"wall 2"}


def test_move_to_the_weakest_wall(quiet):
    tiles = walls(1, 0, "Ditch"), walls(1, 3, "Tower"), walls(1, 2, "Gate")
    game = quiet(mage("Move this to the weakest wall."), GIANT, *tiles)
    assert game.do("deploy Mage 0").at(2) == ["Mage"]


def test_shield(quiet):
    game = quiet(mage("Shield each adjacent wall."), ogre(count=3))
    assert game.do("deploy Mage 1", "end").options == {"fight 1"}


@pytest.mark.parametrize(("amount", "morale"), [(3, 17), ("all", 20)])
def test_prevent(quiet, amount, morale):
    game = quiet(hex_(f"Prevent {amount} damage."), ogre(damage=6)).do("cast Hex", "wall 0")
    assert game.pass_round()["morale"] == morale
    assert game.pass_round()["morale"] == morale - 6


def test_prevent_at_each_wall(quiet):
    game = quiet(hex_("Prevent 3 damage at each wall."), ogre(count=3)).do("cast Hex")
    assert game.pass_round()["morale"] == 20 - 3 * (4 - 3)


# Orcs


def test_kill(quiet):
    game = quiet(hex_("Kill an orc."), ogre(count=2)).do("cast Hex", "wall 1")
    assert game.orcs() == ["Ogre", None, None]


def test_repel(quiet):
    game = quiet(hex_("Repel each orc."), ogre(), GIANT).do("cast Hex")
    assert game.orc_deck() == ["Giant", "Ogre"]


@pytest.mark.parametrize(("verb", "attack"), [("Halve", 14), ("Round down", 20)])
def test_halve_and_round_down(quiet, verb, attack):
    game = quiet(hex_(f"{verb} an orc's attack."), ogre(attack=29)).do("cast Hex", "wall 0")
    assert (game.attack(0), game.pass_round().attack(0)) == (attack, 29)


def test_swap(quiet):
    game = quiet(hex_("Swap 2 orcs."), ogre(), GIANT).do("cast Hex", "wall 1")
    assert game.options == {"wall 0"}
    assert game.do("wall 0").orcs() == ["Giant", "Ogre", None]


def test_swap_with(quiet):
    game = quiet(ogre("Before the battles: swap this with an adjacent orc."), GIANT)
    assert game.do("end", "wall 1").orcs() == ["Giant", "Ogre", None]


def test_reveal_more_orcs(quiet):
    game = quiet(ogre("When revealed: reveal 1 more orc."), LATER, orcs_per_round=1)
    assert game.orcs() == ["Ogre", "Later", None]


def test_look_at_the_next_orcs(quiet):
    # The orcs stay known, so a second look would change nothing.
    game = quiet(hex_("Look at the next 2 orcs.", count=2), LATER).do("cast Hex")
    assert game.options == {"end"}


def test_reorder(quiet):
    orcs = [orc(name, 9) for name in ("Ogre", "Imp", "Troll", "Brute")]
    game = quiet(hex_("Reorder the next 3 orcs."), *orcs, orcs_per_round=1).do("cast Hex")
    assert game.do("next Brute").options == {"next Imp", "next Troll"}
    assert game.do("next Troll").orc_deck() == ["Brute", "Troll", "Imp"]


# Numbers


def test_gain_and_lose_morale(quiet):
    assert quiet(hex_("Lose 5 morale, then gain 2 morale."), GIANT).do("cast Hex")["morale"] == 17


@pytest.mark.parametrize(("lasts", "later"), [("", 5), (" this round", 1)])
def test_give_defence(quiet, lasts, later):
    game = quiet(mage(f"When played: give this +4 defence{lasts}."), GIANT).do("deploy Mage 2")
    assert (game.defence(2), game.pass_round().defence(2)) == (5, later)


def test_give_attack_damage_and_base(quiet):
    text = "Give the orc -3 attack, then give the orc +2 damage, then give this wall +4 base."
    game = quiet(mage(text), ogre()).do("deploy Mage 0")
    assert (game.attack(0), game.damage(0), game.defence(0)) == (7, 6, 5)


@pytest.mark.parametrize(("removed", "left"), [(2, {"Mage": 1}), (5, {}), ("all", {})])
def test_add_and_remove_counters(quiet, removed, left):
    game = quiet(mage(f"Add 3 counters to this, then remove {removed} counters from this."), GIANT)
    assert game.do("deploy Mage 0").counters(0) == left


@pytest.mark.parametrize(("verb", "result"), [("Win", "won"), ("Lose", "lost")])
def test_win_and_lose_the_game(quiet, verb, result):
    assert quiet(hex_(f"{verb} the game."), GIANT).do("cast Hex")["result"] == result


COSTS = {
    "lose": ("lose 2 morale", [], lambda game: game["morale"] == 18),
    "discard": ("discard a card", ["discard Page"], lambda game: game.discards() == ["Page"]),
    "destroy": ("destroy this", [], lambda game: game.discards() == ["Mage"]),
    "remove": ("remove a counter from this", [], lambda game: game.counters(0) == {}),
    "return": ("return this to hand", [], lambda game: game.hand() == ["Mage", "Page"]),
}


@pytest.mark.parametrize("word", COSTS)
def test_the_cost(quiet, word):
    cost, choices, is_paid = COSTS[word]
    text = f"When played: add a counter to this. Action: you may {cost} to give the orc -3 attack."
    game = quiet(mage(text), PAGE, ogre()).do("deploy Mage 0")
    assert not is_paid(game)
    assert is_paid(game.do("use Mage 1", *choices))
    assert game.attack(0) == 7


# Lasting statements


def test_has_holds_while_the_card_is_in_play(quiet):
    game = quiet(mage("Other characters here have +2 defence."), GUARD, GIANT)
    assert game.do("deploy Guard 1", "deploy Mage 1").defences() == [0, 8, 0]
    assert game.do("move Mage 2").defences() == [0, 5, 1]


def test_double(quiet):
    game = quiet(
        GUARD,
        ogre("Has double attack and has double damage."),
        walls(1, 2),
        text="Walls have double base. Characters have double defence.",
    )
    assert (game.attack(0), game.damage(0), game.do("deploy Guard 0").defence(0)) == (20, 8, 14)


def test_base_is(quiet):
    assert quiet(ogre("This wall's base is 0."), walls(2, 3)).defences() == [0, 3]


def test_attack_is(quiet):
    assert quiet(mage("The orc's attack is 4."), GIANT).do("deploy Mage 0").attack(0) == 4


def test_holds_at_most(quiet):
    game = quiet(GUARD, PAGE, ogre("This wall holds at most 1 character."), walls(2))
    assert game.do("deploy Guard 0").offered("deploy") == {"Page 1"}
    assert game.do("deploy Page 1").offered("move") == {"Guard 1"}


def test_cannot_move(quiet):
    assert quiet(mage("Cannot move."), GIANT).do("deploy Mage 0").options == {"end"}


@pytest.mark.parametrize(("verb", "casualty"), [("Cannot", "Guard"), ("Must", "Mage")])
def test_cannot_and_must_be_the_casualty(quiet, verb, casualty):
    game = quiet(mage(f"{verb} be the casualty."), GUARD, GIANT)
    game.do("deploy Mage 0", "deploy Guard 0", "end", "fight 0")
    assert game.offered("casualty") == {casualty}


def test_survives(quiet):
    game = quiet(mage("Survives 2."), GIANT).do("deploy Mage 0")
    assert [game.pass_round().at(0) for _ in range(3)] == [["Mage"], ["Mage"], []]


@pytest.mark.parametrize(("text", "attack"), [("Immune.", 10), ("Immune to spells.", 5)])
def test_immune_and_immune_to_spells(quiet, text, attack):
    game = quiet(hex_("slay 10"), mage("halve"), ogre(text))
    assert (game.offered("cast"), game.do("deploy Mage 0").attack(0)) == (set(), attack)


def test_spells_cannot_be_cast(quiet):
    game = quiet(hex_("Lose 1 morale."), mage("repel"), ogre("Spells cannot be cast."))
    assert (game.offered("cast"), game.do("deploy Mage 0").offered("cast")) == (set(), {"Hex"})


def test_cannot_be_readied(quiet):
    game = quiet(hex_("Lose 1 morale. Cannot be readied."), mage("Ready a spell."), GIANT)
    assert game.do("cast Hex", "deploy Mage 0").offered("pick") == set()


def test_play_only_if(quiet):
    cards = (
        mage("Play only if there is an orc here."),
        hex_("Lose 1 morale. Play only if there is an elf."),
    )
    game = quiet(*cards, GIANT)
    assert game.options == {"deploy Mage 0", "end"}
    assert game.do("deploy Mage 0").offered("cast") == {"Hex"}


# Rules


@pytest.mark.parametrize(
    ("lasts", "hands"), [("", [2, 4, 6]), (" this round", [2, 2, 2]), (" next round", [0, 2, 2])]
)
def test_the_rule_draw(quiet, lasts, hands):
    game = quiet(mage(f"{'When played: ' * bool(lasts)}+2 draw{lasts}."), SCOUTS, GIANT)
    game.do("deploy Mage 2")
    assert [len(game.pass_round().hand()) for _ in range(3)] == hands


def test_the_rule_hand_limit(solo):
    game = solo(GUARD, PAGE, ogre("-1 hand limit."))
    assert ("end" in game.options, "end" in game.do("deploy Page 0").options) == (False, True)


def test_the_rule_hand_limit_this_round(quiet):
    game = quiet(PAGE, hex_("+1 hand limit this round."), GIANT, hand_limit=0).do("cast Hex")
    assert ["end" in game.options, "end" in game.pass_round().options] == [True, False]


def test_the_rule_moves(quiet):
    game = quiet(mage("+1 moves."), GIANT).do("deploy Mage 0", "move Mage 1", "move Mage 2")
    assert game.options == {"end"}


@pytest.mark.parametrize(("rule", "left"), [("casualties", [1, 1]), ("casualties here", [1, 2])])
def test_the_rule_casualties(quiet, rule, left):
    game = quiet(PAGE | {"count": 6}, ogre(f"+1 {rule}."), GIANT)
    game.do(*["deploy Page 0", "deploy Page 1"] * 3).pass_round()
    assert game.defences()[:2] == left


def test_no_casualties_next_round(quiet):
    game = quiet(PAGE | {"count": 3}, hex_("No casualties next round."), GIANT)
    game.do(*["deploy Page 0"] * 3, "cast Hex")
    assert [len(game.pass_round().at(0)) for _ in range(3)] == [2, 2, 1]


def test_the_rule_orcs_per_round(quiet):
    game = quiet(
        ogre("When revealed: +2 orcs per round next round."), LATER, walls(7), orcs_per_round=1
    )
    assert [7 - game.pass_round().orcs().count(None) for _ in range(2)] == [4, 5]
