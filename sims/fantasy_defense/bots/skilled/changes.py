"""The ways to change a draft. Each is blind and random; the try shows whether it was good."""

from sims.compiling.bitset import add, has, load
from sims.fantasy_defense.bots.skilled import tuning
from sims.fantasy_defense.bots.skilled.chance import any_card, any_wall, happens, narrowed
from sims.fantasy_defense.bots.skilled.completion import within_reach
from sims.fantasy_defense.bots.skilled.drafts import (
    drop_card,
    drop_walls,
    insert_play,
    opening_length,
)
from sims.fantasy_defense.bots.skilled.queries import attacked, held, in_hands
from sims.fantasy_defense.bots.skilled.records import FIRST_USE, Search
from sims.fantasy_defense.bots.skilled.uses import use_count
from sims.fantasy_defense.rules.queries import (
    among,
    attack,
    every_wall,
    is_deployed,
    neighbours,
    owner,
    pile,
    place_of,
    row,
    seats,
    standing_at,
)
from sims.fantasy_defense.rules.records import HAND, NO_CARD, Rules
from sims.fantasy_defense.rules.rows import BEFORE_BATTLE, BEFORE_BATTLES
from sims.kernel import kernel, outlined
from sims.rng import below, uniform

_PLAY_ONE, _PLAY_TWO, _USE_IDEA, _MOVE_ONE, _TAKE_CARDS = range(5)
_CHOOSE_AGAIN, _USE_ACTIONS, _DROP_ONE, _ANY_ACTION, _AIM_OFF = range(5, 10)


@outlined
def _choose_wall(search: Search, rules: Rules) -> int:
    """Pick the wall that the change is for, most often one whose orc survives the best line."""
    walls = search["root"]["invaded"] or every_wall(rules)
    survivors = walls & search["best"]["survivors"]
    wall = any_wall(
        search, survivors if survivors and happens(search, tuning.FAVOUR_SURVIVORS) else walls
    )
    search["draft"]["first_wall"] = wall
    search["draft"]["aims"]["given_up"] &= ~(1 << wall)
    return wall


@outlined
def _rebuild(search: Search, rules: Rules) -> int:
    wall = _choose_wall(search, rules)
    drop_walls(search, 1 << wall)
    return wall


@outlined
def _play_held(search: Search, rules: Rules, wall: int, last: bool) -> None:
    """Play one of the held cards for a wall, in place of whatever it did."""
    draft, root = search["draft"], search["root"]
    cards = held(root, rules)
    if seats(rules) > 1:
        cards = narrowed(search, cards, cards - pile(root, HAND + 1 - owner(rules, wall)), 0.8)
    if not cards:
        return
    card = any_card(
        search, narrowed(search, cards, load(search["findings"]["able"]), tuning.FAVOUR_ABILITIES)
    )
    drop_card(draft, card)
    index, opening = draft["count"], opening_length(search)
    if has(search["findings"]["surprising"], card):
        index = 0 if happens(search, 0.5) else opening
    elif not last:
        index = opening + below(search["rng"], index - opening + 1)
    insert_play(draft, index, card, wall)


@kernel
def _play_one(search: Search, rules: Rules) -> None:
    _play_held(search, rules, _rebuild(search, rules), happens(search, tuning.PLAY_LAST))
    if happens(search, tuning.ADD_PLAYS):
        search["draft"]["added_plays"] = 1 + below(search["rng"], 2)


@kernel
def _play_two(search: Search, rules: Rules) -> None:
    wall = _rebuild(search, rules)
    _play_held(search, rules, wall, True)
    _play_held(search, rules, wall, True)


@kernel
def _use_idea(search: Search) -> None:
    findings, draft = search["findings"], search["draft"]
    idea = findings["ideas"][below(search["rng"], findings["idea_count"])]
    draft["first_wall"] = idea["wall"]
    drop_walls(search, 1 << idea["wall"])
    for index in range(idea["count"]):
        drop_card(draft, idea["cards"][index])
        insert_play(draft, draft["count"], idea["cards"][index], idea["wall"])


@kernel
def _move_one(search: Search, rules: Rules) -> None:
    """Send a card to any wall that it can reach, or keep it where it is."""
    draft, root = search["draft"], search["root"]
    cards = standing_at(root, every_wall(rules)) - load(root["out_of_moves"])
    cards = narrowed(search, cards | in_hands(root, rules), cards, tuning.FAVOUR_STANDING)
    if not cards:
        return
    card = any_card(search, cards)
    place = place_of(root, card)
    walls = within_reach(rules, place) if is_deployed(root, card) else row(rules, place - HAND)
    drop_card(draft, card)
    add(draft["aims"]["staying"], card)
    if walls and not happens(search, tuning.STAY):
        index = draft["count"] if happens(search, 0.5) else opening_length(search)
        insert_play(draft, index, card, any_wall(search, walls))


