"""Finds games through the `balance.games` entry points."""

from functools import cache
from importlib.metadata import entry_points

from balance.errors import BalanceError
from sims.game import Game

_GROUP = "balance.games"


def game_names() -> list[str]:
    return sorted(entry_points(group=_GROUP).names)


@cache
def load_game(name: str) -> Game:
    """The declaration of one of `game_names`."""
    point = entry_points(group=_GROUP)[name]
    try:
        game = point.load()
    except Exception as error:
        raise BalanceError(f"The game {name} ({point.value}) did not load: {error}") from error
    if not isinstance(game, Game) or game.name != name:
        raise BalanceError(f"{point.value} must be a sims.game.Game with the name {name!r}.")
    return game


def default_game() -> Game:
    """What a command plays when no game is named: the first built-in one that takes a sheet."""
    points = entry_points(group=_GROUP)
    names = sorted(game_names(), key=lambda name: not points[name].module.startswith("sims."))
    return next((g for g in map(load_game, names) if g.cards.stand_in), None) or load_game(names[0])
