"""Reads statements that hold while their card is in play."""

from collections.abc import Sequence
from dataclasses import replace

from sims.fantasy_defense.abilities.meaning.actions import unless_all
from sims.fantasy_defense.abilities.meaning.amounts import read_setting
from sims.fantasy_defense.abilities.meaning.clauses import (
    FOR_A_WHILE,
    Clause,
    change_in,
    rule_for,
    sorts_for,
    stat_for,
)
from sims.fantasy_defense.abilities.meaning.conditions import read_conditions
from sims.fantasy_defense.abilities.meaning.filters import whole
from sims.fantasy_defense.abilities.meaning.pronouns import read_it
from sims.fantasy_defense.abilities.meaning.scope import (
    CHOSEN,
    ON_WALLS,
    SHORT,
    THIS_WALL,
    Scope,
)
from sims.fantasy_defense.abilities.meaning.who import read_group, read_who
from sims.fantasy_defense.abilities.parts import PILES, SILENCING, parts_of, says_your
from sims.fantasy_defense.abilities.phrasing import a
from sims.fantasy_defense.abilities.syntax.parser import Node
from sims.fantasy_defense.abilities.tree import Amount, Condition, Filter, Lasting, Sort, Who

_FITS: dict[str, tuple[Sort, ...]] = {
    "capacity": ("wall",),
    "prevents": ("wall",),
    "own_moves": ("character",),
    "unbeaten": ("orc",),
    "no_instants": ("character", "orc"),
    "survives": ("character", "orc"),
    "immune": ("orc",),
    "immune_to_spells": ("orc",),
    "cannot_be_readied": ("spell",),
    "play_only_if": ("character", "spell"),
}
_ON_SPELLS = ("cannot_be_readied", "play_only_if")
_ONLY_ITS_OWN = ("survives", "immune", "immune_to_spells", *_ON_SPELLS)
_CASUALTIES = {"strongest": "strongest_falls", "weakest": "weakest_falls", "random": "random_falls"}


def read_lasting(node: Node, clauses: Sequence[Clause], scope: Scope) -> tuple[Lasting, ...]:
    heads, trailing = node.parts("head"), node.parts("test")
    limits = [each for part in (*heads, node) for each in part.parts("limit")]
    for extra in (*limits, *node.parts("otherwise")):
        raise scope.refusal(
            extra,
            "a lasting statement always holds, so it cannot have this. Take it away, "
            'or begin with a moment and write "give".',
        )
    stats = {clause.stat or clause.rule for clause in clauses}
    is_one_list = all(each.shares_verb for each in clauses[1:]) and len(stats) == len(clauses)
    if trailing and not is_one_list:
        whole_sentence = "a test for every statement: put it first"
        raise scope.two_readings(trailing[0], whole_sentence, "for the last: write two sentences")
    tests = [*(test for head in heads for test in head.parts("test")), *trailing]
    scope = replace(scope, lasting=True, has_here=scope.holder not in ("rule", "spell"))
    return tuple(_statement(clause, tests, replace(scope)) for clause in clauses)


def _statement(clause: Clause, tests: Sequence[Node], scope: Scope) -> Lasting:
    core = clause.core
    name = {"setting": "set"}.get(core.name, "change_rule" if clause.rule else core.name)
    if scope.holder == "spell" and name not in _ON_SPELLS:
        reason = 'a spell is never in play, so nothing on it lasts. Write "give … this round".'
        if core.name in FOR_A_WHILE:
            reason = 'a spell is never in play, so nothing on it lasts. Add "this round".'
        raise scope.refusal(clause.node, reason)
    if name in _ON_SPELLS and tests:
        raise scope.refusal(
            tests[0], f'"{scope.text(core.first)}" takes no further condition. Take this one away.'
        )
    _check_players(clause, name, scope)
    if name == "arrives":
        return _arrives(clause, tests, scope)
    is_for_each = core.says("in both rows") or bool(
        clause.players and clause.players.says("each player")
    )
    statement = Lasting(
        name,
        sign=-1 if core.says("-", "no") else 1,
        least=least["NUMBER"].value if (least := core.part("least")) else 0,
        each_player=is_for_each and not scope.speaks_to_both,
    )
    if name in ("change_rule", "no_spells"):
        named = read_who(clause.subject, scope, ON_WALLS, "subject") if clause.subject else None
        if name == "change_rule":
            statement = replace(statement, rule=rule_for(clause, named, scope))
        elif clause.subject and named != scope.this(clause.subject):
            raise scope.refusal(clause.subject, "what follows is about no card. Take this away.")
    elif name == "no_healing":
        if clause.subject:
            raise scope.refusal(clause.subject, "what follows is about no card. Take this away.")
        statement = replace(statement, who=THIS_WALL if scope.has_here else Who("wall"))
    elif name in ("casualty", "bars"):
        statement = _casualty(clause, scope) if name == "casualty" else _bars(clause, scope)
        scope.target, scope.mentioned, scope.has_here = statement.who, (), True
    else:
        who = _subject(clause, tests, scope)
        statement = replace(statement, who=who)
        if clause.stat:
            statement = replace(statement, stat=stat_for(clause, who, scope))
        scope.target, scope.mentioned, scope.has_here = who, (), scope.holder != "spell"
    _check_span(clause, statement, scope)
    if name == "play_only_if":
        return replace(statement, conditions=_test_to_play(core, scope))
    # In the order of the text, since `its` may not follow `the orc`.
    before = _conditions([each for each in tests if each.start < core.start], replace(scope))
    amount = _amount(clause, replace(scope))
    after = _conditions([each for each in tests if each.start > core.start], scope)
    in_order = sorted((*before, *after), key=lambda each: each.amount.source == "against")
    return _checked(replace(statement, amount=amount, conditions=tuple(in_order)), clause, scope)


