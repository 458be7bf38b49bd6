"""Positions, prices, later moments of spells, comparisons, killed orcs, and their rulings."""

import pytest

from tests.fantasy_defense.rules.script import GIANT, GUARD, LATER, PAGE, SCOUTS, hex_, mage, ogre
from tests.fantasy_defense.sheets import boss, character, orc, spell, starter, walls

FIGHT = "end", "fight 0"
THREE = character("Ox", 6), character("Imp", 2), character("Yak", 7)
DRAGON = boss("Dragon", 30, 4)

# Positions and the past


@pytest.mark.parametrize(
    ("trait", "bases"),
    [
        ("is at an end", [1, 0, 0, 1]),
        ("is not at an end", [0, 1, 1, 0]),
        ("is at the left end", [1, 0, 0, 0]),
        ("is at the right end", [0, 0, 0, 1]),
        ("is at the centre", [0, 1, 1, 0]),
        ("is undefended", [1, 1, 1, 1]),
    ],
)
def test_positions(quiet, trait, bases):
    text = f"Each wall that {trait} has +1 base."
    assert quiet(walls(4, 0), GIANT, text=text, ring=True).defences() == bases


def test_moved_this_round(quiet):
    game = quiet(mage("Has +4 defence while this moved this round."), ogre("", 99, 0))
    base = game.defence(2)
    assert game.do("deploy Mage 1").defence(1) == base + 1
    assert game.do("move Mage 2").defence(2) == base + 5
    assert game.pass_round().defence(2) == base + 1


def test_played_this_round(quiet):
    text = "Before the battles: shield each orc that was played this round."
    game = quiet(GIANT, text=text).do("end")
    assert (game["round"], game["morale"]) == (2, 20)
    assert game.pass_round()["morale"] == 16


def test_fought_this_round(quiet):
    text = "At the end of the round: return each character that did not fight this round to hand."
    game = quiet(GUARD, PAGE, GIANT, text=text, casualties=0)
    assert game.do("deploy Guard 0", "deploy Page 1", *FIGHT).hand() == ["Page"]


def test_at_a_wall_with_no_orc(quiet):
    text = "Destroy each character that is at a wall with no orc."
    game = quiet(GUARD, PAGE, hex_(text), GIANT).do("deploy Guard 0", "deploy Page 1", "cast Hex")
    assert game.discards() == ["Page"]


def test_leftmost_and_fewest(quiet):
    text = "Kill the leftmost orc, then give the wall with the most characters +9 base."
    game = quiet(PAGE, hex_(text), ogre(count=2), LATER, orcs_per_round=2).do("deploy Page 2")
    before = game.defence(2)
    assert game.do("cast Hex").orcs() == [None, "Ogre", None]
    assert game.defence(2) == before + 9


def test_at_each_wall(quiet):
    rows = GUARD, PAGE, mage(""), hex_("Destroy the weakest character at each wall."), GIANT
    game = quiet(*rows).do("deploy Guard 0", "deploy Page 0", "deploy Mage 2", "cast Hex")
    assert game.discards() == ["Mage", "Page"]


def test_the_next_free_wall(quiet):
    warg = ogre("At the end of the round: move this to the next free wall to the right.", 99, 0)
    assert quiet(warg, orc("Giant", 99, 0)).pass_round().orcs() == [None, "Giant", "Ogre"]


# Deploying and moving


def test_to_play_this(quiet):
    sellsword = mage("To play this: discard a card.")
    assert not quiet(sellsword, GIANT).offered("deploy")
    game = quiet(sellsword, PAGE, GIANT).do("deploy Mage 1")
    assert (game.options, game.at(1)) == ({"discard Page"}, [])
    assert game.do("discard Page").at(1) == ["Mage"]


def test_an_abilitys_deploy_pays_no_price(quiet):
    game = quiet(mage("To play this: lose 2 morale."), hex_("Deploy a card."), GIANT)
    assert game.do("cast Hex", "pick Mage", "wall 1")["morale"] == 20


