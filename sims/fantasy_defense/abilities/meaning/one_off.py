"""Reads an ability that happens at a moment."""

from collections.abc import Sequence
from dataclasses import replace

from sims.fantasy_defense.abilities.meaning.body import IN_PLACE_OF_A_FALL, read_body, read_cost
from sims.fantasy_defense.abilities.meaning.conditions import read_conditions
from sims.fantasy_defense.abilities.meaning.moments import read_moment
from sims.fantasy_defense.abilities.meaning.scope import (
    EACH_ROUND,
    ON_WALLS,
    SHORT,
    THIS_WALL,
    UNTILS,
    Scope,
)
from sims.fantasy_defense.abilities.meaning.who import read_who
from sims.fantasy_defense.abilities.parts import (
    BY_PLAYER,
    happens_in_a_row,
    lacks_a_wall,
    mentions_here,
    parts_of,
    says_your,
    step_uses_here,
    steps_in,
    whos_in,
)
from sims.fantasy_defense.abilities.syntax.parser import Node
from sims.fantasy_defense.abilities.tree import (
    Amount,
    Body,
    Condition,
    Filter,
    Limit,
    OneOff,
    Step,
    Who,
)

_BEFORE_ANY_BATTLE = ("set_up", "round_start", "after_invasion", "action", "before_battles")
_LIMITS: dict[str, Limit] = {
    "once a round": "round",
    "once a game": "game",
    "any number of times": "unlimited",
    "first time each round": "first_in_round",
    "first time only": "first_in_game",
}


def read_one_off(node: Node, moment: Node | None, scope: Scope) -> OneOff:
    if moment and moment.name == "to_play":
        return _price(node, moment, scope)
    ability = _opening(node, moment, scope)
    leading = [test for head in node.parts("head") for test in head.parts("test")]
    conditions = _conditions(leading, scope)
    scope.lacks_a_wall = lacks_a_wall(ability, scope.holder) and not mentions_here(conditions)
    each_player = node["body"].says("each player may", "each player must")
    if each_player and ability.personal:
        raise scope.refusal(node["body"].first, "this is for each player already. Take it away.")
    inside = replace(scope, leader="each player may" if each_player else scope.leader)
    body = read_body(node["body"], inside)
    if trailing := node.parts("test"):
        conditions += _trailing(trailing, body, inside, scope)
    otherwise = node.part("otherwise")
    if otherwise:
        _check_otherwise(otherwise, body, conditions, scope)
    is_chosen_already = ability.moment == "action" and not each_player
    ability = replace(
        ability,
        body=replace(body, optional=False) if is_chosen_already else body,
        conditions=conditions,
        otherwise=read_body(otherwise["body"], replace(scope)) if otherwise else None,
        each_player=each_player,
    )
    _check_whole(ability, node, scope)
    if ability.watched and ability.watched.sort == "wall" and scope.holder not in ("spell", "rule"):
        _check_the_orc(ability, node, scope)
    if scope.is_later:
        _check_later(ability, moment or node, scope)
    if moment is not None:
        _check_who_decides(ability, node["body"], moment, scope)
    elif (
        scope.holder == "rule"
        and not each_player
        and any(s.action in BY_PLAYER and s.players == "you" for s in steps_in(body))
    ):
        both = 'in co-op it is done for both players: "Action: …"'
        raise scope.two_readings(
            node.first, 'each uses it alone: "Action for each player: …"', both
        )
    return ability


def _check_who_decides(ability: OneOff, body: Node, moment: Node, scope: Scope) -> None:
    is_optional = body.says("you may", "each player may") or ability.body.cost
    if ability.moment == "action":
        is_hinted = not scope.text(moment).casefold().startswith("action")
        if is_hinted and not is_optional and scope.holder in ("orc", "rule"):
            raise scope.two_readings(moment, 'a choice: "Action: …"', '"After the invasion: …"')
    elif scope.holder == "rule" and body.says("you may") and not scope.is_in_a_row:
        once = 'once for the table: write "to hand"'
        if "to your hand" in scope.text(body).casefold() and not says_your(ability):
            raise scope.two_readings(body, 'in co-op, "each player may"', once)


def _check_the_orc(ability: OneOff, node: Node, scope: Scope) -> None:
    """A card that watches battles elsewhere has two walls in mind."""
    if any(who.pick == "the_orc" for who in whos_in(ability)):
        raise scope.two_readings(
            node, 'the one that fights: "the orc there"', 'this wall\'s: "each orc here"'
        )


