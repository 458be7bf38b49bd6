"""Which actions are legal: one test for the engine, and one list for the policies."""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bits import rarely
from sims.compiling.bitset import BitSet, bits_of, has, load, none_of, only
from sims.fantasy_defense.rules.actions import (
    AIM,
    CAST,
    DEPLOY,
    DISCARD,
    END,
    FALL,
    FIGHT,
    GIVE,
    KEEP,
    MOVE,
    NEXT,
    OPTION,
    PICK,
    REDRAW,
    STOP,
    USE,
    action_of,
    card_of,
    number_in,
    numbered,
    verb_of,
    wall_of,
)
from sims.fantasy_defense.rules.lookups import (
    extras_of,
    is_in_play,
    listener_at,
    marks_of,
    piece_and_slot,
)
from sims.fantasy_defense.rules.offers import can_cast, can_use
from sims.fantasy_defense.rules.places import held_cards
from sims.fantasy_defense.rules.queries import (
    among,
    hand,
    has_extras,
    heroes_at,
    is_deployed,
    is_over_hand_limit,
    is_written,
    next_battles,
    open_neighbours,
    pile,
    place_of,
    possible_casualties,
    ready_spells,
    row,
    seats,
    wall_count,
    walls_within_a_move,
)
from sims.fantasy_defense.rules.records import (
    AIMING,
    BATTLE,
    CASUALTY,
    CHOOSING,
    DISCARDING,
    HAND,
    HERO,
    MULLIGAN,
    ORDERING,
    PICKING,
    READY,
    STRATEGY,
    Rules,
    View,
    whole_rules,
    whole_view,
)
from sims.fantasy_defense.rules.rows import (
    ACTION,
    EVER_CAST,
    MAX_CARDS,
    MAX_WALLS,
    PIECES,
    SLOTS,
    THIS_BATTLE,
)
from sims.fantasy_defense.rules.steps.walls import walls_to_deploy_on
from sims.fantasy_defense.sheet.vocabulary import COUNTER_NAMES, MAX_ROW
from sims.kernel import kernel, outlined

MAX_ACTIONS = MAX_CARDS * (MAX_ROW + 1) + PIECES * SLOTS + 1


class Actions(TypedDict):
    count: int
    distinct: int
    items: Annotated[Any, np.int32, MAX_ACTIONS]


@kernel
def _holds(cards: BitSet, card: int) -> bool:
    return bool(only(cards, card))


@outlined
def _can_deploy_any(view: View, rules: Rules, seat: int) -> bool:
    for card in hand(view, seat):  # noqa: SIM110 (numba has no `any`)
        if walls_to_deploy_on(view, rules, card):
            return True
    return False


@kernel
def may_end(view: View, rules: Rules) -> bool:
    """Within the hand limit, or with nothing that can be deployed."""
    for seat in range(seats(rules)):
        if is_over_hand_limit(view, seat) and (
            not is_written(rules) or _can_deploy_any(whole_view(view), whole_rules(rules), seat)
        ):
            return False
    return True


@kernel
def _allows_moves(rules: Rules) -> bool:
    """With written abilities, `View.out_of_moves` has the whole answer."""
    return rules["moves"] != 0 or is_written(rules)


@kernel
def movers_at(view: View, rules: Rules, wall: int) -> BitSet:
    """The characters on a wall that can still take a step this round."""
    cards = pile(view, wall) - load(view["out_of_moves"])
    return cards if _allows_moves(rules) else none_of(cards)


@kernel
def _is_legal_strategy(view: View, rules: Rules, verb: int, card: int, wall: int) -> bool:
    place = place_of(view, card)
    if verb == DEPLOY:
        return HAND <= place <= HAND + 1 and among(walls_to_deploy_on(view, rules, card), wall)
    if verb == MOVE:
        if not is_deployed(view, card) or has(view["out_of_moves"], card):
            return False
        return _allows_moves(rules) and among(walls_within_a_move(view, rules, card), wall)
    if verb == CAST:
        return READY <= place <= READY + 1 and can_cast(view, rules, card)
    if verb == GIVE:
        return HAND <= place <= HAND + 1 and view["gifts_left"][place - HAND] > 0
    return verb == END and may_end(view, rules)


