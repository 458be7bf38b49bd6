"""The cards that differ between two sheets, and a study that plays each difference."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from balance.analysis.labels import key_words, value_words
from balance.analysis.results import SheetChange, SheetComparison
from balance.inputs.study.keywords import with_keywords_of
from balance.model import BASELINE, Cell, Sheet, Study
from sims.cards import Card, CardSet
from sims.game import Game
from sims.keys import Refusal, Value
from sims.wording import counted

TOTAL = "new sheet"
"""The variant that plays every change at once."""

Rows = tuple[Card, ...]


@dataclass(frozen=True)
class Edit:
    """The rows of one card in the old sheet and in the new. Either may be empty."""

    old: Rows
    new: Rows

    @property
    def card(self) -> Card:
        return (self.new or self.old)[0]

    def applied_to(self, cards: Rows) -> Rows:
        return (*(card for card in cards if card not in self.old), *self.new)


def edits(kind: CardSet, old: Sequence[Card], new: Sequence[Card]) -> list[Edit]:
    """By faction and name, so that the order of the rows does not matter."""
    before, after = _by_name(kind, old), _by_name(kind, new)
    both = (Edit(before.get(name, ()), after.get(name, ())) for name in sorted({*before, *after}))
    found = [edit for edit in both if any(_unmatched(edit))]
    for gone in [edit for edit in found if not edit.new]:
        for added in [edit for edit in found if not edit.old]:
            renamed = Edit(gone.old, added.new)
            if gone.card.faction == added.card.faction and not any(_unmatched(renamed)):
                found[found.index(added)] = renamed
                found.remove(gone)
                break
    return found


def comparing(old: Study, new: Study) -> tuple[Study, SheetComparison]:
    """One study from the baselines of two that differ only in their sheets.

    The old sheet is the baseline. One variant is the new sheet, and each other is the old sheet
    with one card changed.
    """
    before, after = old.sheets[BASELINE], new.sheets[BASELINE]
    found = edits(old.game.cards, before.cards, after.cards)
    cells = [*old.cells, *(replace(cell, variant=TOTAL) for cell in new.cells)]
    overrides = {**old.overrides, TOTAL: (f"sheet = {after.name}",)}
    changes = []
    for edit in found:
        change = change_of(edit)
        if len(found) == 1:
            change = replace(change, variant=TOTAL)
        elif alone := list(_alone(old, new, edit, name := _variant_name(change, found))):
            cells += alone
            overrides[name] = (f"{change.card}: {change.description}",)
            change = replace(change, variant=name)
        changes.append(change)
    study = replace(
        old,
        cells=tuple(cells),
        sweep={key: tuple(dict.fromkeys(old.sweep[key] + new.sweep[key])) for key in old.sweep},
        overrides=overrides,
        sheets={BASELINE: before, TOTAL: after},
        warnings=tuple(dict.fromkeys(old.warnings + new.warnings)),
    )
    return study, SheetComparison(before.name, after.name, TOTAL, tuple(changes))


def further_sides(game: Game, old: Sheet, new: Sheet) -> list[Value]:
    """The sides, beyond the usual ones, without which some changed row is never played."""
    changed = [
        row
        for edit in edits(game.cards, old.cards, new.cards)
        for rows in _unmatched(edit)
        for row in rows
    ]
    shared = [card for card in new.cards if card.faction in {one.faction for one in old.cards}]
    sides = (game.side_for(card, shared) for card in changed)
    return [side for side in dict.fromkeys(sides) if side is not None]


def with_more(
    first: tuple[Study, SheetComparison], more: tuple[Study, SheetComparison]
) -> tuple[Study, SheetComparison]:
    """A comparison with that of further sides after it, so that its cells keep their numbers."""
    (study, sheets), (other, others) = first, more
    changes = zip(sheets.changes, others.changes, strict=True)
    joined = replace(
        study,
        cells=study.cells + other.cells,
        sweep={
            key: tuple(dict.fromkeys(study.sweep[key] + other.sweep[key])) for key in study.sweep
        },
        overrides={**study.overrides, **other.overrides},
        warnings=tuple(dict.fromkeys(study.warnings + other.warnings)),
    )
    return joined, replace(sheets, changes=tuple(a if a.variant else b for a, b in changes))


def _by_name(kind: CardSet, cards: Sequence[Card]) -> dict[tuple[str, str], Rows]:
    rows: dict[tuple[str, str], Rows] = defaultdict(tuple)
    for card in sorted(cards, key=lambda card: repr(sorted(card.values.items()))):
        rows[card.faction, kind.identity(card.name)] += (card,)
    return rows


def _unmatched(edit: Edit) -> tuple[list[Card], list[Card]]:
    """The old rows, and the new, that the other sheet does not have."""
    gone, added = [], list(edit.new)
    for row in edit.old:
        twins = [place for place, other in enumerate(added) if other.values == row.values]
        if twins:
            del added[twins[0]]
        else:
            gone.append(row)
    return gone, added


def _differing(old: Card, new: Card) -> list[tuple[str, Value, Value]]:
    columns = dict.fromkeys([*old.values, *new.values])
    both = ((column, old.values.get(column), new.values.get(column)) for column in columns)
    return [(column, before, after) for column, before, after in both if before != after]


def change_of(edit: Edit) -> SheetChange:
    gone, added = _unmatched(edit)
    columns: list[tuple[str, Value, Value]] = []
    if not gone and not added:
        gone, added = list(edit.old), list(edit.new)
        columns.append(("name", gone[0].name, added[0].name))
    old_rows, new_rows = (tuple(sorted(row.row for row in rows)) for rows in (gone, added))
    while gone and added:
        likeness = [len(_differing(old, new)) for old in gone for new in added]
        first, second = divmod(likeness.index(min(likeness)), len(added))
        columns += _differing(gone.pop(first), added.pop(second))
    columns = list(dict.fromkeys(columns))
    words = [f"{key_words(name)} {value_words(a)} → {value_words(b)}" for name, a, b in columns]
    for rows, fate in ((gone, "removed"), (added, "added")):
        words += [f"{counted(len(rows), 'row')} {fate}"] if rows else []
    kind = "added" if not edit.old else "removed" if not edit.new else "changed"
    description = ", ".join(words) if kind == "changed" else kind
    card = edit.card
    return SheetChange(
        card.faction, card.name, kind, tuple(columns), old_rows, new_rows, description, None
    )


def _variant_name(change: SheetChange, found: Sequence[Edit]) -> str:
    shared = sum(edit.card.name == change.card for edit in found) > 1
    return f"{change.faction + '/' if shared else ''}{change.card} {change.kind}"


def _alone(old: Study, new: Study, edit: Edit, variant: str) -> Iterator[Cell]:
    """The baseline's cells with one edit, wherever its card takes part and it can be played."""
    game, faction = old.game, edit.card.faction
    cards = with_keywords_of(old, edit.applied_to(old.sheets[BASELINE].cards))
    if any(not problem.warning for problem in game.cards.check(cards)):
        return
    sides = {
        side
        for axis in game.axes
        for study in (old, new)
        for side in axis.defaults(study.sheets[BASELINE].cards)
        if axis.name == game.side
    }
    for cell in old.cells:
        if faction in sides and faction not in str(cell.settings[game.side or ""]):
            continue
        setup = replace(cell.match.setup, cards=cards)
        try:
            for axis in game.axes:
                if axis.name in setup.settings:
                    axis.read(setup.settings[axis.name], cards)
            game.check(setup)
        except Refusal:
            continue
        yield replace(cell, variant=variant, match=replace(cell.match, setup=setup))
