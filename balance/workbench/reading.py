"""Reads a version with the readers of sheets and studies, and finds each problem's cell."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from balance.errors import InputError, Problem
from balance.inputs.sheet.grid import column_letters
from balance.inputs.sheet.reader import sheet_from_bytes
from balance.inputs.study.changes import CARDS, RULES, is_change_key
from balance.inputs.study.keywords import KEYWORDS, game_of
from balance.inputs.study.reader import study_from_mapping
from balance.inputs.values import read_cell, read_value
from balance.model import BASELINE, Sheet, Study
from balance.search.studies import Document, Source
from balance.workbench.versions import Version, is_own, keywords_of
from sims.cards import Card
from sims.game import Game
from sims.keys import Key, Refusal, Value

_SHEET = "the sheet"
_PLACE = re.compile(
    r"rows? (?P<rows>\d+(?:(?:, | to | and )\d+)*)(?: and \S+ more)?(?:, column (\w+))?"
)
_WARNING = re.compile(rf"{_SHEET}(?:, (rows? .*?))?: (.*)", re.DOTALL)


@dataclass(frozen=True)
class Mark:
    """A problem: in a cell, a row, a house rule, or, with none of them, in the whole."""

    message: str
    row: str = ""
    column: str = ""
    rule: str = ""
    warning: bool = False


@dataclass(frozen=True)
class Reading:
    version: Version
    marks: tuple[Mark, ...]
    study: Study | None = None
    """None if it cannot be played. Else its baseline alone, with one cell for each side."""
    cards: tuple[tuple[str, Card], ...] = ()
    """Each with the id of its row. A study's keywords have none."""


def rule_keys(game: Game) -> dict[str, Key]:
    prefixes = ("", *(f"{scope}." for scope in game.rule_scopes))
    return {prefix + key.name: key for prefix in prefixes for key in game.rules}


def read_version(saved: Study, version: Version, bots: Sequence[str]) -> Reading:
    """`saved` gives all that a version does not hold, and `bots` play in the game's seats."""
    marks: list[Mark] = []
    read_cards = _sheet if saved.game.cards.stand_in else _fixed_cards
    tables, row_ids = read_cards(saved, version, marks)
    rules = _rules(saved.game, version.rules, marks)
    if any(not mark.warning for mark in marks):
        return Reading(version, tuple(marks))

    def study_with(rules: Mapping[str, Any]) -> Study:
        document = _live_document(saved, {**tables, RULES: _nested(rules)}, bots)
        return study_from_mapping(document, Source(saved).folder)

    try:
        study = study_with(rules)
    except InputError as error:
        blamed = ""
        for name in rules:
            with suppress(InputError):
                study_with({other: raw for other, raw in rules.items() if other != name})
                blamed = name
        marks += (Mark(_words(problem), rule=blamed) for problem in error.problems)
        return Reading(version, tuple(marks))
    cards = study.cells[0].match.setup.cards
    ids = [row_ids.get(card.row or place, "") for place, card in _places(saved, cards)]
    told = study.sheets[BASELINE].warnings if study.sheets else ()
    marks += (Mark(each, warning=True) for each in study.warnings if each not in told)
    return Reading(version, tuple(marks), study, tuple(zip(ids, cards, strict=True)))


def _places(saved: Study, cards: Sequence[Card]) -> Iterator[tuple[int, Card]]:
    """Fixed cards have no row numbers, so they go by their order."""
    return ((-1 if saved.game.cards.stand_in else at, card) for at, card in enumerate(cards))


def _sheet(saved: Study, version: Version, marks: list[Mark]) -> tuple[Document, dict[int, str]]:
    columns = [column for column in version.columns if not is_own(column)]
    grid = {at: [row.get(column, "") for column in columns] for at, row in version.rows.items()}
    row_ids = dict(enumerate((at for at, cells in grid.items() if "".join(cells).strip()), start=2))
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(
        [columns, *(grid[at] for at in row_ids.values())]
    )
    letters = {column_letters(place): column for place, column in enumerate(columns)}

    def mark(place: str, message: str, warning: bool) -> None:
        found = _PLACE.match(place)
        rows = [row_ids[n] for n in _numbers(found["rows"]) if n in row_ids] if found else []
        column = letters.get(found[2], "") if found else ""
        marks.extend(Mark(message, row, column, warning=warning) for row in rows or [""])

    try:
        data = text.getvalue().encode("utf-8-sig", errors="replace")
        sheet = sheet_from_bytes(data, _SHEET, game_of(saved))
    except InputError as error:
        for problem in error.problems:
            mark(problem.place, _words(problem), warning=False)
        return {}, row_ids
    for warning in sheet.warnings:
        found = _WARNING.fullmatch(warning)
        mark((found[1] or "") if found else "", found[2] if found else warning, warning=True)
    explained = {row_ids[card.row] for card in sheet.cards} | {each.row for each in marks}
    unplayed = (row for row in row_ids.values() if row not in explained)
    marks += (Mark("This row is not played: it is no card.", row, warning=True) for row in unplayed)
    return {"sheet": sheet}, row_ids


