"""The actions on battles, orcs and rules: when each would change something, and what it does."""

import math
from collections.abc import Callable

from tests.fantasy_defense.reference import events
from tests.fantasy_defense.reference.arrivals import place_for, place_orc
from tests.fantasy_defense.reference.board import Board
from tests.fantasy_defense.reference.deeds import Action, Deed, always, is_exposed, remember
from tests.fantasy_defense.reference.permissions import (
    may_gain_morale,
)
from tests.fantasy_defense.reference.pieces import Card
from tests.fantasy_defense.reference.reading import about, current, is_immune

# For the next actions


def choose(board: Board, deed: Deed, piece: Card) -> None:
    if not board.resolving.scope.here:
        walls = board.walls_of(piece)
        remember(board, here=walls, first_orc=board.orcs[walls[0]])


def roll(board: Board, deed: Deed) -> None:
    remember(board, roll=deed.amount)


# Battles


def can_shield(board: Board, deed: Deed, piece: Card) -> bool:
    orc = board.orcs[board.wall_of(piece)] if board.in_play(piece) else None
    if orc is None or board.standing[orc].shielded:
        return False
    if deed.scope.pierces:
        return True
    if orc.type == "boss":
        return board.rules.shield_stops_boss
    return not about(board, orc, "immune") and not is_immune(board, orc, deed.scope)


def shield(board: Board, deed: Deed, piece: Card) -> None:
    board.mark(board.orcs[board.wall_of(piece)], shielded=True)


def can_prevent(board: Board, deed: Deed, tile: Card) -> bool:
    return deed.amount > 0 and board.prevented.get(board.wall_of(tile)) != math.inf


def prevent(board: Board, deed: Deed, tile: Card) -> None:
    wall, more = board.wall_of(tile), math.inf if deed.step.topic == "all" else deed.amount
    board.prevented[wall] = board.prevented.get(wall, 0) + more


def spare(board: Board, deed: Deed) -> None:
    board.battle = board.battle._replace(spared=True)


def can_fight_again(board: Board, deed: Deed) -> bool:
    orc, wall = board.battle.orc, board.battle.walls[0]
    is_there = board.orcs[wall] is orc and not board.standing[orc].shielded
    return is_there and (orc, board.owner(wall)) in board.fought


def fight_again(board: Board, deed: Deed) -> None:
    board.fought.remove((board.battle.orc, board.owner(board.battle.walls[0])))


# Orcs


def put_in_orc_deck(board: Board, deed: Deed, orc: Card) -> None:
    board.orc_deck.insert(len(board.orc_deck) if deed.step.topic == "bottom" else 0, orc)
    if deed.step.topic == "bottom":
        board.occurred.add("action put at the bottom of the orc deck")


def repel(board: Board, deed: Deed, orc: Card) -> None:
    events.leave_play(board, orc)
    put_in_orc_deck(board, deed, orc)


def can_revive(board: Board, deed: Deed, orc: Card) -> bool:
    return orc in board.killed and (orc.type != "boss" or deed.step.who.pick != "random")


def revive(board: Board, deed: Deed, orc: Card) -> None:
    del board.killed[orc]
    put_in_orc_deck(board, deed, orc)


def weakening(loss: Callable[[int], int]) -> Action:
    def would(board: Board, deed: Deed, orc: Card) -> bool:
        return is_exposed(board, deed, orc) and loss(current(board, orc, "attack")) > 0

    def do(board: Board, deed: Deed, orc: Card) -> None:
        lost = board.standing[orc].attack_lost + loss(current(board, orc, "attack"))
        board.mark(orc, attack_lost=lost)

    return Action(would, do)


def can_reveal(board: Board, deed: Deed) -> bool:
    return bool(deed.amount and board.orc_deck) and (board.battles_begun or not all(board.orcs))


