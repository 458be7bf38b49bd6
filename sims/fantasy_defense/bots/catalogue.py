"""The built-in policies, from the weakest to the strongest."""

from collections.abc import Mapping
from typing import Any, is_typeddict

from sims.fantasy_defense.bots.weights import Outlook, Weights, Worth
from sims.game import Policy
from sims.keys import Key

_HERE = "sims.fantasy_defense.bots"

TRAINED = Weights(
    worth=Worth(
        pack=1.97,
        per_orc=1.08,
        fight_twice=6.83,
        draw=9.84,
        restore=6.56,
        rally=25.1,
        repel=12.4,
        slay=51.4,
        shield=25.7,
        round_down=6.13,
        halve=130.0,
        recycle=0.271,
        summon=3.21,
        search=9.95,
        recall=-1.78,
    ),
    target_damage=13.2,
    target_attack=0.153,
    target_shortfall=0.261,
    target_need=-1.17,
    finish=20.2,
    second_fight=7.34,
    spell_restorer=6.22,
    slay_share=-0.011,
    thrift=0.189,
    overkill=0.265,
    spell_damage=3.43,
    spell_attack=2.34,
    spell_lateness=36.8,
    morale=0.575,
    fear=38.3,
    body=15.5,
    fodder=2.48,
    keep_strength=4.7,
    regroup=0.085,
    siege=50.6,
    mulligan=1.0,
)


OUTLOOK = Outlook(
    end=Worth(
        pack=1.06,
        per_orc=2.21,
        fight_twice=5.74,
        draw=0.5,
        restore=7.54,
        rally=4.25,
        repel=1.66,
        slay=4.91,
        shield=14.6,
        round_down=3.12,
        halve=12.6,
        recycle=3.97,
        summon=3.93,
        search=1.44,
        recall=8.83,
    ),
    morale_left=2.94,
    first_morale=3.95,
    character=7.41,
    orc=4.0,
    orc_attack=0.1,
    orc_damage=1.2,
    survivor=1.3,
    in_hand=0.2,
    off_post=0.121,
    late_reveal=1.28,
    trust_in_looks=0.02,
    trust_in_margin=1.0,
    search_share=0.5,
)

# A beginner casts any spell that wins a battle now, and makes no arrangements for later rounds.
SHORT_SIGHTED: Weights = TRAINED | {
    "spell_attack": 10.0,
    "spell_lateness": 0.0,
    "spell_restorer": 0.0,
    "slay_share": 0.0,
    "second_fight": 0.0,
    "regroup": 1000.0,
    "siege": 0.0,
}


def _flat(values: Mapping[str, Any], fields: type, prefix: str = "") -> dict[str, float]:
    """In the order of the record that the compiled policy reads."""
    flat: dict[str, float] = {}
    for name, kind in fields.__annotations__.items():
        nested = is_typeddict(kind)
        flat |= _flat(values[name], kind, f"{name}_") if nested else {prefix + name: values[name]}
    return flat


GREEDY_WEIGHTS = _flat(TRAINED, Weights)

POLICIES = (
    Policy("random", "random players", "Any legal action, at random.", f"{_HERE}.random:choose"),
    Policy(
        "novice",
        "beginners",
        "Takes the obvious gains, looks no further than this round, and sometimes slips.",
        f"{_HERE}.novice:choose",
        _flat(SHORT_SIGHTED, Weights),
        (Key("slip", 0.1, "The share of its decisions on which it slips.", "share"),),
    ),
    Policy(
        "greedy",
        "practised players",
        "Knows the game: kills cheaply, saves good cards and spells, and prepares the next round.",
        f"{_HERE}.greedy:choose",
        GREEDY_WEIGHTS,
    ),
    Policy(
        "expert",
        "experts",
        "Searches each round through the engine, and tries its best lines on imagined deals.",
        f"{_HERE}.expert:choose",
        GREEDY_WEIGHTS | _flat(OUTLOOK, Outlook),
        (Key("nodes", 200_000, "Engine steps to search in a game.", minimum=1, maximum=10**8),),
        games=2_000,
    ),
)
