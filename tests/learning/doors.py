"""A toy game for the learner: three times, pick one of two doors, and win if none has a trap.

Each kind of door has its own risk, which the sheet gives and the bot must find out.
"""

from typing import TypedDict

import numpy as np
from numba import types

from sims.cards import Card, CardSet
from sims.engine import WEIGHTS, Batch, Replay, Setup, Tweak
from sims.game import Game, Learning, Policy
from sims.kernel import entry, kernel, new, type_of
from sims.keys import Key
from sims.learning.inputs import Inputs
from sims.learning.log import Log, cut, end_position, finish, note
from sims.learning.network import Network, chance, logit, network_of, row
from sims.rng import Rng, below, derive, stream_key

RISKS = {"Oak": 0, "Ash": 10, "Elm": 25, "Yew": 45}
KINDS, STEPS = len(RISKS), 3


class Hall(TypedDict):
    step: int
    left: int
    right: int
    rng: Rng


CHOOSE = types.int64(type_of(Hall), type_of(WEIGHTS))


@kernel
def _worth(network, step, door):
    return logit(network, row(network, door) + row(network, KINDS + step))


@kernel
def _better(network, hall):
    left, right = hall["left"], hall["right"]
    better = _worth(network, hall["step"], left) >= _worth(network, hall["step"], right)
    return left if better else right


@entry(CHOOSE)
def skilled(hall, weights):
    return _better(network_of(weights), hall)


@entry(CHOOSE)
def greedy(hall, weights):
    return hall["left"]


@kernel
def _open_hall(hall, key, step):
    """Offers two doors, and returns the roll that the chosen one's risk is held against."""
    rng = hall["rng"]
    rng["state"] = derive(key, step)
    hall["step"], hall["left"], hall["right"] = step, below(rng, KINDS), below(rng, KINDS)
    return below(rng, 100)


_TABLE = type_of(Hall), types.int64[::1], types.int64, types.int64


@entry(types.none(*_TABLE, types.FunctionType(CHOOSE), type_of(WEIGHTS), types.uint8[::1]))
def _play(hall, risks, seed, first, choose, weights, wins):
    for index in range(len(wins)):
        for step in range(STEPS):
            roll = _open_hall(hall, stream_key(seed, first + index, 0), step)
            if roll < risks[choose(hall, weights)]:
                wins[index] = 0


@entry(types.none(*_TABLE, types.int64, type_of(Network), type_of(Log)))
def _practise(hall, risks, seed, first, count, network, log):
    for game in range(first, first + count):
        score = 1.0
        for step in range(STEPS):
            roll = _open_hall(hall, stream_key(seed, game, 0), step)
            door = _better(network, hall)
            if below(hall["rng"], 5) == 0:
                cut(log, chance(_worth(network, step, door)))
                door = hall["left"]
            note(log, door)
            note(log, KINDS + step)
            end_position(log, False)
            if roll < risks[door]:
                score = 0.0
                break
        finish(log, score)


class Engine:
    """Also its own `Practice`. The impact change `rot` gives a door the worst risk of all."""

    def __init__(self, setup):
        rotten = {tweak.card for tweak in setup.tweaks}
        risks = [60 if card.name in rotten else card.number("risk") for card in setup.cards]
        self.risks = np.array(risks) + setup.rules.get("gloom", 0)
        self.inputs = Inputs(KINDS + STEPS)
        for door, card in enumerate(setup.cards):
            self.inputs.add(door, ("door", card.name, risks[door]))
        for step in range(STEPS):
            self.inputs.add(KINDS + step, ("step", step))
            self.inputs.mark(KINDS + step)

    def play(self, players, seed, first, count):
        wins = np.ones(count, np.uint8)
        _play(new(Hall), self.risks, seed, first, players[0].choose, players[0].weights, wins)
        return Batch(wins, {"unfinished": np.array(0), "length": np.array([0, 0, 0, count])})

    def replay(self, players, seed, number):
        won = bool(self.play(players, seed, number, 1).wins[0])
        return Replay({}, [], {"won": won, "finished": True, "length": STEPS}, [f"won: {won}"])


class Practice(Engine):
    def play(self, network, seed, first, count, log):
        _practise(new(Hall), self.risks, seed, first, count, network, log)


def best_win_rate(setup):
    risks = Engine(setup).risks
    return float(np.mean(1 - np.minimum.outer(risks, risks) / 100) ** STEPS)


LEARNING = Learning(f"{__name__}:Practice", games=6_000, games_per_change=500, stint=32, reuse=4)
SKILLED = Policy(
    "skilled",
    "skilled players",
    "Learns.",
    f"{__name__}:skilled",
    learning=LEARNING,
    retired_weights=("haste",),
)
CARDS = tuple(Card("doors", name, {"risk": risk}) for name, risk in RISKS.items())
SETUP = Setup(CARDS)

GAME = Game(
    "doors",
    "Doors",
    f"{__name__}:Engine",
    (Policy("greedy", "hasty players", "Goes left.", f"{__name__}:greedy"), SKILLED),
    rules=(Key("gloom", 0, "Added to every risk.", maximum=40),),
    cards=CardSet("door", (Key("risk", 0, "In a hundred.", maximum=100),), CARDS),
    changes={"rot": "The door's risk becomes 60."},
    tweaks=lambda setup: {Tweak("doors", card.name, "rot"): 1 for card in setup.cards},
)
