"""The solver against games worked out by hand, and the puzzles against the solver."""

from fractions import Fraction
from random import Random

import pytest

from tests.fantasy_defense.bots.puzzles import PUZZLES
from tests.fantasy_defense.bots.solver import TooLarge, perfect_win_rate
from tests.fantasy_defense.reference.game import ReferenceGame
from tests.fantasy_defense.sheets import Scenario, character, orc, spell, starter, walls
from tests.fantasy_defense.small_sheets import small_sheet

KNIGHT = character("Knight", 10)
PAGES = character("Page", 0, count=2)


def solve(*rows, **rules):
    rules = {"morale": 1, "starting_draw": 0, "orcs_per_round": 1, **rules}
    return perfect_win_rate(Scenario(list(rows), ["elf"], rules))


@pytest.mark.parametrize("back", ["red", "boss"])
def test_perfect_play_cannot_see_which_orc_comes_next(back):
    # The Storm clears the first round. Two orcs then take walls 0 and 1 in either order, and
    # the guards, who can neither wait nor move, must already stand at the right ones.
    cards = spell("Storm", "slay 1"), starter("Knight", 9), starter("Squire", 5), walls(2)
    orcs = orc("Imp", 1), orc("Brute", 9, back=back), orc("Goblin", 5, back=back)
    assert solve(*cards, *orcs, orcs_per_round=[1, 2], moves=0, hand_limit=0) == Fraction(1, 2)
    assert solve(*cards, *orcs, orcs_per_round=[1, 2], moves=0, hand_limit=2) == 1


def test_perfect_play_cannot_see_the_next_card():
    # The Sentry picks its wall before it draws. At the Grunt it needs the Witch, who halves the
    # Brute. At the Brute it needs the Sharpshooter, who slays the Grunt.
    cards = starter("Sentry", 2, "draw 1"), starter("Archer", 10), walls(2)
    deck = character("Sharpshooter", 0, "slay 2"), character("Witch", 0, "halve")
    orcs = orc("Grunt", 2), orc("Brute", 12)
    assert solve(*cards, *deck, *orcs, orcs_per_round=2, moves=0) == Fraction(1, 2)
    assert solve(*cards, *deck, *orcs, orcs_per_round=2, moves=1) == 1


def test_perfect_play_decides_after_seeing_its_hand():
    # It keeps the Knight, drawn a third of the time, and otherwise draws again.
    rate = solve(KNIGHT, PAGES, orc("Grunt", 10), walls(1), starting_draw=1, mulligans=1)
    assert rate == Fraction(1, 3) + Fraction(2, 3) * Fraction(1, 3)


def test_a_recycled_card_lies_under_the_unseen_ones():
    # The Druid kills an orc and is recycled under the two Pages that are left by then.
    def rate(cards):
        race = starter("Druid", 10, "martyr"), spell("Rite", f"recycle 1 + draw {cards}")
        return solve(*race, PAGES | {"count": 3}, orc("Grunt", 10, count=2), walls(1), draw=1)

    assert (rate(2), rate(3)) == (0, 1)


def test_a_search_shows_the_cards_but_not_their_order():
    # The search takes one Knight, and the draw must find the other among three cards.
    queen = starter("Queen", 0, "search + draw 1")
    assert solve(queen, KNIGHT | {"count": 2}, PAGES, orc("Ogre", 20), walls(1)) == Fraction(1, 3)


def test_a_repelled_orc_comes_back_for_certain():
    # The Ogre needs the Guard and the Knight, who arrives in round 2, so it must come first and
    # be sent back. A Goblin that comes first costs one of the two, and sending it back is no help.
    cards = spell("Gust", "repel"), starter("Guard", 5), KNIGHT, walls(1)
    assert solve(*cards, orc("Ogre", 15), orc("Goblin", 5)) == Fraction(1, 2)


def test_a_small_sheet_is_solved_or_given_up_at_the_limit():
    assert 0 < perfect_win_rate(small_sheet(21)) < 1
    with pytest.raises(TooLarge):
        perfect_win_rate(small_sheet(21), most_positions=10)


@pytest.mark.parametrize("name", PUZZLES)
def test_a_puzzle_is_a_sure_win(name):
    assert perfect_win_rate(PUZZLES[name].scenario) == 1


@pytest.mark.parametrize(
    ("name", "card"), [(name, card) for name, puzzle in PUZZLES.items() for card in puzzle.needs]
)
def test_a_puzzle_cannot_be_won_without_each_of_its_effects(name, card):
    scenario = PUZZLES[name].scenario
    rows = [row | {"effect": ""} if row["name"] == card else row for row in scenario.rows]
    assert perfect_win_rate(scenario._replace(rows=rows)) == 0


@pytest.mark.parametrize("name", PUZZLES)
def test_a_puzzle_is_rarely_won_by_chance(name):
    random, wins = Random(1), 0
    for game in range(100):
        table = ReferenceGame(*PUZZLES[name].scenario, 1, game)
        while legal := table.legal():
            table.step(random.choice(sorted(legal)))
        wins += table.snapshot()["result"] == "won"
    assert wins <= 15
