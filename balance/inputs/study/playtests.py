"""Reads `[[playtests]]`: results from real tables, typed into the study or kept in a sheet."""

import datetime
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from balance.inputs.files import MB, decode, locate, read_bytes
from balance.inputs.problems import shortened, written
from balance.inputs.sheet.grid import Rows, delimited_grid
from balance.inputs.study.sweep import read_axis
from balance.inputs.toml.document import TomlTable
from balance.inputs.values import read_cell, read_text, read_whole, tidy
from balance.model import BASELINE, MAX_GAMES, Cell, Playtest
from sims.game import Game
from sims.keys import Key, Refusal, Value

_OWN_KEYS = ("wins", "games", "date", "notes", "sheet")
_RESULT = "result"
_WINS = dict.fromkeys(("won", "win", "w", "yes", "y", "true", "1", "승", "승리"), 1)
_WINS |= dict.fromkeys(("lost", "loss", "lose", "l", "no", "n", "false", "0", "패", "패배"), 0)
_ISO_DATE = re.compile(r"(\d{4}-\d\d-\d\d)([ T]00:00:00)?")


def read_playtests(
    study: TomlTable, game: Game, cells: Sequence[Cell], folder: Path
) -> tuple[Playtest, ...]:
    entries = study.data.get("playtests", [])
    if not isinstance(entries, list):
        fix = "Write [[playtests]], with two brackets, above each one."
        study.refuse("playtests", "This must be a list of tables.", fix)
        return ()
    listed = study.within("playtests", {str(n): one for n, one in enumerate(entries, start=1)})
    baseline = [cell for cell in cells if cell.variant == BASELINE]
    found: list[Playtest] = []
    for _, table in listed.tables():
        if "sheet" in table.data:
            found += _from_sheet(table, game, baseline, folder)
        else:
            found.append(_typed(table, game, baseline))
    return tuple(found)


def _typed(table: TomlTable, game: Game, cells: Sequence[Cell]) -> Playtest:
    table.require("wins", "games")
    games = table.whole("games", 1, MAX_GAMES, MAX_GAMES)
    wins = table.get("wins", lambda raw: read_whole(raw, 0, games), 0)
    settings, matching = _settings(table, game, cells)
    if _has_several_sides(game, matching) and game.side not in table.data:
        table.require(game.side or "")
    date, notes = table.get("date", _date, ""), tidy(table.get("notes", read_text, ""))
    return Playtest(settings, wins, games, date, notes)


def _settings(
    table: TomlTable, game: Game, cells: Sequence[Cell]
) -> tuple[dict[str, Value], Sequence[Cell]]:
    """What the entry says was played, and the cells that fit it."""
    given = _flattened({key: raw for key, raw in table.data.items() if key not in _OWN_KEYS})
    settings: dict[str, Value] = {}
    for key, raw in given.items() if cells else ():
        with table.at(*key.split(".")):
            settings[key] = _played_value(game, key, raw, cells)
            cells = [cell for cell in cells if cell.settings.get(key) == settings[key]]
    return settings, cells


def _has_several_sides(game: Game, cells: Sequence[Cell]) -> bool:
    return len({cell.settings.get(game.side or "") for cell in cells}) > 1


def _date(raw: Any) -> str:
    if not isinstance(raw, str | datetime.date):
        raise Refusal("This must be a date, as in 2025-03-14.")
    text = tidy(str(raw))
    return found[1] if (found := _ISO_DATE.fullmatch(text)) else text


