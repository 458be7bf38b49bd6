"""For the commands that take sheets with no study: finds the game whose sheets they are."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from balance.commands.playing import PathLike
from balance.errors import BalanceError, InputError, Problem
from balance.games import default_game, game_names, load_game
from balance.inputs.sheet.links import Downloads
from balance.inputs.sheet.options import SheetOptions
from balance.inputs.sheet.reader import read_sheet
from balance.inputs.study.reader import named_game
from balance.model import Sheet
from sims.game import Game
from sims.tabletop.declaration import FileGame


def candidates(name: str | None) -> list[Game]:
    """The named game, or else every game that loads and takes sheets."""
    if name is not None:
        return [named_game(name)]
    games = []
    for each in game_names():
        with suppress(BalanceError):
            games.append(load_game(each))
    return [game for game in games if game.cards.stand_in] or [default_game()]


def game_and_sheets(
    paths: Sequence[PathLike],
    games: Sequence[Game],
    links: Downloads,
    options: SheetOptions | None = None,
    with_study: str = "give that study in place of the sheet",
) -> tuple[Game, list[Sheet]]:
    """With no game that reads both, the problems told are those of the nearest.

    `with_study` is how this command is given a study. With `options`, it has one already.
    """
    attempts = [(game, *_attempt(paths, game, links, options)) for game in games]
    fitting = [(game, sheets) for game, sheets, problems in attempts if not problems]
    if not fitting:
        fewest = min((problems for _, _, problems in attempts), key=len)
        hint = [] if options else _of_keywords(fewest, with_study)
        raise InputError([*_of_a_game_file(paths, games), *fewest, *hint])
    if len(fitting) > 1:
        names = ", ".join(game.name for game, _ in fitting)
        message = f"These sheets suit several games: {names}."
        raise InputError([Problem("", "", message, "Name one with --game.")])
    return fitting[0]


def _of_a_game_file(paths: Sequence[PathLike], games: Sequence[Game]) -> list[Problem]:
    """A sheet that lies beside a game file is more likely that game's than a faulty one."""
    file = Path(paths[0]).parent / "game.py"
    if any(isinstance(game, FileGame) for game in games) or not Path(file).is_file():
        return []
    message = f"This is not a sheet for {' or '.join(game.title for game in games)}."
    return [
        Problem(os.fspath(paths[0]), "", message, f"If it is your own game's, add --game {file}")
    ]


def _of_keywords(problems: Sequence[Problem], with_study: str) -> list[Problem]:
    """Any text that cannot be read, whose message marks the »fault«, may be a study's keyword."""
    if not any("»" in problem.message for problem in problems):
        return []
    return [Problem("", "", f"If a study defines this under [keywords], {with_study}.")]


def _attempt(
    paths: Sequence[PathLike], game: Game, links: Downloads, options: SheetOptions | None
) -> tuple[list[Sheet], list[Problem]]:
    sheets: list[Sheet] = []
    problems: list[Problem] = []
    for path in paths:
        try:
            sheets.append(read_sheet(path, game, options, links))
        except InputError as error:
            problems += error.problems
    return sheets, list(dict.fromkeys(problems))
