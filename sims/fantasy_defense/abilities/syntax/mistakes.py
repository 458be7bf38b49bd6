"""Words the message for a text that cannot be read."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher, get_close_matches
from math import log

from sims.fantasy_defense.abilities.examples import EXAMPLES
from sims.fantasy_defense.abilities.syntax.sentences import Word, words_in
from sims.keys import Refusal

_NEAR = 0.75
"""As alike as "sley" and "slay"."""
_CONTEXT = 70
_MOST_EXPECTED = 16
_OPENINGS = (
    'a moment, such as "When this falls:" or "Action:"',
    'an action, such as "Draw a card"',
    'a lasting statement, such as "Has +1 defence"',
    "a keyword that the sheet or the study's [keywords] defines",
)


def _stem(word: str) -> str:
    return "#" if word.isdecimal() else re.sub("(s|ed)$", "", word.replace("defense", "defence"))


_STEMS: dict[str, list[str]] = {
    text: [_stem(word.text) for word in words_in(text)] for _, text in EXAMPLES
}
_USES = Counter(stem for stems in _STEMS.values() for stem in set(stems))


class Unreadable(Refusal):
    could_be_name = False
    """Another sheet might have a race, tag or name for the word that was not understood."""
    opening = False
    """Not even the sentence's first word was understood."""
    rest = ""
    """The sentence from the word that was not understood."""


def marked(sentence: str, start: int, end: int) -> str:
    """The sentence in quotes, with a part of it between » and «."""
    before, part, after = sentence[:start], sentence[start:end], sentence[end:]
    before = before if len(before) <= _CONTEXT else f"…{before[-_CONTEXT:]}"
    part, after = (
        each if len(each) <= _CONTEXT else f"{each[:_CONTEXT]}…" for each in (part, after)
    )
    return f'In "{before}»{part}«{after}"'


def suggestion(word: str, spellings: Sequence[str]) -> str:
    """Only a spelling that is really near. A slip seldom changes the first letter."""
    known = {each.casefold(): each for each in spellings}
    word = word.casefold().strip('"')[:100]
    as_long = [each for each in known if abs(len(each) - len(word)) <= 1 + len(word) // 8]
    alike = [each for each in as_long if each[:1] == word[:1] or sorted(each) == sorted(word)]
    near = (
        get_close_matches(word, alike if len(word) > 2 else [], n=1, cutoff=_NEAR)
        if word not in known
        else ()
    )
    return f' Did you mean "{known[near[0]]}"?' if near else ""


def not_understood(
    sentence: str,
    word: Word | None,
    expected: Sequence[str],
    spellings: Sequence[str],
    could_be_name: bool,
) -> Unreadable:
    """With no `word`, the sentence ends too soon."""
    opening = word is not None and word.start == 0
    if word:
        shown = sentence[word.start : word.end].strip('"')[:_CONTEXT]
        fault = f'{marked(sentence, word.start, word.end)}: "{shown}" is not understood there.'
        fault += suggestion(word.text, spellings)
    else:
        fault = (
            f"{marked(f'{sentence} …', len(sentence) + 1, len(sentence) + 2)}: it ends too soon."
        )
    choices = "; ".join(_OPENINGS) if opening else ", ".join(expected[:_MOST_EXPECTED])
    more = " and more" if len(expected) > _MOST_EXPECTED and not opening else ""
    example = nearest_example(sentence, word.start if word else len(sentence))
    error = Unreadable(f'{fault} What could come there: {choices}{more}. For example: "{example}"')
    error.could_be_name, error.opening = could_be_name and word is not None, opening
    error.rest = sentence[word.start :] if word else ""
    return error


def nearest_example(sentence: str, stop: int) -> str:
    """Of those that share the most telling words, the one that is built most like the sentence."""
    stems = [_stem(word.text) for word in words_in(sentence[max(stop - 150, 0) : stop + 150])]
    weights = {stem: log(len(_STEMS) / _USES[stem]) for stem in stems if stem in _USES}
    shared: dict[str, float] = {
        text: sum(weight for stem, weight in weights.items() if stem in known) / len(known) ** 0.5
        for text, known in _STEMS.items()
    }
    likely = sorted(shared, key=shared.__getitem__, reverse=True)[:6]

    def likeness(text: str) -> float:
        opens_alike = text[:4].casefold() == sentence[:4].casefold() != "when"
        return (
            shared[text]
            * SequenceMatcher(None, stems, _STEMS[text]).ratio()
            * (1 + 2 * opens_alike)
        )

    return max(likely, key=likeness)
