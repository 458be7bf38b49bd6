"""Which actions are legal: one test for the engine, and one list for the policies."""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bitset import BitSet, bits_of, has, load, only, size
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
    PICK,
    REDRAW,
    STOP,
    action_of,
    card_of,
    verb_of,
    wall_of,
)
from sims.fantasy_defense.rules.effects import aims, may_stop_picking, pickable, would_work
from sims.fantasy_defense.rules.queries import (
    among,
    hand,
    heroes_at,
    is_deployed,
    neighbours,
    next_battles,
    owner,
    pile,
    place_of,
    possible_casualties,
    ready_spells,
    row,
    seats,
    wall_count,
)
from sims.fantasy_defense.rules.records import (
    AIMING,
    BATTLE,
    CASUALTY,
    HAND,
    HERO,
    INTRUDER,
    MAX_CARDS,
    MAX_WALLS,
    MULLIGAN,
    PICKING,
    READY,
    STRATEGY,
    Rules,
    View,
)
from sims.fantasy_defense.sheet.vocabulary import MAX_ROW
from sims.kernel import kernel, outlined

MAX_ACTIONS = MAX_CARDS * (MAX_ROW + 1) + 1


class Actions(TypedDict):
    count: int
    distinct: int
    items: Annotated[Any, np.int32, MAX_ACTIONS]


@kernel
def _holds(cards: BitSet, card: int) -> bool:
    return bool(only(cards, card))


@kernel
def may_end(view: View, rules: Rules) -> bool:
    return max(size(hand(view, 0)), size(hand(view, 1))) <= rules["hand_limit"]


@kernel
def _is_legal_strategy(view: View, rules: Rules, verb: int, card: int, wall: int) -> bool:
    place = place_of(view, card)
    if verb == DEPLOY:
        return wall < wall_count(rules) and place == HAND + owner(rules, wall)
    if verb == MOVE:
        can_move = rules["moves"] > 0 and not has(view["out_of_moves"], card)
        return can_move and is_deployed(view, card) and among(neighbours(rules, place), wall)
    if verb == CAST:
        return READY <= place <= READY + 1 and would_work(view, rules, card)
    if verb == GIVE:
        return HAND <= place <= HAND + 1 and view["gifts_left"][place - HAND] > 0
    return verb == END and may_end(view, rules)


@outlined
def _is_legal_choice(view: View, rules: Rules, verb: int, card: int, wall: int) -> bool:
    phase = view["phase"]
    if phase == PICKING:
        if verb == STOP:
            return may_stop_picking(view, rules)
        return verb == PICK and _holds(pickable(view, rules), card)
    if phase == HERO:
        is_hero = _holds(heroes_at(view, rules, view["wall"]), card)
        moves = verb == MOVE and is_hero and among(neighbours(rules, view["wall"]), wall)
        return moves or verb == STOP
    if phase == AIMING:
        return verb == AIM and among(aims(view, rules, view["card"], view["part"]), wall)
    if phase == INTRUDER:
        return verb == DISCARD and place_of(view, card) == HAND + view["seat"]
    return phase == MULLIGAN and REDRAW <= verb <= KEEP


@kernel
def is_legal(view: View, rules: Rules, action: int) -> bool:
    """Safe to ask of any number."""
    verb, card, wall = verb_of(action), card_of(action), wall_of(action)
    if wall >= MAX_WALLS or card >= max(rules["card_count"], 1):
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
    return bool(same & (has(view["recalled"], card) == has(view["recalled"], other)))


@outlined
def _offer_cards(
    view: View, rules: Rules, actions: Actions, verb: int, cards: BitSet, walls: int
) -> None:
    previous = -1
    for card in cards:
        if not (actions["distinct"] and previous >= 0 and are_twins(view, rules, card, previous)):
            _offer_walls(actions, verb, card, walls)
        previous = card


_NO_PARTICULAR_WALL = 1


@kernel
def _list_strategy(view: View, rules: Rules, actions: Actions) -> None:
    if may_end(view, rules):
        _offer(actions, action_of(END, 0, 0))
    for seat in range(seats(rules)):
        _offer_cards(view, rules, actions, DEPLOY, hand(view, seat), row(rules, seat))
        if view["gifts_left"][seat]:
            _offer_cards(view, rules, actions, GIVE, hand(view, seat), _NO_PARTICULAR_WALL)
    if rules["moves"]:
        for wall in range(wall_count(rules)):
            movers = pile(view, wall) - load(view["out_of_moves"])
            _offer_cards(view, rules, actions, MOVE, movers, neighbours(rules, wall))
    for spell in ready_spells(view):
        if would_work(view, rules, spell):
            _offer(actions, action_of(CAST, spell, 0))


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
            view, rules, actions, MOVE, heroes_at(view, rules, wall), neighbours(rules, wall)
        )
    elif phase == AIMING:
        _offer_walls(actions, AIM, 0, aims(view, rules, view["card"], view["part"]))
    elif phase == PICKING:
        if may_stop_picking(view, rules):
            _offer(actions, action_of(STOP, 0, 0))
        _offer_cards(view, rules, actions, PICK, pickable(view, rules), _NO_PARTICULAR_WALL)
    elif phase == INTRUDER:
        _offer_cards(view, rules, actions, DISCARD, hand(view, view["seat"]), _NO_PARTICULAR_WALL)
    elif phase == MULLIGAN:
        _offer(actions, action_of(KEEP, 0, 0))
        _offer(actions, action_of(REDRAW, 0, 0))
    return actions["count"]