def test_cannot_be_deployed(quiet):
    text = "Characters with strength 5 or more cannot be deployed to a wall that is at an end."
    game = quiet(GUARD, PAGE, GIANT, text=text)
    assert game.offered("deploy") == {"Guard 1", "Page 0", "Page 1", "Page 2"}
    assert game.do("deploy Guard 1").offered("move") == {"Guard 0", "Guard 2"}


def test_can_move_to_any_wall(quiet):
    game = quiet(mage("Can move to any wall."), GIANT).do("deploy Mage 0")
    assert game.offered("move") == {"Mage 1", "Mage 2"}
    assert not game.do("move Mage 2").offered("move")


def test_swap_characters_needs_no_room(quiet):
    rows, text = (GUARD, PAGE, hex_("Swap 2 characters."), GIANT), "Walls hold at most 1 character."
    game = quiet(*rows, text=text).do("deploy Guard 0", "deploy Page 2", "cast Hex", "pick Page")
    assert (game.do("pick Guard").at(0), game.at(2)) == (["Page"], ["Guard"])


def test_pass(quiet_coop):
    game = quiet_coop(mage("Pass a card to your partner, then deploy it."), PAGE, GIANT)
    assert game.do("deploy Mage 0", "pick Page", "wall 4").at(4) == ["Page"]


# Tests and amounts


@pytest.mark.parametrize(("top", "morale"), [(2, 19), (6, 15)])
def test_then_if(quiet, top, morale):
    text = (
        "Discard the top card of the deck, then if its strength is 3 or less, lose 1 morale, "
        "then if its strength is 4 or more, lose 2 morale and lose 3 morale."
    )
    assert quiet(mage(text), character("Ox", top), GIANT).do("deploy Mage 0")["morale"] == morale


def test_it_is_a_kind(quiet):
    text = "When a character is played: if it is a Page, lose 1 morale."
    game = quiet(GUARD, PAGE, GIANT, text=text)
    assert game.do("deploy Guard 0")["morale"] == 20
    assert game.do("deploy Page 0")["morale"] == 19


@pytest.mark.parametrize(("attack", "left"), [(12, None), (13, "Ogre")])
def test_comparing_with_the_total_discarded(quiet, attack, left):
    text = (
        "Destroy each character here, then if the orc's attack is at most twice the total "
        "defence discarded, kill the orc."
    )
    game = quiet(GUARD, PAGE, hex_(text), ogre("", attack), LATER, orcs_per_round=1)
    assert game.do("deploy Guard 0", "deploy Page 0", "cast Hex", "wall 0").orcs()[0] == left


def test_is_equal_to_the_total(quiet):
    text = "This card's attack is equal to the total attack of other orcs."
    assert quiet(ogre(text), orc("Imp", 7, 1, count=2)).attack(0) == 14


def test_the_margin(quiet):
    rows = walls(3, 0), GUARD, ogre("", 2), LATER
    game = quiet(*rows, text="When this wall wins: lose morale equal to the margin.")
    assert game.do("deploy Guard 0", *FIGHT)["morale"] == 17


@pytest.mark.parametrize(("attack", "morale"), [(8, 20), (9, 16)])
def test_loses_by(quiet, attack, morale):
    text = "When this wall loses by 4 or more: lose morale equal to the margin."
    game = quiet(GUARD, ogre("", attack, 0), text=text)
    assert game.do("deploy Guard 0", *FIGHT)["morale"] == morale


def test_half_rounded_up(quiet):
    game = quiet(GUARD, ogre("Characters have -defence equal to half its defence, rounded up."))
    assert game.do("deploy Guard 0").defence(0) == 2


def test_morale_cannot_be_gained_not_even_for_killing_its_card(quiet):
    rows = hex_("Lose 5 morale, then gain 1 morale, then kill an orc, then gain 2 morale."), LATER
    game = quiet(ogre("Morale cannot be gained."), *rows, kill_morale=1)
    assert game.do("cast Hex", "wall 0")["morale"] == 17


