"""Reads a study's `sheet` key, and the files or links that it names."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from balance.errors import InputError
from balance.inputs.files import locate
from balance.inputs.sheet.links import Downloads, is_link
from balance.inputs.sheet.options import SheetOptions
from balance.inputs.sheet.reader import NotFound, read_sheets
from balance.inputs.toml.document import TomlTable
from balance.inputs.values import MAX_LIST, read_text
from balance.model import Sheet
from sims.game import Game
from sims.keys import Refusal


@dataclass(frozen=True)
class SheetFinder:
    """`folder` is the study's own."""

    folder: Path
    downloads: Downloads
    lends: bool = False

    def sheet(self, table: TomlTable, game: Game) -> Sheet | None:
        """The sheet that a table names. Code may give a `Sheet` that it has already read."""
        raw = table.data["sheet"]
        if game.cards.stand_in is None:
            table.refuse("sheet", f"{game.title} takes no card sheet.", "Take this line away.")
            return None
        if isinstance(raw, Sheet):
            return raw
        if isinstance(raw, Mapping):
            files, options = self._files_and_options(table.table("sheet"), game)
        else:
            files, options = table.get("sheet", _texts, ()), SheetOptions()
        sources = {name: locate(self.folder, name) for name in files}
        if len(set(sources.values())) < len(files):
            table.refuse("sheet", "This names a file twice.", "Name each once.")
            return None
        try:
            return read_sheets(sources, game, options, self.downloads) if files else None
        except NotFound as error:
            (problem,) = error.problems
            fix = "" if is_link(problem.file) else "A path starts from the study's own folder."
            table.refuse("sheet", problem.message, fix)
        except InputError as error:
            for problem in error.problems:
                table.problems.add(problem.file, problem.place, problem.message, problem.fix)
        return None

    def _files_and_options(
        self, table: TomlTable, game: Game
    ) -> tuple[tuple[str, ...], SheetOptions]:
        table.allow("file", "tab", "columns", "ignore", "encoding")
        table.require("file")
        columns = table.table("columns")
        known = [key.name for key in game.cards.sheet_columns]
        columns.allow(*known)
        given = (name for name in known if columns.data.get(name) != "")
        options = SheetOptions(
            tab=table.get("tab", _texts, None),
            columns={name: titles for name in given if (titles := columns.get(name, _texts, ()))},
            encoding=table.get("encoding", read_text, None),
            ignore=table.get("ignore", _texts, ()),
            lent=self.lends,
        )
        return table.get("file", _texts, ()), options


def _texts(raw: Any) -> tuple[str, ...]:
    """One text, or a list of them."""
    if not isinstance(raw, list | tuple):
        return (read_text(raw),)
    if not 1 <= len(raw) <= MAX_LIST:
        raise Refusal(f"This list takes 1 to {MAX_LIST} names, and has {len(raw)}.")
    return tuple(map(read_text, raw))
