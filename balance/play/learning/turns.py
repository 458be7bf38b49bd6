"""Plays a match whose bots have learned. Several learnings take turns, by the game's number."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from balance.games import load_game
from balance.model import Match
from balance.play.learning import shelf
from balance.play.tallies import padded_sum
from sims.engine import Batch, Engine, Player, Replay

TURN = 50
"""The games in a row that one learning plays."""


def with_learning(engine: Engine, match: Match) -> Engine:
    return _InTurns(engine, match) if any(bot.learned for bot in match.bots) else engine


def for_game(
    engine: Engine, players: Sequence[Player], number: int
) -> tuple[Engine, Sequence[Player]]:
    """The game's own engine, and the players with the networks that play this game."""
    return (
        engine.players_in_game(players, number)
        if isinstance(engine, _InTurns)
        else (engine, players)
    )


class _InTurns:
    """An `Engine` that gives the players their networks.

    A network is put together for each batch. That takes under a millisecond, and keeping one for
    each of a study's hundreds of matches would take hundreds of megabytes.
    """

    def __init__(self, engine: Engine, match: Match) -> None:
        game = load_game(match.game)
        self._engine = engine
        self._learned = [[shelf.held[key] for key in bot.learned] for bot in match.bots]
        self._turns = max(map(len, self._learned))
        # The learnings of one lesson have the same factors, so they share their terms.
        self._terms = {
            seat: self._learned[seat][0].terms_for(learning, match.setup)
            for seat, bot in enumerate(match.bots)
            if (learning := bot.learning(game))
        }

    def play(self, players: Sequence[Player], seed: int, first: int, count: int) -> Batch:
        seated, end = cache(lambda turn: self._seated(players, turn)), first + count
        changes = range(first - first % TURN + TURN, end, TURN) if self._turns > 1 else ()
        batches = [
            self._engine.play(seated(start // TURN % self._turns), seed, start, stop - start)
            for start, stop in pairwise([first, *changes, end])
        ]
        return _joined(batches)

    def replay(self, players: Sequence[Player], seed: int, number: int) -> Replay:
        engine, seated = self.players_in_game(players, number)
        return engine.replay(seated, seed, number)

    def players_in_game(
        self, players: Sequence[Player], number: int
    ) -> tuple[Engine, list[Player]]:
        return self._engine, self._seated(players, number // TURN % self._turns)

    def _seated(self, players: Sequence[Player], turn: int) -> list[Player]:
        from sims.learning.network import with_network

        seated = list(players)
        for seat, terms in self._terms.items():
            seated[seat] = with_network(seated[seat], self._learned[seat][turn].network_from(terms))
        return seated


def _joined(batches: Sequence[Batch]) -> Batch:
    tally: dict[str, NDArray[Any]] = {}
    notable: dict[str, tuple[int, int]] = {}
    for batch in batches:
        for name, part in batch.tally.items():
            tally[name] = padded_sum(tally.get(name), part)
        for name, game in batch.notable.items():
            notable[name] = min(notable.get(name, game), game)
    return Batch(np.concatenate([batch.wins for batch in batches]), tally, notable)