def test_missing_morale_and_spent_spells(quiet):
    text = "Has +1 attack for each missing morale. Has +10 attack for each spent spell."
    assert quiet(hex_("Lose 3 morale."), ogre(text)).do("cast Hex").attack(0) == 23


def test_odd_and_even_rounds(quiet):
    game = quiet(ogre("Has +5 attack while the round is even."))
    assert [game.attack(0), game.pass_round().attack(0), game.pass_round().attack(0)] == [
        10,
        15,
        10,
    ]


# How long a change lasts


@pytest.mark.parametrize(
    ("span", "attacks"),
    [("next round", [10, 7, 10]), ("until the end of next round", [7, 7, 10])],
)
def test_a_change_next_round(quiet, span, attacks):
    game = quiet(hex_(f"Give each orc -3 attack {span}."), ogre()).do("cast Hex")
    assert [game.attack(0), game.pass_round().attack(0), game.pass_round().attack(0)] == attacks


@pytest.mark.parametrize(
    ("span", "hands"), [("the round after next", [0, 0, 1, 1]), ("permanently", [1, 2, 3, 4])]
)
def test_a_rule_changed_for_later(quiet, span, hands):
    game = quiet(hex_(f"+1 draw {span}."), SCOUTS, ogre("", 99, 0)).do("cast Hex")
    assert [len(game.pass_round().hand()) for _ in hands] == hands


def test_a_battle_at_another_wall_and_in_this_battle(quiet):
    text = "Before battle at an adjacent wall: give it +9 base in this battle."
    game = quiet(walls(3, 0), mage(text), PAGE, ogre(), LATER).do("deploy Mage 1", "deploy Page 0")
    assert (game.do(*FIGHT).orcs()[0], game.defence(0)) == (None, 10)
    assert game.do("casualty Page").defence(0) == 0


# Moments


def test_after_the_invasion(quiet):
    assert (
        quiet(ogre(count=3), text="After the invasion: lose 1 morale for each orc.")["morale"] == 17
    )


def test_when_morale_is_lost(quiet):
    game = quiet(GIANT, SCOUTS, text="When morale is lost: draw a card.")
    assert game.do(*FIGHT).hand() == ["Scout"]


def test_the_first_time_is_spent_whatever_comes_of_it(quiet):
    text = "When a character is played: you may lose 1 morale (first time each round)."
    game = quiet(GUARD, PAGE, GIANT, text=text).do("deploy Guard 0", "stop", "deploy Page 0")
    assert "end" in game.options


@pytest.mark.parametrize(
    ("span", "morale"),
    [("This round", [19, 19, 19]), ("Next round", [20, 19, 19]), ("From now on", [19, 18, 17])],
)
def test_a_spell_hears_a_moment_after_its_casting(quiet, span, morale):
    game = quiet(hex_(f"{span}, when this wall loses: lose 1 morale."), ogre("", 99, 0))
    assert game.pass_round().do("cast Hex")["morale"] == 20
    assert [game.pass_round()["morale"] for _ in morale] == morale


def test_a_spell_never_hears_its_own_casting(quiet):
    rows = hex_("This round, when a spell is cast: lose 5 morale."), spell("Jinx", "Lose 1 morale.")
    game = quiet(*rows, GIANT)
    assert game.do("cast Hex")["morale"] == 20
    assert game.do("cast Jinx")["morale"] == 14


def test_you_may_cast_this(quiet):
    rows = hex_("Before battle: you may cast this to prevent all damage."), GIANT
    assert not quiet(*rows).offered("cast")
    game = quiet(*rows).do(*FIGHT, "option 0")
    assert (game["morale"], game.spells()) == (20, [])
    assert quiet(*rows, text="Spells cannot be cast.").do(*FIGHT)["morale"] == 16


def test_ready_this(quiet):
    game = quiet(hex_("Lose 1 morale. When a character is played: ready this."), PAGE, GIANT)
    assert game.do("cast Hex").spells() == []
    assert game.do("deploy Page 0").spells() == ["Hex"]


# Battles


