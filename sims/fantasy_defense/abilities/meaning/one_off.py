"""Reads an ability that happens at a moment."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from sims.fantasy_defense.abilities.meaning.actions import on_walls, read_action
from sims.fantasy_defense.abilities.meaning.amounts import read_amount, read_conditions
from sims.fantasy_defense.abilities.meaning.clauses import (
    Clause,
    clauses_of,
    rule_for,
    sorts_for,
    stat_for,
)
from sims.fantasy_defense.abilities.meaning.moments import read_moment
from sims.fantasy_defense.abilities.meaning.scope import (
    CHOSEN,
    ON_WALLS,
    RANKED,
    SHORT,
    THIS_WALL,
    Scope,
)
from sims.fantasy_defense.abilities.meaning.who import read_who
from sims.fantasy_defense.abilities.syntax.parser import Node
from sims.fantasy_defense.abilities.tree import Body, Condition, OneOff, Step, Who

MAX_BRANCHES = 8

Players = Literal["you", "partner", "each"]

_PLAYERS: dict[str, Players] = {"you": "you", "your partner": "partner", "each player": "each"}
_FETCHING = ("deploy", "return", "put_on_top", "put_under")
"""The actions that follow a card into the discards."""


def read_one_off(node: Node, moment: Node | None, scope: Scope) -> OneOff:
    name, watched, number = read_moment(moment, node, scope)
    heads = node.parts("head")
    leading = [test for head in heads for test in head.parts("test")]
    conditions = _conditions(leading, scope)
    inside = replace(scope)
    body = _body(node["body"], inside)
    if trailing := node.parts("test"):
        conditions += _trailing(trailing, body, inside, scope)
    otherwise = node.part("otherwise")
    if otherwise:
        _check_otherwise(otherwise, body, conditions, scope)
    return OneOff(
        name,
        replace(body, optional=False) if name == "action" else body,
        watched,
        number,
        conditions,
        _body(otherwise["body"], replace(scope)) if otherwise else None,
        _limit(node, moment, scope),
    )


def _conditions(tests: Sequence[Node], scope: Scope) -> tuple[Condition, ...]:
    for test in tests:
        if not test.says("if"):
            fix = "if there is a … here" if test.says("against") else "if"
            reason = f'this is for lasting statements. For what happens once, write "{fix}".'
            raise scope.refusal(test.first, reason)
    return tuple(each for test in tests for each in read_conditions(test, scope))


def _trailing(
    tests: Sequence[Node], body: Body, inside: Scope, scope: Scope
) -> tuple[Condition, ...]:
    """`kill the orc if its attack is 9 or less`, which is tested before anything is chosen."""
    is_chosen = inside.it is not None and not scope.watching
    before = replace(scope, mentioned=() if is_chosen else inside.mentioned, it_may_be_this=False)
    conditions = _conditions(tests, before)
    if len(body.branches) > 1 or len(body.branches[0]) > 1:
        whole = 'a test for all the actions: put "if" first'
        raise scope.two_readings(
            tests[0], whole, "for the last alone: make it an ability of its own"
        )
    return conditions


def _check_otherwise(node: Node, body: Body, conditions: Sequence[Condition], scope: Scope) -> None:
    if not (conditions or body.optional or body.cost):
        raise scope.refusal(node.first, 'this needs an "if", a "you may" or a cost before it.')
    if conditions and node.says("if you don't"):
        raise scope.refusal(node.first, 'after an "if", only "otherwise" can follow.')


def _limit(node: Node, moment: Node | None, scope: Scope) -> Literal["round", "game"] | None:
    leading = [each for head in node.parts("head") for each in head.parts("limit")]
    limits = [*leading, *node.parts("limit")]
    if len(limits) > 1:
        raise scope.refusal(limits[1], "an ability can have only one limit.")
    if leading and not moment and scope.holder != "spell":
        played = "revealed" if scope.holder == "orc" else "played"
        raise scope.two_readings(leading[0], '"Action: …"', f'"When {played}: …"')
    if not limits:
        return None
    return "round" if limits[0].says("once a round") else "game"


def _body(node: Node, scope: Scope) -> Body:
    paid = node.part("cost")
    cost = _cost(paid, scope) if paid else None
    branches: list[list[Step]] = []
    inside = scope
    players: Players = "you"
    start = replace(scope)
    for clause in clauses_of(node, scope):
        if clause.joiner in ("", "or"):
            branches.append([])
            inside = replace(start) if clause.joiner else scope
        if clause.players:
            players = _players(clause.players, scope)
        elif (
            not scope.text(clause.node).split()[0].casefold().endswith("s") or not clause.is_action
        ):
            players = "you"  # Only "draws" and its like go on from "each player".
        branch = branches[-1]
        step = (
            read_action(clause.core, inside)
            if clause.is_action
            else _change(clause, branch, inside)
        )
        branch.append(_taken(replace(step, players=players), clause.node, inside))
    if len(branches) > MAX_BRANCHES:
        raise scope.refusal(node, f'an ability can have at most {MAX_BRANCHES} "or" branches.')
    if node.says("choose one") and len(branches) < 2:
        raise scope.refusal(node, 'write "choose one: A; or B; or C".')
    return Body(tuple(map(tuple, branches)), node.says("you may"), cost)


def _players(node: Node | None, scope: Scope) -> Players:
    players = _PLAYERS[node.first.name] if node else "you"
    if node and players == "partner" and (scope.holder == "rule" or scope.is_boss):
        holder = "a boss" if scope.is_boss else "a house rule"
        raise scope.refusal(node, f'{holder} speaks to both players. Write "each player".')
    return players


def _taken(step: Step, node: Node, scope: Scope) -> Step:
    """Note what later steps can refer to."""
    is_gone = scope.has_left and "deploy" not in scope.done and step.action not in _FETCHING
    if is_gone and any(who and who.pick == "this" for who in (step.who, step.to)):
        raise scope.refusal(node, "this card has left play by then, so that could never happen.")
    scope.done |= {step.action}
    if step.who and step.who.pick in (*CHOSEN, *RANKED) and not scope.watching:
        scope.it = Who(step.who.sort, "it")
    return step


def _cost(node: Node, scope: Scope) -> Step:
    payment = next(each for each in node.children if not each.is_phrase and each.name != "players")
    step = read_action(payment, scope)
    is_fixed = step.amount.source == "fixed" if step.amount else step.action != "remove_counters"
    if not is_fixed:
        raise scope.refusal(payment, "a cost must be a fixed number.")
    if step.action == "mill":
        raise scope.refusal(
            payment, 'a cost discards from the hand. Write "then" in place of "to".'
        )
    return _taken(replace(step, players=_players(node.part("players"), scope)), payment, scope)


def _change(clause: Clause, earlier: Sequence[Step], scope: Scope) -> Step:
    """A `give`, a `gets` or a change to a number of the rules."""
    if clause.core.name != "change":
        reason = "this is lasting, so it takes no moment, cost or choice. Give it its own sentence."
        raise scope.refusal(clause.core, reason)
    if clause.verb == "has":
        raise scope.refusal(clause.node, '"has" is lasting. For a change made once, write "give".')
    sign: Literal[1, -1] = 1 if clause.core.says("+") else -1
    until = clause.until.first.name if clause.until else ""
    if clause.rule:
        if until not in ("this round", "next round"):
            raise scope.refusal(clause.core, 'add "this round" or "next round".')
        named = read_who(clause.subject, scope, ON_WALLS) if clause.subject else None
        step = Step("change_rule", sign=sign, rule=rule_for(clause, named, scope))
        span: Literal["round", "next_round"] = "round" if until == "this round" else "next_round"
        return replace(step, amount=read_amount(clause.core, scope), until=span)
    if clause.until and until not in ("this round", "permanently"):
        raise scope.refusal(clause.until, 'a change to a card is for "this round", or for good.')
    if clause.verb == "give" and not clause.subject:
        raise scope.refusal(clause.node, 'say which card gets it, as in "give this +2 defence".')
    if clause.players and clause.verb != "give":
        raise scope.refusal(clause.node, f"a player has no {clause.stat}.")
    who = _receiver(clause, earlier, scope)
    # With `this` or `the orc` to receive it, `its` can only be a card chosen earlier.
    is_plain = scope.it and (who.pick in SHORT or who == THIS_WALL)
    amount = read_amount(clause.core, replace(scope, target=None if is_plain else who))
    step = Step("give", who, amount=amount, sign=sign, stat=stat_for(clause, who, scope))
    return replace(step, until="round") if until == "this round" else step


def _receiver(clause: Clause, earlier: Sequence[Step], scope: Scope) -> Who:
    if clause.subject is None:
        scope.mentioned += (scope.this(clause.node),)
        return scope.this(clause.node)
    if not (clause.inherits and earlier and (last := earlier[-1].who)):
        return on_walls(clause.subject, scope, sorts_for(clause, scope))
    if last.pick in SHORT or (last.pick == "each" and not last.filters):
        return last
    if last.pick in ("some", "random", *RANKED) and last.number == 1 and not scope.watching:
        return Who(last.sort, "it")
    raise scope.refusal(clause.node, "these cards can be given only one number at a time.")
