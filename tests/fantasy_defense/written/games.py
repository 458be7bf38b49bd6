"""Seeded games whose cards, orcs, walls and house rules are drawn at random from the grammar."""

import re
from random import Random
from typing import Any

from tests.fantasy_defense.generate import RULE_VALUES, full_size
from tests.fantasy_defense.sheets import Row, Scenario, orc, row, walls
from tests.fantasy_defense.written.motifs import MOTIFS
from tests.fantasy_defense.written.phrases import COUNTERS
from tests.fantasy_defense.written.steps import ACTIONS
from tests.fantasy_defense.written.texts import Texts

RACES = (["dwarf"], ["dwarf"], ["dwarf"], ["dwarf", "elf"], ["elf", "dwarf"], ["dwarf", "dwarf"])
NAMES = {
    "character": ("Archer", "Druid", "Knight", "Wolf", "Smith", "Old Guard", "Élan", "Miner"),
    "spell": ("Storm", "Blessing", "Hex"),
    "orc": ("Grunt", "Ogre", "Troll", "Imp", "Brute", "Warlord", "Dragon"),
    "wall": ("Gate", "Tower", "Ditch"),
}
TAGS = {"character": ("machine", "veteran"), "orc": ("undead", "beast"), "wall": ("stone",)}
BUILT_IN = {
    "character": ("fight_twice", "fight_twice", "martyr", "pack 1", "summon 1", "rally", "search"),
    "spell": ("slay 12", "shield", "halve", "recall 2 + once", "restore"),
    "orc": ("intruder 1", "immune"),
}
TAME_RULES = RULE_VALUES | {
    "morale": (8, 30, 60),
    "orcs_per_round": (1, 2, 3, 4, [1, 3], [4, 2]),
    "starting_draw": (1, 3, 6),
    "draw": (1, 2, 4),
    "moves": (0, 1, 2),
    "gifts": (0, 1, 2),
    "max_rounds": (2, 6),
}


def written_game(seed: int) -> Scenario:
    """A short game. One in twenty has the printed totals."""
    return _Game(seed).scenario()


def sparse_game(seed: int) -> Scenario:
    """The same with only two of its texts, for the short ways that one rare word would close."""
    rows, races, rules = written_game(seed)
    holders = [card for card in rows if card["effect"] and card["faction"] != "keyword"]
    blanked = Random(seed).sample(holders, max(len(holders) - 2, 0))
    rows = [card | {"effect": ""} if card in blanked else card for card in rows]
    return Scenario(rows, races, {key: value for key, value in rules.items() if key != "text"})


