"""Turns a version into a study and a sheet, and writes them beside the designer's own."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from balance import disk
from balance.errors import BalanceError, InputError
from balance.inputs.sheet.options import SheetOptions
from balance.inputs.sheet.reader import sheet_from_bytes
from balance.inputs.sheet.template import workbook_template
from balance.inputs.study.changes import CARDS, GROUPS, RULES, is_change_key
from balance.inputs.study.keywords import KEYWORDS, game_of
from balance.inputs.study.reader import study_from_mapping
from balance.inputs.values import tidy
from balance.model import BASELINE, Study
from balance.report.output.spreadsheets import csv_grid_bytes
from balance.search.studies import Document, Source, toml_text
from balance.workbench.reading import Reading, sides
from balance.workbench.versions import is_own
from sims.wording import listed

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_REFER_TO_CARDS = ("sweep", "variants", "impact", "tune", "train", "playtests")
_NOT_KEPT = (
    ("Skipped", "the rows that are not cards"),
    ("Each row is one copy", "a row for each copy"),
)
"""By how the sheet's note of it starts."""


@dataclass(frozen=True)
class Whole:
    """A version with all that the designer's study says besides."""

    study: Study
    left_out: tuple[str, ...]
    """The parts of the designer's study that do not fit the version."""

    @property
    def notice(self) -> str:
        parts = listed(self.left_out)
        return f"Left out of the study, as they no longer fit: {parts}." * bool(parts)


def whole_study(saved: Study, reading: Reading, playtests: Sequence[Mapping[str, Any]]) -> Whole:
    """A part that names a card which is gone, say, is left out, so that the rest can be played."""
    assert reading.study
    live, game, folder = reading.study.document, saved.game, Source(saved).folder
    base = {key: value for key, value in saved.document.items() if not is_change_key(key)}
    base |= {key: live[key] for key in ("sheet", RULES, CARDS, KEYWORDS) if live.get(key)}
    if game.side in base.get("sweep", {}):
        cards = reading.study.cells[0].match.setup.cards
        base["sweep"] = {**base["sweep"], game.side: sides(saved, cards)}
    if playtests:
        base["playtests"] = [*base.get("playtests", ()), *playtests]
    if "variants" in base:
        base["variants"] = {n: _standing_alone(v, saved) for n, v in base["variants"].items()}
    with suppress(InputError):
        return Whole(study_from_mapping(base, folder), ())
    document = {key: value for key, value in base.items() if key not in _REFER_TO_CARDS}
    study, left_out = study_from_mapping(document, folder), []
    for key, name, part in _parts(base):
        old: Any = document.get(key)
        grown = [*(old or ()), part] if key == "playtests" else {**(old or {}), **part}
        try:
            study = study_from_mapping({**document, key: grown}, folder)
            document = {**document, key: grown}
        except InputError:
            left_out.append(name)
    return Whole(study, tuple(left_out))


def _standing_alone(variant: Document, saved: Study) -> Document:
    """The baseline's changes are now in its rows, which a variant's own sheet does not share."""
    if "sheet" not in variant:
        return variant
    kinds = (kind for kind in (CARDS, GROUPS) if kind in saved.document)
    return variant | {
        kind: _overlaid(saved.document[kind], variant.get(kind, {})) for kind in kinds
    }


def _overlaid(under: Document, over: Document) -> Document:
    return {name: {**under.get(name, {}), **over.get(name, {})} for name in under | over}


def _parts(document: Document) -> Iterator[tuple[str, str, Any]]:
    """Each with the top-level key that it goes under, and its name."""
    for key in (key for key in _REFER_TO_CARDS if key in document):
        if key in ("sweep", "variants"):
            yield from ((key, f"{key}.{name}", {name: v}) for name, v in document[key].items())
        elif key == "playtests":
            yield from ((key, f"playtest {n}", one) for n, one in enumerate(document[key], 1))
        else:
            yield key, f"[{key}]", document[key]


def files_of(
    saved: Study, reading: Reading, document: Mapping[str, Any], study: Path, sheet: Path
) -> dict[Path, bytes]:
    """The study last, since it names the sheet. That is CSV where a workbook would not do."""
    document, files = dict(document), {}
    if saved.game.cards.stand_in:
        sheet, data, options = _sheet_file(saved, reading, sheet)
        files[sheet] = data
        name = Path(os.path.relpath(sheet, study.parent)).as_posix()
        document["sheet"] = {"file": name, **options} if options else name
    head = {key: document[key] for key in ("format", "game", "sheet") if key in document}
    comment = f"Written by `balance serve`, from {saved.path.name if saved.path else 'a study'}."
    return {**files, study: toml_text(head | document, [comment]).encode(errors="replace")}


