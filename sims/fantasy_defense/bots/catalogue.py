"""The built-in policies, from the weakest to the strongest."""

from collections.abc import Mapping
from typing import cast

from sims.fantasy_defense.bots.weights import Outlook, Weights
from sims.game import Policy
from sims.keys import Key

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
    target_need=-0.3,
    finish=5.0,
    second_fight=5.0,
    spell_restorer=4.0,
    slay_share=0.7,
    thrift=0.3,
    overkill=0.1,
    spell_damage=0.5,
    spell_attack=0.5,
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


OUTLOOK = Outlook(
    morale_left=3.0,
    first_morale=15.0,
    character=2.0,
    orc=4.0,
    orc_attack=0.4,
    orc_damage=1.0,
    survivor=1.0,
    in_hand=0.1,
    off_post=0.05,
    unspent=1.0,
    late_reveal=1.0,
    trust_in_looks=0.02,
    trust_in_margin=1.0,
    search_share=0.5,
)

# A beginner sees a card's strength, goes for the easiest kill, casts any spell that helps now,
# blocks whatever it can, and makes no arrangements for later rounds.
SHORT_SIGHTED = cast(Weights, dict.fromkeys(Weights.__annotations__, 0.0)) | {
    "pack": 2.0,
    "per_orc": 2.0,
    "fight_twice": 2.0,
    "slay": 5.0,
    "finish": 5.0,
    "target_shortfall": -1.0,
    "target_damage": 1.0,
    "spell_damage": 1.0,
    "morale": 10.0,
    "fodder": 999.0,
    "keep_strength": 1.0,
    "regroup": 999.0,
    "mulligan": 0.8,
}


def _in_order(values: Mapping[str, object], fields: type) -> dict[str, float]:
    return {name: cast(float, values[name]) for name in fields.__annotations__}


POLICIES = (
    Policy("random", "random players", "Any legal action, at random.", f"{_HERE}.random:choose"),
    Policy(
        "novice",
        "beginners",
        "Takes the obvious gains, looks no further than this round, and sometimes slips.",
        f"{_HERE}.novice:choose",
        _in_order(SHORT_SIGHTED, Weights),
        (Key("slip", 0.1, "The share of its decisions on which it slips.", "share"),),
    ),
    Policy(
        "greedy",
        "practised players",
        "Knows the game: kills cheaply, saves good cards and spells, and prepares the next round.",
        f"{_HERE}.greedy:choose",
        _in_order(TRAINED, Weights),
    ),
    Policy(
        "expert",
        "experts",
        "Searches each round through the engine, and tries its best lines on imagined deals.",
        f"{_HERE}.expert:choose",
        _in_order(TRAINED, Weights) | _in_order(OUTLOOK, Outlook),
        (Key("nodes", 300_000, "Engine steps to search in a game.", minimum=1, maximum=10**8),),
        games=2_000,
    ),
)
