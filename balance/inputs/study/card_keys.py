"""How a study names a card and its numbers, as in `cards.Pirate.number1`."""

from collections import Counter
from collections.abc import Sequence

from balance.inputs.study.text_numbers import number_in
from sims.cards import Card, CardSet


def study_names(card_set: CardSet, cards: Sequence[Card]) -> dict[tuple[str, str], str]:
    """By faction and name: what a study calls each card."""
    distinct = {(card.faction, card.name): card_set.identity(card.name) for card in cards}
    uses = Counter(distinct.values())
    return {
        (faction, name): name if uses[identity] == 1 else f"{faction}/{name}"
        for (faction, name), identity in distinct.items()
    }


def number_columns(card_set: CardSet, card: Card) -> dict[str, str]:
    """Where a study can set a whole number on this card, each with its name in words."""
    if card_set.stand_in and not card.row:  # It is not from the sheet.
        return {}
    columns = {
        key.name: key.name.replace("_", " ")
        for key in card_set.columns
        if key.kind == "whole" and card_set.applies(card, key.name)
    }
    if language := card_set.language:
        text = card.text(language.column)
        for place, _ in enumerate(language.numerals(text), 1):
            columns[f"number{place}"] = str(number_in(language, text, place))
    return columns
