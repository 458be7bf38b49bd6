"""The actions on cards and piles: when each would change something, and what it does."""

from collections.abc import Callable

from tests.fantasy_defense.reference import events
from tests.fantasy_defense.reference.board import Board
from tests.fantasy_defense.reference.deeds import Action, Deed, always, is_exposed, remember
from tests.fantasy_defense.reference.meaning import PILES, SHORT_FORMS
from tests.fantasy_defense.reference.moves import destinations
from tests.fantasy_defense.reference.permissions import may_cast
from tests.fantasy_defense.reference.pieces import Card
from tests.fantasy_defense.reference.reading import current, fits
from tests.fantasy_defense.reference.triggers import in_order, set_off, when_played

# The top of the deck


def can_draw(board: Board, deed: Deed) -> bool:
    return deed.amount > 0 and board.can_draw(deed.seat)


def top_cards(board: Board, deed: Deed) -> list[Card]:
    return board.decks[deed.seat][: deed.amount]


def pick_out(board: Board, pile: list[Card], card: Card) -> None:
    """A card that is picked out of a pile is read as printed from then on."""
    board.take_out(pile, card)
    board.forget(card)


def put_in_discards(board: Board, seat: int, card: Card) -> None:
    board.discards[seat].append(card)
    count_as_discarded(board, card)


def count_as_discarded(board: Board, card: Card) -> None:
    remember(board, discarded=(*board.resolving.scope.discarded, card.strength))


def discard_the_top(board: Board, deed: Deed) -> None:
    for card in top_cards(board, deed):
        pick_out(board, board.decks[deed.seat], card)
        put_in_discards(board, deed.seat, card)
        board.resolving = board.resolving._replace(last_taken=card)


def look_and_keep(board: Board, deed: Deed) -> None:
    board.refill_deck(deed.seat)
    seen, who = tuple(top_cards(board, deed)), deed.step.keep
    offer_to_keep(board, deed, seen, len(seen) if who.pick == "each" else who.count.times)


def offer_to_keep(board: Board, deed: Deed, seen: tuple[Card, ...], left: int) -> None:
    who, deck = deed.step.keep, board.decks[deed.seat]
    wanted = [card for card in seen if fits(board, deed.scope, who, card)] if left else []
    if wanted and who.pick == "each":
        keep(board, deed, seen, left, wanted[0])
    elif wanted:
        board.ask({("pick", card.id): (keep, deed, seen, left, card) for card in wanted})
    else:
        for card in seen:
            deck.remove(card)
            if deed.step.topic == "discard":
                put_in_discards(board, deed.seat, card)
            else:
                deck.append(card)
                board.known_cards.add(card)


def keep(board: Board, deed: Deed, seen: tuple[Card, ...], left: int, card: Card) -> None:
    pick_out(board, board.decks[deed.seat], card)
    board.hands[deed.seat].append(card)
    offer_to_keep(board, deed, tuple(other for other in seen if other is not card), left - 1)


def reorder(board: Board, deed: Deed, done: int = 0) -> None:
    board.known_cards.update(top_cards(board, deed))
    if len(rest := top_cards(board, deed)[done:]) >= 2:
        board.ask({("pick", card.id): (name_next, deed, done, card) for card in rest})


def name_next(board: Board, deed: Deed, done: int, card: Card) -> None:
    board.decks[deed.seat].remove(card)
    board.decks[deed.seat].insert(done, card)
    reorder(board, deed, done + 1)


# Characters, wherever they are


def lying_in(*places: str) -> Callable[[Board, Deed, Card], bool]:
    """A card that is described lies where the text says. `this` and `it` may be anywhere."""

    def would(board: Board, deed: Deed, card: Card) -> bool:
        return deed.step.who.pick not in SHORT_FORMS or board.find(card)[0] in places

    return would


def take(board: Board, deed: Deed, card: Card) -> int:
    """Take a character from wherever it is, and say whose it is."""
    (place, seat), who = board.find(card), deed.step.who
    if place == "wall":
        events.leave_play(board, card)
    elif who.place in PILES and who.pick not in SHORT_FORMS:
        pick_out(board, board.pile(place, seat), card)
    else:
        board.take_out(board.pile(place, seat), card)
    if place == "deck" and who.pick != "top" and seat not in deed.shuffled:
        board.shuffle_deck(seat)
    return seat


def discard(board: Board, deed: Deed, card: Card) -> None:
    seat = take(board, deed, card)
    if deed.step.who.place == "under":
        board.discards[seat].append(card)
    else:
        events.discard_from_hand(board, card, seat)
    count_as_discarded(board, card)


def pass_on(board: Board, deed: Deed, card: Card) -> None:
    events.hand_over(board, card, take(board, deed, card))


def swap_hands(board: Board, deed: Deed) -> None:
    board.hands.reverse()


