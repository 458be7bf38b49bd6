"""Reads one sentence: takes off its name, and tells a one-off from a lasting statement."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from sims.fantasy_defense.abilities.meaning.clauses import FOR_A_WHILE, Clause, clauses_of
from sims.fantasy_defense.abilities.meaning.lasting import read_lasting
from sims.fantasy_defense.abilities.meaning.one_off import read_one_off
from sims.fantasy_defense.abilities.meaning.scope import EACH_ROUND, Scope
from sims.fantasy_defense.abilities.parts import parts_of, steps_in
from sims.fantasy_defense.abilities.syntax.mistakes import Fault
from sims.fantasy_defense.abilities.syntax.names import Names
from sims.fantasy_defense.abilities.syntax.parser import Node, parse
from sims.fantasy_defense.abilities.syntax.sentences import DASH, IS_A_MODE, OPENS_A_RULE, is_title
from sims.fantasy_defense.abilities.tree import Ability, Holder, Label, Lasting, Step

_NAMED = re.compile(rf"(?P<name>[^:]+?)(?:{DASH})(?P<rest>.+)")
_ENDS = ("", " has +1 draw")
"""With one of these, an action or a WHO is a whole sentence."""


class Sentence(NamedTuple):
    abilities: tuple[Ability, ...]
    has_moment: bool = False
    is_bare: bool = False
    """An action with neither a moment nor a name."""
    has_mode: bool = False
    """It begins with `Co-op:` or `Solo:`."""


@lru_cache(maxsize=8192)
def read_sentence(
    text: str, names: Names, holder: Holder, is_boss: bool, own_name: str = ""
) -> Sentence:
    """Raises `Fault`."""
    sentence, is_named = without_name(text, names)
    scope = Scope(sentence, holder, is_boss, own_name)
    node = _with_moment_first(parse(sentence, names), scope)
    has_mode = any(head.part("only_in") for head in node.parts("head"))
    node = _with_mode_as_test(node, scope) if has_mode else node
    heads = (head.first for head in node.parts("head"))
    moments = [each for each in heads if each.name not in ("test", "limit", "until")]
    if not (moments and holder == "spell" and _is_armed(node, moments[0])):
        node = _with_span_last(node, scope)
    if len(moments) > 1:
        raise scope.refusal(moments[1], "an ability has one moment. Write a sentence for each.")
    clauses = clauses_of(node["body"], scope)
    if not moments and not _happens_once(node["body"], clauses, scope):
        statements = _with_immunity(read_lasting(node, clauses, scope), node, scope)
        return Sentence(statements, has_mode=has_mode)
    if "current" in sentence.casefold():
        node = _as_it_is_now(node)
    ability = read_one_off(node, next(iter(moments), None), scope)
    has_moment = bool(moments) or ability.moment == "action"
    is_bare = not has_moment and not is_named
    return Sentence(
        _with_immunity((ability,), node, scope), has_moment, is_bare and not has_mode, has_mode
    )


def _with_immunity(abilities: Sequence[Ability], node: Node, scope: Scope) -> tuple[Ability, ...]:
    """Only `(even if immune)` lets a character, a spell or a wall touch a boss."""
    shields = any(step.action == "shield" for step in steps_in(tuple(abilities)))
    if scope.holder in ("orc", "rule") and not (shields and node.says("(even if immune)")):
        return tuple(abilities)  # Immunity keeps off nothing of theirs but a shield.
    if node.says("(even if immune)"):
        return tuple(replace(each, pierces=True) for each in abilities)
    for part in parts_of(tuple(abilities)):
        is_aimed = isinstance(part, Lasting) or (isinstance(part, Step) and part.action != "shield")
        if is_aimed and part.who and Label("type", "boss") in part.who.labels:
            reason = 'a boss is immune, so nothing would happen. End with "(even if immune)".'
            raise scope.refusal(node, reason)
    return tuple(abilities)


def _is_armed(ability: Node, moment: Node) -> bool:
    """`This round, when …`."""
    spans = [each.first for each in ability.parts("head") if each.part("until")]
    return bool(spans) and all(
        each.start < moment.start and not each.says("each round") for each in spans
    )


def _with_moment_first(ability: Node, scope: Scope) -> Node:
    """`Lose 1 morale at the end of each round` as `At the end of the round: lose 1 morale`."""
    last = ability.part("recurring")
    if last is None:
        return ability
    if len(ability["body"].parts("clause")) > 1:
        raise scope.two_readings(last, "for all the actions: put it first", "for the last alone")
    name = "round_start" if last.says("at the start of each round") else "round_end"
    head = replace(last, name="head", children=(replace(last, name=name),))
    return replace(ability, children=(head, *(e for e in ability.children if e is not last)))


def _with_mode_as_test(ability: Node, scope: Scope) -> Node:
    """`Co-op:` as `if the game is co-op,`."""
    if otherwise := ability.part("otherwise"):
        reason = 'after "Co-op:" or "Solo:" this would be for the other game. Use the mode column.'
        raise scope.refusal(otherwise.first, reason)

    for extra in [head for head in ability.parts("head") if head.part("only_in")][1:]:
        raise scope.refusal(extra, "a sentence is for one game, or for both. Keep one of these.")

    def as_test(head: Node) -> Node:
        if head.name != "head" or not head.part("only_in"):
            return head
        word = head.first.first
        mode = replace(
            head, name="mode", children=(replace(word, name=f"the game is {word.name}"),)
        )
        conditions = replace(head, name="conditions", children=(mode,))
        test = replace(head, name="test", children=(replace(word, name="if"), conditions))
        return replace(head, children=(test,))

    return replace(ability, children=tuple(map(as_test, ability.children)))


def _as_it_is_now(node: Node) -> Node:
    """Outside a lasting statement, every attack is the current one."""
    name = "attack" if node.name == "current attack" else node.name
    return replace(node, name=name, children=tuple(map(_as_it_is_now, node.children)))


def _with_span_last(ability: Node, scope: Scope) -> Node:
    """`This round, give …` as `give … this round`."""
    head = next((each for each in ability.parts("head") if each.part("until")), None)
    if head is None:
        return ability
    until, body = head.first, ability["body"]
    if until.says("each round"):
        raise scope.two_readings(until, *EACH_ROUND)

    def lasting_so(clause: Node) -> Node:
        if clause.name != "clause":
            return clause
        if not clause.part("change", *FOR_A_WHILE) or ability.part("otherwise"):
            raise scope.refusal(until, "put this after the number that it is about.")
        return replace(clause, children=(until, *clause.children))

    changed = replace(body, children=tuple(map(lasting_so, body.children)))
    parts = (changed if each is body else each for each in ability.children if each is not head)
    return _with_span_last(replace(ability, children=tuple(parts)), scope)


def without_name(text: str, names: Names) -> tuple[str, bool]:
    """`Name — text` as its text. A dash after a moment or a condition stands for a colon."""
    found = _NAMED.fullmatch(text)
    if not found or found["name"].count('"') % 2:
        return text, False
    name, rest = found["name"], found["rest"]
    joined = f"{name}: {rest}"
    if IS_A_MODE.fullmatch(name.strip()):
        return joined, False
    if OPENS_A_RULE.match(name):
        if not is_title(name) or (parses(joined, names) and not re.match(r"[^,]*:", rest)):
            return joined, False
    elif " " in name and not is_title(name) and any(parses(name + end, names) for end in _ENDS):
        raise Fault(
            text,
            0,
            len(name),
            "this could mean two things: the name of the ability, so write it with capitals; or a "
            "part of it, so take the dash away.",
        )
    return rest, True


def parses(text: str, names: Names) -> bool:
    with suppress(Fault):
        return bool(parse(text, names))
    return False


def _happens_once(body: Node, clauses: Sequence[Clause], scope: Scope) -> bool:
    """For a sentence with no moment."""
    if body.says("you may", "each player may", "each player must", "choose one") or body.part(
        "cost"
    ):
        return True
    if any(clause.joiner in ("then", "or") for clause in clauses):
        return True
    once = [_is_one_off(clause, scope) for clause in clauses]
    for clause, is_once in zip(clauses, once, strict=True):
        is_open = clause.core.name == "change" and clause.verb != "has" and not is_once
        if is_open and (any(once) or clause.verb == "gain"):
            lasting = 'while this is in play: write "has", in a sentence of its own'
            raise scope.two_readings(clause.node, 'once, as this is played: write "give"', lasting)
    return any(once)


def _is_one_off(clause: Clause, scope: Scope) -> bool:
    if clause.is_action or clause.verb == "give" or clause.core.says("becomes"):
        return True
    is_for_good = scope.holder == "spell" and (clause.rule or clause.core.name in FOR_A_WHILE)
    is_open = ("each round", "in this battle", *["permanently"] * (not is_for_good))
    if clause.until and not clause.until.says(*is_open):
        return True
    quantity = clause.subject.part("quantity") if clause.subject else None
    if quantity is None or clause.core.name != "change" or clause.verb == "has":
        return False
    if quantity.says("any"):
        raise scope.two_readings(quantity, '"a", which the player chooses', '"each"')
    return bool(quantity.part("count")) or quantity.says("another", "up to", "any number of")
