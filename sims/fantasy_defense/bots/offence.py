"""How `greedy` kills orcs: it picks one that it can beat, and brings cards until it does."""

import numpy as np

from sims.compiling.bits import highest_bit, lowest_bit, shift_right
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
    RALLY,
    RECALL,
    RESTORE,
    SLAY,
    SUMMON,
    amount_of,
    effect_of,
    weakened,
    with_effect,
)
from sims.fantasy_defense.bots.plan import (
    CASTING,
    NEVER,
    Plan,
    morale_worth,
    urgency,
)
from sims.fantasy_defense.bots.weights import Weights
from sims.fantasy_defense.rules.actions import CAST, DEPLOY, GIVE, MOVE, NO_ACTION, action_of
from sims.fantasy_defense.rules.offers import would_work
from sims.fantasy_defense.rules.queries import (
    added_defence,
    among,
    attack,
    bonus,
    damage,
    defence,
    deployed,
    distance,
    facts,
    hand,
    is_defended,
    neighbours,
    orc_at,
    orcs_in_deck,
    other_wall_of_orc,
    owner,
    pile,
    place_of,
    ready_spells,
    row,
    seats,
    shortfall,
    steps_left,
    strength,
    total_strength,
    toward,
    walls_of_orc,
)
from sims.fantasy_defense.rules.records import DECK, NO_CARD, NO_WALL, STRONGEST, Rules, View
from sims.kernel import kernel, outlined

OUTRIGHT = 1 << 20
"""The help that a slaying gives: more than any shortfall."""


@kernel
def at_least(rules: Rules, cards: BitSet, wanted: int) -> BitSet:
    return starting_at(cards, rules["first_as_strong"][max(min(wanted, STRONGEST), 0)])


@kernel
def settle(view: View, rules: Rules, plan: Plan, target: int, surplus: int) -> None:
    """Count a battle as won, and keep its characters there but for those that it can spare."""
    cards = pile(view, target) | pile(view, other_wall_of_orc(view, rules, target))
    spare = cards - load(plan["precious"]) - load(view["out_of_moves"])
    spare = starting_at(spare, lowest(cards) + 1)
    while True:
        spare = spare - at_least(rules, spare, surplus + 1)
        if not spare:
            break
        card = highest(spare)
        cards, spare = cards - only(cards, card), spare - only(spare, card)
        surplus -= strength(rules, card)
    store(plan["locked"], load(plan["locked"]) | cards)
    plan["won"] |= walls_of_orc(view, rules, target)


@outlined
def _distant_movers(view: View, rules: Rules, plan: Plan, wall: int) -> BitSet:
    cards = idle_cards(view, rules, plan, wall)
    for card in cards:
        if distance(rules, place_of(view, card), wall) > steps_left(view, rules, card):
            cards = cards - only(cards, card)
    return cards


@kernel
def movers(view: View, rules: Rules, plan: Plan, wall: int) -> BitSet:
    """The spare characters that can walk to a wall this round."""
    if rules["moves"] != 1 or rules["row_length"] == 1:
        return _distant_movers(view, rules, plan, wall)
    beside = neighbours(rules, wall)
    cards = pile(view, lowest_bit(beside)) | pile(view, highest_bit(beside))
    return cards - load(view["out_of_moves"]) - load(plan["locked"])


@kernel
def walk(view: View, rules: Rules, card: int, wall: int) -> int:
    step = wall if rules["moves"] == 1 else toward(rules, place_of(view, card), wall)
    return action_of(MOVE, card, step)


@kernel
def idle_cards(view: View, rules: Rules, plan: Plan, wall: int) -> BitSet:
    """The characters elsewhere in this wall's row that no won battle needs."""
    return deployed(view, rules, owner(rules, wall)) - pile(view, wall) - load(plan["locked"])


@kernel
def total_defence(view: View, rules: Rules, cards: BitSet, wall: int) -> int:
    """What these characters would give together at a wall, without its base."""
    return total_strength(rules, cards) + bonus(view, rules, cards, wall)


@outlined
def effect_help(view: View, rules: Rules, cards: BitSet, wall: int, far: BitSet) -> int:
    """How far these cards' effects would close a shortfall, fetching from the `far` characters."""
    current, slays, fetched = attack(view, wall), -1, none_of(far)
    for card in cards:
        for part in range(facts(rules, card)["parts"]):
            effect, amount = effect_of(rules, card, part), amount_of(rules, card, part)
            current = weakened(effect, current)
            if effect == SLAY:
                slays = max(slays, amount)
            elif effect == RALLY and far - fetched:
                fetched = fetched | (far & pile(view, place_of(view, highest(far - fetched))))
            elif among(1 << SUMMON | 1 << RECALL, effect):
                for _ in range(min(amount, size(far))):
                    fetched = fetched | only(far, highest(far - fetched))
    help_ = total_defence(view, rules, fetched, wall)
    if among(view["immune"], wall):
        return help_
    return OUTRIGHT if current <= slays else help_ + attack(view, wall) - current