def _sheet_file(saved: Study, reading: Reading, path: Path) -> tuple[Path, bytes, Document]:
    """The plainest form that is read back as the cards that were played, with their notes."""
    assert reading.study
    version, played = reading.version, reading.study.sheets[BASELINE]
    had, rows = saved.sheets[BASELINE].columns, [row for row in version.rows.values() if row]
    kept = [c for c in version.columns if is_own(c) or c in had or any(c in row for row in rows)]
    titles = [version.columns[column] for column in kept]
    cells = [tuple(row.get(column, "") for column in kept) for row in rows]
    read = {column: place for place, column in enumerate(kept) if not is_own(column)}
    forms = {path.with_suffix(".csv"): csv_grid_bytes([titles, *cells])}
    if path.suffix == ".xlsx":
        by_place = {("", number): row for number, row in enumerate(cells)}
        table = replace(played, header=tuple(titles), rows=by_place, columns=read)
        forms = {path: workbook_template(table, saved.game.cards), **forms}
    own = [
        [text for column, text in version.rows[row_id].items() if is_own(column)]
        for row_id, _ in reading.cards
        if row_id
    ]
    spelt_out: Document = {"columns": {column: titles[place] for column, place in read.items()}}
    if others := [version.columns[c] for c in kept if is_own(c) and version.columns[c]]:
        spelt_out["ignore"] = list(dict.fromkeys(others))
    for name, data in forms.items():
        for options in ({}, spelt_out):
            with suppress(InputError):
                found = sheet_from_bytes(data, name.name, game_of(saved), SheetOptions(**options))
                if found.cards == played.cards and _texts(own) <= _texts(found.rows.values()):
                    return name, data, options
    raise BalanceError(
        "These cards would be read differently from a file, so nothing was written. Your edits "
        "are kept. Look for two columns with one title, or for a row that is marked as not played."
    )


def _texts(rows: Iterable[Iterable[str]]) -> set[str]:
    """But for spacing, and for the apostrophe that keeps one from being read as a formula."""
    return {tidy(text).lstrip("'") for row in rows for text in row} - {""}


def save_beside(saved: Study, reading: Reading, document: Mapping[str, Any]) -> Path:
    """Write `study-v2.toml` and `cards-v2.csv`, or the next free number. Returns the study."""
    assert saved.path
    folder, paths = saved.path.parent, saved.sheets[BASELINE].paths if saved.sheets else ()
    sheet = paths[0] if paths else folder / "cards.csv"
    if not sheet.resolve().is_relative_to(folder.resolve()):
        sheet = folder / sheet.name
    sheet = sheet.with_suffix(".xlsx" if sheet.suffix.lower() in _WORKBOOKS else ".csv")
    for number in count(max(_split(saved.path)[1], 1) + 1):
        names = [path.with_stem(f"{_split(path)[0]}-v{number}") for path in (saved.path, sheet)]
        if not any(map(os.path.lexists, (*names, names[1].with_suffix(".csv")))):
            break
    _write_new(files_of(saved, reading, document, *names))
    return names[0]


def left_behind(saved: Study) -> str:
    """What a new version does not take from the sheet, to end a sentence about that."""
    if not (sheet := saved.sheets.get(BASELINE)):
        return ""
    parts = [part for start, part in _NOT_KEPT if any(n.startswith(start) for n in sheet.notes)]
    if any(path.suffix.lower() in _WORKBOOKS for path in sheet.paths):
        parts += ["any formatting", "formulas", "other tabs"]
    return f", and only it has {listed(parts)}" * bool(parts)


def _split(path: Path) -> tuple[str, int]:
    found = re.fullmatch(r"(.+)-v(\d{1,6})", path.stem)
    return (found[1], int(found[2])) if found else (path.stem, 0)


def _write_new(files: Mapping[Path, bytes]) -> None:
    """All or none, and never over another file."""
    made = []
    try:
        for path, data in files.items():
            path.touch(exist_ok=False)
            made.append(path)
            disk.replace_with(path, data)
    except OSError as error:
        for each in made:
            with suppress(OSError):
                disk.remove(each)
        message = f"{path} could not be written: {error.strerror}. Your edits are still here."
        raise BalanceError(message) from None