def can_put_under(board: Board, deed: Deed, card: Card) -> bool:
    is_at_hand = lying_in("wall", "hand", "discards")(board, deed, card)
    return is_at_hand and bool(destinations(board, deed, card))


def put_under(board: Board, deed: Deed, card: Card, host: Card) -> None:
    board.under[take(board, deed, card)].append(card)
    board.hosts[card] = host


def can_save(board: Board, deed: Deed, card: Card) -> bool:
    return board.find(card)[0] == "discards" and bool(board.walls_of(card))


def save(board: Board, deed: Deed, card: Card) -> None:
    take(board, deed, card)
    board.put_back(card)


def destroy(board: Board, deed: Deed, card: Card) -> None:
    remember(board, destroyed=(*board.resolving.scope.destroyed, current(board, card, "defence")))
    events.fall(board, card)


def can_return(board: Board, deed: Deed, card: Card) -> bool:
    if board.in_play(card):
        return card not in board.returned
    return lying_in("discards")(board, deed, card)


def return_to_hand(board: Board, deed: Deed, card: Card) -> None:
    if board.in_play(card):
        board.returned.add(card)
    board.hands[take(board, deed, card)].append(card)


def put(board: Board, deed: Deed, card: Card) -> None:
    seat = take(board, deed, card)
    board.decks[seat].insert(0 if deed.step.topic == "top" else len(board.decks[seat]), card)
    board.known_cards.add(card)
    if deed.step.action == "shuffle":
        board.shuffle_deck(seat)


def can_deploy(board: Board, deed: Deed, card: Card) -> bool:
    is_at_hand = lying_in("hand", "discards")(board, deed, card)
    return is_at_hand and bool(destinations(board, deed, card))


def deploy(board: Board, deed: Deed, card: Card, tile: Card) -> None:
    take(board, deed, card)
    if deed.step.topic == "unplayed":
        board.enter(card, board.walls_of(tile), card.strength)
        board.occurred.add("action deploy without playing")
    else:
        events.play(board, card, board.wall_of(tile))


def can_repeat(board: Board, deed: Deed, card: Card) -> bool:
    repeats = any(step.action == "repeat" for _, one in card.one_offs for step in one.steps)
    return board.in_play(card) and not repeats and bool(when_played(board, card))


def repeat(board: Board, deed: Deed, card: Card) -> None:
    set_off(board, in_order(board, when_played(board, card)))


def can_banish(board: Board, deed: Deed, piece: Card) -> bool:
    would = is_exposed if piece.sort == "orc" else lying_in("wall", "hand", "discards")
    return would(board, deed, piece)


def banish(board: Board, deed: Deed, piece: Card) -> None:
    """Remove a character or an orc from the game."""
    if piece.sort == "orc":
        events.leave_play(board, piece)
        events.win_if_no_orc_is_left(board)
    else:
        board.removed[piece] = take(board, deed, piece)


# Spells


def can_ready(board: Board, deed: Deed, spell: Card) -> bool:
    if spell not in board.spent_spells[spell.id[0]]:
        return False
    if spell.says("cannot be readied"):
        board.occurred.add("statement cannot be readied")
        return False
    steps = (step for _, one in spell.one_offs for step in one.steps)
    return all(step.action != "ready" or step.who.pick == "this" for step in steps)


def ready(board: Board, deed: Deed, spell: Card) -> None:
    board.spent_spells[spell.id[0]].remove(spell)
    board.ready_spells[spell.id[0]].append(spell)


ACTIONS = {
    "draw": Action(can_draw, lambda board, deed: board.then((events.draw, deed.seat, deed.amount))),
    "discard the top": Action(top_cards, discard_the_top),
    "look and keep": Action(can_draw, look_and_keep),
    "reorder cards": Action(top_cards, reorder),
    "discard": Action(lying_in("hand"), discard),
    "pass": Action(lambda board, *card: board.box.coop and lying_in("hand")(board, *card), pass_on),
    "swap hands": Action(lambda board, _: board.box.coop and any(board.hands), swap_hands),
    "put under": Action(can_put_under, put_under),
    "save": Action(can_save, save),
    "destroy": Action(is_exposed, destroy),
    "return": Action(can_return, return_to_hand),
    "put": Action(lying_in("wall", "hand", "discards"), put),
    "shuffle": Action(lying_in("wall", "hand", "discards"), put),
    "deploy": Action(can_deploy, deploy),
    "repeat": Action(can_repeat, repeat),
    "banish": Action(can_banish, banish),
    "ready": Action(can_ready, ready),
    "spend": Action(always, lambda board, _, spell: events.spend(board, spell)),
    "cast": Action(
        lambda board, _, spell: may_cast(board, spell),
        lambda board, _, spell: events.cast(board, spell),
    ),
}
