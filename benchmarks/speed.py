"""Each game and policy beside C, plain Python and OpenSpiel; threads; learning; start-up.

    python -m benchmarks.speed [YARDSTICK] [--quick] [--only WORD]

YARDSTICK is queen.c, which is built with gcc, or the built program; without it, the targets
that depend on it are left out. Each figure is the median of five alternating runs, which needs
an idle machine. Exits 1 if a target is missed.
"""

import argparse
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import Any, NamedTuple

from balance.inputs.study.reader import study_from_mapping
from balance.play.players import engine_for, players_for
from benchmarks import measure, rivals
from benchmarks.measure import ROOT, Samples, Targets, ratio, ratios, shown
from sims.fantasy_defense.bots.catalogue import LEARNING
from sims.learning.players import learn

DEFENSE, QUEEN = "fantasy-defense", "long-live-the-queen"
LADDER = "random", "novice", "greedy", "skilled", "expert"
SCORE_FILES = {
    DEFENSE: "configs/policies/defense_score.py",
    QUEEN: "configs/policies/queen_score.py",
}
HEAVY_IMPORTS = "numba", "pandas", "matplotlib.pyplot"

C, TWO_COPIES, TWO_THREADS = (
    "C yardstick",
    "C yardstick, two copies",
    "Defense solo greedy, two threads",
)
GREEDY, REFERENCE = "Defense solo greedy", "Defense, plain Python"
RANDOM, DWARVES = "Defense solo random", "Defense dwarves random"
OF_YARDSTICK = {
    "Defense solo skilled": 1 / 1_000,
    "Defense solo expert": 1 / 10_000,
    "Defense solo score": 1 / 125,
    "Queen random": 0.35,
}
MOST_LEARNING = 45_000_000


class Row(NamedTuple):
    game: str
    policy: str
    race: str | None = None

    def study(self, games: int) -> dict[str, Any]:
        own = {"file": SCORE_FILES[self.game]} if self.policy == "score" else {}
        dwarves = tomllib.loads((ROOT / "configs" / "dwarves.toml").read_text("utf-8"))
        expansion = {"sheet": "configs/dwarves.csv", "rules": dwarves["rules"]}
        return (expansion if self.race == "dwarf" else {}) | {
            "game": self.game,
            "games": games,
            "sweep": {"policy": self.policy} | ({"race": self.race} if self.race else {}),
            "policies": {self.policy: {"games": games, **own}},
        }

    def sized(self, seconds: float) -> dict[str, Any]:
        """A study that lasts about that long."""
        games = 4
        # A short run is mostly start-up, so it understates the speed.
        while (enough := int(measure.games_a_second(self.study(games)) * seconds)) > 1.5 * games:
            games = enough
        return self.study(games)

    def actions_a_game(self) -> float:
        match = study_from_mapping(self.study(1), ROOT).cells[0].match
        engine, players = engine_for(match), players_for(match)
        return mean(len(engine.replay(players, 1, game).actions) for game in range(300))


ROWS = {
    **{f"Defense solo {each}": Row(DEFENSE, each, "elf") for each in (*LADDER, "score")},
    DWARVES: Row(DEFENSE, "random", "dwarf"),
    "Defense co-op greedy": Row(DEFENSE, "greedy", "human+elf"),
    **{f"Queen {each}": Row(QUEEN, each) for each in (*LADDER, "score")},
}


def sample(
    rows: Mapping[str, Row], yardstick: rivals.Yardstick | None, seconds: float, runs: int
) -> Samples:
    trials: dict[str, rivals.Trial] = {}
    if yardstick:
        trials |= {C: yardstick.speed, TWO_COPIES: partial(yardstick.speed, copies=2)}
    for name, row in rows.items():
        trials[name] = partial(measure.games_a_second, row.sized(seconds))
        if name == GREEDY:
            trials[TWO_THREADS] = partial(measure.games_a_second, row.sized(2 * seconds), 2)
    trials[REFERENCE] = rivals.defense_reference(seconds / 2)
    trials["Queen, plain Python"] = rivals.queen_reference(seconds / 2)
    return measure.alternate(trials | rivals.open_spiel(seconds / 2), runs)


