"""Plays the built-in policies, as the tests and the benchmarks need them."""

from functools import cache
from importlib import import_module

from sims.engine import Player, Setup
from sims.learning.players import learned_player
from sims.long_live_the_queen.declaration import GAME
from sims.long_live_the_queen.play.engine import Engine
from sims.story import Totals

PRINTED_GAME = Setup()


@cache
def skilled(games: int | None = 4_000) -> Player:
    """By default after only a little learning."""
    return learned_player(GAME.learner, PRINTED_GAME, games)


def player(name: str, **numbers: float) -> Player:
    if name == "skilled":
        return skilled()
    policy = next(policy for policy in GAME.policies if policy.name == name)
    defaults = {**policy.weights, **{option.name: option.default for option in policy.options}}
    module, _, function = policy.choose.partition(":")
    values = list((defaults | numbers).values())
    return Player(getattr(import_module(module), function), Player.pack(values))


def play(
    ours: Player, theirs: Player, games: int, setup: Setup = PRINTED_GAME, seed: int = 1
) -> Totals:
    batch = Engine(setup).play([ours, theirs], seed, 0, games)
    return Totals(games, int(batch.wins.sum()), batch.tally, batch.notable)
