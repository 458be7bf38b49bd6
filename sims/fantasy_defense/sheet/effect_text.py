"""Reads the built-in effect words, which need no grammar, and the `tags` column."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

from sims.fantasy_defense.sheet import korean
from sims.fantasy_defense.sheet.vocabulary import EFFECTS, MAX_VALUE, EffectWord
from sims.keys import Refusal, fold

BY_NAME = {effect.name: effect for effect in EFFECTS}

SPELLINGS = {fold(name): name for name in BY_NAME} | {
    fold(word): effect for word, effect in korean.EFFECTS.items()
}
_PART = re.compile(r"(?P<word>[^\d:(=]*?)[ :(=]*(?P<number>-?\d[\d.,]*)? ?\)?")
_LONGEST_PART = 100
_OPENING = re.compile(
    r"(?:^|[.;—\n]) ?\W*(?:(?:when|before|after|at the|action)\b[^:.]*:|(?:has|gets?|have) [+−-]"
    r"|cannot (?:move|be)\b|survives \d|(?:you may )?(?:draw|gain|lose|discard|kill|return|move"
    r"|put|give|search|look|reveal|destroy|prevent|swap|deploy|ready)\b[^.]{0,40}"
    r"\b(?:cards?|morale|orcs?|characters?|spells?|walls?|defen[cs]e|attack|damage|deck|hand)\b)",
    re.I,
)

Word = tuple[str, int]
"""A built-in word with its number, which is 0 if it takes none."""


def standard_effect(text: str) -> str:
    """`Recall2+Once` as `recall 2 + once`. Any other text stays as the designer wrote it."""
    words = built_in_words(text)
    if words is None:
        return text
    return " + ".join(f"{name} {n}" if BY_NAME[name].takes_number else name for name, n in words)


@lru_cache(maxsize=4096)
def built_in_words(text: str) -> tuple[Word, ...] | None:
    """None unless the text is only such words, joined by +."""
    parts = " ".join(unicodedata.normalize("NFKC", text).split()).split("+") if text else []
    with suppress(Refusal):
        words = tuple(word for part in parts if (word := built_in_word(part.strip())))
        return words if len(words) == len(parts) else None
    return None


def built_in_word(part: str) -> Word | None:
    """None for anything else. Raises `Refusal` for a built-in word with a wrong number."""
    found = _PART.fullmatch(part) if len(part) < _LONGEST_PART else None
    if not found or fold(found["word"]) not in SPELLINGS:
        return None
    name, _, implied = SPELLINGS[fold(found["word"])].partition(" ")
    return name, _number(BY_NAME[name], found["number"] or implied)


def _number(effect: EffectWord, number: str) -> int:
    if not effect.takes_number:
        if number:
            raise Refusal(f'{effect.name} takes no number. Write just "{effect.name}".')
        return 0
    if not number:
        raise Refusal(f'{effect.name} needs its number, as in "{effect.name} 1".')
    whole = re.fullmatch(r"(\d{1,9})(\.00?)?", number)
    if not whole or int(whole[1]) > MAX_VALUE:
        raise Refusal(f'{effect.name} takes a whole number from 0 to {MAX_VALUE}, not "{number}".')
    return int(whole[1])


def resembles_effect(text: str) -> bool:
    """A quick guess, to tell a column of abilities from one of notes."""
    first = re.split(r"[.;\n]", re.sub(r"<[^<>]*>|[*]", "", text[:1000]))[0].strip()
    return bool(built_in_words(first) or _OPENING.search(text[:1000]))


@lru_cache(maxsize=4096)
def tags_in(text: str) -> frozenset[str]:
    """Tags are separated by commas and the like. One of several words counts by each word too."""
    tags = [each.split() for each in re.split(r"[,;/|+\n、]", text.replace("#", " ").casefold())]
    return frozenset(tag for words in tags for tag in (" ".join(words), *words) if tag)
