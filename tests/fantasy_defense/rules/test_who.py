"""The words that say who is meant, amounts and conditions."""

from itertools import pairwise

import pytest

from tests.fantasy_defense.rules.script import (
    GIANT,
    GUARD,
    PAGE,
    SCOUTS,
    Script,
    hex_,
    mage,
    ogre,
)
from tests.fantasy_defense.sheets import boss, character, keyword, starter, walls

ARMY = (
    starter("Page", 1, tags="scout"),
    starter("Guard", 5, tags="machine, scout"),
    character("Knight", 9),
)


@pytest.fixture
def army(quiet):
    """Deploy a Page at wall 0, a Guard at 1 and a Knight at 3, then at wall 0 a Mage with a text.

    The orcs are an Ogre (10, 4) at wall 0 and a Giant (99, 4) at wall 1.
    """

    def deploy(text, **rules):
        rows = *ARMY, mage(text), ogre(tags="undead"), GIANT | {"type": "red"}, walls(4)
        game = quiet(*rows, starting_draw=1, **rules)
        return game.do("deploy Page 0", "deploy Guard 1", "deploy Knight 3", "deploy Mage 0")

    return deploy


def test_a(army):
    game = army("Destroy a character.")
    assert game.options == {"pick Page", "pick Guard", "pick Knight", "pick Mage"}
    assert game.do("pick Guard").discards() == ["Guard"]


def test_another(army):
    assert army("Destroy another character.").offered("pick") == {"Page", "Guard", "Knight"}


def test_n(army):
    game = army("Destroy 2 characters.").do("pick Page")
    assert "stop" not in game.options
    assert "end" in game.do("pick Knight").options


def test_up_to_n(army):
    assert army("Destroy up to 2 characters.").do("stop").discards() == []
    assert "end" in army("Destroy up to 2 characters.").do("pick Page", "pick Guard").options


def test_any_number_of(army):
    game = army("Destroy any number of characters.")
    assert game.do("pick Page", "pick Guard", "pick Mage", "stop").at(3) == ["Knight"]


WHO = {
    "each": ("each character", ["Guard", "Knight", "Mage", "Page"]),
    "no word": ("characters", ["Guard", "Knight", "Mage", "Page"]),
    "card": ("each card here", ["Mage", "Page"]),
    "other": ("each other character here", ["Page"]),
    "adjacent": ("each adjacent character", ["Guard"]),
    "the strongest": ("the strongest character", ["Knight"]),
    "the weakest": ("the weakest other character", ["Page"]),
    "a race": ("other elves", ["Guard", "Knight", "Page"]),
    "a name": ("each Knight", ["Knight"]),
    "a tag": ("each scout", ["Guard", "Page"]),
    "two labels": ("each machine scout", ["Guard"]),
    "non-": ("each non-scout character", ["Knight", "Mage"]),
    "starter": ("each other starter", ["Guard", "Page"]),
    "copy of this": ("each copy of this", ["Mage"]),
    "this": ("this", ["Mage"]),
    "with strength or more": ("each character with strength 5 or more", ["Guard", "Knight"]),
    "with strength or less": ("each character with strength 4 or less", ["Mage", "Page"]),
    "with defence": ("each character with defence 9 or more", ["Knight"]),
    "the rightmost": ("the rightmost character", ["Knight"]),
    "with the lowest": ("the other character with the lowest strength", ["Page"]),
    "that is at a wall with an orc": (
        "each character that is at a wall with an orc",
        ["Guard", "Mage", "Page"],
    ),
    "two filters": ("each character with strength 5 or more and defence 8 or less", ["Guard"]),
}


@pytest.mark.parametrize("word", WHO)
def test_characters_named_by(army, word):
    who, fallen = WHO[word]
    assert army(f"Destroy {who}.").discards() == fallen


ORCS = {
    "orc": ("each orc", [9, 98]),
    "the orc": ("the orc", [9, 99]),
    "a tag": ("each undead orc", [9, 99]),
    "red": ("each red orc", [10, 98]),
    "blue": ("each blue orc", [9, 99]),
    "with attack": ("each orc with attack 11 or more", [10, 98]),
    "with damage": ("each orc with damage 3 or less", [10, 99]),
    "the strongest": ("the strongest orc", [10, 98]),
}


