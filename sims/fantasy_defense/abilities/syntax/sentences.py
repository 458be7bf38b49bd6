"""Cuts a text into words and sentences."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from sims.fantasy_defense.abilities.syntax.typed import Excerpt
from sims.keys import Refusal

_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
NUMBER_WORDS = {word: number for number, word in enumerate(_COUNTING.split())}
DIE = re.compile(r"(\d*)d(\d+)")
SEPARATORS = (".", ";", "\n", "+")
DASH = r" ?(?:—|–|--) ?| - (?!d?\d)"
"""After an ability's name, or in the place of a moment's colon."""
OPENS_A_RULE = re.compile(
    r"(when|whenever|if|while|before|after|at|once|each|every|on|during|against|action|until)\b",
    re.I,
)
IS_A_MODE = re.compile(r"(in )?(co-?op|solo|two[- ]players?)( (mode|games?|play))?( only)?", re.I)
"""Before a colon or a dash, this is never an ability's name."""

_SMALL_WORDS = ("a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "the", "to", "with")
_WORD = re.compile(
    r"(?<=[^\W\d])[-_](?=[^\W\d])|(?<=\bnon)-"
    r"""|(?P<word>"[^"\n]*"|\d*d\d+|\d+(?:[.,]\d+)?|'s\b|[^\W\d_]+(?:'t\b)?|\n|\S)""",
    re.I,
)
_STATS = ("defence", "defense", "attack", "damage", "base", "strength", "bonus")
_RULES = ("draw", "hand", "moves", "gifts", "casualties", "orcs")
_CONTINUES = re.compile(r"(?:then|otherwise|or|if you do(?:n't| not)?)\b(?! have)", re.I)
_LIMIT = re.compile(
    r"\((?:(?:only )?once \w+ (?:round|game)|any number of times|even if immune)\)", re.I
)
_ABBREVIATION = re.compile(
    r"\b(?:(?i:e\.g|i\.e|vs|cf)\.|(?:St|Dr|Mr|Mrs|Ms|Mt|Lt|Sgt|Capt)\.(?= ?[A-Z])"
    r"|(?:(?:max|min)|(?<=\()(?i:max|min))\.(?= ?[+-]\d)"
    rf"|(?i:max|min)\.(?= ?(?:\d|(?:{'|'.join(NUMBER_WORDS)})\b)))"
)
"""Its full stops end no sentence."""
_CHOICE = re.compile(r"\bchoose (?:an?|another|the) [^,:]*$", re.I)
_ABOUT_THE_CHOICE = re.compile(
    r"(?!when|before|after|at |while)[^:—]*\b(?:it|its|that|the orc|adjacent|t?here)\b[^:—]*", re.I
)


class Word(NamedTuple):
    text: str
    """In lower case."""
    start: int
    end: int

    @property
    def is_number(self) -> bool:
        return self.text.isdecimal() or self.text in NUMBER_WORDS


def is_title(text: str) -> bool:
    return not any(word[0].islower() for word in text.split() if word not in _SMALL_WORDS)


def words_in(text: str) -> list[Word]:
    """A hyphen or an underscore between letters is a space. A name in quotes is one word."""
    found = (each for each in _WORD.finditer(text) if each["word"])
    return [Word(each[0].casefold(), *each.span()) for each in found]


def sentences_in(text: Excerpt, names: Collection[tuple[str, ...]] = ()) -> list[Excerpt]:
    """One for each ability or keyword. `names` are those that have a separator in them."""
    sentences: list[Excerpt] = []
    for before, part, after in _parts(text, names):
        if not part.text:
            if (after == "+" and before in ("", "+")) or (before, after) == ("+", ""):
                raise Refusal("This has a + with no effect beside it. Take that + away.")
        elif sentences and (link := _link(sentences[-1].text, before, part.text)):
            sentences[-1] = sentences[-1].joined(link, part)
        else:
            sentences.append(part)
    return sentences


def _link(sentence: str, separator: str, part: str) -> str:
    """What joins a part to the sentence before it; blank if it begins another."""
    if _finishes(sentence, separator, part):
        return " "
    if _CONTINUES.match(part):
        return ", "
    return ", then " if _CHOICE.search(sentence) and _ABOUT_THE_CHOICE.fullmatch(part) else ""


def _finishes(sentence: str, separator: str, part: str) -> bool:
    """The rest of an unfinished line does, and so does a limit after the full stop."""
    if separator == "\n":
        return sentence.endswith((":", ",", "—"))
    return separator == "." and bool(_LIMIT.fullmatch(part))


def _parts(text: Excerpt, names: Collection[tuple[str, ...]]) -> Iterator[tuple[str, Excerpt, str]]:
    """What stands between two separators, with those two."""
    words = words_in(text.text)
    shortened = {at for each in _ABBREVIATION.finditer(text.text) for at in range(*each.span())}
    spelt = tuple(word.text for word in words)
    start, before, name_ends = 0, "", 0
    for place, word in enumerate(words):
        for name in names:
            if spelt[place : place + len(name)] == name:
                name_ends = max(name_ends, place + len(name))
        is_sign = word.text == "+" and _is_signed(words[place + 1 : place + 6])
        is_inside = place < name_ends or word.start in shortened
        if word.text in SEPARATORS and not is_inside and not is_sign:
            yield before, text.cut(start, word.start), word.text
            start, before = word.end, word.text
    yield before, text.cut(start, len(text.text)), ""


def _is_signed(following: Sequence[Word]) -> bool:
    """`+draw equal to …` has a sign, and `repel + draw 1` has none."""
    if not following:
        return False
    first, *rest = following
    if first.text in _RULES:
        tail = " ".join(word.text for word in rest)
        return bool(
            re.match(r"(limit |size |here |per round )?(equal|this round|next round)", tail)
        )
    is_amount = first.is_number or first.text[0].isdecimal() or bool(DIE.fullmatch(first.text))
    return is_amount or first.text in _STATS
