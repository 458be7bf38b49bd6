"""How well Fantasy Defense's `skilled` and `expert` play, on seeds that learning did not use.

    python -m benchmarks.defense_skill [coop] [written] [gains] [ranking] [--size 1]

coop     `skilled` in a co-op game that the search of version 0.1 won half the time
written  both, and `greedy`, on 20 generated sheets with written abilities
gains    that none of 30 pure gains and free options costs `skilled` anything
ranking  that the two bots rank the stand-in abilities alike

`--size` scales the games played and `--learning` those learned from. `--only` takes some of the
sheets or gains, by number. Exits 1 if a target is missed.
"""

import argparse
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from random import Random
from statistics import mean

import numpy as np
from numpy.typing import NDArray

from balance.analysis.differences import paired
from balance.play.pools import usable_cores
from benchmarks.measure import Targets
from sims.engine import Player, Setup
from sims.fantasy_defense.bots.catalogue import LEARNING
from sims.fantasy_defense.play.engine import Engine
from sims.fantasy_defense.sheet.lineup import tweaks
from sims.learning.learned import Learned
from sims.learning.players import learn, seat
from tests.fantasy_defense.engine_table import setup_of
from tests.fantasy_defense.players import POLICY_NAMED, built_in, standard
from tests.fantasy_defense.sheets import Scenario
from tests.fantasy_defense.written.sensible import written_sheet

SEED, SELECTION_SEED = 20_261, 20_262
RACES = "human", "elf"

HARD_COOP = {"draw": 4, "morale": 25}
OLD_SEARCH_IN_HARD_COOP = 0.447
"""What version 0.1's `expert` won there, in the first 1,000 games of `SEED`."""

CARD_GAINS = (
    "When played: gain {1} morale.",
    "When played: look at the next {2} orcs.",
    "When played: you may draw a card.",
    "When played: you may give the orc -{3} attack this round.",
    "When played: you may move another character here.",
    "When played: you may swap 2 orcs.",
    "When played: you may discard a card to give this +{4} defence this round.",
    "When played: you may lose {3} morale to gain 1 morale.",
    "When this falls: you may put this at the bottom of the deck.",
    "When this wall wins: you may return this to hand.",
    "Has +{2} defence against a boss.",
    "Before battle: give this +d6 defence this round.",
    "Action: you may lose {1} morale to give this +3 defence this round.",
    "Action: if d6 is 6 or more, kill the orc, otherwise lose {4} morale.",
    "Action: destroy a character.",
)
RULE_GAINS = (
    "At the start of the round: gain {1} morale (once a game).",
    "At the start of the round: you may discard a card to draw a card.",
    "At the start of the round: you may reveal 1 more orc.",
    "At the end of the round: you may return a character to hand.",
    "At the end of the round: you may lose {2} morale to draw a card.",
    "At the end of the round: you may destroy a character.",
    "Before battle: you may lose {3} morale to give the orc -2 attack this round.",
    "When an orc dies: you may discard a card to gain {1} morale.",
    "While morale is {5} or less, characters have +1 defence.",
    "+1 hand limit.",
    "Action: you may discard {1} cards to give a character +2 defence this round.",
    "Action: move a character to an adjacent wall (once a game).",
    "Action: reorder the next {2} orcs (once a game).",
    "Action: discard the top {2} cards of the deck.",
    "Action: if d6 is 6 or more, gain 2 morale, otherwise lose {2} morale.",
)

Wins = NDArray[np.uint8]


@dataclass
class Bench:
    threads: int
    size: float
    learning: float
    only: list[int] | None
    targets: Targets

    def learn(self, *setups: Setup) -> Learned:
        games = int(self.learning * LEARNING.games_for(len(setups)))
        return learn(LEARNING, setups, games=games, threads=self.threads)

    def play(self, setup: Setup, player: Player, games: int, seed: int = SEED) -> Wins:
        engine, share = Engine(setup), max(int(self.size * games / 20), 1)
        with ThreadPoolExecutor(self.threads) as pool:
            parts = pool.map(lambda n: engine.play([player], seed, n * share, share), range(20))
            return np.concatenate([batch.wins for batch in parts])

    def wins(self, name: str, learned: Learned, setup: Setup, games: int) -> Wins:
        return self.play(setup, seat(POLICY_NAMED[name], learned, setup), games)


def show(label: str, *samples: Wins) -> None:
    cells = (f"{each.mean():7.1%} ±{196 * each.std() / len(each) ** 0.5:.1f}" for each in samples)
    print(f"{label:<28}" + " ".join(cells), flush=True)


def coop(bench: Bench) -> None:
    setup = setup_of(*standard("human+elf", **HARD_COOP))
    skilled = bench.wins("skilled", bench.learn(setup), setup, 2_000)
    show("hard co-op: skilled", skilled)
    bench.targets.at_least("skilled in co-op", skilled.mean(), OLD_SEARCH_IN_HARD_COOP)


