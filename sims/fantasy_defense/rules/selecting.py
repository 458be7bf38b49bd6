"""What an ability's words refer to: who, how much, and whether a condition holds.

A WHO gives a set of members. A member is a card's number, or for orcs and walls the number of a
wall. A co-op boss is a member once, by its wall in the first row. Nothing here changes the game.
"""

import numpy as np

from sims.compiling.bits import lowest_bit
from sims.compiling.bitset import (
    BitSet,
    bits_of,
    has,
    just,
    load,
    set_of,
    size,
)
from sims.compiling.memory import on_stack
from sims.fantasy_defense.rules.queries import (
    among,
    attack,
    defence,
    every_wall,
    facing,
    has_orc,
    is_deployed,
    neighbours,
    other_wall_of_orc,
    owner,
    pile,
    place_of,
    row,
    seats,
    strength,
    total_strength,
)
from sims.fantasy_defense.rules.records import (
    DECK,
    DISCARDS,
    HAND,
    NO_WALL,
    READY,
    SPENT,
    Marks,
    Rules,
    Scope,
    View,
)
from sims.fantasy_defense.rules.rows import (
    ADJACENT,
    COUNTERS,
    DAMAGE,
    FIRST_ORC,
    FIRST_TILE,
    HERE,
    HOUSE,
    IN_DISCARDS,
    IN_HAND,
    IT,
    MAIN_NUMBER,
    MAX_NUMBER,
    NOTHING,
    ORC,
    PIECES,
    RULE,
    SPELL,
    STRENGTH,
    STRONGEST_ONE,
    TARGET,
    THERE,
    THIS,
    WALL,
    WALL_DEFENCE,
    WEAKEST_ONE,
    AbilityRow,
    AmountRow,
    HolderRow,
    RangeRow,
    StepRow,
    WhoRow,
)
from sims.kernel import kernel, outlined

new_scope = on_stack(Scope)


# Rows


@kernel
def holder_of(rules: Rules, piece: int) -> HolderRow:
    holder: HolderRow = rules["abilities"]["holders"][np.uint64(piece)]
    return holder


@kernel
def ability_number(rules: Rules, piece: int, slot: int) -> int:
    return int(np.int64(holder_of(rules, piece)["abilities"][np.uint64(slot)]))


@kernel
def ability_row(rules: Rules, number: int) -> AbilityRow:
    ability: AbilityRow = rules["abilities"]["rows"][np.uint64(number)]
    return ability


@kernel
def ability_of(rules: Rules, piece: int, slot: int) -> AbilityRow:
    return ability_row(rules, ability_number(rules, piece, slot))


@kernel
def listener_at(rules: Rules, index: int) -> int:
    return int(np.int64(rules["abilities"]["listeners"][np.uint64(index)]))


@kernel
def step_row(rules: Rules, number: int) -> StepRow:
    step: StepRow = rules["abilities"]["steps"][np.uint64(number)]
    return step


@kernel
def who_row(rules: Rules, number: int) -> WhoRow:
    who: WhoRow = rules["abilities"]["whos"][np.uint64(number)]
    return who


@kernel
def amount_row(rules: Rules, number: int) -> AmountRow:
    amount: AmountRow = rules["abilities"]["amounts"][np.uint64(number)]
    return amount


@kernel
def range_row(rules: Rules, number: int) -> RangeRow:
    bounds: RangeRow = rules["abilities"]["ranges"][np.uint64(number)]
    return bounds


# Pieces


@kernel
def marks_of(view: View, piece: int) -> Marks:
    marks: Marks = view["marks"][np.uint64(piece)]
    return marks


@kernel
def orc_piece(view: View, wall: int) -> int:
    return FIRST_ORC + int(np.int64(view["orc"][np.uint64(wall)]))


@kernel
def tile_piece(view: View, wall: int) -> int:
    return FIRST_TILE + int(np.int64(view["tile"][np.uint64(wall)]))


@kernel
def piece_of(view: View, sort: int, member: int) -> int:
    if sort == ORC:
        return orc_piece(view, member)
    return tile_piece(view, member) if sort == WALL else member


@kernel
def is_orc(piece: int) -> bool:
    return FIRST_ORC <= piece < FIRST_TILE


