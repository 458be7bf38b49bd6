"""Runs the compiled loop for one set-up."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sims.engine import Batch, Player, PolicyFault, Replay, Setup
from sims.kernel import dtype_of
from sims.long_live_the_queen.actions import ACTIONS, PHASE_NAMES
from sims.long_live_the_queen.lineup import pack_limits, pack_rules
from sims.long_live_the_queen.loop import UNRANKED, Moment, Run, play_games
from sims.long_live_the_queen.metrics import NOTABLE
from sims.long_live_the_queen.narrate import narrate
from sims.long_live_the_queen.seats import Seat
from sims.long_live_the_queen.state import Game
from sims.long_live_the_queen.words import holds

_MOMENT, _SEAT = dtype_of(Moment), dtype_of(Seat)
_RUN, _GAME = dtype_of(Run), dtype_of(Game)


class Table:
    """The `Engine` of Long Live the Queen. Seat 0 starts the even-numbered games."""

    def __init__(self, setup: Setup) -> None:
        self._rules = pack_rules(setup)
        self._limits: Any = pack_limits(setup)

    def play(self, players: Sequence[Player], seed: int, first: int, count: int) -> Batch:
        return self._run(players, seed, first, count, np.zeros(0, _MOMENT))[0]

    def replay(self, players: Sequence[Player], seed: int, number: int) -> Replay:
        return narrate(self.moments(players, seed, number), self._rules)

    def moments(self, players: Sequence[Player], seed: int, number: int) -> Sequence[Moment]:
        """The state of one game at its beginning and after each step."""
        steps = 1024
        while True:
            log: Any = np.zeros(steps, _MOMENT)
            steps = self._run(players, seed, number, 1, log)[1]
            if steps <= len(log):
                return list(log[:steps])

    def _run(
        self, players: Sequence[Player], seed: int, first: int, count: int, log: Any
    ) -> tuple[Batch, int]:
        """The batch, and the number of moments in its last game."""
        run: Any
        run, game, hidden = np.zeros(1, _RUN)[0], np.zeros(1, _GAME)[0], self._limits.copy()
        run["seed"], run["number"], run["rules"], run["notable"] = (
            seed,
            first,
            self._rules,
            UNRANKED,
        )
        wins, lengths = np.zeros(count, np.uint8), np.zeros(self._rules["max_turns"] + 1, np.int64)
        chooses = (player.choose for player in players)
        try:
            finished = play_games(
                run, game, hidden, self._seats(players), *chooses, wins, lengths, log
            )
        except Exception as error:
            reason = f"raised {type(error).__name__}" + (f": {error}" if str(error) else "")
            raise PolicyFault(int(game["seat"]), int(run["number"]), reason) from error
        if not finished:
            raise PolicyFault(int(game["seat"]), int(run["number"]), _illegal(game, run["action"]))
        return _batch(run, wins, lengths), int(run["steps"])

    def _seats(self, players: Sequence[Player]) -> Any:
        seats = np.zeros(2, _SEAT)
        for seat, player in zip(seats, players, strict=True):
            seat["rules"], seat["weights"] = self._rules, player.weights
            seat["built_in"] = player.built_in
        return seats


def _illegal(game: Game, action: int) -> str:
    legal = ", ".join(str(each) for each in range(ACTIONS) if holds(game["legal"], each))
    when = f"turn {game['turn']}" if game["turn"] else "set-up"
    phase = PHASE_NAMES[game["phase"]].upper()
    return f"chose the illegal action {action} in {when}, phase {phase}; it could choose {legal}"


def _batch(run: Any, wins: Any, lengths: Any) -> Batch:
    tally = {name: np.array(run["tally"][name]) for name in run["tally"].dtype.names}
    ranked = zip(NOTABLE, run["notable"].tolist(), strict=True)
    notable = {name: (rank, number) for name, (rank, number) in ranked if rank != UNRANKED}
    return Batch(
        wins,
        {**tally, "length": lengths[: lengths.nonzero()[0].max(initial=0) + 1].copy()},
        notable,
    )
