"""Words the message for a text that cannot be read."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from math import log

from sims.fantasy_defense.abilities.examples import EXAMPLES
from sims.fantasy_defense.abilities.syntax.sentences import words_in
from sims.fantasy_defense.abilities.syntax.typed import Excerpt
from sims.fantasy_defense.abilities.tree import Holder
from sims.keys import Refusal

_CONTEXT = 70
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


class Fault(Exception):
    """In a part of a sentence as it is read, which may not be as it was typed."""

    def __init__(self, sentence: str, start: int, end: int, reason: str = "") -> None:
        super().__init__(reason)
        self.sentence, self.start, self.end, self.reason = sentence, start, end, reason

    def as_typed(self, whole: Excerpt) -> tuple[str, str, str]:
        """The sentence may have lost its name, or have a colon for a dash."""

        def place(at: int) -> int:
            rest = self.sentence[at:]
            return len(whole.text) - len(rest) if whole.text.endswith(rest) else at

        start = place(self.start)
        return whole.as_typed(start, place(self.end - 1) + 1 if self.end > self.start else start)

    def told(self, whole: Excerpt, reason: str = "") -> Unreadable:
        """It quotes the designer's own words, with the part at fault between » and «."""
        before, part, after = self.as_typed(whole)
        before = before if len(before) <= _CONTEXT else f"…{before[-_CONTEXT:]}"
        marked = f"»{_cut(part)}«{_cut(after)}" if part else " »…«"
        return Unreadable(f'In "{before}{marked}": {reason or self.reason}')


class NotUnderstood(Fault):
    """A word that the grammar does not allow there, or the end if the sentence stops too soon."""

    expected: Sequence[str] = ()
    meant = ""
    """What the word is a misspelling of, if anything."""
    could_be_name = False

    def explained(self, whole: Excerpt, hint: str, example: str) -> Unreadable:
        word = _cut(self.as_typed(whole)[1].strip('"“”'))
        fault = f'"{word}" is not understood there.' if word else "it ends too soon."
        choices = ", ".join(self.expected) if self.start else "; ".join(_OPENINGS)
        parts = fault, hint, f"What could come there: {choices}.", f'For example: "{example}"'
        refusal = self.told(whole, " ".join(filter(None, parts)))
        refusal.could_be_name = self.could_be_name
        return refusal


def _cut(words: str) -> str:
    return words if len(words) <= _CONTEXT else f"{words[:_CONTEXT]}…"


def nearest_example(sentence: str, stop: int, holder: Holder) -> str:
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
            * (1 + ((holder, text) in EXAMPLES))
        )

    return max(likely, key=likeness)
