"""Finishing a strategy phase by rule of thumb, so that a line need only say what is special."""

import numpy as np

from sims.compiling.bitset import BitSet, bits_of, has, load, only
from sims.fantasy_defense.bots.skilled import tuning
from sims.fantasy_defense.bots.skilled.chance import any_card, any_wall, happens
from sims.fantasy_defense.bots.skilled.inputs import USUAL_ATTACK
from sims.fantasy_defense.bots.skilled.playing import allows, any_action, send
from sims.fantasy_defense.bots.skilled.prices import (
    best_step,
    best_wall,
    cheapest_at,
    price_at,
    price_held,
)
from sims.fantasy_defense.bots.skilled.queries import (
    attacked,
    kind_of,
)
from sims.fantasy_defense.bots.skilled.records import PLAY, ROUTINE, Search
from sims.fantasy_defense.bots.skilled.uses import use_any, use_count
from sims.fantasy_defense.rules.actions import DEPLOY, END, action_of, card_of, verb_of, wall_of
from sims.fantasy_defense.rules.queries import (
    among,
    attack,
    damage,
    defended_damage,
    every_wall,
    fronts,
    hand,
    is_defended,
    is_over_hand_limit,
    is_spell,
    neighbours,
    owner,
    pile,
    place_of,
    ready_spells,
    seats,
    shortfall,
    standing_at,
)
from sims.fantasy_defense.rules.records import STRATEGY, Rules
from sims.fantasy_defense.rules.rows import MAX_WALLS
from sims.kernel import copy_record, kernel, outlined
from sims.rng import uniform


@kernel
def adds(search: Search, rules: Rules, card: int) -> int:
    return int(np.int64(search["findings"]["adds"][np.uint64(kind_of(rules, card))]))


@kernel
def _is_open(search: Search, wall: int) -> bool:
    """Is there still a battle at this wall, and time to prepare for it?"""
    return search["view"]["phase"] == STRATEGY and among(attacked(search["view"]), wall)


@outlined
def _need(search: Search, rules: Rules, wall: int) -> int:
    """The defence that a wall lacks, after the help that it expects in the battles."""
    view = search["view"]
    expected = int(np.int64(search["draft"]["aims"]["slack"][np.uint64(wall)]))
    roamers = load(search["findings"]["roamers"])
    if roamers:
        for other in bits_of(neighbours(rules, wall) & attacked(view)):
            for card in pile(view, other) & roamers:
                expected = max(expected, adds(search, rules, card))
    need = shortfall(view, rules, wall) - expected
    return int(need if is_defended(view, rules, wall) else max(need, 1))


@kernel
def _spare(search: Search, rules: Rules, wall: int) -> BitSet:
    """The cards that may leave a wall without turning a won battle into a lost one."""
    view = search["view"]
    cards = pile(view, wall) - load(view["out_of_moves"])
    if cards and among(attacked(view), wall):
        surplus = -_need(search, rules, wall)
        if surplus >= 0:
            for card in cards:
                if adds(search, rules, card) > surplus:
                    cards = cards - only(cards, card)
    return cards


@kernel
def within_reach(rules: Rules, wall: int) -> int:
    """The other walls from which a card could walk to this one."""
    walls = neighbours(rules, wall)
    for _ in range(min(rules["moves"], rules["row_length"]) - 1):
        for other in bits_of(walls):
            walls |= neighbours(rules, other)
    return walls & ~(1 << wall)


@kernel
def _candidates(search: Search, rules: Rules, wall: int, borrow: bool) -> BitSet:
    view, seat = search["view"], owner(rules, wall)
    cards = hand(view, seat)
    if seats(rules) > 1 and view["gifts_left"][1 - seat] and happens(search, tuning.BORROW):
        cards = cards | hand(view, 1 - seat)
    if happens(search, tuning.CAST_FREELY):
        cards = cards | ready_spells(view)
    for other in bits_of(within_reach(rules, wall)):
        movable = pile(view, other) - load(view["out_of_moves"])
        cards = cards | (movable if borrow else _spare(search, rules, other))
    staying = cards & load(search["draft"]["aims"]["staying"])
    return cards - staying if staying and happens(search, tuning.LET_STAY) else cards


@kernel
def _expected_help(search: Search, rules: Rules, card: int, wall: int, need: int) -> int:
    findings = search["findings"]
    if place_of(search["view"], card) >= MAX_WALLS and only(load(search["findings"]["able"]), card):
        if has(findings["probed"], card) and among(attacked(search["root"]), wall):
            return int(np.int64(findings["help"][wall, kind_of(rules, card)]))
        if happens(search, tuning.TRY_UNKNOWN):
            return need
    return adds(search, rules, card)


@kernel
def _cost(search: Search, rules: Rules, card: int, wall: int) -> float:
    """What is given up by sending a card to a wall, blurred so that no two tries are alike."""
    place = place_of(search["view"], card)
    share = adds(search, rules, card) * search["layout"]["levels_a_point"] / USUAL_ATTACK
    if place < MAX_WALLS:
        instead = price_at(search, rules, card, best_step(search, rules, card, place))
        cost = tuning.WALL_COST * share
    else:
        instead, cost = price_held(search, rules, card), tuning.HAND_COST * share
    there = 0.0 if is_spell(rules, card) else price_at(search, rules, card, wall)
    cost += max(instead - there, 0.0) * tuning.PRICE_WEIGHT + tuning.CARD_COST
    if has(search["findings"]["roamers"], card) and neighbours(rules, wall) & attacked(
        search["view"]
    ):
        cost *= tuning.ROAMER_DISCOUNT
    return cost * (1 + tuning.NOISE * uniform(search["rng"]))


