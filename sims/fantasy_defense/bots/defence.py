"""How `greedy` limits its losses and prepares the next round, once its kills are arranged."""

from sims.compiling.bits import lowest_bit
from sims.compiling.bitset import add, bits_of, has, load, lowest, none_of, remove, size, store
from sims.fantasy_defense.bots.effects import MARTYR, REPEL, SHIELD, can_strike, with_effect
from sims.fantasy_defense.bots.plan import (
    Plan,
    cheapest,
    grade,
    morale_worth,
    threatened,
)
from sims.fantasy_defense.bots.reach import at_least, movers, walk
from sims.fantasy_defense.bots.weights import Weights
from sims.fantasy_defense.rules.actions import (
    CAST,
    DEPLOY,
    END,
    GIVE,
    MOVE,
    NO_ACTION,
    action_of,
    card_of,
    verb_of,
    wall_of,
)
from sims.fantasy_defense.rules.queries import (
    added_defence,
    among,
    damage,
    defended_damage,
    hand,
    is_defended,
    is_over_hand_limit,
    neighbours,
    other_wall_of_orc,
    owner,
    pile,
    place_of,
    ready_spells,
    row,
    rule_number,
    seats,
)
from sims.fantasy_defense.rules.records import HAND, NO_CARD, NO_WALL, Rules, View
from sims.fantasy_defense.rules.rows import HAND_LIMIT_RULE, MAX_WALLS
from sims.kernel import kernel, outlined


@kernel
def _most_harmful(view: View, rules: Rules, walls: int) -> int:
    most = 0
    for wall in bits_of(walls):
        most = max(most, damage(view, wall) << 6 | wall)
    return most & 63


@kernel
def _put_off_battle(view: View, rules: Rules, plan: Plan, wall: int, at_stake: float) -> int:
    """Repel the orc or shield the wall, if a card or spell can and is worth using."""
    cards = hand(view, owner(rules, wall)) | ready_spells(view)
    cards = cards & load(plan["stallers"])
    for effect in bits_of(1 << REPEL | 1 << SHIELD if cards else 0):
        card = cheapest(plan["unplayed_worth"], cards & with_effect(rules, effect))
        if card != NO_CARD and can_strike(view, rules, effect, 0, wall):
            price = plan["unplayed_worth"][card] - plan["standing_worth"][card]
            if price <= at_stake:
                plan["aim"] = wall
                is_spell = has(rules["spells"], card)
                return action_of(CAST, card, 0) if is_spell else action_of(DEPLOY, card, wall)
    return NO_ACTION


@kernel
def _send_cheap_card(view: View, rules: Rules, plan: Plan, wall: int, level: int) -> int:
    """Bring a character of at most this grade to a battle, to be its casualty."""
    near = movers(view, rules, plan, wall) & load(plan["standing_up_to"][level])
    held = hand(view, owner(rules, wall)) & load(plan["unplayed_up_to"][level])
    held = held - load(plan["stallers"])
    if not near | held:
        return NO_ACTION
    from_wall = cheapest(plan["standing_worth"], near)
    from_hand = cheapest(plan["unplayed_worth"], held)
    if plan["standing_worth"][from_wall] <= plan["unplayed_worth"][from_hand]:
        return walk(view, rules, from_wall, wall)
    return action_of(DEPLOY, from_hand, wall)


@outlined
def stall(view: View, rules: Rules, weights: Weights, plan: Plan) -> int:
    """For each orc that will survive: put off its battle, block it, or leave its wall."""
    while plan["open"] & threatened(view, plan):
        wall = _most_harmful(view, rules, plan["open"] & threatened(view, plan))
        point = morale_worth(view, rules, weights, plan)
        action = _put_off_battle(view, rules, plan, wall, point * damage(view, wall))
        if action != NO_ACTION:
            return action
        saved = point * (damage(view, wall) - defended_damage(view, rules, wall))
        saved *= 1 + (other_wall_of_orc(view, rules, wall) != wall)
        limit = saved - weights["body"] if rules["casualties"] else 1e6
        if not is_defended(view, rules, wall):
            action = _send_cheap_card(view, rules, plan, wall, grade(plan, limit))
            if action != NO_ACTION:
                return action
        elif not pile(view, wall) & load(view["out_of_moves"]):
            victim = cheapest(plan["standing_worth"], pile(view, wall))
            plan["abandoned"] |= int(plan["standing_worth"][victim] > limit) << wall
        plan["open"] &= ~(1 << wall)
    return NO_ACTION