class _Game:
    def __init__(self, seed: int) -> None:
        self.random = random = Random(f"written {seed}")
        self.full = seed % 20 == 19
        self.motifs = random.sample(list(MOTIFS), random.choice((1, 1, 2, 2)))
        self.counter_names = random.sample(COUNTERS, random.choice((1, 1, 2, 3)))
        needs_two = not {"hands", "orcs"}.isdisjoint(self.motifs) and self.chance(0.7)
        self.races = list(random.choice(RACES[3:] if needs_two else RACES))
        self.coop = len(self.races) == 2
        self.theme = random.sample(ACTIONS, random.choice((3, 6, 12)))
        if self.full:
            self.races = [race.replace("dwarf", "human") for race in self.races]
        self.rows = full_size(seed) if self.full else self.small_sheet()
        self.rows = [card | {"tags": self.tags(_sort(card))} for card in self.rows]
        self.kinds = {sort: self.kinds_of(sort) for sort in TAGS}
        self.keywords: list[Row] = []

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def small_sheet(self) -> list[Row]:
        random, seats = self.random, len(self.races)
        width = random.choice((1, 2, 3, 3, 3, 4, 4, 5))
        width = max(width, 3) if {"orcs", "distance"} & set(self.motifs) else width
        tiles = [random.choice(NAMES["wall"]) for _ in range(width * seats)]
        rows = [walls(tiles.count(name), random.randint(0, 3), name) for name in sorted(set(tiles))]
        backs = ["blue"] * 3 + ["red"] * 2 + ["boss"] * random.choice((0, 1, 2, 2))
        if "orcs" in self.motifs:  # The bosses come early, and find room to move.
            backs = ["blue", "red", "boss", "boss"]
        for name, back in zip(NAMES["orc"], backs, strict=False):
            attack = random.randint(3, 16) + 6 * (back == "boss")
            columns = {
                "side": random.choice(("left", "right")),
                "count": random.randint(1, seats + 1),
            }
            if back == "boss":
                columns |= {"count": 1, "late_strength": attack + random.randint(0, 6)}
            rows.append(orc(name, attack, random.randint(1, 6), back, **columns))
        for race in sorted(set(self.races)):
            types = ["starter"] * random.randint(1, 2) + ["character"] * random.randint(3, 5)
            for name, card_type in zip(random.sample(NAMES["character"], 7), types, strict=False):
                most = 2 if "top cards" in self.motifs else 4
                count = 1 if card_type == "starter" else random.randint(1, most)
                rows.append(row(name, race, card_type, random.randint(0, 9), count=count))
            rows += [row(name, race, "spell") for name in NAMES["spell"][: random.randint(1, 3)]]
        return rows

    def tags(self, sort: str) -> str:
        return ", ".join(tag for tag in TAGS.get(sort, ()) if self.chance(0.45))

    def kinds_of(self, sort: str) -> list[str]:
        """The words that fit some pieces of this sort in the game."""
        rows = [
            card
            for card in self.rows
            if _sort(card) == sort and not card["mode"] and card["faction"] in (sort, *self.races)
        ]
        tags = [tag for tag in TAGS[sort] if any(tag in card["tags"] for card in rows)]
        kinds = [*tags, *(f"{tag} {sort}" for tag in tags), *(f"non-{tag} {sort}" for tag in tags)]
        kinds += [] if self.full else [self.random.choice(rows)["name"]]
        if sort == "character":
            race = self.races[0]
            return [*kinds, race, race, "starter", *(f"{tag} {race}" for tag in tags)]
        if sort == "orc":
            bosses = ["boss", "non-boss orc"] * any(card["type"] == "boss" for card in self.rows)
            return [*kinds, *bosses, "blue orc", "red orc"]
        return kinds

    def writer(self, holder: str) -> Texts:
        writer = Texts(self.random, self.kinds, holder)
        writer.theme, writer.coop = self.theme, self.coop
        writer.motifs, writer.counter_names = self.motifs, self.counter_names
        return writer

    def text(self, holder: str) -> str:
        writer = self.writer(holder)
        while len(text := writer.text()) > 480:
            pass
        return text

    def effect(self, card: Row) -> str:
        sort = _sort(card)
        if sort in BUILT_IN and self.chance(0.12):
            return self.random.choice(BUILT_IN[sort])
        share = {"spell": 1, "character": 0.75}.get(sort, 0.5)
        share = 1 if card["type"] == "boss" and "orcs" in self.motifs else share
        if not self.chance(share / 2 if self.full else share):
            return card["effect"]
        text = self.text("boss" if card["type"] == "boss" else sort)
        return self.as_keyword(text) if self.chance(0.08) else text

    def as_keyword(self, text: str) -> str:
        """Move a text into a keyword, with one of its numbers as N, or into two that nest."""
        name = use = "Knack" + "abcdefghijklmnopqrstuvwxyz"[len(self.keywords)]
        if numeral := re.search(r"(?<=[ +-])\d+\b(?= (morale|defence|attack|cards))", text):
            text = text[: numeral.start()] + "N" + text[numeral.end() :]
            name, use = f"{name} N", f"{name} {numeral[0]}"
        self.keywords.append(row(name, "keyword", "", effect=text, tags=""))
        return self.as_keyword(f"{use}.") if self.chance(0.2) else f"{use}."

    def rules(self) -> dict[str, Any]:
        share = self.random.choice((0.0, 0.15, 0.3))
        rules: dict[str, Any] = {"morale": 40, "max_rounds": self.random.choice((2, 3))}
        if not self.full:
            rules |= {"draw": 2, "starting_draw": 3, "orcs_per_round": 1 + len(self.races)}
        if "orcs" in self.motifs and not self.full:
            rules["max_rounds"] = 4
        if "hands" in self.motifs:
            rules |= {"gifts": self.random.choice((1, 2)), "hand_limit": self.random.choice((1, 3))}
        for key, values in TAME_RULES.items():
            if self.chance(0.4 if key == "reshuffle" else share):
                rules[key] = self.random.choice(values)
        texts = [self.text("rules") for _ in range(self.random.choice((0, 1, 1, 2)))]
        for name in self.motifs:
            if (patterns := MOTIFS[name].house_rules) and self.chance(0.75):
                texts.append(self.writer("rules").filled(self.random.choice(patterns)) + ".")
        return rules | ({"text": texts[0] if len(texts) == 1 else texts} if texts else {})

    def scenario(self) -> Scenario:
        rows = [card | {"effect": self.effect(card)} for card in self.rows]
        return Scenario(rows + self.keywords, self.races, self.rules())


def _sort(card: Row) -> str:
    if card["faction"] in ("orc", "wall"):
        return card["faction"]
    return "spell" if card["type"] == "spell" else "character"
