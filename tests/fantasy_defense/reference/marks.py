"""The actions that leave a mark: changed numbers, statements for a while, and counters."""

from tests.fantasy_defense.reference.board import Board
from tests.fantasy_defense.reference.deeds import Action, Deed, is_exposed
from tests.fantasy_defense.reference.meaning import ALL
from tests.fantasy_defense.reference.pieces import Card
from tests.fantasy_defense.reference.reading import amount_of

MOST_COUNTERS = 999


# Numbers and statements


def can_mark(board: Board, deed: Deed, piece: Card) -> bool:
    return (deed.amount > 0 or deed.step.amount.of_target) and is_exposed(board, deed, piece)


def _number(deed: Deed, piece: Card) -> str:
    """Defence that is given to a wall is base."""
    return "base" if piece.sort == "wall" and deed.step.topic == "defence" else deed.step.topic


def _amount(board: Board, deed: Deed, piece: Card) -> int:
    if deed.step.amount.of_target:
        return amount_of(board, deed.scope._replace(target=piece), deed.step.amount)
    return deed.amount


def give(board: Board, deed: Deed, piece: Card) -> None:
    step, changes = deed.step, dict(board.standing[piece].changes)
    change = step.sign * _amount(board, deed, piece)
    board.add_change(changes, _number(deed, piece), step.lasts, change)
    board.mark(piece, changes=changes)


def become(board: Board, deed: Deed, piece: Card) -> None:
    number, amount = _number(deed, piece), _amount(board, deed, piece)
    changes = dict(board.standing[piece].changes)
    for time in board.times_of(deed.step.lasts):
        changes[f"{number} is", time] = amount
        if time == "always":
            changes.pop((number, time), None)
    board.mark(piece, changes=changes)


def _statement(deed: Deed, piece: Card) -> str:
    return f"double {_number(deed, piece)}" if deed.step.action == "double" else deed.step.topic


def can_state(board: Board, deed: Deed, piece: Card) -> bool:
    """Unless the piece has been given the statement for all of that time already."""
    if not is_exposed(board, deed, piece):
        return False
    lasts, statement = deed.step.lasts, _statement(deed, piece)
    given = {time for what, time in board.standing[piece].changes if what == statement}
    if "always" in given or (lasts == "in this battle" and board.now in given):
        return False
    return not given.issuperset(board.times_of(lasts))


def state(board: Board, deed: Deed, piece: Card) -> None:
    changes = dict(board.standing[piece].changes)
    board.add_change(changes, _statement(deed, piece), deed.step.lasts, 1)
    board.mark(piece, changes=changes)


# Counters


def _changed(count: int, change: int) -> int:
    return max(0, min(MOST_COUNTERS, count + change))


def _is_enough(deed: Deed, count: int) -> bool:
    return count >= (deed.amount if deed.is_cost and deed.step.amount is not ALL else 1)


def can_remove(board: Board, deed: Deed, piece: Card) -> bool:
    if not can_mark(board, deed, piece):
        return False
    return _is_enough(deed, board.standing[piece].counters.get(deed.step.topic, 0))


def change_counters(board: Board, deed: Deed, piece: Card) -> None:
    name, counters = deed.step.topic, board.standing[piece].counters
    count = _changed(counters.get(name, 0), deed.step.sign * _amount(board, deed, piece))
    board.mark(piece, counters={**counters, name: count})


def _stock(deed: Deed) -> tuple[int | str, str]:
    return deed.scope.you[0] if deed.step.supply == "your" else "shared", deed.step.topic


def can_remove_from_supply(board: Board, deed: Deed) -> bool:
    return deed.amount > 0 and _is_enough(deed, board.supplies.get(_stock(deed), 0))


def change_supply(board: Board, deed: Deed) -> None:
    stock = _stock(deed)
    board.supplies[stock] = _changed(board.supplies.get(stock, 0), deed.step.sign * deed.amount)


ACTIONS = {
    "give": Action(can_mark, give),
    "become": Action(is_exposed, become),
    "double": Action(can_state, state),
    "state": Action(can_state, state),
    "add": Action(can_mark, change_counters),
    "remove": Action(can_remove, change_counters),
    "add to supply": Action(lambda _, deed: deed.amount, change_supply),
    "remove from supply": Action(can_remove_from_supply, change_supply),
}
