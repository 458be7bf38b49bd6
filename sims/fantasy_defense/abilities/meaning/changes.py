"""Reads what is done once but is worded as a statement: `gets`, `give` and changes to the rules."""

from collections.abc import Sequence
from dataclasses import replace

from sims.fantasy_defense.abilities.meaning.amounts import check_cap, read_setting
from sims.fantasy_defense.abilities.meaning.clauses import (
    FOR_A_WHILE,
    Clause,
    change_in,
    rule_for,
    sorts_for,
    stat_for,
)
from sims.fantasy_defense.abilities.meaning.moving import on_walls
from sims.fantasy_defense.abilities.meaning.pronouns import read_it
from sims.fantasy_defense.abilities.meaning.scope import (
    ON_WALLS,
    RANKED,
    SHORT,
    THIS_WALL,
    UNTILS,
    Scope,
)
from sims.fantasy_defense.abilities.meaning.who import read_who
from sims.fantasy_defense.abilities.parts import IN_A_BATTLE
from sims.fantasy_defense.abilities.phrasing import a
from sims.fantasy_defense.abilities.tree import Step, Until, Who

_IN_TIME = '"Before battle" and "When this wall wins" or "loses"'


def read_change(clause: Clause, earlier: Sequence[Step], scope: Scope) -> Step:
    if clause.core.name in FOR_A_WHILE and (clause.until or clause.core.says("becomes")):
        return _grant(clause, earlier, scope)
    if clause.core.name in FOR_A_WHILE:
        reason = 'this is lasting. Give it its own sentence, or add such as "this round".'
        raise scope.refusal(clause.core, reason)
    if clause.core.name != "change":
        reason = "this is lasting, so it takes no moment, cost or choice. Give it its own sentence."
        raise scope.refusal(clause.core, reason)
    if clause.verb == "has":
        verb = next(each for each in clause.node.children if each.name in ("has", "change"))
        reason = f'"{scope.text(verb)}" is lasting. For a change made once, write "give" or "gets".'
        raise scope.refusal(clause.node, reason)
    until = clause.until.first.name if clause.until else ""
    if clause.rule:
        return _rule_change(clause, until, scope)
    span = _span(clause, scope)
    if clause.verb == "give" and not clause.subject:
        raise scope.refusal(clause.node, 'say which card gets it, as in "give this +2 defence".')
    if clause.players and clause.verb != "give":
        raise scope.refusal(
            clause.node, f'a player has no {clause.stat}. Say which card has, as in "this".'
        )
    growth = 'all that it is given: add counters, and write "has +1 … for each counter, at most N"'
    check_cap(clause.core, scope, growth)
    who = _receiver(clause, earlier, scope)
    sign, amount = change_in(clause, _about(who, scope))
    step = Step("give", who, amount=amount, sign=sign, stat=stat_for(clause, who, scope))
    return replace(step, until=span)


def _about(who: Who, scope: Scope) -> Scope:
    """With `this` or `the orc` to receive it, `its` can only be a card chosen earlier."""
    is_plain = scope.it and (who.pick in SHORT or who == THIS_WALL)
    return replace(scope, target=None if is_plain else who)


def _span(clause: Clause, scope: Scope) -> Until:
    if clause.until is None:
        return "play"
    if clause.until.says("each round", "the round after next"):
        reason = (
            'for a change to a card, write "this round", "next round", "in this battle" or nothing.'
        )
        raise scope.refusal(clause.until, reason)
    if clause.until.says("in this battle") and scope.moment not in IN_A_BATTLE[:3]:
        raise scope.refusal(clause.until, f'this is for {_IN_TIME}. Else write "this round".')
    return UNTILS[clause.until.first.name]


def _grant(clause: Clause, earlier: Sequence[Step], scope: Scope) -> Step:
    core, sorts, number_of = clause.core, sorts_for(clause, scope), clause.core.part("number_of")
    goes_on = earlier and clause.joiner == "and" and not (clause.node.part("who") or number_of)
    if (goes_on and (not clause.inherits or earlier[-1].until == "play")) or (
        number_of and clause.subject
    ):
        raise scope.refusal(clause.node, "say whom each part is about, once, and for how long.")
    if number_of is None:
        who = _receiver(clause, earlier, scope)
    elif named := number_of.part("who"):
        who = on_walls(named, scope, sorts)
    else:
        who = read_it(number_of, scope, sorts)
    step = Step("grant", who, until=_span(clause, scope), statement=core.name)
    if clause.stat:
        step = replace(step, stat=stat_for(clause, who, scope))
    elif who.sort not in sorts:
        fits = " or ".join(map(a, sorts))
        raise scope.refusal(
            clause.node, f'this can be said only of {fits}. Say which, as in "{a(sorts[0])} here".'
        )
    if core.name != "setting":
        return step
    if step.stat == "damage":
        raise scope.refusal(core, 'for damage, write such as "give the orc -2 damage".')
    return replace(step, statement="set", amount=read_setting(core, _about(who, scope)))


def _rule_change(clause: Clause, until: str, scope: Scope) -> Step:
    is_none = clause.core.says("no") and clause.rule == "casualties" and not clause.subject
    if is_none and until in ("", "in this battle"):
        if scope.moment not in IN_A_BATTLE[:3]:
            raise scope.refusal(clause.core, f'this is for {_IN_TIME}. Else add "this round".')
        return Step("waive")
    if UNTILS.get(until, "battle") == "battle":
        raise scope.refusal(clause.core, 'add "this round", "next round" or "permanently".')
    named = read_who(clause.subject, scope, ON_WALLS) if clause.subject else None
    rule, (sign, amount) = rule_for(clause, named, scope), change_in(clause, scope)
    says_you = bool(clause.players and clause.players.says("you")) and scope.holder == "spell"
    is_own = (named.rows == "own" if named else says_you) and not scope.leader
    return Step(
        "change_rule",
        amount=amount,
        sign=sign,
        rule=rule,
        until=UNTILS[until],
        players="own" if is_own and rule in ("moves", "casualties") else "you",
    )


def _receiver(clause: Clause, earlier: Sequence[Step], scope: Scope) -> Who:
    if clause.subject is None:
        scope.mentioned += (scope.this(clause.node),)
        return scope.this(clause.node)
    if not (clause.inherits and earlier and (last := earlier[-1].who)):
        return on_walls(clause.subject, scope, sorts_for(clause, scope))
    if last.pick in SHORT or (last.pick == "each" and not last.filters):
        return last
    if (
        last.pick in ("some", "random", *RANKED)
        and last.number == 1
        and not (scope.watching or last.per_wall)
    ):
        return Who(last.sort, "it")
    raise scope.refusal(
        clause.node, 'these cards can be given only one number at a time. Write a "give" for each.'
    )
