"""A step as it is being done, and the form that every action has."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tests.fantasy_defense.reference.board import Board
from tests.fantasy_defense.reference.meaning import Step
from tests.fantasy_defense.reference.pieces import Card
from tests.fantasy_defense.reference.reading import is_immune
from tests.fantasy_defense.reference.scope import Scope


class Deed(NamedTuple):
    """One step, as it is being done for one player or for the table."""

    step: Step
    scope: Scope
    amount: int
    is_cost: bool = False
    taken: tuple[Card, ...] = ()
    from_wall: int | None = None
    walls_to_come: tuple[int, ...] = ()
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


def is_exposed(board: Board, deed: Deed, piece: Card) -> bool:
    return board.in_play(piece) and not is_immune(board, piece, deed.scope)


def remember(board: Board, **changes: Any) -> None:
    """Change what the rest of the ability knows."""
    board.resolving = board.resolving._replace(scope=board.resolving.scope._replace(**changes))
