"""Copies of a game that leave out the room which its sheet does not use."""

from sims.compiling.bitset import StoredSet
from sims.compiling.memory import copy_bytes, offset_of
from sims.fantasy_defense.rules.marks import Extras, Marks
from sims.fantasy_defense.rules.records import Hidden, View, Waiting
from sims.fantasy_defense.rules.rows import FIRST_ORC, FIRST_TILE, HOUSE, MARKED, MAX_WALLS
from sims.kernel import dtype_of, kernel

_PILES, _PLACE, _STEPS, _RETURNED, _TOP, _WAITING, _WRITTEN, _MARKS, _TABLE, _EXTRAS = (
    offset_of(View, name)
    for name in (
        *("piles", "place", "steps", "returned"),
        *("top", "waiting", "prevented", "marks", "table", "extras"),
    )
)
_PILE, _ONE_WAITING, _MARK, _EXTRA = (
    dtype_of(each).itemsize for each in (StoredSet, Waiting, Marks, Extras)
)
_HANDS = _PILES + MAX_WALLS * _PILE
_DEAL = offset_of(Hidden, "sort_keys")


@kernel
def _copy_pieces(target: View, source: View, start: int, first: int, each: int) -> None:
    """From `start`, through an array by piece that begins at `first`."""
    cards, orcs, walls = source["sizes"][0], source["sizes"][1], source["sizes"][2]
    copy_bytes(target, source, start, first - start + cards * each)
    copy_bytes(target, source, first + FIRST_ORC * each, orcs * each)
    copy_bytes(target, source, first + FIRST_TILE * each, walls * each)
    copy_bytes(target, source, first + HOUSE * each, (MARKED - HOUSE) * each)


@kernel
def copy_view(target: View, source: View) -> None:
    """The target must be zeroed, or hold a game of the same set-up."""
    sizes = source["sizes"]
    cards, walls, written, has_extras = sizes[0], sizes[2], sizes[3], sizes[4]
    copy_bytes(target, source, 0, _PILES + walls * _PILE)
    copy_bytes(target, source, _HANDS, _PLACE - _HANDS + cards)
    copy_bytes(target, source, _STEPS, 2 * cards)
    if source["returned_count"] | source["aside_count"]:
        copy_bytes(target, source, _RETURNED, _TOP - _RETURNED)
    if (
        source["burials"][0]
        | source["burials"][1]
        | source["top_count"][0]
        | source["top_count"][1]
    ):
        copy_bytes(target, source, _TOP, _WAITING - _TOP)
    if source["waiting_count"]:
        copy_bytes(target, source, _WAITING, source["waiting_count"] * _ONE_WAITING)
    if written:
        _copy_pieces(target, source, _WRITTEN, _MARKS, _MARK)
        if has_extras:
            _copy_pieces(target, source, _TABLE, _EXTRAS, _EXTRA)


@kernel
def copy_hidden(target: Hidden, source: Hidden) -> None:
    """The decks and the dice, without the journal."""
    copy_bytes(target, source, 0, _DEAL)
