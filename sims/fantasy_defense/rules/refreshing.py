"""Keeps the numbers that lasting statements bear on up to date.

Call one of the `refresh` functions after any change to the game, before a number is read. Most
changes touch a wall or two, and `lasting` is asked to redo only the walls where they could tell.
"""

from sims.compiling.bitset import bits_of, load
from sims.fantasy_defense.rules.lasting import around, recalculate, settle_moves, standing
from sims.fantasy_defense.rules.lookups import holder_of, orc_piece, walls_of_piece
from sims.fantasy_defense.rules.places import across_from
from sims.fantasy_defense.rules.queries import every_wall, has_extras, is_written, seats
from sims.fantasy_defense.rules.records import Hidden, Rules, View
from sims.fantasy_defense.rules.rows import (
    EVERYWHERE,
    FIRST_TILE,
    NEXT_DOOR,
    NOTHING,
    OWN_WALL,
)
from sims.kernel import kernel, outlined


@kernel
def refresh(view: View, hidden: Hidden, rules: Rules) -> None:
    """After a change of any kind."""
    if is_written(rules):
        recalculate(view, hidden, rules, every_wall(rules))


@kernel
def refresh_after(view: View, hidden: Hidden, rules: Rules, changes: int) -> None:
    """After changes away from the walls: `CHANGE_IN_PILES`, `CHANGE_IN_MORALE` or both."""
    if rules["abilities"]["changes_read"] & changes and is_written(rules):
        _refresh_near(view, hidden, rules, NOTHING, 0, changes)


@kernel
def refresh_at(
    view: View, hidden: Hidden, rules: Rules, piece: int, walls: int, changes: int
) -> None:
    """After a piece came to these walls, left them or was changed there, among other `changes`."""
    if is_written(rules):
        _refresh_near(view, hidden, rules, piece, walls, changes | _change_of(rules, piece))


@kernel
def _redoes_all_each_round(view: View, rules: Rules) -> bool:
    """In co-op the start player changes, and the extras have much that lasts for a round."""
    return rules["abilities"]["goes_by_round"] != 0 or seats(rules) > 1 or has_extras(view)


@kernel
def refresh_after_round(view: View, hidden: Hidden, rules: Rules, expired: int) -> None:
    """`expired` has the walls where a change has ended, or one for the next round begun."""
    if not _redoes_all_each_round(view, rules):
        _refresh_near(view, hidden, rules, NOTHING, expired, 0)
        settle_moves(view, rules, standing(view, rules))
    elif hidden["pauses"]:  # Only a search reads a number before the next round begins.
        refresh(view, hidden, rules)


@kernel
def refresh_for_round(view: View, hidden: Hidden, rules: Rules) -> None:
    """As one begins."""
    if is_written(rules) and _redoes_all_each_round(view, rules):
        refresh(view, hidden, rules)


@kernel
def _change_of(rules: Rules, piece: int) -> int:
    return 1 << holder_of(rules, piece)["sort"]


@kernel
def _stirred(view: View, rules: Rules, piece: int, walls: int, near: int, changes: int) -> int:
    """The walls on which a piece's statements bear, if they can see these changes."""
    holder = holder_of(rules, piece)
    if not holder["reads"] & changes:
        return 0
    at, sees = walls_of_piece(view, rules, piece), holder["sees"]
    can_see = (sees == EVERYWHERE) | (at & (walls if sees == OWN_WALL else near) != 0)
    return around(rules, at, holder["bears"]) * can_see


@kernel
def _whole_columns(rules: Rules, walls: int) -> int:
    """A co-op boss joins two facing walls, and so may a statement."""
    return walls | across_from(rules, walls)


@outlined
def _refresh_near(
    view: View, hidden: Hidden, rules: Rules, piece: int, walls: int, changes: int
) -> None:
    abilities, everywhere = rules["abilities"], every_wall(rules)
    walls = _whole_columns(rules, walls)
    stale = walls if piece == NOTHING else around(rules, walls, holder_of(rules, piece)["bears"])
    if abilities["changes_read"] & changes:
        near = around(rules, walls, NEXT_DOOR)
        for card in standing(view, rules) & load(abilities["cards_reading"]):
            stale |= _stirred(view, rules, card, walls, near, changes)
        for wall in bits_of(view["invaded"] & view["said"]["speaking_orcs"]):
            stale |= _stirred(view, rules, orc_piece(view, wall), walls, near, changes)
        for other in bits_of(abilities["others_in_force"]):
            stale |= _stirred(view, rules, FIRST_TILE + other, walls, near, changes)
    if view["battle_walls"]:  # Its orc may have left, and is still `the orc` there.
        stale |= view["battle_walls"] & ~view["invaded"]
        stale |= everywhere * (holder_of(rules, view["battle_orc"])["lingering"] != 0)
    if abilities["has_late"] | abilities["silences"]:
        stale = everywhere
    if stale:
        recalculate(view, hidden, rules, _whole_columns(rules, stale))
