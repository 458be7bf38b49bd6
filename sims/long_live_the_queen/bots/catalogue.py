"""The built-in policies, from the weakest to the strongest."""

from collections.abc import Mapping
from typing import Any

from sims.game import Policy
from sims.keys import Key
from sims.long_live_the_queen.bots.weights import SearchWeights, Weights

_HERE = "sims.long_live_the_queen.bots"

TRAINED = Weights(
    scarce=0.2,
    urgent=3.0,
    spare=0.15,
    sniper=0.5,
    assassin=0.5,
    schemer=0.6,
    noble=1.0,
    gambler=0.6,
    princess=1.5,
    pilot=0.3,
    entertainer=0.3,
    spy=0.4,
    face_down=0.6,
    rival=0.8,
    attack_0=5.0,
    attack_1=2.5,
    attack_2=1.2,
    attack_3=0.6,
    danger_0=9.0,
    danger_1=4.0,
    danger_2=1.5,
    danger_3=0.6,
    hunter_down=0.35,
    suspicion=0.15,
    guard_up=1.0,
    guard_down=0.6,
    guard_near=0.6,
    cover=0.3,
    open_sniper=1.0,
    open_assassin=1.0,
    open_recruit=0.3,
    open_guard=2.0,
    master_sniper=1.0,
    master_assassin=1.0,
    master_schemer=1.0,
    master_noble=1.0,
    master_pilot=1.0,
    master_entertainer=1.0,
    master_spy=1.0,
)

FITTED = SearchWeights(
    tokens_weight=0.2, tiles_weight=1.0, hunt_weight=1.0, trust=0.1, horizon=4, width=6
)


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
                6000,
                "Steps of the game that it tries for one decision.",
                minimum=1,
                maximum=100_000_000,
            ),
        ),
        games=1000,
    ),
)
