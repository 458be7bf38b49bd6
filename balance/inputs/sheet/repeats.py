"""Warns of cards that are in a sheet twice: pasted again, or in two versions."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import groupby

from balance.inputs.sheet.grid import rows_named
from sims.cards import Card, CardSet
from sims.wording import listed

Repeat = tuple[Card, str]
"""A card, with the warning about it."""

_FEWEST_IN_BLOCK = 3


def kind_of(card: Card, card_set: CardSet) -> tuple[str, ...]:
    """What stays the same in a new version of a card: its faction, name and choices."""
    choices = (card.text(key.name) for key in card_set.columns if key.kind == "choice")
    return card.faction, card_set.identity(card.name), *choices


def repeats(
    cards: Sequence[Card], card_set: CardSet, table_of: Mapping[tuple[str, int], Hashable]
) -> list[Repeat]:
    """One warning at most for each card. `table_of` tells the tables apart, by `Card.place`."""
    copies = card_set.habits.copies
    played = [card for card in cards if copies and card.number(copies)]
    told: dict[tuple[str, int], Repeat] = {}
    for found in (
        *_blocks(played),
        *_twins(played, copies),
        *_versions(played, card_set, table_of),
        *_namesakes(played, card_set),
    ):
        told.setdefault(found[0].place, found)
    return list(told.values())


def _where(cards: Sequence[Card], seen_from: Card) -> str:
    part = cards[0].part
    return rows_named(c.row for c in cards) + (f" of {part}" * (part not in ("", seen_from.part)))


def _blocks(cards: Sequence[Card]) -> Iterator[Repeat]:
    """Several different rows that come again in the same order."""
    last_at: dict[str, int] = {}
    distances = []
    for at, card in enumerate(cards):
        distances.append(at - last_at.get(repr(card), at))
        last_at[repr(card)] = at
    for distance, run in groupby(range(len(cards)), key=distances.__getitem__):
        places = list(run)
        if min(distance, len(places)) >= _FEWEST_IN_BLOCK:
            where = _where([cards[at - distance] for at in places[:distance]], cards[places[0]])
            message = (
                f"These repeat {where}, so their copies add up. If they were pasted twice, delete "
                "them here. Otherwise give each card one row, with all its copies."
            )
            yield from ((cards[at], message) for at in places)


def _twins(cards: Sequence[Card], copies: str) -> Iterator[Repeat]:
    """Equal rows of one copy each are a way to count; any others were likely pasted twice."""
    twins: dict[str, list[Card]] = {}
    for card in cards:
        twins.setdefault(repr(card), []).append(card)
    for first, *others in twins.values():
        each = first.number(copies)
        if each > 1 or any(card.part != first.part for card in others):
            for card in others:
                message = (
                    f'"{first.name}" is the same as in {_where([first], card)}, so their copies '
                    f"add up to {each * (1 + len(others))}. If it was pasted twice, delete it here."
                )
                yield card, message


def _versions(
    cards: Sequence[Card], card_set: CardSet, table_of: Mapping[tuple[str, int], Hashable]
) -> Iterator[Repeat]:
    earlier: dict[tuple[str, ...], Card] = {}
    for _, run in groupby(cards, key=lambda card: table_of[card.place]):
        kinds = [(kind_of(card, card_set), card) for card in run]
        again = [(earlier[kind], card) for kind, card in kinds if kind in earlier]
        for first, card in again[:1]:
            message = (
                f'An earlier table has these cards too, such as "{first.name}" in '
                f"{_where([first], card)}, and both are played. If one is an old version, take it "
                "out. Otherwise keep all the rows of a card in one table."
            )
            yield from ((later, message) for _, later in again)
        earlier = dict(kinds) | earlier


def _namesakes(cards: Sequence[Card], card_set: CardSet) -> Iterator[Repeat]:
    """Only among the players' cards: enemies of one name often come in several strengths."""
    earliest: dict[tuple[str, ...], Card] = {}
    for card in filter(card_set.pairable, cards):
        first = earliest.setdefault(kind_of(card, card_set), card)
        names = [key.name for key in card_set.columns]
        if differing := [n for n in names if first.values.get(n) != card.values.get(n)]:
            message = (
                f'"{first.name}" is also in {_where([first], card)}, with another '
                f"{listed(differing)}, and both rows are played. If one is an old version, delete "
                "it. If they are different cards, give each its own name."
            )
            yield card, message
