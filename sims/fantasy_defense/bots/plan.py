"""What `greedy` remembers during a round, and how it values cards and orcs."""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.bits import count_bits
from sims.bitset import BitSet, StoredSet, bits_of, has, load, size, store
from sims.fantasy_defense.bots.weights import Weights
from sims.fantasy_defense.effects import (
    DRAW,
    HALVE,
    RALLY,
    RECALL,
    RECYCLE,
    REPEL,
    RESTORE,
    ROUND_DOWN,
    SEARCH,
    SHIELD,
    SLAY,
    SUMMON,
    amount_of,
    effect_of,
)
from sims.fantasy_defense.records import MAX_CARDS, NO_CARD, NO_WALL, Rules, View
from sims.fantasy_defense.state import (
    FIGHT_TWICE,
    attack,
    facts,
    orc_at,
    owner,
    pile,
    row,
    shortfall,
    with_effect,
)
from sims.kernel import kernel, outlined

NEVER = 1e30

# The stages of a strategy phase, in order.
SUPPLY, SLAYING, KILLING, CASTING, STALLING, SPARING, REGROUPING, EMPTYING_HAND = range(8)


class Plan(TypedDict):
    """Only hints: whatever it holds, `greedy` chooses a legal action."""

    round: int
    """The round that the plan is for; set it to 0 to start afresh."""
    stage: int
    open: int
    """The walls that this stage has still to consider."""
    target: int
    """The wall being reinforced."""
    aim: int
    """The wall that the last card was played for."""
    won: int
    """The walls whose battle is expected to be won."""
    abandoned: int

    appraised: int
    suppliers: StoredSet
    """Cards that bring more cards or spells."""
    helpers: StoredSet
    """Cards whose effect helps to kill an orc."""
    stallers: StoredSet
    """Cards whose effect puts off a battle."""
    standing_worth: Annotated[Any, np.float64, MAX_CARDS + 1]
    unplayed_worth: Annotated[Any, np.float64, MAX_CARDS + 1]
    keeping_worth: Annotated[Any, np.float64, MAX_CARDS + 1]


@kernel
def _effect_worth(weights: Weights, effect: int, amount: int) -> float:
    """An effect's number counts, up to what can usually be used."""
    many = min(amount, 3)
    worths = (
        (DRAW, weights["draw"] * many),
        (RESTORE, weights["restore"]),
        (RALLY, weights["rally"]),
        (REPEL, weights["repel"]),
        (SLAY, weights["slay"] * min(amount, 40) / 20),
        (SHIELD, weights["shield"]),
        (ROUND_DOWN, weights["round_down"]),
        (HALVE, weights["halve"]),
        (RECYCLE, weights["recycle"] * many),
        (SUMMON, weights["summon"] * many),
        (SEARCH, weights["search"]),
        (RECALL, weights["recall"] * many),
    )
    for code, worth in worths:
        if code == effect:
            return worth
    return 0.0


@outlined
def appraise(rules: Rules, weights: Weights, plan: Plan) -> None:
    """Value every card, once for a batch of games."""
    for card in range(rules["card_count"]):
        printed = facts(rules, card)
        standing = printed["strength"] + weights["pack"] * printed["pack"]
        standing += weights["per_orc"] * printed["per_orc"]
        standing += weights["fight_twice"] * has(rules["with_effect"][FIGHT_TWICE], card)
        effects = 0.0
        for part in range(printed["parts"]):
            effect, amount = effect_of(rules, card, part), amount_of(rules, card, part)
            effects += _effect_worth(weights, effect, amount)
        plan["standing_worth"][card] = standing
        plan["unplayed_worth"][card] = standing + effects
        plan["keeping_worth"][card] = weights["keep_strength"] * standing + effects
    plan["standing_worth"][NO_CARD] = plan["unplayed_worth"][NO_CARD] = NEVER
    stallers = with_effect(rules, REPEL) | with_effect(rules, SHIELD)
    helpers = with_effect(rules, SLAY)
    for effect in (ROUND_DOWN, HALVE, SUMMON, RALLY, RECALL):
        helpers = helpers | with_effect(rules, effect)
    suppliers = with_effect(rules, DRAW) | with_effect(rules, SEARCH) | with_effect(rules, RESTORE)
    suppliers = suppliers | (with_effect(rules, RECYCLE) & load(rules["spells"]))
    store(plan["stallers"], stallers)
    store(plan["helpers"], helpers - stallers)
    store(plan["suppliers"], suppliers - helpers - stallers)
    plan["appraised"] = 1


@kernel
def start_round(view: View, plan: Plan) -> None:
    plan["round"], plan["stage"], plan["target"] = view["round"], SUPPLY, NO_WALL
    plan["won"], plan["abandoned"], plan["aim"] = 0, 0, NO_WALL


@kernel
def threatened(view: View, plan: Plan) -> int:
    """The walls whose battle would be lost as things stand."""
    return view["invaded"] & ~view["shielded"] & ~plan["won"]


@kernel
def cheapest(worth: Any, cards: BitSet) -> int:
    best, least = NO_CARD, NEVER
    for card in cards:
        if worth[card] < least:
            best, least = card, worth[card]
    return best


@kernel
def dearest(worth: Any, cards: BitSet) -> int:
    best, most = NO_CARD, -NEVER
    for card in cards:
        if worth[card] > most:
            best, most = card, worth[card]
    return best


@kernel
def added_defence(view: View, rules: Rules, card: int, wall: int) -> int:
    """What a character would add by arriving at a wall."""
    printed = facts(rules, card)
    copies = size(pile(view, wall) & load(printed["namesakes"]))
    orcs = count_bits(view["invaded"] & row(rules, owner(rules, wall)))
    return printed["strength"] + printed["pack"] * (2 * copies + 1) + printed["per_orc"] * orcs


@kernel
def most_urgent(view: View, rules: Rules, weights: Weights, walls: int) -> int:
    best, most = NO_WALL, -NEVER
    for wall in bits_of(walls):
        urgency = weights["target_damage"] * orc_at(view, rules, wall)["damage"]
        urgency += weights["target_attack"] * attack(view, wall)
        urgency += weights["target_shortfall"] * shortfall(view, rules, wall)
        if urgency > most:
            best, most = wall, urgency
    return best


@outlined
def morale_worth(view: View, rules: Rules, weights: Weights, plan: Plan) -> float:
    """What a point of morale is worth now: anything, if this round could end the game."""
    threat = 0
    for wall in bits_of(threatened(view, plan)):
        orc = orc_at(view, rules, wall)
        threat += orc["defended_damage"] if pile(view, wall) else orc["damage"]
    if threat >= view["morale"]:
        return 1e6
    return weights["morale"] + weights["fear"] / (view["morale"] - threat)
