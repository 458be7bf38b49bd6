"""A sentence claims no more than its interval supports."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from balance.analysis.differences import judge, paired
from balance.report import claims, edits
from sims import wording
from sims.estimates import Share


def difference(gained, lost, games):
    return judge([paired(gained, lost, games)], matters=0.03)[0]


@pytest.mark.parametrize(
    ("share", "words"),
    [
        (0, "0%"),
        (1e-5, "under 0.1%"),
        (0.004, "0.4%"),
        (0.456, "46%"),
        (0.997, "99.7%"),
        (1, "100%"),
    ],
)
def test_only_never_and_always_read_as_0_and_100(share, words):
    assert wording.percent(share) == words


def test_a_share_of_few_games_is_given_as_a_range():
    assert wording.about(Share(9, 30)) == "14% to 50%"
    assert wording.about(Share(9000, 30000)) == "30%"


def test_a_rate_of_no_games_could_be_anything():
    assert claims.reach([Share(0, 0)]) == claims.reach([Share(5, 10), Share(0, 0)]) == 1
    assert claims.luck([Share(0, 0)]).startswith("That rests on 0 games.")


def test_two_rates_that_differ_do_not_read_the_same():
    before = Share(31_600, 100_000)
    assert claims.instead(before, Share(32_400, 100_000)) == "32.4% of games instead of 31.6%"
    assert claims.instead(before, Share(33_400, 100_000)) == "33% of games instead of 32%"


def test_a_rounded_zero_has_no_sign():
    assert [wording.signed(value) for value in (-1e-5, 0.031, -0.2)] == ["0.0", "+3.1", "−20.0"]


def test_long_lists_are_cut():
    assert [wording.listed("abcdef"[:n], 3) for n in (0, 1, 3, 6)] == [
        "",
        "a",
        "a, b and c",
        "a, b and 4 more",
    ]


@pytest.mark.parametrize(
    ("tally", "words"),
    [
        ((13_000, 1000, 100_000), "raises the win rate by 12 points"),
        ((10, 130, 1000), "lowers the win rate by 9 to 15 points"),
        ((1500, 1000, 100_000), "moves the win rate by at most 0.6 points"),
        ((8, 3, 100), "needs more games to judge"),
        ((0, 0, 1000), "changed the result of no game"),
        ((0, 0, 10), "needs more games to judge"),
    ],
)
def test_each_verdict_has_its_words(tally, words):
    assert claims.moves(difference(*tally)) == words


@given(st.integers(0, 400), st.integers(0, 400), st.integers(800, 20_000))
def test_a_stated_range_or_bound_holds_the_interval(gained, lost, games):
    found = difference(gained, lost, games)
    ends = sorted(100 * abs(end) for end in found.interval)
    words = claims.moves(found)
    figures = [float(figure) for figure in re.findall(r"\d+\.?\d*", words)]
    assert ("raises" in words or "lowers" in words) <= found.significant
    if "at most" in words or " to " in words.removesuffix("to judge"):
        assert figures[-1] >= ends[1] - 1e-6
    if len(figures) == 2:
        assert figures[0] <= ends[0]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("none", "Bosses have +2 attack in all the rounds.", "“Bosses have +2 attack in all the"),
        ("Draw a card. Gain 1 morale.", "Draw a card. Gain 3 morale.", "“1” → “3”"),
        ("Draw a card. Gain 1 morale. Win.", "Draw a card. Win.", "“Gain 1 morale.” removed"),
    ],
)
def test_a_long_text_is_told_by_the_words_that_differ(old, new, words):
    [told] = edits.rule_edits({"text": old}, {"text": new})
    assert told.startswith(f"house rule {words}")
