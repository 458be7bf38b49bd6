"""A character's fall, and its undoing."""

import numpy as np

from sims.compiling.bitset import add, just
from sims.fantasy_defense.rules.instead import go_on_falling
from sims.fantasy_defense.rules.lasting import settle_moves
from sims.fantasy_defense.rules.lookups import extras_of, wall_of_piece
from sims.fantasy_defense.rules.pieces import join_wall, lay_on_discards, leave, uses_a_survival
from sims.fantasy_defense.rules.queries import has_extras, is_written, owner, place_of
from sims.fantasy_defense.rules.records import (
    DISCARDS,
    Hidden,
    Rules,
    View,
    whole_rules,
    whole_view,
)
from sims.fantasy_defense.rules.refreshing import refresh, refresh_at
from sims.fantasy_defense.rules.rows import CHANGE_IN_PILES, FALLS, NOTHING
from sims.fantasy_defense.rules.statements import alter
from sims.fantasy_defense.rules.triggers import announce_about
from sims.kernel import kernel, outlined


@kernel
def fall(view: View, hidden: Hidden, rules: Rules, card: int) -> None:
    """From a wall to the discards, unless it survives."""
    if uses_a_survival(view, hidden, rules, card):
        return
    wall, steps = place_of(view, card), view["steps"][np.uint64(card)]
    leave(view, rules, card, DISCARDS + owner(rules, wall))
    if is_written(rules):
        lay_on_discards(view, card)
        refresh_at(view, hidden, rules, card, 1 << wall, CHANGE_IN_PILES)
    if is_written(rules) and has_extras(view):
        _begin_falling(whole_view(view), hidden, whole_rules(rules), card, wall, steps)
    else:
        add(view["ever_lost"], card)
        if is_written(rules):
            announce_about(view, hidden, rules, FALLS, card, 1 << wall)


@outlined
def _begin_falling(
    view: View, hidden: Hidden, rules: Rules, card: int, wall: int, steps: int
) -> None:
    """For a game in which a fall may yet be undone."""
    extras = extras_of(view, card)
    extras["steps"], extras["fell_by_ability"] = steps, view["now"]["task"] != 0
    go_on_falling(view, hidden, rules, card, 1 << wall, NOTHING)


@outlined
def stand_up(view: View, hidden: Hidden, rules: Rules, card: int) -> None:
    join_wall(view, rules, card, wall_of_piece(view, card))
    alter(view, card)
    view["steps"][card] = extras_of(view, card)["steps"]
    settle_moves(view, rules, just(card))
    refresh(view, hidden, rules)
