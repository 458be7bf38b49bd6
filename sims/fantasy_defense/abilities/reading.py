"""The abilities of every card and house rule of a set-up."""

from sims.cards import Card
from sims.engine import Setup
from sims.fantasy_defense.abilities.released import meaning_of
from sims.fantasy_defense.abilities.tree import Ability
from sims.fantasy_defense.sheet.checks import carrier
from sims.fantasy_defense.sheet.vocabulary import effects_in


class Reading:
    """Reads texts with the races, tags, names and keywords of one set-up."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup

    def of_card(self, card: Card) -> tuple[Ability, ...]:
        """In the order of its text, with keywords written out."""
        words = effects_in(card.text("effect"))
        return tuple(meaning_of(*word, carrier(card)) for word in words)  # type: ignore[arg-type]

    def of_house_rules(self) -> tuple[Ability, ...]:
        return ()

    def tags(self, card: Card) -> frozenset[str]:
        """As a `Label` spells them."""
        return frozenset()
