"""A game in plain NumPy, whose results can be worked out without the runner.

A side wins when its game's number from `luck` is below the rule `chance`.
"""

import time
from collections.abc import Sequence

import numpy as np

from balance.model import Bot, Match
from sims.engine import Batch, Player, PolicyFault, Setup
from sims.game import Game, Policy
from sims.keys import Key

GAME = Game(
    name="coins",
    title="Coins",
    engine=f"{__name__}:Coins",
    policies=(
        Policy(
            "greedy",
            "players",
            "Adds its weight and its option to the chance.",
            f"{__name__}:choose",
            {"skill": 0.0},
            (Key("luck", 0, "Hundredths."),),
        ),
    ),
)
batches: list[tuple[int, int]] = []
"""The first game and the size of every batch played in this process."""


def choose() -> None:
    """Coins leaves nothing to choose."""


def match(chance: float = 0.5, bot: Bot | None = None, **rules: float) -> Match:
    """Further rules: `salt`, `seconds` for each game, and the game that it `fails_from`."""
    setup = Setup(rules={"chance": chance, **rules})
    return Match("coins", setup, (bot or Bot("greedy", "greedy"),))


def luck(seed: int, first: int, count: int, salt: int = 0) -> np.ndarray:
    words = np.arange(first, first + count, dtype=np.uint64) + np.uint64(seed << 40 | salt << 52)
    for _ in range(3):
        words *= np.uint64(0x9E3779B97F4A7C15)
        words ^= words >> np.uint64(29)
    return words / 2.0**64


def wins(match: Match, seed: int, games: int) -> np.ndarray:
    rules = match.setup.rules
    return luck(seed, 0, games, rules.get("salt", 0)) < rules["chance"]


class Coins:
    def __init__(self, setup: Setup) -> None:
        self.rules = setup.rules

    def play(self, players: Sequence[Player], seed: int, first: int, count: int) -> Batch:
        batches.append((first, count))
        time.sleep(count * self.rules.get("seconds", 0))
        if first + count > self.rules.get("fails_from", np.inf):
            raise PolicyFault(0, max(first, self.rules["fails_from"]), "it chose action 99")
        draws = luck(seed, first, count, self.rules.get("salt", 0))
        skill, bonus = players[0].weights["values"][:2]
        won = draws < self.rules["chance"] + skill + bonus / 100
        lengths = (-np.log2(1 - draws)).astype(np.int64)
        tally = {"unfinished": np.array((draws > 0.99).sum()), "length": np.bincount(lengths)}
        longest = int(lengths.argmax())
        notable = {"longest": (-int(lengths[longest]), first + longest)}
        return Batch(won.astype(np.uint8), tally, notable)
