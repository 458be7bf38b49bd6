"""Editing a draft."""

import numpy as np

from sims.compiling.bitset import has, load, none_of, remove, store
from sims.fantasy_defense.bots.skilled.chance import happens
from sims.fantasy_defense.bots.skilled.records import (
    ANSWER,
    FIRST_USE,
    PLAY,
    PREFERENCE,
    Draft,
    Line,
    Move,
    Search,
)
from sims.fantasy_defense.rules.actions import DEPLOY, action_of
from sims.fantasy_defense.rules.queries import among
from sims.fantasy_defense.rules.records import NO_CARD, NO_WALL
from sims.fantasy_defense.rules.rows import MAX_WALLS
from sims.kernel import copy_record, kernel, outlined


@kernel
def _clear_moves(draft: Draft) -> None:
    draft["count"] = draft["next"] = draft["preference_count"] = 0
    draft["added_plays"] = draft["added_uses"] = draft["any_action"] = draft["rethink"] = 0
    draft["reverse"] = draft["reversed"] = 0
    draft["first_wall"] = NO_WALL


@outlined
def clear(draft: Draft) -> None:
    _clear_moves(draft)
    aims = draft["aims"]
    store(aims["staying"], none_of(load(aims["staying"])))
    aims["given_up"] = 0
    for wall in range(MAX_WALLS):
        aims["slack"][wall] = 0


@kernel
def prefer(draft: Draft, question: int, action: int) -> None:
    if draft["preference_count"] < len(draft["preferences"]):
        preference = draft["preferences"][draft["preference_count"]]
        preference["question"], preference["action"] = question, action
        draft["preference_count"] += 1


@kernel
def _append(draft: Draft, move: Move) -> None:
    copy_record(draft["moves"][np.uint64(draft["count"])], move)
    draft["count"] += 1


@outlined
def copy_moves(draft: Draft, line: Line, start: int, end: int) -> None:
    """Add a part of a line, but for its routine."""
    for index in range(start, end):
        move = line["moves"][np.uint64(index)]
        if move["role"] <= ANSWER:
            _append(draft, move)
        elif move["role"] == PREFERENCE:
            prefer(draft, move["question"], move["action"])


@kernel
def draft_from(draft: Draft, line: Line, start: int) -> None:
    _clear_moves(draft)
    copy_record(draft["aims"], line["aims"])
    copy_moves(draft, line, start, line["count"])


@kernel
def _is_opening(search: Search, move: Move) -> bool:
    """Is it best made before all else? So are the answers to a question that is already open."""
    if move["card"] >= FIRST_USE:
        return bool(move["card"] == search["findings"]["surprising_use"])
    return move["card"] == NO_CARD or has(search["findings"]["surprising"], move["card"])


@kernel
def opening_length(search: Search) -> int:
    draft, length = search["draft"], 0
    while length < draft["count"] and _is_opening(search, draft["moves"][length]):
        length += 1
    return length


@kernel
def keep_only_opening(search: Search) -> None:
    opening = opening_length(search)
    clear(search["draft"])
    search["draft"]["count"] = opening


@outlined
def drop_walls(search: Search, walls: int) -> None:
    """Forget what was played for these walls, but for the opening, and half the time the uses."""
    draft, last_dropped = search["draft"], NO_CARD if happens(search, 0.5) else 1 << 16
    count, draft["count"] = draft["count"], 0
    for index in range(count):
        move = draft["moves"][np.uint64(index)]
        if (
            not among(walls, move["wall"])
            or move["card"] > last_dropped
            or _is_opening(search, move)
        ):
            _append(draft, move)


@outlined
def drop_card(draft: Draft, card: int) -> None:
    if card < NO_CARD:
        remove(draft["aims"]["staying"], card)
    count, draft["count"] = draft["count"], 0
    for index in range(count):
        move = draft["moves"][np.uint64(index)]
        if move["card"] != card:
            _append(draft, move)


@outlined
def insert(draft: Draft, index: int, action: int, card: int, wall: int, role: int) -> None:
    """Put a move at an index, or as soon after as does not part a play from its answers."""
    if draft["count"] == len(draft["moves"]):
        return
    while role == PLAY and index < draft["count"] and draft["moves"][index]["role"] == ANSWER:
        index += 1
    for later in range(draft["count"], index, -1):
        copy_record(draft["moves"][later], draft["moves"][later - 1])
    draft["count"] += 1
    move = draft["moves"][index]
    move["action"], move["card"], move["wall"], move["role"] = action, card, wall, role


@kernel
def insert_play(draft: Draft, index: int, card: int, wall: int) -> None:
    """Have a card sent to a wall."""
    insert(draft, index, action_of(DEPLOY, card, wall), card, wall, PLAY)
