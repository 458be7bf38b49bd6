"""Each action of the language: when it would change something, and what it does."""

import math
from collections.abc import Callable
from typing import NamedTuple

from tests.fantasy_defense.reference import events
from tests.fantasy_defense.reference.board import Board
from tests.fantasy_defense.reference.meaning import LARGEST, SHORT_FORMS, SIDES, Step
from tests.fantasy_defense.reference.pieces import Card
from tests.fantasy_defense.reference.reading import (
    Scope,
    about,
    amount_of,
    can_move,
    current,
    fits,
    has_room,
    held,
    is_immune,
    may_play,
    named,
)

MOST_COUNTERS = 999


class Deed(NamedTuple):
    """One step, as it is being done for one player or for the table."""

    step: Step
    scope: Scope
    amount: int
    is_cost: bool = False
    taken: tuple[Card, ...] = ()
    from_wall: int | None = None
    shuffled: tuple[int, ...] = ()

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


def count_discard(board: Board) -> None:
    scope = board.resolving.scope
    board.resolving = board.resolving._replace(scope=scope._replace(discarded=scope.discarded + 1))


def discard_the_top(board: Board, deed: Deed) -> None:
    for _ in board.decks[deed.seat][: deed.amount]:
        card = board.take_top(board.decks[deed.seat])
        board.discards[deed.seat].append(card)
        board.forget(card)
        board.resolving = board.resolving._replace(last_taken=card)
        count_discard(board)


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
    count_discard(board)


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


def can_deploy(board: Board, deed: Deed, card: Card) -> bool:
    return lies_in(board, deed, card, "hand", "discards") and bool(destinations(board, deed, card))


def deploy(board: Board, deed: Deed, card: Card, tile: Card) -> None:
    take(board, deed, card)
    events.play(board, card, board.wall_of(tile))


def can_ready(board: Board, deed: Deed, spell: Card) -> bool:
    if spell.says("cannot be readied"):
        board.occurred.add("statement cannot be readied")
        return False
    return all(step.action != "ready" for _, one in spell.one_offs for step in one.steps)


def ready(board: Board, deed: Deed, spell: Card) -> None:
    board.spent_spells.remove(spell)
    board.ready_spells[spell.id[0]].append(spell)


def spend(board: Board, deed: Deed, spell: Card) -> None:
    board.ready_spells[spell.id[0]].remove(spell)
    board.spent_spells.append(spell)


def choose(board: Board, deed: Deed, piece: Card) -> None:
    """Where there was no `here`, it is the chosen piece's wall."""
    scope, walls = board.resolving.scope, board.standing[piece].walls
    if not scope.here:
        scope = scope._replace(here=walls, first_orc=next(iter(board.at(walls, "orc")), None))
        board.resolving = board.resolving._replace(scope=scope)


def spare(board: Board, deed: Deed) -> None:
    board.no_casualties = True


def lose_the_game(board: Board, deed: Deed) -> None:
    board.morale = 0
    board.end("lost")


# Walls


def destinations(board: Board, deed: Deed, piece: Card) -> list[Card]:
    """The walls that a piece could go to, or the orcs that it could be swapped with."""
    step, scope = deed.step, deed.scope
    if step.action == "deploy":
        tiles = named(board, scope._replace(rows=(board.find(piece)[1],)), step.to)
        walls = [board.wall_of(tile) for tile in tiles]
        return board.at(
            [w for w in walls if has_room(board, w) and may_play(board, piece, w)], "wall"
        )
    start = board.wall_of(piece)
    here = (start,) if step.to.other or step.to.place in ("adjacent", *SIDES) else scope.here
    found = named(board, scope._replace(rows=(board.owner(start),), here=here), step.to)
    if step.action == "swap":
        return [
            orc
            for orc in found
            if orc is not piece
            and is_free(board, deed, orc)
            and board.owner(board.wall_of(orc)) == board.owner(start)
        ]
    walls = [board.wall_of(tile) for tile in found if board.wall_of(tile) != start]
    if piece.sort == "orc":
        return board.at([wall for wall in walls if not board.orcs[wall]], "wall")
    return board.at([wall for wall in walls if has_room(board, wall)], "wall")


