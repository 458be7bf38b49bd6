"""Reads the baseline and each variant: its sheet and its changes."""

from collections.abc import Sequence
from dataclasses import dataclass

from balance.inputs.problems import toml_key, written
from balance.inputs.sheet.reader import usual_sheet
from balance.inputs.study.changes import KINDS, Change, changed_cards, is_change_key, read_changes
from balance.inputs.study.keywords import KEYWORDS, knowing, read_keywords, with_keywords
from balance.inputs.study.sheets import SheetFinder
from balance.inputs.study.sweep import Sweep
from balance.inputs.toml.document import TomlTable
from balance.inputs.values import tidy
from balance.model import BASELINE, MAX_CELLS, Sheet
from sims.cards import Card
from sims.game import Game
from sims.keys import Refusal


@dataclass(frozen=True)
class Variant:
    name: str
    table: TomlTable
    cards: tuple[Card, ...] | None
    """Before any change; None if the sheet could not be read."""
    changes: tuple[Change, ...] = ()
    sheet: Sheet | None = None
    """Its own, if it has one."""
    keywords: tuple[Card, ...] = ()
    """The study's, which are among `cards` too."""

    def overrides(self) -> tuple[str, ...]:
        own = self.table.table(KEYWORDS).data.items() if self.name != BASELINE else ()
        lines = tuple(f"{toml_key(KEYWORDS, name)} = {written(text)}" for name, text in own)
        lines += tuple(map(str, self.changes))
        if self.sheet and self.name != BASELINE:
            return (f"sheet = {written(self.sheet.name)}", *lines)
        return lines


def read_baseline(study: TomlTable, game: Game, sheets: SheetFinder) -> Variant:
    keywords = read_keywords(study, game)
    is_named = "sheet" in study.data
    sheet = sheets.sheet(study, knowing(game, keywords)) if is_named else usual_sheet(game)
    cards = sheet.cards if sheet else None if game.cards.stand_in else game.cards.fixed
    cards = with_keywords(study, game, cards, keywords)
    return Variant(BASELINE, study, cards, tuple(read_changes(study, game, cards)), sheet, keywords)


def read_variants(
    table: TomlTable, game: Game, sheets: SheetFinder, baseline: Variant, sweep: Sweep
) -> list[Variant]:
    if len(table.data) >= MAX_CELLS:
        table.refuse(None, f"There are {len(table.data):,} variants; the limit is {MAX_CELLS:,}.")
        return []
    variants: dict[str, Variant] = {}
    for key, entry in table.tables():
        name = tidy(key)
        if name.casefold() == BASELINE:
            fix = "Put the baseline's changes under [rules] and [cards], or choose another name."
            entry.refuse(None, f'"{BASELINE}" always exists, and is not a variant.', fix)
        elif not name or name in variants:
            entry.refuse(None, "Each variant needs a name of its own.", "Rename this one.")
        else:
            variants[name] = _variant(name, entry, game, sheets, baseline)
            _refuse_swept(variants[name], sweep)
    return list(variants.values())


def _variant(
    name: str, table: TomlTable, game: Game, sheets: SheetFinder, baseline: Variant
) -> Variant:
    sweep_keys = {*game.seats, *(axis.name.partition(".")[0] for axis in game.axes)}
    for key in table.data:
        if key in sweep_keys:
            table.refuse(key, f"A variant cannot set {key}.", "List its values under [sweep].")
        elif key in (rule.name for rule in game.rules):
            table.refuse(key, f"{key} is a house rule.", f"Write rules.{key}.")
        elif not is_change_key(key):
            table.only(key).allow("sheet", KEYWORDS, *KINDS)
    sheet, cards = None, baseline.cards
    keywords = read_keywords(table, game, baseline.keywords)
    if "sheet" in table.data:
        sheet = sheets.sheet(table, knowing(game, keywords))
        cards = sheet.cards if sheet else None
    if table.data.keys() & {"sheet", KEYWORDS}:
        cards = with_keywords(table, game, cards, keywords)
    changes = read_changes(table, game, renamed(game, cards, baseline.changes))
    return Variant(name, table, cards, tuple(changes), sheet, keywords)


def renamed(
    game: Game, cards: tuple[Card, ...] | None, changes: Sequence[Change]
) -> tuple[Card, ...] | None:
    """The cards as later keys name them: after any change to a name or a faction."""
    moves = [one for one in changes if one.target.key in (game.cards.name, game.cards.faction)]
    try:
        return cards and changed_cards(game.cards, cards, moves)
    except Refusal:
        return cards  # It is reported when a set-up is made.


def _refuse_swept(variant: Variant, sweep: Sweep) -> None:
    swept = {change.target: change for change in sweep.changes()}
    for change in variant.changes:
        if change.target in swept:
            variant.table.problems.add(
                variant.table.file,
                variant.table.place(*change.path),
                f"[sweep] also sets {toml_key(*swept[change.target].path)}.",
                "Set it in the variant or in the sweep, not in both.",
            )
