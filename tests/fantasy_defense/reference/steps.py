"""One step of an ability: for whom it runs, which pieces it takes, and who picks them."""

from collections.abc import Sequence

from tests.fantasy_defense.reference.actions import ACTIONS, destinations
from tests.fantasy_defense.reference.board import Action, Board
from tests.fantasy_defense.reference.card_actions import Deed
from tests.fantasy_defense.reference.events import spend_limit
from tests.fantasy_defense.reference.meaning import SHORT_FORMS, Step
from tests.fantasy_defense.reference.pieces import Card
from tests.fantasy_defense.reference.reading import (
    Scope,
    amount_of,
    extremes,
    fits,
    in_order,
    named,
)

FOR_EACH_PLAYER = (
    "draw",
    "discard",
    "discard the top",
    "look and keep",
    "spend",
    "pass",
    "reorder cards",
)
WITHOUT_CHOICE = ("each", *SHORT_FORMS)
EXTREMES = ("strongest", "weakest")

Reach = tuple[tuple[int, ...], tuple[int, ...]]


def reaches(board: Board, scope: Scope, step: Step) -> list[Reach]:
    """The rows and piles of each run of a step."""
    if step.players == "your partner":
        return [((seat,), (seat,)) for seat in board.seats if seat not in scope.piles]
    if step.players == "you":
        return [(scope.yours, scope.yours)]
    if step.players or (step.action in FOR_EACH_PLAYER and len(scope.piles) > 1):
        return [((seat,), (seat,)) for seat in board.turn_order()]
    return [(scope.rows, scope.piles)]


def begin(board: Board, scope: Scope, step: Step, reach: Reach, is_cost: bool) -> tuple[Deed, int]:
    """Work out a step's amount, and how many pieces it takes."""
    scope = scope._replace(rows=reach[0], piles=reach[1])
    amount = 0 if step.amount.of_target else amount_of(board, scope, step.amount)
    count = amount_of(board, scope, step.who.count) if step.who else 0
    is_at_each_wall = step.who and step.who.at_each_wall
    return Deed(step, scope, amount, is_cost), len(board.walls) if is_at_each_wall else count


def candidates(board: Board, deed: Deed) -> list[Card]:
    """The pieces that a step could take now."""
    step, scope, who = deed.step, deed.scope, deed.step.who
    if step.action == "ready" and who.pick == "this":
        pieces = [spell for spell in board.spent_spells if spell is scope.holder]
    elif step.action == "ready":
        owners = scope.yours if who.rows else board.seats
        spent = (spell for spell in board.spent_spells if spell.id[0] in owners)
        pieces = in_order(board, [spell for spell in spent if fits(board, scope, who, spell)])
    else:
        pieces = named(board, scope, who)
    if who.place == "deck" and scope.supposing and board.rules.reshuffle:
        piles = scope.yours if who.rows else scope.piles
        spare = [card for s in piles if not board.decks[s] for card in board.discards[s]]
        pieces += [card for card in spare if fits(board, scope, who, card)]
    if who.pick in EXTREMES:
        if step.action == "move" and step.to.pick == "this wall":
            pieces = [p for p in pieces if set(board.standing[p].walls).isdisjoint(scope.here)]
        groups = by_wall(board, pieces) if who.at_each_wall else [pieces]
        pieces = [piece for group in groups for piece in extremes(board, scope, who, group)]
    if deed.from_wall is not None:
        pieces = [piece for piece in pieces if board.wall_of(piece) == deed.from_wall]
    would = ACTIONS[step.action].would
    pieces = [piece for piece in pieces if piece not in deed.taken and would(board, deed, piece)]
    if who.at_each_wall:
        later = [piece for piece in pieces if board.wall_of(piece) > deed.last_wall]
        return next(iter(by_wall(board, later)), [])
    return pieces


def by_wall(board: Board, cards: Sequence[Card]) -> list[list[Card]]:
    walls = sorted({board.wall_of(card) for card in cards})
    return [[card for card in cards if board.wall_of(card) == wall] for wall in walls]


# Supposing


def would_change(board: Board, scope: Scope, step: Step) -> bool:
    for reach in reaches(board, scope, step):
        deed, count = begin(board, scope, step, reach, is_cost=False)
        if (count and candidates(board, deed)) if step.who else _would(board, deed):
            return True
    return False


def _would(board: Board, deed: Deed) -> bool:
    return bool(ACTIONS[deed.step.action].would(board, deed))


def can_pay(board: Board, scope: Scope, cost: Step) -> bool:
    if cost.action == "lose":
        return board.morale > cost.amount.times
    needed = cost.who.count.times if cost.who.pick in ("chosen", "random") else 1
    deeds = [begin(board, scope, cost, reach, True)[0] for reach in reaches(board, scope, cost)]
    return bool(deeds) and all(len(candidates(board, deed)) >= needed for deed in deeds)


