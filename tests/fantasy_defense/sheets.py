"""Shorthand for writing card sheets in tests, as the rows that a `ReferenceGame` takes."""

import csv
from importlib.resources import files
from typing import Any, NamedTuple

Row = dict[str, Any]


class Scenario(NamedTuple):
    """What a `ReferenceGame` needs besides a seed and a game number."""

    rows: list[Row]
    races: list[str]
    rules: dict[str, Any]


def row(name: str, faction: str, type: str, strength: int = 0, **columns: Any) -> Row:
    blank = {
        "count": 1,
        "late_strength": None,
        "damage": None,
        "side": "",
        "effect": "",
        "mode": "",
    }
    return {"name": name, "faction": faction, "type": type, "strength": strength} | blank | columns


def starter(name: str, strength: int, effect: str = "", race: str = "elf", **columns: Any) -> Row:
    return row(name, race, "starter", strength, effect=effect, **columns)


def character(name: str, strength: int, effect: str = "", race: str = "elf", **columns: Any) -> Row:
    return row(name, race, "character", strength, effect=effect, **columns)


def spell(name: str, effect: str, race: str = "elf", **columns: Any) -> Row:
    return row(name, race, "spell", effect=effect, **columns)


def orc(name: str, attack: int, damage: int = 2, back: str = "blue", **columns: Any) -> Row:
    return row(name, "orc", back, attack, **{"damage": damage, "side": "left"} | columns)


def boss(name: str, attack: int, damage: int = 2, **columns: Any) -> Row:
    return orc(name, attack, damage, "boss", **columns)


def walls(count: int, base: int = 0, name: str = "Wall", **columns: Any) -> Row:
    return row(name, "wall", "", base, count=count, **columns)


def keyword(name: str, effect: str) -> Row:
    return row(name, "keyword", "", effect=effect)


def stand_in() -> list[Row]:
    """The stand-in set, read without the product's sheet reader."""
    text = (files("sims") / "fantasy_defense" / "stand_in.csv").read_text(encoding="utf-8")
    rows = list(csv.DictReader(text.splitlines()))
    for card in rows:
        for column in ("count", "strength"):
            card[column] = int(card[column]) if card[column].isdigit() else 0
        for column in ("late_strength", "damage"):
            card[column] = int(card[column]) if card[column] else None
    return rows