@pytest.mark.parametrize("word", ORCS)
def test_orcs_named_by(army, word):
    who, attacks = ORCS[word]
    assert army(f"Give {who} -1 attack.").attacks()[:2] == attacks


WALLS = {
    "this wall": ("this wall", [12, 5, 0, 9]),
    "other": ("each other wall", [2, 15, 10, 19]),
    "with no": ("each wall with no orc", [2, 5, 10, 19]),
    "with a": ("each wall with a scout", [12, 15, 0, 9]),
    "with or more characters": ("each wall with 2 or more characters", [12, 5, 0, 9]),
    "with the fewest": ("the wall with the fewest characters", [2, 5, 10, 9]),
    "end": ("each end wall", [12, 5, 0, 19]),
    "inner": ("each inner wall", [2, 15, 10, 9]),
    "undefended": ("each undefended wall", [2, 5, 10, 9]),
    "that is undefended": ("each wall that is undefended", [2, 5, 10, 9]),
}


@pytest.mark.parametrize("word", WALLS)
def test_walls_named_by(army, word):
    who, defences = WALLS[word]
    assert army(f"Give {who} +10 base.").defences() == defences


def test_boss_and_an_orc_may_be_a_boss(quiet):
    game = quiet(ogre(), boss("Boss", 20), text="Orcs have +1 attack. Bosses have +2 attack.")
    assert game.attacks() == [11, 23, None]


def test_non_boss(quiet):
    game = quiet(ogre(), boss("Boss", 20), text="Non-boss orcs have +1 attack.")
    assert game.attacks() == [11, 20, None]


def test_with_base(quiet):
    text = "Give each wall with base 2 or more +10 base."
    game = quiet(walls(1, 1, "Gate"), walls(1, 2), GUARD, hex_(text), GIANT)
    assert game.do("deploy Guard 0", "cast Hex").defences() == [6, 12]


def test_a_tag_of_several_words_also_counts_by_each_word(quiet):
    text = "Siege engines have +1 defence. Engines have +2 defence."
    game = quiet(GUARD | {"tags": "siege engine"}, PAGE, GIANT, text=text)
    assert game.do("deploy Guard 0", "deploy Page 1").defences() == [8, 1, 0]


def test_a_name_on_its_own_card_is_any_copy(quiet):
    game = quiet(mage("When a Mage moves: lose 1 morale.", count=2), GIANT)
    assert game.do("deploy Mage 0", "deploy Mage 0", "move Mage 1")["morale"] == 18


def test_n_random(army):
    game = army("Destroy 2 random characters.")
    assert (len(game.discards()), game.offered("pick")) == (2, set())


def test_a_random(table_type):
    rows = [mage("Destroy a random character."), GUARD, GIANT, walls(1)]
    games = [Script(table_type(rows, ["elf"], {}, 1, number)) for number in range(12)]
    fallen = {tuple(game.do("deploy Guard 0", "deploy Mage 0").discards()) for game in games}
    assert fallen == {("Guard",), ("Mage",)}


def test_from_one_wall(army):
    game = army("Destroy up to 3 characters from one wall.")
    assert game.do("pick Page").options == {"pick Mage", "stop"}


@pytest.mark.parametrize(
    ("place", "count"), [("in hand", 1), ("in the discards", 2), ("in the deck", 7)]
)
def test_a_pile(quiet, place, count):
    text = f"Discard the top 2 cards of the deck, then lose 1 morale for each card {place}."
    assert quiet(mage(text), GUARD, SCOUTS, GIANT).do("deploy Mage 0")["morale"] == 20 - count


@pytest.mark.parametrize(
    ("words", "fallen"),
    [
        ("a counter", ["Mage", "Page"]),
        ("no counters", ["Guard", "Knight"]),
        ("2 or more counters", ["Mage"]),
    ],
)
def test_with_counters(army, words, fallen):
    marks = "Add a counter to each character here, then add a counter to this"
    assert army(f"{marks}, then destroy each character with {words}.").discards() == fallen


