"""Looks up the rows of abilities, and where a piece stands and what its numbers are."""

import numpy as np

from sims.compiling.bitset import bits_of, has, size
from sims.fantasy_defense.rules.marks import Extras, Marks
from sims.fantasy_defense.rules.queries import (
    defence,
    facing,
    has_orc,
    is_deployed,
    pile,
    seats,
    strength,
    this_round,
    total_strength,
)
from sims.fantasy_defense.rules.records import (
    NO_WALL,
    Rules,
    View,
)
from sims.fantasy_defense.rules.rows import (
    AT_AN_END,
    AT_CENTRE,
    AT_LEFT_END,
    AT_RIGHT_END,
    CAN_STEP,
    COLUMN,
    COUNTERS,
    CROWD,
    CURRENT_ATTACK,
    DAMAGE,
    FIRST_ORC,
    FIRST_TILE,
    HAS_FOUGHT,
    HAS_LOST,
    HAS_MOVED,
    HAS_WON,
    IS_NEW,
    NOTHING,
    ORC,
    SLOT_BITS,
    SLOTS,
    STRENGTH,
    WALL,
    WALL_DEFENCE,
    AbilityRow,
    AmountRow,
    HolderRow,
    RangeRow,
    StepRow,
    WhoRow,
)
from sims.kernel import kernel, outlined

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
def piece_and_slot(listener: int) -> tuple[int, int]:
    return listener >> SLOT_BITS, listener & (SLOTS - 1)


@kernel
def step_row(rules: Rules, number: int) -> StepRow:
    step: StepRow = rules["abilities"]["steps"][np.uint64(number)]
    return step


@kernel
def who_row(rules: Rules, number: int) -> WhoRow:
    who: WhoRow = rules["abilities"]["whos"][np.uint64(number)]
    return who


@kernel
def has_filters(who: WhoRow) -> bool:
    return who["filters"]["first"] < who["filters"]["end"]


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
def extras_of(view: View, piece: int) -> Extras:
    extras: Extras = view["extras"][np.uint64(piece)]
    return extras


@kernel
def counters_on(view: View, piece: int, kind: int) -> int:
    """On a piece or a supply. `kind` is `COUNTERS`, or a named one after it."""
    if kind == COUNTERS:
        return int(np.int64(marks_of(view, piece)["counters"]))
    return int(np.int64(extras_of(view, piece)["counters"][kind - COUNTERS - 1]))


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


@kernel
def _trait_of(view: View, rules: Rules, piece: int, stat: int) -> int:
    """For a piece that stands at a wall, or last stood there."""
    marks, wall, last = marks_of(view, piece), wall_of_piece(view, piece), rules["row_length"] - 1
    column = wall % rules["row_length"]
    if stat == CROWD:
        crowd = 0
        for each in bits_of(walls_of_piece(view, rules, piece)):
            crowd += size(pile(view, each))
        return crowd
    if stat == COLUMN:
        return column
    if stat == IS_NEW:
        return int(marks["entered"] == this_round(view))
    if stat == HAS_MOVED:
        return int(marks["moved"] == this_round(view))
    if stat == HAS_FOUGHT:
        return int(marks["fought"] == this_round(view))
    if stat >= HAS_WON:
        extras = extras_of(view, piece)
        return int((extras["lost"] if stat == HAS_LOST else extras["won"]) == this_round(view))
    if AT_AN_END <= stat <= AT_RIGHT_END:
        is_left, is_right = column == 0, column == last
        return int((is_left and stat != AT_RIGHT_END) or (is_right and stat != AT_LEFT_END))
    return int(abs(2 * column - last) <= 1 if stat == AT_CENTRE else has_orc(view, wall))


@outlined
def number_of(view: View, rules: Rules, piece: int, stat: int, printed: bool) -> int:
    """As it is now, or as it last stood."""
    marks = marks_of(view, piece)
    if stat >= COUNTERS:
        return counters_on(view, piece, stat)
    if stat >= CROWD:
        return 0 if marks["wall"] == NO_WALL else _trait_of(view, rules, piece, stat)
    if stat == WALL_DEFENCE:
        wall = wall_of_piece(view, piece)
        if printed:
            return int(marks["strength"]) + total_strength(rules, pile(view, wall))
        return defence(view, rules, wall)
    if stat == DAMAGE:
        return int(rules["orcs"][piece - FIRST_ORC]["damage"] if printed else marks["numbers"][1])
    if stat == CAN_STEP:
        is_gone = not is_deployed(view, piece)
        return int(
            marks["left_with_moves"] != 0 if is_gone else not has(view["out_of_moves"], piece)
        )
    if stat == STRENGTH or (printed and stat != CURRENT_ATTACK):
        return printed_strength(view, rules, piece)
    return int(np.int64(marks["numbers"][0]))
