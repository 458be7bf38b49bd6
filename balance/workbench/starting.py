"""What the page offers with no study open. It can name nothing outside the starting folder."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count, islice
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any

from balance.commands.init import init
from balance.commands.sheet_alone import candidates, game_and_sheets
from balance.errors import BalanceError, InputError, Problem
from balance.games import game_names, load_game
from balance.inputs.files import decode, read_bytes
from balance.inputs.problems import written
from balance.inputs.sheet.links import Downloads
from balance.inputs.sheet.reader import is_sheet
from balance.inputs.study.template import study_template
from balance.inputs.toml.document import MAX_TOML_FILE
from balance.workbench.drafts import FOLDER, is_unsaved
from sims.keys import Refusal

_MOST_LOOKED_AT, _MOST_OFFERED = 300, 40
_NAME = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d)$)\w(?:[\w ()-]{0,58}[\w)])?", re.I)


def offers(folder: Path) -> dict[str, Any]:
    games = []
    for name in game_names():
        with suppress(BalanceError):
            game = load_game(name)
            games.append({"name": name, "title": game.title, "sheet": bool(game.cards.stand_in)})
    files = files_in(folder)
    return {
        "folder": str(folder.resolve()),
        "games": games,
        "name": _unused(folder, "my-game", "").name,
        "files": files,
        "unsaved": [name for name in files if not is_sheet(name) and is_unsaved(folder / name)],
    }


def files_in(folder: Path) -> list[str]:
    """The studies in a folder and just below it, and the sheets in it; the newest first."""
    inner = [path for path in _entries(folder) if path.is_dir() and path.name != FOLDER]
    paths = chain(_entries(folder), *map(_entries, inner))
    found = [
        path
        for path in paths
        if (_is_study(path) or (path.parent == folder and is_sheet(path.name)))
        and path.is_file()
        and path.resolve().is_relative_to(folder.resolve())
    ]
    found.sort(key=lambda path: (is_sheet(path.name), -path.stat().st_mtime, path))
    return [path.relative_to(folder).as_posix() for path in found[:_MOST_OFFERED]]


def _entries(folder: Path) -> list[Path]:
    with suppress(OSError):
        shown = (path for path in folder.iterdir() if not path.name.startswith((".", "~$")))
        return list(islice(shown, _MOST_LOOKED_AT))
    return []


def _document(path: Path) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        return tomllib.loads(decode(read_bytes(path, MAX_TOML_FILE)).text)
    return {}


def _is_study(path: Path) -> bool:
    document = _document(path) if path.suffix.lower() == ".toml" and path.is_file() else {}
    return "game" in document and "weights" not in document


def new_study(folder: Path, name: str, game: str) -> Path:
    """As `balance init --xlsx` does, in a new folder."""
    if not _NAME.fullmatch(name := name.strip()):
        raise Refusal("Give the study a name of up to 60 letters, digits, spaces and hyphens.")
    if os.path.lexists(folder / name):
        raise Refusal(f'There is already a "{name}" in this folder. Choose another name.')
    return init(folder / name, game=game, xlsx=True).study


def study_for(sheet: Path) -> Path:
    """The study beside a sheet that plays it, which is written if there is none."""
    for path in sorted(_entries(sheet.parent)):
        if _is_study(path) and _document(path).get("sheet") == sheet.name:
            return path
    text = _study_text(sheet)
    path = _unused(sheet.parent, sheet.stem, ".toml")
    with path.open("xb") as file:
        file.write(text)
    return path


def uploaded(folder: Path, name: str, data: bytes) -> Path:
    """Copy a sheet into a new folder, with a study. Nothing is written unless it can be read."""
    sent = PureWindowsPath(name)  # Which takes either kind of slash.
    stem = re.sub(r"[^\w ()-]+", "-", sent.stem)[:50].strip(" -(")
    sheet = (stem if _NAME.fullmatch(stem) else "cards") + sent.suffix.lower()
    if not is_sheet(sheet):
        raise Refusal("This is not a card sheet. Choose an XLSX, ODS or CSV file.")
    with TemporaryDirectory() as trial:
        Path(trial, sheet).write_bytes(data)
        try:
            text = _study_text(Path(trial, sheet))
        except InputError as error:
            named = (str(problem).replace(trial + os.sep, "") for problem in error.problems)
            raise InputError(Problem("", "", each) for each in named) from None
    home = _unused(folder, Path(sheet).stem, "")
    home.mkdir()
    (home / sheet).write_bytes(data)
    (home / "study.toml").write_bytes(text)
    return home / "study.toml"


def _study_text(sheet: Path) -> bytes:
    game, (read,) = game_and_sheets([sheet], candidates(None), Downloads())
    text, line = study_template(game, read.cards, "cards"), f"sheet = {written(sheet.name)}"
    return re.sub(r"(?m)^sheet = .*$", lambda _: line, text, count=1).encode()


def _unused(folder: Path, stem: str, suffix: str) -> Path:
    def names() -> Iterator[str]:
        yield stem
        yield from (f"{stem}-{number}" for number in count(2))

    return next(p for name in names() if not os.path.lexists(p := folder / (name + suffix)))
