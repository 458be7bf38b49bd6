"""How `greedy` kills orcs: it picks one that it can beat, and brings cards until it does."""

from sims.compiling.bits import lowest_bit, shift_right
from sims.compiling.bitset import (
    BitSet,
    bits_of,
    has,
    highest,
    load,
    lowest,
    none_of,
    only,
    size,
    starting_at,
    store,
)
from sims.fantasy_defense.bots.effects import (
    FIGHT_TWICE,
    RESTORE,
    SLAY,
    amount_of,
    effect_of,
    with_effect,
)
from sims.fantasy_defense.bots.plan import (
    CASTING,
    KILLING,
    NEVER,
    Plan,
    morale_worth,
    threatened,
    urgency,
)
from sims.fantasy_defense.bots.reach import (
    OUTRIGHT,
    at_least,
    can_kill,
    effect_help,
    fighters,
    gift,
    help_of_heroes,
    idle_cards,
    lenders_to,
    missing,
    movers,
    walk,
)
from sims.fantasy_defense.bots.weights import Weights
from sims.fantasy_defense.rules.actions import CAST, DEPLOY, GIVE, NO_ACTION, action_of
from sims.fantasy_defense.rules.offers import would_work
from sims.fantasy_defense.rules.queries import (
    added_defence,
    among,
    attack,
    damage,
    facts,
    fronts,
    hand,
    neighbours,
    orcs_in_deck,
    other_wall_of_orc,
    owner,
    pile,
    ready_spells,
    row,
    seats,
    shortfall,
    strength,
    total_strength,
    walls_of_orc,
)
from sims.fantasy_defense.rules.records import DECK, NO_CARD, NO_WALL, Rules, View
from sims.kernel import kernel, outlined


@kernel
def settle(view: View, rules: Rules, plan: Plan, target: int, surplus: int) -> None:
    """Count a battle as won, and keep its characters there but for those that it can spare."""
    cards = pile(view, target) | pile(view, other_wall_of_orc(view, rules, target))
    spare = cards - load(rules["variable"]) - load(plan["precious"]) - load(view["out_of_moves"])
    spare = starting_at(spare, lowest(cards) + 1)
    while True:
        spare = spare - at_least(rules, spare, surplus + 1)
        if not spare:
            break
        card = highest(spare)
        cards, spare = cards - only(cards, card), spare - only(spare, card)
        surplus -= strength(rules, card)
    store(plan["locked"], load(plan["locked"]) | cards)
    if not cards or help_of_heroes(view, rules, plan, target) > surplus:
        for lender in bits_of(lenders_to(view, rules, plan, target)):
            plan["lending"], plan["lent_to"][lender] = plan["lending"] | 1 << lender, target
    plan["won"] |= walls_of_orc(view, rules, target)


@outlined
def reopen_spoilt_kills(view: View, rules: Rules, plan: Plan) -> None:
    """An orc was slain or repelled, so walls that counted it may need more."""
    plan["invaded"] = view["invaded"]
    for wall in bits_of(plan["won"] & view["invaded"]):
        if view["per_orc"][wall] and shortfall(view, rules, wall) > help_of_heroes(
            view, rules, plan, wall
        ):
            plan["won"] &= ~walls_of_orc(view, rules, wall)
            plan["stage"], plan["open"], plan["ranked"] = KILLING, threatened(view, plan), 0


@outlined
def _can_kill_with(view: View, rules: Rules, plan: Plan, target: int, spells: BitSet) -> bool:
    return can_kill(view, rules, plan, target, missing(view, rules, plan, target), spells)


@kernel
def _merit(weights: Weights, gain: int, lacking: int, worth: float) -> float:
    useful = min(gain, lacking)
    finishes = weights["finish"] * (gain >= lacking)
    return finishes + useful - weights["thrift"] * worth - weights["overkill"] * (gain - useful)