@kernel
def spans_rows(rules: Rules, piece: int) -> bool:
    """A co-op boss stands between two walls."""
    return seats(rules) > 1 and is_orc(piece) and rules["orcs"][piece - FIRST_ORC]["boss"] != 0


@kernel
def wall_of_piece(view: View, piece: int) -> int:
    """Where it stands or last stood, or `NO_WALL`."""
    return int(np.int64(marks_of(view, piece)["wall"]))


@kernel
def walls_of_piece(view: View, rules: Rules, piece: int) -> int:
    wall = NO_WALL if piece == NOTHING else wall_of_piece(view, piece)
    if wall == NO_WALL:
        return 0
    return 1 << wall | (1 << facing(rules, wall) if spans_rows(rules, piece) else 0)


@kernel
def is_in_play(view: View, piece: int) -> bool:
    if piece < FIRST_ORC:
        return is_deployed(view, piece)
    if piece >= FIRST_TILE:
        return True
    wall = wall_of_piece(view, piece)
    return wall != NO_WALL and has_orc(view, wall) and orc_piece(view, wall) == piece


@kernel
def printed_strength(view: View, rules: Rules, piece: int) -> int:
    """An orc's is the attack that it was placed with."""
    if piece < FIRST_ORC:
        return strength(rules, piece)
    return int(np.int64(marks_of(view, piece)["strength"]))


@outlined
def number_of(view: View, rules: Rules, piece: int, stat: int, printed: bool) -> int:
    """As it is now, or as it last stood."""
    marks = marks_of(view, piece)
    if stat == COUNTERS:
        return int(np.int64(marks["counters"]))
    if stat == WALL_DEFENCE:
        wall = wall_of_piece(view, piece)
        if printed:
            return int(marks["strength"]) + total_strength(rules, pile(view, wall))
        return defence(view, rules, wall)
    if stat == DAMAGE:
        return int(rules["orcs"][piece - FIRST_ORC]["damage"] if printed else marks["numbers"][1])
    if stat == STRENGTH or printed:
        return printed_strength(view, rules, piece)
    return int(np.int64(marks["numbers"][0]))


@kernel
def _member_number(
    view: View, rules: Rules, scope: Scope, who: WhoRow, member: int, stat: int
) -> int:
    """A card in a pile is read as printed, with no counters."""
    if who["sort"] == ORC and stat == MAIN_NUMBER and not scope["printed"]:
        return attack(view, member)
    if who["place"] >= IN_HAND:
        return 0 if stat == COUNTERS else strength(rules, member)
    return number_of(view, rules, piece_of(view, who["sort"], member), stat, scope["printed"] != 0)


# Scopes


@kernel
def open_scope(view: View, rules: Rules, scope: Scope, holder: int, here: int) -> None:
    """For a holder at these walls; for a card in a pile, `here` may be 0."""
    scope["holder"], scope["sort"] = holder, holder_of(rules, holder)["sort"]
    scope["it"] = scope["target"] = NOTHING
    scope["discarded"] = scope["printed"] = scope["imagined"] = scope["paying"] = 0
    stand_at(view, scope, here)
    if scope["sort"] == SPELL:
        scope["seat"] = rules["cards"][np.uint64(holder)]["seat"]
    elif holder == HOUSE or spans_rows(rules, holder):
        scope["seat"] = view["start_player"]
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
    if seats(rules) > 1:
        for_both = scope["holder"] == HOUSE or spans_rows(rules, scope["holder"])
        if for_both or scope["sort"] == SPELL:
            scope["reach"] = every_wall(rules)
        if for_both:
            scope["seats"] = 0b11


@kernel
def reach_as_player(rules: Rules, scope: Scope, seat: int) -> None:
    scope["reach"], scope["seats"] = row(rules, seat), 1 << seat


# Who


@kernel
def adjacent_to(rules: Rules, walls: int) -> int:
    beside = 0
    for wall in bits_of(walls):
        beside |= neighbours(rules, wall)
    return beside


