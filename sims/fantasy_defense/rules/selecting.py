"""Finds the pieces that a WHO names.

A WHO gives a set of members. A member is a card's number, or for orcs and walls the number of a
wall. A co-op boss is a member once, by its wall in the first row. Nothing here changes the game.
"""

from sims.compiling.bits import assume, rarely
from sims.compiling.bitset import (
    BitSet,
    bits_of,
    has,
    just,
    load,
    set_of,
    size,
    word_of,
)
from sims.fantasy_defense.rules.lookups import (
    has_filters,
    holder_of,
    is_in_play,
    number_of,
    orc_piece,
    piece_of,
    range_row,
    wall_of_piece,
    who_row,
)
from sims.fantasy_defense.rules.places import (
    cards_in_piles,
    columns_from,
    named_piece,
    spent_spells,
    walls_of_place,
)
from sims.fantasy_defense.rules.queries import (
    among,
    attack,
    other_wall_of_orc,
    pile,
    place_of,
    seats,
    standing_at,
    strength,
    wall_count,
)
from sims.fantasy_defense.rules.records import (
    Rules,
    Scope,
    View,
)
from sims.fantasy_defense.rules.rows import (
    COUNTERS,
    DISTANCE,
    FIRST_ORC,
    FIRST_TILE,
    IN_HAND,
    MAIN_NUMBER,
    MAX_NUMBER,
    NOTHING,
    ORC,
    PIECES,
    RULE,
    SPELL,
    STRONGEST_ONE,
    TARGET,
    WEAKEST_ONE,
    WhoRow,
)
from sims.kernel import kernel, outlined


@kernel
def member_number(
    view: View, rules: Rules, scope: Scope, who: WhoRow, member: int, stat: int
) -> int:
    """A card in a pile is read as printed, with no counters."""
    if who["sort"] == ORC and stat == MAIN_NUMBER and not scope["printed"]:
        return attack(view, member)
    if who["place"] >= IN_HAND:
        return 0 if stat >= COUNTERS else strength(rules, member)
    if rarely(stat == DISTANCE):
        wall = member if who["sort"] >= ORC else place_of(view, member)
        return columns_from(rules, scope["here"], wall)
    return number_of(view, rules, piece_of(view, who["sort"], member), stat, scope["printed"] != 0)


@kernel
def _left_out(scope: Scope) -> int:
    """The piece that `other` leaves out."""
    return scope["it"] if scope["sort"] == SPELL or scope["sort"] == RULE else scope["holder"]


@kernel
def _labelled_members(view: View, rules: Rules, scope: Scope, who: WhoRow) -> BitSet:
    sort, left_out = who["sort"], _left_out(scope) if who["other"] else NOTHING
    if sort <= SPELL:
        if sort == SPELL and who["acted_on"]:
            cards = spent_spells(view, rules, scope, who)
        elif sort == SPELL or who["place"] >= IN_HAND:
            cards = cards_in_piles(view, rules, scope, who)
        else:
            cards = standing_at(view, walls_of_place(view, rules, scope, who))
        if 0 <= left_out < FIRST_ORC:
            cards = cards - just(left_out)
        return cards & load(who["labelled"])
    walls, members = walls_of_place(view, rules, scope, who), 0
    if sort == ORC:
        for wall in bits_of(walls & view["invaded"]):
            if has(who["labelled"], view["orc"][wall]) and orc_piece(view, wall) != left_out:
                members |= 1 << min(wall, other_wall_of_orc(view, rules, wall))
    else:
        for wall in bits_of(walls):
            members |= int(has(who["labelled"], view["tile"][wall])) << wall
    return set_of(members)


@outlined
def _any_labelled(view: View, rules: Rules, scope: Scope, who: WhoRow) -> BitSet:
    return _labelled_members(view, rules, scope, who)


@outlined
def _narrow_labelled(view: View, rules: Rules, scope: Scope, who: WhoRow) -> int:
    """The same, compiled without co-op and the upper words of each set."""
    assume(seats(rules) == 1)
    return word_of(_labelled_members(view, rules, scope, who))


@kernel
def _filtered_members(view: View, rules: Rules, scope: Scope, who: WhoRow) -> BitSet:
    if rules["narrow"]:
        members = set_of(_narrow_labelled(view, rules, scope, who))
    else:
        members = _any_labelled(view, rules, scope, who)
    if has_filters(who):
        return _apply_filters(view, rules, scope, who, members)
    return members


