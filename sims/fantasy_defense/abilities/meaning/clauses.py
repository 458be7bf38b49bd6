"""Takes a body apart into clauses, and fills in what each leaves to the one before it."""

from dataclasses import dataclass, replace
from typing import Literal, cast

from sims.fantasy_defense.abilities.meaning.actions import ACTIONS
from sims.fantasy_defense.abilities.meaning.amounts import read_amount
from sims.fantasy_defense.abilities.meaning.scope import ON_WALLS, SORTS_WITH, Scope
from sims.fantasy_defense.abilities.phrasing import a
from sims.fantasy_defense.abilities.syntax.parser import Node
from sims.fantasy_defense.abilities.tree import Amount, RuleNumber, Sort, Stat, Who
from sims.fantasy_defense.sheet.vocabulary import MAX_VALUE

_VERBS = ("give", "gets", "has", "gain")
FOR_A_WHILE: dict[str, tuple[Sort, ...]] = {
    **dict.fromkeys(("double", "setting"), ()),
    **dict.fromkeys(("flies", "cannot_be_casualty", "must_be_casualty"), ("character",)),
    "cannot_move": ("character", "orc"),
    "adds_nothing": ("character", "wall"),
    "no_abilities": ON_WALLS,
}
"""The statements that an action can make too, and whom they fit, unless their number tells."""
_FOR_ALL = ((Who("character"), "moves"), (Who("wall"), "casualties"))


@dataclass(frozen=True)
class Clause:
    node: Node
    core: Node
    """The action, change, statement or setting."""
    joiner: str
    """`then`, `and` or `or`; blank for the first."""
    players: Node | None
    subject: Node | None
    verb: str
    until: Node | None
    inherits: bool = False
    """Its subject is that of the clause before."""
    shares_verb: bool = False
    """As the second does in "has +1 attack and +1 damage"."""
    guard: Node | None = None
    """The `then if` before it."""

    @property
    def is_action(self) -> bool:
        return self.core.name in ACTIONS

    @property
    def rule(self) -> RuleNumber | None:
        rule = self.core.part("rule")
        name = "_".join(each.name for each in rule.children) if rule else None
        return cast(RuleNumber, name.replace(" ", "_")) if name else None

    @property
    def stat(self) -> Stat | None:
        if self.core.says("bonus defence"):
            return "bonus defence"
        stat = (self.core.part("number_of") or self.core).part("stat")
        return cast(Stat, stat.first.name) if stat else None


def clauses_of(body: Node, scope: Scope) -> list[Clause]:
    clauses: list[Clause] = []
    for node, joiner in zip(body.parts("clause"), _joiners(body, scope), strict=True):
        core = node.children[-1]
        lasts = core.name == "change" or core.name in FOR_A_WHILE
        untils = [*node.parts("until"), *core.parts("until")] if lasts else []
        if len(untils) > 1:
            raise scope.refusal(untils[1], "say only once how long this lasts.")
        verb = next((each for each in _VERBS if node.says(each)), "")
        until = next(iter(untils), None)
        clause = Clause(
            node, core, joiner, node.part("players"), _subject(node, scope), verb, until
        )
        if clauses and (before := body.children[body.children.index(node) - 1]).name == "guard":
            clause = replace(clause, guard=before)
        clauses.append(_following(clauses[-1], clause, scope) if clauses else clause)
    for place in range(len(clauses) - 1, 0, -1):
        earlier, later = clauses[place - 1], clauses[place]
        is_alike = earlier.core.name == "change" and bool(earlier.rule) == bool(later.rule)
        if later.shares_verb and is_alike and earlier.until is None and later.joiner != "then":
            clauses[place - 1] = replace(earlier, until=later.until)
    return clauses


def _subject(node: Node, scope: Scope) -> Node | None:
    """`Elves get +1 defence here` as `Elves here get +1 defence`."""
    subject, core = node.part("who"), node.children[-1]
    if core.name != "change" or not core.says("here"):
        return subject
    here = next(each for each in core.children if each.name == "here")
    if subject is None or subject.part("short", "top", "place"):
        raise scope.refusal(here, 'put this after whom it is about, as in "elves here have …".')
    place = Node("place", here.start, here.end, (here,))
    return replace(subject, children=(*subject.children, place))


def _joiners(body: Node, scope: Scope) -> list[str]:
    """In "A, B, or C" a comma means what the next joiner does."""
    names: list[str] = []
    for joiner in reversed(body.parts("joiner", "guard")):
        if joiner.name == "guard":
            names.append("then")
            continue
        if joiner.says(":") and (not names or scope.text(joiner) == ":"):
            reason = 'join actions with "then" or "or", and a cost to its action with "to". '
            raise scope.refusal(joiner, f"{reason}Join effects with + or a full stop.")
        names.append(names[-1] if joiner.says(":") else joiner.first.name)
    return ["", *reversed(names)]


