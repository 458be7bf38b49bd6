"""One numbered game of a match, ready to be dealt as often as it is needed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, cast

from balance.errors import BalanceError
from balance.games import load_game
from balance.play.jobs import Job, policy_failure
from balance.play.learning.lessons import assign
from balance.play.learning.teacher import Teacher, seated
from balance.play.learning.turns import for_game
from sims.engine import Engine, Player, PolicyFault
from sims.game import Game
from sims.stepping import Steppable, Table

PLAY_OUTS = 200
SLOW_PLAY_OUTS = 50
_SLOW = 5_000
"""A bot whose cells are capped at fewer games than this is slow."""


@dataclass(frozen=True)
class Deal:
    job: Job
    engine: Engine
    players: Sequence[Player]
    seed: int
    number: int
    held: Sequence[Sequence[str]] = ()

    @staticmethod
    def of(job: Job, seed: int, number: int, threads: int) -> "Deal":
        """With the players that a sweep seats for this game. Bots that learn do so first."""
        teacher = Teacher(threads, progress=False)  # What it learns lasts as long as it does.
        teacher.teach(assign([job], seed)[1])
        engine, players = for_game(*seated(job, seed), number)
        check_steppable(engine, load_game(job.match.game))
        return Deal(job, engine, players, seed, number)

    def table(self) -> Table:
        held = [self.held] if any(self.held) else []
        return cast(Steppable, self.engine).table(self.players, self.seed, self.number, *held)

    def chance(self, table: Table, viewer: int | None) -> dict[str, Any]:
        bases = {bot.base for bot in self.job.match.bots}
        caps = (
            each.games for each in load_game(self.job.match.game).policies if each.name in bases
        )
        games = SLOW_PLAY_OUTS if any(cap and cap < _SLOW for cap in caps) else PLAY_OUTS
        with self.blaming_bots():
            return {"wins": int(table.play_out(viewer, games)), "games": games}

    @contextmanager
    def blaming_bots(self) -> Iterator[None]:
        try:
            yield
        except PolicyFault as fault:
            raise policy_failure(self.job, fault) from None


def check_steppable(engine: Engine, game: Game) -> None:
    if not hasattr(engine, "table"):
        raise BalanceError(
            f"{game.title} cannot be stepped, since its engine has no `table`. "
            "`balance replay` still tells any of its games."
        )
