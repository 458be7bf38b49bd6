"""An ability's worth in strength, in a game where it is known."""

import math
from dataclasses import replace

import numpy as np
import pytest

from balance.analysis.run import Analysis
from balance.analysis.worth import worth_in_strength
from balance.model import ImpactPlan
from balance.play.jobs import Outcome
from balance.report.sections.card_text import worth_words
from sims.cards import CardSet
from sims.engine import Tweak
from sims.keys import Key
from tests.analysis import known

GAME = replace(
    known.GAME,
    cards=CardSet(columns=(Key("strength", 0, ""),)),
    tweaks=lambda setup: {Tweak("red", "Axe", change): 2 for change in ("blank", "plus_one")},
)


def measured(truth, level=0.0, games=20_000):
    study = known.study_of(
        {}, games=games, game=GAME, impact=ImpactPlan("greedy", games, ("blank",))
    )
    analysis, deals, wins = Analysis(study), np.random.default_rng(1).random(games), []
    for job in analysis.plan.jobs:
        gain = sum(1 if one.change == "plus_one" else -truth for one in job.match.setup.tweaks)
        wins.append(deals[: job.games] < 1 / (1 + math.exp(-level - 0.1 * gain)))
    totals = tuple(known._totals(won, 0) for won in wins)
    patterns = tuple(
        known._patterns([wins[job] for job in group]) for group in analysis.plan.groups
    )
    results = analysis.read(Outcome(totals, patterns, 0.0, 0))
    return worth_in_strength(results, results.impact[0])


@pytest.mark.parametrize(
    ("truth", "level", "words"),
    [
        (3, 0, "about +3"),
        (3, -2, "about +3"),
        (0, 0, "about 0"),
        (-2, 1, "about −2"),
        (30, 0, "over +"),
    ],
)
def test_the_range_holds_the_truth(truth, level, words):
    worth = measured(truth, level)
    assert worth.low <= truth <= worth.high
    assert worth_words(worth)[0].startswith(words)


def test_a_game_that_is_always_lost_prices_nothing():
    assert measured(3, level=-7) is None
