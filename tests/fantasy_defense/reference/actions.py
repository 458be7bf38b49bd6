"""Each action of the language: when it would change something, and what it does."""

import math
from collections.abc import Callable

from tests.fantasy_defense.reference import events
from tests.fantasy_defense.reference.board import Board
from tests.fantasy_defense.reference.card_actions import (
    CARD_ACTIONS,
    Action,
    Deed,
    always,
    any_amount,
    count_lost,
    lies_in,
    take,
)
from tests.fantasy_defense.reference.meaning import LARGEST, SIDES
from tests.fantasy_defense.reference.pieces import Card
from tests.fantasy_defense.reference.reading import (
    about,
    amount_of,
    can_gain_morale,
    can_move,
    current,
    has_room,
    held,
    is_immune,
    may_play,
    named,
)

MOST_COUNTERS = 999
FIELDS = {
    "": ["changes"],
    "this round": ["brief_changes"],
    "next round": ["next_changes"],
    "until the end of next round": ["brief_changes", "next_changes"],
    "in this battle": ["battle_changes"],
}
ROUNDS_AHEAD = {
    "this round": [0],
    "next round": [1],
    "until the end of next round": [0, 1],
    "the round after next": [2],
}


def destroy(board: Board, deed: Deed, card: Card) -> None:
    count_lost(board, "destroyed", current(board, card, "defence"))
    events.fall(board, card)


def can_protect(board: Board, deed: Deed, card: Card) -> bool:
    return board.in_play(card) and not board.standing[card].protected


def bout(board: Board) -> tuple[Card, int]:
    return board.battle.orc, board.owner(board.battle.walls[0])


def can_fight_again(board: Board, deed: Deed) -> bool:
    orc, walls, _ = board.battle
    is_there = board.orcs[walls[0]] is orc and not board.standing[orc].shielded
    return is_there and bout(board) in board.fought


def choose(board: Board, deed: Deed, piece: Card) -> None:
    """Where there was no `here`, it is the chosen piece's wall."""
    scope, walls = board.resolving.scope, board.standing[piece].walls
    if not scope.here:
        scope = scope._replace(here=walls, first_orc=next(iter(board.at(walls, "orc")), None))
        board.resolving = board.resolving._replace(scope=scope)


def spare(board: Board, deed: Deed) -> None:
    board.no_casualties = True


def lose_the_game(board: Board, deed: Deed) -> None:
    board.morale = 0
    board.end("lost")


# Walls


def destinations(board: Board, deed: Deed, piece: Card) -> list[Card]:
    """The walls that a piece could go to, or the orcs that it could be swapped with."""
    step, scope = deed.step, deed.scope
    if step.topic == "paid for":
        return board.at(scope.here, "wall")
    if step.action == "deploy":
        tiles = named(board, scope._replace(rows=(board.find(piece)[1],)), step.to)
        walls = [board.wall_of(tile) for tile in tiles]
        return board.at(
            [w for w in walls if has_room(board, w) and may_play(board, piece, w)], "wall"
        )
    start = board.wall_of(piece)
    if step.topic == "next free":
        side, path = piece.side if step.to.place == "arrow" else step.to.place, [start]
        while len(path) < board.width and board.to_one_side(path[-1], side):
            path += board.to_one_side(path[-1], side)
        return board.at([wall for wall in path if not board.orcs[wall]][:1], "wall")
    here = (start,) if step.to.other or step.to.place in ("adjacent", *SIDES) else scope.here
    found = named(board, scope._replace(rows=(board.owner(start),), here=here), step.to)
    if step.action in ("swap", "swap cards"):
        return [
            other
            for other in found
            if board.wall_of(other) != start
            and is_free(board, deed, other)
            and board.owner(board.wall_of(other)) == board.owner(start)
        ]
    walls = [board.wall_of(tile) for tile in found if board.wall_of(tile) != start]
    if piece.sort == "orc":
        return board.at([wall for wall in walls if not board.orcs[wall]], "wall")
    return board.at([wall for wall in walls if has_room(board, wall)], "wall")


def can_deploy(board: Board, deed: Deed, card: Card) -> bool:
    return lies_in(board, deed, card, "hand", "discards") and bool(destinations(board, deed, card))


