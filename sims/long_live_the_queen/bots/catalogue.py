"""The built-in policies, from the weakest to the strongest."""

from sims.common.weights import flatten
from sims.game import Learning, Policy
from sims.keys import Key
from sims.long_live_the_queen.bots.weights import SearchWeights, Weights

_HERE = "sims.long_live_the_queen.bots"

TRAINED = Weights(
    scarce=0.215,
    urgent=4.55,
    spare=1.0,
    sniper=-0.324,
    assassin=2.43,
    schemer=0.345,
    noble=0.696,
    gambler=0.827,
    princess=9.44,
    exposure=30.7,
    pilot=0.00612,
    entertainer=-0.207,
    spy=1.29,
    face_down=-0.518,
    rival=1.08,
    attack_0=9.64,
    attack_1=4.48,
    attack_2=1.12,
    attack_3=0.0384,
    danger_0=19.6,
    danger_1=8.89,
    danger_2=4.84,
    danger_3=0.189,
    hunter_down=0.183,
    knock=1.48,
    suspicion=0.27,
    guard_up=0.955,
    guard_down=0.779,
    guard_near=-0.663,
    cover=0.23,
    open_sniper=5.54,
    open_assassin=0.709,
    open_recruit=0.5,
    open_guard=-0.893,
    master_sniper=5.0,
    master_assassin=2.9,
    master_schemer=2.4,
    master_noble=2.3,
    master_pilot=2.5,
    master_entertainer=2.7,
    master_spy=1.0,
)

FITTED = SearchWeights(tokens_weight=0.14, tiles_weight=0.116, hunt_weight=0.107, trust=0.03)

GREEDY_WEIGHTS = flatten(Weights, TRAINED)

LEARNING = Learning(
    "sims.long_live_the_queen.play.practice:Practice",
    games=80_000,
    games_per_change=1_000,
    speed=2_000,
    stint=64,
    first_rate=0.01,
    last_rate=0.0001,
    trace=0.55,
    first_reuse=16,
    reuse=6,
)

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
        GREEDY_WEIGHTS,
    ),
    Policy(
        "skilled",
        "skilled players",
        "Learns the study's tiles and rules by playing itself, and takes the action that it has "
        "found leaves the best position.",
        f"{_HERE}.skilled.choosing:choose",
        games=20_000,
        learning=LEARNING,
    ),
    Policy(
        "expert",
        "experts",
        "Tries its best few actions through the next turns, over guesses at the hidden tiles.",
        f"{_HERE}.expert:choose",
        GREEDY_WEIGHTS | flatten(SearchWeights, FITTED),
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