@pytest.mark.parametrize(("which", "falls"), [("strongest", "Mage"), ("weakest", "Page")])
def test_the_casualty_goes_by_current_defence_and_beats_must(quiet, which, falls):
    rows = starter("Guard", 5, "martyr"), PAGE, mage("Has +9 defence.")
    game = quiet(*rows, ogre(f"The {which} character here must be the casualty.", 9), LATER)
    game.do("deploy Guard 0", "deploy Page 0", "deploy Mage 0", *FIGHT)
    assert game.options == {f"casualty {falls}"}


def test_a_random_casualty(quiet):
    game = quiet(GUARD, PAGE, ogre("The casualty here is a random character.", 99))
    game.do("deploy Guard 0", "deploy Page 0", *FIGHT)
    assert (game["round"], len(game.discards())) == (2, 1)


def test_cannot_be_the_casualty_this_round(quiet):
    game = quiet(PAGE, hex_("Each character cannot be the casualty this round."), GIANT)
    assert game.do("deploy Page 0", "cast Hex").pass_round().at(0) == ["Page"]
    assert game.pass_round().at(0) == []


def test_cannot_be_beaten(quiet):
    game = quiet(GUARD, hex_("slay 5"), ogre("Cannot be beaten.", 1)).do("deploy Guard 0")
    assert (game.pass_round()["morale"], game.orcs()[0]) == (18, "Ogre")
    assert game.do("cast Hex", "wall 0")["result"] == "won"


def test_fight_this_battle_again(quiet):
    game = quiet(ogre("After battle: fight this battle again (once a round)."))
    assert game.pass_round()["morale"] == 12


def test_even_if_immune(quiet):
    rows = hex_("Give each orc -5 attack (even if immune)."), DRAGON
    assert quiet(*rows).do("cast Hex").attack(0) == 25
    moat = walls(3) | {"effect": "Each orc here has -2 damage (even if immune)."}
    assert quiet(moat, DRAGON).damage(0) == 2


def test_immunity_and_survival_given_to_others(quiet):
    shaman = ogre("Each adjacent orc is immune. Each other orc survives 1.")
    game = quiet(hex_("Kill each orc."), orc("Imp", 1, 1, count=2), shaman).do("cast Hex")
    assert game.orcs() == ["Imp", "Imp", None]


# Piles


def test_killed_orcs(quiet):
    text = (
        "At the end of the round: lose 1 morale for each orc killed this round. "
        "Orcs have +1 attack for each killed orc. Orcs have +1 damage for each orc in the orc deck."
    )
    game = quiet(hex_("Kill an orc."), ogre("", 10, 0, count=2), text=text)
    assert game.do("cast Hex", "wall 0").attack(1) == 11
    assert [game.pass_round()["morale"], game.pass_round()["morale"]] == [19, 19]


def test_killed_orcs_come_back(quiet):
    text = "Kill an orc, then put 2 random killed orcs on top of the orc deck."
    assert quiet(hex_(text), ogre(), GIANT).do("cast Hex", "wall 0").orc_deck() == ["Ogre"]
    revenant = ogre("When this dies: put this on top of the orc deck.")
    game = quiet(hex_("Kill an orc."), revenant, GIANT)
    assert game.do("cast Hex", "wall 0").orc_deck() == ["Ogre"]


def test_reorder_the_top_cards(quiet):
    game = quiet(mage("Reorder the top 3 cards of the deck."), *THREE, GIANT)
    assert game.do("deploy Mage 0", "pick Yak", "pick Imp").deck() == ["Yak", "Imp", "Ox"]


def test_and_discard_the_rest(quiet):
    game = quiet(mage("Look at the top 2 cards and keep 1 and discard the rest."), *THREE, GIANT)
    assert (game.do("deploy Mage 0", "pick Imp").discards(), game.deck()) == (["Ox"], ["Yak"])


def test_shuffle_into_the_deck(quiet):
    game = quiet(mage("Shuffle each character in hand into the deck."), PAGE, *THREE, GIANT)
    assert sorted(game.do("deploy Mage 0").deck()) == ["Imp", "Ox", "Page", "Yak"]