@kernel
def _walls_of_place(view: View, rules: Rules, scope: Scope, who: WhoRow) -> int:
    walls = scope["reach"]
    if who["place"] == HERE:
        walls &= scope["here"]
    elif who["place"] == ADJACENT:
        walls &= adjacent_to(rules, scope["here"])
    elif who["place"] == THERE:
        walls &= walls_of_piece(view, rules, scope["it"])
    return walls & ~scope["here"] if who["elsewhere"] else walls


@kernel
def _cards_in_piles(view: View, rules: Rules, scope: Scope, who: WhoRow) -> BitSet:
    """Asked what it would do, a search of an empty deck looks at what would refill it."""
    cards = set_of(0)
    for seat in bits_of(scope["seats"]):
        if who["sort"] == SPELL:
            cards = cards | pile(view, READY + seat)
        elif who["place"] == IN_HAND:
            cards = cards | pile(view, HAND + seat)
        elif who["place"] == IN_DISCARDS:
            cards = cards | pile(view, DISCARDS + seat)
        elif pile(view, DECK + seat):
            cards = cards | pile(view, DECK + seat)
        elif scope["imagined"] and rules["reshuffle"] and who["acted_on"]:
            cards = cards | pile(view, DISCARDS + seat)
    return cards


@kernel
def _left_out(scope: Scope) -> int:
    """The piece that `other` leaves out."""
    return scope["it"] if scope["sort"] == SPELL or scope["sort"] == RULE else scope["holder"]


@kernel
def _labelled_members(view: View, rules: Rules, scope: Scope, who: WhoRow) -> BitSet:
    sort, left_out = who["sort"], _left_out(scope) if who["other"] else NOTHING
    if sort <= SPELL:
        if sort == SPELL and who["acted_on"]:
            cards = pile(view, SPENT)
        elif sort == SPELL or who["place"] >= IN_HAND:
            cards = _cards_in_piles(view, rules, scope, who)
        else:
            cards = set_of(0)
            for wall in bits_of(_walls_of_place(view, rules, scope, who)):
                cards = cards | pile(view, wall)
        if 0 <= left_out < FIRST_ORC:
            cards = cards - just(left_out)
        return cards & load(who["labelled"])
    walls, members = _walls_of_place(view, rules, scope, who), 0
    if sort == ORC:
        for wall in bits_of(walls & view["invaded"]):
            if has(who["labelled"], view["orc"][wall]) and orc_piece(view, wall) != left_out:
                members |= 1 << min(wall, other_wall_of_orc(view, rules, wall))
    else:
        for wall in bits_of(walls):
            members |= int(has(who["labelled"], view["tile"][wall])) << wall
    return set_of(members)


@outlined
def _filtered_members(view: View, rules: Rules, scope: Scope, who: WhoRow) -> BitSet:
    members = _labelled_members(view, rules, scope, who)
    if who["filters"]["first"] < who["filters"]["end"]:
        return _apply_filters(view, rules, scope, who, members)
    return members


@outlined
def _apply_filters(view: View, rules: Rules, scope: Scope, who: WhoRow, members: BitSet) -> BitSet:
    for index in range(who["filters"]["first"], who["filters"]["end"]):
        bounds = range_row(rules, index)
        for member in members:
            number = _member_number(view, rules, scope, who, member, bounds["subject"])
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
def named_piece(scope: Scope, who: WhoRow) -> int:
    if who["pick"] == THIS:
        return scope["holder"]
    return scope["it"] if who["pick"] == IT else scope["target"]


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
    piece = named_piece(scope, who)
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
        number = sign * _member_number(view, rules, scope, who, member, MAIN_NUMBER)
        if number > best:
            tied, best = set_of(0), number
        if number == best:
            tied = tied | just(member)
    return tied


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


@outlined
def is_watched(view: View, rules: Rules, scope: Scope, who: WhoRow, piece: int, walls: int) -> bool:
    """Does an event at these walls, about this piece, fit `When WHO …`?"""
    if holder_of(rules, piece)["sort"] != who["sort"] or (
        who["other"] and piece == scope["holder"]
    ):
        return False
    return (
        has(who["labelled"], piece - FIRST_ORC if who["sort"] == ORC else piece)
        and walls & _walls_of_place(view, rules, scope, who) != 0
        and _passes_filters(view, rules, who, piece, False)
    )
