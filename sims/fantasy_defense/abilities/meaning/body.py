"""Reads the cost and the steps of an ability, and keeps track of what `it` has become."""

import re
from dataclasses import replace
from itertools import takewhile
from typing import Literal

from sims.fantasy_defense.abilities.meaning.actions import read_action
from sims.fantasy_defense.abilities.meaning.changes import read_change
from sims.fantasy_defense.abilities.meaning.clauses import clauses_of
from sims.fantasy_defense.abilities.meaning.conditions import read_conditions
from sims.fantasy_defense.abilities.meaning.scope import CHOSEN, RANKED, Scope
from sims.fantasy_defense.abilities.parts import (
    NEAR_HERE,
    step_uses_here,
    takes_the_top_card,
    whos_in,
)
from sims.fantasy_defense.abilities.syntax.parser import Node
from sims.fantasy_defense.abilities.tree import Body, Step, Who

MAX_BRANCHES = 8

Players = Literal["you", "partner", "each", "own"]

_PLAYERS: dict[str, Players] = {"you": "you", "your partner": "partner", "each player": "each"}
_LEADERS = {"partner": "your partner", "each": "each player"}
_THIRD_PERSON = re.compile(r"\w*[^\Ws]s\b", re.I)
IN_PLACE_OF_A_FALL = ("return", "put_on_top", "put_under", "shuffle_in", "banish", "tuck", "save")
_TO_A_PILE = ("mill", "discard", "pass", "banish", "repel", "sink", *IN_PLACE_OF_A_FALL[:-1])
_TURNING_UP = ("draw", "dig", "mill", "reveal", "look")


def read_body(node: Node, scope: Scope) -> Body:
    paid = node.part("cost")
    cost = read_cost(paid, scope) if paid else None
    branches: list[list[Step]] = []
    inside = scope
    players: Players = "you"
    start = replace(scope)
    for clause in clauses_of(node, scope):
        is_guarded = clause.joiner and any(each.conditions for each in branches[-1])
        if is_guarded and clause.joiner != "and" and not clause.guard:
            raise scope.two_readings(
                clause.node, 'only if the test holds: join it with "and"', "always: put it earlier"
            )
        if clause.joiner in ("", "or"):
            branches.append([])
            inside = replace(start) if clause.joiner else scope
        if clause.players:
            players = _players(clause.players, start)
        elif not (clause.is_action and _THIRD_PERSON.match(scope.text(clause.node))):
            players = "you"  # Only "draws" and its like go on from "each player".
        inside.leader = start.leader
        if clause.guard and _may_not_have_rolled(branches[-1]):
            inside.done -= {"roll"}
        conditions = read_conditions(clause.guard, inside) if clause.guard else ()
        branch, inside.leader = branches[-1], _LEADERS.get(players, start.leader)
        step = (
            read_action(clause.core, inside)
            if clause.is_action
            else read_change(clause, branch, inside)
        )
        step = step if step.players == "own" else replace(step, players=players)
        if step.action == "grant" and players != "you":
            raise scope.refusal(
                clause.node,
                'this is about cards, and not about a player. Say which, as in "each character".',
            )
        branch.append(_taken(replace(step, conditions=conditions), clause.node, inside))
    if len(branches) > MAX_BRANCHES:
        raise scope.refusal(
            node, f'an ability can have at most {MAX_BRANCHES} "or" branches. Take some away.'
        )
    if node.says("choose one") and len(branches) < 2:
        raise scope.refusal(node, 'write "choose one: A; or B; or C".')
    return Body(tuple(map(tuple, branches)), node.says("you may", "each player may"), cost)


def _may_not_have_rolled(steps: list[Step]) -> bool:
    certain = takewhile(lambda step: not step.conditions, steps)
    return all(step.action != "roll" for step in certain)


def _players(node: Node | None, scope: Scope) -> Players:
    players = _PLAYERS[node.first.name] if node else "you"
    if node and players != "you" and scope.leader == "each player may":
        reason = "this is for each player already. Take it away, or begin a new sentence with it."
        raise scope.refusal(node, reason)
    if node and players == "partner" and (scope.holder == "rule" or scope.is_boss):
        holder = "a boss" if scope.is_boss else "a house rule"
        raise scope.refusal(node, f'{holder} speaks to both players. Write "each player".')
    return players


