"""Resolves the abilities that have been set off, and says whether one would work."""

from typing import NamedTuple

from tests.fantasy_defense.reference.board import STOP, Board
from tests.fantasy_defense.reference.events import Trigger, limit_spent, spend_limit
from tests.fantasy_defense.reference.meaning import Body, Step
from tests.fantasy_defense.reference.pieces import Card
from tests.fantasy_defense.reference.reading import Scope, all_hold, scope_of
from tests.fantasy_defense.reference.steps import can_pay, do_step, would_change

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


def take_turn(board: Board, trigger: Trigger) -> None:
    board.abilities_resolved += 1
    if board.abilities_resolved > MOST_IN_A_ROUND and board.box.written:
        board.end("unfinished", endless=True)
    has_saved = trigger.ability.moment == "last morale"
    if limit_spent(board, trigger.holder, trigger.index) and not has_saved:
        return
    is_spell = trigger.holder.sort == "spell"
    if not (board.in_play(trigger.holder) or trigger.outlasts_holder or is_spell):
        return
    if trigger.ability.limit.startswith("first"):
        spend_limit(board, trigger)
    if lacks_wall(trigger):
        aims = (aim for aim in aimed(board, trigger) if works_as_aimed(board, aim))
        board.ask({("wall", *aim.walls): (resolve, aim) for aim in aims})
    else:
        resolve(board, trigger)


def lacks_wall(trigger: Trigger) -> bool:
    at_no_wall = trigger.holder.sort in ("spell", "rules") and not trigger.walls
    return at_no_wall and trigger.ability.uses_here


def aimed(board: Board, trigger: Trigger) -> list[Trigger]:
    if lacks_wall(trigger):
        return [trigger._replace(walls=(wall,)) for wall in range(len(board.walls))]
    return [trigger]


def starting_scope(board: Board, trigger: Trigger) -> Scope:
    scope = scope_of(board, trigger.holder)
    here = scope.here or trigger.walls
    first_orc = next(iter(board.at(here, "orc")), None)
    seats = [board.owner(wall) for wall in here]
    if trigger.watched and trigger.watched.sort == "spell":
        seats = [trigger.watched.id[0]]
    you = next(seat for seat in board.turn_order() if seat in seats or not seats)
    scope = scope._replace(here=here, it=trigger.watched, first_orc=first_orc, you=you)
    scope = scope._replace(even_if_immune=trigger.ability.even_if_immune)
    return scope if scope.rows else alone(scope, you)


def alone(scope: Scope, seat: int) -> Scope:
    return scope._replace(rows=(seat,), piles=(seat,))


def is_tested_for_each(trigger: Trigger) -> bool:
    """On a house rule or a boss, `your` is each player in turn, unless the moment has one."""
    holder, ability = trigger.holder, trigger.ability
    has_no_player = holder.type == "boss" or (holder.sort == "rules" and not ability.is_in_a_row)
    return has_no_player and ability.says_your


def resolve(board: Board, trigger: Trigger) -> None:
    ability, scope = trigger.ability, starting_scope(board, trigger)
    board.resolving = Resolving(trigger, scope)
    if is_tested_for_each(trigger):
        board.then(*((try_for, trigger, scope, seat) for seat in board.turn_order()))
    elif not all_hold(board, scope, ability.conditions):
        fall_back(board, ability.otherwise)
    elif ability.each_player:
        board.then(*((go_ahead, trigger, alone(scope, seat)) for seat in board.turn_order()))
    else:
        go_ahead(board, trigger, scope)


def try_for(board: Board, trigger: Trigger, scope: Scope, seat: int) -> None:
    board.resolving = Resolving(trigger, alone(scope, seat))
    if all_hold(board, scope._replace(you=seat), trigger.ability.conditions):
        go_ahead(board, trigger, alone(scope, seat))
    else:
        fall_back(board, trigger.ability.otherwise)


def go_ahead(board: Board, trigger: Trigger, scope: Scope) -> None:
    ability, board.resolving = trigger.ability, Resolving(trigger, scope)
    optional = ability.body.optional and (ability.moment != "action" or ability.each_player)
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
    board.then(*cost, (go_through, body.branches[branch]))


def go_through(board: Board, steps: tuple[Step, ...], holds: bool = True) -> None:
    """A failed `then if` passes over the steps up to the next one."""
    if steps:
        step = steps[0]
        holds = all_hold(board, board.resolving.scope, step.test) if step.test else holds
        board.then(*[(do_step, step)] * holds, (go_through, steps[1:], holds))


# Whether an ability would work


def would_work(board: Board, trigger: Trigger) -> bool:
    if limit_spent(board, trigger.holder, trigger.index):
        return False
    return any(works_as_aimed(board, aim) for aim in aimed(board, trigger))


def works_as_aimed(board: Board, trigger: Trigger) -> bool:
    ability, scope = trigger.ability, starting_scope(board, trigger)
    if is_tested_for_each(trigger):
        views = [(scope._replace(you=s), alone(scope, s), alone(scope, s)) for s in board.seats]
    elif ability.each_player:
        views = [
            (scope, alone(scope, seat), scope if ability.conditions else alone(scope, seat))
            for seat in board.seats
        ]
    else:
        views = [(scope, scope, scope)]
    return any(works_in_view(board, trigger, *view) for view in views)


def works_in_view(board: Board, trigger: Trigger, tested: Scope, done: Scope, other: Scope) -> bool:
    """The scopes are those of the conditions, the body and the `otherwise`."""
    ability = trigger.ability
    certain = [test for test in ability.conditions if test.amount.measure != "dice"]
    may_hold = all_hold(board, tested, certain)
    if may_hold and on_offer(board, trigger, done, ability.body):
        return True
    must_hold = ability.conditions and may_hold and len(certain) == len(ability.conditions)
    if must_hold or not ability.otherwise:
        return False
    return bool(on_offer(board, trigger, other, ability.otherwise))


def on_offer(board: Board, trigger: Trigger, scope: Scope, body: Body) -> list[int]:
    scope = scope._replace(supposing=True)
    if body.cost and not can_pay(board, scope, body.cost):
        return []

    def counts(step: Step) -> bool:
        amounts = step.amount, step.who.count if step.who else step.amount
        after_losses = any(each.measure.endswith(("discarded", "destroyed")) for each in amounts)
        if after_losses or step.is_tested or (step.uses_it and not trigger.watched):
            return body.cost is not None
        return would_change(board, scope, step)

    return [at for at, branch in enumerate(body.branches) if any(map(counts, branch))]
