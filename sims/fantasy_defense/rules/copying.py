"""Copies of a game that leave out the room which its sheet does not use."""

from sims.compiling.bitset import StoredSet
from sims.compiling.memory import copy_bytes, offset_of
from sims.fantasy_defense.rules.marks import Marks
from sims.fantasy_defense.rules.records import Hidden, View, Waiting
from sims.fantasy_defense.rules.rows import FIRST_ORC, FIRST_TILE, HOUSE, MAX_WALLS
from sims.kernel import dtype_of, kernel

_PILES, _PLACE, _STEPS, _RETURNED, _TOP, _WAITING, _WRITTEN, _MARKS = (
    offset_of(View, name)
    for name in (
        *("piles", "place", "steps", "returned"),
        *("top", "waiting", "prevented", "marks"),
    )
)
_PILE, _ONE_WAITING, _MARK = (dtype_of(each).itemsize for each in (StoredSet, Waiting, Marks))
_HANDS = _PILES + MAX_WALLS * _PILE
_DEAL = offset_of(Hidden, "sort_keys")


@kernel
def copy_view(target: View, source: View) -> None:
    """The target must be zeroed, or hold a game of the same set-up."""
    sizes = source["sizes"]
    cards, orcs, walls, written = sizes[0], sizes[1], sizes[2], sizes[3]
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
        copy_bytes(target, source, _WRITTEN, _MARKS - _WRITTEN + cards * _MARK)
        copy_bytes(target, source, _MARKS + FIRST_ORC * _MARK, orcs * _MARK)
        copy_bytes(target, source, _MARKS + FIRST_TILE * _MARK, walls * _MARK)
        copy_bytes(target, source, _MARKS + HOUSE * _MARK, _MARK)


@kernel
def copy_hidden(target: Hidden, source: Hidden) -> None:
    """The decks and the dice, without the journal."""
    copy_bytes(target, source, 0, _DEAL)
