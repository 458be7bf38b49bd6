"""What could come next in an ability that is being typed, by the grammar itself."""

import re
from collections.abc import Iterator, Sequence

from lark import Token

from sims.cards import Card
from sims.engine import Setup
from sims.fantasy_defense.abilities.reading import Reading
from sims.fantasy_defense.abilities.syntax.expected import uses
from sims.fantasy_defense.abilities.syntax.names import Names
from sims.fantasy_defense.abilities.syntax.parser import allows, candidates, grammar
from sims.fantasy_defense.abilities.syntax.sentences import Word, words_in
from sims.fantasy_defense.sheet.checks import is_keyword
from sims.fantasy_defense.sheet.effect_text import BY_NAME
from sims.language import Offer

MOST_OFFERS = 12
_LONGEST_PHRASE = 7
"""In words."""
_LONGEST_SENTENCE = 400
_OPENINGS = (
    *("When played:", "When this falls:", "When this wall wins:", "When revealed:"),
    *("Before battle:", "At the start of the round:", "Action:", "Has", "Draw", "Kill", "Give"),
)
_ALSO = {"card": "character", "has": "have"}
"""Other spellings that are as usual as the grammar's own."""


def complete(cards: Sequence[Card], typed: str) -> list[Offer]:
    sentence = re.split(r"[.;\n—]", typed)[-1].lstrip()
    if len(sentence) > _LONGEST_SENTENCE or typed.endswith("."):
        return []
    names, words = Reading(Setup(tuple(cards))).written.names, words_in(sentence)
    keywords = [card.name for card in cards if is_keyword(card)]
    # A phrase may have begun several words ago, or may be yet to begin.
    places = list(range(max(0, len(words) - _LONGEST_PHRASE), len(words)))
    places += [len(words)] if sentence[-1:] in ("", " ") else []
    offers: dict[str, Offer] = {}
    for place in places:
        begun = sentence[words[place].start :] if place < len(words) else ""
        phrases = list(_phrases_after(words[:place], names))
        if place == 0:
            capitals = (each[0].upper() + each[1:] for each in phrases)
            phrases = [*_OPENINGS, *keywords, *capitals, *BY_NAME]
        for phrase in phrases:
            if phrase.casefold() == begun.casefold():
                return []  # It is whole as it stands.
            if phrase.casefold().startswith(begun.casefold()):
                offers.setdefault(phrase.casefold(), (phrase, len(begun)))
    return list(offers.values())[:MOST_OFFERS]


def _phrases_after(words: Sequence[Word], names: Names) -> Iterator[str]:
    """Those that the examples use most come first, and the sheet's own names last."""
    language = grammar()
    parser = language.lark.parse_interactive()
    table, stack = parser.parser_state.parse_conf.states, parser.parser_state.state_stack
    place = 0
    while place < len(words):
        fitting = (c for c in candidates(words, place, names) if allows(table, stack, c[1]))
        if not (found := next(fitting, None)):
            return
        parser.feed_token(Token(found[1], ""))
        place += found[0]
    allowed = [words for name, words in language.standard.items() if allows(table, stack, name)]
    allowed += [_ALSO[each] for each in allowed if each in _ALSO]
    yield from sorted((each for each in allowed if each[0].isalpha()), key=uses, reverse=True)
    if allows(table, stack, "LABEL"):
        yield from names.words