def _numbers(rows: str) -> Iterator[int]:
    """The reverse of `rows_named`."""
    for first, last in re.findall(r"(\d+)(?: to (\d+))?", rows):
        yield from range(int(first), int(last or first) + 1)


def _words(problem: Problem) -> str:
    return str(replace(problem, file="", place=""))


def _fixed_cards(
    saved: Study, version: Version, marks: list[Mark]
) -> tuple[Document, dict[int, str]]:
    """Cards that no sheet holds are changed by the study."""
    card_set, changes, cards = saved.game.cards, Document(), []
    row_ids = dict(enumerate(version.rows))
    for printed, (row_id, row) in zip(card_set.fixed, version.rows.items(), strict=False):
        values: dict[str, Value] = {}
        for key in card_set.columns:
            text, was = row.get(key.name, ""), printed.values.get(key.name)
            try:
                if (text or was is not None) and (value := read_cell(key, text)) != was:
                    values[key.name] = value
            except Refusal as refusal:
                choices = f" The choices are: {', '.join(refusal.choices)}." * bool(refusal.choices)
                marks.append(Mark(refusal.message + choices, row_id, key.name))
        cards.append(printed.changed(**values))
        if values:
            changes[printed.name] = {name: "" if v is None else v for name, v in values.items()}
    for problem in card_set.check(cards):
        row_id = row_ids[cards.index(problem.card)] if problem.card else ""
        marks.append(Mark(problem.refusal.message, row_id, problem.column, "", problem.warning))
    return {CARDS: changes}, row_ids


def _rules(game: Game, texts: Mapping[str, str], marks: list[Mark]) -> dict[str, Any]:
    """Each house rule as a study would have it."""
    keys, rules = rule_keys(game), {}
    for name, text in texts.items():
        try:
            rules[name] = _raw_rule(keys[name], text) if name in keys else text
        except Refusal as refusal:
            marks.append(Mark(refusal.message, rule=name))
    return rules


def _raw_rule(key: Key, text: str) -> Any:
    if key.kind in ("whole", "wholes") and (added := re.fullmatch(r"add ([+-]?\d{1,9})", text)):
        return {"add": int(added[1])}
    if key.kind == "wholes" and len(parts := text.replace(",", " ").strip("[]").split()) > 1:
        numbers = [read_cell(key, part) for part in parts]
        read_value(key, numbers)
        return numbers
    return read_value(key, text) if key.kind == "text" else read_cell(key, text)


def _nested(rules: Mapping[str, Any]) -> Document:
    nested: Document = {}
    for name, raw in rules.items():
        scope, _, rule = name.rpartition(".")
        (nested.setdefault(scope, {}) if scope else nested)[rule] = raw
    return nested


def _live_document(saved: Study, tables: Document, bots: Sequence[str]) -> Document:
    """Of the sweep, the sides stay, and any other axis of the game's that has one value."""
    game, baseline = saved.game, Source(saved).baseline(bots[:1])
    document = {key: value for key, value in baseline.items() if not is_change_key(key)}
    sweep: Document = dict(zip(game.seats, bots, strict=True))
    for axis in game.axes:
        values = saved.sweep.get(axis.name, ())
        if axis.name == game.side:
            sheet: Sheet | None = tables.get("sheet")
            if found := sides(saved, sheet.cards if sheet else game.cards.fixed):
                sweep[axis.name] = found
        elif len(values) == 1 and not axis.one_at_a_time:
            sweep[axis.name] = list(values)
    keywords = {KEYWORDS: keywords_of(saved)} if KEYWORDS in document else {}
    return {**document, **keywords, **tables, "sweep": sweep}


def sides(saved: Study, cards: Sequence[Card]) -> list[Value]:
    """Those of the study that these cards still allow, and any that they add."""
    game, found = saved.game, []
    axis = next(axis for axis in game.axes if axis.name == game.side)
    played = (c.settings.get(axis.name) for c in saved.cells if c.variant == BASELINE)
    for side in dict.fromkeys(side for side in played if side is not None):
        with suppress(Refusal):
            found.append(axis.read(side, cards))
    before = axis.defaults(saved.cells[0].match.setup.cards)
    found += [side for side in axis.defaults(cards) if side not in before]
    return list(dict.fromkeys(found or axis.defaults(cards)))
