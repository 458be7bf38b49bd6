"""Runs the compiled rules, and tells what happened."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pig_game import GAME
from pig_game.rules import Table, play_games
from sims.engine import Batch, Player, PolicyFault, Replay, Setup
from sims.kernel import new

SEATS = ("The policy", "The opponent")


class Pig:
    def __init__(self, setup: Setup) -> None:
        self.rules: dict[str, Any] = dict(GAME.rules_in_force(setup))

    def play(self, players: Sequence[Player], seed: int, first: int, count: int) -> Batch:
        return self._run(players, seed, first, count, np.zeros((0, 4), np.int64))[0]

    def replay(self, players: Sequence[Player], seed: int, number: int) -> Replay:
        log = np.zeros((self.rules["max_turns"] * (self.rules["goal"] + 1), 4), np.int64)
        batch, table = self._run(players, seed, number, 1, log)
        actions, lines = [], []
        for seat, die, score, total in log[: table["moves"]].tolist():
            actions.append({"seat": seat, "die": die or None, "score": score, "turn_total": total})
            told = f"rolls {die}: {total} this turn" if die else f"banks {total} and has {score}"
            lines.append(f"{SEATS[seat]} {told}.")
        finished = not table["unfinished"]
        lines.append(f"{SEATS[table['mover']]} wins." if finished else "The game is unfinished.")
        result = {"won": bool(batch.wins[0]), "finished": finished, "length": int(table["turns"])}
        return Replay({"starter": int(table["starter"]), **self.rules}, actions, result, lines)

    def _run(
        self, players: Sequence[Player], seed: int, first: int, count: int, log: Any
    ) -> tuple[Batch, Table]:
        table: Any = new(Table)  # Each call has its own, since threads share this engine.
        for name, value in self.rules.items():
            table["rules"][name] = value
        table["game"] = first
        table["first"]["weights"], table["second"]["weights"] = (each.weights for each in players)
        wins, lengths = np.zeros(count, np.uint8), np.zeros(self.rules["max_turns"] + 1, np.int64)
        try:
            play_games(table, players[0].choose, players[1].choose, seed, wins, lengths, log)
        except Exception as error:
            reason = str(error) or type(error).__name__
            raise PolicyFault(int(table["mover"]), int(table["game"]), reason) from error
        counts = {name: np.array(table[name]) for name in ("unfinished", "starter_wins")}
        return Batch(wins, {"length": lengths, **counts}), table
