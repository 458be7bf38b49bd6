"""Describes each legal action by named features, for a designer's `score` function."""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bits import lowest_bit
from sims.compiling.bitset import bits_of, load, none_of, only, size
from sims.fantasy_defense.bots.catalogue import GREEDY_WEIGHTS
from sims.fantasy_defense.bots.effects import (
    GATHERS,
    RECALL,
    SLAY,
    STRIKES,
    WEAKENINGS,
    amount_of,
    can_strike,
    effect_of,
    pending_effect,
    weakened,
)
from sims.fantasy_defense.bots.plan import Plan, appraise, forget
from sims.fantasy_defense.bots.tactics import decide
from sims.fantasy_defense.bots.weights import Weights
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
    OPTION,
    PICK,
    STOP,
    USE,
    WITH_CARD,
    card_of,
    verb_of,
    wall_of,
)
from sims.fantasy_defense.rules.legal import MAX_ACTIONS, Actions, are_twins, list_legal
from sims.fantasy_defense.rules.queries import (
    added_defence,
    among,
    attack,
    battles_have_begun,
    bonus,
    damage,
    defended_damage,
    facts,
    hand,
    neighbours,
    other_wall_of_orc,
    owner,
    pile,
    place_of,
    shortfall,
    total_strength,
)
from sims.fantasy_defense.rules.records import AIMING, CHOOSING, NO_CARD, PICKING, Rules, View
from sims.fantasy_defense.rules.rows import FIRST_ORC, MAX_WALLS
from sims.kernel import dtype_of, kernel, outlined

FEATURES = {
    "advised": "1 for the option that `greedy`, with its shipped weights, would take here.",
    "kills": "1 if an orc would now die this round, −1 if one would no longer die.",
    "damage_saved": "Morale that this round's battles would no longer cost; below 0 if more.",
    "progress": "How much nearer it brings the battles that the cards in reach could win.",
    "shortfall": "Defence that the battle it helps would still lack; 0 if it helps none.",
    "brings_in_reach": "1 if its effect lets the cards in reach win a battle that they could not.",
    "overkill": "Defence that it adds beyond what a battle needs.",
    "strength": "The strength of the card that is played, moved, given, picked or lost.",
    "has_effect": "1 if that card has an instant effect.",
    "at_orc": "1 if it sends a card, or aims a spell, at a wall with an orc.",
    "from_end": "Steps from the wall that it sends a card to, to the nearer end of the row.",
    "deploys": "1 if it deploys a card.",
    "moves": "1 if it moves a card.",
    "casts": "1 if it casts a spell.",
    "gives": "1 if it gives a card to the partner.",
    "picks": "1 if it picks a card for an effect.",
    "loses": "1 if it gives up a card, as a casualty or to an intruder.",
    "passes": "1 if it ends the strategy phase, stops an effect or keeps the opening hand.",
    "uses": "1 if it uses an `Action`.",
    "accepts": "1 if it takes up a `you may`, or one branch of an `or`.",
}


class Option(TypedDict):
    action: int
    advised: int
    kills: int
    damage_saved: int
    progress: int
    shortfall: int
    brings_in_reach: int
    overkill: int
    strength: int
    has_effect: int
    at_orc: int
    from_end: int
    deploys: int
    moves: int
    casts: int
    gives: int
    picks: int
    loses: int
    passes: int
    uses: int
    accepts: int


class Battle(TypedDict):
    """A battle as things stand."""

    lacking: int
    defenders: int
    reach: int
    """What the cards in hand and on the neighbouring walls could add."""


class Options(TypedDict):
    count: int
    battles_ahead: int
    battles: Annotated[Any, Battle, MAX_WALLS]
    plan: Plan
    legal: Actions
    items: Annotated[Any, Option, MAX_ACTIONS]


_CARD_VERBS = sum(1 << verb for verb in WITH_CARD)
_GREEDY = np.array(list(GREEDY_WEIGHTS.values())).view(dtype_of(Weights))
_PASSING = 1 << END | 1 << STOP | 1 << KEEP


