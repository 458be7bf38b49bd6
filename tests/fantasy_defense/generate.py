"""Seeded generators of valid sheets and house rules."""

from collections.abc import Sequence
from random import Random
from typing import Any

from tests.fantasy_defense.sheets import Row, Scenario, orc, row, stand_in, walls

INSTANT = (
    *("draw", "restore", "rally", "repel", "slay", "shield"),
    *("round_down", "recycle", "summon", "search", "halve", "recall"),
)
LASTING = ("pack", "per_orc", "fight_twice", "martyr")
COUNTED = ("draw", "recycle", "summon", "recall", "pack", "per_orc", "intruder")
RACES = (["elf"], ["elf"], ["human"], ["human", "elf"], ["elf", "human"], ["elf", "elf"])
NAMES = ("Archer", "Druid", "Knight", "Wolf", "Straße", "나무꾼", "Élan", "Old Guard")
MOST_CARDS, MOST_KINDS, MOST_WALLS, LARGEST = 128, 64, 16, 999

RULE_VALUES: dict[str, Sequence[Any]] = {
    "morale": (1, 5, 30, 40, 60, 60, 200, LARGEST),
    "orcs_per_round": (1, 1, 2, 2, 3, 4, 7, 40, [1, 2], [3, 1], [2, 1, 4, 2], [1]),
    "starting_draw": (0, 1, 2, 3, 6, 9, 200),
    "mulligans": (0, 1, 2, 3),
    "draw": (0, 1, 2, 2, 3, 8),
    "hand_limit": (0, 1, 3, 5, LARGEST),
    "moves": (0, 1, 2, 3, 300),
    "ring": (True, True, False),
    "casualties": (0, 0, 1, 2, 3, LARGEST),
    "casualty_on_win": (False, False, True),
    "ties_win": (False, False, True),
    "defended_damage": (0, 0.0, 0.1, 0.25, 0.29, 0.333, 0.58, 0.7, 0.99, 1, 1.0),
    "kill_morale": (0, 1, 2, 5, LARGEST),
    "reshuffle": (True, True, False),
    "gifts": (0, 1, 2, 3, 300),
    "shield_stops_boss": (True, True, False),
    "hero_moves_first": (True, True, False),
    "boss_casualties": ("fighter", "fighter", "both"),
    "max_rounds": (1, 2, 3, 6, 12, 20),
}


def corner_case(seed: int) -> Scenario:
    """An odd little game. About one in twenty-five is as large as the limits allow."""
    return _Corners(seed).scenario()