@outlined
def _is_legal_choice(view: View, rules: Rules, verb: int, card: int, wall: int) -> bool:
    phase = view["phase"]
    if phase == HERO:
        is_hero = _holds(heroes_at(view, rules, view["wall"]), card)
        moves = verb == MOVE and is_hero and among(open_neighbours(view, rules, view["wall"]), wall)
        return moves or verb == STOP
    if phase == MULLIGAN:
        return REDRAW <= verb <= KEEP
    if verb == STOP:
        return DISCARDING <= phase <= ORDERING and view["may_stop"] != 0
    if phase == AIMING:
        return verb == AIM and among(view["walls_offered"], wall)
    is_asked = (phase == PICKING and verb == PICK) or (phase == DISCARDING and verb == DISCARD)
    return is_asked and has(view["offered"], card)


@outlined
def _is_legal_numbered(view: View, rules: Rules, verb: int, number: int) -> bool:
    phase = view["phase"]
    if verb == USE:
        return phase == STRATEGY and can_use(view, rules, number)
    if verb == OPTION:
        return phase == CHOOSING and number < MAX_WALLS and among(view["walls_offered"], number)
    return (
        verb == NEXT and phase == ORDERING and number < MAX_CARDS and has(view["offered"], number)
    )


@kernel
def is_legal(view: View, rules: Rules, action: int) -> bool:
    """Safe to ask of any number."""
    verb, card, wall = verb_of(action), card_of(action), wall_of(action)
    if rarely(verb >= USE):
        return _is_legal_numbered(whole_view(view), whole_rules(rules), verb, number_in(action))
    if rarely(wall >= MAX_WALLS or (card >= rules["card_count"] and card > 0)):
        return False
    if view["phase"] == STRATEGY:
        return _is_legal_strategy(view, rules, verb, card, wall)
    if view["phase"] == BATTLE:
        return verb == FIGHT and among(next_battles(view, rules), wall)
    if view["phase"] == CASUALTY:
        return verb == FALL and _holds(possible_casualties(view, rules), card)
    return _is_legal_choice(view, rules, verb, card, wall)


@kernel
def _offer(actions: Actions, action: int) -> None:
    actions["items"][np.uint64(actions["count"])] = action
    actions["count"] += 1


@kernel
def _offer_walls(actions: Actions, verb: int, card: int, walls: int) -> None:
    for wall in bits_of(walls):
        _offer(actions, action_of(verb, card, wall))


@kernel
def are_twins(view: View, rules: Rules, card: int, other: int) -> bool:
    """Could one card do just what the other can?"""
    same = (rules["kind"][card] == rules["kind"][other]) & (
        view["place"][card] == view["place"][other]
    )
    same &= view["steps"][card] == view["steps"][other]
    same &= has(view["recalled"], card) == has(view["recalled"], other)
    if same and is_written(rules):
        return _have_same_marks(whole_view(view), card, other)
    return bool(same)


@outlined
def _differ_in_extras(view: View, card: int, other: int) -> bool:
    one, two, differ = extras_of(view, card), extras_of(view, other), False
    for held in held_cards(view):
        differ |= extras_of(view, held)["under"] in (card, other)
    if not is_deployed(view, card):
        return differ or one["casts"][EVER_CAST] + two["casts"][EVER_CAST] > 0
    for until in range(THIS_BATTLE + 1):
        differ |= one["granted"][until] != two["granted"][until]
        differ |= one["set_to"][until] != two["set_to"][until]
    for kind in range(COUNTER_NAMES):
        differ |= one["counters"][kind] != two["counters"][kind]
    return differ


@outlined
def _have_same_marks(view: View, card: int, other: int) -> bool:
    one, two = marks_of(view, card), marks_of(view, other)
    same = (
        one["used_this_round"] == two["used_this_round"]
        and one["used_this_game"] == two["used_this_game"]
    )
    same = same and not (has_extras(view) and _differ_in_extras(view, card, other))
    if not same or not is_deployed(view, card):
        return same
    for until in range(THIS_BATTLE + 1):
        same &= one["changes"][0, until] == two["changes"][0, until]
    same &= one["counters"] == two["counters"] and one["entered"] == two["entered"]
    same &= (
        one["survivals_used"] == two["survivals_used"] and one["numbers"][0] == two["numbers"][0]
    )
    same &= one["moved"] == two["moved"] and one["fought"] == two["fought"]
    same &= has(view["said"]["flyers"], card) == has(view["said"]["flyers"], other)
    return same and has(view["moved_after_battle"], card) == has(view["moved_after_battle"], other)


