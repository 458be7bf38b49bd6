"""Finds games: through the `balance.games` entry points, or in a designer's own file."""

from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from balance.errors import BalanceError
from sims.game import Game
from sims.tabletop.declaration import FileGame, declared
from sims.tabletop.file.script import read_script, scripts

_GROUP = "balance.games"


def game_names() -> list[str]:
    return sorted(entry_points(group=_GROUP).names)


@cache
def game_from_file(path: Path, source: str) -> FileGame:
    """Raises `Flaw`."""
    return declared(read_script(path.name, source), path)


class _FileKey(str):
    """Names one version of a game file. Sent to another machine, it takes the file along."""

    def __reduce__(self) -> Any:
        script = scripts[self.rpartition("@")[2]]
        return _received, (script.file, script.source)


def _received(file: str, source: str) -> str:
    return game_key(game_from_file(Path(file), source))


def game_key(game: Game) -> str:
    """What a `Match` calls its game. For a file, it changes with every edit."""
    if isinstance(game, FileGame):
        return _FileKey(f"{game.name}@{game.script.digest}")
    return game.name


@cache
def load_game(name: str) -> Game:
    """The declaration of one of `game_names`, or of a `game_key`."""
    if script := scripts.get(name.rpartition("@")[2]):
        return game_from_file(Path(script.file), script.source)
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