@kernel
def _reach(view: View, rules: Rules, wall: int) -> int:
    """What the hand and the neighbouring walls could add."""
    near = none_of(pile(view, wall))
    for other in bits_of(neighbours(rules, wall) if rules["moves"] else 0):
        near = near | pile(view, other)
    cards = hand(view, owner(rules, wall)) | (near - load(view["out_of_moves"]))
    return total_strength(rules, cards) + bonus(view, rules, cards, wall)


@kernel
def _survey(view: View, rules: Rules, options: Options) -> None:
    ahead = view["to_fight"] if view["to_fight"] else view["invaded"] & ~view["shielded"]
    options["battles_ahead"] = ahead if view["to_fight"] or not battles_have_begun(view) else 0
    for wall in bits_of(options["battles_ahead"]):
        battle, other = options["battles"][wall], other_wall_of_orc(view, rules, wall)
        reach = _reach(view, rules, wall) + (_reach(view, rules, other) if other != wall else 0)
        battle["lacking"] = shortfall(view, rules, wall)
        battle["defenders"] = size(pile(view, wall) | pile(view, other))
        battle["reach"] = reach


@kernel
def _damage(view: View, rules: Rules, wall: int, lacking: int, defenders: int) -> int:
    return defended_damage(view, rules, wall) * (lacking > 0) if defenders else damage(view, wall)


@kernel
def _change(
    view: View, rules: Rules, battle: Battle, wall: int, gain: int, joining: int, option: Option
) -> None:
    """Count what `gain` more defence, from `joining` more characters, does to a battle."""
    before, defenders = battle["lacking"], battle["defenders"]
    after = before - gain
    option["kills"] += ((after <= 0) & (defenders + joining > 0)) - (
        (before <= 0) & (defenders > 0)
    )
    option["damage_saved"] += _damage(view, rules, wall, before, defenders)
    option["damage_saved"] -= _damage(view, rules, wall, after, defenders + joining)
    option["progress"] += (before <= battle["reach"]) * (max(before, 0) - max(after, 0))
    option["shortfall"] = max(after, 0) * (gain > 0)
    option["overkill"] += max(max(-after, 0) - max(-before, 0), 0)


@outlined
def _play_at(
    view: View, rules: Rules, battle: Battle, wall: int, card: int, joining: int, option: Option
) -> None:
    """Count a card's strikes at an orc, and its own defence if it joins the battle."""
    current = attack(view, wall)
    for part in range(facts(rules, card)["parts"]):
        effect, amount = effect_of(rules, card, part), amount_of(rules, card, part)
        if among(STRIKES, effect) and can_strike(view, rules, effect, attack(view, wall), wall):
            if among(WEAKENINGS, effect):
                current = weakened(effect, current)
            elif effect != SLAY or current <= amount:
                won = battle["lacking"] <= 0 and battle["defenders"] > 0
                option["kills"] += (effect == SLAY) - won
                option["damage_saved"] += _damage(
                    view, rules, wall, battle["lacking"], battle["defenders"]
                )
                return
    weakening = attack(view, wall) - current
    option["brings_in_reach"] = battle["lacking"] - weakening <= battle["reach"] < battle["lacking"]
    gain = weakening + joining * added_defence(view, rules, card, wall)
    _change(view, rules, battle, wall, gain, joining, option)


@kernel
def _join(view: View, rules: Rules, options: Options, card: int, wall: int, option: Option) -> None:
    if among(options["battles_ahead"], wall):
        gain = added_defence(view, rules, card, wall)
        _change(view, rules, options["battles"][wall], wall, gain, 1, option)


@kernel
def _quit(view: View, rules: Rules, options: Options, card: int, option: Option) -> None:
    wall = place_of(view, card)
    if among(options["battles_ahead"], wall):
        here = pile(view, wall)
        loss = bonus(view, rules, here, wall) - bonus(view, rules, here - only(here, card), wall)
        loss += facts(rules, card)["strength"]
        _change(view, rules, options["battles"][wall], wall, -loss, -1, option)


@kernel
def _clear(option: Option) -> None:
    option["kills"] = option["damage_saved"] = option["progress"] = option["overkill"] = 0
    option["shortfall"] = option["brings_in_reach"] = 0


