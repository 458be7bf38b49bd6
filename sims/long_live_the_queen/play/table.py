"""One game for a person to play or watch: a `sims.stepping.Table`.

Rolling the dice is a move, so that a person sees the table before each roll.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from sims.common.faults import illegal, raised
from sims.engine import Player
from sims.kernel import new
from sims.long_live_the_queen.play.board import board
from sims.long_live_the_queen.play.known_game import (
    PLACES,
    SWAPS,
    KnownGame,
    known_to,
    members,
    places_swapped,
)
from sims.long_live_the_queen.play.likely_rows import Row, guesses
from sims.long_live_the_queen.play.questions import turn
from sims.long_live_the_queen.play.stepping import BEGIN, IMAGINED, Stepped, advance, play_out
from sims.long_live_the_queen.play.telling import ending, tell
from sims.long_live_the_queen.rules.actions import (
    ACT,
    CHOOSE_MASTER,
    OVER,
    PASS,
    PLACE,
    ROLL,
    SWAP_THEIRS,
)
from sims.long_live_the_queen.rules.packing import ASIDE, only
from sims.long_live_the_queen.rules.records import NOBODY
from sims.stepping import Board, Ending, Turn

_USUAL_ROWS = 60


class QueenTable:
    def __init__(
        self, run: Any, limits: Any, new_seats: Callable[[], Any], players: Sequence[Player]
    ) -> None:
        self._game: Any = new(Stepped)
        self._game["run"], self._game["hidden"] = run, limits
        self._view, self._rules = self._game["view"], self._game["run"]["rules"]
        self._players, self._number = players, int(run["number"])
        self._limits, self._new_seats, self._seats = limits, new_seats, new_seats()
        self._steps: list[tuple[int, Any, Any]] = []
        """Each action, with the view and the hidden record after it."""
        self._told: dict[int | None, list[list[str]]] = defaultdict(list)
        """For each viewer, the lines of each step so far."""
        self._step(BEGIN)

    def now(self) -> Turn | Ending:
        if self._view["phase"] != OVER:
            return turn(self._sight(self._sight(None).seat), self._rules)
        winner = int(self._view["winner"])
        return Ending(winner == 0, winner != NOBODY, ending(self._sight(None)))

    def make(self, action: int) -> None:
        if action not in self._legal():
            raise ValueError(f"illegal action: {action}")
        self._step(action)
        while self._view["phase"] == ACT:
            self._step(PASS)

    def choice(self) -> int:
        if self._view["phase"] == ROLL:
            return PASS
        number = int(self._view["seat"])
        seat, choose = self._seats[number], self._players[number].choose
        try:
            action = choose(self._view, *(seat[n] for n in ("rules", "weights", "scratch", "rng")))
        except Exception as error:
            raise raised(number, self._number, error) from error
        if action not in self._legal():
            raise illegal(number, self._number, str(action))
        return int(action)

    def board(self, viewer: int | None) -> Board:
        return board(self._sight(viewer), self._rules, viewer)

    def lines(self, viewer: int | None) -> Sequence[str]:
        told = self._told[viewer]
        for step in range(len(told) + 1, len(self._steps)):
            before, after = self._sight(viewer, step - 1), self._sight(viewer, step)
            told.append(list(tell(before, self._steps[step][0], after)))
        return [line for lines in told for line in lines]

    def play_out(self, viewer: int | None, games: int) -> int:
        game, (first, second) = new(Stepped), (player.choose for player in self._players)
        hidden = self._guesses(viewer, games)
        try:
            wins = play_out(self._game, game, self._new_seats(), first, second, hidden)
        except Exception as error:
            raise raised(int(game["view"]["seat"]), self._number, error) from error
        if wins < 0:
            raise illegal(int(game["view"]["seat"]), self._number, str(game["run"]["action"]))
        return wins

    def _guesses(self, viewer: int | None, games: int) -> Any:
        """Hidden records, with all that the viewer does not know made up."""
        hidden = np.full(games, self._game["hidden"])
        if viewer is None:
            return hidden
        now, rival = self._sight(viewer), 1 - viewer
        rows = self._usual_rows[rival]
        if now.is_set_up:
            hidden["starter"] = np.arange(games) % 2
        if not now.is_set_up or rival < now.seat:
            hidden["tiles"][:, rival] = guesses(now.sides[rival], self._origins(rival), rows, games)
        elif self._limits["lots"][rival]:  # Its row is still to be laid, but its master is drawn.
            hidden["masters"][:, rival] = [only(rows[n % len(rows)][ASIDE]) for n in range(games)]
        return hidden

    @cached_property
    def _usual_rows(self) -> list[list[Row]]:
        """For each seat, the rows that its policy lays in other games."""
        rows: list[list[Row]] = [[], []]
        for number in range(_USUAL_ROWS):
            run = self._game["run"].copy()
            run["seed"], run["number"] = IMAGINED, number
            other = QueenTable(run, self._limits, self._new_seats, self._players)
            while other._view["phase"] in (CHOOSE_MASTER, PLACE):
                other._step(other.choice())
            for seat, side in enumerate(other._sight(None).sides):
                rows[seat].append(side.tiles)
        return rows

    def _origins(self, seat: int) -> dict[int, int]:
        """Where the tile at each of a seat's places was first laid."""
        origins = {place: place for place in PLACES}
        for (_, view, _), (action, _, _) in pairwise(self._steps):
            row = view["seat"] ^ (view["phase"] == SWAP_THEIRS)
            if view["phase"] in SWAPS and row == seat and action != PASS:
                here, there = places_swapped(action)
                origins[here], origins[there] = origins[there], origins[here]
        return origins

    def _legal(self) -> set[int]:
        phase = int(self._view["phase"])
        return {ROLL: {PASS}, OVER: set()}.get(phase, members(int(self._view["legal"])))

    def _step(self, action: int) -> None:
        advance(self._game, self._seats, action)
        self._steps.append((action, self._view.copy(), self._game["hidden"].copy()))

    def _sight(self, viewer: int | None, step: int = -1) -> KnownGame:
        return known_to(*self._steps[step][1:], viewer)
