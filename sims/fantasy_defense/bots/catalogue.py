"""The built-in policies, from the weakest to the strongest."""

from sims.common.weights import flatten
from sims.fantasy_defense.bots.weights import Outlook, Weights, Worth
from sims.game import Policy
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


GREEDY_WEIGHTS = flatten(Weights, TRAINED)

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
        "expert",
        "experts",
        "Searches each round through the engine, and tries its best lines on imagined deals.",
        f"{_HERE}.expert:choose",
        GREEDY_WEIGHTS | flatten(Outlook, OUTLOOK),
        (Key("nodes", 200_000, "Engine steps to search in a game.", minimum=1, maximum=10**8),),
        games=2_000,
    ),
)
