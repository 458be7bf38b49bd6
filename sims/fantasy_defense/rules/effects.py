"""What happens when a card is played.

An effect is of one of three sorts: it strikes the orc at a wall, it has the player pick cards
one at a time, or it just happens. A card's effects resolve from left to right, and the game
waits in `AIMING` or `PICKING` wherever the player has a choice.
"""

import numpy as np

from sims.compiling.bitset import BitSet, add, bits_of, load, remove
from sims.fantasy_defense.rules.pieces import (
    bury,
    draw,
    kill_orc,
    leave,
    put,
    refill_deck,
    remove_orc,
    return_orc,
    shift,
    take_into_hand,
)
from sims.fantasy_defense.rules.queries import (
    among,
    attack,
    can_draw,
    deployed,
    facts,
    has_orc,
    is_spell,
    orc_at,
    owner,
    pile,
    place_of,
    seats,
    wall_count,
    walls_of_orc,
)
from sims.fantasy_defense.rules.records import (
    AIMING,
    DECK,
    DISCARDS,
    EFFECT_CODES,
    HAND,
    MAX_CARDS,
    NO_WALL,
    PICKING,
    READY,
    SPENT,
    STRATEGY,
    Hidden,
    Rules,
    View,
)
from sims.fantasy_defense.rules.shuffle import shuffle_deck
from sims.kernel import kernel, outlined

DRAW, RESTORE, RALLY, REPEL, SLAY, SHIELD = (
    EFFECT_CODES[name] for name in ("draw", "restore", "rally", "repel", "slay", "shield")
)
ROUND_DOWN, HALVE, RECYCLE, SUMMON, SEARCH, RECALL = (
    EFFECT_CODES[name] for name in ("round_down", "halve", "recycle", "summon", "search", "recall")
)

# Sets of effects, for `among`.
STRIKES = 1 << SLAY | 1 << ROUND_DOWN | 1 << HALVE | 1 << REPEL | 1 << SHIELD
GATHERS = 1 << SUMMON | 1 << RALLY
OPTIONAL = 1 << RALLY | 1 << RECALL


@kernel
def effect_of(rules: Rules, card: int, part: int) -> int:
    return int(np.int64(facts(rules, card)["effect"][np.uint64(part)]))


@kernel
def amount_of(rules: Rules, card: int, part: int) -> int:
    return int(np.int64(facts(rules, card)["amount"][np.uint64(part)]))


@kernel
def pending_effect(view: View, rules: Rules) -> int:
    return effect_of(rules, view["card"], view["part"])


# Effects that strike an orc


@kernel
def weakened(effect: int, current: int) -> int:
    """An attack after an effect. Changes apply in the order played, each to the current value."""
    if effect == ROUND_DOWN:
        return current - current % 10
    return current // 2 if effect == HALVE else current


@kernel
def can_strike(view: View, rules: Rules, effect: int, amount: int, wall: int) -> bool:
    """Would this change something? Only a house rule lets a shield stop a boss."""
    if not has_orc(view, wall):
        return False
    orc = orc_at(view, rules, wall)
    if effect == SHIELD:
        stoppable = rules["shield_stops_boss"] != 0 if orc["boss"] else orc["immune"] == 0
        return stoppable and not among(view["shielded"], wall)
    if orc["immune"]:
        return False
    if effect == SLAY:
        return attack(view, wall) <= amount
    return effect == REPEL or weakened(effect, attack(view, wall)) != attack(view, wall)


@kernel
def strike(view: View, rules: Rules, effect: int, wall: int) -> None:
    if effect == SLAY:
        kill_orc(view, rules, wall)
    elif effect == REPEL:
        remove_orc(view, rules, wall)
        return_orc(view, int(np.int64(view["orc"][wall])))
    elif effect == SHIELD:
        view["shielded"] |= walls_of_orc(view, rules, wall)
    else:
        view["attack"][wall] = weakened(effect, attack(view, wall))


# Effects that pick cards


@outlined
def targets(view: View, rules: Rules, card: int, effect: int, seat: int, wall: int) -> BitSet:
    """The cards that an effect could pick. A spell recalls from either row."""
    if among(GATHERS, effect):
        return deployed(view, rules, owner(rules, wall)) - pile(view, wall)
    if effect == RESTORE:
        return pile(view, SPENT) & load(rules["restorable"])
    if effect == RECYCLE:
        return pile(view, DISCARDS + seat)
    if effect == SEARCH:
        return pile(view, DECK + seat)
    cards = deployed(view, rules, seat)
    if seats(rules) > 1 and is_spell(rules, card):
        cards = cards | deployed(view, rules, 1 - seat)
    return cards - load(view["recalled"])


@kernel
def pickable(view: View, rules: Rules) -> BitSet:
    """The cards that the pending effect may pick now. A rally keeps to one wall."""
    effect = pending_effect(view, rules)
    if effect == RALLY and view["picked"]:
        return pile(view, view["source"])
    return targets(view, rules, view["card"], effect, view["seat"], view["wall"])


