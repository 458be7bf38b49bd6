"""The built-in policies, from the weakest to the strongest."""

from typing import cast

from sims.fantasy_defense.bots.weights import Weights
from sims.game import Policy

_HERE = "sims.fantasy_defense.bots"

TRAINED = Weights(
    pack=3.0,
    per_orc=3.0,
    fight_twice=4.0,
    draw=1.0,
    restore=6.0,
    rally=3.0,
    repel=3.0,
    slay=12.0,
    shield=8.0,
    round_down=3.0,
    halve=10.0,
    recycle=1.0,
    summon=3.0,
    search=5.0,
    recall=5.0,
    target_damage=1.0,
    target_attack=0.0,
    target_shortfall=-0.3,
    slay_share=0.7,
    thrift=0.3,
    overkill=0.1,
    spell_damage=0.5,
    spell_attack=0.2,
    spell_lateness=5.0,
    morale=2.0,
    fear=5.0,
    body=1.0,
    fodder=2.0,
    keep_strength=0.5,
    regroup=0.0,
    siege=10.0,
    mulligan=1.0,
)


def _in_order(weights: Weights) -> dict[str, float]:
    return {name: cast(dict[str, float], weights)[name] for name in Weights.__annotations__}


POLICIES = (
    Policy("random", "random players", "Any legal action, at random.", f"{_HERE}.random:choose"),
    Policy(
        "greedy",
        "practised players",
        "Knows the game: kills cheaply, saves good cards and spells, and prepares the next round.",
        f"{_HERE}.greedy:choose",
        _in_order(TRAINED),
    ),
)
