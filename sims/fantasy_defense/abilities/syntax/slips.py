"""Finds the word that a slip of the fingers was meant to be."""

from collections.abc import Iterable

from sims.fantasy_defense.abilities.syntax.real_words import REAL_WORDS

_LONG = 8
"""Words of this many letters are still known after two slips."""
_FIRST_LETTER_MATTERS = 6
"""In a word shorter than this, another first letter makes another word."""


def meant(word: str, spellings: Iterable[str], is_real: bool = False) -> str:
    """The nearest, if any is really near. A real word is only ever near its own plural."""
    word = word.casefold()
    is_real = is_real or word in REAL_WORDS
    near = {
        each: slips
        for each in spellings
        if (slips := slips_between(word, each.casefold()))
        if not is_real or _differ_by_an_s(word, each.casefold())
    }
    return min(near, key=near.__getitem__, default="")


def _differ_by_an_s(one: str, other: str) -> bool:
    return min(len(one), len(other)) > 3 and one.removesuffix("s") == other.removesuffix("s")


def slips_between(typed: str, known: str) -> int:
    """Letters added, left out, changed or swapped with the next; 0 if the two are not near."""
    shorter = min(len(typed), len(known))
    most = 2 if shorter >= _LONG else 1
    if shorter < 3 or abs(len(typed) - len(known)) > most:
        return 0
    is_other_word = typed[0] != known[0] and typed[:2] != known[1::-1]
    if is_other_word and shorter < _FIRST_LETTER_MATTERS:
        return 0
    return next((count for count in range(most + 1) if _is_within(typed, known, count)), 0)


def _is_within(one: str, other: str, slips: int) -> bool:
    if not slips:
        return one == other
    while one and one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    rests = [(one[1:], other[1:]), (one[1:], other), (one, other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return any(_is_within(*rest, slips - 1) for rest in rests)
