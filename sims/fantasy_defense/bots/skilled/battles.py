"""The decisions outside the strategy phase: as the draft prefers, or else by rule of thumb."""

from sims.compiling.bits import count_bits
from sims.compiling.bitset import add, bits_of, load, lowest, size
from sims.fantasy_defense.bots.skilled.chance import any_wall
from sims.fantasy_defense.bots.skilled.completion import adds
from sims.fantasy_defense.bots.skilled.playing import allows, guess, rethought, take
from sims.fantasy_defense.bots.skilled.prices import best_step, cheapest_at
from sims.fantasy_defense.bots.skilled.queries import question
from sims.fantasy_defense.bots.skilled.records import PREFERENCE, ROUTINE, Search
from sims.fantasy_defense.rules.actions import FALL, FIGHT, MOVE, NO_ACTION, STOP, action_of
from sims.fantasy_defense.rules.queries import (
    every_wall,
    heroes_at,
    neighbours,
    next_battles,
    pile,
    place_of,
    possible_casualties,
    shortfall,
)
from sims.fantasy_defense.rules.records import (
    BATTLE,
    CASUALTY,
    HERO,
    NO_CARD,
    ROUND_OVER,
    STRATEGY,
    WON,
    Rules,
)
from sims.kernel import kernel, outlined
from sims.rng import below

_FAR = 1 << 30


@kernel
def _next_fight(search: Search, rules: Rules) -> int:
    """Won battles come first, the closest before anything can spoil it; but before those, any
    from which a card may go on to help in another."""
    view, roamers = search["view"], load(search["findings"]["roamers"])
    first, least, toss = 0, 4 * _FAR, below(search["rng"], 2)
    for wall in bits_of(next_battles(view, rules)):
        short = shortfall(view, rules, wall)
        rank = -short if short <= 0 else _FAR + short
        if pile(view, wall) & roamers and neighbours(rules, wall) & view["to_fight"]:
            rank = -1
        first, least = (wall, rank) if rank < least + toss else (first, least)
    return action_of(FIGHT, 0, first)


@kernel
def _roam(search: Search, rules: Rules) -> int:
    """A card that may move on goes where it turns a battle, or else where it is worth most."""
    view = search["view"]
    card = lowest(heroes_at(view, rules, view["wall"]))
    add(search["findings"]["roamers"], card)
    goal = best_step(search, rules, card, view["wall"])
    for wall in bits_of(neighbours(rules, view["wall"]) & view["to_fight"]):
        if 0 < shortfall(view, rules, wall) <= adds(search, rules, card):
            goal = wall
    move = action_of(MOVE, card, goal)
    return move if allows(search, rules, move) else action_of(STOP, 0, 0)


@kernel
def _has_a_choice(search: Search, rules: Rules) -> bool:
    view = search["view"]
    if view["phase"] == BATTLE:
        return count_bits(next_battles(view, rules)) > 1
    return view["phase"] != CASUALTY or size(possible_casualties(view, rules)) > 1


@kernel
def _by_rule_of_thumb(search: Search, rules: Rules) -> int:
    """Or `NO_ACTION`, for a question that an ability asks."""
    view = search["view"]
    if view["phase"] == BATTLE:
        return _next_fight(search, rules)
    if view["phase"] == CASUALTY:
        cards = possible_casualties(view, rules)
        return action_of(FALL, cheapest_at(search, rules, cards, place_of(view, lowest(cards))), 0)
    return _roam(search, rules) if view["phase"] == HERO else NO_ACTION


@outlined
def play_on(search: Search, rules: Rules) -> None:
    """Decide everything up to the strategy phase, the end of the round or the end of the game."""
    view, draft = search["view"], search["draft"]
    unused = (1 << draft["preference_count"]) - 1
    while view["phase"] != STRATEGY and view["phase"] != ROUND_OVER and view["phase"] < WON:
        action, asked, has_a_choice = NO_ACTION, question(view), _has_a_choice(search, rules)
        for index in bits_of(unused if has_a_choice else 0):
            preference = draft["preferences"][index]
            if preference["question"] == asked and allows(search, rules, preference["action"]):
                action, unused = preference["action"], unused & ~(1 << index)
                break
        role = PREFERENCE
        if action == NO_ACTION:
            action, role = _by_rule_of_thumb(search, rules), ROUTINE
        if action == NO_ACTION:
            action = guess(search, rules, any_wall(search, view["to_fight"] or every_wall(rules)))
            role = PREFERENCE
        chosen = rethought(search, rules, action) if has_a_choice else action
        search["tried"]["moves"][search["tried"]["count"]]["question"] = asked
        take(search, rules, chosen, NO_CARD, 0, role if chosen == action else PREFERENCE)
