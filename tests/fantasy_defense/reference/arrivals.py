"""Where an orc comes to stand as it is revealed."""

from tests.fantasy_defense.reference.board import Board
from tests.fantasy_defense.reference.meaning import EXTREMES, Lasting
from tests.fantasy_defense.reference.pieces import Card
from tests.fantasy_defense.reference.reading import extremes, holds, named
from tests.fantasy_defense.reference.scope import scope_in_rows
from tests.fantasy_defense.reference.triggers import announce_about

Place = tuple[int, ...]
"""One wall, or the two of a co-op boss."""


def place_for(board: Board, orc: Card, seat: int) -> Place:
    """Where an orc's text and arrow put it, if anywhere. This may roll a die."""
    places = _free_places(board, orc, seat)
    if not places:
        return ()
    for statement in orc.says("arrives at"):
        places = _narrowed(board, orc, statement, places) or places
    return places[0 if orc.side == "left" else -1]


def _free_places(board: Board, orc: Card, seat: int) -> list[Place]:
    if orc.type == "boss":
        return [walls for walls in map(board.column, board.row(0)) if not board.at(walls, "orc")]
    free = [wall for wall, other in enumerate(board.orcs) if other is None]
    return [(wall,) for wall in [wall for wall in free if board.owner(wall) == seat] or free]


def _narrowed(board: Board, orc: Card, statement: Lasting, places: list[Place]) -> list[Place]:
    scope, who = scope_in_rows(orc, tuple(map(board.owner, places[0]))), statement.walls
    if not holds(board, scope._replace(printed=True), statement, ()):
        return []
    free = board.at((wall for place in places for wall in place), "wall")
    tiles = [tile for tile in named(board, scope, who) if tile in free]
    if who.pick in EXTREMES:
        tiles = extremes(board, scope, who, tiles)
    fitting = [place for place in places if any(board.walls[wall] in tiles for wall in place)]
    return [fitting[board.roll(len(fitting))]] if fitting and who.pick == "random" else fitting


def place_orc(board: Board, orc: Card, walls: Place) -> None:
    is_boss = orc.type == "boss"
    board.enter(orc, walls, orc.late_strength if is_boss and board.bosses_placed else orc.strength)
    board.bosses_placed += is_boss
    announce_about(board, "played", orc)
