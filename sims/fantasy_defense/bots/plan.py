"""What `greedy` remembers during a round, and how it values cards and orcs."""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bitset import (
    BitSet,
    StoredSet,
    add,
    bits_of,
    has,
    load,
    narrow_overlay,
    none_of,
    size,
    store,
)
from sims.fantasy_defense.bots.effects import (
    DRAW,
    FIGHT_TWICE,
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
    with_effect,
)
from sims.fantasy_defense.bots.weights import Weights, Worth
from sims.fantasy_defense.rules.queries import (
    attack,
    damage,
    defended_damage,
    facts,
    pile,
    seats,
    shortfall,
    strength,
)
from sims.fantasy_defense.rules.records import NO_CARD, NO_WALL, Rules, View
from sims.fantasy_defense.rules.rows import MAX_CARDS, MAX_WALLS
from sims.kernel import kernel, outlined, overlay

NEVER = 1e30
GRADES = 128

# The stages of a strategy phase, in order.
SUPPLY, KILLING, CASTING, STALLING, SPARING, REGROUPING = range(6)


class Plan(TypedDict):
    """Only hints: whatever it holds, `greedy` chooses a legal action."""

    round: int
    """The round that the plan is for, or 0."""
    stage: int
    open: int
    """The walls that this stage has still to consider."""
    ranked: int
    """Whether `rank` is up to date for them."""
    target: int
    """The wall being reinforced."""
    aim: int
    """The wall that the last card was played for."""
    won: int
    """The walls whose battle is expected to be won."""
    locked: StoredSet
    """The characters that those battles need."""
    lending: int
    """The won walls whose Heroes a battle next door is counting on."""
    lent_to: Annotated[Any, np.int64, MAX_WALLS]
    invaded: int
    """The walls that had orcs at the last decision."""
    abandoned: int
    improvised: int
    """Whether every `Action` and unfamiliar spell has been considered."""
    strays: StoredSet
    """The characters that are still to regroup."""

    appraised: int
    suppliers: StoredSet
    """Cards that bring more cards or spells."""
    helpers: StoredSet
    """Cards whose effect helps to kill an orc."""
    stallers: StoredSet
    """Cards whose effect puts off a battle."""
    precious: StoredSet
    """Characters whose lasting effect is a large part of their worth."""
    homeward: Annotated[Any, np.int64, MAX_WALLS]
    """From each wall, the step toward the nearest post; a post stays where it is."""
    posts: int
    grades_per_point: float
    standing_up_to: Annotated[Any, StoredSet, GRADES]
    unplayed_up_to: Annotated[Any, StoredSet, GRADES]
    """The cards whose worth is within each `grade`."""
    fodder_grade: Annotated[Any, np.int64, MAX_CARDS + 1]
    """The grade of the cards that are worth losing in place of each."""
    rank: Annotated[Any, np.int64, MAX_WALLS]
    sums_below: Annotated[Any, np.int64, MAX_CARDS]
    """Working space: the totals that the cards below each can make, as bits."""
    standing_worth: Annotated[Any, np.float64, MAX_CARDS + 1]
    unplayed_worth: Annotated[Any, np.float64, MAX_CARDS + 1]
    keeping_worth: Annotated[Any, np.float64, MAX_CARDS + 1]


narrow_plan, whole_plan = narrow_overlay(Plan), overlay(Plan)


@kernel
def _effect_worth(worth: Worth, effect: int, amount: int) -> float:
    """An effect's number counts, up to what can usually be used."""
    many = min(amount, 3)
    worths = (
        (DRAW, worth["draw"] * many),
        (RESTORE, worth["restore"]),
        (RALLY, worth["rally"]),
        (REPEL, worth["repel"]),
        (SLAY, worth["slay"] * min(amount, 40) / 20),
        (SHIELD, worth["shield"]),
        (ROUND_DOWN, worth["round_down"]),
        (HALVE, worth["halve"]),
        (RECYCLE, worth["recycle"] * many),
        (SUMMON, worth["summon"] * many),
        (SEARCH, worth["search"]),
        (RECALL, worth["recall"] * many),
    )
    for code, value in worths:
        if code == effect:
            return value
    return 0.0


@outlined
def appraise(rules: Rules, weights: Weights, plan: Plan) -> None:
    """Work out all that does not change during a batch of games."""
    standing, unplayed = plan["standing_worth"], plan["unplayed_worth"]
    value_cards(rules, weights["worth"], standing, unplayed)
    for card in range(rules["card_count"]):
        plan["keeping_worth"][card] = (
            unplayed[card] + (weights["keep_strength"] - 1) * standing[card]
        )
    _grade_cards(rules, weights, plan)
    _sort_cards_by_use(rules, plan)
    _choose_posts(rules, plan)
    plan["appraised"] = 1


