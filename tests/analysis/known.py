"""A made-up game whose true win rates a test sets, so the analysis can be held against them."""

import itertools
from collections import Counter
from collections.abc import Callable

import numpy as np

from balance.analysis.results import Results
from balance.analysis.run import Analysis
from balance.model import BASELINE, Bot, Cell, Match, Study
from balance.play.jobs import Outcome, Patterns
from sims.engine import Setup, Tweak
from sims.game import Axis, Game, Policy
from sims.story import Totals

CARDS = ("Axe", "Bow")

GAME = Game(
    name="known",
    title="Known",
    engine="",
    policies=(
        Policy("random", "random players", "", ""),
        Policy("novice", "beginners", "", ""),
        Policy("greedy", "regulars", "", ""),
        Policy("expert", "experts", "", "", games=2_000),
    ),
    axes=(Axis("team", "", lambda value, cards: value, phrase=lambda value: f"{value}s"),),
    side="team",
    changes={"blank": "", "remove": ""},
    tweaks=lambda setup: {Tweak("red", card, "blank"): 2 for card in CARDS},
)


def study_of(sweep: dict, variants=(), games: int = 20_000, **fields) -> Study:
    """A set-up's `settings` hold the whole of its cell's, and its variant."""
    sweep = {"policy": ["greedy"]} | sweep
    cells = []
    for variant, *values in itertools.product([BASELINE, *variants], *sweep.values()):
        settings = dict(zip(sweep, values, strict=True))
        setup = Setup(settings=settings | {"variant": variant})
        match = Match(GAME.name, setup, (Bot(settings["policy"]),))
        played = min(games, 2_000) if settings["policy"] == "expert" else games
        cells.append(Cell(variant, settings, match, played))
    values = {key: tuple(each) for key, each in sweep.items()}
    fields = {"game": GAME, "bots": {}, "overrides": {}} | fields
    return Study(None, seed=1, games=games, cells=tuple(cells), sweep=values, **fields)


def analyse(study: Study, chance: Callable[..., float], unfinished: int = 0) -> Results:
    """A game is won where its deal, a number from 0 to 1, is under the true chance.

    `chance` takes a cell's settings, its `variant`, and the cards that were `changed`.
    """
    analysis = Analysis(study)
    deals = np.random.default_rng(study.seed).random(max(job.games for job in analysis.plan.jobs))
    wins = []
    for job in analysis.plan.jobs:
        changed = {tweak.card for tweak in job.match.setup.tweaks}
        wins.append(deals[: job.games] < chance(**job.match.setup.settings, changed=changed))
    totals = tuple(_totals(won, unfinished) for won in wins)
    patterns = tuple(_patterns([wins[job] for job in group]) for group in analysis.plan.groups)
    return analysis.read(Outcome(totals, patterns, 0.0, sum(map(len, wins))))


def _totals(won, unfinished: int) -> Totals:
    tally = {"unfinished": np.array(unfinished), "length": np.array([0, len(won)])}
    return Totals(len(won), int(won.sum()), tally)


def _patterns(wins) -> Patterns:
    games = list(zip(*(won.astype(int).tolist() for won in wins), strict=False))
    counts = Counter(games)
    return Patterns(len(games), counts, {pattern: games.index(pattern) for pattern in counts})