def deploy(board: Board, deed: Deed, card: Card, tile: Card) -> None:
    take(board, deed, card)
    events.play(board, card, board.wall_of(tile))


def is_exposed(board: Board, deed: Deed, piece: Card) -> bool:
    scope = deed.scope
    return board.in_play(piece) and (
        scope.even_if_immune or not is_immune(board, piece, scope.holder)
    )


def is_free(board: Board, deed: Deed, piece: Card) -> bool:
    return is_exposed(board, deed, piece) and can_move(board, piece)


def can_go(board: Board, deed: Deed, piece: Card) -> bool:
    return is_free(board, deed, piece) and bool(destinations(board, deed, piece))


def swap(board: Board, deed: Deed, first: Card, second: Card) -> None:
    places = board.standing[first].walls, board.standing[second].walls
    board.lift(first)
    board.lift(second)
    board.shift(first, places[1])
    board.shift(second, places[0])
    events.announce_about(board, "moves", first)
    events.announce_about(board, "moves", second)


def can_shield(board: Board, deed: Deed, piece: Card) -> bool:
    orc = board.orcs[board.wall_of(piece)] if board.in_play(piece) else None
    if orc is None or board.standing[orc].shielded:
        return False
    if deed.scope.even_if_immune:
        return True
    if orc.type == "boss":
        return board.rules.shield_stops_boss
    return not about(board, orc, "immune") and not is_immune(board, orc, deed.scope.holder)


def shield(board: Board, deed: Deed, piece: Card) -> None:
    board.mark(board.orcs[board.wall_of(piece)], shielded=True)


def can_prevent(board: Board, deed: Deed, tile: Card) -> bool:
    return deed.amount > 0 and board.prevented.get(board.wall_of(tile)) != math.inf


def prevent(board: Board, deed: Deed, tile: Card) -> None:
    wall, more = board.wall_of(tile), math.inf if deed.step.topic == "all" else deed.amount
    board.prevented[wall] = board.prevented.get(wall, 0) + more


# Orcs


def repel(board: Board, deed: Deed, orc: Card) -> None:
    events.leave_play(board, orc)
    board.orc_deck.insert(0, orc)


def killed_orcs(board: Board) -> list[Card]:
    return sorted((orc for orc in board.killed if orc.type != "boss"), key=lambda o: o.by_name)


def back_on_the_deck(board: Board, orc: Card) -> None:
    del board.killed[orc]
    board.orc_deck.insert(0, orc)


def revive(board: Board, deed: Deed) -> None:
    for _ in killed_orcs(board)[: deed.amount]:
        dead = killed_orcs(board)
        back_on_the_deck(board, dead[board.roll(len(dead))])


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
        _add(board.rule_changes, (board.this_round + 1, "orcs per round", None), deed.amount)
        return
    seat = deed.seat if len(deed.scope.piles) == 1 else board.invaded_row
    for _ in range(deed.amount):
        if not board.orc_deck or all(board.orcs):
            return
        board.known_orcs.add(board.orc_deck[0])
        if not (walls := events.free_walls(board, board.orc_deck[0], seat)):
            return
        events.place_orc(board, board.take_top(board.orc_deck), walls)


def can_look(board: Board, deed: Deed) -> bool:
    return not board.known_orcs.issuperset(board.orc_deck[: deed.amount])


def look(board: Board, deed: Deed) -> None:
    board.known_orcs.update(board.orc_deck[: deed.amount])


def can_reorder(board: Board, deed: Deed) -> bool:
    return can_look(board, deed) or len(board.orc_deck[: deed.amount]) >= 2


def reorder(board: Board, deed: Deed, done: int = 0) -> None:
    look(board, deed)
    if len(rest := board.orc_deck[done : deed.amount]) >= 2:
        board.ask({("next", orc.id): (name_next, deed, done, orc) for orc in rest})


def name_next(board: Board, deed: Deed, done: int, orc: Card) -> None:
    board.orc_deck.remove(orc)
    board.orc_deck.insert(done, orc)
    reorder(board, deed, done + 1)


# Numbers


