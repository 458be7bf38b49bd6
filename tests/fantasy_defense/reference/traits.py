"""What can be said of a piece from where it stands, or last stood, and from what it has done."""

from collections.abc import Callable

from tests.fantasy_defense.reference.board import Board, Standing
from tests.fantasy_defense.reference.pieces import Card

Trait = Callable[[Board, Card, Standing], int]


def _in_columns(columns: Callable[[int], tuple[int, ...]]) -> Trait:
    """`columns` is given the number of the last one."""
    return lambda board, _, now: any(w % board.width in columns(board.width - 1) for w in now.walls)


def _with(sort: str, wanted: bool) -> Trait:
    return lambda board, _, now: bool(now.walls) and bool(board.at(now.walls, sort)) == wanted


def _is_alone(board: Board, piece: Card, now: Standing) -> bool:
    return bool(now.walls) and all(other is piece for other in board.at(now.walls, "character"))


TRAITS: dict[str, Trait] = {
    "characters": lambda board, _, now: len(board.at(now.walls, "character")),
    "column": lambda board, _, now: now.walls[0] % board.width,
    "moved": lambda board, _, now: now.moved_in == board.round_number,
    "fought": lambda board, _, now: now.fought_in == board.round_number,
    "won": lambda board, _, now: now.won_in == board.round_number,
    "lost": lambda board, _, now: now.lost_in == board.round_number,
    "played": lambda board, _, now: now.since == board.round_number,
    "alone": _is_alone,
    "at an end": _in_columns(lambda last: (0, last)),
    "at the left end": _in_columns(lambda last: (0,)),
    "at the right end": _in_columns(lambda last: (last,)),
    "at the centre": _in_columns(lambda last: (last // 2, last - last // 2)),
    "at a wall with an orc": _with("orc", True),
    "at a wall with no orc": _with("orc", False),
    "defended": _with("character", True),
    "undefended": _with("character", False),
}