def _flattened(data: Mapping[str, Any], above: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, raw in data.items():
        is_table = isinstance(raw, Mapping)
        flat |= _flattened(raw, f"{above}{key}.") if is_table else {above + key: raw}
    return flat


def _swept_keys(game: Game, cells: Sequence[Cell]) -> list[str]:
    return list(dict.fromkeys(k for cell in cells for k in cell.settings if k != game.seats[0]))


def _played_value(game: Game, key: str, raw: Any, cells: Sequence[Cell]) -> Value:
    """A playtest is compared with cells, so it can name only what the sweep plays."""
    if key not in (keys := _swept_keys(game, cells)):
        raise Refusal(f'A playtest has no key "{key}" here.', key, (*_OWN_KEYS, *keys))
    value = tuple(raw) if isinstance(raw, list) else raw
    for axis in game.axes:
        if axis.name == key:
            value = read_axis(axis, raw, cells[0].match.setup.cards)
    played = list(dict.fromkeys(cell.settings[key] for cell in cells if key in cell.settings))
    if value not in played:
        message = f"The sweep does not play {key} = {written(raw)}. Add it under [sweep]."
        raise Refusal(message, "", tuple(map(str, played)))
    return played[played.index(value)]


def _from_sheet(
    table: TomlTable, game: Game, cells: Sequence[Cell], folder: Path
) -> Iterator[Playtest]:
    """One playtest for each combination of settings, with its rows added up."""
    for key in ("wins", "games"):
        if key in table.data:
            table.refuse(key, f"The sheet gives the {key}.", "Take this line away.")
    shared, cells = _settings(table, game, cells)
    keys, name = _swept_keys(game, cells), table.get("sheet", read_text, None)
    if name is None or not cells:
        return
    rows: dict[int, dict[str, str]] = {}
    with table.at("sheet"):
        rows = _sheet_rows(locate(folder, name), [*keys, *_OWN_KEYS[:-1], _RESULT])
    alike = defaultdict(list)
    for number, row in rows.items():
        with table.problems.at(name, f"row {number}"):
            own = _row_settings(game, row, keys, cells)
            outcome = _outcome(row)
            alike[tuple((shared | own).items())].append((*outcome, row))
    date, notes = table.get("date", _date, ""), tidy(table.get("notes", read_text, ""))
    for settings, found in alike.items():
        wins, games, said = zip(*found, strict=True)
        dates = [_date(row["date"]) for row in said if row.get("date")]
        # Which of 03/04 and 04/03 comes first depends on the country, so such dates give no span.
        dates = sorted(dates) if all(map(_ISO_DATE.fullmatch, dates)) or len({*dates}) == 1 else []
        span = " to ".join(dict.fromkeys([*dates[:1], *dates[-1:]]))
        remarks = dict.fromkeys(filter(None, [notes, *(row.get("notes") for row in said)]))
        yield Playtest(dict(settings), sum(wins), sum(games), span or date, "; ".join(remarks))


def _sheet_rows(path: Path, titles: Sequence[str]) -> dict[int, dict[str, str]]:
    """The filled cells of the known columns, by row number. Raises `Refusal`."""
    by_word = {title.casefold(): title for title in titles}

    def named(row: Sequence[str]) -> dict[str, int]:
        words = [tidy(cell).casefold() for cell in row]
        return {title: words.index(word) for word, title in by_word.items() if word in words}

    data = read_bytes(path, 5 * MB)
    tabs: list[Rows]
    if data.startswith(b"PK\x03\x04"):
        from balance.inputs.sheet.workbook import workbook_grids

        tabs = [grid.rows for grid in workbook_grids(data)]
    else:
        tabs = [delimited_grid(decode(data).text, lambda row: len(named(row))).rows]
    for rows in tabs:
        for top, header in rows.items():
            columns = named(header)
            if _RESULT in columns or {"wins", "games"} <= set(columns):
                found = {n: _filled(row, columns) for n, row in rows.items() if n > top}
                if not any(found.values()):
                    raise Refusal(f"{path.name} has no results yet. Add some, or leave it out.")
                return {number: row for number, row in found.items() if row}
    raise Refusal(
        f'{path.name} has no column "{_RESULT}". Add it, with won or lost in a row for each game, '
        'or give the columns "wins" and "games".'
    )


def _filled(row: Sequence[str], columns: Mapping[str, int]) -> dict[str, str]:
    cells = {title: tidy("".join(row[at : at + 1])) for title, at in columns.items()}
    return {title: text for title, text in cells.items() if text}


def _row_settings(
    game: Game, row: Mapping[str, str], keys: Sequence[str], cells: Sequence[Cell]
) -> dict[str, Value]:
    settings = {}
    for key in (key for key in keys if key in row):
        settings[key] = _played_value(game, key, typed_value(row[key]), cells)
        cells = [cell for cell in cells if cell.settings.get(key) == settings[key]]
    if _has_several_sides(game, cells):
        raise Refusal(f'This row does not say which {game.side} played. Fill in "{game.side}".')
    return settings


def _outcome(row: Mapping[str, str]) -> tuple[int, int]:
    """The row's wins and games."""
    if "wins" in row and "games" in row:
        games = _count("games", row, 1, MAX_GAMES)
        return _count("wins", row, 0, games), games
    if (result := row.get(_RESULT, "")).casefold() not in _WINS:
        found = f'is "{shortened(result)}"' if result else "is missing"
        raise Refusal(f'The result {found}. Write won or lost, or fill in "wins" and "games".')
    return _WINS[result.casefold()], 1


def _count(title: str, row: Mapping[str, str], least: int, most: int) -> int:
    count = read_cell(Key(title, None, "", minimum=least, maximum=most), row[title])
    assert isinstance(count, int)
    return count


def typed_value(text: str) -> Any:
    """Text as a study would read it after `=`; as it stands, where it would need quotes."""
    try:
        read = tomllib.loads(f"value = {text}")
    except (ValueError, RecursionError):
        return {"true": True, "false": False}.get(text.casefold(), text)
    return read["value"] if len(read) == 1 else text
