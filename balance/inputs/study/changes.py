"""Changes to rules, cards and groups: how they are named, read and applied."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from balance.inputs.problems import shortened, toml_key, written
from balance.inputs.sheet.factions import one_spelling
from balance.inputs.toml.document import TomlTable, unknown_key
from balance.inputs.toml.statements import KeyPath
from balance.inputs.values import read_value, read_whole, tidy
from sims.cards import Card, CardSet
from sims.engine import Setup
from sims.game import Game
from sims.keys import Key, Refusal, Value, fold

RULES, CARDS, GROUPS = KINDS = ("rules", "cards", "groups")


@dataclass(frozen=True)
class Add:
    """`{ add = N }`."""

    amount: int


@dataclass(frozen=True)
class Target:
    """What a key such as `cards.Imp.strength` names. All its spellings give equal targets."""

    kind: str
    key: Key
    """The rule, or the column."""
    name: str = ""
    """The card's identity, the group, or the rule's scope."""
    faction: str = ""
    numeral: int = 0
    """The K of `numberK`, which is the Kth number in a card's text."""

    @property
    def rule(self) -> str:
        """As `Setup.rules` has it."""
        return f"{self.name}.{self.key.name}" if self.name else self.key.name

    def reaches(self, card: Card, card_set: CardSet) -> bool:
        if self.kind == GROUPS:
            return self.name in card_set.groups(card) and card_set.applies(card, self.key.name)
        named = card.faction == self.faction and card_set.identity(card.name) == self.name
        return self.kind == CARDS and named


@dataclass(frozen=True)
class Change:
    path: KeyPath
    """The key as it was written."""
    target: Target
    value: Value | Add

    @property
    def setting(self) -> Value:
        """The value as a cell's settings show it; an addition is text such as "+2"."""
        return f"{self.value.amount:+}" if isinstance(self.value, Add) else self.value

    def __str__(self) -> str:
        value = {"add": self.value.amount} if isinstance(self.value, Add) else self.value
        return f"{toml_key(*self.path)} = {written(value)}"


def split_key(dotted: str) -> KeyPath:
    """`cards.Dr. No.count` as its three parts."""
    kind, _, rest = dotted.partition(".")
    name, _, last = rest.rpartition(".")
    return tuple(part for part in (kind, name.strip('"'), last) if part)


def change_entries(table: TomlTable, game: Game) -> Iterator[tuple[KeyPath, Any]]:
    """Each key under a table's `rules`, `cards` and `groups`, with its raw value."""
    for kind, raw in table.data.items():
        if kind not in KINDS:
            if is_change_key(kind):
                yield split_key(kind), raw
            continue
        for name, value in table.table(kind).data.items():
            has_keys = isinstance(value, Mapping) and (value or kind == RULES)
            if has_keys and (kind != RULES or name in game.rule_scopes):
                yield from (((kind, name, last), one) for last, one in value.items())
            else:
                yield (kind, name), value


def is_change_key(key: str) -> bool:
    return key.partition(".")[0] in KINDS


def read_changes(table: TomlTable, game: Game, cards: Sequence[Card] | None) -> list[Change]:
    """A table's changes. With no `cards`, as after a bad sheet, only its rules are read."""
    changes: dict[Target, Change] = {}
    for path, raw in change_entries(table, game):
        if cards is None and path[0] != RULES:
            continue
        with table.at(*path):
            if raw == {} and len(path) == 2 and path[0] != RULES:
                _subject(game, cards or (), path)  # An empty table must still name something.
                continue
            change = read_change(path, read_target(game, cards or (), path), raw)
            if earlier := changes.get(change.target):
                raise Refusal(f"This is also set by {earlier}. Keep one of the two.")
            changes[change.target] = change
    return list(changes.values())


