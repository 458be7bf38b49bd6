"""Resolves the abilities that have been set off, and says whether one would work."""

from typing import NamedTuple

from tests.fantasy_defense.reference import events
from tests.fantasy_defense.reference.board import STOP, Board
from tests.fantasy_defense.reference.meaning import IN_HAND, Body, Step, Stretch
from tests.fantasy_defense.reference.pieces import Card
from tests.fantasy_defense.reference.reading import all_hold
from tests.fantasy_defense.reference.scope import Scope, scope_at, scope_in_rows, scope_of
from tests.fantasy_defense.reference.steps import can_pay, do_step, would_change
from tests.fantasy_defense.reference.triggers import (
    Trigger,
    end_would_fall,
    is_silenced,
    limit_spent,
    spend_limit,
)

MOST_IN_A_ROUND = 500


class Resolving(NamedTuple):
    trigger: Trigger
    scope: Scope
    last_taken: Card | None = None
    """The piece that the step in hand picked last."""


def resolve_all(board: Board) -> None:
    """Resolve what waits, and all that this sets off in turn."""
    board.resolving = None
    board.waiting, board.just_set_off = board.just_set_off + board.waiting, []
    if board.waiting:
        board.then((take_turn, board.waiting.pop(0)), (resolve_all,))
    else:
        events.discard_from_under_the_gone(board)


def count_ability(board: Board) -> None:
    board.abilities_resolved += 1
    if board.abilities_resolved > MOST_IN_A_ROUND and board.box.written:
        board.end("unfinished", endless=True)


def take_turn(board: Board, trigger: Trigger) -> None:
    count_ability(board)
    holder, ability = trigger.holder, trigger.ability
    board.has_acted = False
    if trigger.fall:
        board.then((end_would_fall, trigger.fall))
    if limit_spent(board, trigger) and ability.moment.name != "last morale":
        return
    if is_silenced(board, trigger):
        return
    outlasts = trigger.outlasts_holder or ability.moment.name == "would fall"
    if not (holder.sort == "spell" or board.in_play(holder) or outlasts):
        return
    if ability.first_time:
        spend_limit(board, trigger)
    board.then(*((aim, one) for one in for_each_player(board, trigger)))


def for_each_player(board: Board, trigger: Trigger) -> list[Trigger]:
    """An ability that says `your`, where that is no one player, is for each in turn."""
    ability = trigger.ability
    is_picked_by_user = trigger.holder.sort == "rules" and ability.moment.name == "action"
    says_your = ability.reads_yours or (ability.picks_yours and not is_picked_by_user)
    if ability.in_turns:
        says_your = ability.tests_yours
    if says_your and len(starting_scope(board, trigger).you) > 1:
        return [trigger._replace(player=seat) for seat in board.turn_order()]
    return [trigger]


def aim(board: Board, trigger: Trigger) -> None:
    if lacks_wall(board, trigger):
        aims = (one for one in aimed(board, trigger) if works_as_aimed(board, one))
        board.ask({("wall", *one.picked_wall): (resolve, one) for one in aims})
    else:
        resolve(board, trigger)


def lacks_wall(board: Board, trigger: Trigger) -> bool:
    at_no_wall = trigger.holder.sort in ("spell", "rules") and not trigger.walls
    return (at_no_wall or speaks_from_a_pile(board, trigger)) and trigger.ability.needs_wall


def speaks_from_a_pile(board: Board, trigger: Trigger) -> bool:
    is_own = trigger.ability.moment.name in IN_HAND and trigger.holder is trigger.watched
    return is_own and not board.in_play(trigger.holder)


def aimed(board: Board, trigger: Trigger) -> list[Trigger]:
    if not lacks_wall(board, trigger):
        return [trigger]
    seat = board.find(trigger.holder)[1] if speaks_from_a_pile(board, trigger) else trigger.player
    walls = range(len(board.walls)) if seat is None else board.row(seat)
    return [trigger._replace(picked_wall=(wall,)) for wall in walls]


def starting_scope(board: Board, trigger: Trigger) -> Scope:
    """The point of view of the ability's `if`."""
    scope, moment = scope_of(board, trigger.holder), trigger.ability.moment
    if speaks_from_a_pile(board, trigger):
        scope = scope_in_rows(trigger.holder, board.find(trigger.holder)[1:])
    elif moment.player is not None:
        scope = scope.of_player(moment.player)._replace(own_spells=True)
    elif trigger.holder.sort == "rules" and moment.name in IN_HAND:
        scope = scope._replace(you=board.find(trigger.watched)[1:])
    elif trigger.holder.sort == "rules":
        is_casting = trigger.watched and trigger.watched.sort == "spell"
        seats = trigger.watched.id[:1] if is_casting else tuple(map(board.owner, trigger.walls))
        scope = scope._replace(you=seats or scope.you)
    here = scope.here or trigger.walls or trigger.picked_wall
    return scope._replace(
        you=scope.you if trigger.player is None else (trigger.player,),
        here=here,
        it=trigger.watched,
        first_orc=next(iter(board.at(here, "orc")), None),
        pierces=trigger.ability.pierces,
    )


