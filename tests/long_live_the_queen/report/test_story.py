"""The report's claims, on tallies whose truth is known."""

import numpy as np
import pytest

from sims.engine import Setup
from sims.long_live_the_queen.report.masters import best_mix
from sims.long_live_the_queen.report.story import story
from sims.long_live_the_queen.sheet.tiles import ASSASSIN, MASTERS, NAMES, SCHEMER, SNIPER
from sims.story import HeatMap, Played, Totals

DRAWN = {"master": "drawn", "opponent_master": "drawn"}


def cell(
    games=100_000, win=0.5, first=0.5, princess=0.5, pairings=None, policy="greedy", **settings
):
    """`pairings` has a win rate for each pair of masters, each played `games` times."""
    masters, behind = np.zeros((12, 12, 3), int), np.zeros((3, 6, 2), int)
    for pair, rate in (pairings or {}).items():
        masters[pair] = round(games * rate), round(games * (1 - rate)), 0
    behind[:, 1] = round(0.35 * games), round(0.15 * games)
    by_winner = np.array([[first, 1 - first], [1 - first, first]]) * games / 2
    tally = {
        "endings": np.multiply.outer(by_winner, [1 - princess, princess]).round().astype(int),
        "length": np.array([0] * 20 + [games]),
        "unfinished": np.array(0),
        "final_blow": np.zeros((12, 2), int),
        "masters": masters,
        "behind": behind,
    }
    named = {"policy": policy, "opponent": policy, **settings}
    totals = Totals(games, round(games * win), tally)
    return Played(0, "baseline", named, "", Setup(settings=settings), totals)


def pairings(strength):
    return {(a, b): 0.5 + strength(a, b) - strength(b, a) for a in MASTERS for b in MASTERS}


def told(*cells):
    result = story(cells, 0.03)
    paragraphs = [text for section in result.sections for text in section.paragraphs]
    return " ".join([result.headline, *result.answer, *result.feel, *paragraphs]), {
        f.kind for f in result.findings
    }


@pytest.mark.parametrize(
    ("games", "first", "words", "is_finding"),
    [
        (100_000, 0.55, "the first player wins 55.0% of games", True),
        (100_000, 0.45, "The second player has an edge", True),
        (1_000_000, 0.505, "a slight edge", False),
        (100_000, 0.5, "hardly matters", False),
        (500, 0.6, "the first player wins 55.6% to 64.3% of games", True),
        (100_000, 0.55, "How sure: Very sure", True),
        (500, 0.555, "How sure: Fairly sure", False),
        (40, 0.6, "How sure: Not sure", False),
        (40, 0.6, "too few games to say", False),
    ],
)
def test_the_first_player_is_judged_by_the_interval(games, first, words, is_finding):
    text, findings = told(cell(games, first=first))
    assert words in text
    assert ("first player" in findings) is is_finding


def test_the_best_mix_solves_a_known_matrix_game():
    uneven_circle = 0.5 + 0.1 * np.array([[0, 1, -2], [-1, 0, 3], [2, -3, 0]])
    assert best_mix(uneven_circle) == pytest.approx([3 / 6, 2 / 6, 1 / 6])


def test_a_master_that_beats_all_others_dominates():
    text, findings = told(cell(pairings=pairings(lambda a, b: 0.05 * (a == ASSASSIN)), **DRAWN))
    assert "the Assassin is the best master" in text
    assert "is 100% Assassin" in text
    assert "dominant master" in findings


def test_the_same_lead_in_few_games_is_not_claimed():
    text, findings = told(cell(40, pairings=pairings(lambda a, b: 0.05 * (a == ASSASSIN)), **DRAWN))
    assert "no master is shown to beat another" in text
    assert "best mix" not in text
    assert not findings


def test_masters_in_a_circle_are_mixed():
    circle = {(SNIPER, ASSASSIN), (ASSASSIN, SCHEMER), (SCHEMER, SNIPER)}
    rates = pairings(lambda a, b: 0.1 * ((a, b) in circle or a <= SCHEMER < b))
    text, findings = told(cell(pairings=rates, **DRAWN))
    assert "no master is best" in text
    assert all(f"33% {name}" in text for name in ("Sniper", "Assassin", "Schemer"))
    assert "dominant master" not in findings


def test_named_masters_fill_the_same_heat_map():
    rates = pairings(lambda a, b: a / 100)
    cells = [
        cell(pairings={pair: rate}, master=NAMES[pair[0]], opponent_master=NAMES[pair[1]])
        for pair, rate in rates.items()
    ]
    charts = [chart for section in story(cells, 0.03).sections for chart in section.charts]
    (heat_map,) = (chart for chart in charts if isinstance(chart, HeatMap))
    assert np.ravel(heat_map.values) == pytest.approx(list(rates.values()))


def test_masters_that_players_chose_are_not_compared():
    text, _ = told(cell(pairings=pairings(lambda a, b: 0.05 * (a == ASSASSIN))))
    assert "master" not in text


def test_only_clear_differences_in_layout_are_advised():
    spy = [cell(win=win, **{"layout.spy": at}) for at, win in ((2, 0.4), (6, 0.5), (8, 0.501))]
    guard = [cell(win=win, **{"layout.guard": at}) for at, win in ((2, 0.5), (6, 0.502))]
    text, _ = told(*spy, *guard)
    assert "Spy did best at 8, winning 50% against 40% at 2; it is clearly worse off at 2." in text
    assert "Guard" not in text
    assert "1 of 2 tiles" in text


def test_a_change_with_skill_is_told_only_when_it_is_clear():
    assert "changes with skill" in told(cell(), cell(policy="novice", princess=0.7))[0]
    assert "No change with skill" in told(cell(), cell(20, policy="novice", princess=0.6))[0]


def test_a_figure_says_which_masters_it_holds_for():
    assert "with the Spy as master, the first player wins" in told(cell(master="spy"))[0]


def test_sudden_ends_are_a_problem_but_games_cut_short_are_not():
    short = cell()
    short.totals.tally["length"][[4, 20]] = 20_000, 80_000
    assert "sudden end" in told(short)[1]
    short.totals.tally["unfinished"][...] = 100_000
    assert "sudden end" not in told(short)[1]


def test_comebacks_leave_out_level_games():
    assert "behind in tokens at halfway still wins 30%" in told(cell())[0]