@kernel
def spare_good_cards(view: View, rules: Rules, plan: Plan) -> int:
    """Give each battle a casualty that is cheap to lose."""
    for wall in bits_of(plan["open"]):
        cards = pile(view, wall)
        ordinary = lowest(cards - load(plan["precious"]))
        level = min(plan["fodder_grade"][ordinary], plan["fodder_grade"][lowest(cards)])
        helps = bool(cards) & (not cards & with_effect(rules, MARTYR))
        action = _send_cheap_card(view, rules, plan, wall, level * helps)
        if action != NO_ACTION:
            plan["aim"] = wall
            if verb_of(action) == DEPLOY or wall_of(action) == wall:
                add(plan["locked"], card_of(action))
                plan["open"] &= ~(int(rules["casualties"] == 1) << wall)
            return action
        plan["open"] &= ~(1 << wall)
    return NO_ACTION


@kernel
def costly_battles(view: View, rules: Rules, plan: Plan) -> int:
    walls = view["invaded"] & ~view["shielded"] & ~plan["abandoned"]
    if not rules["casualty_on_win"]:
        walls &= ~plan["won"]
    return walls if rules["casualties"] else 0


@kernel
def _beside_survivors(view: View, rules: Rules, plan: Plan) -> int:
    survivors = view["invaded"] & ~plan["won"]
    one_row, other_row = survivors & row(rules, 0), survivors & row(rules, 1)
    beside = (one_row << 1 | one_row >> 1) & row(rules, 0)
    return beside | (other_row << 1 | other_row >> 1) & row(rules, 1)


@kernel
def find_strays(view: View, rules: Rules, weights: Weights, plan: Plan) -> None:
    """Those who have no battle, and wait neither at a post nor beside a surviving orc."""
    idle = ~(view["invaded"] | plan["posts"] | _beside_survivors(view, rules, plan))
    strays = fleeing = none_of(pile(view, 0))
    for wall in bits_of(idle & (row(rules, 0) | row(rules, 1))):
        strays = strays | pile(view, wall)
    for wall in bits_of(plan["abandoned"]):
        fleeing = fleeing | pile(view, wall)
    strays = at_least(rules, strays, int(weights["regroup"])) | fleeing
    store(plan["strays"], strays if rules["moves"] else none_of(strays))


@kernel
def regroup(view: View, rules: Rules, plan: Plan) -> int:
    """Walk idle characters to a post, and away from a battle that is not worth a card."""
    for card in load(plan["strays"]) - load(view["out_of_moves"]):
        wall = place_of(view, card)
        safe = neighbours(rules, wall) & ~threatened(view, plan) if wall < MAX_WALLS else 0
        if safe and among(safe, plan["homeward"][wall]):
            return action_of(MOVE, card, plan["homeward"][wall])
        remove(plan["strays"], card)
        if safe and among(plan["abandoned"], wall):
            return action_of(MOVE, card, lowest_bit(safe))
    return NO_ACTION


@kernel
def place_to_wait(view: View, rules: Rules, weights: Weights, plan: Plan, card: int) -> int:
    """The wall for a card that has no battle to join: the post that most needs it."""
    own = row(rules, place_of(view, card) - HAND)
    safe = own & ~(view["invaded"] if has(plan["stallers"], card) else threatened(view, plan))
    besieging = _beside_survivors(view, rules, plan)
    walls = safe & (plan["posts"] | besieging)
    most = -(1 << 62)
    for wall in bits_of(walls if walls else safe if safe else own):
        need = int(weights["siege"]) * among(besieging, wall) - view["fixed_defence"][wall]
        most = max(most, (need + 4 * added_defence(view, rules, card, wall)) << 6 | wall)
    return most & 63


@kernel
def empty_hand(view: View, rules: Rules, weights: Weights, plan: Plan) -> int:
    """Get down to the hand limit, by a gift if the partner has room, and end the phase."""
    for seat in range(seats(rules)):
        cards = hand(view, seat)
        if is_over_hand_limit(view, seat):
            card = cheapest(plan["keeping_worth"], cards)
            if view["gifts_left"][seat] and size(hand(view, 1 - seat)) < rule_number(
                view, HAND_LIMIT_RULE + 1 - seat
            ):
                return action_of(GIVE, card, 0)
            plan["aim"] = NO_WALL
            return action_of(DEPLOY, card, place_to_wait(view, rules, weights, plan, card))
    return action_of(END, 0, 0)