@kernel
def fighters(view: View, rules: Rules, plan: Plan, wall: int) -> BitSet:
    """The cards in hand that would let this wall's battle take place."""
    cards = hand(view, owner(rules, wall))
    harmless = cards - load(plan["stallers"])
    return cards if among(view["immune"], wall) else harmless


@kernel
def _help_of_heroes(view: View, rules: Rules, plan: Plan, wall: int) -> int:
    """From those who will survive a won battle next door."""
    help_ = 0
    for hero in with_effect(rules, FIGHT_TWICE):
        place = place_of(view, hero)
        survives = rules["hero_moves_first"] | (size(pile(view, place)) > rules["casualties"])
        comes = among(neighbours(rules, wall) & plan["won"], place) & has(plan["locked"], hero)
        help_ += comes * survives * strength(rules, hero)
    return help_


@kernel
def missing(view: View, rules: Rules, plan: Plan, wall: int) -> int:
    """The shortfall, less the Heroes who will come over. A wall needs a character to win."""
    heroes = _help_of_heroes(view, rules, plan, wall)
    lacking = shortfall(view, rules, wall) - heroes
    return lacking if is_defended(view, rules, wall) | (heroes > 0) else max(lacking, 1)


@kernel
def can_kill(view: View, rules: Rules, plan: Plan, target: int, spells: BitSet) -> bool:
    """With every card in reach, and these spells. Gifts count once the easy kills are made."""
    lacking = missing(view, rules, plan, target)
    for wall in bits_of(walls_of_orc(view, rules, target)):
        held = fighters(view, rules, plan, wall) | gift(view, rules, plan, wall)
        here, near = pile(view, wall), movers(view, rules, plan, wall)
        lacking += defence(view, rules, wall) - rules["wall_base"][np.uint8(view["tile"][wall])]
        lacking -= total_defence(view, rules, here | held | near, wall)
        helpers = (held & load(plan["helpers"])) | spells
        if lacking > 0 and helpers:
            far = idle_cards(view, rules, plan, wall) - near
            lacking -= effect_help(view, rules, helpers, wall, far)
        spells = none_of(spells)
    return lacking <= 0


@outlined
def _can_kill_with(view: View, rules: Rules, plan: Plan, target: int, spells: BitSet) -> bool:
    return can_kill(view, rules, plan, target, spells)


@kernel
def gift(view: View, rules: Rules, plan: Plan, wall: int) -> BitSet:
    """The card that the partner would give toward a battle that only this row fights."""
    partner = 1 - owner(rules, wall)
    cards = hand(view, partner)
    if seats(rules) > 1 and view["gifts_left"][partner] and plan["stage"] == CASTING:
        cards = cards - load(plan["stallers"])
        if not orc_at(view, rules, wall)["boss"]:
            return only(cards, highest(cards))
    return none_of(cards)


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
    walls = walls_of_orc(view, rules, plan["target"])
    for wall in bits_of(walls):
        cards = movers(view, rules, plan, wall)
        all_needed = total_strength(rules, cards) <= lacking
        if cards and all_needed:
            return walk(view, rules, highest(cards), wall)
        if cards & load(plan["precious"]):
            card = _best_card(view, rules, weights, plan, cards, wall, lacking)
            return walk(view, rules, card, wall)
        if cards:
            return walk(view, rules, _best_fit(rules, plan, cards, lacking), wall)
    for wall in bits_of(walls):
        cards = fighters(view, rules, plan, wall)
        if cards & (load(plan["helpers"]) | load(plan["precious"])):
            card = _best_card(view, rules, weights, plan, cards, wall, lacking)
            return action_of(DEPLOY, card, wall)
        if cards:
            return action_of(DEPLOY, _best_fit(rules, plan, cards, lacking), wall)
    given = gift(view, rules, plan, plan["target"])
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
                card = _first_to_slay(view, rules, helpers, slayer, wall)
                if card != NO_CARD and attack(view, wall) >= most:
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
        wall = plan["target"]
        if wall == NO_WALL:
            candidates = plan["open"] & view["invaded"]
            if candidates == 0:
                return NO_ACTION
            if not plan["ranked"]:
                _rank_targets(view, rules, weights, plan)
            wall = plan["target"] = _next_target(plan, candidates)
            plan["open"] &= ~walls_of_orc(view, rules, wall)
            if not can_kill(view, rules, plan, wall, none_of(pile(view, wall))):
                if plan["stage"] == CASTING:
                    action = spell_for(view, rules, weights, plan, wall)
                    if action != NO_ACTION:
                        plan["open"] |= 1 << wall
                        plan["aim"], plan["target"], plan["ranked"] = wall, NO_WALL, 0
                        return action
                plan["target"] = NO_WALL
                continue
            plan["aim"], plan["ranked"] = wall, 0
        if among(view["invaded"], wall):
            lacking = missing(view, rules, plan, wall)
            if lacking <= 0:
                settle(view, rules, plan, wall, -lacking)
            else:
                action = reinforce_target(view, rules, weights, plan, lacking)
                if action != NO_ACTION:
                    return action
        plan["target"] = NO_WALL
