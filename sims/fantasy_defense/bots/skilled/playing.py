"""Taking actions in the imagined game, and writing them down as the line being tried."""

import numpy as np

from sims.compiling.bitset import BitSet, highest, load, only, size, store
from sims.fantasy_defense.bots.skilled import tuning
from sims.fantasy_defense.bots.skilled.chance import any_card, any_wall, happens, narrowed
from sims.fantasy_defense.bots.skilled.offers import is_offer, leans_to_accept, offer_of
from sims.fantasy_defense.bots.skilled.prices import cheapest_held
from sims.fantasy_defense.bots.skilled.queries import attacked, is_asking
from sims.fantasy_defense.bots.skilled.records import ANSWER, MOST_MOVES, PLAY, ROUTINE, Search
from sims.fantasy_defense.rules.actions import (
    AIM,
    CAST,
    DEPLOY,
    DISCARD,
    GIVE,
    MOVE,
    NO_ACTION,
    PICK,
    STOP,
    USE,
    action_of,
    verb_of,
)
from sims.fantasy_defense.rules.copying import copy_hidden, copy_view
from sims.fantasy_defense.rules.legal import is_legal, list_legal
from sims.fantasy_defense.rules.orcs import unraise_orc
from sims.fantasy_defense.rules.phases import step
from sims.fantasy_defense.rules.queries import (
    among,
    is_over_hand_limit,
    is_spell,
    neighbours,
    owner,
    pile,
    place_of,
    seats,
    standing_at,
    toward,
)
from sims.fantasy_defense.rules.records import (
    AIMING,
    CHOOSING,
    DISCARDING,
    DISCARDS,
    HAND,
    ORDERING,
    PICKING,
    STRATEGY,
    Rules,
    View,
)
from sims.fantasy_defense.rules.rows import MAX_WALLS
from sims.fantasy_defense.rules.shuffle import deal
from sims.kernel import kernel, outlined
from sims.rng import below, derive

_DECLINE = action_of(STOP, 0, 0)
_SHUFFLES = 1
"""An imagined deck counts as shuffled since set-up, so that no card is forced to its top."""


@outlined
def imagine(search: Search, rules: Rules, key: int) -> None:
    """Make up the deal that the tries are played on."""
    deal(search["root"], search["deal"], rules, key, _SHUFFLES)
    search["deal"]["pauses"], search["deal"]["surprises"] = 1, 0
    copy_hidden(search["hidden"], search["deal"])


@outlined
def imagine_from_here(search: Search, rules: Rules, number: int) -> None:
    """Change what is still unknown in the game being tried."""
    key = derive(search["deal"]["key"], number)
    deal(search["view"], search["hidden"], rules, key, _SHUFFLES + 1)


@outlined
def start_over(search: Search, rules: Rules) -> None:
    """Go back to the position being planned for, with an empty line."""
    copy_view(search["view"], search["root"])
    hidden = search["hidden"]
    if (
        hidden["surprises"]
        or hidden["shuffles"][0] > _SHUFFLES
        or hidden["shuffles"][1] > _SHUFFLES
    ):
        copy_hidden(hidden, search["deal"])
    line = search["tried"]
    line["count"] = line["surprise_at"] = line["questions"] = 0
    line["offers"] = line["accepted"] = line["reordered"] = 0


@kernel
def _glimpsed(search: Search) -> BitSet:
    """The orcs that the line has seen in their deck, and that are still there."""
    return load(search["view"]["previewed_orcs"]) & load(search["root"]["unseen_orcs"])


@outlined
def _only_glimpsed(search: Search) -> bool:
    """Seeing orcs of a later round changes nothing that can be done in this one."""
    is_all = search["hidden"]["surprises"] == size(_glimpsed(search))
    return is_all and search["view"]["phase"] != ORDERING


@outlined
def forget_glimpses(search: Search) -> None:
    """Those orcs were only imagined, so a line is not judged by them, unless it reordered them."""
    view, orcs = search["view"], _glimpsed(search)
    if not orcs or search["tried"]["reordered"]:
        return
    view["orcs_dealt"] -= size(orcs)
    kept, deepest = 0, 0
    while not only(orcs, view["returned"][deepest]):  # The look went on to those at the bottom.
        unraise_orc(view, int(np.int64(view["returned"][deepest])))
        deepest += 1
    for index in range(deepest, view["returned_count"]):
        view["returned"][kept] = view["returned"][index]
        kept += not only(orcs, view["returned"][index])
    view["returned_count"] = kept
    store(view["unseen_orcs"], load(view["unseen_orcs"]) | orcs)
    store(view["previewed_orcs"], load(view["previewed_orcs"]) - orcs)


@kernel
def _discards(view: View) -> int:
    return size(pile(view, DISCARDS) | pile(view, DISCARDS + 1))


@outlined
def take(search: Search, rules: Rules, action: int, card: int, wall: int, role: int) -> None:
    """Take a legal action."""
    view, line = search["view"], search["tried"]
    move = line["moves"][np.uint64(line["count"])]
    move["action"], move["card"], move["wall"], move["role"] = action, card, wall, role
    line["count"] = min(line["count"] + 1, MOST_MOVES)
    line["accepted"] += (is_offer(view) and action != _DECLINE) or verb_of(action) == USE
    morale, discards, orcs = view["morale"], _discards(view), view["orcs_dealt"]
    step(view, search["hidden"], rules, action)
    search["steps"] += 1
    line["reordered"] |= view["phase"] == ORDERING
    if search["hidden"]["surprises"] and not line["surprise_at"] and not _only_glimpsed(search):
        line["surprise_at"] = line["count"]
        is_free = view["morale"] >= morale and _discards(view) <= discards
        is_of_cards = view["orcs_dealt"] == orcs and not search["hidden"]["rolls"]
        line["is_windfall"] = is_free and is_of_cards


