"""Runs the compiled rules, and tells what happened."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pig_game import GAME
from pig_game.rules import NOBODY, Run, play_games
from pig_game.table import PigTable
from sims.engine import Batch, Player, PolicyFault, Replay, Setup
from sims.kernel import new

SEATS = ("The policy", "The opponent")


class Engine:
    def __init__(self, setup: Setup) -> None:
        self.rules: dict[str, Any] = dict(GAME.rules_in_force(setup))

    def play(self, players: Sequence[Player], seed: int, first: int, count: int) -> Batch:
        starters, winners, turns = self._run(players, seed, first, count, moves=0)[0].T
        tally = {
            "length": np.bincount(turns, minlength=self.rules["max_turns"] + 1),
            "unfinished": np.array(np.sum(winners == NOBODY)),
            "starter_wins": np.array(np.sum(winners == starters)),
        }
        return Batch((winners == 0).astype(np.uint8), tally)

    def replay(self, players: Sequence[Player], seed: int, number: int) -> Replay:
        most = self.rules["max_turns"] * (self.rules["goal"] + 1)
        ends, log = self._run(players, seed, number, 1, moves=most)
        starter, winner, turns = ends[0].tolist()
        actions, lines = [], []
        for seat, die, score, total in log.tolist():
            actions.append({"seat": seat, "die": die or None, "score": score, "turn_total": total})
            told = f"rolls {die}: {total} this turn" if die else f"banks {total} and has {score}"
            lines.append(f"{SEATS[seat]} {told}.")
        lines.append("The game is unfinished." if winner == NOBODY else f"{SEATS[winner]} wins.")
        result = {"won": winner == 0, "finished": winner != NOBODY, "length": turns}
        return Replay({"starter": starter, **self.rules}, actions, result, lines)

    def table(self, players: Sequence[Player], seed: int, number: int) -> PigTable:
        return PigTable(self.rules, players, seed, number)

    def _run(self, players: Sequence[Player], seed: int, first: int, count: int, moves: int) -> Any:
        """How each game ended, and the log, which has room for `moves`."""
        run: Any = new(Run)  # Each call has its own, since threads share this engine.
        for name, value in self.rules.items():
            run["rules"][name] = value
        run["game"] = first
        run["first"]["weights"], run["second"]["weights"] = (each.weights for each in players)
        ends, log = np.zeros((count, 3), np.int64), np.zeros((moves, 4), np.int64)
        try:
            play_games(run, players[0].choose, players[1].choose, seed, ends, log)
        except Exception as error:
            reason = str(error) or type(error).__name__
            raise PolicyFault(int(run["mover"]), int(run["game"]), reason) from error
        return ends, log[: run["moves"]]