def read_target(game: Game, cards: Sequence[Card], path: KeyPath) -> Target:
    """Raises `Refusal`."""
    if path[0] == RULES:
        return _rule_target(game, path)
    subject = _subject(game, cards, path)
    if len(path) != 3:
        example = toml_key(*path, game.cards.columns[0].name)
        raise Refusal(f"This needs a column to change, as in {example} = ...")
    numeral = _numeral(path[2])
    if numeral is not None and path[0] == CARDS and game.cards.language:
        if numeral == 0:
            raise Refusal("The first number in a card's text is number1.")
        key = Key(f"number{numeral}", 0, "A number in the card's text.")
        return Target(CARDS, key, *subject, numeral=numeral)
    target = Target(path[0], _column(game.cards, path[2]), *subject)
    if not any(target.reaches(card, game.cards) for card in cards):
        raise Refusal(f'No {game.cards.noun} in the group "{target.name}" has a {target.key.name}.')
    return target


def _numeral(word: str) -> int | None:
    """The K of `numberK`."""
    found = re.fullmatch(r"number(\d{1,4})", fold(word))
    return int(found[1]) if found else None


def printed_value(card_set: CardSet, card: Card, column: str) -> Value:
    """Of a column or a `numberK`; None if the card has none."""
    if (numeral := _numeral(column)) and (language := card_set.language):
        return next(iter(language.numerals(card.text(language.column))[numeral - 1 :]), None)
    return card.values.get(column)


def _subject(game: Game, cards: Sequence[Card], path: KeyPath) -> tuple[str, str]:
    """The name and faction of a target that is a card or a group."""
    can_change = cards and game.cards.columns
    if not can_change or (path[0] == GROUPS and not any(map(game.cards.groups, cards))):
        raise Refusal(f"{game.title} has no {path[0]} to change.")
    word = "".join(path[1:2])
    if path[0] == GROUPS:
        return _group(game.cards, cards, word), ""
    card = find_card(game.cards, cards, word)
    return game.cards.identity(card.name), card.faction


def _rule_target(game: Game, path: KeyPath) -> Target:
    keys = {key.name: key for key in game.rules}
    if not keys:
        raise Refusal(f"{game.title} has no house rules.")
    *scope, name = ".".join(path[1:]).split(".", 1)
    if scope and scope[0] not in game.rule_scopes:
        raise unknown_key(scope[0], game.rule_scopes or keys, path, "set of house rules")
    if name in game.rule_scopes:
        raise Refusal(f"This needs a rule, as in rules.{name}.{game.rules[0].name} = ...")
    if name not in keys:
        raise unknown_key(name, (*keys, *game.rule_scopes), path, "house rule")
    return Target(RULES, keys[name], "".join(scope))


def _column(card_set: CardSet, word: str) -> Key:
    keys = card_set.sheet_columns if card_set.stand_in else card_set.columns
    for key in keys:
        if fold(word) in map(fold, (key.name, *key.titles)):
            return key
    for key in keys:
        if fold(word) in map(fold, card_set.habits.likely_titles.get(key.name, ())):
            return key
    raise unknown_key(word, [key.name for key in keys], (CARDS,), "column")


def find_card(card_set: CardSet, cards: Sequence[Card], word: str) -> Card:
    """A row of the card named `NAME` or `FACTION/NAME`. Raises `Refusal`."""
    word = tidy(word)
    faction, _, name = word.partition("/")
    faction = str(card_set.faction.words.get(fold(faction), faction.strip().lower()))
    whole, part = card_set.identity(word), card_set.identity(name.strip())
    found = {c.faction: c for c in cards if card_set.identity(c.name) == whole} or {
        c.faction: c for c in cards if (c.faction, card_set.identity(c.name)) == (faction, part)
    }
    if len(found) > 1:
        ways = " or ".join(f'"{card.faction}/{card.name}"' for card in found.values())
        raise Refusal(f'Several factions have a {card_set.noun} "{word}". Write {ways}.')
    if not found:
        names = (f"{card.faction}/{card.name}" if name else card.name for card in cards)
        message = f'There is no {card_set.noun} "{shortened(word)}".'
        raise Refusal(message, word, tuple(dict.fromkeys(names)))
    return next(iter(found.values()))


