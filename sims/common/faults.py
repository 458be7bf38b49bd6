"""The two ways in which a policy can fail, in the same words for every game."""

from sims.engine import PolicyFault


def illegal(seat: int, game: int, action: str) -> PolicyFault:
    """`action` is the game's own description of what was chosen."""
    return PolicyFault(seat, game, f"it chose an illegal action, {action}")


def raised(seat: int, game: int, error: Exception) -> PolicyFault:
    message = f": {error}" if str(error) else ""
    return PolicyFault(seat, game, f"it raised {type(error).__name__}{message}")