@kernel
def _best_fit(rules: Rules, plan: Plan, cards: BitSet, lacking: int) -> int:
    """One of the cards that together are enough with the least to spare; else the strongest."""
    sums = 1
    for card in cards:
        plan["sums_below"][card] = sums
        sums |= sums << min(strength(rules, card), 63)
    enough = shift_right(sums, min(lacking, 63))
    if enough == 0 or lacking >= 63:
        return highest(cards)
    goal, best = lacking + lowest_bit(enough), NO_CARD
    for card in cards:
        rest = goal - strength(rules, card)
        best = card if (rest >= 0) & among(plan["sums_below"][card], rest & 63) else best
    return best if best != NO_CARD else highest(cards)


@outlined
def _best_card(
    view: View, rules: Rules, weights: Weights, plan: Plan, cards: BitSet, wall: int, lacking: int
) -> int:
    """The best next card for a wall, where some have effects to weigh."""
    if size(cards) == 1:
        return lowest(cards)
    unplayed = cards & hand(view, owner(rules, wall))
    helpers = unplayed & load(plan["helpers"])
    special = helpers | (cards & load(plan["precious"]))
    far = idle_cards(view, rules, plan, wall) if helpers else helpers
    best, most = NO_CARD, -NEVER
    for card in special | only(cards, _best_fit(rules, plan, cards - special, lacking)):
        gain = added_defence(view, rules, card, wall)
        if only(helpers, card):
            gain += min(effect_help(view, rules, only(helpers, card), wall, far), lacking)
        worth = plan["unplayed_worth"][card] if unplayed else plan["standing_worth"][card]
        merit = _merit(weights, gain, lacking, worth)
        if has(rules["with_effect"][FIGHT_TWICE], card) and neighbours(rules, wall) & plan["open"]:
            merit += weights["second_fight"]
        if merit > most:
            best, most = card, merit
    return best


@kernel
def reinforce_target(view: View, rules: Rules, weights: Weights, plan: Plan, lacking: int) -> int:
    """Bring one more card: from the walls first, since that costs nothing, then from the hand."""
    target = plan["target"]
    for wall in fronts(view, rules, target):
        cards = movers(view, rules, plan, wall)
        all_needed = total_strength(rules, cards) <= lacking
        if cards and all_needed:
            return walk(view, rules, highest(cards), wall)
        if cards & load(plan["precious"]):
            card = _best_card(view, rules, weights, plan, cards, wall, lacking)
            return walk(view, rules, card, wall)
        if cards:
            return walk(view, rules, _best_fit(rules, plan, cards, lacking), wall)
    for wall in fronts(view, rules, target):
        cards = fighters(view, rules, plan, wall)
        if cards & (load(plan["helpers"]) | load(plan["precious"])):
            card = _best_card(view, rules, weights, plan, cards, wall, lacking)
            return action_of(DEPLOY, card, wall)
        if cards:
            return action_of(DEPLOY, _best_fit(rules, plan, cards, lacking), wall)
    given = gift(view, rules, plan, target)
    return action_of(GIVE, lowest(given), 0) if given else NO_ACTION


@outlined
def slay_something(view: View, rules: Rules, weights: Weights, plan: Plan) -> int:
    """Send a slayer at the strongest orc worth its while, weakening the orc first if need be."""
    for seat in range(seats(rules)):
        helpers = hand(view, seat) & load(plan["helpers"])
        for slayer in helpers & with_effect(rules, SLAY):
            limit = 0
            for part in range(facts(rules, slayer)["parts"]):
                if effect_of(rules, slayer, part) == SLAY:
                    limit = max(limit, amount_of(rules, slayer, part))
            best, most = NO_ACTION, weights["slay_share"] * min(limit, 40)
            for wall in bits_of(view["invaded"] & row(rules, seat)):
                is_worth_it = attack(view, wall) >= most
                card = (
                    _first_to_slay(view, rules, helpers, slayer, wall) if is_worth_it else NO_CARD
                )
                if card != NO_CARD:
                    best, most = action_of(DEPLOY, card, wall), attack(view, wall)
            if best != NO_ACTION:
                return best
    return NO_ACTION


@kernel
def _first_to_slay(view: View, rules: Rules, helpers: BitSet, slayer: int, wall: int) -> int:
    """The slayer if it can kill this orc alone, or else a card that lets it."""
    alone, nobody = only(helpers, slayer), none_of(helpers)
    if effect_help(view, rules, alone, wall, nobody) == OUTRIGHT:
        return slayer
    for card in helpers - with_effect(rules, SLAY):
        if effect_help(view, rules, alone | only(helpers, card), wall, nobody) == OUTRIGHT:
            return card
    return NO_CARD


