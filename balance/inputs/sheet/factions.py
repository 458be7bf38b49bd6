"""One spelling for each faction and each card, however the rows have them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from balance.inputs.values import tidy
from sims.cards import Card, CardSet
from sims.keys import Key, fold

_PLURALS = (
    *(("s", ""), ("es", ""), ("ves", "f"), ("ves", "fe"), ("ies", "y"), ("men", "man")),
    *(("들", ""), ("족", "")),
)
_DECK = re.compile(r"(?i)^(the|cards?|deck)[ _:-]+|[ _-]+(cards?|deck|카드|덱):?$|:$")
_SIZE = re.compile(r"(?i)[ ,:–-]*[ (]\d+ ?(cards|장)\)?$")


def _forms(faction: str, key: Key) -> set[str]:
    """A name, what it could be the plural of, and what the game reads those as."""
    word = fold(faction[:200]).rstrip(".,;:")
    forms = {word, *(word[: -len(end)] + stem for end, stem in _PLURALS if word.endswith(end))}
    return {str(key.words.get(form, form)) for form in forms if len(form) > 1 or form == word}


def is_plural(word: str, of: str) -> bool:
    return any(word.endswith(end) and word[: -len(end)] + stem == of for end, stem in _PLURALS)


def known_faction(text: str, key: Key) -> str:
    """The game's own faction that a text names, in the singular or the plural, if any."""
    return min(_forms(text, key) & set(map(str, key.words.values())), default="")


def faction_in(label: str, key: Key) -> str:
    """The faction that a tab, a file or a heading is named after, as in "Dwarf deck"."""
    name = _DECK.sub("", _SIZE.sub("", tidy(label[:200]).lstrip("# ")))
    return known_faction(name, key) or name


def respelt_factions(cards: Sequence[Card], card_set: CardSet) -> dict[str, str]:
    """Each faction that is another's plural or singular, with the commoner spelling."""
    rows = Counter(card.faction for card in cards)
    names: dict[str, set[str]] = {}
    for card in cards:
        names.setdefault(card.faction, set()).add(card_set.identity(card.name))
    usual: dict[str, str] = {}

    def respellings() -> Iterator[tuple[str, str]]:
        for faction in sorted(rows, key=lambda one: (-rows[one], len(one), one)):
            forms = _forms(faction, card_set.faction)
            other = min((usual[form] for form in forms if form in usual), default=None)
            # Two factions with mostly the same cards are two versions of a deck.
            if other and len(names[faction] & names[other]) <= max(1, len(names[faction]) // 2):
                yield faction, other
            else:
                usual.update({form: faction for form in forms if form not in usual})

    return dict(respellings())


def one_spelling(cards: Sequence[Card], card_set: CardSet) -> tuple[Card, ...]:
    """Give all the rows of a card one name, whatever their order: `Imp` before `IMP` or `imp`."""
    names: dict[tuple[str, str], str] = {}
    for card in sorted(cards, key=lambda one: (one.name.isupper() or one.name.islower(), one.name)):
        names.setdefault((card.faction, card_set.identity(card.name)), card.name)
    return tuple(
        replace(card, name=names[card.faction, card_set.identity(card.name)]) for card in cards
    )
