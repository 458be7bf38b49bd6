"""Gives each part of a game file its place among the words, and lays a set-up out there."""

import hashlib
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from sims.cards import Card
from sims.engine import Setup
from sims.keys import Refusal, Value
from sims.tabletop.file.faults import Flaw
from sims.tabletop.file.script import PLAYER, Script, shape_of
from sims.tabletop.parts import Choice, Number, Pile
from sims.tabletop.rules import words as w

PLAYERS, COPIES, MAX_MOVES = "players", "copies", "max_moves"
BLANK, PLUS_ONE, REMOVE = "blank", "plus_one", "remove"
USUAL_MAX_MOVES = 5_000
_MOST_WORDS = 4_000


@dataclass(frozen=True)
class Field:
    """A part of `State`. It has room for the most players that the game allows."""

    name: str
    part: Number | Choice | Pile
    address: int
    shape: tuple[int | str, ...]
    strides: tuple[int, ...]

    def places(self, players: int) -> Iterator[tuple[tuple[int, ...], int]]:
        """The index and the address of each one."""
        sizes = [players if isinstance(size, str) else size for size in self.shape]
        for index in product(*map(range, sizes)):
            yield index, self.address + sum(map(int.__mul__, index, self.strides))

    def owner(self, index: Sequence[int]) -> int:
        return index[self.shape.index(PLAYER)] if PLAYER in self.shape else w.NOBODY


@dataclass(frozen=True)
class Layout:
    """The addresses that depend on the file alone, so that no set-up needs compiling."""

    rules: Mapping[str, int]
    fields: Mapping[str, Field]
    columns: Mapping[str, int]
    marks: Mapping[str, int]
    piles: range


@cache
def layout_of(script: Script) -> Layout:
    """Raises `Flaw`."""
    rules = {name: w.HEADER + at for at, name in enumerate(script.rules)}
    fields, end = {}, w.HEADER + len(rules)
    piles_at = end
    for name, part in sorted(script.state.items(), key=lambda each: isinstance(each[1], Pile)):
        shape = shape_of(part.per)
        sizes = [script.players[-1] if isinstance(size, str) else size for size in shape]
        sizes.append(w.PILE_SIZE if isinstance(part, Pile) else 1)
        strides = tuple(math.prod(sizes[at + 1 :]) for at in range(len(shape)))
        fields[name] = Field(name, part, end, shape, strides)
        end += math.prod(sizes)
        piles_at = piles_at if isinstance(part, Pile) else end
        if end > _MOST_WORDS:
            message = f"The state has room for about {_MOST_WORDS:,} numbers, a pile counting as 6."
            raise Flaw(part.line, message, "Make this one smaller.")
    columns = {name: at for at, name in enumerate(["name", "faction", COPIES, *script.columns])}
    marks = {name: w.MARKS + at for at, name in enumerate(script.marks)}
    return Layout(rules, fields, columns, marks, range(piles_at, end, w.PILE_SIZE))


def length_of(script: Script) -> tuple[str, int]:
    """The unit of a game's length, and its address."""
    for unit in ("round", "turn"):
        field = layout_of(script).fields.get(f"{unit}s")
        if field and isinstance(field.part, Number) and not field.shape:
            return unit, field.address
    return "move", w.STEP


def score_of(script: Script) -> tuple[int, int] | None:
    """The address of seat 0's `score`, and how far on the next seat's is. A team may share one."""
    field = layout_of(script).fields.get("score")
    if not field or not isinstance(field.part, Number):
        return None
    is_shared = script.team and not field.shape
    return (field.address, len(field.shape)) if is_shared or field.shape == (PLAYER,) else None


def players_in(script: Script, setup: Setup) -> int:
    return int(str(setup.settings.get(PLAYERS, script.players[0])))


def copies_in_play(script: Script, setup: Setup) -> list[int]:
    """For each row of the sheet. Raises `Refusal`."""
    piles = [part for _, _, part in _starting_piles(script, players_in(script, setup))]
    copies = [sum(max(0, card.number(p.starts_with)) for p in piles) for card in setup.cards]
    if sum(copies) > w.MOST_CARDS:
        message = f"The game starts with {sum(copies):,} cards, and the limit is {w.MOST_CARDS:,}."
        raise Refusal(f"{message} Give the cards fewer copies.")
    return copies


def _starting_piles(script: Script, players: int) -> Iterator[tuple[str, int, Pile]]:
    for field in layout_of(script).fields.values():
        if isinstance(field.part, Pile) and field.part.starts_with:
            for index, address in field.places(players):
                yield f"{field.name}{index}", address, field.part


def changed_values(script: Script, card: Card, change: str) -> dict[str, Value]:
    """The columns that an impact change sets. With none, it does not apply to this card."""
    ability = [name for name, column in script.columns.items() if column.ability]
    if change == BLANK:
        return {name: type(script.columns[name].default)() for name in ability if card.values[name]}
    numbers = [name for name, column in script.columns.items() if type(column.default) is int]
    if "strength" in numbers:
        return {"strength": card.number("strength") + 1}
    return {
        name: card.number(name) + 1 for name in ability if name in numbers and card.values[name]
    }