@kernel
def _has_exceptions(view: View, rules: Rules, verb: int, cards: BitSet) -> bool:
    """Whether a statement gives some of these cards other walls than the usual ones."""
    if verb == DEPLOY:
        demanding = load(rules["conditional"]) | load(rules["priced"])
        return view["said"]["barring"] != 0 or bool(cards & demanding)
    return verb == MOVE and view["phase"] == STRATEGY and bool(cards & load(view["said"]["flyers"]))


@outlined
def _offer_cards(
    view: View, rules: Rules, actions: Actions, verb: int, cards: BitSet, walls: int
) -> None:
    previous, has_exceptions = -1, is_written(rules) and _has_exceptions(view, rules, verb, cards)
    for card in cards:
        if not (actions["distinct"] and previous >= 0 and are_twins(view, rules, card, previous)):
            if has_exceptions and verb == DEPLOY:
                walls = walls_to_deploy_on(view, rules, card)
            elif has_exceptions:
                walls = walls_within_a_move(view, rules, card)
            _offer_walls(actions, verb, card, walls)
        previous = card


_NO_PARTICULAR_WALL = 1


@kernel
def _list_strategy(view: View, rules: Rules, actions: Actions) -> None:
    if may_end(view, rules):
        _offer(actions, action_of(END, 0, 0))
    for seat in range(seats(rules)):
        _offer_cards(
            view, rules, actions, DEPLOY, hand(view, seat), row(rules, seat) & ~view["full"]
        )
        if view["gifts_left"][seat]:
            _offer_cards(view, rules, actions, GIVE, hand(view, seat), _NO_PARTICULAR_WALL)
    for wall in range(wall_count(rules)):
        movers = movers_at(view, rules, wall)
        if movers:
            _offer_cards(view, rules, actions, MOVE, movers, open_neighbours(view, rules, wall))
    for spell in ready_spells(view):
        if can_cast(view, rules, spell):
            _offer(actions, action_of(CAST, spell, 0))
    list_uses(view, rules, actions)


@kernel
def list_uses(view: View, rules: Rules, actions: Actions) -> None:
    """Add each `Action` that can be used now."""
    listening = rules["abilities"]["listening"][ACTION]
    for index in range(listening["first"], listening["end"]):
        listener = listener_at(rules, index)
        is_there = is_in_play(view, piece_and_slot(listener)[0])
        if is_there and can_use(whole_view(view), whole_rules(rules), listener):
            _offer(actions, numbered(USE, listener))


@kernel
def _list_answers(view: View, rules: Rules, actions: Actions) -> None:
    """To an ability's question."""
    phase = view["phase"]
    if view["may_stop"]:
        _offer(actions, action_of(STOP, 0, 0))
    if phase == AIMING:
        _offer_walls(actions, AIM, 0, view["walls_offered"])
    elif phase == CHOOSING:
        for branch in bits_of(view["walls_offered"]):
            _offer(actions, numbered(OPTION, branch))
    elif phase == ORDERING:
        for orc in load(view["offered"]):
            _offer(actions, numbered(NEXT, orc))
    else:
        verb = PICK if phase == PICKING else DISCARD
        _offer_cards(view, rules, actions, verb, load(view["offered"]), _NO_PARTICULAR_WALL)


@outlined
def list_legal(view: View, rules: Rules, actions: Actions, distinct: bool) -> int:
    """Fill `actions` and return their number. Declining, where that is legal, comes first.

    With `distinct`, only one of several interchangeable cards is offered.
    """
    actions["count"], actions["distinct"] = 0, distinct
    phase = view["phase"]
    if phase == STRATEGY:
        _list_strategy(view, rules, actions)
    elif phase == BATTLE:
        _offer_walls(actions, FIGHT, 0, next_battles(view, rules))
    elif phase == CASUALTY:
        _offer_cards(
            view, rules, actions, FALL, possible_casualties(view, rules), _NO_PARTICULAR_WALL
        )
    elif phase == HERO:
        _offer(actions, action_of(STOP, 0, 0))
        wall = view["wall"]
        _offer_cards(
            view,
            rules,
            actions,
            MOVE,
            heroes_at(view, rules, wall),
            open_neighbours(view, rules, wall),
        )
    elif DISCARDING <= phase <= ORDERING:
        _list_answers(view, rules, actions)
    elif phase == MULLIGAN:
        _offer(actions, action_of(KEEP, 0, 0))
        _offer(actions, action_of(REDRAW, 0, 0))
    return actions["count"]
