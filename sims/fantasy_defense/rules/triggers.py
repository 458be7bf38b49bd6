"""Sets off abilities. The rules announce each moment here, and `resolving` works through them.

What an ability sets off resolves once it has finished, in the order in which it happened, and
before anything older. A moment that nobody listens for costs one test.
"""

from sims.compiling.bitset import bits_of
from sims.fantasy_defense.rules.lookups import (
    ability_of,
    extras_of,
    holder_of,
    is_in_play,
    listener_at,
    marks_of,
    piece_and_slot,
    spans_rows,
    tile_piece,
    wall_of_piece,
    walls_of_piece,
    who_row,
)
from sims.fantasy_defense.rules.queries import (
    among,
    every_wall,
    facts,
    has_extras,
    is_over,
    is_written,
    owner,
)
from sims.fantasy_defense.rules.records import (
    MAX_WAITING,
    UNFINISHED,
    Hidden,
    Rules,
    View,
    whole_rules,
    whole_view,
)
from sims.fantasy_defense.rules.rows import (
    ACTION,
    AFTER_BATTLE,
    AFTER_ROUNDS,
    DISCARDED_FROM_HAND,
    FALLS,
    FIRST_IN_GAME,
    FIRST_IN_ROUND,
    FIRST_ORC,
    FIRST_TILE,
    GIVEN,
    HOUSE,
    MAX_WALLS,
    NO_ABILITIES,
    NO_LIMIT,
    NOTHING,
    ONCE_A_GAME,
    ONCE_A_ROUND,
    PIECES,
    PLAYED,
    SLOTS,
    SPELL,
    THIS,
    TO_PLAY,
    WINS,
    AbilityRow,
    WhoRow,
)
from sims.fantasy_defense.rules.scopes import new_scope, open_scope
from sims.fantasy_defense.rules.selecting import is_watched
from sims.kernel import kernel, outlined

EVENT_SHIFT = 24
"""`Waiting.order` has the event's number above an ability's order within the event."""


@kernel
def announce_about(
    view: View, hidden: Hidden, rules: Rules, moment: int, piece: int, walls: int
) -> None:
    """A piece is played, falls, moves and so on. Off the walls, that is at its player's row."""
    holder = holder_of(rules, piece)
    if not among(holder["moments"], moment):
        return
    if moment == PLAYED and holder["only_played"] != NOTHING and view["waiting_count"] == 0:
        _set_off_alone(view, piece, holder["only_played"], walls * (holder["sort"] != SPELL))
    else:
        by_ability = view["now"]["task"] != 0
        set_off_about(
            whole_view(view), hidden, whole_rules(rules), moment, piece, walls, by_ability
        )


@kernel
def _set_off_alone(view: View, piece: int, slot: int, walls: int) -> None:
    """The usual case, with no listener to ask and nothing to put in order."""
    view["events"] += 1
    view["waiting_count"], new = 1, view["waiting"][0]
    new["order"], new["listener"] = view["events"] << EVENT_SHIFT | slot, piece * SLOTS + slot
    new["subject"], new["walls"] = piece, walls


@kernel
def _is_heard(rules: Rules, moment: int) -> bool:
    return is_written(rules) and among(rules["abilities"]["moments_heard"], moment)


@kernel
def announce_battle(view: View, hidden: Hidden, rules: Rules, moment: int, margin: int) -> None:
    """A moment of the present battle. `margin` is by how much it was won or lost."""
    if _is_heard(rules, moment):
        _set_off(whole_view(view), hidden, whole_rules(rules), moment, view["battle_walls"], margin)


@kernel
def announce(view: View, hidden: Hidden, rules: Rules, moment: int) -> None:
    """A moment of the round, which the whole table hears."""
    if _is_heard(rules, moment):
        _set_off(whole_view(view), hidden, whole_rules(rules), moment, every_wall(rules), 0)


@kernel
def is_spent(view: View, piece: int, slot: int, ability: AbilityRow) -> bool:
    """An `Action` is once a round, whatever other limit it has. A lost ability counts as spent."""
    if has_extras(view) and extras_of(view, piece)["silence"]:
        is_instant = ability["moment"] == PLAYED and not ability["keeps_it"]
        is_lost = is_instant or extras_of(view, piece)["silence"] == NO_ABILITIES
        if is_lost and ability["moment"] != TO_PLAY:
            return True
    if ability["limit"] == NO_LIMIT and ability["moment"] != ACTION:
        return False
    marks = marks_of(view, piece)
    return among(marks["used_this_round"] | marks["used_this_game"], slot)


@kernel
def spend_limit(view: View, piece: int, slot: int, ability: AbilityRow) -> None:
    if ability["limit"] == ONCE_A_ROUND or ability["limit"] == FIRST_IN_ROUND:
        marks_of(view, piece)["used_this_round"] |= 1 << slot
    elif ability["limit"] == ONCE_A_GAME or ability["limit"] == FIRST_IN_GAME:
        marks_of(view, piece)["used_this_game"] |= 1 << slot


@kernel
def times_heard(view: View, rules: Rules, piece: int, slot: int) -> int:
    """Once by a piece in play or a spell; or once for each casting, if it has to follow one."""
    if is_in_play(view, piece):
        return 1
    if holder_of(rules, piece)["sort"] != SPELL:
        return 0
    armed = ability_of(rules, piece, slot)["armed"]
    times = int(armed == 0)
    for span in bits_of(armed):
        times += extras_of(view, piece)["casts"][span]
    return times


