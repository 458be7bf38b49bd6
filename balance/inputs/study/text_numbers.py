"""Names a number in a card's text, a study's `cards.NAME.numberK`, by the words around it."""

import re
from contextlib import suppress
from dataclasses import dataclass

from balance.inputs.study.changes import CARDS, read_target, split_key
from balance.model import Study
from sims.cards import Card
from sims.keys import Refusal
from sims.language import Language

_THIS, _OTHER = 987654321, 987654320
"""Numbers that no card has, which mark places in a text."""
_CLAUSE_END = re.compile(r"[.,;:\n()\[\]]|\s[+—–]\s")
_WORDS_A_SIDE = 2


@dataclass(frozen=True)
class TextNumber:
    language: Language[Card]
    place: int
    """From 1."""
    marked: str = ""
    """The words around it. Empty where they would not tell which number is meant."""

    def __str__(self) -> str:
        """As in “Has +N defence”."""
        if not self.marked:
            return f"number {self.place} in its text"
        return f"“{self.marked.replace(str(_THIS), 'N')}”"

    def at(self, value: int) -> str:
        """As in “Has +5 defence”."""
        if list(self.language.numerals(self.marked)) != [_THIS]:
            return f"{self} at {value}"
        return f"“{self.language.renumbered(self.marked, 0, value)}”"


def number_in(language: Language[Card], text: str, place: int) -> TextNumber:
    around = [_around(language, text, each) for each in range(len(language.numerals(text)))]
    words = "".join(around[place - 1 : place])
    return TextNumber(language, place, words if around.count(words) == 1 else "")


def text_number(study: Study, key: str, variant: str | None = None) -> TextNumber | None:
    """What a key names in the cells of a variant, or in all. None for a key of another kind."""
    if (key, variant) not in study.text_numbers:
        study.text_numbers[key, variant] = _find(study, key, variant)
    found: TextNumber | None = study.text_numbers[key, variant]
    return found


def _find(study: Study, key: str, variant: str | None) -> TextNumber | None:
    card_set, path = study.game.cards, split_key(key)
    if path[:1] != (CARDS,) or not (language := card_set.language):
        return None
    cards = {
        (card.faction, card.name, card.text(language.column)): card
        for cell in study.cells
        if variant in (None, cell.variant)
        for card in cell.match.setup.cards
    }
    with suppress(Refusal):
        target = read_target(study.game, list(cards.values()), path)
        if target.numeral:
            texts = [text for (*_, text), card in cards.items() if target.reaches(card, card_set)]
            first, *others = (number_in(language, text, target.numeral) for text in texts)
            is_alike = all(other.marked == first.marked for other in others)
            return first if is_alike else TextNumber(language, target.numeral)
    return None


def _around(language: Language[Card], text: str, place: int) -> str:
    """It stops short of the text's other numbers, which a study may change too."""
    for each in range(len(language.numerals(text))):
        text = language.renumbered(text, each, _THIS if each == place else _OTHER)
    clause = next((part for part in _CLAUSE_END.split(text) if str(_THIS) in part), "")
    words = clause.replace("*", "").split()
    at = next((n for n, word in enumerate(words) if str(_THIS) in word), 0)
    others = [n for n, word in enumerate(words) if str(_OTHER) in word]
    if at in others:
        return ""
    start = max([0, at - _WORDS_A_SIDE, *(n + 1 for n in others if n < at)])
    end = min([len(words), at + _WORDS_A_SIDE + 1, *(n for n in others if n > at)])
    return "…" * (start > 0) + " ".join(words[start:end]) + "…" * (end < len(words))
