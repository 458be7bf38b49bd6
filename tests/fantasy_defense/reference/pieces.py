"""The reference's cards, house rules and shuffles: everything that a game never changes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, NamedTuple

Row = Mapping[str, Any]
CardId = tuple[int, str, str, int]
"""The seat whose set the card came from, its faction, its name and its copy number."""


class Part(NamedTuple):
    """One of a card's joined effects."""

    name: str
    number: int


@dataclass(frozen=True, eq=False)
class Card:
    """One physical card or wall tile."""

    id: CardId
    family: tuple[str, str]
    """Cards of one faction and name are copies of each other, whatever is printed on them."""
    type: str
    strength: int
    late_strength: int
    damage: int
    side: str
    parts: tuple[Part, ...]
    salt: int

    def has(self, effect: str) -> bool:
        return any(part.name == effect for part in self.parts)

    def amount(self, effect: str) -> int:
        return sum(part.number for part in self.parts if part.name == effect)

    @property
    def immune(self) -> bool:
        return self.type == "boss" or self.has("immune")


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

    def wave(self, round_number: int) -> int:
        waves = self.orcs_per_round
        return waves if isinstance(waves, int) else waves[min(round_number, len(waves)) - 1]


def rules_in_force(keys: Mapping[str, Any], coop: bool) -> Rules:
    values = {key: value for key, value in keys.items() if not key.startswith("coop.")}
    if coop:
        values |= {key[5:]: value for key, value in keys.items() if key.startswith("coop.")}
    return Rules(**{"orcs_per_round": 5 if coop else 3, **values})


def read_effect(text: str) -> tuple[Part, ...]:
    words = [part.split() for part in text.split("+") if part.strip()]
    return tuple(Part(name, int(number[0]) if number else 0) for name, *number in words)


def cards_of(rows: Iterable[Row], faction: str, seat: int, coop: bool) -> list[Card]:
    """Every physical card of one faction that is used in this mode."""
    modes = ("", "coop" if coop else "solo")
    used = [row for row in rows if row["faction"] == faction and row["mode"] in modes]
    copies: Counter[str] = Counter()
    cards = []
    for row in sorted(used, key=_copy_order):
        name = row["name"].casefold()
        for _ in range(row["count"]):
            cards.append(_card(row, seat, copies[name]))
            copies[name] += 1
    return cards


def _copy_order(row: Row) -> tuple[str, str, int, int, int, str]:
    late, damage = row["late_strength"] or 0, row["damage"] or 0
    return row["type"], row["side"], row["strength"], late, damage, row["effect"]


def _card(row: Row, seat: int, copy: int) -> Card:
    family = (row["faction"], row["name"].casefold())
    text = "\0".join(str(part) for part in (seat, *family, copy))
    return Card(
        id=(seat, row["faction"], row["name"], copy),
        family=family,
        type=row["type"],
        strength=row["strength"],
        late_strength=row["strength"] if row["late_strength"] is None else row["late_strength"],
        damage=row["damage"] or 0,
        side=row["side"],
        parts=read_effect(row["effect"]),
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
