"""Finds and changes the numbers in a text as the designer wrote it, for `cards.NAME.numberK`."""

import re

from sims.fantasy_defense.abilities.syntax.sentences import (
    DASH,
    NUMBER_WORDS,
    OPENS_A_RULE,
    is_title,
)
from sims.fantasy_defense.abilities.syntax.typed import plain

_NUMERAL = re.compile(
    r"""\[[^\]]*\] | ["“][^"”\n]*["”] | \d*d\d+
        | \b(?:from|choose)\s+one\b"""
    rf"| (?P<number>\d+|(?<![^\W_])(?:{'|'.join(NUMBER_WORDS)})(?![^\W_]|-[^\W\d]))",
    re.I | re.X,
)
"""Reminders, names in quotes and dice are matched too, so that their digits are passed over."""
_BEFORE_A_DASH = re.compile(rf"(?:^|(?<=[.;+\n]))(?P<words>[^.;+:\n]+?)(?!–\w)(?:{DASH})")
_COUNTED = re.compile(
    r"([*_]*(?: more)? (?:card|character|counter|orc|round|spell|wall))s?\b(?! per)"
)


def _found(text: str) -> list[re.Match[str]]:
    names = [range(*each.span()) for each in _BEFORE_A_DASH.finditer(text) if _is_a_name(each)]
    found = (each for each in _NUMERAL.finditer(text) if each["number"])
    return [each for each in found if not any(each.start() in name for name in names)]


def _is_a_name(found: re.Match[str]) -> bool:
    """As `Plan 9 —` is, and `After 2 rounds —` and `+2 defence —` are not."""
    words = plain(found["words"])
    if OPENS_A_RULE.match(words):
        return is_title(words) and not words.casefold().endswith(
            ("round", "rounds", "more", "less")
        )
    return not found.string[: found.start()].endswith("+") or not words[:1].isdecimal()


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