class _Corners:
    def __init__(self, seed: int) -> None:
        self.random = Random(f"corner {seed}")
        self.races = list(self.random.choice(RACES))
        self.coop = len(self.races) == 2
        self.huge = self.chance(0.04)
        self.scale = self.random.choice((1, 1, 1, 1, 1, 3, 3, 50))
        # A few effects that are common in one sheet meet each other far more often than all would.
        self.theme = self.random.sample(INSTANT + LASTING, self.random.choice((2, 4, 8, 16)))

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def scenario(self) -> Scenario:
        rows = self.walls() + self.orcs()
        for race in sorted(set(self.races)):
            rows += self.race(race)
        rows += self.unused(rows)
        self.random.shuffle(rows)
        return Scenario(rows, self.races, self.rules())

    def value(self, high: int) -> int:
        if self.chance(0.06):
            return LARGEST if self.chance(0.2) else 0
        return min(LARGEST, self.random.randint(1, high * self.scale))

    def mode(self) -> str:
        return self.random.choice(("", "", "", "coop" if self.coop else "solo"))

    def counts(self, total: int, most_rows: int) -> list[int]:
        """`total` cards, split among some rows."""
        if total == 0:
            return []
        rows = self.random.randint((min(total, most_rows) + 1) // 2, min(total, most_rows))
        cuts = [0, *sorted(self.random.sample(range(1, total), rows - 1)), total]
        return [cuts[index + 1] - cuts[index] for index in range(rows)]

    def walls(self) -> list[Row]:
        width = self.random.choice((1, 2, 2, 3, 3, 3, 4, 4, 5, 7, self.random.randint(1, 16)))
        total = len(self.races) * (MOST_WALLS if self.huge else width)
        names = ("Gate", "Tower", "성벽")
        return [
            walls(count, self.value(3), self.random.choice(names), mode=self.mode())
            for count in self.counts(total, 5)
        ]

    def orcs(self) -> list[Row]:
        bosses = self.random.choice((0, 1, 2, 2, 3, 4))
        blue, red = (self.random.choice((0, 1, 2, 3, 4, 6, 8)) for _ in range(2))
        if self.huge:
            blue = self.random.randint(0, MOST_CARDS - bosses)
            red = MOST_CARDS - bosses - blue
        backs = {"blue": blue if blue + red + bosses else 1, "red": red, "boss": bosses}
        return [
            self.orc(back, count)
            for back, total in backs.items()
            for count in self.counts(total, 20)
        ]

    def orc(self, back: str, count: int) -> Row:
        parts = [self.part("intruder") for _ in range(self.random.choice((0, 0, 0, 0, 1, 1, 2)))]
        parts += ["immune"] * self.chance(0.12)
        self.random.shuffle(parts)
        attack = self.value({"blue": 14, "red": 22, "boss": 24}[back])
        late = min(LARGEST, attack + self.value(9)) if back == "boss" and self.chance(0.7) else None
        return orc(
            self.random.choice(("Grunt", "Ogre", "Troll", "Wolf", "오크")),
            attack,
            self.value(4) if self.chance(0.2) else self.random.randint(0, 4),
            back,
            count=count,
            late_strength=late,
            side=self.random.choice(("left", "right")),
            effect=" + ".join(parts),
            mode=self.mode(),
        )

    def race(self, race: str) -> list[Row]:
        starters = self.random.choice((0, 1, 1, 2, 4))
        spells = self.random.choice((0, 1, 2, 3, 5))
        deck = self.random.choice((0, 1, 3, 6, 9, 12, 16, 24, 34))
        if self.huge:
            spells = self.random.choice((spells, 20))
            deck = MOST_CARDS - starters - spells
        piles = {"starter": starters, "spell": spells, "character": deck}
        rows = [
            self.race_card(race, card_type, count)
            for card_type, total in piles.items()
            for count in self.counts(total, MOST_KINDS - 30 if self.huge else 12)
        ]
        return rows or [self.race_card(race, "starter", 1)]

    def race_card(self, race: str, card_type: str, count: int) -> Row:
        is_spell = card_type == "spell"
        pool = [name for name in self.theme if name in INSTANT or not is_spell]
        size = self.random.choice((1, 1, 1, 2, 2, 3) if is_spell else (0, 0, 1, 1, 1, 1, 2, 2, 3))
        parts = [
            self.part(self.random.choice(pool if pool and self.chance(0.8) else INSTANT))
            for _ in range(size)
        ]
        if is_spell and self.chance(0.25):
            parts.insert(self.random.randint(0, size), "once")
        name = self.random.choice(NAMES) + self.random.choice(("", "", " II"))
        strength = 0 if is_spell else self.value(12)
        effect = " + ".join(parts)
        return row(name, race, card_type, strength, count=count, effect=effect, mode=self.mode())

    def part(self, name: str) -> str:
        if name == "slay":
            return f"slay {self.value(24)}"
        if name in COUNTED:
            number = self.random.choice((0, 1, 1, 1, 1, 1, 2, 2, 3))
            return f"{name} {LARGEST if self.chance(0.02) else number}"
        return name

    def unused(self, rows: Sequence[Row]) -> list[Row]:
        """Rows that take no part in this game: those with no copies, or for the other mode."""
        other_mode = {"mode": "solo" if self.coop else "coop", "count": 2}
        kinds = ({"count": 0},) if self.huge else ({"count": 0}, other_mode)
        extra = self.random.sample(list(rows), self.random.randint(0, 3))
        return [card | self.random.choice(kinds) for card in extra]

    def rules(self) -> dict[str, Any]:
        share = self.random.choice((0.0, 0.2, 0.4, 0.7))
        rules = {"morale": self.random.choice((40, 80, LARGEST))} if self.chance(0.6) else {}
        for key, values in RULE_VALUES.items():
            for scope, odds in (("", share), ("coop.", share / 4)):
                if self.chance(odds):
                    rules[scope + key] = self.random.choice(values)
        if self.huge or self.chance(0.9):
            rules.setdefault("max_rounds", self.random.choice((8, 15)))
        return rules


def full_size(seed: int) -> list[Row]:
    """A sheet that a designer might try: the printed totals, other numbers, effects moved about."""
    random = Random(f"full size {seed}")
    rows = stand_in()
    orc_shift = random.randint(-2, 2)
    for card in rows:
        _perturb(card, random, orc_shift)
    for types in (("character", "starter"), ("spell",)):
        cards = [card for card in rows if card["type"] in types]
        for _ in range(random.randint(0, len(cards) // 4)):
            _swap_effects(*random.sample(cards, 2))
    for race in ("human", "elf"):
        deck = [card for card in rows if (card["faction"], card["type"]) == (race, "character")]
        for _ in range(4):
            giver, taker = random.sample(deck, 2)
            if giver["count"] > 1:
                giver["count"] -= 1
                taker["count"] += 1
    return rows


def _perturb(card: Row, random: Random, orc_shift: int) -> None:
    if card["faction"] == "orc":
        shift = orc_shift + random.randint(-2, 2)
        card["strength"] += shift
        card["late_strength"] = card["late_strength"] and card["late_strength"] + shift
        card["damage"] = max(1, card["damage"] + random.choice((-1, 0, 0, 1)))
    elif card["type"] != "spell":
        card["strength"] = max(0, card["strength"] + random.choice((-1, 0, 0, 1)))
    if card["effect"].startswith("slay"):
        card["effect"] = f"slay {random.randint(16, 24)}"


def _swap_effects(first: Row, second: Row) -> None:
    first["effect"], second["effect"] = second["effect"], first["effect"]