def is_exposed(board: Board, deed: Deed, piece: Card) -> bool:
    return board.in_play(piece) and not is_immune(board, piece, deed.scope.holder)


def is_free(board: Board, deed: Deed, piece: Card) -> bool:
    return is_exposed(board, deed, piece) and can_move(board, piece)


def can_go(board: Board, deed: Deed, piece: Card) -> bool:
    return is_free(board, deed, piece) and bool(destinations(board, deed, piece))


def swap(board: Board, deed: Deed, first: Card, second: Card) -> None:
    places = board.standing[first].walls, board.standing[second].walls
    board.set_down(first, places[1])
    board.set_down(second, places[0])
    events.announce_about(board, "moves", first)
    events.announce_about(board, "moves", second)


def can_shield(board: Board, deed: Deed, piece: Card) -> bool:
    orc = board.orcs[board.wall_of(piece)] if board.in_play(piece) else None
    if orc is None or board.standing[orc].shielded:
        return False
    if orc.type == "boss":
        return board.rules.shield_stops_boss
    return not about(board, orc, "immune") and not is_immune(board, orc, deed.scope.holder)


def shield(board: Board, deed: Deed, piece: Card) -> None:
    board.mark(board.orcs[board.wall_of(piece)], shielded=True)


def can_prevent(board: Board, deed: Deed, tile: Card) -> bool:
    return deed.amount > 0 and board.prevented.get(board.wall_of(tile)) != math.inf


def prevent(board: Board, deed: Deed, tile: Card) -> None:
    wall, more = board.wall_of(tile), math.inf if deed.step.topic == "all" else deed.amount
    board.prevented[wall] = board.prevented.get(wall, 0) + more


# Orcs


def repel(board: Board, deed: Deed, orc: Card) -> None:
    events.leave_play(board, orc)
    board.orc_deck.insert(0, orc)


def weakening(loss: Callable[[int], int]) -> Action:
    def would(board: Board, deed: Deed, orc: Card) -> bool:
        return is_exposed(board, deed, orc) and loss(current(board, orc, "attack")) > 0

    def do(board: Board, deed: Deed, orc: Card) -> None:
        lost = board.standing[orc].attack_lost + loss(current(board, orc, "attack"))
        board.mark(orc, attack_lost=lost)

    return Action(would, do)


def can_reveal(board: Board, deed: Deed) -> bool:
    return bool(deed.amount and board.orc_deck) and (board.battles_begun or not all(board.orcs))


def reveal(board: Board, deed: Deed) -> None:
    if board.battles_begun:
        _add(board.next_rule_changes, ("orcs per round", None), deed.amount)
        return
    seat = deed.seat if len(deed.scope.piles) == 1 else board.invaded_row
    for _ in range(deed.amount):
        if not board.orc_deck or all(board.orcs):
            return
        board.known_orcs.add(board.orc_deck[0])
        if not (walls := events.free_walls(board, board.orc_deck[0], seat)):
            return
        events.place_orc(board, board.take_top(board.orc_deck), walls)


def can_look(board: Board, deed: Deed) -> bool:
    return not board.known_orcs.issuperset(board.orc_deck[: deed.amount])


def look(board: Board, deed: Deed) -> None:
    board.known_orcs.update(board.orc_deck[: deed.amount])


def can_reorder(board: Board, deed: Deed) -> bool:
    return can_look(board, deed) or len(board.orc_deck[: deed.amount]) >= 2


def reorder(board: Board, deed: Deed, done: int = 0) -> None:
    look(board, deed)
    if len(rest := board.orc_deck[done : deed.amount]) >= 2:
        board.ask({("next", orc.id): (name_next, deed, done, orc) for orc in rest})


def name_next(board: Board, deed: Deed, done: int, orc: Card) -> None:
    board.orc_deck.remove(orc)
    board.orc_deck.insert(done, orc)
    reorder(board, deed, done + 1)


# Numbers


