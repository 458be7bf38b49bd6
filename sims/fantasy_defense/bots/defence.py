"""How `greedy` limits its losses and prepares the next round, once its kills are arranged."""

from sims.bits import lowest_bit
from sims.bitset import bits_of, has, highest, load, size
from sims.fantasy_defense.actions import CAST, DEPLOY, END, GIVE, MOVE, NO_ACTION, action_of
from sims.fantasy_defense.bots.offence import at_least, movers, walk
from sims.fantasy_defense.bots.plan import (
    NEVER,
    Plan,
    added_defence,
    cheapest,
    morale_worth,
    threatened,
)
from sims.fantasy_defense.bots.weights import Weights
from sims.fantasy_defense.effects import REPEL, SHIELD, can_strike
from sims.fantasy_defense.records import HAND, NO_CARD, NO_WALL, Rules, View
from sims.fantasy_defense.state import (
    MARTYR,
    among,
    distance,
    hand,
    is_defended,
    neighbours,
    orc_at,
    other_wall_of_orc,
    owner,
    pile,
    ready_spells,
    row,
    with_effect,
)
from sims.kernel import kernel, outlined


@kernel
def _most_harmful(view: View, rules: Rules, walls: int) -> int:
    worst, most = NO_WALL, -1
    for wall in bits_of(walls):
        if orc_at(view, rules, wall)["damage"] > most:
            worst, most = wall, orc_at(view, rules, wall)["damage"]
    return worst


@kernel
def _put_off_battle(view: View, rules: Rules, plan: Plan, wall: int, at_stake: float) -> int:
    """Repel the orc or shield the wall, if a card or spell can and is worth using."""
    cards = hand(view, owner(rules, wall)) | ready_spells(view)
    for effect in (REPEL, SHIELD):
        card = cheapest(plan["unplayed_worth"], cards & with_effect(rules, effect))
        if card != NO_CARD and can_strike(view, rules, effect, 0, wall):
            price = plan["unplayed_worth"][card] - plan["standing_worth"][card]
            if price <= at_stake:
                plan["aim"] = wall
                is_spell = has(rules["spells"], card)
                return action_of(CAST, card, 0) if is_spell else action_of(DEPLOY, card, wall)
    return NO_ACTION


@kernel
def _send_cheaper_than(view: View, rules: Rules, plan: Plan, wall: int, limit: float) -> int:
    """Bring a cheap character to a battle, to be its casualty."""
    held = hand(view, owner(rules, wall)) - load(plan["stallers"])
    from_hand = cheapest(plan["unplayed_worth"], held)
    from_wall = cheapest(plan["standing_worth"], movers(view, rules, plan, wall))
    if plan["standing_worth"][from_wall] <= min(plan["unplayed_worth"][from_hand], limit):
        return walk(view, rules, from_wall, wall)
    if plan["unplayed_worth"][from_hand] <= limit:
        return action_of(DEPLOY, from_hand, wall)
    return NO_ACTION


@outlined
def stall(view: View, rules: Rules, weights: Weights, plan: Plan) -> int:
    """For each orc that will survive: put off its battle, block it, or leave its wall."""
    while plan["open"] & threatened(view, plan):
        wall = _most_harmful(view, rules, plan["open"] & threatened(view, plan))
        orc, point = orc_at(view, rules, wall), morale_worth(view, rules, weights, plan)
        action = _put_off_battle(view, rules, plan, wall, point * orc["damage"])
        if action != NO_ACTION:
            return action
        saved = point * (orc["damage"] - orc["defended_damage"])
        saved *= 1 + (other_wall_of_orc(view, rules, wall) != wall)
        limit = saved - weights["body"] if rules["casualties"] else 1e6
        if not is_defended(view, rules, wall):
            action = _send_cheaper_than(view, rules, plan, wall, limit)
            if action != NO_ACTION:
                return action
        elif not pile(view, wall) & load(view["out_of_moves"]):
            victim = cheapest(plan["standing_worth"], pile(view, wall))
            plan["abandoned"] |= int(plan["standing_worth"][victim] > limit) << wall
        plan["open"] &= ~(1 << wall)
    return NO_ACTION


