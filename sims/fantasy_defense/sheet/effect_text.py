"""Reads the `effect` column into its standard spelling."""

import re
import unicodedata

from sims.fantasy_defense.sheet import korean
from sims.fantasy_defense.sheet.vocabulary import EFFECTS, MAX_EFFECTS, MAX_VALUE, EffectWord
from sims.keys import Refusal, fold

BY_NAME = {effect.name: effect for effect in EFFECTS}

_SPELLINGS = {fold(name): name for name in BY_NAME} | {
    fold(word): effect for word, effect in korean.EFFECTS.items()
}
_PART = re.compile(r"(?P<word>[^\d:(=]*?)[ :(=]*(?P<number>-?\d.*?)?\)?")


def standard_effect(text: str) -> str:
    """`Recall2+Once` as `recall 2 + once`. Raises `Refusal`."""
    parts = [part.strip() for part in unicodedata.normalize("NFKC", text).split("+")]
    if len(parts) > MAX_EFFECTS:
        raise Refusal(f"A card can have at most {MAX_EFFECTS} effects; this has {len(parts)}.")
    if not all(parts):
        raise Refusal(f'"{text}" has a + with no effect beside it. Take that + away.')
    return " + ".join(map(_standard_part, parts))


def _standard_part(part: str) -> str:
    if re.search(r"[,;&/] *[^\W\d]| and ", part):
        raise Refusal(f'"{part}" is not one effect. Join effects with +, as in "recall 2 + once".')
    found = _PART.fullmatch(part)
    word = found["word"] if found and found["word"] else part
    if not found or fold(word) not in _SPELLINGS:
        raise Refusal(f'There is no effect "{word}".', word, tuple(BY_NAME))
    name, _, implied = _SPELLINGS[fold(word)].partition(" ")
    return _with_number(BY_NAME[name], found["number"] or implied)


def _with_number(effect: EffectWord, number: str) -> str:
    if not effect.takes_number:
        if number:
            raise Refusal(f'{effect.name} takes no number. Write just "{effect.name}".')
        return effect.name
    if not number:
        raise Refusal(f'{effect.name} needs its number, as in "{effect.name} 1".')
    whole = re.fullmatch(r"(\d{1,9})(\.00?)?", number)
    if not whole or int(whole[1]) > MAX_VALUE:
        raise Refusal(f'{effect.name} takes a whole number from 0 to {MAX_VALUE}, not "{number}".')
    return f"{effect.name} {int(whole[1])}"
