"""One step of an ability: for whom it runs, which pieces it takes, and who picks them."""

from collections.abc import Sequence

from tests.fantasy_defense.reference import card_actions, marks, moves, wall_actions
from tests.fantasy_defense.reference.board import Action, Board
from tests.fantasy_defense.reference.deeds import Deed
from tests.fantasy_defense.reference.meaning import EXTREMES, WITHOUT_CHOICE, Moment, Step, Who
from tests.fantasy_defense.reference.pieces import Card
from tests.fantasy_defense.reference.reading import amount_of, extremes, fits, named
from tests.fantasy_defense.reference.scope import Scope, seats_meant, walls_meant
from tests.fantasy_defense.reference.triggers import spend_limit

ACTIONS = card_actions.ACTIONS | marks.ACTIONS | moves.ACTIONS | wall_actions.ACTIONS
FOR_EACH_PLAYER = (
    *("draw", "discard", "discard the top", "look and keep", "reorder cards", "spend", "pass"),
)


def players_of(board: Board, scope: Scope, step: Step) -> Sequence[int | None]:
    """For whom a step runs. None stands for all that the ability reaches, at once."""
    if step.players == "your partner":
        return [seat for seat in board.seats if seat not in scope.piles]
    if step.players:
        return scope.you if step.players == "you" else board.turn_order()
    if step.supply == "your" and len(scope.you) > 1:
        return board.turn_order()
    if step.action in FOR_EACH_PLAYER and len(scope.piles) > 1:
        return board.turn_order()
    return [None]


def begin(board: Board, scope: Scope, step: Step, is_cost: bool) -> tuple[Deed, int]:
    """Work out a step's amount, and how many pieces it takes."""
    amount = 0 if step.amount.of_target else amount_of(board, scope, step.amount)
    count = amount_of(board, scope, step.who.count) if step.who else 0
    return Deed(step, scope, amount, is_cost), count


def candidates(board: Board, deed: Deed) -> list[Card]:
    """The pieces that a step could take now."""
    step, scope, who = deed.step, deed.scope, deed.step.who
    if step.action == "ready" and not scope.own_spells:
        scope = scope._replace(piles=tuple(board.seats))
    pieces = named(board, scope, who)
    if who.turns_up and scope.supposing:
        pieces = [
            card for seat in piles_of(board, deed) for card in may_be_on_top(board, who, seat)
        ]
    elif who.place == "deck" and scope.supposing and board.rules.reshuffle:
        empty = [seat for seat in piles_of(board, deed) if not board.decks[seat]]
        spare = [card for seat in empty for card in board.discards[seat]]
        pieces += [card for card in spare if fits(board, scope, who, card)]
    if deed.from_wall is not None:
        pieces = [piece for piece in pieces if board.wall_of(piece) == deed.from_wall]
    pieces = [piece for piece in pieces if piece not in deed.taken]
    if who.pick in EXTREMES:
        if step.action == "move" and step.to.pick == "this wall":
            pieces = [p for p in pieces if set(board.walls_of(p)).isdisjoint(scope.here)]
        pieces = extremes(board, scope, who, pieces)
    would = ACTIONS[step.action].would
    return [piece for piece in pieces if would(board, deed, piece)]


def may_be_on_top(board: Board, who: Who, seat: int) -> list[Card]:
    top = board.top_of("deck", seat, who.count.times)
    return top if board.known_cards.issuperset(top) else board.decks[seat]


def piles_of(board: Board, deed: Deed) -> Sequence[int]:
    return seats_meant(board, deed.scope, deed.step.who, deed.scope.piles)


# Supposing


def would_change(board: Board, scope: Scope, step: Step) -> bool:
    for seat in players_of(board, scope, step):
        deed, count = begin(board, scope.of_player(seat), step, is_cost=False)
        if (count and _would_take(board, deed)) if step.who else _would(board, deed):
            return True
    return False


def _would(board: Board, deed: Deed) -> bool:
    return bool(ACTIONS[deed.step.action].would(board, deed))


def _would_take(board: Board, deed: Deed) -> bool:
    who = deed.step.who
    walls = walls_meant(board, deed.scope, who) if who.at_each_wall else [None]
    return any(candidates(board, deed._replace(from_wall=wall)) for wall in walls)


def can_pay(board: Board, scope: Scope, cost: Step) -> bool:
    if cost.action == "lose":
        return board.morale > cost.amount.times
    scopes = [scope.of_player(seat) for seat in players_of(board, scope, cost)]
    deeds = [begin(board, one, cost, is_cost=True)[0] for one in scopes]
    if cost.who is None:
        return bool(deeds) and all(_would(board, deed) for deed in deeds)
    needed = cost.who.count.times if cost.who.pick in ("chosen", "random") else 1
    return bool(deeds) and all(len(candidates(board, deed)) >= needed for deed in deeds)


# Doing


