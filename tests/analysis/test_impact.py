"""Impact on a Fantasy Defense sheet so small that each answer can be counted.

One wall faces one orc of 19. The player gets the Shaman and two of seven cards, must deploy them
all, and loses at once if the orc lives, so no choice matters. Four of the 21 hands win:

    Pixie + Mage (10 against 10)    Pixie + Treant    Mage + Treant (20)    Ranger + Treant (19)
"""

from fractions import Fraction as F

import pytest

from balance.analysis.results import Verdict
from balance.analysis.run import run_study
from balance.games import load_game
from balance.inputs.sheet.reader import sheet_from_bytes
from balance.inputs.study.reader import study_from_mapping
from balance.play.runner import Runner

SHEET = b"""name,faction,type,count,strength,damage,side,effect
Shaman,elf,starter,1,0,,,recycle 1
Pixie,elf,character,1,1,,,round_down
Mage,elf,character,1,X,,,per_orc 9
Scout,elf,character,3,4,,,
Ranger,elf,character,1,8,,,
Treant,elf,character,1,11,,,
Brute,orc,blue,1,19,40,left,
Wall,wall,,1,0,,,
"""
BASE = F(4, 21)
WINS = {
    "remove": {  # Six cards make 15 hands.
        "Pixie": F(2, 15),
        "Mage": F(2, 15),
        "Scout": F(4, 15),
        "Ranger": F(3, 15),
        "Treant": F(1, 15),
        "Shaman": BASE,
    },
    "replace": {  # By a 4, which a Scout already is.
        "Pixie": F(2, 21),
        "Mage": F(2, 21),
        "Ranger": F(3, 21),
        "Treant": F(1, 21),
        "Shaman": F(9, 21),  # Also Pixie + Ranger, Mage + Ranger, and Treant + any Scout.
    },
    "blank": {"Pixie": F(2, 21), "Mage": F(2, 21), "Shaman": BASE},  # Nothing to recycle yet.
    "plus_one": {
        "Pixie": F(5, 21),  # Pixie + Ranger reaches 10.
        "Ranger": F(5, 21),
        "Shaman": F(5, 21),
        "Mage": BASE,
        "Scout": BASE,
        "Treant": BASE,
        "Brute": F(1, 21),  # A Pixie leaves 20 as it is.
    },
    "in_opening_hand": {  # The other card is one of six.
        "Pixie": F(2, 6),
        "Mage": F(2, 6),
        "Scout": F(0),
        "Ranger": F(1, 6),
        "Treant": F(3, 6),
    },
}
CLOSE = 0.012
"""Over three standard errors, and a quarter of what one hand is worth."""


@pytest.fixture(scope="module", params=["random", "greedy"])
def results(request):
    game = load_game("fantasy-defense")
    pairs = [["Pixie", "Mage"], ["Pixie", "Shaman"], ["Mage", "Ranger"]]
    data = {
        "game": game.name,
        "sheet": sheet_from_bytes(SHEET, "tiny.csv", game),
        "games": 30_000,
        "rules": {"starting_draw": 2, "hand_limit": 0},
        "sweep": {"policy": request.param},
        "impact": {"games": 25_000, "changes": list(WINS), "pairs": pairs},
    }
    with Runner(quiet=True) as runner:
        return run_study(study_from_mapping(data), runner)


def measured(results, change):
    return {each.tweak.card: each for each in results.impact if each.tweak.change == change}


def test_the_unchanged_game_wins_four_hands_in_21(results):
    assert results.cells[0].totals.win_rate.value == pytest.approx(BASE, abs=CLOSE)


@pytest.mark.parametrize("change", WINS)
def test_each_change_gives_the_counted_answer_and_skips_cards_that_it_cannot_change(
    results, change
):
    found = {card: each.difference.value for card, each in measured(results, change).items()}
    exact = {card: float(wins - BASE) for card, wins in WINS[change].items()}
    assert found == pytest.approx(exact, abs=CLOSE)
    assert list(map(abs, found.values())) == sorted(map(abs, found.values()), reverse=True)


def test_a_change_that_can_never_matter_gives_exactly_0(results):
    for each in results.impact:
        idle, found = WINS[each.tweak.change][each.tweak.card] == BASE, each.difference
        assert (found.value == 0, found.verdict is Verdict.IDENTICAL) == (idle, idle)
        assert found.significant is not idle


def test_copies_are_shown(results):
    removed = measured(results, "remove")
    assert (removed["Scout"].copies, removed["Pixie"].copies) == (3, 1)


def test_a_pair_is_the_gain_of_both_beyond_each_alone(results):
    pairs = {(each.first.card, each.second.card): each for each in results.pairs}
    # With both abilities 4 hands win, with either 2, and with neither 1.
    together = pairs["Pixie", "Mage"].difference
    assert together.value == pytest.approx((4 - 2 - 2 + 1) / 21, abs=CLOSE)
    assert together.significant
    assert pairs["Pixie", "Shaman"].difference.value == 0
    # A plain card is taken out. The ability wins 2 hands of 21 with it, and 2 of 15 without.
    plain = pairs["Mage", "Ranger"]
    assert (plain.first.change, plain.second.change) == ("blank", "remove")
    assert plain.difference.value == pytest.approx(2 / 21 - 2 / 15, abs=CLOSE)