@kernel
def spare_good_cards(view: View, rules: Rules, weights: Weights, plan: Plan) -> int:
    """Give each battle a casualty that is cheap to lose."""
    for wall in bits_of(plan["open"] & view["invaded"] & ~plan["abandoned"]):
        cards = pile(view, wall)
        costs = rules["casualties"] and (rules["casualty_on_win"] or not among(plan["won"], wall))
        if costs and cards and not cards & with_effect(rules, MARTYR):
            limit = plan["standing_worth"][cheapest(plan["standing_worth"], cards)]
            limit -= max(weights["fodder"], 0.01)
            if limit > 0:
                action = _send_cheaper_than(view, rules, plan, wall, limit)
                if action != NO_ACTION:
                    plan["aim"] = wall
                    return action
        plan["open"] &= ~(1 << wall)
    return NO_ACTION


@kernel
def posts(view: View, rules: Rules, plan: Plan, seat: int) -> int:
    """Where to wait: beside a surviving orc, or a step from the end where new orcs come."""
    first, last = seat * rules["row_length"], (seat + 1) * rules["row_length"] - 1
    inset = int(rules["ring"] == 0 and last - first >= 2)
    walls = 1 << (first + inset) | 1 << (last - inset)
    return (walls | _beside_survivors(view, rules, plan, seat)) & ~threatened(view, plan)


@kernel
def _beside_survivors(view: View, rules: Rules, plan: Plan, seat: int) -> int:
    walls = 0
    for wall in bits_of(view["invaded"] & ~plan["won"] & row(rules, seat)):
        walls |= neighbours(rules, wall)
    return walls


@kernel
def step_toward_post(view: View, rules: Rules, plan: Plan, wall: int, waiting: int) -> int:
    """The safe neighbour nearest to a post."""
    best, least = NO_WALL, 1 << 20
    for neighbour in bits_of(neighbours(rules, wall) & ~threatened(view, plan)):
        for post in bits_of(waiting):
            if distance(rules, neighbour, post) < least:
                best, least = neighbour, distance(rules, neighbour, post)
    return best


@kernel
def regroup(view: View, rules: Rules, weights: Weights, plan: Plan) -> int:
    """Walk idle characters to a post, and away from a battle that is not worth a card."""
    for seat in range(rules["seats"] if rules["moves"] else 0):
        waiting = posts(view, rules, plan, seat)
        idle = ~view["invaded"] & ~waiting | plan["abandoned"]
        for wall in bits_of(plan["open"] & idle & row(rules, seat)):
            cards = pile(view, wall) - load(view["out_of_moves"])
            if not among(plan["abandoned"], wall):
                cards = at_least(rules, cards, int(weights["regroup"]))
            if cards:
                step = step_toward_post(view, rules, plan, wall, waiting)
                if step != NO_WALL and _gets_nearer(rules, plan, wall, step, waiting):
                    return action_of(MOVE, highest(cards), step)
            plan["open"] &= ~(1 << wall)
    return NO_ACTION


@kernel
def _gets_nearer(rules: Rules, plan: Plan, wall: int, step: int, waiting: int) -> bool:
    for post in bits_of(waiting):
        if distance(rules, step, post) < distance(rules, wall, post):
            return True
    return among(plan["abandoned"], wall)


@kernel
def place_to_wait(view: View, rules: Rules, weights: Weights, plan: Plan, card: int) -> int:
    """The wall for a card that has no battle to join: the post that most needs it."""
    seat = int(has(view["piles"][HAND + 1], card))
    avoid = view["invaded"] if has(plan["stallers"], card) else threatened(view, plan)
    walls = posts(view, rules, plan, seat) & ~avoid
    if walls == 0:
        walls = row(rules, seat) & ~avoid
    if walls == 0:
        return lowest_bit(row(rules, seat))
    besieging = _beside_survivors(view, rules, plan, seat)
    best, most = NO_WALL, -NEVER
    for wall in bits_of(walls):
        need = weights["siege"] * among(besieging, wall) - view["printed_defence"][wall]
        need += 4 * added_defence(view, rules, card, wall)
        if need > most:
            best, most = wall, need
    return best


@kernel
def empty_hand(view: View, rules: Rules, weights: Weights, plan: Plan) -> int:
    """Get down to the hand limit, by a gift if the partner has room, and end the phase."""
    for seat in range(rules["seats"]):
        cards = hand(view, seat)
        if size(cards) > rules["hand_limit"]:
            card = cheapest(plan["keeping_worth"], cards)
            if view["gifts_left"][seat] and size(hand(view, 1 - seat)) < rules["hand_limit"]:
                return action_of(GIVE, card, 0)
            plan["aim"] = NO_WALL
            return action_of(DEPLOY, card, place_to_wait(view, rules, weights, plan, card))
    return action_of(END, 0, 0)