# Doing


def do_step(board: Board, step: Step, is_cost: bool = False) -> None:
    runs = reaches(board, board.resolving.scope, step)
    board.resolving = board.resolving._replace(last_taken=None)
    board.then(*((do_run, step, reach, is_cost) for reach in runs), (end_step, step))


def do_run(board: Board, step: Step, reach: Reach, is_cost: bool) -> None:
    deed, count = begin(board, board.resolving.scope, step, reach, is_cost)
    if step.who is None:
        if _would(board, deed):
            note_change(board, step)
            ACTIONS[step.action].do(board, deed)
        return
    if step.who.place == "deck":
        for seat in deed.scope.piles:
            board.refill_deck(seat)
    if step.who.pick in WITHOUT_CHOICE:
        take_each(board, deed, tuple(candidates(board, deed)))
    else:
        take_next(board, deed, count)


def take_each(board: Board, deed: Deed, pieces: Sequence[Card]) -> None:
    for at, piece in enumerate(pieces):
        if ACTIONS[deed.step.action].would(board, deed, piece):
            rest = (take_each, after_taking(board, deed, piece), pieces[at + 1 :])
            board.then((act_on, deed, piece), rest)
            return


def take_next(board: Board, deed: Deed, left: int) -> None:
    pieces, pick = candidates(board, deed) if left else [], deed.step.who.pick
    if pieces and pick == "random":
        take_chosen(board, deed, left, pieces[board.roll(len(pieces))])
    elif pick in EXTREMES and len(pieces) == 1:
        take_chosen(board, deed, left, pieces[0])
    else:
        trigger = board.resolving.trigger
        must_start = deed.is_cost or trigger.holder.sort == "spell"
        must_start |= trigger.ability.moment == "action"
        board.ask(
            {naming(board, deed.step, piece): (take_chosen, deed, left, piece) for piece in pieces},
            may_stop=pick == "up to" and bool(deed.taken or not must_start),
        )


def naming(board: Board, step: Step, piece: Card) -> Action:
    if piece.sort in ("orc", "wall"):
        return "wall", board.wall_of(piece)
    return "discard" if step.action == "discard" else "pick", piece.id


def take_chosen(board: Board, deed: Deed, left: int, piece: Card) -> None:
    board.resolving = board.resolving._replace(last_taken=piece)
    board.then((act_on, deed, piece), (take_next, after_taking(board, deed, piece), left - 1))


def after_taking(board: Board, deed: Deed, piece: Card) -> Deed:
    if deed.step.who.place == "one wall":
        deed = deed._replace(from_wall=board.wall_of(piece))
    if deed.step.who.at_each_wall:
        deed = deed._replace(last_wall=board.wall_of(piece))
    if deed.step.who.place == "deck":
        deed = deed._replace(shuffled=(*deed.shuffled, board.find(piece)[1]))
    return deed._replace(taken=(*deed.taken, piece))


def end_step(board: Board, step: Step) -> None:
    """The piece that was picked last becomes `it`, unless the ability watches one."""
    trigger, scope, piece = board.resolving
    if step.names_it and not trigger.watched:
        scope = scope._replace(it=piece)
        board.resolving = board.resolving._replace(scope=scope)


def act_on(board: Board, deed: Deed, piece: Card) -> None:
    to = deed.step.to
    if to is None:
        finish(board, deed, piece)
        return
    ends = destinations(board, deed, piece)
    if to.pick in EXTREMES:
        ends = extremes(board, deed.scope, to, ends)
    if to.pick == "random":
        finish(board, deed, piece, ends[board.roll(len(ends))])
    elif to.pick != "chosen" and len(ends) == 1:
        finish(board, deed, piece, ends[0])
    else:
        board.ask({naming(board, deed.step, end): (finish, deed, piece, end) for end in ends})


def finish(board: Board, deed: Deed, *pieces: Card) -> None:
    note_change(board, deed.step)
    ACTIONS[deed.step.action].do(board, deed, *pieces)


def note_change(board: Board, step: Step) -> None:
    """A step is about to change something, which spends its ability's limit."""
    trigger = board.resolving.trigger
    ability = trigger.ability
    spend_limit(board, trigger)
    action = f"rule {step.topic}" if step.action == "rule" else step.action
    board.occurred |= {f"action {action}", f"moment {ability.moment}"}
    if ability.watched and ability.watched.pick != "this":
        board.occurred.add(f"moment {ability.watched.sort} {ability.moment}")