def can_mark(board: Board, deed: Deed, piece: Card) -> bool:
    return (deed.amount > 0 or deed.step.amount.of_target) and is_exposed(board, deed, piece)


def give(board: Board, deed: Deed, piece: Card) -> None:
    step, amount = deed.step, deed.amount
    if step.amount.of_target:
        amount = amount_of(board, deed.scope._replace(target=piece), step.amount)
    field = "brief_changes" if step.lasts else "changes"
    changes = dict(getattr(board.standing[piece], field))
    _add(changes, "base" if piece.sort == "wall" else step.topic, step.sign * amount)
    board.mark(piece, **{field: changes})


def add_counters(board: Board, deed: Deed, piece: Card) -> None:
    board.mark(piece, counters=min(MOST_COUNTERS, board.standing[piece].counters + deed.amount))


def can_remove(board: Board, deed: Deed, piece: Card) -> bool:
    least = deed.amount if deed.is_cost else 1
    return can_mark(board, deed, piece) and board.standing[piece].counters >= least


def remove_counters(board: Board, deed: Deed, piece: Card) -> None:
    board.mark(piece, counters=max(0, board.standing[piece].counters - deed.amount))


def change_rule(board: Board, deed: Deed) -> None:
    """A change is kept by wall. A player's is read at the first wall of the row."""
    step, scope = deed.step, deed.scope
    seats = scope.piles if step.topic in ("draw", "hand limit") else scope.rows
    here = [wall for wall in scope.here if board.owner(wall) in seats]
    walls = {"orcs per round": [None], "casualties here": here}.get(
        step.topic, [wall for seat in seats for wall in board.row(seat)]
    )
    changes = board.rule_changes if step.lasts == "this round" else board.next_rule_changes
    for wall in walls:
        _add(changes, (step.topic.removesuffix(" here"), wall), step.sign * deed.amount)


def _add(sums: dict, key: object, change: int) -> None:
    sums[key] = held(sums.get(key, 0) + change, -LARGEST)


ACTIONS = {
    "draw": Action(can_draw, lambda board, deed: board.then((events.draw, deed.seat, deed.amount))),
    "discard": Action(lambda *card: lies_in(*card, "hand"), discard),
    "discard the top": Action(lambda b, deed: b.decks[deed.seat][: deed.amount], discard_the_top),
    "look and keep": Action(can_draw, look_and_keep),
    "destroy": Action(is_exposed, lambda board, deed, card: events.fall(board, card)),
    "return": Action(can_return, return_to_hand),
    "put": Action(lambda *card: lies_in(*card, "wall", "hand", "discards"), put),
    "deploy": Action(can_deploy, deploy),
    "ready": Action(can_ready, ready),
    "spend": Action(always, spend),
    "choose": Action(is_exposed, choose),
    "spare": Action(lambda board, deed: not board.no_casualties, spare),
    "rescue": Action(always, always),
    "move": Action(can_go, lambda b, deed, piece, tile: events.move(b, piece, b.wall_of(tile))),
    "shield": Action(can_shield, shield),
    "prevent": Action(can_prevent, prevent),
    "kill": Action(is_exposed, lambda board, deed, orc: events.kill(board, orc)),
    "repel": Action(is_exposed, repel),
    "halve": weakening(lambda attack: attack - attack // 2),
    "round down": weakening(lambda attack: attack % 10),
    "swap": Action(can_go, swap),
    "reveal": Action(can_reveal, reveal),
    "look at orcs": Action(can_look, look),
    "reorder": Action(can_reorder, reorder),
    "gain": Action(
        lambda board, deed: deed.amount and board.morale < board.rules.morale,
        lambda board, deed: events.change_morale(board, deed.amount),
    ),
    "lose": Action(any_amount, lambda board, deed: events.change_morale(board, -deed.amount)),
    "give": Action(can_mark, give),
    "add": Action(can_mark, add_counters),
    "remove": Action(can_remove, remove_counters),
    "win the game": Action(always, lambda board, deed: board.end("won")),
    "lose the game": Action(always, lose_the_game),
    "rule": Action(any_amount, change_rule),
}