def test_it_is_the_card_last_chosen(army):
    game = army("Give a character +1 defence, then give it +2 defence.").do("pick Knight")
    assert game.defence(3) == 12


def test_it_is_the_card_paid(army):
    game = army("You may destroy a character to lose morale equal to its strength.")
    assert game.do("option 0", "pick Knight")["morale"] == 11


def test_it_is_nothing_when_nothing_was_chosen(army):
    game = army("Destroy up to 1 character, then lose morale equal to its strength.")
    assert game.do("stop")["morale"] == 20


def test_its_wall(army):
    game = army("Destroy a character, then move this to its wall.").do("pick Knight")
    assert game.at(3) == ["Mage"]


def test_at_its_wall(army):
    game = army("Destroy a character, then give each orc at its wall -9 attack.")
    assert game.do("pick Guard").attacks()[:2] == [10, 90]


def test_its_in_a_give_is_each_card_that_gets_it(quiet):
    game = quiet(hex_("Give each character +defence equal to its strength."), GUARD, PAGE, GIANT)
    assert game.do("deploy Guard 0", "deploy Page 1", "cast Hex").defences() == [10, 2, 0]


# Amounts

AMOUNTS = {
    "for each": ("2 morale for each scout", 4),
    "for each counts this card": ("1 morale for each character here", 2),
    "for every": ("3 morale for every 3 characters", 3),
    "at most": ("2 morale for each character, at most 5", 5),
    "equal to strength": ("morale equal to the strongest character's strength", 9),
    "equal to defence": ("morale equal to this card's defence", 3),
    "equal to attack": ("morale equal to the orc's attack", 10),
    "equal to damage": ("morale equal to the orc's damage", 4),
    "equal to base": ("morale equal to this wall's base", 6),
    "equal to the round": ("morale equal to the round", 1),
    "equal to morale": ("morale equal to morale, at most 19", 19),
    "the number of": ("morale equal to the number of elves", 4),
    "the total defence of": ("morale equal to the total defence of characters here", 4),
    "twice": ("morale equal to twice the orc's damage", 8),
    "times": ("morale equal to 3 times the orc's damage", 12),
    "half": ("morale equal to half the strongest character's strength", 4),
    "for each counter on this": ("3 morale for each counter on this", 6),
}


@pytest.mark.parametrize("word", AMOUNTS)
def test_the_amount(army, word):
    amount, lost = AMOUNTS[word]
    first = "Add 2 counters to this, then give this +2 defence, then give this wall +6 base"
    assert army(f"{first}, then lose {amount}.")["morale"] == 20 - lost


def test_for_each_card_discarded(quiet):
    text = "Discard any number of cards, then lose 3 morale for each card discarded."
    game = quiet(mage(text), PAGE | {"count": 3}, GIANT)
    assert game.do("deploy Mage 0", "discard Page", "discard Page", "stop")["morale"] == 14


@pytest.mark.parametrize(("dice", "least", "most"), [("d6", 1, 6), ("2d6", 2, 12)])
def test_dice(quiet, dice, least, most):
    game = quiet(
        ogre(f"At the end of the round: lose {dice} morale.", damage=0), morale=999, max_rounds=150
    )
    morale = [999] + [game.pass_round()["morale"] for _ in range(80)]
    losses = {before - after for before, after in pairwise(morale)}
    assert len(losses) >= 6
    assert losses <= set(range(least, most + 1))


# Conditions

