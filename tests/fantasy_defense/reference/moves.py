"""The actions that move pieces, and where a step can take a piece."""

from tests.fantasy_defense.reference import events
from tests.fantasy_defense.reference.board import Board
from tests.fantasy_defense.reference.deeds import Action, Deed, is_exposed
from tests.fantasy_defense.reference.meaning import EXTREMES
from tests.fantasy_defense.reference.permissions import can_move, has_room, may_deploy
from tests.fantasy_defense.reference.pieces import Card
from tests.fantasy_defense.reference.reading import current, extremes, named
from tests.fantasy_defense.reference.scope import Scope


def destinations(board: Board, deed: Deed, piece: Card) -> list[Card]:
    """The walls that a piece could go to, or what it could be swapped with or put under.

    For a co-op boss, a wall of the first row stands for its column.
    """
    to, scope = deed.step.to, _looking_from(board, deed, piece)
    ends = ENDS[deed.step.action](board, deed, scope, piece)
    if to.pick in EXTREMES:
        ends = extremes(board, scope, to, ends)
    if _is_coop_boss(board, piece):
        return board.at(sorted({board.wall_of(tile) % board.width for tile in ends}), "wall")
    return ends


def _is_coop_boss(board: Board, piece: Card) -> bool:
    return len(board.walls_of(piece)) > 1


def _looking_from(board: Board, deed: Deed, piece: Card) -> Scope:
    step = deed.step
    if step.action == "put under":
        return deed.scope
    rows = board.seats if _is_coop_boss(board, piece) else [board.find(piece)[1]]
    scope = deed.scope._replace(rows=tuple(rows), confined=True)
    if step.action != "deploy" and (step.to.other or step.to.is_relative):
        return scope._replace(here=board.walls_of(piece))
    return scope


def _hosts(board: Board, deed: Deed, scope: Scope, card: Card) -> list[Card]:
    hosts = named(board, scope, deed.step.to)
    return [host for host in hosts if host is not card and board.can_be_host(host)]


def _walls_to_deploy_to(board: Board, deed: Deed, scope: Scope, card: Card) -> list[Card]:
    walls = map(board.wall_of, named(board, scope, deed.step.to))
    return board.at([w for w in walls if has_room(board, w) and may_deploy(board, card, w)], "wall")


def _partners(board: Board, deed: Deed, scope: Scope, piece: Card) -> list[Card]:
    if _is_coop_boss(board, piece):
        return []
    return [
        other
        for other in named(board, scope, deed.step.to)
        if is_free(board, deed, other) and not _is_coop_boss(board, other)
        if board.wall_of(other) != board.wall_of(piece)
        if board.seat_of(other) == board.seat_of(piece)
    ]


def _walls_to_move_to(board: Board, deed: Deed, scope: Scope, piece: Card) -> list[Card]:
    step, to, start = deed.step, deed.step.to, board.walls_of(piece)

    def has_orc(wall: int) -> bool:
        return bool(board.at(board.column(wall) if len(start) > 1 else [wall], "orc"))

    if to.place in ("left", "right", "arrow"):
        walls = board.to_the_side(start[0], piece.side if to.place == "arrow" else to.place)
        walls = [wall for wall in walls if not (step.topic == "onward" and has_orc(wall))][:1]
    else:
        walls = [wall for wall in map(board.wall_of, named(board, scope, to)) if wall not in start]
    if piece.sort == "orc":
        return board.at([wall for wall in walls if not has_orc(wall)], "wall")
    return board.at([wall for wall in walls if has_room(board, wall)], "wall")


ENDS = {
    "put under": _hosts,
    "deploy": _walls_to_deploy_to,
    "swap": _partners,
    "move": _walls_to_move_to,
}


def is_free(board: Board, deed: Deed, piece: Card) -> bool:
    return is_exposed(board, deed, piece) and can_move(board, piece)


def can_go(board: Board, deed: Deed, piece: Card) -> bool:
    return is_free(board, deed, piece) and bool(destinations(board, deed, piece))


def move(board: Board, deed: Deed, piece: Card, tile: Card) -> None:
    events.move(board, (piece, board.wall_of(tile)))


def swap(board: Board, deed: Deed, first: Card, second: Card) -> None:
    events.move(board, (first, board.wall_of(second)), (second, board.wall_of(first)))


def has_a_move(board: Board, deed: Deed, card: Card) -> bool:
    return board.in_play(card) and current(board, card, "moves left") > 0


def spend_move(board: Board, deed: Deed, card: Card) -> None:
    board.mark(card, steps=board.standing[card].steps + 1)


def give_extra_moves(board: Board, deed: Deed, card: Card) -> None:
    board.mark(card, steps=board.standing[card].steps - deed.amount)


ACTIONS = {
    "move": Action(can_go, move),
    "swap": Action(can_go, swap),
    "spend move": Action(has_a_move, spend_move),
    "extra move": Action(is_free, give_extra_moves),
}
