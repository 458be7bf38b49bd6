"""The one search, over what a player may know.

It never sees the real table: only guesses, in which the cards that the player does not know are
dealt again. A move whose outcome the player can foresee is tried once, and may be searched further,
best first, with the rivals taken to do their worst. Any other move is tried on several guesses,
and the network's values of those are averaged. So no plan rests on one guess being right.
"""

import math
from typing import Annotated, Any, TypedDict

import numpy as np

from sims.kernel import kernel, outlined
from sims.learning.network import Network, chance, logit, row
from sims.learning.units import zeros
from sims.tabletop.bots.sight import describe
from sims.tabletop.rules import words as w
from sims.tabletop.rules.luck import derive
from sims.tabletop.rules.operations import Words, below, choice_key, imagine
from sims.tabletop.translate.runtime import Rules, words_at

_CURIOSITY = 0.15
"""How much better a move looks for not having been searched."""
_PATIENCE = 0.9999
"""A result counts for a little less with each move before it, so a win is taken at once."""
_SURE = 0.998
"""With such a move in hand, its chooser need look at no other."""
_NEAR_MISS = 0.2
"""What a team's lost game counts for at most, by its `progress`."""


class Node(TypedDict):
    move: Annotated[Any, np.int64, w.MOVE_SIZE]
    value: float
    parent: int
    first: int
    count: int
    visits: int
    is_ours: int
    """Whether our side chooses among its moves."""
    is_closed: int
    """Whether there is no more to find out below it."""


class Desk(TypedDict):
    """The addresses of one thread's tables."""

    real: int
    known: int
    """The table at the node that is being searched."""
    guess: int
    trial: int
    plan: int
    inputs: int
    value: float
    """Of the move that was last chosen, to the seat that chose it."""


class Failed(Exception):
    """The game file failed. Playing the game again as ordinary Python tells how."""


@kernel
def ask(rules: Rules, address: int, request: int) -> int:
    answer = rules(address, request)
    if answer == 0:
        raise Failed
    return answer


@outlined
def copy_table(target: Words, t: Words) -> None:
    for at in range(t[w.CARDS_END]):
        target[at] = t[at]
    for pile in range(t[w.PILES_AT], t[w.PILES_END], w.PILE_SIZE):
        for at in range(t[pile + w.START], t[pile + w.START] + t[pile + w.LENGTH]):
            target[at] = t[at]


@kernel
def score(t: Words, viewer: int) -> float:
    """Of a game that has stopped. Those who tie share the win."""
    winners = t[w.WINNERS]
    if t[w.TEAM]:
        progress = min(max(t[w.PROGRESS], 0), 100) / 100
        return 1.0 if winners > 0 else float(_NEAR_MISS * progress * progress)
    tied = 0
    for seat in range(t[w.PLAYERS]):
        tied += winners >> seat & 1
    return float((winners >> viewer & 1) / tied)


@outlined
def worth(t: Words, viewer: int, desk: Desk, network: Network) -> float:
    if t[w.WINNERS] != w.GOING_ON:
        return score(t, viewer)
    inputs, total = words_at(desk["inputs"]), zeros()
    for at in range(describe(t, viewer, words_at(desk["plan"]), inputs)):
        total += row(network, inputs[at])
    return chance(logit(network, total))


@kernel
def _make(rules: Rules, address: int, node: Node) -> None:
    t = words_at(address)
    for slot in range(w.MOVE_SIZE):
        t[w.MOVE + slot] = node["move"][slot]
    t[w.SURPRISED] = 0
    ask(rules, address, w.MAKE_MOVE)


@kernel
def _add_moves(nodes: Any, parent: int, first: int, t: Words, count: int, viewer: int) -> None:
    node = nodes[parent]
    node["first"], node["count"] = first, count
    node["is_ours"] = t[w.TEAM] or t[w.TURN] == viewer
    for index in range(count):
        child = nodes[first + index]
        for slot in range(w.MOVE_SIZE):
            child["move"][slot] = t[t[w.MOVES_AT] + index * w.MOVE_SIZE + slot]
        child["parent"], child["value"], child["count"], child["visits"] = parent, 0.0, 0, 0
        child["is_closed"] = 0


