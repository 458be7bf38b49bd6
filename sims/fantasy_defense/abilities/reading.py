"""The abilities of every card and house rule of a set-up."""

import re
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, cast

from sims.cards import Card
from sims.engine import Setup
from sims.fantasy_defense.abilities.released import standing_alone
from sims.fantasy_defense.abilities.syntax.names import Entry
from sims.fantasy_defense.abilities.tree import MAX_ABILITIES, Ability, Holder, Lasting, Sort, Who
from sims.fantasy_defense.sheet.checks import carrier, is_boss, is_keyword
from sims.fantasy_defense.sheet.effect_text import Word, built_in_words, tags_in
from sims.fantasy_defense.sheet.house_rules import rules_in_force
from sims.fantasy_defense.sheet.vocabulary import ORC, WALL
from sims.keys import Refusal, Value

if TYPE_CHECKING:
    from sims.fantasy_defense.abilities.texts import TextReader

HOUSE_RULES = ("rules", "")
"""In the place of a card's faction and name."""

_IMMUNE = Lasting("immune", Who("orc", "this"))


def holder_of(card: Card) -> Sort:
    return cast(Sort, carrier(card))


def as_text(rule: Value) -> str:
    """House rules, which a set-up built in code may have as a list."""
    return "\n".join(map(str, rule)) if isinstance(rule, tuple | list) else str(rule or "")


class Reading:
    """Reads texts with the races, tags, names and keywords of one set-up.

    Every method raises `Refusal` for a text that cannot be read.
    """

    def __init__(self, setup: Setup) -> None:
        self._setup = setup

    def of_card(self, card: Card) -> tuple[Ability, ...]:
        """In the order of its text, with keywords written out. A boss's immunity is left out."""
        abilities = self.of_text(card.text("effect"), holder_of(card), is_boss(card), card.name)
        return tuple(each for each in abilities if each != _IMMUNE) if is_boss(card) else abilities

    def of_house_rules(self) -> tuple[Ability, ...]:
        return self.of_text(self._house_rules, "rule")

    def of_text(
        self, text: str, holder: Holder, on_boss: bool = False, name: str = ""
    ) -> tuple[Ability, ...]:
        if _words_in(text) is None:
            return self.written.read(text, holder, on_boss, name)
        return _of_words(text, holder)

    def tags(self, card: Card) -> frozenset[str]:
        """As a `Label` spells them."""
        return tags_in(card.text("tags"))

    @property
    def is_written(self) -> bool:
        """Whether the sheet or the house rules have anything but the built-in words."""
        cards = (card for card in self._setup.cards if not is_keyword(card))
        texts = (self._house_rules, *(card.text("effect") for card in cards))
        return any(_words_in(text) is None for text in texts)

    @property
    def _house_rules(self) -> str:
        return as_text(rules_in_force(self._setup)["text"]) if self._setup.rules else ""

    @cached_property
    def written(self) -> "TextReader":
        """Only this loads the grammar, which a sheet of built-in words does without."""
        from sims.fantasy_defense.abilities.texts import text_reader

        cards = self._setup.cards
        entries = frozenset(self._entry(card) for card in cards if not is_keyword(card))
        keywords = tuple((card.name, card.text("effect")) for card in cards if is_keyword(card))
        return text_reader(entries, keywords)

    def _entry(self, card: Card) -> Entry:
        race = "" if card.faction in (ORC, WALL) else card.faction
        return Entry(card.name, holder_of(card), race, self.tags(card))


def _words_in(text: str) -> tuple[Word, ...] | None:
    """The built-in words are still that when written as sentences, as in `Draw 1. Once.`"""
    return built_in_words(re.sub(r"\.\s+(?=\w)", "+", text.strip().removesuffix(".")) or text)


@lru_cache(maxsize=4096)
def _of_words(text: str, holder: Holder) -> tuple[Ability, ...]:
    words = _words_in(text) or ()
    if len(words) > MAX_ABILITIES:
        raise Refusal(f"A card can have at most {MAX_ABILITIES} abilities; this has {len(words)}.")
    return tuple(standing_alone(*word, holder) for word in words)