class Laid:
    """A set-up as words, before the file's own `setup`.

    `texts` are those that the compiled rules know by their numbers.
    """

    def __init__(self, script: Script, setup: Setup, texts: Sequence[str] = ("",)) -> None:
        self.script, self.setup, self.layout = script, setup, layout_of(script)
        self.players = players_in(script, setup)
        self.max_moves = int(str(setup.rules.get(MAX_MOVES, USUAL_MAX_MOVES)))
        self.texts = list(texts)
        self.versions = list(setup.cards)
        """The sheet's cards, and then any that an impact change makes of them."""
        self.words = [0] * self.layout.piles.stop
        self._header()
        self._numbers()
        self._cards()
        self._facts()
        self.words[w.WORK_AT] = len(self.words)
        self.words += [0] * (2 * len(self.cards) + len(setup.cards))
        self.words[w.MOVES_AT] = len(self.words)
        """The list of legal moves comes after the words that are here."""

    @property
    def is_changed(self) -> bool:
        return len(self.versions) > len(self.setup.cards)

    @property
    def cards(self) -> range:
        return range(self.words[w.CARDS_AT], self.words[w.CARDS_END], self.words[w.CARD_SIZE])

    def _word(self, value: Value) -> int:
        if not isinstance(value, str):
            assert isinstance(value, int)
            return int(value)
        if value not in self.texts:
            self.texts.append(value)
        return self.texts.index(value)

    def _header(self) -> None:
        t = self.words
        t[w.PLAYERS], t[w.EVERYONE] = self.players, (1 << self.players) - 1
        t[w.TEAM], t[w.WINNERS], t[w.KINDS] = int(self.script.team), w.GOING_ON, len(self.versions)
        t[w.PILES_AT], t[w.PILES_END] = self.layout.piles.start, self.layout.piles.stop
        for name, rule in self.script.rules.items():
            t[self.layout.rules[name]] = self._word(self.setup.rules.get(name, rule.default))

    def _numbers(self) -> None:
        t = self.words
        for field in self.layout.fields.values():
            for index, address in field.places(self.players):
                if isinstance(field.part, Number):
                    t[address] = int(field.part.start)
                elif isinstance(field.part, Pile):
                    owner = t[address + w.OWNER] = field.owner(index)
                    viewers = {"all": t[w.EVERYONE], "owner": 1 << max(0, owner), "nobody": 0}
                    t[address + w.VIEWERS] = viewers[field.part.seen_by]
                    t[address + w.ORDERED] = int(bool(field.part.ordered))

    def _cards(self) -> None:
        t = self.words
        marks = [int(getattr(mark, "start", 0)) for mark in self.script.marks.values()]
        removed = [(each.faction, each.card) for each in self.setup.tweaks if each.change == REMOVE]
        t[w.CARDS_AT], t[w.CARD_SIZE] = len(t), w.MARKS + len(marks)
        contents: dict[int, list[int]] = {}
        copies: dict[tuple[str, str, str], int] = {}
        for name, pile, part in _starting_piles(self.script, self.players):
            for kind, card in enumerate(self.setup.cards):
                count = card.number(part.starts_with)
                if count > 0 and (card.faction, card.name) in removed:
                    removed.remove((card.faction, card.name))
                    count -= 1
                for _ in range(count):
                    which = name, card.faction, card.name
                    copies[which] = copies.get(which, 0) + 1
                    salt = hashlib.sha256(repr((which, copies[which])).encode()).digest()[:7]
                    contents.setdefault(pile, []).append(len(t))
                    t += [kind, pile, t[w.EVERYONE], 0, t[pile + w.OWNER], int.from_bytes(salt)]
                    t += marks
        t[w.CARDS_END] = len(t)
        for pile in self.layout.piles:
            cards = contents.get(pile, [])
            t[pile + w.START], t[pile + w.LENGTH] = len(t), len(cards)
            t += cards + [0] * (len(self.cards) - len(cards))

    def _facts(self) -> None:
        t = self.words
        t[w.VERSIONS_AT] = len(t)
        for kind, card in enumerate(self.setup.cards):
            changed = card
            for tweak in sorted(self.setup.tweaks):
                if (tweak.faction, tweak.card) == (card.faction, card.name):
                    values = changed_values(self.script, changed, tweak.change)
                    changed = changed if tweak.change == REMOVE else changed.changed(**values)
            t.append(kind if changed == card else len(self.versions))
            self.versions += [] if changed == card else [changed]
        t[w.FACTS_AT], t[w.FACTS_SIZE] = len(t), len(self.layout.columns)
        for card in self.versions:
            values = {"name": card.name, "faction": card.faction, **card.values}
            t += [self._word(values[column]) for column in self.layout.columns]