@outlined
def allows(search: Search, rules: Rules, action: int) -> bool:
    return is_legal(search["view"], rules, action)


@outlined
def any_action(search: Search, rules: Rules) -> int:
    count = list_legal(search["view"], rules, search["actions"], True)
    return int(np.int64(search["actions"]["items"][below(search["rng"], count)]))


@kernel
def _likely_pick(search: Search, rules: Rules, offered: BitSet, wall: int) -> int:
    """Most often a card at the wall in question, or one that could not help there unasked."""
    view = search["view"]
    offered = narrowed(search, offered, pile(view, wall), tuning.PICK_HERE)
    offered = narrowed(
        search, offered, offered - standing_at(view, attacked(view)), tuning.PICK_IDLE
    )
    near = standing_at(view, neighbours(rules, wall)) - load(view["out_of_moves"])
    offered = narrowed(search, offered, offered - near, tuning.PICK_FAR)
    return highest(offered) if happens(search, tuning.PICK_STRONGEST) else any_card(search, offered)


@outlined
def _accept(search: Search, rules: Rules) -> int:
    """Any branch of an offer. Declining is listed first."""
    count = list_legal(search["view"], rules, search["actions"], True)
    return int(np.int64(search["actions"]["items"][1 + below(search["rng"], count - 1)]))


@outlined
def guess(search: Search, rules: Rules, wall: int) -> int:
    """An answer worth trying, to a question raised by something played for a wall."""
    view = search["view"]
    if is_offer(view):
        return _accept(search, rules) if leans_to_accept(search) else _DECLINE
    if view["phase"] == CHOOSING or not is_asking(view):
        return any_action(search, rules)
    if view["may_stop"] and happens(search, tuning.STOP_PICKING):
        return action_of(STOP, 0, 0)
    if view["phase"] == AIMING:
        offered = view["walls_offered"]
        return action_of(AIM, 0, wall if among(offered, wall) else any_wall(search, offered))
    if view["phase"] == DISCARDING:
        return action_of(DISCARD, cheapest_held(search, rules, load(view["offered"])), 0)
    if view["phase"] == PICKING:
        return action_of(PICK, _likely_pick(search, rules, load(view["offered"]), wall), 0)
    return any_action(search, rules)


@kernel
def rethought(search: Search, rules: Rules, action: int) -> int:
    """Count a question. Its answer stands, unless the draft wants that one changed."""
    view, line, draft = search["view"], search["tried"], search["draft"]
    line["questions"] += 1
    if is_offer(view) and line["questions"] < 63:
        line["offers"] |= 1 << line["questions"]
    if line["questions"] != draft["rethink"]:
        return action
    if not (draft["reverse"] and is_offer(view)):
        return any_action(search, rules)
    draft["reversed"], draft["now_accepted"] = offer_of(view), action == _DECLINE
    return _accept(search, rules) if action == _DECLINE else _DECLINE


@outlined
def answer_questions(search: Search, rules: Rules, card: int, wall: int) -> None:
    """Answer as the draft does next, as far as that is legal, until the strategy phase goes on."""
    draft = search["draft"]
    while is_asking(search["view"]):
        action = NO_ACTION
        if draft["next"] < draft["count"] and draft["moves"][draft["next"]]["role"] == ANSWER:
            action = draft["moves"][draft["next"]]["action"]
            draft["next"] += 1
        if action == NO_ACTION or not allows(search, rules, action):
            action = guess(search, rules, wall)
        take(search, rules, rethought(search, rules, action), card, wall, ANSWER)


@kernel
def is_barred(search: Search, card: int) -> bool:
    findings, found = search["findings"], False
    for index in range(findings["barred_count"]):
        found |= findings["barred"][index] == card
    return found


@outlined
def play(search: Search, rules: Rules, action: int, card: int, wall: int, role: int) -> bool:
    """Take an action of the strategy phase, if it is legal, and answer what it asks."""
    view, line = search["view"], search["tried"]
    if view["phase"] != STRATEGY or not is_legal(view, rules, action):
        return False
    if is_barred(search, card) and not (
        role == ROUTINE and is_over_hand_limit(view, owner(rules, wall))
    ):
        return False
    index = line["count"]
    take(search, rules, action, card, wall, role)
    if view["phase"] != STRATEGY:
        line["moves"][index]["role"] = PLAY  # Good answers are worth keeping.
        answer_questions(search, rules, card, wall)
    return True


@outlined
def send(search: Search, rules: Rules, card: int, wall: int, role: int) -> bool:
    """Play a card for a wall, from wherever it is: cast, deploy or walk it. Did it do anything?"""
    view = search["view"]
    place = place_of(view, card)
    if place >= MAX_WALLS:
        if seats(rules) > 1 and place == HAND + 1 - owner(rules, wall):
            play(search, rules, action_of(GIVE, card, 0), card, wall, ROUTINE)
        cast, deploy = action_of(CAST, card, 0), action_of(DEPLOY, card, wall)
        return play(search, rules, cast if is_spell(rules, card) else deploy, card, wall, role)
    start = place
    for _ in range(rules["row_length"]):
        if place == wall or place >= MAX_WALLS or owner(rules, place) != owner(rules, wall):
            break
        onto = wall if among(neighbours(rules, place), wall) else toward(rules, place, wall)
        if not play(search, rules, action_of(MOVE, card, onto), card, wall, role):
            break
        place = place_of(view, card)
    return place != start
