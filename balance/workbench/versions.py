"""A version of the cards and house rules, as the text that a designer typed, right or wrong."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from balance.inputs.study.changes import RULES, Add, Change, changed_cards, read_changes
from balance.inputs.study.keywords import KEYWORDS, with_keywords_of
from balance.inputs.toml.document import TomlTable
from balance.inputs.values import tidy
from balance.model import BASELINE, Study
from sims.cards import Card, CardSet
from sims.game import Game
from sims.keys import Value

Row = Mapping[str, str]
"""A card's cells that are not blank, by column."""

_OWN = ":"
"""Starts the id of a column that the game does not read."""


@dataclass(frozen=True, eq=False)
class Version:
    """Never changed in place, so that versions can share their rows."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """The title of each column, by the game's name for it or an id that `is_own`."""
    rows: Mapping[str, Row] = field(default_factory=dict)
    """In order, by an id. Those from a file have the same id each time that it is read."""
    rules: Mapping[str, str] = field(default_factory=dict)
    """Only the house rules that are set."""

    def __eq__(self, other: object) -> bool:
        """The order of the rows and of the columns counts, since a designer may sort them."""
        return isinstance(other, Version) and self.to_json() == other.to_json()

    def with_row_ids(self, new_ids: Mapping[str, str]) -> "Version":
        """Unchanged, if two rows would then have one id."""
        rows = {new_ids.get(row_id, row_id): row for row_id, row in self.rows.items()}
        return replace(self, rows=rows) if len(rows) == len(self.rows) else self

    def to_json(self) -> dict[str, Any]:
        """With lists, since JSON need not keep the order of an object."""
        columns, rows = list(self.columns.items()), list(self.rows.items())
        return {"columns": columns, "rows": rows, "rules": dict(self.rules)}

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Version":
        def texts(table: Any) -> dict[str, str]:
            return {str(key): str(text) for key, text in dict(table).items()}

        rows = {str(row_id): texts(row) for row_id, row in data["rows"]}
        return Version(texts(data["columns"]), rows, texts(data["rules"]))


def is_own(column: str) -> bool:
    return column.startswith(_OWN)


def as_text(value: Value | Add) -> str:
    if isinstance(value, Add):
        return f"add {value.amount}"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


def cells_of(card_set: CardSet, card: Card) -> dict[str, str]:
    named = {card_set.name.name: card.name, card_set.faction.name: card.faction}
    return named | {column: as_text(value) for column, value in card.values.items()}


def filled(row: Row) -> dict[str, str]:
    return {column: text for column, text in row.items() if text}


def version_of(study: Study) -> Version:
    """A study's baseline. Its changes to cards are made in the rows, which so show what plays."""
    card_set, sheet = study.game.cards, study.sheets.get(BASELINE)
    cards = with_keywords_of(study, sheet.cards) if sheet else card_set.fixed
    if sheet:
        read = {place: name for name, place in sheet.columns.items()}
        own = _numbered([_OWN + title for title in sheet.header])
        ids = [read.get(place, own_id) for place, own_id in enumerate(own)]
        columns = dict(zip(ids, sheet.header, strict=True))
        columns |= {key.name: columns.get(key.name, key.name) for key in card_set.sheet_columns}
        listed = list(sheet.cards)
        rows = [dict(zip(ids, sheet.rows[card.place], strict=True)) for card in listed]
    else:
        columns = {key.name: key.name for key in (card_set.name, *card_set.columns) if cards}
        listed = list(cards)
        rows = [cells_of(card_set, card) for card in listed]
    row_ids = _numbered([f"{card.faction}/{card.name}" for card in listed])
    version = Version(columns, dict(zip(row_ids, map(filled, rows), strict=True)))
    changes = read_changes(TomlTable(study.document, ""), study.game, cards)
    of_row = {id(card): row_id for card, row_id in zip(listed, row_ids, strict=True)}
    return with_changes(version, study.game, [(of_row.get(id(c), ""), c) for c in cards], changes)


def keywords_of(study: Study) -> dict[str, Any]:
    """Its `[keywords]`, which have no rows, with the baseline's changes made to them."""
    language, cards = study.game.cards.language, study.cells[0].match.setup.cards
    if language is None:
        return {}
    texts = {
        c.name: c.text(language.column) for c in cards if c.faction == language.keyword_faction
    }
    given = study.document.get(KEYWORDS, {})
    return {name: texts.get(tidy(name), text) for name, text in given.items()}


