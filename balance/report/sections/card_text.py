"""A card as its designer knows it: its numbers, its text, and what its ability is worth."""

import math
import re
from collections.abc import Sequence

from balance.analysis.labels import value_words
from balance.analysis.worth import Worth
from sims.cards import Card, CardSet
from sims.game import Game

_COUNT = "count"
"""Taken to count copies even in a game that does not say so."""
_VAGUE = 20
"""A range from this far below 0 up to about 0 tells nothing."""


def printed(game: Game, rows: Sequence[Card]) -> tuple[str, str]:
    """The numbers and the text of one card. A choice that differs between its rows is left out."""
    card_set, numbers, texts = game.cards, [], []
    main_text = next((key for key in card_set.columns if key.kind == "text"), None)
    for key in card_set.columns:
        values = list(dict.fromkeys(row.values.get(key.name) for row in rows))
        values = [value for value in values if value not in (None, "")]
        if key.name in (card_set.habits.copies, _COUNT) or (game.hides_zeros and not any(values)):
            continue
        if not values or not card_set.applies(rows[0], key.name):
            continue
        words = " or ".join(map(value_words, values))
        if key is main_text:
            texts.append(_spelled_out(card_set, rows[0], words))
        elif key.kind == "text":
            texts.append(f"({key.name.replace('_', ' ')}: {words})")
        elif key.kind != "choice":
            numbers.append(f"{key.name.replace('_', ' ')} {words}")
        elif len(values) == 1:
            numbers.append(words if card_set.stand_in else f"{key.name} {words}")
    return ", ".join(numbers), " ".join(texts)


def _spelled_out(card_set: CardSet, card: Card, text: str) -> str:
    """A game's built-in words mean nothing to a publisher. Other text is left alone."""
    words = re.sub("[0-9]+", "N", text).split(" + ")
    if not (card_set.language and all(word in card_set.effects for word in words)):
        return text
    said = card_set.language.said_back([card], {})
    spelled = " ".join(sentence for _, _, sentences in said for sentence in sentences) or text
    for word in (word for word in words if "_" in word):  # One with no sentence of its own.
        spelled = spelled.replace(f"{word}.", card_set.effects[word].partition(" (")[0])
    return spelled


def worth_words(worth: Worth | None) -> tuple[str, str]:
    """As in "about +3" and "+2 to +4". A very wide or open range stands alone."""
    if worth is None:
        return "", ""
    if worth.high == math.inf:
        return (f"over {_signed(math.floor(worth.low))}" if worth.low >= 1 else ""), ""
    if worth.low < -_VAGUE and worth.high > -1:
        return "", ""
    low, high = math.floor(2 * worth.low) / 2, math.ceil(2 * worth.high) / 2
    if high - low > 3:
        low, high = math.floor(low), math.ceil(high)
    span = f"{_signed(low)} to {_signed(high)}"
    if worth.high - worth.low > max(4, 1.5 * abs(worth.value)):
        return span, ""
    middle = round(worth.value) if abs(worth.value) >= 1 else round(2 * worth.value) / 2
    return f"about {_signed(min(max(middle, low), high))}", span


def _signed(strength: float) -> str:
    return f"{strength:+g}".replace("-", "−") if strength else "0"
