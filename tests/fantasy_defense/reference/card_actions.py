"""What an action is made of, and the actions on hands, decks, discards and spells."""

from collections.abc import Callable
from typing import NamedTuple

from tests.fantasy_defense.reference import events
from tests.fantasy_defense.reference.board import Board
from tests.fantasy_defense.reference.meaning import SHORT_FORMS, Step
from tests.fantasy_defense.reference.pieces import Card
from tests.fantasy_defense.reference.reading import Scope, fits, may_play


class Deed(NamedTuple):
    """One step, as it is being done for one player or for the table."""

    step: Step
    scope: Scope
    amount: int
    is_cost: bool = False
    taken: tuple[Card, ...] = ()
    from_wall: int | None = None
    shuffled: tuple[int, ...] = ()
    last_wall: int = -1

    @property
    def seat(self) -> int:
        return self.scope.piles[0]


class Action(NamedTuple):
    """Both take the board and the deed; for a step on pieces, also the piece."""

    would: Callable[..., object]
    do: Callable[..., None]


def always(*_: object) -> bool:
    return True


def any_amount(board: Board, deed: Deed) -> bool:
    return deed.amount > 0


# Cards


def can_draw(board: Board, deed: Deed) -> bool:
    return deed.amount > 0 and board.can_draw(deed.seat)


def count_lost(board: Board, how: str, defence: int) -> None:
    scope = board.resolving.scope
    scope = scope._replace(**{how: (*getattr(scope, how), defence)})
    board.resolving = board.resolving._replace(scope=scope)


def discard_the_top(board: Board, deed: Deed) -> None:
    for _ in board.decks[deed.seat][: deed.amount]:
        card = board.take_top(board.decks[deed.seat])
        board.discards[deed.seat].append(card)
        board.forget(card)
        board.resolving = board.resolving._replace(last_taken=card)
        count_lost(board, "discarded", card.strength)


def look_and_keep(board: Board, deed: Deed) -> None:
    board.refill_deck(deed.seat)
    offer_to_keep(board, deed, len(board.decks[deed.seat][: deed.amount]), deed.step.keep)


def offer_to_keep(board: Board, deed: Deed, seen: int, left: int) -> None:
    deck, kept = board.decks[deed.seat], deed.step.kept
    cards = [card for card in deck[:seen] if not kept or fits(board, deed.scope, kept, card)]
    if cards and kept and kept.pick == "each":
        keep(board, deed, seen, left, cards[0])
    elif cards and left:
        board.ask({("pick", card.id): (keep, deed, seen, left - 1, card) for card in cards})
    elif deed.step.topic == "discards":
        for card in deck[:seen]:
            count_lost(board, "discarded", card.strength)
        board.discards[deed.seat] += deck[:seen]
        board.decks[deed.seat] = deck[seen:]
    else:
        board.decks[deed.seat] = deck[seen:] + deck[:seen]


def keep(board: Board, deed: Deed, seen: int, left: int, card: Card) -> None:
    board.take_out(board.decks[deed.seat], card)
    board.hands[deed.seat].append(card)
    offer_to_keep(board, deed, seen - 1, left)


def lies_in(board: Board, deed: Deed, card: Card, *places: str) -> bool:
    """A card that is described lies where the text says. `this` and `it` may be anywhere."""
    return deed.step.who.pick not in SHORT_FORMS or board.find(card)[0] in places


def take(board: Board, deed: Deed, card: Card) -> int:
    """Take a character from wherever it is, and say whose it is."""
    place, seat = board.find(card)
    if place == "wall":
        events.leave_play(board, card)
    else:
        board.take_out(board.pile(place, seat), card)
        if deed.step.who.pick not in SHORT_FORMS:
            board.forget(card)
        if place == "deck" and seat not in deed.shuffled:
            board.shuffle_deck(seat)
    return seat


def discard(board: Board, deed: Deed, card: Card) -> None:
    board.discards[take(board, deed, card)].append(card)
    count_lost(board, "discarded", card.strength)


def can_return(board: Board, deed: Deed, card: Card) -> bool:
    if board.in_play(card):
        return card not in board.returned
    return lies_in(board, deed, card, "discards")


def return_to_hand(board: Board, deed: Deed, card: Card) -> None:
    if board.in_play(card):
        board.returned.add(card)
    board.hands[take(board, deed, card)].append(card)


def put(board: Board, deed: Deed, card: Card) -> None:
    seat = take(board, deed, card)
    board.decks[seat].insert(0 if deed.step.topic == "top" else len(board.decks[seat]), card)


def shuffle_in(board: Board, deed: Deed, card: Card) -> None:
    seat = take(board, deed, card)
    board.decks[seat].append(card)
    board.shuffle_deck(seat)


def can_ready(board: Board, deed: Deed, spell: Card) -> bool:
    if spell.says("cannot be readied"):
        board.occurred.add("statement cannot be readied")
        return False
    steps = (step for _, one in spell.one_offs for step in one.steps)
    return all(step.who.pick == "this" for step in steps if step.action == "ready")


def ready(board: Board, deed: Deed, spell: Card) -> None:
    board.spent_spells.remove(spell)
    board.ready_spells[spell.id[0]].append(spell)


def spend(board: Board, deed: Deed, spell: Card) -> None:
    board.ready_spells[spell.id[0]].remove(spell)
    board.spent_spells.append(spell)


def can_cast(board: Board, deed: Deed, spell: Card) -> bool:
    return spell in board.ready_spells[spell.id[0]] and may_play(board, spell)


def pass_on(board: Board, deed: Deed, card: Card) -> None:
    board.hands[1 - take(board, deed, card)].append(card)


def reorder_cards(board: Board, deed: Deed, done: int = 0) -> None:
    if len(rest := board.decks[deed.seat][done : deed.amount]) >= 2:
        board.ask({("pick", card.id): (put_next, deed, done, card) for card in rest})


def put_next(board: Board, deed: Deed, done: int, card: Card) -> None:
    board.decks[deed.seat].remove(card)
    board.decks[deed.seat].insert(done, card)
    reorder_cards(board, deed, done + 1)


CARD_ACTIONS = {
    "draw": Action(can_draw, lambda board, deed: board.then((events.draw, deed.seat, deed.amount))),
    "discard": Action(lambda *card: lies_in(*card, "hand"), discard),
    "discard the top": Action(lambda b, deed: b.decks[deed.seat][: deed.amount], discard_the_top),
    "look and keep": Action(can_draw, look_and_keep),
    "return": Action(can_return, return_to_hand),
    "put": Action(lambda *card: lies_in(*card, "wall", "hand", "discards"), put),
    "shuffle": Action(lambda *card: lies_in(*card, "wall", "hand", "discards"), shuffle_in),
    "ready": Action(can_ready, ready),
    "spend": Action(always, spend),
    "cast": Action(can_cast, lambda board, deed, spell: events.cast(board, spell)),
    "pass": Action(lambda board, deed, card: board.box.coop, pass_on),
    "reorder cards": Action(lambda b, deed: b.decks[deed.seat][: deed.amount], reorder_cards),
}