def _casualty(clause: Clause, scope: Scope) -> Lasting:
    core = clause.core
    who = read_who(core["who"], replace(scope, lasting=False), ("character",), "subject")
    is_plain = who in (Who("character", who.pick, place=each) for each in ("walls", "here"))
    if clause.subject or who.pick not in _CASUALTIES or not is_plain:
        reason = 'write "the casualty here is the strongest character", "weakest" or "a random".'
        raise scope.refusal(clause.node, reason)
    if core.says("the casualty here is"):
        scope.need_here(core)
    elif scope.holder in ("character", "orc") and who.place != "here":
        raise scope.two_readings(core, '"the casualty here is"', "every wall's, as a house rule")
    return Lasting(_CASUALTIES[who.pick], THIS_WALL if scope.has_here else Who("wall"))


def _arrives(clause: Clause, tests: Sequence[Node], scope: Scope) -> Lasting:
    is_own = scope.holder == "orc" and (
        clause.subject is None
        or read_who(clause.subject, scope, ON_WALLS, "subject").pick == "this"
    )
    if tests or not is_own:
        raise scope.refusal(
            clause.node, "only an orc says this, of itself. Put it there, with no condition."
        )
    named = clause.core["who"]
    who = read_who(named, replace(scope, lasting=False, has_here=False), ("wall",), "subject")
    if who.pick in ("up_to", "any_number") or (who.number, who.place, who.rows) != (
        1,
        "walls",
        "usual",
    ):
        raise scope.refusal(named, 'write such as "an end wall", or "the wall with the most …".')
    who = replace(who, pick="each") if who.pick == "some" else who
    says_nothing = who in (Who("wall"), Who("wall", holding=Who("orc"), empty=True))
    if says_nothing or (who.holding and who.holding.sort == "orc" and not who.empty):
        raise scope.refusal(
            named, 'it picks among the walls with no orc. Write such as "an end wall".'
        )
    return Lasting("arrives", who)


def _bars(clause: Clause, scope: Scope) -> Lasting:
    core, subject = clause.core, clause.subject
    if subject is None or subject.part("short"):
        raise scope.refusal(clause.node, 'for this card itself, write "play only if".')
    cards = read_group(subject, replace(scope), ("character",), "subject")
    is_printed = all(each.stat in ("strength", "defence") for each in cards.filters)
    if not is_printed or cards != Who("character", labels=cards.labels, filters=cards.filters):
        raise scope.refusal(subject, "name these by race, tag, name or printed strength only.")
    if named := core.part("who"):
        return Lasting("bars", read_group(named, scope, ("wall",), "subject"), cards=cards)
    if not core.says("here"):
        raise scope.refusal(core, 'say where: "here", or "to a wall" for all of them.')
    scope.need_here(core)
    return Lasting("bars", THIS_WALL, cards=cards)


def _checked(statement: Lasting, clause: Clause, scope: Scope) -> Lasting:
    """What is counted or tested for one player holds in that player's row."""
    who, parts = statement.who, parts_of(statement)
    reads_now = any(isinstance(p, Amount | Filter) and p.stat == "current attack" for p in parts)
    if reads_now and who and (who.sort == "orc" or statement.statement in SILENCING):
        reason = 'such a statement cannot depend on a current attack. Write just "attack".'
        raise scope.refusal(clause.node, reason)
    players = clause.players
    if players and players.says("each player") and scope.speaks_to_both and says_your(statement):
        own = 'by their own cards: take "each player" away'
        raise scope.two_readings(players, own, 'by the whole table\'s: take "your" away')
    if who and who.pick not in SHORT and who.rows == "usual" and says_your(statement):
        return replace(statement, who=replace(who, rows="own"))
    return statement