@outlined
def spell_for(view: View, rules: Rules, weights: Weights, plan: Plan, wall: int) -> int:
    """The cheapest spell that makes a kill possible and is worth it; or the first of several."""
    spells = ready_spells(view) & load(plan["helpers"])
    if not spells or not _can_kill_with(view, rules, plan, wall, spells):
        return NO_ACTION
    gain = weights["spell_damage"] * damage(view, wall)
    gain *= morale_worth(view, rules, weights, plan)
    gain += weights["spell_attack"] * attack(view, wall)
    gain += weights["spell_lateness"] * (1 - orcs_in_deck(view, rules) / rules["orc_count"])
    unplayed = hand(view, 0) | hand(view, 1) | pile(view, DECK) | pile(view, DECK + 1)
    gain += weights["spell_restorer"] * bool(unplayed & with_effect(rules, RESTORE))
    best, least, together = NO_CARD, NEVER, 0.0
    for spell in spells:
        together += plan["unplayed_worth"][spell]
    for spell in spells:
        alone = size(spells) == 1 or _can_kill_with(view, rules, plan, wall, only(spells, spell))
        price = plan["unplayed_worth"][spell] if alone else together
        worth_it = price <= gain or orcs_in_deck(view, rules) == 0
        if worth_it and price < least and _would_help(view, rules, plan, only(spells, spell), wall):
            best, least = spell, price
    return NO_ACTION if best == NO_CARD else action_of(CAST, best, 0)


@kernel
def _would_help(view: View, rules: Rules, plan: Plan, spell: BitSet, wall: int) -> bool:
    far = idle_cards(view, rules, plan, wall)
    return effect_help(view, rules, spell, wall, far) > 0 and would_work(view, rules, lowest(spell))


@kernel
def _rank_targets(view: View, rules: Rules, weights: Weights, plan: Plan) -> None:
    """The order in which to try the open walls. It holds until cards are committed to one."""
    for wall in bits_of(plan["open"] if plan["open"] & (plan["open"] - 1) else 0):
        lacking = shortfall(view, rules, wall)
        from_hand = max(lacking - total_strength(rules, movers(view, rules, plan, wall)), 0)
        merit = urgency(view, rules, weights, wall) + weights["target_need"] * from_hand
        plan["rank"][wall] = int(merit * 256)
    plan["ranked"] = 1


@kernel
def _next_target(plan: Plan, walls: int) -> int:
    most = -(1 << 62)
    for wall in bits_of(walls):
        most = max(most, plan["rank"][wall] << 6 | wall)
    return most & 63


@kernel
def next_kill(view: View, rules: Rules, weights: Weights, plan: Plan) -> int:
    """The next action toward a kill. Spells and gifts are used only in the casting stage."""
    while True:
        wall, is_new = plan["target"], plan["target"] == NO_WALL
        if is_new:
            candidates = plan["open"] & view["invaded"]
            if candidates == 0:
                return NO_ACTION
            if not plan["ranked"]:
                _rank_targets(view, rules, weights, plan)
            wall = plan["target"] = _next_target(plan, candidates)
            plan["open"] &= ~walls_of_orc(view, rules, wall)
        elif not among(view["invaded"], wall):
            plan["target"] = NO_WALL
            continue
        lacking = missing(view, rules, plan, wall)
        if is_new:
            if not can_kill(view, rules, plan, wall, lacking, none_of(pile(view, wall))):
                if plan["stage"] == CASTING:
                    action = spell_for(view, rules, weights, plan, wall)
                    if action != NO_ACTION:
                        plan["open"] |= 1 << wall
                        plan["aim"], plan["target"], plan["ranked"] = wall, NO_WALL, 0
                        return action
                plan["target"] = NO_WALL
                continue
            plan["aim"], plan["ranked"] = wall, 0
        if lacking <= 0:
            settle(view, rules, plan, wall, -lacking)
        else:
            action = reinforce_target(view, rules, weights, plan, lacking)
            if action != NO_ACTION:
                return action
        plan["target"] = NO_WALL
