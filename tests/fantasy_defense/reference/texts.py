"""Reads a card's text as abilities, with keywords and the built-in words written out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tests.fantasy_defense.reference.meaning import Ability, Amount, Condition
from tests.fantasy_defense.reference.phrases import NUMBERS, spaced
from tests.fantasy_defense.reference.sentences import Sentence

BUILT_IN = {
    "draw N": "Draw N cards.",
    "restore": "Ready a spell.",
    "rally": "Move any number of characters from one wall here.",
    "repel": "Repel the orc.",
    "slay N": "Kill the orc with attack N or less.",
    "shield": "Shield this wall.",
    "round_down": "Round down the orc's attack.",
    "halve": "Halve the orc's attack.",
    "recycle N": "Put N characters in the discards at the bottom of the deck.",
    "summon N": "Move N characters here.",
    "search": "Return a character in the deck to hand.",
    "recall N": "Return up to N characters to hand.",
    "pack N": "Has +N defence for each copy of this here.",
    "per_orc N": "Has +N defence for each orc.",
    "martyr": "Must be the casualty.",
    "once": "Cannot be readied.",
    "intruder N": "When revealed: discard N cards.",
    "immune": "Immune.",
    "fight_twice": "fight_twice",
}
SEPARATOR = re.compile(rf"[.;\n]|\+(?!\d|d6|bonus|{'|'.join(NUMBERS)})")
NAME = re.compile(r"[^:]*—")
MODE = re.compile(r"(co-op|solo):\s*", re.IGNORECASE)
Modes = tuple[Condition, ...]
"""The conditions that `Co-op:` and `Solo:` put on a sentence."""


def sentences(text: str) -> list[str]:
    text = re.sub(r"\.\s*(then|otherwise)\b", r", \1", text, flags=re.IGNORECASE)
    return [NAME.sub("", part).strip() for part in SEPARATOR.split(text) if part.strip()]


def pattern(sentence: str) -> str:
    """A sentence as it would be listed if it were a keyword."""
    return re.sub(r" (\d+|n)$", " N", sentence.casefold())


def is_built_in(text: str) -> bool:
    return all(pattern(sentence) in BUILT_IN for sentence in sentences(text))


def tags_of(row: Mapping[str, Any]) -> list[str]:
    """A tag of several words also counts by each word."""
    tags = [tag.strip().casefold() for tag in row.get("tags", "").split(",") if tag.strip()]
    return [form for tag in tags for form in (tag, *tag.split())]


def sort_of(row: Mapping[str, Any]) -> str:
    if row["faction"] in ("orc", "wall"):
        return row["faction"]
    return "spell" if row["type"] == "spell" else "character"


class Reader:
    """Knows one sheet's keywords, races, tags and names."""

    def __init__(self, rows: Sequence[Mapping[str, Any]]) -> None:
        self.keywords = dict(BUILT_IN)
        names, tags, races = {}, {}, {}
        for row in rows:
            faction, name = row["faction"], row["name"].casefold()
            if faction == "keyword":
                self.keywords[pattern(name)] = row["effect"]
                continue
            sort = sort_of(row)
            names[name] = sort, f"name {name}"
            tags |= {tag: (sort, f"tag {tag}") for tag in tags_of(row)}
            if sort == "character":
                races[faction] = sort, f"race {faction}"
        own = {sort: (sort, "") for sort in ("character", "orc", "wall", "spell")}
        own |= {back: ("orc", f"type {back}") for back in ("boss", "blue", "red")}
        own |= {"card": ("character", ""), "starter": ("character", "type starter")}
        forms = {
            spaced(form): kind
            for word, kind in (names | tags | races | own).items()
            for form in (word, word + "s", word + "es", re.sub("f$", "ves", word))
        }
        self.kinds = {form: forms[form] for form in sorted(forms, key=len, reverse=True)}

    def read(self, text: str, sort: str) -> tuple[Ability, ...]:
        kinds = {f"{word} of this": (sort, "copy") for word in ("copy", "copies")} | self.kinds
        return tuple(
            replace(ability, conditions=modes + ability.conditions)
            for modes, sentence in self.written_out(text)
            for ability in Sentence(sentence, kinds).abilities(sort)
        )

    def written_out(self, text: str, outer: Modes = ()) -> Iterator[tuple[Modes, str]]:
        for sentence in sentences(text):
            modes = outer
            if mode := MODE.match(sentence):
                players = 1 if mode[1].casefold() == "solo" else 2
                modes += (Condition(Amount(1, "players"), players, players),)
                sentence = sentence[mode.end() :]
            key = pattern(sentence)
            if key in self.keywords and key not in ("immune", "fight_twice"):
                meaning = re.sub(r"\bN\b", sentence.split()[-1], self.keywords[key])
                yield from self.written_out(meaning, modes)
            else:
                yield modes, sentence
