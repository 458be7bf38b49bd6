"""The sheet and the study that play what tuning found."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from balance.inputs.study.changes import (
    KINDS,
    RULES,
    Add,
    Change,
    Target,
    changed_cards,
    changed_rules,
    is_change_key,
    read_changes,
)
from balance.inputs.study.keywords import KEYWORDS, with_keywords_of
from balance.inputs.toml.document import TomlTable
from balance.inputs.values import tidy
from balance.model import BASELINE, Sheet, Study
from balance.search.studies import Document, Source
from balance.search.tuning import Tuning
from sims.cards import Card, CardSet
from sims.engine import Setup
from sims.keys import Value


@dataclass(frozen=True)
class Edit:
    """One value that differs from the designer's sheet, or from the game's own cards."""

    card: Card
    column: str
    old: Value
    new: Value
    by_tuning: bool
    """If not, the study's baseline made it."""


@dataclass(frozen=True)
class Tuned:
    document: Document
    """Its `sheet` is still the designer's."""
    edits: tuple[Edit, ...]


def tuned(source: Source, tuning: Tuning, way: int = 0) -> Tuned:
    """The baseline's own changes are made in the sheet too, so that it is the deck to print."""
    study, card_set = source.study, source.study.game.cards
    sheet = study.sheets.get(BASELINE)
    printed = with_keywords_of(study, sheet.cards) if sheet else card_set.fixed
    own = read_changes(TomlTable(study.document, ""), study.game, printed)
    found = () if tuning.plan.has_levels else tuning.answers[0].ways[way].changes
    before = changed_cards(card_set, printed, own)
    cards = changed_cards(card_set, before, found)
    edits = tuple(_edits(card_set, printed, before, cards))

    baseline = source.baseline([level.policy for level in tuning.plan.levels])
    document = {key: value for key, value in baseline.items() if not is_change_key(key)}
    changes = list(_rules(tuning.answers[0].study, own, found))
    document |= _tables(changes) | ({} if sheet else _fixed_cards(edits))
    for edit in (edit for edit in edits if sheet and edit.card.place not in sheet.rows):
        old = {k: v for k, v in document[KEYWORDS].items() if tidy(k) != edit.card.name}
        document[KEYWORDS] = {**old, edit.card.name: edit.new}
    if tuning.plan.has_levels:
        document["variants"] = {
            answer.name: _tables(answer.ways[0].changes) for answer in tuning.answers
        }
    return Tuned(document, edits)


def sheet_rows(sheet: Sheet, edits: Sequence[Edit]) -> list[list[str]]:
    """The header and every card's row as the designer wrote them, but for the edits."""
    added = list(dict.fromkeys(edit.column for edit in edits if edit.column not in sheet.columns))
    places = {**sheet.columns, **{name: len(sheet.header) + at for at, name in enumerate(added)}}
    rows = {place: [*cells, *[""] * len(added)] for place, cells in sheet.rows.items()}
    for edit in (edit for edit in edits if edit.card.place in rows):  # Not a study's keyword.
        rows[edit.card.place][places[edit.column]] = "" if edit.new is None else str(edit.new)
    return [[*sheet.header, *added], *rows.values()]


def _edits(card_set: CardSet, *stages: Sequence[Card]) -> Iterator[Edit]:
    def columns(card: Card) -> Mapping[str, Value]:
        return {card_set.name.name: card.name, card_set.faction.name: card.faction, **card.values}

    for cards in zip(*stages, strict=True):
        printed, before, after = map(columns, cards)
        for column in {**printed, **after}:
            if (new := after.get(column)) != printed.get(column):
                yield Edit(cards[0], column, printed.get(column), new, new != before.get(column))


def _rules(study: Study, own: Sequence[Change], found: Sequence[Change]) -> Iterator[Change]:
    """One line for each rule, where the study and tuning may both have changed it."""
    setups = [Setup(settings=cell.match.setup.settings) for cell in study.cells]
    for changes in (own, found):
        setups = [changed_rules(study.game, setup, changes) for setup in setups]
    lines: dict[Target, list[Change]] = {}
    for change in (change for change in (*own, *found) if change.target.kind == RULES):
        lines.setdefault(change.target, []).append(change)
    for target, changes in lines.items():
        values = {setup.rules[target.rule] for setup in setups if target.rule in setup.rules}
        # Only an addition to defaults that differ from one set-up to another gives several.
        added = Add(sum(one.value.amount for one in changes if isinstance(one.value, Add)))
        yield replace(changes[0], value=values.pop() if len(values) == 1 else added)


def _tables(changes: Sequence[Change]) -> Document:
    tables: Document = {}
    for change in sorted(changes, key=lambda change: KINDS.index(change.target.kind)):
        target, table = change.target, tables
        path = (RULES, *target.rule.split(".")) if target.kind == RULES else change.path
        for key in path[:-1]:
            table = table.setdefault(key, {})
        table[path[-1]] = _raw(change.value)
    return tables


def _fixed_cards(edits: Sequence[Edit]) -> Document:
    cards: Document = {}
    for edit in edits:
        cards.setdefault(edit.card.name, {})[edit.column] = _raw(edit.new)
    return {"cards": cards}


def _raw(value: Value | Add) -> Any:
    if isinstance(value, Add):
        return {"add": value.amount}
    return list(value) if isinstance(value, tuple) else "" if value is None else value
