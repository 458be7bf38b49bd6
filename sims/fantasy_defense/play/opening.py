"""Starting a game with chosen cards in hand. They take the place of cards of the opening draw."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, cast

from sims.compiling.bitset import fill
from sims.fantasy_defense.rules.build import Built
from sims.stepping import Opening


def openings(built: Built) -> list[Opening]:
    races, most = built.pieces.races, int(built.rules["starting_draw"])
    return [
        Opening(
            f"Player {seat + 1} ({race})" if len(races) > 1 else "Your hand",
            most,
            Counter(sorted(_deck(built, seat).values())),
        )
        for seat, race in enumerate(races)
    ]


def holding(built: Built, held: Sequence[Sequence[str]]) -> Built:
    """The same set-up, with these cards on top of each player's deck."""
    forced = []
    for seat, names in enumerate(held):
        for name, count in Counter(names).items():
            forced += [card for card, each in _deck(built, seat).items() if each == name][:count]
    if not forced:
        return built
    rules = cast(Any, built.rules).copy()
    fill(rules["in_opening_hand"], forced)
    return built._replace(rules=rules)


def _deck(built: Built, seat: int) -> dict[int, str]:
    return {
        card: piece.card.name
        for card, piece in enumerate(built.pieces.cards)
        if piece.seat == seat and piece.card.text("type") == "character"
    }