@outlined
def value_cards(rules: Rules, worth: Worth, standing: Any, unplayed: Any) -> None:
    """What each card is worth on a wall, and before it is played.

    A round has few second fights to give, so the Heroes of a row share the worth of one.
    """
    hero_worth = worth["fight_twice"] / max(size(with_effect(rules, FIGHT_TWICE)) / seats(rules), 1)
    for card in range(rules["card_count"]):
        printed = facts(rules, card)
        value = printed["strength"] + worth["pack"] * printed["pack"]
        value += worth["per_orc"] * printed["per_orc"]
        value += hero_worth * has(rules["with_effect"][FIGHT_TWICE], card)
        standing[card] = value
        for part in range(printed["parts"]):
            value += _effect_worth(
                worth, effect_of(rules, card, part), amount_of(rules, card, part)
            )
        unplayed[card] = value
    standing[NO_CARD] = unplayed[NO_CARD] = NEVER


@kernel
def _grade_cards(rules: Rules, weights: Weights, plan: Plan) -> None:
    most = 1.0
    for card in range(rules["card_count"]):
        most = max(most, plan["standing_worth"][card], plan["unplayed_worth"][card])
    plan["grades_per_point"] = (GRADES - 3) / most
    for card in range(rules["card_count"]):
        for level in range(grade(plan, plan["standing_worth"][card]) + 1, GRADES):
            add(plan["standing_up_to"][level], card)
        for level in range(grade(plan, plan["unplayed_worth"][card]) + 1, GRADES):
            add(plan["unplayed_up_to"][level], card)
        cheaper = plan["standing_worth"][card] - max(weights["fodder"], 0.01)
        plan["fodder_grade"][card] = grade(plan, cheaper)
    plan["fodder_grade"][NO_CARD] = GRADES - 1


@kernel
def grade(plan: Plan, worth: float) -> int:
    return int(max(min(worth * plan["grades_per_point"] + 1, GRADES - 1), 0))


@kernel
def _choose_posts(rules: Rules, plan: Plan) -> None:
    """Orcs come to the ends of a row, so a step from each end is the place to wait."""
    for seat in range(seats(rules)):
        first, last = seat * rules["row_length"], (seat + 1) * rules["row_length"] - 1
        inset = int(rules["ring"] == 0 and last - first >= 2)
        left, right = first + inset, last - inset
        plan["posts"] |= 1 << left | 1 << right
        for wall in range(first, last + 1):
            post = left if abs(wall - left) <= abs(wall - right) else right
            plan["homeward"][wall] = wall + (post > wall) - (post < wall)


@kernel
def _sort_cards_by_use(rules: Rules, plan: Plan) -> None:
    for card in load(rules["variable"]) | with_effect(rules, FIGHT_TWICE):
        if abs(plan["standing_worth"][card] - strength(rules, card)) > strength(rules, card) / 4:
            add(plan["precious"], card)
    stallers = with_effect(rules, REPEL) | with_effect(rules, SHIELD)
    helpers = with_effect(rules, SLAY)
    for effect in (ROUND_DOWN, HALVE, SUMMON, RALLY, RECALL):
        helpers = helpers | with_effect(rules, effect)
    suppliers = with_effect(rules, DRAW) | with_effect(rules, SEARCH) | with_effect(rules, RESTORE)
    suppliers = suppliers | (with_effect(rules, RECYCLE) & load(rules["spells"]))
    store(plan["stallers"], stallers)
    store(plan["helpers"], helpers - stallers)
    store(plan["suppliers"], suppliers - helpers - stallers)


@kernel
def start_round(view: View, plan: Plan) -> None:
    plan["round"], plan["stage"], plan["target"] = view["round"], SUPPLY, NO_WALL
    plan["won"], plan["abandoned"], plan["improvised"], plan["aim"] = 0, 0, 0, NO_WALL
    plan["lending"], plan["invaded"] = 0, view["invaded"]
    store(plan["locked"], none_of(pile(view, 0)))


@kernel
def forget(view: View, plan: Plan) -> None:
    """Start afresh from this position, after actions that were not `greedy`'s own."""
    start_round(view, plan)
    plan["round"] = 0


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
def urgency(view: View, rules: Rules, weights: Weights, wall: int) -> float:
    merit = weights["target_damage"] * damage(view, wall)
    merit += weights["target_attack"] * attack(view, wall)
    return merit + weights["target_shortfall"] * shortfall(view, rules, wall)


@kernel
def most_urgent(view: View, rules: Rules, weights: Weights, walls: int) -> int:
    most = -(1 << 62)
    for wall in bits_of(walls):
        most = max(most, int(urgency(view, rules, weights, wall) * 256) << 6 | wall)
    return most & 63


@outlined
def morale_worth(view: View, rules: Rules, weights: Weights, plan: Plan) -> float:
    """What a point of morale is worth now: anything, if this round could end the game."""
    threat = 0
    for wall in bits_of(threatened(view, plan)):
        threat += defended_damage(view, rules, wall) if pile(view, wall) else damage(view, wall)
    if threat >= view["morale"]:
        return 1e6
    return weights["morale"] + weights["fear"] / (view["morale"] - threat)
