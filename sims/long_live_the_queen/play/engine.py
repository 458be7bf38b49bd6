"""Runs the compiled loop for one set-up."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sims.common.batches import UNRANKED, notable_games, run_loop
from sims.engine import Batch, Player, PolicyFault, Replay, Setup
from sims.kernel import dtype_of
from sims.long_live_the_queen.play.loop import Moment, Run, play_games
from sims.long_live_the_queen.play.narrate import lines_so_far, narrate
from sims.long_live_the_queen.play.tally import NOTABLE
from sims.long_live_the_queen.rules.actions import ACTIONS, PHASE_NAMES
from sims.long_live_the_queen.rules.build import build_hidden, build_rules
from sims.long_live_the_queen.rules.packing import has
from sims.long_live_the_queen.rules.records import View
from sims.long_live_the_queen.rules.seats import Seat
from sims.stepping import Table

_MOMENT, _SEAT, _RUN, _VIEW = map(dtype_of, (Moment, Seat, Run, View))


class Engine:
    """One set-up, ready to play. Seat 0 starts the even-numbered games."""

    def __init__(self, setup: Setup) -> None:
        self._rules = build_rules(setup)
        self._limits: Any = build_hidden(setup)

    def play(self, players: Sequence[Player], seed: int, first: int, count: int) -> Batch:
        return self._run(self._new_run(seed, first), players, count, np.zeros(0, _MOMENT))

    def replay(self, players: Sequence[Player], seed: int, number: int) -> Replay:
        moments, fault = self.moments(players, seed, number)
        if fault:
            fault.add_note("\n".join(lines_so_far(moments, self._rules)))
            raise fault
        return narrate(moments, self._rules)

    def table(self, players: Sequence[Player], seed: int, number: int) -> Table:
        from sims.long_live_the_queen.play.table import QueenTable  # A sweep need not compile it.

        run = self._new_run(seed, number)
        return QueenTable(run, self._limits, lambda: self._seats(players), players)

    def moments(
        self, players: Sequence[Player], seed: int, number: int, room: int = 1024
    ) -> tuple[Sequence[Moment], PolicyFault | None]:
        """The state of one game at its beginning and after each step, up to any fault."""
        log: Any = np.zeros(room, _MOMENT)
        run, fault = self._new_run(seed, number), None
        try:
            self._run(run, players, 1, log)
        except PolicyFault as error:
            fault = error
        if run["steps"] > room:
            return self.moments(players, seed, number, run["steps"])
        return list(log[: run["steps"]]), fault

    def _new_run(self, seed: int, first: int) -> Any:
        run: Any = np.zeros(1, _RUN)[0]
        run["seed"], run["number"] = seed, first
        run["rules"], run["notable"] = self._rules, UNRANKED
        return run

    def _run(self, run: Any, players: Sequence[Player], count: int, log: Any) -> Batch:
        view, hidden, seats = np.zeros(1, _VIEW)[0], self._limits.copy(), self._seats(players)
        first, second = (player.choose for player in players)
        wins, lengths = np.zeros(count, np.uint8), np.zeros(self._rules["max_turns"] + 1, np.int64)
        run_loop(
            lambda: play_games(run, view, hidden, seats, first, second, wins, lengths, log),
            seat_and_game=lambda: (int(view["seat"]), int(run["number"])),
            last_action=lambda: _describe(view, run["action"]),
        )
        return _batch(run, wins, lengths)

    def _seats(self, players: Sequence[Player]) -> Any:
        seats: Any = np.zeros(2, _SEAT)
        for seat, player in zip(seats, players, strict=True):
            seat["rules"], seat["weights"] = self._rules, player.weights
            seat["built_in"] = player.built_in
        return seats


def _describe(view: View, action: int) -> str:
    """An illegal action, with when it was chosen and what was allowed."""
    legal = ", ".join(str(each) for each in range(ACTIONS) if has(view["legal"], each))
    when = f"turn {view['turn']}" if view["turn"] else "set-up"
    phase = PHASE_NAMES[view["phase"]].upper()
    return f"{action} in {when}; {phase} allows only {legal}"


def _batch(run: Any, wins: Any, lengths: Any) -> Batch:
    tally = {name: np.array(run["counts"][name]) for name in run["counts"].dtype.names}
    tally["length"] = np.trim_zeros(lengths, "b").copy()
    return Batch(wins, tally, notable_games(NOTABLE, run["notable"]))