@kernel
def is_ready(view: View, piece: int, slot: int, ability: AbilityRow, by_ability: bool) -> bool:
    is_kept_off = ability["in_battle"] != 0 and by_ability
    return not (is_kept_off or is_spent(view, piece, slot, ability))


@outlined
def stop_as_endless(view: View, hidden: Hidden) -> None:
    if not is_over(view):
        view["phase"], hidden["journal"]["endless"] = UNFINISHED, 1


@outlined
def wait(view: View, hidden: Hidden, order: int, listener: int, subject: int, walls: int) -> None:
    """Put an ability in its place among the new ones."""
    index, waiting = view["waiting_count"], view["waiting"]
    if index == MAX_WAITING:
        stop_as_endless(view, hidden)
        return
    order |= view["events"] << EVENT_SHIFT
    while index > view["older"] and waiting[index - 1]["order"] < order:
        waiting[index] = waiting[index - 1]
        index -= 1
    new = waiting[index]
    new["order"], new["listener"], new["subject"], new["walls"] = order, listener, subject, walls
    view["waiting_count"] += 1


@kernel
def order_of(view: View, rules: Rules, piece: int, slot: int) -> int:
    """House rules, walls, orcs, characters, spells; each by row, wall, name and place in text."""
    rank, position = 1, 0
    if holder_of(rules, piece)["sort"] == SPELL:
        rank, position = 5, int(facts(rules, piece)["seat"] != view["start_player"])
    elif piece != HOUSE:
        rank = 2 if piece >= FIRST_TILE else 3 if piece >= FIRST_ORC else 4
        wall = wall_of_piece(view, piece)
        goes_first = owner(rules, wall) == view["start_player"] or spans_rows(rules, piece)
        position = wall % rules["row_length"] + (0 if goes_first else rules["row_length"])
    return (
        (rank * MAX_WALLS + position) * PIECES + holder_of(rules, piece)["name_rank"]
    ) * SLOTS + slot


@outlined
def _watches(view: View, rules: Rules, holder: int, who: WhoRow, piece: int, walls: int) -> bool:
    scope = new_scope()
    here = walls_of_piece(view, rules, holder) or walls
    open_scope(view, rules, scope, holder, here)
    return is_watched(view, rules, scope, who, piece, walls)


@kernel
def hears_of(
    view: View, rules: Rules, holder: int, slot: int, piece: int, walls: int, by_ability: bool
) -> bool:
    """For a listener, of another piece's event."""
    if holder == piece or not times_heard(view, rules, holder, slot):
        return False
    ability = ability_of(rules, holder, slot)
    who = who_row(rules, ability["watched"])
    return is_ready(view, holder, slot, ability, by_ability) and _watches(
        view, rules, holder, who, piece, walls
    )


@outlined
def set_off_about(
    view: View, hidden: Hidden, rules: Rules, moment: int, piece: int, walls: int, by_ability: bool
) -> None:
    """The piece's own abilities come first, then those of the pieces that watch it."""
    view["events"] += 1
    is_in_hand = GIVEN <= moment <= DISCARDED_FROM_HAND
    at = 0 if holder_of(rules, piece)["sort"] == SPELL or is_in_hand else walls
    for slot in range(holder_of(rules, piece)["count"]):
        ability = ability_of(rules, piece, slot)
        is_due = ability["moment"] == moment and not ability["instead"]
        if is_due and is_ready(view, piece, slot, ability, by_ability):
            who = who_row(rules, ability["watched"])
            is_own = who["pick"] == THIS  # Off the walls, a card never watches itself.
            if is_own or (at != 0 and _watches(view, rules, piece, who, piece, walls)):
                wait(view, hidden, slot, piece * SLOTS + slot, piece, at)
    listening = rules["abilities"]["listening"][moment]
    for index in range(listening["first"], listening["end"]):
        listener = listener_at(rules, index)
        holder, slot = piece_and_slot(listener)
        is_instead = moment == FALLS and ability_of(rules, holder, slot)["instead"] != 0
        if not is_instead and hears_of(view, rules, holder, slot, piece, walls, by_ability):
            for _ in range(times_heard(view, rules, holder, slot)):
                wait(view, hidden, order_of(view, rules, holder, slot), listener, piece, at)


@outlined
def _set_off(
    view: View, hidden: Hidden, rules: Rules, moment: int, walls: int, margin: int
) -> None:
    """`After N rounds` listens with the end of the round. A dead orc still hears `wins`."""
    view["events"] += 1
    at = 1 << view["wall"] if moment <= AFTER_BATTLE else 0
    listening = rules["abilities"]["listening"][moment]
    for index in range(listening["first"], listening["end"]):
        listener = listener_at(rules, index)
        holder, slot = piece_and_slot(listener)
        was_beaten = moment == WINS and holder == view["battle_orc"]
        times = 1 if was_beaten else times_heard(view, rules, holder, slot)
        if not times:
            continue
        ability = ability_of(rules, holder, slot)
        if ability["moment"] == AFTER_ROUNDS:
            is_time = view["round"] - marks_of(view, holder)["entered"] + 1 == ability["number"]
        else:
            is_time = margin >= ability["number"]
        own, subject = walls_of_piece(view, rules, holder), NOTHING
        hears = own == 0 or walls & own != 0
        if ability["keeps_it"]:
            subject = tile_piece(view, view["wall"])
            hears = _watches(view, rules, holder, who_row(rules, ability["watched"]), subject, at)
        if is_time and hears and not is_spent(view, holder, slot, ability):
            for _ in range(times):
                wait(view, hidden, order_of(view, rules, holder, slot), listener, subject, at)
