"""The built-in policies, from the weakest to the strongest."""

from sims.game import Policy

_HERE = "sims.fantasy_defense.bots"

POLICIES = (
    Policy("random", "random players", "Any legal action, at random.", f"{_HERE}.random:choose"),
)
