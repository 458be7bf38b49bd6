"""Abilities that take the place of a fall, or of the last morale. One is set off at a time."""

from sims.compiling.bitset import add
from sims.fantasy_defense.rules.journal import RESCUED, note
from sims.fantasy_defense.rules.lookups import (
    ability_of,
    extras_of,
    holder_of,
    listener_at,
    piece_and_slot,
    who_row,
)
from sims.fantasy_defense.rules.queries import is_deployed
from sims.fantasy_defense.rules.records import Hidden, Rules, View, Waiting
from sims.fantasy_defense.rules.rows import FALLS, LAST_MORALE, LEAVES, NOTHING, SLOTS, THIS
from sims.fantasy_defense.rules.triggers import (
    EVENT_SHIFT,
    announce_about,
    hears_of,
    is_ready,
    is_spent,
    order_of,
    set_off_about,
    spend_limit,
    times_heard,
    wait,
)
from sims.kernel import kernel, outlined


@outlined
def _next_listener(view: View, rules: Rules, card: int, walls: int, after: int) -> tuple[int, int]:
    """The first whose order is above `after`, or `NOTHING`, and that order.

    With no card, it is one for the last morale.
    """
    first, lowest_order = NOTHING, 1 << EVENT_SHIFT
    listening = rules["abilities"]["listening"][LAST_MORALE if card == NOTHING else FALLS]
    for index in range(listening["first"], listening["end"]):
        holder, slot = piece_and_slot(listener_at(rules, index))
        ability = ability_of(rules, holder, slot)
        if card == NOTHING:
            is_heard = times_heard(view, rules, holder, slot) > 0
            hears = is_heard and not is_spent(view, holder, slot, ability)
        else:
            by_ability = extras_of(view, card)["fell_by_ability"] != 0
            hears = ability["instead"] != 0 and hears_of(
                view, rules, holder, slot, card, walls, by_ability
            )
        if hears and after < order_of(view, rules, holder, slot) < lowest_order:
            first, lowest_order = listener_at(rules, index), order_of(view, rules, holder, slot)
    return first, lowest_order


@outlined
def rescue(view: View, hidden: Hidden, rules: Rules) -> bool:
    """Morale would drop to 0. The first ability that can stop that is set off, and spent now."""
    listener, order = _next_listener(view, rules, NOTHING, 0, NOTHING)
    if listener == NOTHING:
        return False
    holder, slot = piece_and_slot(listener)
    spend_limit(view, holder, slot, ability_of(rules, holder, slot))
    note(hidden, RESCUED, holder)
    view["events"] += 1
    wait(view, hidden, order, listener, NOTHING, 0)
    return True


@outlined
def go_on_falling(
    view: View, hidden: Hidden, rules: Rules, card: int, walls: int, after: int
) -> None:
    """Set off the next `would fall`, the card's own first. With none left, the card has fallen."""
    by_ability = extras_of(view, card)["fell_by_ability"] != 0
    listener, order = _next_listener(view, rules, card, walls, after)
    for slot in range(holder_of(rules, card)["count"] - 1, after, -1):
        ability = ability_of(rules, card, slot)
        is_own = ability["instead"] and who_row(rules, ability["watched"])["pick"] == THIS
        if is_own and is_ready(view, card, slot, ability, by_ability):
            listener, order = card * SLOTS + slot, slot
    if listener == NOTHING:
        add(view["ever_lost"], card)
        set_off_about(view, hidden, rules, FALLS, card, walls, by_ability)
        announce_about(view, hidden, rules, LEAVES, card, walls)
    else:
        view["events"] += 1
        wait(view, hidden, order, listener, card, walls)


@kernel
def begin_would_fall(view: View, waiting: Waiting) -> None:
    table = view["table"]
    table["falling"], table["fell_at"] = waiting["subject"], waiting["walls"]
    table["order"] = waiting["order"] & (1 << EVENT_SHIFT) - 1


@outlined
def end_would_fall(view: View, hidden: Hidden, rules: Rules) -> None:
    card, walls = view["table"]["falling"], view["table"]["fell_at"]
    if not view["now"]["has_acted"]:
        go_on_falling(view, hidden, rules, card, walls, view["table"]["order"])
    elif not is_deployed(view, card):
        announce_about(view, hidden, rules, LEAVES, card, walls)