def _group(card_set: CardSet, cards: Sequence[Card], word: str) -> str:
    groups = tuple(dict.fromkeys(group for card in cards for group in card_set.groups(card)))
    other_words = (key.words.get(fold(word)) for key in card_set.sheet_columns)
    for group in (tidy(word).lower(), *other_words):
        if group in groups:
            return str(group)
    raise Refusal(f'There is no group "{shortened(word)}".', word, groups)


def read_change(path: KeyPath, target: Target, raw: Any) -> Change:
    """`raw` is a value, or `{"add": N}`. Raises `Refusal`."""
    key = target.key
    is_number = key.kind in ("whole", "wholes")
    if is_number and isinstance(raw, Mapping):
        if list(raw) != ["add"]:
            raise Refusal("A table here must be { add = N }, with nothing else in it.")
        return Change(path, target, Add(read_whole(raw["add"], -key.maximum, key.maximum)))
    try:
        return Change(path, target, read_value(key, raw))
    except Refusal as refusal:
        signed = isinstance(raw, str | int) and str(raw)[:1] in "+-" and str(raw)[1:].isdecimal()
        if not (is_number and signed):
            raise
        fix = f"To change it by that much, write {{ add = {str(raw).lstrip('+')} }}."
        raise Refusal(f"{refusal.message.partition(' Write ')[0]} {fix}") from None


def apply_changes(game: Game, setup: Setup, changes: Sequence[Change]) -> Setup:
    """The set-up after the changes. It raises `Refusal` for a number that leaves its range.

    The result is not checked as a whole: `check_setup` does that.
    """
    cards = changed_cards(game.cards, setup.cards, changes)
    return changed_rules(game, replace(setup, cards=cards), changes)


def check_setup(game: Game, setup: Setup) -> None:
    """Raises `Refusal` for the first reason why a set-up cannot be played."""
    for problem in game.cards.check(setup.cards):
        if not problem.warning:
            raise problem.refusal
    game.check(setup)


def changed_rules(game: Game, setup: Setup, changes: Sequence[Change]) -> Setup:
    """Values go before additions, and a rule before its scoped form, in any order of lines."""
    wanted = [change for change in changes if change.target.kind == RULES]
    earlier = setup.rules
    for change in sorted(wanted, key=lambda one: (isinstance(one.value, Add), one.target.name)):
        target, value = change.target, change.value
        if isinstance(value, Add):
            if not is_in_force(game, setup, target):
                continue
            old = game.rules_in_force(setup)[target.key.name]
            value = _plus(old, value.amount, target.key, f"{change} makes it")
        elif target.key.is_prose:
            setup = replace(setup, rules={**setup.rules, **_added(game, earlier, target, value)})
            continue
        setup = replace(setup, rules={**setup.rules, target.rule: value})
    return setup


def _added(game: Game, rules: Mapping[str, Value], target: Target, text: Value) -> dict[str, Value]:
    """A text adds to the one that was in force, in every scope that it is for."""
    name = target.key.name
    scoped = (f"{scope}.{name}" for scope in game.rule_scopes if not target.name)
    return {
        rule: "\n".join(str(one) for one in (rules.get(rule, rules.get(name)), text) if one)
        for rule in (target.rule, *(each for each in scoped if each in rules))
    }


def is_in_force(game: Game, setup: Setup, target: Target) -> bool:
    """False for another mode's rule, and for one that a scoped rule overrides here."""
    marked = replace(setup, rules={**setup.rules, target.rule: None})
    return game.rules_in_force(marked)[target.key.name] is None