def turns(board: Board, trigger: Trigger, scope: Scope) -> list[Scope]:
    """The points of view from which it then acts."""
    if trigger.ability.in_turns:
        seats = board.turn_order() if trigger.player is None else [trigger.player]
        return [scope.of_player(seat)._replace(own_spells=True) for seat in seats]
    return [scope.of_player(trigger.player)]


def resolve(board: Board, trigger: Trigger) -> None:
    ability, scope = trigger.ability, starting_scope(board, trigger)
    board.resolving = Resolving(trigger, scope.of_player(trigger.player))
    if all_hold(board, scope, ability.conditions):
        board.then(*((decide, trigger, turn) for turn in turns(board, trigger, scope)))
    else:
        fall_back(board, ability.otherwise)


def decide(board: Board, trigger: Trigger, scope: Scope) -> None:
    ability, board.resolving = trigger.ability, Resolving(trigger, scope)
    optional = ability.body.optional and (ability.moment.name != "action" or ability.in_turns)
    offer(board, ability.body, optional, None if ability.conditions else ability.otherwise)


def fall_back(board: Board, body: Body | None) -> None:
    if body:
        offer(board, body, body.optional, None)


def offer(board: Board, body: Body, optional: bool, otherwise: Body | None) -> None:
    asks = optional or len(body.branches) > 1
    trigger, scope, _ = board.resolving
    branches = on_offer(board, trigger, scope, body) if asks or body.cost else [0]
    if not branches:
        fall_back(board, otherwise)
    elif asks:
        options = {("option", branch): (take_branch, body, branch) for branch in branches}
        board.ask(options | ({STOP: (fall_back, otherwise)} if optional else {}))
    else:
        take_branch(board, body, 0)


def take_branch(board: Board, body: Body, branch: int) -> None:
    cost = [(do_step, body.cost, True)] if body.cost else []
    board.then(*cost, *((go_along, stretch) for stretch in body.branches[branch]))


def go_along(board: Board, stretch: Stretch) -> None:
    if all_hold(board, board.resolving.scope, stretch.conditions):
        board.then(*((do_step, step) for step in stretch.steps))


# A character's price


def can_afford(board: Board, card: Card, wall: int) -> bool:
    if card.price is None:
        return True
    return can_pay(board, scope_at(board, card, wall), card.abilities[card.price].body.cost)


def pay_price(board: Board, card: Card, wall: int) -> None:
    if card.price is not None:
        count_ability(board)
        board.resolving = Resolving(Trigger(card, card.price), scope_at(board, card, wall))
        do_step(board, card.abilities[card.price].body.cost, is_cost=True)


# Whether an ability would work


def would_work(board: Board, trigger: Trigger) -> bool:
    return not limit_spent(board, trigger) and any(
        works_as_aimed(board, one)
        for turn in for_each_player(board, trigger)
        for one in aimed(board, turn)
    )


def works_as_aimed(board: Board, trigger: Trigger) -> bool:
    ability, scope = trigger.ability, starting_scope(board, trigger)
    certain = [test for test in ability.conditions if not test.is_unforeseen]
    may_hold = all_hold(board, scope, certain)
    scopes = turns(board, trigger, scope)
    if may_hold and any(on_offer(board, trigger, turn, ability.body) for turn in scopes):
        return True
    must_hold = ability.conditions and may_hold and len(certain) == len(ability.conditions)
    if must_hold or not ability.otherwise:
        return False
    scopes = [scope.of_player(trigger.player)] if ability.conditions else scopes
    return any(on_offer(board, trigger, turn, ability.otherwise) for turn in scopes)


def on_offer(board: Board, trigger: Trigger, scope: Scope, body: Body) -> list[int]:
    scope = scope._replace(supposing=True)
    if body.cost and not can_pay(board, scope, body.cost):
        return []

    def counts(stretch: Stretch, step: Step) -> bool:
        """What hangs on earlier steps cannot be foreseen, and is trusted only after a cost."""
        if stretch.conditions or step.uses_tally or (step.uses_it and not trigger.watched):
            return body.cost is not None
        return would_change(board, scope, step)

    return [
        at
        for at, branch in enumerate(body.branches)
        if any(counts(stretch, step) for stretch in branch for step in stretch.steps)
    ]
