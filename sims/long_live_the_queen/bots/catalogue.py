"""The built-in policies, from the weakest to the strongest."""

from collections.abc import Mapping
from typing import Any

from sims.game import Policy
from sims.keys import Key
from sims.long_live_the_queen.bots.weights import SearchWeights, Weights

_HERE = "sims.long_live_the_queen.bots"

TRAINED = Weights(
    scarce=-0.242,
    urgent=3.38,
    spare=0.709,
    sniper=-0.305,
    assassin=1.62,
    schemer=0.606,
    noble=0.726,
    gambler=0.881,
    princess=8.0,
    exposure=15.0,
    pilot=0.197,
    entertainer=-0.0883,
    spy=0.987,
    face_down=-0.251,
    rival=1.06,
    attack_0=9.67,
    attack_1=2.9,
    attack_2=1.6,
    attack_3=0.187,
    danger_0=21.8,
    danger_1=6.97,
    danger_2=3.73,
    danger_3=0.166,
    hunter_down=0.167,
    knock=1.36,
    suspicion=0.418,
    guard_up=0.3,
    guard_down=0.185,
    guard_near=0.2,
    cover=0.1,
    open_sniper=4.62,
    open_assassin=0.891,
    open_recruit=0.203,
    open_guard=0.224,
    master_sniper=0.396,
    master_assassin=6.32,
    master_schemer=0.363,
    master_noble=0.501,
    master_pilot=0.476,
    master_entertainer=1.44,
    master_spy=1.95,
)

FITTED = SearchWeights(tokens_weight=0.19, tiles_weight=0.26, hunt_weight=0.17, trust=0.03)


def _in_order(fields: type, values: Mapping[str, Any]) -> dict[str, float]:
    return {name: values[name] for name in fields.__annotations__}


POLICIES = (
    Policy("random", "random players", "Any legal action, at random.", f"{_HERE}.random:choose"),
    Policy(
        "novice",
        "beginners",
        "Sets up at random, takes the obvious gain for the next roll, and sometimes slips.",
        f"{_HERE}.novice:choose",
        options=(Key("slip", 0.1, "The share of its decisions that it makes at random.", "share"),),
    ),
    Policy(
        "greedy",
        "practised players",
        "Puts good tiles on likely rolls, hunts the opposing Princess and shields its own.",
        f"{_HERE}.greedy:choose",
        _in_order(Weights, TRAINED),
    ),
    Policy(
        "expert",
        "experts",
        "Tries its best few actions through the next turns, over guesses at the hidden tiles.",
        f"{_HERE}.expert:choose",
        _in_order(Weights, TRAINED) | _in_order(SearchWeights, FITTED),
        options=(
            Key(
                "nodes",
                2500,
                "Steps of the game that it tries for one decision.",
                minimum=1,
                maximum=100_000_000,
            ),
        ),
        games=1000,
    ),
)