def reveal(board: Board, deed: Deed) -> None:
    if board.battles_begun:
        board.add_change(board.rule_changes, ("orcs per round", None), "next round", deed.amount)
        return
    seat = deed.seat if len(deed.scope.piles) == 1 else board.invaded_row
    for _ in range(deed.amount):
        if not board.orc_deck or all(board.orcs):
            return
        board.known_orcs.add(board.orc_deck[0])
        if not (walls := place_for(board, board.orc_deck[0], seat)):
            return
        place_orc(board, board.take_top(board.orc_deck), walls)


def can_look(board: Board, deed: Deed) -> bool:
    return not board.known_orcs.issuperset(board.orc_deck[: deed.amount])


def look(board: Board, deed: Deed) -> None:
    board.known_orcs.update(board.orc_deck[: deed.amount])


def places_to_order(board: Board, deed: Deed) -> list[int]:
    seen = enumerate(board.orc_deck[: deed.amount])
    return [at for at, orc in seen if orc.type != "boss" or deed.step.topic != "except bosses"]


def can_reorder(board: Board, deed: Deed) -> bool:
    return can_look(board, deed) or len(places_to_order(board, deed)) >= 2


def reorder(board: Board, deed: Deed, done: int = 0) -> None:
    look(board, deed)
    if deed.step.topic:
        board.occurred.add(f"action reorder orcs {deed.step.topic}")
    if len(rest := [board.orc_deck[at] for at in places_to_order(board, deed)[done:]]) >= 2:
        board.ask({("next", orc.id): (name_next, deed, done, orc) for orc in rest})


def name_next(board: Board, deed: Deed, done: int, orc: Card) -> None:
    places = places_to_order(board, deed)[done:]
    others = [board.orc_deck[at] for at in places if board.orc_deck[at] is not orc]
    for at, each in zip(places, (orc, *others), strict=True):
        board.orc_deck[at] = each
    reorder(board, deed, done + 1)


# Rules


def walls_ruled(board: Board, deed: Deed) -> list[int | None]:
    """A rule's change is kept by wall. A player's is read at the first wall of the row."""
    topic, scope = deed.step.topic, deed.scope
    if topic == "orcs per round":
        return [None]
    seats = scope.piles if topic in ("draw", "hand limit", "gifts") else scope.rows
    walls = [wall for seat in seats for wall in board.row(seat)]
    return [wall for wall in walls if wall in scope.here or not topic.endswith(" here")]


def change_rule(board: Board, deed: Deed) -> None:
    step = deed.step
    for wall in walls_ruled(board, deed):
        rule = step.topic.removesuffix(" here"), wall
        board.add_change(board.rule_changes, rule, step.lasts, step.sign * deed.amount)


ACTIONS = {
    "roll": Action(always, roll),
    "choose": Action(is_exposed, choose),
    "shield": Action(can_shield, shield),
    "prevent": Action(can_prevent, prevent),
    "spare": Action(lambda board, _: not board.battle.spared, spare),
    "fight again": Action(can_fight_again, fight_again),
    "kill": Action(is_exposed, lambda board, _, orc: events.kill(board, orc)),
    "repel": Action(is_exposed, repel),
    "revive": Action(can_revive, revive),
    "halve": weakening(lambda attack: attack - attack // 2),
    "round down": weakening(lambda attack: attack % 10),
    "reveal": Action(can_reveal, reveal),
    "look at orcs": Action(can_look, look),
    "reorder orcs": Action(can_reorder, reorder),
    "gain": Action(
        lambda board, deed: deed.amount and may_gain_morale(board),
        lambda board, deed: events.gain_morale(board, deed.amount),
    ),
    "lose": Action(
        lambda _, deed: deed.amount, lambda board, deed: events.lose_morale(board, deed.amount)
    ),
    "stay at 1": Action(always, lambda *_: None),  # Morale was held as the moment happened.
    "win the game": Action(always, lambda board, _: board.end("won")),
    "lose the game": Action(always, lambda board, _: events.lose_the_game(board)),
    "rule": Action(lambda board, deed: deed.amount and walls_ruled(board, deed), change_rule),
}