@outlined
def _try_moves(
    rules: Rules,
    desk: Desk,
    network: Network,
    nodes: Any,
    at: int,
    viewer: int,
    key: int,
    guesses: int,
) -> int:
    """Give each of a node's moves its value, all on the same guesses. Returns the tries."""
    known, guess, trial = words_at(desk["known"]), words_at(desk["guess"]), words_at(desk["trial"])
    first, tries = nodes[at]["first"], 0
    for number in range(guesses):
        copy_table(guess, known)
        if number:
            imagine(guess, viewer, derive(key, number))
        guess[w.FRACTION] = (number * w.ONE + (key & (w.ONE - 1))) // guesses
        is_unsure = False
        for index in range(first, first + nodes[at]["count"]):
            child = nodes[index]
            if number and not child["visits"]:
                continue
            copy_table(trial, guess)
            _make(rules, desk["trial"], child)
            value, tries = worth(trial, viewer, desk, network), tries + 1
            if number or trial[w.SURPRISED] >> viewer & 1:
                child["value"] += value / guesses
                child["visits"], child["is_closed"], is_unsure = 1, 1, True
            else:
                child["value"], child["is_closed"] = value, trial[w.WINNERS] != w.GOING_ON
        if not is_unsure:
            break
    return tries


@kernel
def _best(nodes: Any, node: Node, curiosity: float) -> int:
    """The move that its chooser likes best. With curiosity, only among those still open."""
    best, highest = -1, -9.0
    for index in range(node["first"], node["first"] + node["count"]):
        child = nodes[index]
        liking = child["value"] if node["is_ours"] else -child["value"]
        liking += curiosity / (1 + child["visits"])
        if liking > highest and not (curiosity and child["is_closed"]):
            best, highest = index, liking
    return best


@kernel
def _back_up(nodes: Any, at: int) -> None:
    while at >= 0:
        node = nodes[at]
        if node["count"]:
            best = nodes[_best(nodes, node, 0.0)]
            node["value"] = 0.5 + _PATIENCE * (best["value"] - 0.5)
            liking = best["value"] if node["is_ours"] else 1 - best["value"]
            is_decided = best["is_closed"] and liking > _SURE
            node["is_closed"] = is_decided or _best(nodes, node, 1.0) < 0
        node["visits"] += 1
        at = node["parent"]


@outlined
def choose(rules: Rules, desk: Desk, nodes: Any, count: int, bot: Any, network: Network) -> int:
    """The index of one of the `count` moves that the real table lists.

    `bot` has its share of random moves, its guesses and its tries.
    """
    real, known = words_at(desk["real"]), words_at(desk["known"])
    viewer, key, guesses = real[w.TURN], choice_key(real), int(bot[1])
    if count == 1 or below(derive(key, 0), 1 << 20) < bot[0] * (1 << 20):
        return below(key, count)
    nodes[0]["parent"], nodes[0]["visits"], nodes[0]["is_closed"] = -1, 0, 0
    _add_moves(nodes, 0, 1, real, count, viewer)
    used, tries = 1 + count, 0
    while tries == 0 or (tries < bot[2] and not nodes[0]["is_closed"]):
        copy_table(known, real)
        imagine(known, viewer, derive(key, 1))
        at = 0
        while tries and nodes[at]["count"]:
            at = _best(nodes, nodes[at], _CURIOSITY * math.sqrt(nodes[at]["visits"]))
            _make(rules, desk["known"], nodes[at])
            tries += 1
        if at:
            count = ask(rules, desk["known"], w.LIST_MOVES)
            if known[w.SURPRISED] >> viewer & 1:  # A rival's moves, with cards that we cannot see.
                nodes[at]["is_closed"] = 1
            else:
                _add_moves(nodes, at, used, known, count, viewer)
                used += count
        if nodes[at]["count"]:
            tries += _try_moves(rules, desk, network, nodes, at, viewer, derive(key, 2), guesses)
        _back_up(nodes, at)
    desk["value"] = nodes[0]["value"]
    return _best(nodes, nodes[0], 0.0) - 1
