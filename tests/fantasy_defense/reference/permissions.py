"""What the lasting statements allow: where a card may go, and when it may be played."""

from collections.abc import Sequence

from tests.fantasy_defense.reference.board import Board
from tests.fantasy_defense.reference.pieces import Card
from tests.fantasy_defense.reference.reading import (
    about,
    all_hold,
    fits,
    holds,
    is_lost,
    is_so,
    points_of_view,
    reaches_wall,
    reaching,
)
from tests.fantasy_defense.reference.scope import Scope, scope_at, scope_of


def has_room(board: Board, wall: int) -> bool:
    limits = about(board, board.walls[wall], "holds at most")
    return all(len(board.characters[wall]) < limit.amount.times for limit, _ in limits)


def can_move(board: Board, piece: Card) -> bool:
    return not is_so(board, piece, "cannot move")


def within_a_move(board: Board, card: Card) -> Sequence[int]:
    start = board.wall_of(card)
    if is_so(board, card, "can move to any wall"):
        return [wall for wall in board.row(board.owner(start)) if wall != start]
    return board.neighbours(start)


def may_deploy(board: Board, card: Card, wall: int) -> bool:
    for holder, ban in board.statements_on("cannot be deployed"):
        if is_lost(board, holder, ban.topic):
            continue
        for reach, scope in points_of_view(board, holder, ban):
            applies = reaches_wall(board, reach, ban, wall) and fits(board, scope, ban.who, card)
            if applies and holds(board, scope, ban, (wall,)):
                return False
    return not card.says("play only if") or _may_play(board, scope_at(board, card, wall, True))


def may_cast(board: Board, spell: Card) -> bool:
    seat = spell.id[0]
    return (
        spell in board.ready_spells[seat]
        and not reaching(board, "spells cannot be cast", board.row(seat)[0])
        and _may_play(board, scope_of(board, spell, printed=True))
    )


def _may_play(board: Board, scope: Scope) -> bool:
    if all(all_hold(board, scope, one.conditions) for one in scope.holder.says("play only if")):
        return True
    board.occurred.add("statement play only if")
    return False


def may_gain_morale(board: Board) -> bool:
    return board.morale < board.rules.morale and not reaching(
        board, "morale cannot be gained", None
    )