def _taken(step: Step, node: Node, scope: Scope) -> Step:
    """Note what later steps can refer to."""
    follows = step.action == "deploy" or step.action in IN_PLACE_OF_A_FALL
    is_fetched = follows and step.who is not None and step.who.sort == "character"
    if scope.is_gone(step.to) or (scope.is_gone(step.who) and not is_fetched):
        raise scope.refusal(
            node,
            'the card is on no wall by then, so that could never happen. Write "deploy it" first, '
            'or an earlier moment such as "Before battle:", or name another card.',
        )
    is_under_it = any(who.host and who.host.pick == "it" for who in whos_in(step))
    if scope.it_is_out and (is_under_it or scope.names_it(step.who)):
        reason = '"it" is the card that was put away, which is out of reach. Write "under this".'
        raise scope.refusal(node, reason)
    _check_row(step, node, scope)
    _check_wall(step, node, scope)
    scope.done |= {step.action}
    scope.is_falling &= not scope.names_it(step.who)
    if step.discards_rest:
        scope.done |= {"discard the rest"}
    scope.lacks_a_wall &= not (step_uses_here(step) or step.action == "choose")
    is_top_card = takes_the_top_card(step)
    if step.who or step.action in _TURNING_UP:
        scope.turned_up = None if step.who else step
    if is_top_card and not scope.watching:
        scope.it, scope.picked, scope.turned_up = Who("character", "it"), None, None
    if step.who and step.who.pick in (*CHOSEN, *RANKED) and not scope.watching:
        scope.it = Who(step.who.sort, "it")
        scope.picked = step.who.sort if step.who.place == "walls" else None
    if not scope.watching and (
        is_top_card or (step.who and step.who.pick in ("it", *CHOSEN, *RANKED))
    ):
        is_sure = not (step.who and step.who.pick == "it")  # That might have been skipped.
        scope.it_is_away = step.action in _TO_A_PILE and (is_sure or scope.it_is_away)
        scope.it_is_out = is_sure and step.action in ("tuck", "banish")
        if is_sure:
            scope.it_is_facing = step.who is not None and step.who.place == "facing"
    return step


def _check_row(step: Step, node: Node, scope: Scope) -> None:
    who, to = step.who, step.to
    if who is None or to is None or step.action == "tuck":
        return
    is_facing = who.place == "facing" or (who.pick == "it" and scope.it_is_facing)
    if is_facing and (to.place == "here" or to.pick == "the_orc"):
        raise scope.refusal(node, 'no card changes rows. Write such as "to an adjacent wall".')


def _check_wall(step: Step, node: Node, scope: Scope) -> None:
    """After "an orc", a spell's `adjacent` and `the orc` would be taken to speak of that one."""
    if not scope.lacks_a_wall or scope.picked in (None, "spell"):
        return
    for who in whos_in((step.who, step.amount, step.conditions)):
        if who.place in NEAR_HERE[1:] or (who.pick, scope.picked) == ("the_orc", "orc"):
            words = "it" if who.pick == "the_orc" else f"each {who.sort} adjacent to it"
            chosen = f'the {scope.picked} chosen before: write "{words}"'
            raise scope.two_readings(node, chosen, "another wall: make this an ability of its own")


def read_cost(node: Node, scope: Scope) -> Step:
    payment = next(each for each in node.children if not each.is_phrase and each.name != "players")
    players, leader = _players(node.part("players"), scope), scope.leader
    scope.leader = _LEADERS.get(players, leader)
    step, scope.leader = read_action(payment, scope), leader
    is_fixed = step.amount.source == "fixed" if step.amount else step.action != "remove_counters"
    if not is_fixed or (step.who and step.who.per_wall):
        raise scope.refusal(
            payment, 'a cost must be a fixed number. Write one, or put "then" in place of "to".'
        )
    if step.action == "mill":
        raise scope.refusal(
            payment, 'a cost discards from the hand. Write "then" in place of "to".'
        )
    return _taken(replace(step, players=players), payment, scope)