def _price(node: Node, moment: Node, scope: Scope) -> OneOff:
    """`To play this: COST`, as an ability that pays and then deploys the card."""
    body, this = node["body"], Who("character", "this")
    scope.it_may_be_this = True
    if scope.holder != "character" or read_who(moment["who"], scope, ON_WALLS) != this:
        hint = 'Write "To play this:" there, and elsewhere such as "discard a card to …".'
        raise scope.refusal(moment, f"this is for what a character itself costs. {hint}")
    clause = body.first
    if any(head.part("test") for head in node.parts("head")):
        raise scope.refusal(node.first, "a price takes no condition. Take this away.")
    is_alone = len(node.children) == 2 and len(node.first.children) == 2
    if not is_alone or len(body.children) > 1 or len(clause.children) > 1:
        raise scope.refusal(body, 'write one cost and no more, as in "discard a card".')
    is_from_a_supply = clause.first.name == "remove_counters" and clause.first.part("supply")
    if not (
        is_from_a_supply or clause.first.name in ("discard", "destroy", "spend", "lose_morale")
    ):
        prices = '"discard", "destroy", "spend", "lose N morale" or "remove … from your supply"'
        raise scope.refusal(body, f"write {prices} here.")
    cost = read_cost(clause, scope)
    if any(who.pick in SHORT or who.place == "under" for who in whos_in(cost)):
        raise scope.refusal(
            body,
            "this is paid before the card is played, and with other cards. Write such "
            'as "discard a card".',
        )
    cost = replace(cost, who=replace(cost.who, other=False)) if cost.who else cost
    return OneOff("to_play", Body(((Step("deploy", this, THIS_WALL),),), cost=cost), this)


def _check_later(ability: OneOff, moment: Node, scope: Scope) -> None:
    """A spell hears a moment once it is cast, in order to be cast, or in order to be readied."""
    body, this = ability.body, Who("spell", "this")
    casts = body.cost == Step("cast", this)
    readies = body.branches == ((Step("ready", this),),) and not ability.otherwise
    if not ability.armed and not casts and not readies:
        raise scope.refusal(
            moment,
            'a spell is never in play. Begin with "This round," for what follows its casting, or '
            'go on with "you may cast this to" for casting it at this moment.',
        )
    if casts and (ability.armed or ability.each_player or ability.otherwise or not body.optional):
        raise scope.refusal(moment, 'write just "you may cast this to" and what it does.')


def _opening(node: Node, moment: Node | None, scope: Scope) -> OneOff:
    """The moment and the limit. A leading `Once per round,` with no moment is an `Action`."""
    leading = [each for head in node.parts("head") for each in head.parts("limit")]
    limit = _limit([*leading, *node.parts("limit")], scope)
    if moment and (opening := scope.text(moment.first).casefold()).startswith("the first time"):
        if limit:
            raise scope.refusal(moment.first, "an ability can have only one limit. Keep one.")
        limit = "first_in_round" if " round" in opening else "first_in_game"
    if leading and not moment and scope.holder != "spell":
        is_forced = not (
            node["body"].says("you may", "each player may") or node["body"].part("cost")
        )
        if limit == "round" and scope.holder == "rule" and is_forced:
            raise scope.two_readings(leading[0], 'a choice: "Action: …"', EACH_ROUND[0])
        if limit != "round" or scope.holder == "orc":
            played = "revealed" if scope.holder == "orc" else "played"
            raise scope.two_readings(leading[0], '"Action: …"', f'"When {played}: …"')
        ability = OneOff("action", Body(()))
    else:
        name, watched, number = read_moment(moment, node, scope)
        event = moment.part("event") if moment else None
        in_battle = bool(moment and moment.says("in battle", "by itself"))
        instead = bool(event and event.says("would fall"))
        ability = OneOff(
            name, Body(()), watched, number, limit=limit, in_battle=in_battle, instead=instead
        )
        if moment and moment.says("action for each player"):
            ability, scope.leader = replace(ability, personal=True), "each player may"
    for head in node.parts("head"):
        if until := head.part("until"):
            span = UNTILS[until.first.name]
            if not scope.is_later or ability.armed or span in ("battle", "round_after_next"):
                raise scope.refusal(until, "put this after the number that it is about.")
            ability = replace(ability, armed=span)
    scope.moment = "would fall" if ability.instead else ability.moment
    scope.is_in_a_row, scope.in_battle = happens_in_a_row(ability), ability.in_battle
    scope.is_falling, scope.is_personal = ability.instead, ability.personal
    return ability