def with_orcs_scaled(scenario: Scenario, percent: int) -> Scenario:
    numbers = "strength", "late_strength"
    rows = [
        row
        | {
            key: row[key] * percent // 100
            for key in numbers
            if row[key] and row["faction"] == "orc"
        }
        for row in scenario.rows
    ]
    return scenario._replace(rows=rows)


def neither_hopeless_nor_easy(bench: Bench, scenario: Scenario) -> Setup:
    """With orcs so strong that `greedy` wins about a tenth. The bots under test have no say."""
    setups = [setup_of(*with_orcs_scaled(scenario, percent)) for percent in range(60, 165, 5)]
    rates = [bench.play(each, built_in("greedy"), 1_000, SELECTION_SEED).mean() for each in setups]
    return setups[int(np.argmin([abs(rate - 0.1) for rate in rates]))]


def written(bench: Bench) -> None:
    leads, gaps = [], []
    print("greedy, skilled and expert")
    for number in bench.only or range(20):
        scenario = Scenario(written_sheet(number), [RACES[number % 2]], {})
        setup = neither_hopeless_nor_easy(bench, scenario)
        learned = bench.learn(setup)
        greedy = bench.play(setup, built_in("greedy"), 10_000)
        skilled = bench.wins("skilled", learned, setup, 2_000)
        expert = bench.wins("expert", learned, setup, 400)
        show(f"sheet {number}", greedy, skilled, expert)
        leads.append(100 * (skilled.mean() - greedy.mean()))
        gaps.append(100 * (expert.mean() - skilled.mean()))
    bench.targets.check(
        f"skilled's least lead over greedy: {min(leads):.1f} points", min(leads) > 0
    )
    bench.targets.at_most("expert's mean lead over skilled, in points", mean(gaps), 12)


def with_gain(number: int) -> tuple[str, Scenario]:
    """Every other gain is on a plain card, and the rest are house rules. `{2}` is 2 to 4."""
    random, scenario = Random(f"gain {number}"), standard(RACES[number // 2 % 2])
    pattern = (CARD_GAINS, RULE_GAINS)[number % 2][number // 2]
    text = pattern.format(*(random.randint(least, 2 * least) for least in range(6)))
    if number % 2:
        return text, scenario._replace(rules={"text": text})
    plain = [row for row in scenario.rows if row["faction"] in scenario.races and not row["effect"]]
    card = random.choice(plain)
    card["effect"] = text
    return f"{card['name']}: {text}", scenario


def gains(bench: Bench) -> None:
    """Each is learned with its baseline, as `balance compare` would."""
    worst = 1.0
    for number in bench.only or range(len(CARD_GAINS + RULE_GAINS)):
        text, scenario = with_gain(number)
        setups = setup_of(*standard(scenario.races[0])), setup_of(*scenario)
        learned = bench.learn(*setups)
        before, after = (bench.wins("skilled", learned, each, 6_000) for each in setups)
        gain = paired(int((after > before).sum()), int((after < before).sum()), len(after))
        low, high = gain.interval
        figures = f"{100 * gain.value:+5.1f} ({100 * low:+.1f} to {100 * high:+.1f})"
        print(f"{number:>2} {figures}  {text}", flush=True)
        worst = min(worst, high)
    bench.targets.check("no gain costs over a point beyond sampling error", worst >= -0.01)


def spearman(first: Sequence[float], second: Sequence[float]) -> float:
    import pandas as pd

    return float(pd.Series(first).rank().corr(pd.Series(second).rank()))


def ranking(bench: Bench) -> None:
    """By what blanking each ability costs."""
    costs: dict[str, list[float]] = {"skilled": [], "expert": []}
    for race in RACES:
        usual = setup_of(*standard(race))
        blanks = [each for each in tweaks(usual) if (each.faction, each.change) == (race, "blank")]
        setups = [usual, *(replace(usual, tweaks=(blank,)) for blank in blanks)]
        learned = bench.learn(*setups)
        for name, games in (("skilled", 8_000), ("expert", 2_000)):
            before, *after = (bench.wins(name, learned, each, games).mean() for each in setups)
            costs[name] += [100 * (before - each) for each in after]
        for index, blank in enumerate(blanks, -len(blanks)):
            print(
                f"{blank.card:<16}{costs['skilled'][index]:6.1f}{costs['expert'][index]:6.1f}",
                flush=True,
            )
    bench.targets.at_least("Spearman's rank correlation", spearman(*costs.values()), 0.9)


def main() -> int:
    checks = {check.__name__: check for check in (coop, written, gains, ranking)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checks", nargs="*", default=list(checks))
    parser.add_argument("--size", type=float, default=1.0)
    parser.add_argument("--learning", type=float, default=1.0)
    parser.add_argument("--only", type=int, nargs="+")
    parser.add_argument("--threads", type=int, default=usable_cores())
    options = parser.parse_args()
    bench = Bench(options.threads, options.size, options.learning, options.only, Targets())
    for name in options.checks:
        checks[name](bench)
    return bench.targets.exit_code


if __name__ == "__main__":
    sys.exit(main())
