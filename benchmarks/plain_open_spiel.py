"""Game files against OpenSpiel's own games, and `expert` against its MCTS.

    pip install open_spiel   # Not a dependency: use an environment of its own.
    python -m benchmarks.plain_open_spiel [--games 20000] [--matches 200]

Exits 1 if random play differs by over 3.5 standard errors, or `expert` scores under a half.
"""

import argparse
import math
import random
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import pyspiel

from benchmarks.measure import Targets
from sims.stepping import Turn
from tests.tabletop import games
from tests.tabletop.games import RANDOM, loaded

SEED = 2


def theirs_at_random(name: str, count: int) -> np.ndarray:
    """A row for each game: whether the first player won, whether the second did, and its length."""
    game, rng, rows = pyspiel.load_game(name), random.Random(SEED), []
    for _ in range(count):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        rows.append([*(score > 0 for score in state.returns()), len(state.history())])
    return np.array(rows, float)


def agree(folder: Path, name: str, count: int, targets: Targets) -> None:
    more = 10 * count
    batch, theirs = (
        loaded(folder).engine().play([RANDOM], SEED, 0, more),
        theirs_at_random(name, count),
    )
    ours = [*batch.tally["seat_wins"] / more, games.mean_length(batch)]
    for title, figure, sample in zip(
        ("first wins", "second wins", "moves"), ours, theirs.T, strict=True
    ):
        error = sample.std() * math.sqrt(1 / count + 1 / more)
        words = f"{name}, {title}: {figure:.4f} here, {sample.mean():.4f} there (error {error:.4f})"
        targets.check(words, abs(figure - sample.mean()) < 3.5 * error)


def against_mcts(count: int, simulations: int) -> tuple[list[float], float, float]:
    """`expert`'s score in each game, and each side's CPU seconds a move. The seats alternate."""
    ours, game = loaded(games.FOUR), pyspiel.load_game("connect_four")
    engine, expert = ours.engine(), ours.bot("expert")
    scores, seconds = [], ([], [])
    for number in range(count):
        rollouts = pyspiel.RandomRolloutEvaluator(1, number)
        mcts: Any = pyspiel.MCTSBot(game, rollouts, 2.0, simulations, 1000, True, number, False)
        state, table = game.new_initial_state(), engine.table([expert], SEED, number)
        while isinstance(turn := table.now(), Turn):
            columns, started = state.legal_actions(), time.process_time()
            move = columns.index(mcts.step(state)) if turn.seat else table.choice()
            seconds[turn.seat].append(time.process_time() - started)
            state.apply_action(columns[move])
            table.make(move)
        scores.append((1 + state.returns()[number % 2]) / 2)
        assert turn.won == (scores[-1] == 1)
    return scores, *map(np.mean, seconds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--matches", type=int, default=200)
    options, targets = parser.parse_args(), Targets()
    agree(games.TIC_TAC_TOE, "tic_tac_toe", options.games, targets)
    agree(games.FOUR, "connect_four", options.games, targets)
    _, ours, theirs = against_mcts(10, 500)
    simulations = math.ceil(1.2 * 500 * ours / theirs)  # A little over, to allow for luck.
    scores, ours, theirs = against_mcts(options.matches, simulations)
    print(f"A move: expert {1000 * ours:.2f} ms; MCTS {1000 * theirs:.2f} ms, {simulations} runs")
    print(f"Won {scores.count(1)}, drawn {scores.count(0.5)}, lost {scores.count(0)}")
    targets.check("MCTS had at least as long a move", theirs >= ours)
    targets.at_least("expert's score against MCTS in four in a row", float(np.mean(scores)), 0.5)
    return targets.exit_code


if __name__ == "__main__":
    sys.exit(main())
