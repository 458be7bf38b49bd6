"""Results of made-up studies, with floors, ceilings, ties, missing bots and up to five sides."""

import random
from dataclasses import replace

from balance.analysis.results import Results, SheetChange, SheetComparison
from balance.model import BASELINE, Bot, ImpactPlan, ReportOptions
from sims.cards import Card, CardSet
from sims.engine import Tweak
from sims.game import Learning, Policy
from sims.keys import Key
from tests.analysis import known

TEAMS = ("pirate", "ninja", "robot", "viking", "wizard")
ITEMS = ("Axe", "Bow", "Cap", "Drum", "Egg", "Fog", "Gale")
SPELLS = ("Fog", "Gale")
BOTS = {
    "random": "random players",
    "novice": "beginners",
    "greedy": "regulars",
    "skilled": "strong players",
    "expert": "experts",
}
NEW = "new sheet"
LONG_TEXT = "When played: draw a card. If you do, this has +2 for each card in your hand. " * 4

CARDS = tuple(
    Card(team, f"{item} of {team}", {"strength": 3, "effect": LONG_TEXT})
    for team in TEAMS
    for item in ITEMS
)
GAME = replace(
    known.GAME,
    policies=tuple(
        Policy(name, players, "", "", learning=Learning("") if name == "skilled" else None)
        for name, players in BOTS.items()
    ),
    cards=CardSet(columns=(Key("strength", 0, ""), Key("effect", "", "", "text"))),
    kind_of=lambda card: "spell" if card.name.split()[0] in SPELLS else "",
    changes={"remove": "one copy fewer", "blank": "no effect"},
    tweaks=lambda setup: {
        Tweak(card.faction, card.name, change): 1
        for card in CARDS
        for change in ("remove", "blank")
        if card.faction == setup.settings["team"]
    },
)


def results_with(rates: dict[str, float], target: tuple[float, float] | None) -> Results:
    """One bot, and each team's true win rate."""
    study = replace(
        known.study_of({"team": list(rates)}, games=3000),
        game=GAME,
        bots={"greedy": Bot("greedy", "greedy")},
        report=ReportOptions(target=target),
    )
    return known.analyse(study, lambda team, **_: rates[team])


def results_for(seed: int) -> Results:
    dice = random.Random(seed)
    teams = TEAMS[: dice.choice([1, 2, 2, 3, 3, 5])]
    bots = [bot for bot in BOTS if dice.random() < 0.5] or ["greedy"]
    variants = ["one", "two", "three"][: dice.randrange(4)]
    games = dice.choice([3, 60, 1500, 1500, 5000])
    study = known.study_of({"team": teams, "policy": bots}, variants, games)
    sat_out = [bot for bot in bots[1:] if dice.random() < 0.4]
    cells = tuple(
        replace(cell, match=replace(cell.match, setup=replace(cell.match.setup, cards=CARDS)))
        for cell in study.cells
        if cell.variant == BASELINE or cell.settings["policy"] not in sat_out
    )
    measured = len(teams) * games <= 5000 and dice.random() < 0.7
    study = replace(
        study,
        game=GAME,
        cells=cells,
        bots={bot: Bot(bot, bot) for bot in BOTS},
        overrides={name: (f"rules.{name} = 1",) for name in variants},
        impact=ImpactPlan(dice.choice(bots), games, ("remove",)) if measured else None,
        report=ReportOptions(target=dice.choice([None, (0.4, 0.6)])),
    )

    def spread(*sizes: float) -> float:
        return dice.choice(sizes) * dice.choice([-1, 1])

    level = dice.choice([-7, -3, -0.5, 0, 0, 0.5, 3, 7])
    tied = dice.random() < 0.25
    edge = {team: 0 if tied else spread(0, 0.05, 0.5, 1) for team in teams}
    style = {(team, bot): 0 if tied else spread(0, 0, 0, 0.8) for team in teams for bot in BOTS}
    shift = {BASELINE: 0} | {name: spread(0, 0.05, 0.6, 7) for name in variants}
    evens = {BASELINE: 0} | {name: dice.choice([0, 0, 0.8, 1, 2]) for name in variants}
    worth = {
        card.name: dice.choice([0, 0.2, 0.2, 0.25, 1.2]) + (card.name.split()[0] in SPELLS)
        for card in CARDS
    }

    def chance(team, policy, variant, changed):
        odds = level + 0.4 * (list(BOTS).index(policy) - 2) + shift[variant]
        odds += (edge[team] + style[team, policy]) * (1 - evens[variant])
        return 1 / (1 + 2.718 ** (sum(worth[card] for card in changed) - odds))

    return known.analyse(study, chance)


def comparison_for(seed: int) -> Results:
    """Two sheets that differ in one card of each team. The variants are named after the cards."""
    dice = random.Random(seed)
    teams = TEAMS[: dice.choice([1, 2, 2, 3])]
    cards = {team: f"Axe of {team}" for team in teams}
    sweep = {"team": teams, "policy": ["greedy", "skilled"][: dice.choice([1, 2])]}
    study = known.study_of(sweep, [NEW, *cards.values()], dice.choice([30, 1500, 5000]))
    study = replace(
        study,
        game=GAME,
        cells=tuple(
            cell
            for cell in study.cells
            if cell.variant in (BASELINE, NEW, cards[cell.settings["team"]])
        ),
        bots={bot: Bot(bot, bot) for bot in BOTS},
        report=ReportOptions(target=dice.choice([None, None, (0.4, 0.6)])),
    )
    level = dice.choice([-7, 0, 0, 0, 1])
    edge = {team: dice.choice([0, 0, 0.3, 0.5, -1]) for team in teams}
    shift = {team: dice.choice([0, 0, 0.03, 0.3, -0.3, 0.8, -0.8]) for team in teams}

    def chance(team, variant, **_):
        return 1 / (1 + 2.718 ** -(level + edge[team] + shift[team] * (variant != BASELINE)))

    changes = tuple(
        SheetChange(team, card, "changed", (), (2,), (2,), "strength 3 → 4", card)
        for team, card in cards.items()
    )
    sheets = SheetComparison("old.csv", "new.csv", NEW, changes)
    return replace(known.analyse(study, chance), sheets=sheets)