def with_changes(
    version: Version, game: Game, cards: Sequence[tuple[str, Card]], changes: Sequence[Change]
) -> Version:
    """`cards` are the version's, each with the id of its row. Raises `Refusal`."""
    rows = dict(version.rows)
    after = changed_cards(game.cards, tuple(card for _, card in cards), changes)
    for (row_id, card), changed in zip(cards, after, strict=True):
        old, new = cells_of(game.cards, card), cells_of(game.cards, changed)
        if row_id in rows and old != new:
            cells = {c: new.get(c, "") for c in version.columns if old.get(c) != new.get(c)}
            rows[row_id] = filled({**rows[row_id], **cells})
    rules = {c.target.rule: as_text(c.value) for c in changes if c.target.kind == RULES}
    return replace(version, rows=rows, rules=filled({**version.rules, **rules}))


def _numbered(names: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    found = []
    for name in names:
        seen[name] += 1
        found.append(f"{name}#{seen[name]}")
    return found


def differences(game: Game, old: Version, new: Version) -> Iterator[str]:
    """What was changed, in words."""

    named, faction = game.cards.name.name, game.cards.faction.name
    cards = {(row.get(named), row.get(faction)) for v in (old, new) for row in v.rows.values()}
    factions_with = Counter(card for card, its in cards if its)

    def name(row: Row) -> str:
        if named not in row:
            return f"a {game.cards.noun} with no name"
        return row[named] + f" ({row.get(faction)})" * (
            faction in row and factions_with[row[named]] > 1
        )

    def rows_only_in(one: Version, other: Version) -> Iterator[str]:
        """A whole faction is told as one."""
        rows = [row for at, row in one.rows.items() if row and at not in other.rows]
        shared = {None, *(row.get(faction) for row in other.rows.values())}
        sizes = Counter(row[faction] for row in rows if row.get(faction) not in shared)
        yield from (f"{each} ({size} rows)" for each, size in sizes.items() if size > 1)
        yield from (name(row) for row in rows if sizes[row.get(faction, "")] <= 1)

    def change(what: str, before: str, after: str) -> str:
        if max(len(before), len(after)) > 24:
            return f"{what} {'rewritten' if before and after else 'added' if after else 'removed'}"
        return f"{what} {before or 'blank'} → {after or 'blank'}"

    for row_id, row in new.rows.items():
        if (was := old.rows.get(row_id, row)) != row:
            for column, title in new.columns.items():
                if was.get(column) != row.get(column):
                    yield change(f"{name(was)} {title}", was.get(column, ""), row.get(column, ""))
    yield from (f"added {each}" for each in rows_only_in(new, old))
    yield from (f"removed {each}" for each in rows_only_in(old, new))
    printed = {key.name: as_text(key.default) for key in game.rules}
    for rule in {**old.rules, **new.rules}:
        if old.rules.get(rule) != new.rules.get(rule):
            before, after = (one.rules.get(rule, printed.get(rule, "")) for one in (old, new))
            yield change(rule.replace("_", " ").replace(".", " "), before, after)


def merged(base: Version, mine: Version, theirs: Version) -> tuple[Version, int]:
    """Both sets of changes to `base`, and the number of places where mine overruled theirs."""
    clashes = 0

    def table(was: Row, my: Row, their: Row) -> dict[str, str]:
        nonlocal clashes
        changed = [key for key in {**was, **my} if my.get(key) != was.get(key)]
        clashes += sum(their.get(key) not in (was.get(key), my.get(key)) for key in changed)
        return filled({**their, **{key: my.get(key, "") for key in changed}})

    rows: list[tuple[str, Row]] = []
    for row_id, row in theirs.rows.items():
        was = base.rows.get(row_id)
        if row_id in mine.rows:
            rows.append((row_id, table(was or {}, mine.rows[row_id], row)))
        elif was is None:
            rows.append((row_id, row))
        else:
            clashes += was != row
    place = 0
    for row_id, row in mine.rows.items():
        if row_id in theirs.rows:
            place = 1 + next(at for at, (other, _) in enumerate(rows) if other == row_id)
        elif row != base.rows.get(row_id):
            clashes += row_id in base.rows
            rows.insert(place, (row_id, row))
            place += 1
    gone = {column: title for column, title in mine.columns.items() if column not in theirs.columns}
    used = {c: title for c, title in gone.items() if any(c in row for _, row in rows)}
    rules = table(base.rules, mine.rules, theirs.rules)
    return Version({**theirs.columns, **used}, dict(rows), rules), clashes
