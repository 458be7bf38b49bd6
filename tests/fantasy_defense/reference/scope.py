"""The point of view from which a text is read, and the walls that its words point to."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from tests.fantasy_defense.reference.board import Board
from tests.fantasy_defense.reference.meaning import THIS_WALL, Who
from tests.fantasy_defense.reference.pieces import Card

Seats = tuple[int, ...]


class Scope(NamedTuple):
    holder: Card
    rows: Seats
    piles: Seats
    you: Seats
    here: tuple[int, ...]
    confined: bool = False
    """One player is acting, and keeps to their own row."""
    own_spells: bool = False
    """After `each player may` or `must`, `ready` does not reach the partner's."""
    it: Card | None = None
    target: Card | None = None
    first_orc: Card | None = None
    """The orc that was here as the ability started."""
    discarded: tuple[int, ...] = ()
    destroyed: tuple[int, ...] = ()
    """The defence of each card that the ability has discarded, or destroyed."""
    roll: int = 0
    pierces: bool = False
    printed: bool = False
    """A lasting statement reads printed numbers."""
    supposing: bool = False
    """Nothing is being done: we only ask whether something would change."""

    def of_player(self, seat: int | None) -> Self:
        if seat is None:
            return self
        return self._replace(rows=(seat,), piles=(seat,), you=(seat,), confined=True)


def scope_of(board: Board, holder: Card, printed: bool = False) -> Scope:
    everyone = tuple(board.seats)
    if holder.sort == "rules":
        return Scope(holder, everyone, everyone, everyone, (), printed=printed)
    if holder.sort == "spell":
        return Scope(holder, everyone, holder.id[:1], holder.id[:1], (), printed=printed)
    walls = board.home_of(holder)
    seats = tuple(map(board.owner, walls))
    return Scope(holder, seats, seats, seats, walls, printed=printed)


def scope_in_rows(holder: Card, seats: Seats) -> Scope:
    """For a piece that is at no wall."""
    return Scope(holder, seats, seats, seats, ())


def scope_at(board: Board, card: Card, wall: int, printed: bool = False) -> Scope:
    """For a character that is about to be deployed."""
    seats = (board.owner(wall),)
    return Scope(card, seats, seats, seats, (wall,), printed=printed)


def seats_meant(board: Board, scope: Scope, who: Who, usual: Seats) -> Seats:
    if not who.rows:
        return usual
    return scope.you if who.rows == "your" else tuple(board.seats)


def walls_meant(board: Board, scope: Scope, who: Who) -> list[int]:
    if who.place == "facing":
        return sorted(across for wall in scope.here for across in board.facing(wall))
    rows = seats_meant(board, scope, who, scope.rows)
    walls = _walls_pointed_at(board, scope, who)
    if walls is None:
        return [wall for seat in rows for wall in board.row(seat)]
    walls = list(walls)
    within_reach = [wall for wall in walls if board.owner(wall) in rows]
    return within_reach if within_reach or scope.confined or who.rows else walls


def for_reading(board: Board, scope: Scope, who: Who) -> Scope:
    """A player acts only in their own row, but can read the walls that a text points at."""
    if scope.confined and not walls_meant(board, scope, THIS_WALL if who.pick == "this" else who):
        return scope._replace(confined=False)
    return scope


def _walls_pointed_at(board: Board, scope: Scope, who: Who) -> Iterable[int] | None:
    if who.pick == "its wall" or who.place == "there":
        return board.walls_of(scope.it)
    if who.place == "vacated":
        return board.standing[scope.it].came_from if scope.it in board.standing else ()
    if who.pick in ("this wall", "the orc") or who.place == "here":
        return scope.here
    if who.place in ("adjacent", "beside it"):
        middle = scope.here if who.place == "adjacent" else board.walls_of(scope.it)
        return sorted({near for wall in middle for near in board.neighbours(wall)})
    if who.place in ("left", "right"):
        return [near for wall in scope.here for near in board.to_the_side(wall, who.place)[:1]]
    if who.place in ("anywhere left", "anywhere right", "within"):
        rows = ((wall, board.row(board.owner(wall))) for wall in scope.here)
        return [far for wall, row in rows for far in row if _is_in_range(board, who, wall, far)]
    return None


def _is_in_range(board: Board, who: Who, here: int, wall: int) -> bool:
    if who.place == "within":
        return board.distance(here, wall) <= who.within
    return wall < here if who.place == "anywhere left" else wall > here
