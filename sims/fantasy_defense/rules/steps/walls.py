"""Actions that bring a piece to a wall, keep it there or play it again. Nothing changes row."""

from sims.compiling.bits import lowest_bit
from sims.compiling.bitset import (
    BitSet,
    bits_of,
    has,
    just,
    load,
    lowest,
    set_of,
    size,
    word_of,
)
from sims.fantasy_defense.rules.amounts import may_be_played, value_of
from sims.fantasy_defense.rules.lasting import settle_moves
from sims.fantasy_defense.rules.lookups import (
    ability_of,
    counters_on,
    extras_of,
    holder_of,
    orc_piece,
    spans_rows,
    step_row,
    who_row,
)
from sims.fantasy_defense.rules.pieces import (
    bring_in,
    mark_move,
    move_character,
    shift,
)
from sims.fantasy_defense.rules.places import across_from, as_columns
from sims.fantasy_defense.rules.queries import (
    among,
    deployed,
    every_wall,
    free_columns,
    fronts,
    has_extras,
    has_orc,
    is_deployed,
    is_written,
    owner,
    pile,
    place_of,
    player_of,
    row,
    seats,
    walls_of_orc,
)
from sims.fantasy_defense.rules.records import (
    PICKING,
    Hidden,
    Rules,
    Scope,
    View,
    whole_rules,
    whole_view,
)
from sims.fantasy_defense.rules.refreshing import refresh
from sims.fantasy_defense.rules.rows import (
    COUNTERS,
    HERE,
    MOVES,
    NOTHING,
    ORC,
    PLAYED,
    RANDOM,
    SLOTS,
    SOME,
)
from sims.fantasy_defense.rules.scopes import new_scope, open_scope, supply_of
from sims.fantasy_defense.rules.selecting import all_that_fit, extremes, is_extreme
from sims.fantasy_defense.rules.statements import exposed_orcs
from sims.fantasy_defense.rules.steps.action import (
    Action,
    all_if,
    ask_for_one,
    present_step,
    takes_orcs,
)
from sims.fantasy_defense.rules.triggers import announce_about, is_spent, wait
from sims.kernel import kernel, outlined


@kernel
def _walls_open_to(view: View, rules: Rules, card: int) -> int:
    """Those of its player's row that have room, and where no statement keeps it out."""
    walls = row(rules, place_of(view, card) % 2) & ~view["full"]
    if is_written(rules):
        for wall in bits_of(walls & view["said"]["barring"]):
            walls &= ~(int(has(view["said"]["barred"][wall], card)) << wall)
    if is_written(rules) and has(rules["conditional"], card):
        for wall in bits_of(walls):
            if not may_be_played(whole_view(view), whole_rules(rules), card, 1 << wall):
                walls &= ~(1 << wall)
    return walls


@outlined
def _can_afford(view: View, rules: Rules, card: int, wall: int) -> bool:
    """A price is morale, counters in a supply, or cards to which the paying can always be done."""
    price, scope = ability_of(rules, card, holder_of(rules, card)["entry"]), new_scope()
    cost = step_row(rules, price["body"]["cost"])
    open_scope(view, rules, scope, card, 1 << wall)
    if cost["who"] == NOTHING:
        amount = value_of(view, rules, scope, cost["amount"])
        if cost["stat"] >= COUNTERS:
            return counters_on(view, supply_of(scope, cost["is_shared"]), cost["stat"]) >= amount
        return view["morale"] > amount
    who = who_row(rules, cost["who"])
    needed = who["number"] if RANDOM <= who["pick"] <= SOME else 1
    return size(all_that_fit(view, rules, scope, who)) >= needed


@kernel
def walls_to_deploy_on(view: View, rules: Rules, card: int) -> int:
    """Where a player may deploy a card in hand."""
    walls = _walls_open_to(view, rules, card)
    if is_written(rules) and has(rules["priced"], card):
        for wall in bits_of(walls):
            if not _can_afford(whole_view(view), whole_rules(rules), card, wall):
                walls &= ~(1 << wall)
    return walls


@kernel
def _is_boss_of_both(view: View, rules: Rules, scope: Scope, member: int) -> bool:
    return takes_orcs(rules, scope) and spans_rows(rules, orc_piece(view, member))


@kernel
def _walls_of_mover(view: View, rules: Rules, scope: Scope, member: int) -> int:
    """None for a card in a pile."""
    if takes_orcs(rules, scope):
        return walls_of_orc(view, rules, member)
    return 1 << place_of(view, member) if is_deployed(view, member) else 0


