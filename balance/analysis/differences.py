"""Intervals and tests for differences, chiefly in win rate, and the verdicts drawn from them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scipy.special import betainc, ndtr

from balance.analysis.results import Difference, Verdict
from sims.estimates import Z95, Estimate, Share

FAMILY_ERROR = 0.025
"""For comparisons, and again for impact: a study raises a false alarm at most 5% of the time."""


@dataclass(frozen=True)
class Evidence:
    """A difference, before it is judged together with the rest of its family."""

    value: float
    interval: tuple[float, float]
    p_value: float
    games: int
    identical: bool


def paired(gained: int, lost: int, games: int) -> Evidence:
    """Two runs of the same deals: Bonett and Price's interval, and McNemar's exact test."""
    centre, spread = _padded({1: gained, -1: lost}, games)
    return Evidence(
        (gained - lost) / games,
        _interval([centre], spread / (games + 2), limit=1),
        _sign_test(gained, lost),
        games,
        identical=gained == lost == 0,
    )


def unequal(a: Share, b: Share, gained: int, lost: int) -> Evidence:
    """`b` minus `a`, where one played on after the deals that they share.

    The variance is `Va/na + Vb/nb - 2 Cov/max(na, nb)`. With `n` games in the shorter run and `N`
    in the longer, that is `Vshort (1/n - 1/N) + Var(b - a)/N`, a form whose estimate cannot be
    negative. Both terms are padded, so a bot that has yet to win does not look certain to lose.
    """
    short, long = sorted((a, b), key=lambda share: share.trials)
    unshared = 1 - short.trials / long.trials
    _, spread = _padded({1: gained, -1: lost}, short.trials)
    rate = (short.hits + 2) / (short.trials + 4)
    pooled = (a.hits + b.hits) / (a.trials + b.trials)

    def variance(rate: float) -> float:
        return rate * (1 - rate) * unshared / short.trials + spread / long.trials

    value = b.value - a.value
    pull = (rate - short.value) * unshared * (1 if short is b else -1)
    return Evidence(
        value,
        _interval([value, value + pull], variance(rate), limit=1),
        normal_test(value, max(variance(rate), variance(pooled))),
        short.trials,
        identical=gained == lost == 0 and value == 0,
    )


def contrast(deals: Mapping[int, int]) -> Evidence:
    """The mean of a sum of wins and losses, from the number of deals that gave each sum."""
    games = sum(deals.values())
    total = sum(score * count for score, count in deals.items())
    squares = sum(score * score * count for score, count in deals.items())
    centre, spread = _padded(deals, games)
    return Evidence(
        total / games,
        _interval([total / games, centre], spread / (games + 2), limit=2),
        normal_test(total, squares + 2),
        games,
        identical=squares == 0,
    )


def unpaired_interval(a: Estimate, b: Estimate) -> tuple[float, float]:
    """Of `b` minus `a`, from their own intervals, as Newcombe does. NaN if either has none.

    It is for figures that are not kept deal by deal, and takes the two for separate runs. The same
    deals make them alike, if anything, and the interval is then wider than it need be.
    """
    value, (a_low, a_high), (b_low, b_high) = b.value - a.value, a.interval, b.interval
    return (
        value - math.hypot(b.value - b_low, a_high - a.value),
        value + math.hypot(b_high - b.value, a.value - a_low),
    )


def with_learning(evidence: Evidence, variance: float) -> Evidence:
    """Widened by a variance that more games do not lessen: that of the bots' learning."""
    if not variance:
        return evidence
    value, (low, high), reach = evidence.value, evidence.interval, Z95 * math.sqrt(variance)
    interval = value - math.hypot(value - low, reach), value + math.hypot(high - value, reach)
    p_value = normal_test(value, ((high - low) / (2 * Z95)) ** 2 + variance)
    limits = min(low, -1.0), max(high, 1.0)
    within = max(interval[0], limits[0]), min(interval[1], limits[1])
    return replace(evidence, interval=within, p_value=max(p_value, evidence.p_value))


def normal_test(value: float, variance: float) -> float:
    """The two-sided p-value of an estimate against 0."""
    return float(2 * ndtr(-abs(value) / math.sqrt(variance)))


def holm(p_values: Sequence[float], error: float = FAMILY_ERROR) -> list[bool]:
    """Which tests pass, with at most this chance that any of them passes falsely."""
    passed = [False] * len(p_values)
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if p_values[index] > error / (len(p_values) - rank):
            break
        passed[index] = True
    return passed


def judge(family: Sequence[Evidence], matters: float) -> list[Difference]:
    """Correct a family of differences for its size, and give each its verdict."""
    passed = holm([each.p_value for each in family])
    return [
        Difference(
            each.value,
            each.interval,
            each.p_value,
            significant,
            _verdict(each, significant, matters),
            each.games,
        )
        for each, significant in zip(family, passed, strict=True)
    ]


def _verdict(evidence: Evidence, significant: bool, matters: float) -> Verdict:
    low, high = evidence.interval
    if -matters < low and high < matters:
        return Verdict.IDENTICAL if evidence.identical else Verdict.TOO_SMALL
    if not significant:
        return Verdict.TOO_FEW
    return Verdict.MATTERS if low >= matters or high <= -matters else Verdict.BORDERLINE


def _padded(deals: Mapping[int, int], games: int) -> tuple[float, float]:
    """The mean and variance of a score, with one more deal at +1 and one more at -1."""
    mean = sum(score * count for score, count in deals.items()) / (games + 2)
    square = (sum(score * score * count for score, count in deals.items()) + 2) / (games + 2)
    return mean, square - mean * mean


def _interval(centres: Sequence[float], variance: float, limit: float) -> tuple[float, float]:
    """Given the plain estimate and the padded one, it covers where either alone falls short."""
    half = Z95 * math.sqrt(variance)
    return float(max(min(centres) - half, -limit)), float(min(max(centres) + half, limit))


def _sign_test(gained: int, lost: int) -> float:
    if gained == lost:
        return 1.0
    return min(1.0, 2 * float(betainc(max(gained, lost), min(gained, lost) + 1, 0.5)))
