"""The reference's cards, house rules and shuffles: everything that a game never changes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b
from itertools import chain
from typing import Any

from tests.fantasy_defense.reference.meaning import Ability, Lasting, OneOff
from tests.fantasy_defense.reference.texts import Reader, is_built_in, sort_of, tags_of

Row = Mapping[str, Any]
CardId = tuple[int, str, str, int]
"""The seat whose set the card came from, its faction, its name and its copy number."""


@dataclass(frozen=True, eq=False)
class Card:
    """One physical card or wall tile, or the house rules, which hold abilities as a card does."""

    id: CardId | str
    sort: str
    """character, spell, orc, wall or rules."""
    abilities: tuple[Ability, ...]
    family: tuple[str, str] = ("", "")
    """Cards of one faction and name are copies of each other, whatever is printed on them."""
    type: str = ""
    labels: frozenset[str] = frozenset()
    strength: int = 0
    late_strength: int = 0
    damage: int = 0
    side: str = ""
    salt: int = 0

    @cached_property
    def by_name(self) -> tuple[Any, ...]:
        return () if self.sort == "rules" else (*self.family[::-1], self.id[0], self.id[3])

    @cached_property
    def by_strength(self) -> tuple[Any, ...]:
        return (self.strength, *self.family, self.id[0], self.id[3])

    @cached_property
    def one_offs(self) -> list[tuple[int, OneOff]]:
        """Each with its index among all of the card's abilities."""
        return [(at, one) for at, one in enumerate(self.abilities) if isinstance(one, OneOff)]

    @cached_property
    def statements(self) -> list[Lasting]:
        return [ability for ability in self.abilities if isinstance(ability, Lasting)]

    @cached_property
    def price(self) -> int | None:
        """The index of its `To play this`."""
        return next((at for at, one in self.one_offs if one.moment.name == "price"), None)

    def says(self, topic: str) -> list[Lasting]:
        return [statement for statement in self.statements if statement.topic == topic]


@dataclass(frozen=True)
class Rules:
    """The house rules in force."""

    orcs_per_round: int | Sequence[int]
    morale: int = 20
    starting_draw: int = 4
    mulligans: int = 0
    draw: int = 5
    hand_limit: int = 2
    moves: int = 1
    ring: bool = False
    casualties: int = 1
    casualty_on_win: bool = True
    ties_win: bool = True
    defended_damage: float = 0.5
    kill_morale: int = 0
    reshuffle: bool = False
    gifts: int = 1
    shield_stops_boss: bool = False
    hero_moves_first: bool = False
    boss_casualties: str = "both"
    max_rounds: int = 100
    text: str | Sequence[str] = ""

    def wave(self, round_number: int) -> int:
        waves = self.orcs_per_round
        return waves if isinstance(waves, int) else waves[min(round_number, len(waves)) - 1]


def rules_in_force(keys: Mapping[str, Any], coop: bool) -> Rules:
    values = {key: value for key, value in keys.items() if not key.startswith("coop.")}
    if coop:
        values |= {key[5:]: value for key, value in keys.items() if key.startswith("coop.")}
    return Rules(**{"orcs_per_round": 5 if coop else 3, **values})


class Box:
    """Everything that a game is played with."""

    def __init__(self, rows: Sequence[Row], races: Sequence[str], rules: Mapping[str, Any]) -> None:
        self.coop = len(races) == 2
        self.rules = rules_in_force(rules, self.coop)
        self._rows, self._reader = rows, Reader(rows)
        self.walls, self.orcs = self._cards_of("wall", 0), self._cards_of("orc", 0)
        self.sets = [self._cards_of(race, seat) for seat, race in enumerate(races)]
        text = self.rules.text if isinstance(self.rules.text, str) else "\n".join(self.rules.text)
        abilities = self._reader.read(text, "rules")
        self.house_rules = Card("rules", "rules", abilities + _for_player_2(abilities) * self.coop)
        self.written = bool(text) or not all(is_built_in(row["effect"]) for row in rows)
        self._by_moment: dict[str, list[tuple[Card, int]]] = {}
        for card in chain([self.house_rules], self.walls, self.orcs, *self.sets):
            for index, ability in card.one_offs:
                self._by_moment.setdefault(ability.moment.name, []).append((card, index))

    def with_moment(self, moment: str) -> Sequence[tuple[Card, int]]:
        """Every card that has an ability with this moment, and that ability's index."""
        return self._by_moment.get(moment, ())

    def _cards_of(self, faction: str, seat: int) -> list[Card]:
        """Every physical card of one faction that is used in this mode."""
        modes = ("", "coop" if self.coop else "solo")
        used = [row for row in self._rows if row["faction"] == faction and row["mode"] in modes]
        copies: Counter[str] = Counter()
        cards = []
        for row in sorted(used, key=_copy_order):
            name = row["name"].casefold()
            abilities = self._reader.read(row["effect"], sort_of(row))
            for _ in range(row["count"]):
                cards.append(_card(row, seat, copies[name], abilities))
                copies[name] += 1
        return cards


def _for_player_2(abilities: Sequence[Ability]) -> tuple[OneOff, ...]:
    """A second copy of each `Action for each player`."""
    return tuple(
        replace(one, moment=replace(one.moment, player=1))
        for one in abilities
        if isinstance(one, OneOff) and one.moment.player == 0
    )


def _copy_order(row: Row) -> tuple[str, str, int, int, int, str]:
    late, damage = row["late_strength"] or 0, row["damage"] or 0
    return row["type"], row["side"], row["strength"], late, damage, row["effect"]


def _card(row: Row, seat: int, copy: int, abilities: tuple[Ability, ...]) -> Card:
    family = (row["faction"], row["name"].casefold())
    text = "\0".join(str(part) for part in (seat, *family, copy))
    labels = f"race {family[0]}", f"name {family[1]}", f"type {row['type']}"
    return Card(
        id=(seat, row["faction"], row["name"], copy),
        sort=sort_of(row),
        abilities=abilities,
        labels=frozenset((*labels, *(f"tag {tag}" for tag in tags_of(row)))),
        family=family,
        type=row["type"],
        strength=row["strength"],
        late_strength=row["strength"] if row["late_strength"] is None else row["late_strength"],
        damage=row["damage"] or 0,
        side=row["side"],
        salt=int.from_bytes(blake2b(text.encode("utf-8"), digest_size=8).digest(), "little"),
    )


def mix(word: int) -> int:
    """The finalizer of SplitMix64."""
    word %= 2**64
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
    return word ^ word >> 31


def derive(key: int, number: int) -> int:
    return mix(key + (number + 1) * 0x9E3779B97F4A7C15)


def stream(seed: int, game: int, purpose: int) -> int:
    return derive(derive(derive(seed, 0), game), purpose)