@kernel
def _open_to_orc(view: View, rules: Rules, scope: Scope, wall: int) -> int:
    """A co-op boss needs a whole column, and never swaps."""
    movable = exposed_orcs(view, scope) & ~view["orcs_pinned"]
    is_swap = who_row(rules, present_step(rules, scope)["to"])["sort"] == ORC
    if not among(movable, wall):
        return 0
    if spans_rows(rules, orc_piece(view, wall)):
        free = free_columns(view, rules) * (not is_swap)
        return free | across_from(rules, free)
    walls = row(rules, owner(rules, wall)) & ~(1 << wall)
    if not is_swap:
        return walls & ~view["invaded"]
    for other in bits_of(movable):
        walls &= ~(int(spans_rows(rules, orc_piece(view, other))) << other)
    return walls & movable


@outlined
def _walls_named(view: View, rules: Rules, scope: Scope, origin: int, walls: int) -> int:
    """Those that fit the step's `to`. Its `adjacent` and `other` start from `origin`, if any."""
    to = who_row(rules, present_step(rules, scope)["to"])
    here, reach = scope["here"], scope["reach"]
    scope["reach"] = walls
    if origin and to["place"] != HERE:
        scope["here"] = origin
    named = word_of(all_that_fit(view, rules, scope, to))
    scope["here"], scope["reach"] = here, reach
    return walls & named


@outlined
def destinations(view: View, rules: Rules, scope: Scope, member: int) -> int:
    """The walls to which the present step could bring a member. For a swap, they have orcs."""
    step, origin = present_step(rules, scope), _walls_of_mover(view, rules, scope, member)
    if step["is_paid_for"]:
        return scope["here"]
    if takes_orcs(rules, scope):
        walls = _open_to_orc(view, rules, scope, member)
    elif origin:
        walls = row(rules, player_of(view, rules, member)) & ~view["full"] & ~origin
        walls *= not has(view["pinned"], member)
    else:
        walls = _walls_open_to(view, rules, member)
    if step["to_here"] or walls == 0:
        return walls & scope["here"]
    if step["onward"]:
        for _ in range(rules["row_length"] - 1):
            origin = _walls_named(view, rules, scope, origin, every_wall(rules))
            if origin & walls or origin == 0:
                return origin & walls
        return 0
    return _walls_named(view, rules, scope, origin, walls)


@outlined
def narrow_destinations(view: View, rules: Rules, scope: Scope, member: int, walls: int) -> int:
    """To the strongest and its like, and for a co-op boss to columns."""
    to = who_row(rules, present_step(rules, scope)["to"])
    if is_extreme(to):
        here = scope["here"]
        scope["here"] = _walls_of_mover(view, rules, scope, member) or here
        walls = word_of(extremes(view, rules, scope, to, set_of(walls)))
        scope["here"] = here
    return as_columns(rules, walls) if _is_boss_of_both(view, rules, scope, member) else walls