CONDITIONS = {
    "morale is": ("morale is 20 or more", "morale is 19 or less"),
    "the round is": ("the round is 1", "the round is 2 or more"),
    "a die is": ("d6 is 6 or less", "2d6 is 1 or less"),
    "attack is": ("the orc's attack is 10 or less", "the orc's attack is 11 or more"),
    "there is a": ("there is a machine", "there is a machine here"),
    "there is no": ("there is no adjacent Knight", "there is no Knight"),
    "there are or more": ("there are 2 or more orcs", "there are 3 or more orcs"),
    "there are or fewer": ("there are 4 or fewer elves", "there are 3 or fewer elves"),
    "is more than": (
        "morale is more than the orc's attack",
        "morale is more than twice the orc's attack",
    ),
    "is less than": (
        "the orc's attack is less than morale",
        "the orc's attack is less than half morale",
    ),
    "is at least": (
        "morale is at least twice the orc's attack",
        "the orc's attack is at least morale",
    ),
    "is at most": (
        "morale is at most twice the orc's attack",
        "morale is at most the orc's attack",
    ),
    "is equal to": (
        "morale is equal to twice the orc's attack",
        "morale is equal to the orc's attack",
    ),
    "the round is odd": ("the round is odd", "the round is even"),
    "and": ("there is an orc and morale is 20", "there is an orc and morale is 19"),
}


@pytest.mark.parametrize("word", CONDITIONS)
def test_the_condition(army, word):
    holds, fails = (army(f"If {words}, lose 1 morale.") for words in CONDITIONS[word])
    assert (holds["morale"], fails["morale"]) == (19, 20)


def test_this_has_n_or_more_counters(quiet):
    text = "After battle: add a counter to this. Has +5 attack while this has 2 or more counters."
    game = quiet(ogre(text))
    assert [game.pass_round().attack(0) for _ in range(2)] == [10, 15]


def test_this_is_alone(quiet):
    game = quiet(mage("Has +3 defence while this is alone."), PAGE, GIANT)
    assert (game.do("deploy Mage 0").defence(0), game.do("deploy Page 0").defence(0)) == (4, 2)


def test_your_hand_is_empty(quiet):
    game = quiet(mage("Has +3 defence while your hand is empty."), PAGE, GIANT)
    assert [game.do("deploy Mage 0").defence(0), game.do("deploy Page 1").defence(0)] == [1, 4]


def test_the_orc_is_a_boss(quiet):
    game = quiet(mage("If the orc is a boss, lose 1 morale.", count=2), ogre(), boss("Boss", 20))
    assert [game.do(f"deploy Mage {wall}")["morale"] for wall in (0, 1)] == [20, 19]


def test_against(quiet):
    game = quiet(mage("Has +6 defence against a boss.", count=3), ogre(), boss("Boss", 20))
    assert game.do("deploy Mage 0", "deploy Mage 1", "deploy Mage 2").defences() == [1, 7, 1]


def test_while(quiet):
    game = quiet(mage("While morale is 16 or less, has +3 defence."), GIANT).do("deploy Mage 2")
    assert (game.defence(2), game.pass_round().defence(2)) == (1, 4)


# The shape of an ability


def test_otherwise(army):
    assert army("If morale is 5 or less, lose 1 morale, otherwise lose 2 morale.")["morale"] == 18


def test_you_may(army):
    game = army("You may lose 1 morale.")
    assert game.options == {"option 0", "stop"}
    assert game.do("stop")["morale"] == 20


def test_otherwise_after_you_may(army):
    text = "You may destroy this, otherwise lose 2 morale."
    assert [army(text).do(choice)["morale"] for choice in ("option 0", "stop")] == [20, 18]


def test_or_binds_more_loosely_than_then(army):
    text = "Lose 1 morale, then lose 2 morale, or lose 4 morale, then lose 8 morale."
    assert [army(text).do(f"option {branch}")["morale"] for branch in (0, 1)] == [17, 8]


def test_a_keyword_takes_a_number_and_may_use_another(quiet):
    words = keyword("Tough N", "Has +N defence."), keyword("Veteran", "Tough 2. Cannot move.")
    game = quiet(mage("Veteran. Tough 4."), GIANT, *words).do("deploy Mage 0")
    assert (game.defence(0), game.options) == (7, {"end"})


def test_house_rules_may_be_a_list(quiet):
    assert quiet(ogre(), text=["Orcs have +1 attack.", "Orcs have +2 attack."]).attack(0) == 13