def do_step(board: Board, step: Step, is_cost: bool = False) -> None:
    seats = players_of(board, board.resolving.scope, step)
    board.resolving = board.resolving._replace(last_taken=None)
    board.then(*((do_run, step, seat, is_cost) for seat in seats), (end_step, step))


def do_run(board: Board, step: Step, seat: int | None, is_cost: bool) -> None:
    deed, count = begin(board, board.resolving.scope.of_player(seat), step, is_cost)
    if step.who is None:
        if _would(board, deed):
            finish(board, deed)
        return
    if step.who.turns_up:
        board.known_cards.update(named(board, deed.scope, step.who))
    elif step.who.place == "deck":
        for pile in piles_of(board, deed):
            board.refill_deck(pile)
    if step.who.pick in WITHOUT_CHOICE:
        take_each(board, deed, tuple(candidates(board, deed)))
    elif step.who.at_each_wall:
        walls = sorted(walls_meant(board, deed.scope, step.who))
        go_to_next_wall(board, deed._replace(walls_to_come=tuple(walls)))
    else:
        take_next(board, deed, count)


def take_each(board: Board, deed: Deed, pieces: Sequence[Card]) -> None:
    for at, piece in enumerate(pieces):
        if ACTIONS[deed.step.action].would(board, deed, piece):
            board.resolving = board.resolving._replace(last_taken=piece)
            rest = (take_each, after_taking(board, deed, piece), pieces[at + 1 :])
            board.then((act_on, deed, piece), rest)
            return


def go_to_next_wall(board: Board, deed: Deed) -> None:
    if walls := deed.walls_to_come:
        take_next(board, deed._replace(from_wall=walls[0], walls_to_come=walls[1:]), 1)


def take_next(board: Board, deed: Deed, left: int) -> None:
    pieces, pick = candidates(board, deed) if left else [], deed.step.who.pick
    if not pieces:
        go_to_next_wall(board, deed)
    elif pick == "random":
        take_chosen(board, deed, left, pieces[board.roll(len(pieces))])
    elif pick in EXTREMES and len(pieces) == 1:
        take_chosen(board, deed, left, pieces[0])
    else:
        trigger = board.resolving.trigger
        must_start = deed.is_cost or trigger.holder.sort == "spell"
        must_start |= trigger.ability.moment.name == "action"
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
    if deed.step.who.place == "deck":
        deed = deed._replace(shuffled=(*deed.shuffled, board.find(piece)[1]))
    return deed._replace(taken=(*deed.taken, piece))


def end_step(board: Board, step: Step) -> None:
    """The piece that was picked last becomes `it`, unless the ability watches one."""
    trigger, scope, piece = board.resolving
    if step.sets_it and not trigger.watched:
        board.resolving = board.resolving._replace(scope=scope._replace(it=piece))


def act_on(board: Board, deed: Deed, piece: Card) -> None:
    to = deed.step.to
    if to is None:
        finish(board, deed, piece)
        return
    ends = moves.destinations(board, deed, piece)
    if to.pick == "random":
        finish(board, deed, piece, ends[board.roll(len(ends))])
    elif to.pick != "chosen" and len(ends) == 1:
        finish(board, deed, piece, ends[0])
    else:
        board.ask({naming(board, deed.step, end): (finish, deed, piece, end) for end in ends})


def finish(board: Board, deed: Deed, *pieces: Card) -> None:
    """A step changes something, which spends its ability's limit."""
    trigger, step = board.resolving.trigger, deed.step
    spend_limit(board, trigger)
    board.has_acted = True
    note_what_occurred(board, trigger.ability.moment, step, pieces)
    ACTIONS[step.action].do(board, deed, *pieces)


def note_what_occurred(board: Board, moment: Moment, step: Step, pieces: Sequence[Card]) -> None:
    action = f"{step.action} {step.topic}" if step.action in ("rule", "state") else step.action
    board.occurred |= {f"action {action}", f"moment {moment.name}"}
    if moment.watched and moment.watched.pick != "this":
        board.occurred.add(f"moment {moment.watched.sort} {moment.name}")
        if moment.watched.place == "facing":
            board.occurred.add("moment on the facing wall")
        if moment.watched.sort == "spell" and moment.watched.rows == "both":
            board.occurred.add("moment spell played in both rows")
    if step.who and step.who.place == "facing":
        board.occurred.add("action on the facing wall")
    if step.who and (step.who.pick == "top" or step.who.place == "under"):
        board.occurred.add(f"action from {'the top of the ' * (not step.who.host)}{step.who.place}")
    if step.action == "move" and len(board.walls_of(pieces[0])) > 1:
        board.occurred.add("action move a co-op boss")
    if moment.name == "moves" and moment.not_by_ability:
        board.occurred.add("moment moves by itself")
    if moment.player is not None:
        board.occurred.add("moment action for each player")