@outlined
def _with_a_destination(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    for member in members:
        if not destinations(view, rules, scope, member):
            members = members - just(member)
    return members


# Deploy WHO


@kernel
def _can_deploy(view: View, rules: Rules, scope: Scope, cards: BitSet) -> BitSet:
    """One player's cards have the same walls open to them, unless a statement singles some out."""
    if seats(rules) > 1 or view["said"]["barring"] or cards & load(rules["conditional"]):
        return _with_a_destination(view, rules, scope, cards)
    return all_if(bool(cards) and destinations(view, rules, scope, lowest(cards)) != 0, cards)


@kernel
def _deploy(view: View, hidden: Hidden, rules: Rules, scope: Scope, card: int) -> None:
    wall = scope["destination"]
    bring_in(view, hidden, rules, card, wall)
    if not present_step(rules, scope)["quietly"]:
        announce_about(view, hidden, rules, PLAYED, card, 1 << wall)


DEPLOY = Action(
    "deploy",
    _can_deploy,
    _deploy,
    "Deploy {piece} from {source} to {wall}.",
    follows=("hand", "discards"),
    refreshes=True,
)


# Move WHO to a wall


@kernel
def _exchanged(walls: int, one: int, other: int) -> int:
    """A set of walls, after two of them trade places."""
    differ = among(walls, one) != among(walls, other)
    return walls ^ (1 << one | 1 << other) if differ else walls


@outlined
def _exchange_orcs(view: View, hidden: Hidden, rules: Rules, wall: int, other: int) -> None:
    """The other wall may have none. An orc keeps its shield, and its battle if that is to come."""
    for one in fronts(view, rules, wall):
        two = one + other - wall
        view["invaded"] = _exchanged(view["invaded"], one, two)
        view["shielded"] = _exchanged(view["shielded"], one, two)
        view["to_fight"] = _exchanged(view["to_fight"], one, two)
        view["orc"][one], view["orc"][two] = view["orc"][two], view["orc"][one]
    for arrival in bits_of(view["invaded"] & (1 << wall | 1 << other)):
        mark_move(view, orc_piece(view, arrival), arrival)
    refresh(view, hidden, rules)
    for arrival in (other, wall):
        if has_orc(view, arrival):
            walls = walls_of_orc(view, rules, arrival)
            announce_about(view, hidden, rules, MOVES, orc_piece(view, arrival), walls)


@kernel
def _can_move(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    """The usual case, characters called to this wall in solo, needs no look at each."""
    if takes_orcs(rules, scope) or seats(rules) > 1 or not present_step(rules, scope)["to_here"]:
        return _with_a_destination(view, rules, scope, members)
    if not scope["here"] & ~view["full"]:
        return set_of(0)
    return members - load(view["pinned"]) - pile(view, lowest_bit(scope["here"]))


@kernel
def _move(view: View, hidden: Hidden, rules: Rules, scope: Scope, member: int) -> None:
    if takes_orcs(rules, scope):
        _exchange_orcs(view, hidden, rules, member, scope["destination"])
    else:
        move_character(view, hidden, rules, member, scope["destination"])


MOVE = Action("move", _can_move, _move, "{piece} moves from {source} to {wall}.", refreshes=True)
SWAP = Action("swap", _can_move, _move, "", refreshes=True)


# Swap two characters


@outlined
def _partners(view: View, rules: Rules, scope: Scope, card: int) -> BitSet:
    """Those that a character could change places with. Their `adjacent` starts from it."""
    other, wall = who_row(rules, present_step(rules, scope)["kept"]), place_of(view, card)
    here, reach, seat = scope["here"], scope["reach"], owner(rules, wall)
    scope["reach"] = row(rules, seat)
    if other["place"] != HERE:
        scope["here"] = 1 << wall
    cards = all_that_fit(view, rules, scope, other) & deployed(view, rules, seat)
    scope["here"], scope["reach"] = here, reach
    return cards - pile(view, wall) - load(view["pinned"])


@kernel
def _can_exchange(view: View, rules: Rules, scope: Scope, cards: BitSet) -> BitSet:
    cards = cards - load(view["pinned"])
    for card in cards:
        if not _partners(view, rules, scope, card):
            cards = cards - just(card)
    return cards


@kernel
def _ask_for_partner(view: View, hidden: Hidden, rules: Rules, scope: Scope, card: int) -> None:
    view["now"]["mover"] = card
    ask_for_one(view, PICKING, _partners(view, rules, scope, card), False)


@outlined
def _exchange(view: View, hidden: Hidden, rules: Rules, scope: Scope, other: int) -> None:
    card = view["now"]["mover"]
    moves = (card, place_of(view, other)), (other, place_of(view, card))
    for mover, wall in moves:
        shift(view, rules, mover, wall)
        mark_move(view, mover, wall)
    refresh(view, hidden, rules)
    for mover, wall in moves:
        announce_about(view, hidden, rules, MOVES, mover, 1 << wall)


EXCHANGE = Action("exchange", _can_exchange, _ask_for_partner, "", _exchange, refreshes=True)


# Give WHO an extra move, or spend WHO's move


@kernel
def _can_get_a_move(view: View, rules: Rules, scope: Scope, cards: BitSet) -> BitSet:
    return cards - load(view["pinned"])


@kernel
def _give_a_move(view: View, hidden: Hidden, rules: Rules, scope: Scope, card: int) -> None:
    view["steps"][card] -= 1
    settle_moves(view, rules, just(card))


@kernel
def _has_a_move(view: View, rules: Rules, scope: Scope, cards: BitSet) -> BitSet:
    return cards - load(view["out_of_moves"])


@kernel
def _spend_a_move(view: View, hidden: Hidden, rules: Rules, scope: Scope, card: int) -> None:
    view["steps"][card] += 1
    settle_moves(view, rules, just(card))


EXTRA_MOVE = Action("extra_move", _can_get_a_move, _give_a_move, "{piece} gets an extra move.")
SPEND_MOVE = Action("spend_move", _has_a_move, _spend_a_move, "{piece} spends a move.")


# Repeat WHO


@outlined
def _can_repeat(view: View, rules: Rules, scope: Scope, cards: BitSet) -> BitSet:
    for card in cards:
        is_silent = has_extras(view) and extras_of(view, card)["silence"] != 0
        if is_silent or not holder_of(rules, card)["repeatable"]:
            cards = cards - just(card)
    return cards


@outlined
def _repeat(view: View, hidden: Hidden, rules: Rules, scope: Scope, card: int) -> None:
    view["events"] += 1
    for slot in bits_of(holder_of(rules, card)["repeatable"]):
        if not is_spent(view, card, slot, ability_of(rules, card, slot)):
            wait(view, hidden, slot, card * SLOTS + slot, card, 1 << place_of(view, card))


REPEAT = Action("repeat", _can_repeat, _repeat, "Repeat {piece} at {source}.")


WALL_ACTIONS = (DEPLOY, MOVE, SWAP, EXCHANGE, EXTRA_MOVE, SPEND_MOVE, REPEAT)
