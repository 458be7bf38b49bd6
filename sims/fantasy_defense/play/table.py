"""One game for a person to play or watch: a `sims.stepping.Table`.

The team's hands are open, so every viewer sees the same, and the first seat makes every decision.
"""

from collections.abc import Sequence

from sims.common.batches import rules_for
from sims.common.faults import illegal, raised
from sims.engine import Player
from sims.fantasy_defense.play.board import Layout
from sims.fantasy_defense.play.narrate import Teller
from sims.fantasy_defense.play.opening import holding
from sims.fantasy_defense.play.playouts import play_out
from sims.fantasy_defense.play.questions import Questions
from sims.fantasy_defense.play.stepping import SteppedGame
from sims.fantasy_defense.rules.actions import NO_ACTION, describe
from sims.fantasy_defense.rules.build import Built
from sims.fantasy_defense.rules.records import UNFINISHED, WON, Scratch
from sims.kernel import new
from sims.stepping import Board, Ending, Table, Turn


def table(
    built: Built, player: Player, seed: int, number: int, held: Sequence[Sequence[str]]
) -> Table:
    return DefenseTable(holding(built, held), player, seed, number)


class DefenseTable:
    def __init__(self, built: Built, player: Player, seed: int, number: int) -> None:
        self._player, self._number = player, number
        self._game = game = SteppedGame(built.rules, built.box, seed, number)
        self._teller = Teller(built, game)
        self._teller.tell_setup()
        self._questions, self._layout = Questions(built, game), Layout(built, game)
        self._shown, self._scratch = rules_for(player, built.rules), new(Scratch)
        self._scratch["new_game"], self._chosen = 1, NO_ACTION

    def now(self) -> Turn | Ending:
        if not self._game.is_over:
            return self._questions.turn()
        phase = int(self._game.view["phase"])
        return Ending(phase == WON, phase != UNFINISHED, self._teller.ending())

    def make(self, action: int) -> None:
        self._teller.take(action)
        if action != self._chosen:  # The bot's plan no longer fits the table.
            self._scratch["new_game"] = 1
        self._chosen = NO_ACTION

    def choice(self) -> int:
        game, player = self._game, self._player
        try:
            action = player.choose(game.view, self._shown, player.weights, self._scratch, game.rng)
        except Exception as error:
            raise raised(0, self._number, error) from error
        if not game.is_legal(action):
            raise illegal(0, self._number, describe(action))
        self._chosen = int(action)
        return self._chosen

    def board(self, viewer: int | None) -> Board:
        return self._layout.board()

    def lines(self, viewer: int | None) -> Sequence[str]:
        return tuple(self._teller.lines)

    def play_out(self, viewer: int | None, games: int) -> int:
        return play_out(self._game.view, self._game.rules, self._player, games, self._number)
