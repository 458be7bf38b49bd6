"""The two ways in which a policy can fail."""

from sims.engine import PolicyFault
from sims.fantasy_defense.rules.actions import describe


def illegal(game: int, action: int) -> PolicyFault:
    return PolicyFault(0, game, f"chose an illegal action, {describe(action)}")


def raised(game: int, error: Exception) -> PolicyFault:
    return PolicyFault(0, game, f"raised {type(error).__name__}: {error}")
