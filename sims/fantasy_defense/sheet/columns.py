"""The card sheet: its columns, its words, and the standard form of a card.

The engine relies on that form. `faction` is in lower case. `count` and `strength` are numbers,
`late_strength` and `damage` are numbers or None, and the other columns are text, blank being "".
A card without tags has no such value.
"""

from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from typing import Any

from sims.cards import Card, CardSet
from sims.fantasy_defense.abilities.examples import GUIDE
from sims.fantasy_defense.abilities.numerals import numerals, renumbered
from sims.fantasy_defense.sheet import korean
from sims.fantasy_defense.sheet.ability_checks import ability_problems, said_back
from sims.fantasy_defense.sheet.checks import (
    KEYWORD,
    carrier,
    check_cards,
    copies,
    is_boss,
    is_keyword,
    races,
)
from sims.fantasy_defense.sheet.effect_text import built_in_words, resembles_effect, standard_effect
from sims.fantasy_defense.sheet.habits import BOTH_MODES, HABITS
from sims.fantasy_defense.sheet.vocabulary import (
    EFFECTS,
    MAX_VALUE,
    ORC,
    ORC_TYPES,
    RACE_TYPES,
    WALL,
)
from sims.keys import Key, Kind, Refusal, Value
from sims.language import Language

_PRINTED_RACES = {"human": 37, "elf": 37}
_PRINTED_ORCS, _PRINTED_SOLO_WALLS, _PRINTED_COOP_WALLS = 27, 7, 12

_ENGLISH_TITLES = {
    "name": ("card name", "card"),
    "faction": ("race",),
    "type": ("card type", "kind"),
    "count": ("qty", "quantity", "copies"),
    "strength": ("defence", "defense", "attack", "power"),
    "late_strength": ("late attack",),
    "damage": ("dmg",),
    "side": ("arrow",),
    "effect": ("effects", "ability"),
}


def _column(name: str, kind: Kind, meaning: str, **more: Any) -> Key:
    default: Value = None if kind == "whole" else ""
    titles = _ENGLISH_TITLES.get(name, ()) + korean.TITLES[name]
    column = Key(name, default, meaning, kind, maximum=MAX_VALUE, optional=True, titles=titles)
    return replace(column, **more)


def _faction(text: str) -> str:
    if "+" in text:
        raise Refusal('A faction cannot have a + in its name, since "a+b" means co-op.')
    if not any(map(str.isalnum, text)) and text.isascii():
        raise Refusal(f'"{text}" names no faction. Write orc, wall or the name of a race.')
    return text


NAME = _column("name", "text", "Rows with the same faction and name are one card.", optional=False)
FACTION = _column(
    "faction",
    "text",
    "orc, wall, keyword, or the name of any race.",
    optional=False,
    words={name: name for name in (ORC, WALL, KEYWORD, *_PRINTED_RACES)}
    | {"orcs": ORC, "walls": WALL, "keywords": KEYWORD, "키워드": KEYWORD, **korean.FACTIONS},
    parse=_faction,
)
COLUMNS = (
    _column(
        "type",
        "choice",
        "Races: character, starter, spell. Orcs: blue, red, boss. Blank for a wall.",
        choices=RACE_TYPES + ORC_TYPES,
        words={"yellow": "boss", WALL: "", **korean.TYPES},
    ),
    _column("count", "whole", "Copies; 0 for a card that only a variant uses.", optional=False),
    _column("strength", "whole", "Defence or attack. X is 0 plus the effect.", words={"x": 0}),
    _column("late_strength", "whole", "A boss's higher attack; blank means the same."),
    _column("damage", "whole", "Orcs only: the morale that it costs."),
    _column(
        "side",
        "choice",
        "Orcs only: where its arrow points.",
        choices=("left", "right"),
        words={"l": "left", "←": "left", "r": "right", "→": "right", **korean.SIDES},
    ),
    _column(
        "effect",
        "text",
        "Its abilities, as the card will say them.",
        parse=standard_effect,
        is_prose=True,
        resembles=resembles_effect,
    ),
    _column(
        "mode",
        "choice",
        "Blank for a card used in both modes.",
        choices=("solo", "coop"),
        words=BOTH_MODES | korean.MODES,
    ),
    _column("tags", "text", "Words that abilities can refer to, between commas.", lenient=True),
)


def _keyword(name: str, text: str) -> Card:
    blank = {column.name: column.default for column in COLUMNS if column.name != "tags"}
    return Card(KEYWORD, name, blank | {"count": 0, "effect": text})


def _groups(card: Card) -> tuple[str, ...]:
    if is_keyword(card):
        return ()
    return (ORC, card.text("type")) if card.faction == ORC else (card.faction,)


def _standardise(card: Card) -> Card:
    """Give one form to the ways of saying nothing, so that they are the same card."""
    if is_keyword(card):
        return replace(card, values=_keyword(card.name, card.text("effect")).values)
    values = {name: value for name, value in card.values.items() if value or name != "tags"}
    if values["strength"] is None and carrier(card) in ("spell", WALL):
        values["strength"] = 0
    if card.faction != ORC and values["damage"] == 0:
        values["damage"] = None
    if is_boss(card) and built_in_words(card.text("effect")):
        effects = card.text("effect").split(" + ")
        values["effect"] = " + ".join(effect for effect in effects if effect != "immune")
    if not is_boss(card) and values["late_strength"] in (0, values["strength"]):
        values["late_strength"] = None
    return replace(card, values=values)


def _applies(card: Card, column: str) -> bool:
    if is_keyword(card):
        return column == "effect"
    return {
        "strength": carrier(card) != "spell",
        "late_strength": is_boss(card),
        "damage": card.faction == ORC,
        "side": card.faction == ORC,
    }.get(column, True)


def _totals(cards: Sequence[Card]) -> list[tuple[str, int, int | None]]:
    return [
        *((f"{r} cards", copies(cards, r), _PRINTED_RACES.get(r)) for r in races(cards)),
        ("orc cards", copies(cards, ORC), _PRINTED_ORCS),
        ("walls in solo", copies(cards, WALL, "solo"), _PRINTED_SOLO_WALLS),
        ("walls in co-op", copies(cards, WALL, "coop"), _PRINTED_COOP_WALLS),
    ]


CARDS = CardSet(
    name=NAME,
    faction=FACTION,
    columns=COLUMNS,
    stand_in=files("sims.fantasy_defense") / "stand_in.csv",
    other_names=korean.CARD_NAMES,
    standardise=_standardise,
    check=lambda cards: [*check_cards(cards), *ability_problems(cards)],
    groups=_groups,
    shifts_with={"strength": ("late_strength",)},
    applies=_applies,
    pairable=lambda card: card.faction not in (ORC, WALL) and not is_keyword(card),
    totals=_totals,
    habits=HABITS,
    effects={
        effect.name + " N" * effect.takes_number: f"{effect.meaning} ({' or '.join(effect.on)})"
        for effect in EFFECTS
    },
    language=Language("effect", KEYWORD, _keyword, numerals, renumbered, said_back, GUIDE),
)
