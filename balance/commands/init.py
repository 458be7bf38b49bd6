"""`balance init`: a study and a sheet to start from."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from rich.console import Console

from balance.commands.display import say
from balance.errors import BalanceError, InputError, Problem
from balance.games import default_game
from balance.inputs.sheet.reader import read_sheet, stand_in_sheet
from balance.inputs.sheet.template import workbook_template
from balance.inputs.study.game_file import is_game_file, read_game_file
from balance.inputs.study.reader import named_game
from balance.inputs.study.template import study_template
from sims import tabletop

NEW = "new"


@dataclass(frozen=True)
class Started:
    """The files that `init` wrote. `sheet` is None for a game that takes no sheet."""

    study: Path
    sheet: Path | None
    game: Path | None = None
    """The game file, for `game="new"`."""


def init(folder: str | os.PathLike[str], *, game: str | None = None, xlsx: bool = False) -> Started:
    """Write a commented `study.toml` and an editable `cards.csv`, which run as they are.

    With `xlsx` the sheet is `cards.xlsx`, which has drop-down lists and opens alike everywhere.
    With `game="new"` there is also a `game.py`: a small game to make into your own.
    Nothing is ever overwritten: if either file exists, this raises `InputError`.
    """
    if game == NEW:
        return _new_game(Path(folder), xlsx)
    if is_game_file(game):
        fix = f'Write a study with the line game = "{game}", or start from --game {NEW}.'
        raise InputError([Problem("", "--game", "This takes the name of a game, not a file.", fix)])
    chosen = default_game() if game is None else named_game(game)
    sheet = stand_in_sheet(chosen)
    study = Path(folder, "study.toml")
    sheet_path = Path(folder, "cards.xlsx" if xlsx else "cards.csv")
    cards = sheet.cards if sheet else chosen.cards.fixed
    files = {study: study_template(chosen, cards, sheet_path.name).encode()}
    if sheet and xlsx:
        files[sheet_path] = workbook_template(sheet, chosen.cards)
    elif chosen.cards.stand_in:
        files[sheet_path] = chosen.cards.stand_in.read_bytes()
    _write_all(Path(folder), files)
    return Started(study, sheet_path if sheet else None)


def _new_game(folder: Path, xlsx: bool) -> Started:
    template = Path(tabletop.__file__).with_name("template")
    started = Started(folder / "study.toml", folder / "cards.csv", folder / "game.py")
    files = {
        folder / n: (template / n).read_bytes() for n in ("game.py", "cards.csv", "study.toml")
    }
    if xlsx:
        game, workbook = read_game_file(template / "game.py"), folder / "cards.xlsx"
        files = {path: data.replace(b"cards.csv", b"cards.xlsx") for path, data in files.items()}
        del files[folder / "cards.csv"]
        files[workbook] = workbook_template(read_sheet(template / "cards.csv", game), game.cards)
        started = replace(started, sheet=workbook)
    _write_all(folder, files)
    return started


def _write_all(folder: Path, files: Mapping[Path, bytes]) -> None:
    """Write every file or none, so that the command can simply be run again."""
    if taken := [path for path in files if os.path.lexists(path)]:
        fix = "Nothing was written. Choose another folder, or move that file away."
        raise InputError(Problem(str(path), "", "This file already exists.", fix) for path in taken)
    created = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            with path.open("xb") as file:
                created.append(path)
                file.write(content)
    except OSError as error:
        for path in created:
            with suppress(OSError):
                path.unlink()
        if isinstance(error, FileExistsError | NotADirectoryError):
            problem = Problem(str(folder), "", "A file is in the way.", "Choose another folder.")
            raise InputError([problem]) from None
        raise BalanceError(f"Nothing was written to {folder}: {error.strerror}.") from None


def show(result: Started, console: Console) -> None:
    say(console, f"Wrote {result.study}")
    if result.game:
        say(console, f"Wrote {result.game} and {result.sheet}: a small game, to make your own.")
    elif result.sheet:
        say(console, f"Wrote {result.sheet}: stand-in cards, to replace with your own.")
    path = f'"{result.study}"' if " " in str(result.study) else result.study
    say(console, f"\nNext:\n  balance check {path}\n  balance sweep {path} --open")
