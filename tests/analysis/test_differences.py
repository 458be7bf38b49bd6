"""Intervals, tests and verdicts, against known answers and known truths."""

import math

import numpy as np
import pytest
from scipy import stats

from balance.analysis.differences import contrast, holm, judge, paired, unequal, unpaired_interval
from balance.analysis.results import Verdict
from benchmarks import coverage
from sims.estimates import Z95, Mean, Share


def test_a_paired_interval_is_bonett_and_prices():
    gained, lost = 8 / 23, 2 / 23
    half = Z95 * math.sqrt((gained + lost - (gained - lost) ** 2) / 23)
    evidence = paired(7, 1, 21)
    assert evidence.value == 6 / 21
    assert evidence.interval == pytest.approx((6 / 23 - half, 6 / 23 + half))


@pytest.mark.parametrize(("gained", "lost"), [(7, 1), (0, 5), (1, 0), (40, 41), (5100, 4900)])
def test_a_paired_test_is_mcnemars_exact_one(gained, lost):
    exact = stats.binomtest(gained, gained + lost).pvalue
    assert paired(gained, lost, 20_000).p_value == pytest.approx(exact)


def test_ten_billion_games_overflow_nothing():
    evidence = paired(3_000_150_000, 3_000_000_000, 10**10)
    assert evidence.p_value == pytest.approx(2 * stats.norm.sf(150_000 / 6e9**0.5), rel=1e-3)


def test_unequal_games_have_the_variance_of_overlapping_samples():
    # Of 100,000 shared deals, both win 30%, only a 10% and only b 20%.
    a, b = Share(400_000, 1_000_000), Share(50_000, 100_000)
    variance = 0.24 / a.trials + 0.25 / b.trials - 2 * (0.3 - 0.4 * 0.5) / a.trials
    evidence = unequal(a, b, gained=20_000, lost=10_000)
    half = Z95 * math.sqrt(variance)
    assert evidence.interval == pytest.approx((0.1 - half, 0.1 + half), abs=1e-6)
    mirrored = unequal(b, a, gained=10_000, lost=20_000)
    assert mirrored.interval == pytest.approx((-0.1 - half, -0.1 + half), abs=1e-6)


def test_a_short_run_without_a_win_is_not_taken_for_a_certain_loser():
    evidence = unequal(Share(400, 200_000), Share(0, 1_000), gained=0, lost=2)
    assert evidence.interval[1] > 0
    assert evidence.p_value > 0.1


def test_a_contrast_is_the_mean_of_its_scores():
    scores = np.repeat([-2, -1, 0, 1, 2], counts := [500, 9_000, 78_000, 12_000, 500])
    evidence = contrast(dict(zip(range(-2, 3), counts, strict=True)))
    half = Z95 * stats.sem(scores)
    assert evidence.value == 0.03
    assert evidence.interval == pytest.approx((0.03 - half, 0.03 + half), abs=1e-6)


def test_holm_steps_down_and_stops_at_the_first_failure():
    # The limits are 0.025 / 4, / 3, / 2 and / 1.
    assert holm([0.024, 0.006, 0.008, 0.012]) == [True] * 4
    assert holm([0.024, 0.006, 0.009, 0.012]) == [False, True, False, False]
    assert holm([]) == []


@pytest.mark.parametrize(
    ("gained", "lost", "games", "verdict", "direction"),
    [
        (2_000, 8_000, 100_000, Verdict.MATTERS, -1),
        (5_000, 2_000, 100_000, Verdict.BORDERLINE, 1),
        (3_000, 2_000, 100_000, Verdict.TOO_SMALL, 0),
        (2_000, 2_000, 100_000, Verdict.TOO_SMALL, 0),
        (14, 8, 100, Verdict.TOO_FEW, 0),
        (0, 0, 100_000, Verdict.IDENTICAL, 0),
        (0, 0, 10, Verdict.TOO_FEW, 0),
    ],
)
def test_a_verdict_rests_on_the_whole_interval(gained, lost, games, verdict, direction):
    [difference] = judge([paired(gained, lost, games)], matters=0.03)
    assert (difference.verdict, difference.direction) == (verdict, direction)


def test_a_difference_that_stands_alone_may_not_stand_in_a_large_family():
    lucky = paired(130, 90, 1_000)
    assert judge([lucky], 0.03)[0].significant
    assert not judge([lucky, *[paired(100, 100, 1_000)] * 20], 0.03)[0].significant


@pytest.mark.parametrize("check", coverage.COVERAGE)
def test_intervals_cover_the_truth(check):
    """A small part of `benchmarks.coverage`; 300 repeats are good to about 1.3 points."""
    shares = [case.share for case in check(np.random.default_rng(1), 300)]
    assert min(shares) >= 0.9
    assert np.mean(shares) >= 0.95


def test_few_studies_raise_a_false_alarm():
    shares = [case.share for case in coverage.false_alarms(np.random.default_rng(1), 300)]
    assert 0 < np.mean(shares) <= 0.05


def test_an_unpaired_interval_takes_from_each_estimate_the_side_that_widens_it():
    # Neither can go further out, and each exact interval reaches 1 - 0.025 ** (1 / 10) inward.
    low, high = unpaired_interval(Share(0, 10), Share(10, 10))
    assert (low, high) == pytest.approx((1 - math.sqrt(2) * (1 - 0.025**0.1), 1))
    assert all(map(math.isnan, unpaired_interval(Mean(3, 9, 1), Mean(10, 60, 2))))