@outlined
def _cast(view: View, rules: Rules, options: Options, spell: int, option: Option) -> None:
    """A spell counts as aimed where it saves the most morale."""
    best, most = -1, -1
    for wall in bits_of(options["battles_ahead"]):
        _play_at(view, rules, options["battles"][wall], wall, spell, 0, option)
        saved = 2 * option["damage_saved"] + option["brings_in_reach"] * damage(view, wall)
        if saved > most:
            best, most = wall, saved
        _clear(option)
    if best >= 0:
        _play_at(view, rules, options["battles"][best], best, spell, 0, option)


@kernel
def _foresee(view: View, rules: Rules, options: Options, option: Option) -> None:
    action = option["action"]
    verb, card, wall = verb_of(action), card_of(action), wall_of(action)
    at_battle, asking = among(options["battles_ahead"], wall % MAX_WALLS), view["now"]["scope"]
    _clear(option)
    if verb == DEPLOY and at_battle and facts(rules, card)["parts"]:
        _play_at(view, rules, options["battles"][wall], wall, card, 1, option)
    elif verb == DEPLOY:
        _join(view, rules, options, card, wall, option)
    elif verb == MOVE:
        _quit(view, rules, options, card, option)
        _join(view, rules, options, card, wall, option)
    elif verb == CAST:
        _cast(view, rules, options, card, option)
    elif verb == AIM and at_battle and asking["holder"] < FIRST_ORC:
        _play_at(view, rules, options["battles"][wall], wall, asking["holder"], 0, option)
    elif verb == FIGHT:
        battle = options["battles"][wall]
        option["kills"] = battle["lacking"] <= 0 and battle["defenders"] > 0
    elif verb == PICK and among(GATHERS | 1 << RECALL, pending_effect(view, rules)):
        _quit(view, rules, options, card, option)
        if pending_effect(view, rules) != RECALL:
            _join(view, rules, options, card, lowest_bit(asking["here"] | 1 << MAX_WALLS), option)


@kernel
def _label(view: View, rules: Rules, option: Option) -> None:
    verb, wall = verb_of(option["action"]), wall_of(option["action"]) % MAX_WALLS
    printed = facts(rules, card_of(option["action"]) if among(_CARD_VERBS, verb) else NO_CARD)
    option["strength"], option["has_effect"] = printed["strength"], printed["parts"] > 0
    option["at_orc"] = among(1 << DEPLOY | 1 << MOVE | 1 << AIM, verb) & among(
        view["invaded"], wall
    )
    column = wall - owner(rules, wall) * rules["row_length"]
    sends = among(1 << DEPLOY | 1 << MOVE, verb)
    option["from_end"] = sends * min(column, rules["row_length"] - 1 - column)
    option["deploys"], option["moves"], option["casts"] = verb == DEPLOY, verb == MOVE, verb == CAST
    option["gives"], option["picks"] = verb == GIVE, verb == PICK
    option["loses"], option["passes"] = among(1 << FALL | 1 << DISCARD, verb), among(_PASSING, verb)
    option["uses"], option["accepts"] = verb == USE, verb == OPTION


@kernel
def _advice(view: View, rules: Rules, plan: Plan) -> int:
    """`greedy` plans afresh each time, since its last advice may not have been taken."""
    if not plan["appraised"]:
        appraise(rules, _GREEDY[0], plan)
    if not among(1 << AIMING | 1 << PICKING | 1 << CHOOSING, view["phase"]):
        forget(view, plan)
    return decide(view, rules, _GREEDY[0], plan)


@kernel
def _is_alike(view: View, rules: Rules, action: int, other: int) -> bool:
    if (verb_of(action), wall_of(action)) != (verb_of(other), wall_of(other)):
        return False
    has_card = among(_CARD_VERBS, verb_of(action))
    return action == other or (has_card and are_twins(view, rules, card_of(action), card_of(other)))


@outlined
def describe_options(view: View, rules: Rules, options: Options) -> int:
    """Fill `options` and return their number. Of interchangeable cards, only one is offered."""
    _survey(view, rules, options)
    count, advice = 0, _advice(view, rules, options["plan"])
    for index in range(list_legal(view, rules, options["legal"], True)):
        option = options["items"][count]
        option["action"] = options["legal"]["items"][index]
        option["advised"] = _is_alike(view, rules, option["action"], advice)
        _label(view, rules, option)
        _foresee(view, rules, options, option)
        count += 1
    options["count"] = count
    return count
