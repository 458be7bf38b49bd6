"""Pig: roll as often as you dare and bank the total, but a 1 loses the turn's points."""

from sims.estimates import Share
from sims.game import Game, Metric, Policy
from sims.keys import Key

GAME = Game(
    name="pig",
    title="Pig",
    engine="pig_game.engine:Engine",
    seats=("policy", "opponent"),
    length_unit="turn",
    policies=(
        Policy("random", "coin tossers", "Rolls or holds at random.", "pig_game.bots:random"),
        Policy(
            "greedy",
            "steady players",
            "Holds once the turn is worth `hold_at` points.",
            "pig_game.bots:greedy",
            weights={"hold_at": 20.0},
        ),
    ),
    policy_kit="pig_game.kit",
    rules=(
        Key("goal", 100, "The points that win.", minimum=1),
        Key("sides", 6, "The sides of the die.", minimum=2, maximum=100),
        Key("head_start", 0, "The points that the second player starts with."),
        Key("max_turns", 999, "A longer game counts as unfinished.", minimum=1),
    ),
    rulings=("A coin decides who starts.", "A roll that reaches the goal wins at once."),
    metrics=(
        Metric(
            "first_player_win_rate",
            "The share of games won by whoever started.",
            lambda totals: Share(int(totals.tally["starter_wins"]), totals.games),
            words="the first player's win rate",
            fair=0.5,
        ),
    ),
)
