"""What `greedy` could bring to a wall this round, and whether that would kill its orc."""

import numpy as np

from sims.compiling.bits import rarely
from sims.compiling.bitset import (
    BitSet,
    bits_of,
    highest,
    load,
    none_of,
    only,
    size,
    starting_at,
)
from sims.fantasy_defense.bots.effects import (
    FIGHT_TWICE,
    MARTYR,
    RALLY,
    RECALL,
    SLAY,
    SUMMON,
    amount_of,
    effect_of,
    weakened,
    with_effect,
)
from sims.fantasy_defense.bots.plan import (
    CASTING,
    Plan,
    cheapest,
)
from sims.fantasy_defense.rules.actions import MOVE, action_of
from sims.fantasy_defense.rules.queries import (
    among,
    attack,
    beside,
    bonus,
    defence,
    deployed,
    distance,
    facts,
    fronts,
    hand,
    is_defended,
    neighbours,
    orc_at,
    owner,
    pile,
    place_of,
    row,
    seats,
    shortfall,
    steps_left,
    total_strength,
    toward,
)
from sims.fantasy_defense.rules.records import STRONGEST, Rules, View
from sims.kernel import kernel, outlined

OUTRIGHT = 1 << 20
"""The help that a slaying gives: more than any shortfall."""


@kernel
def at_least(rules: Rules, cards: BitSet, wanted: int) -> BitSet:
    return starting_at(cards, rules["first_as_strong"][max(min(wanted, STRONGEST), 0)])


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
    if rarely(rules["moves"] != 1):
        return _distant_movers(view, rules, plan, wall)
    return beside(view, rules, wall) - load(view["out_of_moves"]) - load(plan["locked"])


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
    help_ = total_defence(view, rules, fetched, wall) if fetched else 0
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
def lenders_to(view: View, rules: Rules, plan: Plan, wall: int) -> int:
    """The won walls next door whose Heroes are not promised elsewhere."""
    lenders = neighbours(rules, wall) & plan["won"]
    for lender in bits_of(lenders & plan["lending"]):
        lenders &= ~(int(plan["lent_to"][lender] != wall) << lender)
    return lenders


@kernel
def _surviving_heroes(view: View, rules: Rules, plan: Plan, wall: int) -> BitSet:
    """The cheapest of the characters that stay there will be the casualties."""
    cards = pile(view, wall) & load(plan["locked"])
    for _ in range(rules["casualties"] * (1 - rules["hero_moves_first"])):
        if not cards & with_effect(rules, FIGHT_TWICE):
            break
        martyrs = cards & with_effect(rules, MARTYR)
        cards = cards - only(cards, cheapest(plan["standing_worth"], martyrs if martyrs else cards))
    return cards & with_effect(rules, FIGHT_TWICE)


@outlined
def _help_from_next_door(view: View, rules: Rules, plan: Plan, wall: int) -> int:
    help_ = 0
    for lender in bits_of(lenders_to(view, rules, plan, wall)):
        if pile(view, lender) & with_effect(rules, FIGHT_TWICE):
            help_ += total_strength(rules, _surviving_heroes(view, rules, plan, lender))
    return help_


@kernel
def help_of_heroes(view: View, rules: Rules, plan: Plan, wall: int) -> int:
    """From those who will survive a won battle next door."""
    heroes = beside(view, rules, wall) & with_effect(rules, FIGHT_TWICE) & load(plan["locked"])
    if rarely(bool(heroes)):
        return _help_from_next_door(view, rules, plan, wall)
    return 0


@kernel
def _lost_to_earlier_kills(view: View, rules: Rules, plan: Plan, wall: int) -> int:
    """Defence that counts the orcs falls with each kill, and such walls cannot all fight first."""
    kills = 0
    if rarely(view["per_orc"][np.uint64(wall)]):
        for other in bits_of(
            plan["won"] & view["invaded"] & row(rules, owner(rules, wall)) & ~(1 << wall)
        ):
            kills += view["per_orc"][other] > 0 or bool(
                pile(view, other) & with_effect(rules, FIGHT_TWICE)
            )
    return kills * int(view["per_orc"][np.uint64(wall)])


@kernel
def missing(view: View, rules: Rules, plan: Plan, wall: int) -> int:
    """The shortfall, less the Heroes who will come over. A wall needs a character to win."""
    heroes = help_of_heroes(view, rules, plan, wall)
    lacking = (
        shortfall(view, rules, wall) - heroes + _lost_to_earlier_kills(view, rules, plan, wall)
    )
    return lacking if is_defended(view, rules, wall) | (heroes > 0) else max(lacking, 1)


@kernel
def can_kill(
    view: View, rules: Rules, plan: Plan, target: int, lacking: int, spells: BitSet
) -> bool:
    """Whether every card in reach, and these spells, make up what is `missing`.

    Gifts count once the easy kills are made.
    """
    for wall in fronts(view, rules, target):
        held = fighters(view, rules, plan, wall) | gift(view, rules, plan, wall)
        here, near = pile(view, wall), movers(view, rules, plan, wall)
        lacking += (
            defence(view, rules, wall) - rules["wall_base"][np.uint8(view["tile"][np.uint64(wall)])]
        )
        lacking -= total_defence(view, rules, here | held | near, wall)
        helpers = (held & load(plan["helpers"])) | spells
        if lacking > 0 and helpers:
            far = idle_cards(view, rules, plan, wall) - near
            lacking -= effect_help(view, rules, helpers, wall, far)
        spells = none_of(spells)
    return lacking <= 0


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
