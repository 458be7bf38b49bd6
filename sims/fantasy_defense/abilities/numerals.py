"""Finds and changes the numbers in a text as the designer wrote it, for `cards.NAME.numberK`."""

import re

from sims.fantasy_defense.abilities.syntax.sentences import NUMBER_WORDS

_NUMERAL = re.compile(
    r"""\[[^\]]*\] | ["“][^"”\n]*["”] | (?:^|(?<=[.;\n]))[^.;:\n—]*— | \d*d\d+
        | \b(?:from|choose)\s+one\b"""
    rf"| (?P<number>\d+|(?<![^\W_])(?:{'|'.join(NUMBER_WORDS)})(?![^\W_]))",
    re.I | re.X,
)
"""Reminders, names and dice are matched too, so that their digits are passed over."""
_COUNTED = re.compile(
    r"([*_]*(?: more)? (?:card|character|counter|orc|round|spell|wall))s?\b(?! per)"
)


def _found(text: str) -> list[re.Match[str]]:
    return [each for each in _NUMERAL.finditer(text) if each["number"]]


def numerals(text: str) -> list[int]:
    words = [each["number"].casefold() for each in _found(text)]
    return [NUMBER_WORDS[word] if word in NUMBER_WORDS else int(word[:18]) for word in words]


def renumbered(text: str, place: int, number: int) -> str:
    """With the numeral at this place, from 0, changed, and "card" or "cards" to suit it."""
    old = _found(text)[place]
    if numerals(text)[place] == number:
        return text
    before, after = text[: old.start()], text[old.end() :]
    if noun := _COUNTED.match(after):
        after = noun[1] + "s" * (number != 1) + after[noun.end() :]
    return f"{before}{number}{after}"
