"""The built-in policies, from the weakest to the strongest."""

from sims.common.weights import flatten
from sims.fantasy_defense.bots.weights import Weights, Worth
from sims.game import Learning, Policy
from sims.keys import Key

_HERE = "sims.fantasy_defense.bots"

TRAINED = Weights(
    worth=Worth(
        pack=2.05,
        per_orc=1.39,
        fight_twice=11.9,
        draw=11.7,
        restore=8.19,
        rally=3.38,
        repel=13.0,
        slay=67.3,
        shield=28.2,
        round_down=4.27,
        halve=114.0,
        recycle=0.316,
        summon=0.507,
        search=10.1,
        recall=-1.21,
    ),
    target_damage=24.5,
    target_attack=-0.198,
    target_shortfall=0.378,
    target_need=-0.907,
    finish=15.5,
    second_fight=12.1,
    spell_restorer=2.9,
    slay_share=-0.241,
    thrift=0.138,
    overkill=0.093,
    spell_damage=2.56,
    spell_attack=2.5,
    spell_lateness=41.4,
    morale=0.796,
    fear=38.2,
    body=16.2,
    fodder=2.88,
    keep_strength=9.04,
    regroup=0.243,
    siege=16.0,
    mulligan=1.0,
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


GREEDY_WEIGHTS = flatten(Weights, TRAINED)

LEARNING = Learning(f"{_HERE}.skilled.practice:Practice", games=40_000, speed=1_300)

_RETIRED_WEIGHTS = (
    *GREEDY_WEIGHTS,
    *(f"end_{effect}" for effect in Worth.__annotations__),
    *("morale_left", "first_morale", "character", "orc", "orc_attack", "orc_damage", "survivor"),
    *("in_hand", "off_post", "late_reveal", "trust_in_looks", "trust_in_margin", "search_share"),
)
"""What `expert` had in version 0.1, before it learned for itself."""

POLICIES = (
    Policy("random", "random players", "Any legal action, at random.", f"{_HERE}.random:choose"),
    Policy(
        "novice",
        "beginners",
        "Takes the obvious gains, looks no further than this round, and sometimes slips.",
        f"{_HERE}.novice:choose",
        flatten(Weights, SHORT_SIGHTED),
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
        "skilled",
        "skilled players",
        "Learns your cards by playing them, and plans each round by trying it out.",
        f"{_HERE}.skilled.policy:choose",
        games=20_000,
        learning=LEARNING,
    ),
    Policy(
        "expert",
        "experts",
        "The same as skilled, with several times as long to think.",
        f"{_HERE}.skilled.policy:choose",
        options=(
            Key(
                "nodes",
                None,
                "About how many engine steps to search in a game; those that weigh dice count for "
                "less. Unset, eight times as many as skilled takes.",
                minimum=1,
                maximum=10**8,
            ),
        ),
        games=2_000,
        learning=LEARNING,
        retired_weights=_RETIRED_WEIGHTS,
    ),
)