def print_speeds(samples: Samples) -> None:
    print(f"{'On one core, unless it says two':<34}{'games/s':>12}{'of C':>10}{'actions/s':>14}")
    for name, speeds in samples.items():
        if name not in rivals.OPEN_SPIEL:
            share = shown(ratio(samples, name, C)) if C in samples else ""
            actions = (
                shown(median(speeds) * ROWS[name].actions_a_game())
                if name in (RANDOM, DWARVES)
                else ""
            )
            print(f"{name:<34}{shown(median(speeds)):>12}{share:>10}{actions:>14}")
    print("\nOpenSpiel's random play, which is different work and counts each chance event:")
    for name, likeness in rivals.OPEN_SPIEL.items():
        figure = f"{shown(median(samples[name]))} actions/s" if name in samples else "not installed"
        print(f"  {name} ({likeness}): {figure}")
    print()


def judge_speeds(samples: Samples, targets: Targets) -> None:
    for name, target in OF_YARDSTICK.items():
        if C in samples and name in samples:
            targets.at_least(f"{name}, of the yardstick", ratio(samples, name, C), target)
    if DWARVES in samples and RANDOM in samples:
        actions = ROWS[DWARVES].actions_a_game() / ROWS[RANDOM].actions_a_game()
        share = actions * ratio(samples, DWARVES, RANDOM)
        targets.at_least("Random's actions a second with dwarves, of the stand-in's", share, 1 / 3)
    if GREEDY not in samples:
        return
    targets.at_least(f"{GREEDY}, times plain Python", ratio(samples, GREEDY, REFERENCE), 100)
    gains = {"threads": ratios(samples, TWO_THREADS, GREEDY)}
    print(f"{'':<8}Two threads play {shown(median(gains['threads']))} times as fast as one")
    if C in samples:
        gains["copies"] = ratios(samples, TWO_COPIES, C)
        title = f"That, of the {shown(median(gains['copies']))} that two yardsticks gain"
        if median(gains["copies"]) < 1.5:
            print(f"{'void':<8}{title}: the machine has no two idle cores")
        else:
            targets.at_least(title, ratio(gains, "threads", "copies"), 0.95)


def judge_learning(yardstick: rivals.Yardstick, targets: Targets) -> None:
    """Too long to repeat, so it is timed once, between two runs of the yardstick."""
    setup = study_from_mapping(Row(DEFENSE, "greedy", "human").study(1), ROOT).cells[0].match.setup
    learn(LEARNING, [setup], games=1)  # Compiles.
    before, started = yardstick.speed(), time.perf_counter()
    learn(LEARNING, [setup])
    seconds = time.perf_counter() - started
    games = seconds * mean((before, yardstick.speed()))
    targets.at_most(f"Learning a race ({seconds:.0f} s), in yardstick games", games, MOST_LEARNING)


def judge_start_up(folder: Path, runs: int, targets: Targets) -> None:
    study = folder / "small.toml"
    study.write_text(
        f'game = "{DEFENSE}"\ngames = 1000\nsweep.policy = "greedy"\n', encoding="utf-8"
    )
    imports = sys.executable, "-c", f"import {', '.join(HEAVY_IMPORTS)}"
    trials = {
        "sweep": lambda: measure.sweep(study)[0].seconds,
        "imports": lambda: measure.cost_of(*imports).seconds,
    }
    trials["sweep"]()  # To warm the cache.
    times = measure.alternate(trials, runs)
    title = f"A 1,000-game greedy sweep ({median(times['sweep']):.1f} s), times the heavy imports"
    targets.at_most(title, ratio(times, "sweep", "imports"), 6)
    command = sys.executable, "-X", "importtime", "-m", "balance", "--help"
    log = subprocess.run(command, capture_output=True, check=True).stderr
    heavy = [name for name in HEAVY_IMPORTS if name.partition(".")[0].encode() in log]
    targets.check(f"--help imports none of {', '.join(HEAVY_IMPORTS)}", not heavy)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardstick", nargs="?", type=Path)
    parser.add_argument("--quick", action="store_true", help="one short run, to try it out")
    parser.add_argument("--only", default="", help="just the speeds whose name has this text")
    arguments, targets = parser.parse_args(), Targets()
    seconds, runs = (0.2, 1) if arguments.quick else (2.0, 5)
    rows = {name: row for name, row in ROWS.items() if arguments.only in name}
    with tempfile.TemporaryDirectory() as folder:
        yardstick = arguments.yardstick and rivals.Yardstick(
            arguments.yardstick, Path(folder), seconds
        )
        samples = sample(rows, yardstick, seconds, runs)
        print_speeds(samples)
        judge_speeds(samples, targets)
        if yardstick and not arguments.quick and "Defense solo skilled" in rows:
            judge_learning(yardstick, targets)
        if GREEDY in rows:
            judge_start_up(Path(folder), runs, targets)
    return targets.exit_code


if __name__ == "__main__":
    sys.exit(main())