def _check_whole(ability: OneOff, node: Node, scope: Scope) -> None:
    body = ability.body
    first, steps = (
        body.branches[0][0],
        [step for step in parts_of(ability) if isinstance(step, Step)],
    )
    is_certain = body == Body(body.branches[:1]) and not (ability.conditions or ability.each_player)
    is_certain &= first.players == "you"
    rescues = sum(step.action == "rescue" for step in steps)
    if (rescues or ability.moment == "last_morale") and not (
        is_certain and (rescues, first.action, ability.moment) == (1, "rescue", "last_morale")
    ):
        whole = "When morale would drop to 0: it drops to 1 instead"
        raise scope.refusal(node, f'write "{whole}", with no condition or choice. More may follow.')
    if ability.instead:
        _check_would_fall(ability, node, scope)
    if not scope.has_here and (
        mentions_here(ability.conditions) or any(map(step_uses_here, steps))
    ):
        scope.need_here(node["body"])
    is_cast = scope.holder == "spell" and not scope.is_later
    read = (part.stat for part in parts_of(ability) if isinstance(part, Amount | Filter))
    if (is_cast or ability.moment in _BEFORE_ANY_BATTLE) and {"won", "lost"}.intersection(read):
        reason = (
            'no wall has fought by then. To remember a round, write "When this wall wins: add …".'
        )
        raise scope.refusal(node, reason)
    is_first = ability.limit in ("first_in_round", "first_in_game")
    if is_first and ability.moment == "action":
        raise scope.refusal(node, 'for an Action, write "(once a game)".')
    if any(step.action == "cast" and step is not body.cost for step in steps):
        raise scope.refusal(node, 'write "you may cast this to" and what it does.')
    if ability.limit == "unlimited" and not (ability.moment == "action" and body.cost):
        raise scope.refusal(
            node,
            '"any number of times" is only for an Action with a cost. Take it away, '
            'or begin with "Action: you may … to".',
        )
    for each in filter(None, (body, ability.otherwise)):
        if any(branch[-1].action == "choose" for branch in each.branches):
            raise scope.refusal(
                node, 'say what happens to it, as in "choose an orc, then kill it".'
            )
        if any(branch[-1].action == "roll" for branch in each.branches):
            raise scope.refusal(node, 'say what comes of it, as in "then if the roll is 6, …".')


def _check_would_fall(ability: OneOff, node: Node, scope: Scope) -> None:
    if otherwise := node.part("otherwise"):
        raise scope.refusal(
            otherwise, 'write this as a second "would fall", or as "When … falls:".'
        )
    for first, *_ in ability.body.branches:
        takes_it = first.action in IN_PLACE_OF_A_FALL and scope.names_it(first.who)
        if not takes_it or first.players != "you" or ability.each_player:
            reason = 'begin with "save it", "return it to hand instead" or "put it … instead".'
            raise scope.refusal(node["body"], reason)


def _conditions(tests: Sequence[Node], scope: Scope) -> tuple[Condition, ...]:
    for test in tests:
        if not test.says("if", "from round"):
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
            tests[0], whole, 'for the last alone: write "then if …," before it'
        )
    return conditions


def _check_otherwise(node: Node, body: Body, conditions: Sequence[Condition], scope: Scope) -> None:
    if node["body"].says("each player may", "each player must"):
        raise scope.refusal(
            node["body"].first, 'this cannot follow "otherwise". Turn the test round.'
        )
    if any(step.conditions for step in steps_in(body)):
        raise scope.refusal(node.first, 'after "then if", write another "then if" for the rest.')
    if not (conditions or body.optional or body.cost):
        raise scope.refusal(
            node.first,
            'this needs an "if", a "you may" or a cost before it. Add one, or write "then".',
        )
    if conditions and node.says("if you don't"):
        raise scope.refusal(node.first, 'after an "if", write "otherwise".')


def _limit(limits: Sequence[Node], scope: Scope) -> Limit | None:
    if len(limits) > 1:
        raise scope.refusal(limits[1], "an ability can have only one limit. Keep one.")
    return _LIMITS[limits[0].first.name] if limits else None
