"""The words of a card sheet: factions, types, and the table of effects."""

from typing import Literal, NamedTuple

ORC, WALL = "orc", "wall"
RACE_TYPES = ("character", "starter", "spell")
ORC_TYPES = ("blue", "red", "boss")

MAX_VALUE = 999
MAX_RACE_CARDS = 128
MAX_RACE_KINDS = 128
MAX_ORCS = 128
MAX_ROW = 16
MAX_ROUNDS = 10_000
MAX_WAVES = 100
MAX_EFFECTS = 8
"""On one card."""
COUNTER_NAMES = 15

When = Literal["played", "lasting", "revealed"]


class EffectWord(NamedTuple):
    name: str
    when: When
    on: tuple[str, ...]
    """What may carry it: `character` (starters too), `spell` or `orc`."""
    takes_number: bool
    meaning: str


_RACE = ("character", "spell")
_CHARACTER = ("character",)

EFFECTS = (
    EffectWord("draw", "played", _RACE, True, "Draw N characters."),
    EffectWord("restore", "played", _RACE, False, "Make one spent spell ready again."),
    EffectWord("rally", "played", _RACE, False, "Move any characters of one wall to this wall."),
    EffectWord("repel", "played", _RACE, False, "Put the orc back on top of the orc deck."),
    EffectWord("slay", "played", _RACE, True, "Kill the orc if its attack is N or less."),
    EffectWord("shield", "played", _RACE, False, "This wall has no battle this round."),
    EffectWord("round_down", "played", _RACE, False, "The orc's attack loses its last digit."),
    EffectWord("halve", "played", _RACE, False, "Halve the orc's attack for this round."),
    EffectWord("recycle", "played", _RACE, True, "Put N discards at the bottom of the deck."),
    EffectWord("summon", "played", _RACE, True, "Move N characters from other walls to this one."),
    EffectWord("search", "played", _RACE, False, "Take any character from the deck, then shuffle."),
    EffectWord("recall", "played", _RACE, True, "Return up to N deployed characters to the hand."),
    EffectWord("pack", "lasting", _CHARACTER, True, "N more defence for each copy on its wall."),
    EffectWord("per_orc", "lasting", _CHARACTER, True, "N more defence for each orc in its row."),
    EffectWord("fight_twice", "lasting", _CHARACTER, False, "May move after a battle, once."),
    EffectWord("martyr", "lasting", _CHARACTER, False, "When it fights, it is the casualty."),
    EffectWord("once", "lasting", ("spell",), False, "This spell cannot be restored."),
    EffectWord("intruder", "revealed", ("orc",), True, "The player discards N characters."),
    EffectWord("immune", "lasting", ("orc",), False, "No spell or character effect affects it."),
)


def effects_in(text: str) -> list[tuple[str, int]]:
    """Each effect with its number, from the standard spelling: `recall 2 + once`."""
    parts = [part.split() for part in text.split("+") if part.strip()]
    return [(name, int(number[0]) if number else 0) for name, *number in parts]
