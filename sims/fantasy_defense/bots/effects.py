"""The built-in words as the rule-of-thumb bots think of them. `hints` says which card has which."""

import numpy as np

from sims.compiling.bitset import BitSet, load
from sims.fantasy_defense.rules.printed import StepHint
from sims.fantasy_defense.rules.queries import among, attack, facts
from sims.fantasy_defense.rules.records import EFFECT_CODES, Rules, View
from sims.fantasy_defense.rules.steps.orcs import can_be_shielded
from sims.kernel import kernel

DRAW, RESTORE, RALLY, REPEL, SLAY, SHIELD = (
    EFFECT_CODES[name] for name in ("draw", "restore", "rally", "repel", "slay", "shield")
)
ROUND_DOWN, HALVE, RECYCLE, SUMMON, SEARCH, RECALL = (
    EFFECT_CODES[name] for name in ("round_down", "halve", "recycle", "summon", "search", "recall")
)
MARTYR, FIGHT_TWICE, PER_ORC = (EFFECT_CODES[name] for name in ("martyr", "fight_twice", "per_orc"))

# Sets of effects, for `among`.
STRIKES = 1 << SLAY | 1 << ROUND_DOWN | 1 << HALVE | 1 << REPEL | 1 << SHIELD
GATHERS = 1 << SUMMON | 1 << RALLY
WEAKENINGS = 1 << ROUND_DOWN | 1 << HALVE
NO_EFFECT = len(EFFECT_CODES)


@kernel
def with_effect(rules: Rules, effect: int) -> BitSet:
    return load(rules["with_effect"][effect])


@kernel
def effect_of(rules: Rules, card: int, part: int) -> int:
    return int(np.int64(facts(rules, card)["effect"][np.uint64(part)]))


@kernel
def amount_of(rules: Rules, card: int, part: int) -> int:
    return int(np.int64(facts(rules, card)["amount"][np.uint64(part)]))


@kernel
def hint_for(rules: Rules, step: int) -> StepHint:
    hint: StepHint = rules["step_hints"][np.uint64(step)]
    return hint


@kernel
def pending_effect(view: View, rules: Rules) -> int:
    """Of the step that is asking for a piece."""
    effect = int(np.int64(hint_for(rules, view["now"]["scope"]["step"])["effect"]))
    return effect if effect >= 0 else NO_EFFECT


@kernel
def weakened(effect: int, current: int) -> int:
    """An attack after an effect. Changes apply in the order played, each to the current value."""
    if effect == ROUND_DOWN:
        return current - current % 10
    return current // 2 if effect == HALVE else current


@kernel
def can_strike(view: View, rules: Rules, effect: int, amount: int, wall: int) -> bool:
    """Would one of the `STRIKES` change something at this wall?"""
    if effect == SHIELD:
        return can_be_shielded(view, rules, wall)
    if not among(view["invaded"] & ~view["immune"], wall):
        return False
    if effect == SLAY:
        return attack(view, wall) <= amount
    return effect == REPEL or weakened(effect, attack(view, wall)) != attack(view, wall)