@kernel
def _take_cards(search: Search, rules: Rules) -> None:
    """Give one wall the first pick of the cards that the others were using."""
    draft, root = search["draft"], search["root"]
    wall = _choose_wall(search, rules)
    cards = in_hands(root, rules) | standing_at(root, neighbours(rules, wall) | 1 << wall)
    for card in cards - load(search["findings"]["surprising"]):
        if happens(search, tuning.RELEASE):
            drop_card(draft, card)


@kernel
def _drop_one(search: Search) -> None:
    """Do without one card, and keep the completion from sending it after all."""
    draft = search["draft"]
    if draft["count"]:
        card = draft["moves"][below(search["rng"], draft["count"])]["card"]
        if card != NO_CARD:
            drop_card(draft, card)
        if card < NO_CARD:
            add(draft["aims"]["staying"], card)


@kernel
def _use_actions(search: Search, rules: Rules) -> None:
    """Add an `Action` or a few; or else give one of those in use up."""
    draft = search["draft"]
    if happens(search, 0.25):
        start = below(search["rng"], draft["count"])
        for index in range(draft["count"]):
            card = draft["moves"][(start + index) % draft["count"]]["card"]
            if card >= FIRST_USE:
                drop_card(draft, card)
                return
    _rebuild(search, rules) if happens(search, 0.5) else _choose_wall(search, rules)
    draft["added_uses"] = 1 if happens(search, 0.7) else 2 + below(search["rng"], 3)


@kernel
def _aim_off(search: Search, rules: Rules) -> None:
    """Give a wall up, or aim above or below its orc's attack, in case the battle changes that."""
    aims, wall = search["draft"]["aims"], _rebuild(search, rules)
    if happens(search, tuning.GIVE_UP):
        aims["given_up"] |= 1 << wall
    elif aims["slack"][wall] and happens(search, 0.5):
        aims["slack"][wall] = 0
    elif among(attacked(search["root"]), wall):
        share = uniform(search["rng"]) * uniform(search["rng"])
        slack = 1 + int(share * attack(search["root"], wall))
        survives = among(search["best"]["survivors"], wall)
        aims["slack"][wall] = -slack if survives and happens(search, 0.5) else slack


@kernel
def choose_again(search: Search) -> None:
    search["draft"]["rethink"] = 1 + below(search["rng"], search["best"]["questions"])


@kernel
def _choose_way(search: Search, rules: Rules, is_stuck: bool) -> int:
    """When the usual ways have stopped helping, the rare ones get more of a turn."""
    extra = tuning.WHEN_STUCK * is_stuck
    heard = rules["abilities"]["moments_heard"]
    battles_change = among(heard, BEFORE_BATTLE) or among(heard, BEFORE_BATTLES)
    weights = (
        tuning.PLAY_ONE,
        tuning.PLAY_TWO + extra,
        (tuning.USE_IDEA + extra) * (search["findings"]["idea_count"] > 0),
        tuning.MOVE_ONE + extra,
        tuning.TAKE_CARDS + extra,
        tuning.CHOOSE_AGAIN + extra,
        tuning.USE_ACTIONS * (use_count(rules) > 0),
        tuning.DROP_ONE + extra,
        tuning.ANY_ACTION + extra,
        tuning.AIM_OFF + extra + tuning.AIM_OFF_IF_BATTLES_CHANGE * battles_change,
        tuning.REBUILD,
    )
    roll, way = uniform(search["rng"]) * sum(weights), 0
    for weight in weights:
        roll -= weight
        way += roll >= 0
    return way


@outlined
def change(search: Search, rules: Rules, is_stuck: bool) -> None:
    """Make one change to the draft."""
    if happens(search, tuning.CLEAR_FAILURES):
        drop_walls(search, search["best"]["survivors"] & attacked(search["root"]))
    way = _choose_way(search, rules, is_stuck)
    if way == _PLAY_ONE:
        _play_one(search, rules)
    elif way == _PLAY_TWO:
        _play_two(search, rules)
    elif way == _USE_IDEA:
        _use_idea(search)
    elif way == _MOVE_ONE:
        _move_one(search, rules)
    elif way == _TAKE_CARDS:
        _take_cards(search, rules)
    elif way == _CHOOSE_AGAIN:
        choose_again(search)
    elif way == _USE_ACTIONS:
        _use_actions(search, rules)
    elif way == _DROP_ONE:
        _drop_one(search)
    elif way == _ANY_ACTION:
        _choose_wall(search, rules)
        search["draft"]["any_action"] = 1
    elif way == _AIM_OFF:
        _aim_off(search, rules)
    else:
        _rebuild(search, rules)
        _rebuild(search, rules)