def _following(earlier: Clause, clause: Clause, scope: Scope) -> Clause:
    if earlier.is_action or clause.is_action or clause.subject or clause.players:
        return clause
    if earlier.core.name in FOR_A_WHILE and earlier.until and clause.rule:
        return clause
    if clause.core.part("number_of") or clause.core.name in ("no_spells", "casualty", "no_healing"):
        return clause
    if not clause.verb and clause.core.name in ("change", "double"):
        scale = clause.core.part("scale")
        is_fixed = earlier.core.name == "change" and not earlier.core.part("scale")
        if scale and scale.says("for each") and is_fixed and clause.joiner == "and":
            both = f'both numbers: write "{scope.text(scale)}" after each'
            raise scope.two_readings(scale, both, "only the last: put that one first")
        clause = replace(clause, verb=earlier.verb, shares_verb=True)
    elif earlier.verb == "give":
        return clause
    if clause.rule and (
        clause.verb == "give" or clause.rule in ("draw", "hand_limit", "gifts", "orcs_per_round")
    ):
        return replace(clause, verb="", players=earlier.players if earlier.rule else None)
    return replace(clause, subject=earlier.subject, inherits=earlier.subject is not None)


def sorts_for(clause: Clause, scope: Scope) -> tuple[Sort, ...]:
    """Those that have the clause's number. Defence that is added to a wall is its base."""
    if sorts := FOR_A_WHILE.get(clause.core.name):
        return sorts
    if clause.stat == "bonus defence" and clause.core.says("-"):
        raise scope.refusal(clause.core, 'this is only ever added. To weaken a wall, write "base".')
    if clause.stat == "strength":
        reason = 'strength is the printed number, and never changes. Write "defence" or "attack".'
        raise scope.refusal(clause.core, reason)
    if clause.stat == "current attack":
        raise scope.refusal(clause.core, 'for the number that is changed, write just "attack".')
    assert clause.stat
    is_replaced = clause.stat == "defence" and clause.core.name != "change"
    return ("character",) if is_replaced else SORTS_WITH[clause.stat]


def stat_for(clause: Clause, who: Who, scope: Scope) -> Stat:
    if who.sort not in sorts_for(clause, scope):
        hint = ' Write "base".' if who.sort == "wall" else " Say whom this is about."
        raise scope.refusal(clause.node, f"{a(who.sort)} has no {clause.stat}.{hint}")
    assert clause.stat
    return "base" if (who.sort, clause.stat) == ("wall", "defence") else clause.stat


def rule_for(clause: Clause, who: Who | None, scope: Scope) -> RuleNumber:
    """The number of the rules that a clause changes. Few subjects fit one."""
    rule = clause.rule
    assert rule
    if clause.core.says("no") and not rule.startswith(("casualties", "gifts")):
        raise scope.refusal(
            clause.core, 'write a number, as in "-1 draw". Only casualties and gifts take "no".'
        )
    is_bare = who is None and not clause.players
    is_its_own = (who and who.pick == "this") or (
        is_bare and clause.verb in ("has", "gets", "gain")
    )
    if rule == "moves" and scope.holder == "character" and is_its_own:
        everyone = f'every character: write "Characters have {scope.text(clause.core)}"'
        raise scope.two_readings(clause.node, 'this one: write "Can move 3 times"', everyone)
    who = replace(who, rows="usual") if who and who.rows == "own" else who
    if who == Who("wall", place="here") and rule in ("casualties", "casualties_here"):
        rule = "casualties_here"
    elif who and (who, rule) not in _FOR_ALL and (who.pick != "this" or rule == "moves"):
        words = scope.text(clause.core)
        reason = f'this changes a rule for all, and not for some cards. Write just "{words}".'
        raise scope.refusal(clause.node, reason)
    if rule == "casualties_here":
        scope.need_here(clause.core)
    return rule


def change_in(clause: Clause, scope: Scope) -> tuple[Literal[1, -1], Amount]:
    """`no casualties` takes away more than there can be."""
    least = clause.core.part("least")
    if least and not (scope.lasting and clause.rule and clause.rule != "orcs_per_round"):
        raise scope.refusal(
            least, "this is for a lasting draw, hand limit, moves or casualties. Take it away."
        )
    if clause.core.says("no"):
        return -1, Amount(MAX_VALUE)
    return 1 if clause.core.says("+") else -1, read_amount(clause.core, scope)
