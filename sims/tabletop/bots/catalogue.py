"""The bots that every game file gets. They are one search, with different numbers."""

from sims.game import Learning, Policy
from sims.keys import Key

LEARNING_GAMES = 20_000
MOST_TRIES = 100_000

# A policy's `choose` names one of these. It gives the share of moves made at random, the guesses
# and the tries, with None for each that the policy's options fill in, in their order.
RANDOM = (1.0, 1, 0)
NOVICE = (None, 1, 0)
SKILLED = (0.0, 6, 0)
EXPERT = (0.0, None, None)

PLAYERS_OF = {
    "random": "random players",
    "novice": "beginners",
    "skilled": "skilled players",
    "expert": "experts",
}


def policies_for(learning: Learning) -> tuple[Policy, ...]:
    slip = Key("slip", 0.25, "The share of moves made at random.", "share")
    guesses = Key("guesses", 24, "Guesses at each move that involves luck.", minimum=1)
    tries = Key("tries", 3_000, "Moves tried for one decision.", maximum=MOST_TRIES)
    return (
        Policy("random", PLAYERS_OF["random"], "Makes any legal move.", f"{__name__}:RANDOM"),
        Policy(
            "novice",
            PLAYERS_OF["novice"],
            "As skilled, but counts on one guess at its luck, and often slips.",
            f"{__name__}:NOVICE",
            options=(slip,),
            learning=learning,
        ),
        Policy(
            "skilled",
            PLAYERS_OF["skilled"],
            "Learns the game by playing itself, and makes the move that leaves it best off.",
            f"{__name__}:SKILLED",
            learning=learning,
        ),
        Policy(
            "expert",
            PLAYERS_OF["expert"],
            "As skilled, but looks ahead as far as the next thing that it cannot know.",
            f"{__name__}:EXPERT",
            options=(guesses, tries),
            games=2_000,
            learning=learning,
        ),
    )