def changed_cards(
    card_set: CardSet, cards: tuple[Card, ...], changes: Sequence[Change]
) -> tuple[Card, ...]:
    """Wider changes go first, so that a narrower one has the last word in any order of lines."""
    reach = [
        (change, [i for i, card in enumerate(cards) if change.target.reaches(card, card_set)])
        for change in changes
        if change.target.kind != RULES
    ]
    if not reach:
        return cards
    order = {key.name: place for place, key in enumerate(card_set.sheet_columns)}
    reach.sort(
        key=lambda r: (
            r[0].target.kind == CARDS,
            -len(r[1]),
            order.get(r[0].target.key.name, len(order)),  # A text goes before the numbers in it.
        )
    )
    result = list(cards)
    for change, indexes in reach:
        if not indexes:
            raise Refusal(f"{change} names nothing in this sheet.")
        for index in indexes:
            result[index] = _changed_card(card_set, result[index], change)
    for index in {index for _, indexes in reach for index in indexes}:
        result[index] = card_set.standardise(result[index])
    renames = any(change.target.key in (card_set.name, card_set.faction) for change, _ in reach)
    return one_spelling(result, card_set) if renames else tuple(result)


def _changed_card(card_set: CardSet, card: Card, change: Change) -> Card:
    key, value = change.target.key, change.value
    if change.target.numeral:
        return _renumbered(card_set, card, change)
    if isinstance(value, Add):
        return _shifted(card_set, card, key, value.amount, f'{change} makes "{card.name}"')
    if key == card_set.name:
        return replace(card, name=str(value))
    if key == card_set.faction:
        return replace(card, faction=str(value).lower())
    return card.changed(**{key.name: value})


def value_of(card_set: CardSet, card: Card, target: Target) -> Value:
    """Of a column, or of a number in the card's text. Raises `Refusal` if that has too few."""
    if not (target.numeral and card_set.language):
        return card.values.get(target.key.name)
    text = card.text(card_set.language.column)
    numerals = card_set.language.numerals(text)
    if target.numeral > len(numerals):
        found = ", ".join(f"number{place} is {n}" for place, n in enumerate(numerals[:20], 1))
        raise Refusal(
            f'"{card.name}" has no {target.key.name}. In its text, "{shortened(text, 200)}", '
            f"{found or 'there is no number'}. Write in digits any number that is to change."
        )
    return numerals[target.numeral - 1]


def _renumbered(card_set: CardSet, card: Card, change: Change) -> Card:
    target, value, language = change.target, change.value, card_set.language
    old = value_of(card_set, card, target)
    if isinstance(value, Add):
        value = _plus(old, value.amount, target.key, f"{change} makes it")
    assert language and isinstance(value, int)
    text = language.renumbered(card.text(language.column), target.numeral - 1, value)
    return card.changed(**{language.column: text})


def _shifted(card_set: CardSet, card: Card, key: Key, amount: int, blame: str) -> Card:
    old = card.values.get(key.name)
    if old is None:
        # A column that shifts with another is the same as that one while it is blank.
        leaders = [name for name, led in card_set.shifts_with.items() if key.name in led]
        old = card.values.get(leaders[0]) if leaders else None
    values = {key.name: _plus(old, amount, key, blame)}
    for follower in card_set.columns:
        follows = follower.name in card_set.shifts_with.get(key.name, ())
        if follows and card.values.get(follower.name) is not None:
            values[follower.name] = _plus(card.values[follower.name], amount, follower, blame)
    return card.changed(**values)


def _plus(old: Value, amount: int, key: Key, blame: str) -> Value:
    if isinstance(old, tuple):
        return tuple(_bounded(one + amount, key, blame) for one in old)
    return _bounded((old if isinstance(old, int) else 0) + amount, key, blame)


def _bounded(number: int, key: Key, blame: str) -> int:
    if not key.minimum <= number <= key.maximum:
        bounds = f"{key.name} must stay from {key.minimum} to {key.maximum:,}"
        raise Refusal(f"{blame} {number}, and {bounds}. Add less, or change fewer at once.")
    return number
