"""The point of view of an ability: where `here` is, and which rows and piles it reaches."""

import numpy as np

from sims.compiling.bits import lowest_bit
from sims.compiling.memory import on_stack
from sims.fantasy_defense.rules.lookups import (
    holder_of,
    orc_piece,
    spans_rows,
)
from sims.fantasy_defense.rules.queries import (
    every_wall,
    owner,
    place_of,
    row,
    seats,
)
from sims.fantasy_defense.rules.records import (
    Rules,
    Scope,
    View,
)
from sims.fantasy_defense.rules.rows import (
    HOUSE,
    NOTHING,
    SHARED_SUPPLY,
    SPELL,
    SUPPLY,
)
from sims.kernel import kernel

new_scope = on_stack(Scope)


@kernel
def forget_lost_cards(scope: Scope) -> None:
    scope["discarded"] = scope["discarded_total"] = 0
    scope["destroyed"] = scope["destroyed_total"] = 0


@kernel
def open_scope(view: View, rules: Rules, scope: Scope, holder: int, here: int) -> None:
    """For a holder at these walls; for a card in a pile, `here` may be 0."""
    scope["holder"], scope["sort"] = holder, holder_of(rules, holder)["sort"]
    scope["it"] = scope["target"] = NOTHING
    scope["printed"] = scope["imagined"] = scope["paying"] = 0
    scope["personal"] = scope["pierces"] = 0
    forget_lost_cards(scope)
    stand_at(view, scope, here)
    if scope["sort"] == SPELL:
        scope["seat"] = rules["cards"][np.uint64(holder)]["seat"]
    elif holder == HOUSE or spans_rows(rules, holder):
        is_theirs = here == 0 or here & row(rules, view["start_player"]) != 0
        scope["seat"] = view["start_player"] if is_theirs else 1 - view["start_player"]
    else:
        scope["seat"] = owner(rules, lowest_bit(here)) if here else place_of(view, holder) % 2
    reach_as_holder(rules, scope)


@kernel
def stand_at(view: View, scope: Scope, here: int) -> None:
    """Settle `here`, and with it the orc that `the orc` goes on meaning once it is gone."""
    scope["here"], scope["orc"] = here, NOTHING
    if here & view["invaded"]:
        scope["orc"] = orc_piece(view, lowest_bit(here & view["invaded"]))
    elif here & view["battle_walls"]:
        scope["orc"] = view["battle_orc"]


@kernel
def reach_as_holder(rules: Rules, scope: Scope) -> None:
    """A card reaches its own row. Spells, house rules and co-op bosses reach both."""
    reach_as_player(rules, scope, scope["seat"])
    scope["confined"] = scope["personal"]
    if seats(rules) > 1 and not scope["personal"]:
        for_both = scope["holder"] == HOUSE or spans_rows(rules, scope["holder"])
        if for_both or scope["sort"] == SPELL:
            scope["reach"] = every_wall(rules)
        if for_both:
            scope["seats"] = 0b11


@kernel
def reach_as_player(rules: Rules, scope: Scope, seat: int) -> None:
    scope["reach"], scope["seats"], scope["confined"] = row(rules, seat), 1 << seat, 1


@kernel
def speak_for(rules: Rules, scope: Scope, seat: int, personal: bool) -> None:
    scope["seat"], scope["personal"] = seat, personal
    reach_as_holder(rules, scope)


@kernel
def own_seat(scope: Scope) -> int:
    """The player whom `your` means."""
    return scope["seat"] if scope["seats"] == 0b11 else lowest_bit(scope["seats"])


@kernel
def supply_of(scope: Scope, is_shared: int) -> int:
    return SHARED_SUPPLY if is_shared else SUPPLY + own_seat(scope)


@kernel
def speak_for_its_player(rules: Rules, scope: Scope, slot: int) -> None:
    """For one of the copies of an `Action for each player`."""
    speak_for(rules, scope, rules["abilities"]["second_players_slots"] >> slot & 1, True)
