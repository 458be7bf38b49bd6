"""Optional: one game at a person's pace, for the workbench. The game plays without it."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

from numba import int64

from pig_game.rules import CHOICES, COIN, DICE, HOLD, ROLL, Seat
from sims.engine import Player, PolicyFault
from sims.kernel import entry, new, type_of
from sims.rng import Rng, below, stream_key
from sims.stepping import Board, Counter, Ending, Move, Turn

SEATS = ("The player", "The opponent")


@entry(int64(int64, int64, int64))
def stream(seed: int, game: int, purpose: int) -> int:
    return stream_key(seed, game, purpose)


@entry(int64(type_of(Rng), int64))
def throw(dice: Rng, sides: int) -> int:
    return 1 + below(dice, sides)


class PigTable:
    """It draws on the same random streams as `rules.play_game`, and so plays the same games."""

    def __init__(
        self, rules: Mapping[str, Any], players: Sequence[Player], seed: int, number: int
    ) -> None:
        self.rules, self.players = rules, players
        self.turn, self.total, self.told = 0, 0, list[str]()
        self.ending: Ending | None = None
        self._take_luck(seed, number, COIN)
        self.mover = throw(self.dice, 2) - 1
        self.scores = [rules["head_start"] * (seat != self.mover) for seat in range(2)]
        self.dice["state"] = stream(seed, number, DICE)
        self.make(ROLL)

    def now(self) -> Turn | Ending:
        moves = Move(ROLL, "Roll again"), Move(HOLD, f"Bank {self.total}")
        return self.ending or Turn(self.mover, f"This turn is worth {self.total}.", moves)

    def make(self, action: int) -> None:
        """A turn's first roll is no decision, so this plays on through those that show a 1."""
        while self._roll() if action == ROLL else self._bank():
            self.turn, self.mover, self.total, action = self.turn + 1, 1 - self.mover, 0, ROLL
            self.dice["state"] = stream(self.seed, self.number, DICE + self.turn)
            if self.turn == self.rules["max_turns"]:
                self.ending = Ending(False, False, "The game is unfinished.")
                return

    def choice(self) -> int:
        seat, player = self.seats[self.mover], self.players[self.mover]
        seat["view"] = self.scores[self.mover], self.scores[1 - self.mover], self.total
        seat["rules"] = tuple(self.rules[name] for name in seat["rules"].dtype.names)
        action = player.choose(
            seat["view"], seat["rules"], player.weights, seat["scratch"], seat["rng"]
        )
        if action not in (HOLD, ROLL):
            raise PolicyFault(self.mover, self.number, "it chose an illegal action")
        return int(action)

    def board(self, viewer: int | None) -> Board:
        goal = self.rules["goal"]
        return Board([Counter(SEATS[seat], self.scores[seat], goal) for seat in range(2)])

    def lines(self, viewer: int | None) -> Sequence[str]:
        return tuple(self.told)

    def play_out(self, viewer: int | None, games: int) -> int:
        wins = 0
        for number in range(games):
            game = copy(self)
            game.scores, game.told = list(self.scores), []
            game._take_luck(-1, number, DICE + self.turn)
            while not game.ending:
                game.make(game.choice())
            wins += game.ending.won
        return wins

    def _take_luck(self, seed: int, number: int, dice: int) -> None:
        self.seed, self.number, self.dice = seed, number, new(Rng)
        self.dice["state"] = stream(seed, number, dice)
        self.seats: list[Any] = [new(Seat), new(Seat)]
        for index, seat in enumerate(self.seats):
            seat["rng"]["state"] = stream(seed, number, CHOICES + index)

    def _roll(self) -> bool:
        """True if the turn passes, as for `_bank`."""
        die = throw(self.dice, self.rules["sides"])
        self.total = 0 if die == 1 else self.total + die
        self.told.append(f"{SEATS[self.mover]} rolls {die}: {self.total} this turn.")
        if die > 1 and self.scores[self.mover] + self.total >= self.rules["goal"]:
            self._bank()
            self.ending = Ending(self.mover == 0, True, f"{SEATS[self.mover]} wins.")
        return die == 1

    def _bank(self) -> bool:
        self.scores[self.mover] += self.total
        self.told.append(
            f"{SEATS[self.mover]} banks {self.total} and has {self.scores[self.mover]}."
        )
        return True
