"""The built-in players: their names, options and weights."""

from sims.game import Policy

_PACKAGE = "sims.long_live_the_queen.bots"

POLICIES = (
    Policy(
        "random",
        "random players",
        "Any legal choice, all equally likely.",
        f"{_PACKAGE}.random:choose",
    ),
)