def can_mark(board: Board, deed: Deed, piece: Card) -> bool:
    return (deed.amount > 0 or deed.step.amount.of_target) and is_exposed(board, deed, piece)


def give(board: Board, deed: Deed, piece: Card) -> None:
    step, amount = deed.step, deed.amount
    if step.amount.of_target:
        amount = amount_of(board, deed.scope._replace(target=piece), step.amount)
    for field in FIELDS[step.lasts]:
        changes = dict(getattr(board.standing[piece], field))
        _add(changes, "base" if piece.sort == "wall" else step.topic, step.sign * amount)
        board.mark(piece, **{field: changes})


def add_counters(board: Board, deed: Deed, piece: Card) -> None:
    board.mark(piece, counters=min(MOST_COUNTERS, board.standing[piece].counters + deed.amount))


def can_remove(board: Board, deed: Deed, piece: Card) -> bool:
    least = deed.amount if deed.is_cost else 1
    return can_mark(board, deed, piece) and board.standing[piece].counters >= least


def remove_counters(board: Board, deed: Deed, piece: Card) -> None:
    board.mark(piece, counters=max(0, board.standing[piece].counters - deed.amount))


def change_rule(board: Board, deed: Deed) -> None:
    """A change is kept by wall. A player's is read at the first wall of the row."""
    step, scope = deed.step, deed.scope
    seats = scope.piles if step.topic in ("draw", "hand limit") else scope.rows
    here = [wall for wall in scope.here if board.owner(wall) in seats]
    walls = {"orcs per round": [None], "casualties here": here}.get(
        step.topic, [wall for seat in seats for wall in board.row(seat)]
    )
    ahead = ROUNDS_AHEAD.get(step.lasts)
    for when in [board.this_round + rounds for rounds in ahead] if ahead else [0]:
        for wall in walls:
            key = when, step.topic.removesuffix(" here"), wall
            _add(board.rule_changes, key, step.sign * deed.amount)


def _add(sums: dict, key: object, change: int) -> None:
    sums[key] = held(sums.get(key, 0) + change, -LARGEST)


ACTIONS = {
    **CARD_ACTIONS,
    "destroy": Action(is_exposed, destroy),
    "protect": Action(can_protect, lambda board, deed, card: board.mark(card, protected=True)),
    "swap cards": Action(can_go, swap),
    "revive": Action(lambda board, deed: deed.amount and killed_orcs(board), revive),
    "come back": Action(
        lambda board, deed: deed.scope.holder in board.killed,
        lambda board, deed: back_on_the_deck(board, deed.scope.holder),
    ),
    "fight again": Action(can_fight_again, lambda board, deed: board.fought.remove(bout(board))),
    "deploy": Action(can_deploy, deploy),
    "choose": Action(is_exposed, choose),
    "spare": Action(lambda board, deed: not board.no_casualties, spare),
    "rescue": Action(always, always),
    "move": Action(can_go, lambda b, deed, piece, tile: events.move(b, piece, b.wall_of(tile))),
    "shield": Action(can_shield, shield),
    "prevent": Action(can_prevent, prevent),
    "kill": Action(is_exposed, lambda board, deed, orc: events.kill(board, orc)),
    "repel": Action(is_exposed, repel),
    "halve": weakening(lambda attack: attack - attack // 2),
    "round down": weakening(lambda attack: attack % 10),
    "swap": Action(can_go, swap),
    "reveal": Action(can_reveal, reveal),
    "look at orcs": Action(can_look, look),
    "reorder": Action(can_reorder, reorder),
    "gain": Action(
        lambda board, deed: (
            deed.amount and board.morale < board.rules.morale and can_gain_morale(board)
        ),
        lambda board, deed: events.change_morale(board, deed.amount),
    ),
    "lose": Action(any_amount, lambda board, deed: events.change_morale(board, -deed.amount)),
    "give": Action(can_mark, give),
    "add": Action(can_mark, add_counters),
    "remove": Action(can_remove, remove_counters),
    "win the game": Action(always, lambda board, deed: board.end("won")),
    "lose the game": Action(always, lose_the_game),
    "rule": Action(any_amount, change_rule),
}