@outlined
def _make_up(search: Search, rules: Rules, wall: int, borrow: bool) -> None:
    """Send the cards that give the most help for their cost, if enough help can be had."""
    view, helpers = search["view"], search["helpers"]
    need = _need(search, rules, wall)
    if need <= 0:
        return
    count = total = 0
    for front in fronts(view, rules, wall):
        for card in _candidates(search, rules, front, borrow):
            help_ = _expected_help(search, rules, card, front, need)
            if help_ > 0 or shortfall(view, rules, wall) <= 0:
                helper = helpers[np.uint64(count)]
                helper["card"], helper["wall"], helper["help"] = card, front, max(help_, 1)
                helper["cost"] = _cost(search, rules, card, front)
                count, total = count + 1, total + helper["help"]
    is_close = 3 * (need - total) <= attack(view, wall)
    if total < need and not happens(search, tuning.HOPE if is_close else tuning.BLIND_HOPE):
        return

    while count:
        best, best_rate = 0, -1.0
        for index in range(count):
            helper = helpers[np.uint64(index)]
            rate = min(helper["help"], need) / helper["cost"]
            best, best_rate = (index, rate) if rate > best_rate else (best, best_rate)
        helper, count = helpers[np.uint64(best)], count - 1
        card, front, place = helper["card"], helper["wall"], place_of(view, helper["card"])
        copy_record(helper, helpers[np.uint64(count)])
        if borrow or place >= MAX_WALLS or only(_spare(search, rules, place), card):
            send(search, rules, card, front, PLAY)
            if not _is_open(search, wall):
                return
            need = _need(search, rules, wall)
            if need <= 0:
                return
    while use_count(rules) and happens(search, tuning.USE_WHEN_SHORT):
        is_used = use_any(search, rules, wall, happens(search, tuning.USE_LOCALLY))
        if not (is_used and _is_open(search, wall)) or _need(search, rules, wall) <= 0:
            return
    if ready_spells(view) and happens(search, tuning.LAST_RESORT):
        send(search, rules, any_card(search, ready_spells(view)), wall, PLAY)


@outlined
def make_up_shortfalls(search: Search, rules: Rules) -> None:
    """The draft's first wall, then the other attacked walls in any order."""
    view, first = search["view"], search["draft"]["first_wall"]
    waiting = attacked(view) & ~search["draft"]["aims"]["given_up"]
    while waiting and view["phase"] == STRATEGY:
        is_first = first < MAX_WALLS and among(waiting, first)
        wall = first if is_first else any_wall(search, waiting)
        _make_up(search, rules, wall, is_first and happens(search, tuning.BORROW))
        waiting &= attacked(view) & ~(1 << wall)


@outlined
def send_fodder(search: Search, rules: Rules) -> None:
    """Give each battle a cheaper casualty, or each unopposed orc an opponent, where that pays."""
    view, aims = search["view"], search["draft"]["aims"]
    for wall in bits_of(attacked(view) & ~aims["given_up"]):
        cards = hand(view, owner(rules, wall))
        for other in bits_of(neighbours(rules, wall)):
            spare = _spare(search, rules, other)
            if spare and among(attacked(view), other):
                spare = spare - only(spare, cheapest_at(search, rules, pile(view, other), other))
            cards = cards | spare
        cards = cards - load(aims["staying"])
        if not (cards and _is_open(search, wall)):
            continue
        if pile(view, wall):
            casualty = cheapest_at(search, rules, pile(view, wall), wall)
            loss = price_at(search, rules, casualty, wall) - tuning.FODDER_MARGIN
        else:
            saved = damage(view, wall) - defended_damage(view, rules, wall)
            is_fatal = damage(view, wall) >= view["morale"]
            loss = np.inf if is_fatal else search["prices"]["morale"] * saved
        card = cheapest_at(search, rules, cards, wall)
        if price_at(search, rules, card, wall) < loss:
            send(search, rules, card, wall, ROUTINE)


@kernel
def _deploy_idle(search: Search, rules: Rules, seat: int) -> None:
    """Deploy the cards that are worth more on a wall, and then more, down to the hand limit."""
    view = search["view"]
    waiting = hand(view, seat)
    while waiting and view["phase"] == STRATEGY:
        idlest, least = 0, np.inf
        for card in waiting:
            home = best_wall(search, rules, card, seat)
            keeping = price_held(search, rules, card) - price_at(search, rules, card, home)
            keeping += 100 * has(search["draft"]["aims"]["staying"], card)
            idlest, least = (card, keeping) if keeping < least else (idlest, least)
        if least >= 0 and not is_over_hand_limit(view, seat):
            return
        send(search, rules, idlest, best_wall(search, rules, idlest, seat), ROUTINE)
        waiting = (waiting - only(waiting, idlest)) & hand(view, seat)


@outlined
def place_idle_cards(search: Search, rules: Rules) -> None:
    """Cards with no battle to fight go where they are worth most."""
    view = search["view"]
    for seat in range(seats(rules)):
        _deploy_idle(search, rules, seat)
    idle = standing_at(view, every_wall(rules) & ~attacked(view))
    for card in idle - load(view["out_of_moves"]) - load(search["draft"]["aims"]["staying"]):
        wall = place_of(view, card)
        if wall < MAX_WALLS and best_step(search, rules, card, wall) != wall:
            send(search, rules, card, best_step(search, rules, card, wall), ROUTINE)


@outlined
def meet_hand_limit(search: Search, rules: Rules) -> None:
    """Deploy at random, should full walls or new cards still keep the phase from ending."""
    view = search["view"]
    while view["phase"] == STRATEGY and not allows(search, rules, action_of(END, 0, 0)):
        action = any_action(search, rules)
        if verb_of(action) == DEPLOY:
            send(search, rules, card_of(action), wall_of(action), ROUTINE)