@kernel
def may_stop_picking(view: View, rules: Rules) -> bool:
    """ "Any number" and "up to" include none, but a spell must change something."""
    begun = view["picked"] > 0 or not is_spell(rules, view["card"])
    return begun and among(OPTIONAL, pending_effect(view, rules))


@kernel
def _picks(effect: int, amount: int) -> int:
    if effect == RALLY:
        return MAX_CARDS
    return 1 if among(1 << RESTORE | 1 << SEARCH, effect) else amount


@kernel
def _recall(view: View, rules: Rules, card: int) -> None:
    """A recalled card is fresh, but can be recalled only once a round."""
    leave(view, rules, card, HAND + owner(rules, place_of(view, card)))
    add(view["recalled"], card)
    remove(view["out_of_moves"], card)
    view["steps"][card] = 0


@kernel
def _take(view: View, hidden: Hidden, rules: Rules, effect: int, card: int) -> None:
    if among(GATHERS, effect):
        view["source"] = place_of(view, card)
        shift(view, rules, card, view["wall"])
    elif effect == RESTORE:
        put(view, card, READY + facts(rules, card)["seat"])
    elif effect == RECYCLE:
        bury(view, card, view["seat"])
    elif effect == SEARCH:
        remove(view["buried"], card)
        take_into_hand(view, card, view["seat"])
        shuffle_deck(view, hidden, rules, view["seat"])
    else:
        _recall(view, rules, card)


# Whether a spell would do anything


@outlined
def aims(view: View, rules: Rules, card: int, part: int) -> int:
    """The walls where a spell's effect on "this wall" would change something."""
    effect, amount = effect_of(rules, card, part), amount_of(rules, card, part)
    walls = 0
    if among(STRIKES, effect):
        for wall in bits_of(view["invaded"]):
            walls |= int(can_strike(view, rules, effect, amount, wall)) << wall
    else:
        for wall in range(wall_count(rules)):
            walls |= int(bool(targets(view, rules, card, effect, 0, wall))) << wall
    return walls


@outlined
def would_work(view: View, rules: Rules, spell: int) -> bool:
    """A spell needs only one useful part."""
    seat = place_of(view, spell) & 1
    for part in range(facts(rules, spell)["parts"]):
        effect = effect_of(rules, spell, part)
        if among(STRIKES | GATHERS, effect):
            useful = aims(view, rules, spell, part) != 0
        elif among(1 << DRAW | 1 << SEARCH, effect):
            useful = can_draw(view, rules, seat)
        else:
            useful = bool(targets(view, rules, spell, effect, seat, NO_WALL))
        if useful:
            return True
    return False


# Resolving a card


@kernel
def _carry_out(view: View, hidden: Hidden, rules: Rules) -> None:
    """Do the pending effect as far as it can be done, or wait for the first pick."""
    effect, amount = pending_effect(view, rules), amount_of(rules, view["card"], view["part"])
    if among(STRIKES, effect):
        if can_strike(view, rules, effect, amount, view["wall"]):
            strike(view, rules, effect, view["wall"])
    elif effect == DRAW:
        draw(view, hidden, rules, view["seat"], amount)
    else:
        if effect == SEARCH:
            refill_deck(view, hidden, rules, view["seat"])
        view["picks_left"], view["picked"] = _picks(effect, amount), 0
        if pickable(view, rules):
            view["phase"] = PICKING


@outlined
def resolve(view: View, hidden: Hidden, rules: Rules, aimed: bool) -> None:
    """Go through the card's remaining effects until one needs a decision.

    With `aimed`, the player has just chosen the wall for the first of them.
    """
    card = view["card"]
    view["phase"] = STRATEGY
    while view["part"] < facts(rules, card)["parts"]:
        needs_wall = among(STRIKES | GATHERS, pending_effect(view, rules))
        if aimed or not (needs_wall and is_spell(rules, card)):
            _carry_out(view, hidden, rules)
        elif aims(view, rules, card, view["part"]):
            view["phase"] = AIMING
        if view["phase"] != STRATEGY:
            return
        view["part"] += 1
        aimed = False


@kernel
def play(view: View, hidden: Hidden, rules: Rules, card: int, seat: int, wall: int) -> None:
    """Set off a card's instant effects."""
    add(view["ever_played"], card)
    if facts(rules, card)["parts"]:
        view["card"], view["part"], view["seat"], view["wall"] = card, 0, seat, wall
        resolve(view, hidden, rules, False)


@kernel
def aim(view: View, hidden: Hidden, rules: Rules, wall: int) -> None:
    view["wall"] = wall
    resolve(view, hidden, rules, True)


@kernel
def stop_picking(view: View, hidden: Hidden, rules: Rules) -> None:
    view["part"] += 1
    resolve(view, hidden, rules, False)


@outlined
def pick(view: View, hidden: Hidden, rules: Rules, card: int) -> None:
    _take(view, hidden, rules, pending_effect(view, rules), card)
    view["picked"] += 1
    view["picks_left"] -= 1
    if view["picks_left"] == 0 or not pickable(view, rules):
        stop_picking(view, hidden, rules)