def _conditions(tests: Sequence[Node], scope: Scope) -> list[Condition]:
    return [each for test in tests for each in read_conditions(test, scope)]


def _check_players(clause: Clause, name: str, scope: Scope) -> None:
    if clause.players is None:
        return
    if name != "change_rule":
        raise scope.refusal(
            clause.node,
            'this is about cards, and not about a player. Say which, as in "each character".',
        )
    is_shared = clause.rule in ("orcs_per_round", "casualties_here") and scope.holder != "rule"
    if clause.players.says("your partner") or (is_shared and not clause.players.says("you")):
        reason = (
            "a lasting change is for this row's player. Take this away, or for the "
            'draw, hand limit or moves of both, write "each player has".'
        )
        raise scope.refusal(clause.players, reason)


def _check_span(clause: Clause, statement: Lasting, scope: Scope) -> None:
    for until in clause.core.parts("until"):
        if until.says("in this battle") or statement.statement == "prevents":
            raise scope.refusal(
                until,
                "a lasting statement holds for as long as it is in play. Take this away, "
                "or begin with a moment.",
            )
    if clause.until and not statement.rule and clause.until.says("each round"):
        growing = '"At the start of the round: give …"'
        raise scope.two_readings(clause.until, growing, 'a steady change: leave out "each round"')
    is_steady = statement.who in (None, Who("character", "this"), Who("orc", "this"))
    is_played = scope.holder in ("character", "orc")
    differs = not is_steady or statement.rule or clause.core.part("scale")
    if clause.until and clause.until.says("permanently") and is_played and differs:
        once = 'once, as this is played: write "give"'
        raise scope.two_readings(clause.until, once, 'while this is in play: write "has"')


def _subject(clause: Clause, tests: Sequence[Node], scope: Scope) -> Who:
    name, number_of = clause.core.name, clause.core.part("number_of")
    sorts = _FITS.get(name) or sorts_for(clause, scope)
    node = number_of.part("who") if number_of else clause.subject
    if number_of and clause.subject:
        raise scope.refusal(clause.subject, "say only once whom this is about.")
    if name == "prevents" and (node is None or scope.text(node).casefold() == "this"):
        scope.need_here(clause.node)
        return THIS_WALL
    says_it = node.part("short") and not node["short"].says("this") if node else number_of
    if says_it:  # As in "While this is alone, it has +2 defence".
        _conditions([each for each in tests if each.start < clause.node.start], scope)
    if node:
        who = read_who(node, scope, sorts, "subject")
    else:
        who = read_it(number_of, scope, sorts) if number_of else scope.this(clause.node)
    if who.sort not in sorts and not clause.stat:
        fits = " or ".join(map(a, sorts))
        raise scope.refusal(
            clause.node,
            f"this can be said only of {fits}, not {a(who.sort)}. Say whom it is "
            "about, or put it on such a card.",
        )
    if who.pick in CHOSEN:
        raise scope.refusal(
            node or clause.node, 'nothing is chosen for a lasting statement. Write "each".'
        )
    if who.place in PILES:
        raise scope.refusal(
            node or clause.node,
            "a lasting statement is about cards on the walls. Take the place away.",
        )
    if name in _ONLY_ITS_OWN and who.pick != "this":
        raise scope.refusal(
            clause.node,
            "a card can have this itself, but cannot grant it to others. Put it on "
            "each of those cards.",
        )
    return who


def _amount(clause: Clause, scope: Scope) -> Amount | None:
    core = clause.core
    if core.name == "change":
        return change_in(clause, scope)[1]
    if core.name == "prevents":
        return unless_all(core, scope)
    if core.name == "setting":
        if clause.stat == "base" and "counts as" in scope.text(core).casefold():
            ignored = 'nothing of it counts: "this wall adds no defence"'
            raise scope.two_readings(core, ignored, 'changes are still added: write "is"')
        return read_setting(core, scope)
    if core.says("once", "twice"):
        return Amount(1 + core.says("twice"))
    number = core.part("NUMBER", "count")
    return Amount(whole(number, scope)) if number else None


def _test_to_play(core: Node, scope: Scope) -> tuple[Condition, ...]:
    conditions = read_conditions(core, replace(scope, target=None))
    for part in parts_of(conditions):
        is_own = isinstance(part, Who) and part.pick == "this"
        is_on_a_piece = isinstance(part, Filter) or (isinstance(part, Amount) and not part.supply)
        if is_own or (is_on_a_piece and part.stat == "counters"):
            reason = (
                "this is tested before the card is played, and cannot read it or any "
                "counters but a supply's. Test morale, the round or other cards."
            )
            raise scope.refusal(core["conditions"], reason)
        if isinstance(part, Amount) and part.source == "company":
            raise scope.refusal(core["conditions"], 'write "there is no character here".')
    return conditions
