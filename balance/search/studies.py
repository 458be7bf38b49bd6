"""Studies made from the designer's: those that a search plays, and those that it writes."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import tomlkit

from balance.inputs.files import locate
from balance.inputs.problems import written
from balance.inputs.sheet.links import is_link
from balance.inputs.study.reader import study_from_mapping
from balance.inputs.toml.document import FORMAT, TomlTable
from balance.model import BASELINE, Study
from sims.tabletop.declaration import FileGame

Document = dict[str, Any]
T = TypeVar("T")

_LEFT_OUT = ("variants", "impact", "tune", "train", "playtests", "out")


@dataclass(frozen=True)
class Source:
    """The designer's study, and the `--games` that it was read with."""

    study: Study
    forced_games: int | None = None

    @property
    def folder(self) -> Path:
        return self.study.path.parent if self.study.path else Path()

    def plan(self, key: str, read: Callable[[TomlTable, Study], T]) -> T:
        """Read the study's `[tune]` or `[train]` table. Raises `InputError`."""
        table = TomlTable(self.study.document, str(self.study.path or "")).table(key)
        plan = read(table, self.study)
        table.problems.raise_any()
        return plan

    def baseline(self, policies: Sequence[str]) -> Document:
        """Its baseline alone, with these policies in the first seat."""
        study = self.study
        kept = {key: value for key, value in study.document.items() if key not in _LEFT_OUT}
        sweep = {**kept.get("sweep", {}), study.game.seats[0]: list(dict.fromkeys(policies))}
        entries = {
            name: {key: value for key, value in entry.items() if key != "baseline_only"}
            for name, entry in kept.get("policies", {}).items()
        }
        game = study.document["game"]
        head = {"format": FORMAT, "game": game, "games": study.games, "seed": study.seed}
        return {**head, **kept, **head, "sweep": sweep, "policies": entries}

    def read(self, document: Mapping[str, Any], path: Path | None = None) -> Study:
        """`path` is where the document will be written. The designer's sheet is not read again."""
        sheet = self.study.sheets.get(BASELINE)
        if sheet and document.get("sheet") == self.study.document.get("sheet"):
            document = {**document, "sheet": sheet}
        study = study_from_mapping(
            document, self.folder, name=path.name if path else "", games=self.forced_games
        )
        return replace(study, path=path)

    def inputs(self) -> list[Path | None]:
        """Every file that it reads."""
        entries = self.study.document.get("policies", {}).values()
        named = [entry.get(key) for entry in entries for key in ("file", "weights")]
        files = [locate(self.folder, name) for name in named if isinstance(name, str)]
        sheets = [path for sheet in self.study.sheets.values() for path in sheet.paths]
        files += [self.study.game.path] if isinstance(self.study.game, FileGame) else []
        return [self.study.path, *sheets, *files]

    def moved(self, document: Mapping[str, Any], folder: Path) -> Document:
        """The document with its files named from another folder."""

        def rename(entry: Mapping[str, Any], *keys: str) -> Document:
            return {key: named(one) if key in keys else one for key, one in entry.items()}

        def named(value: Any) -> Any:
            if isinstance(value, list):
                return list(map(named, value))
            is_file = isinstance(value, str) and not is_link(value)
            return self._path_from(folder, value) if is_file else value

        moved = rename(document, "sheet", *["game"] * isinstance(self.study.game, FileGame))
        if isinstance(moved.get("sheet"), Mapping):
            moved["sheet"] = rename(moved["sheet"], "file")
        entries = document["policies"].items()
        return {**moved, "policies": {n: rename(entry, "file", "weights") for n, entry in entries}}

    def _path_from(self, folder: Path, name: str) -> str:
        path = locate(self.folder, name).resolve()
        try:
            return Path(os.path.relpath(path, folder.resolve())).as_posix()
        except ValueError:  # On Windows, no relative path leads to another drive.
            return path.as_posix()


def toml_text(document: Mapping[str, Any], comments: Sequence[str]) -> str:
    """A study or a weights file, with any empty table at its top level left out."""
    lines = [f"# {' '.join(comment.split())}".rstrip() for comment in comments]
    filled = {key: value for key, value in document.items() if value != {}}
    return "\n".join([*lines, "", tomlkit.dumps(_as_typed(filled))])


def _as_typed(value: Any) -> Any:
    """With `{ add = N }` on the line of its key, as people write it."""
    if not isinstance(value, Mapping):
        return value
    if list(value) == ["add"] and not isinstance(value["add"], Mapping):
        return tomlkit.value(written(value))
    return {key: _as_typed(inner) for key, inner in value.items()}