@outlined
def _apply_filters(view: View, rules: Rules, scope: Scope, who: WhoRow, members: BitSet) -> BitSet:
    for index in range(who["filters"]["first"], who["filters"]["end"]):
        bounds = range_row(rules, index)
        for member in members:
            number = member_number(view, rules, scope, who, member, bounds["subject"])
            if not bounds["low"] <= number <= bounds["high"]:
                members = members - just(member)
    return members


@outlined
def count_at(view: View, rules: Rules, scope: Scope, who: WhoRow, walls: int) -> int:
    """How many stand at these walls, for a WHO whose place is `HERE`."""
    here, scope["here"] = scope["here"], walls
    count = size(_filtered_members(view, rules, scope, who))
    scope["here"] = here
    return count


@kernel
def _passes_filters(view: View, rules: Rules, who: WhoRow, piece: int, printed: bool) -> bool:
    for index in range(who["filters"]["first"], who["filters"]["end"]):
        bounds = range_row(rules, index)
        if (
            not bounds["low"]
            <= number_of(view, rules, piece, bounds["subject"], printed)
            <= bounds["high"]
        ):
            return False
    return True


@outlined
def _named_member(view: View, rules: Rules, scope: Scope, who: WhoRow) -> BitSet:
    """`this`, `it` or the target. A card is a member wherever it is, an orc only in play."""
    piece = named_piece(scope, who["pick"])
    if piece == NOTHING or not _passes_filters(view, rules, who, piece, scope["printed"] != 0):
        return set_of(0)
    if piece < FIRST_ORC:
        return just(piece) if among(who["follows"], place_of(view, piece)) else set_of(0)
    return set_of(1 << wall_of_piece(view, piece) if is_in_play(view, piece) else 0)


@outlined
def _holding_walls(view: View, rules: Rules, scope: Scope, who: WhoRow, walls: BitSet) -> BitSet:
    held = who_row(rules, who["holding"])
    for wall in walls:
        if (count_at(view, rules, scope, held, 1 << wall) == 0) != (who["empty"] != 0):
            walls = walls - just(wall)
    return walls


@kernel
def all_that_fit(view: View, rules: Rules, scope: Scope, who: WhoRow) -> BitSet:
    if who["pick"] <= TARGET:
        return _named_member(view, rules, scope, who)
    members = _filtered_members(view, rules, scope, who)
    if who["holding"] != NOTHING:
        return _holding_walls(view, rules, scope, who, members)
    return members


@kernel
def is_extreme(who: WhoRow) -> bool:
    return STRONGEST_ONE <= who["pick"] <= WEAKEST_ONE


@outlined
def extremes(view: View, rules: Rules, scope: Scope, who: WhoRow, members: BitSet) -> BitSet:
    """Those that tie for the strongest, or for the weakest."""
    sign = 1 if who["pick"] == STRONGEST_ONE else -1
    tied, best = set_of(0), -2 * MAX_NUMBER
    for member in members:
        number = sign * member_number(view, rules, scope, who, member, who["ranked_by"])
        if number > best:
            tied, best = set_of(0), number
        if number == best:
            tied = tied | just(member)
    return tied


@outlined
def extremes_by_wall(view: View, rules: Rules, scope: Scope, who: WhoRow, cards: BitSet) -> BitSet:
    found = set_of(0)
    for wall in range(wall_count(rules)):
        found = found | extremes(view, rules, scope, who, cards & pile(view, wall))
    return found


@outlined
def without_choice(view: View, rules: Rules, scope: Scope, who: WhoRow) -> BitSet:
    """The members, where nobody chooses: a tie for the strongest goes to the first by name."""
    members = all_that_fit(view, rules, scope, who)
    if not is_extreme(who):
        return members
    first, lowest_rank = set_of(0), PIECES
    for member in extremes(view, rules, scope, who, members):
        rank = holder_of(rules, piece_of(view, who["sort"], member))["name_rank"]
        if rank < lowest_rank:
            first, lowest_rank = just(member), rank
    return first


@kernel
def bears_labels(who: WhoRow, piece: int) -> bool:
    first = FIRST_TILE if piece >= FIRST_TILE else FIRST_ORC if piece >= FIRST_ORC else 0
    return has(who["labelled"], piece - first)


@outlined
def is_watched(view: View, rules: Rules, scope: Scope, who: WhoRow, piece: int, walls: int) -> bool:
    """Does an event at these walls, about this piece, fit `When WHO …`?"""
    if holder_of(rules, piece)["sort"] != who["sort"] or (
        who["other"] and piece == scope["holder"]
    ):
        return False
    return (
        bears_labels(who, piece)
        and walls & walls_of_place(view, rules, scope, who) != 0
        and _passes_filters(view, rules, who, piece, False)
    )
