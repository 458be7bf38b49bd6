"""Reads one action into a step. Each has a line of the same name in the grammar."""

from collections.abc import Callable
from dataclasses import replace

from sims.fantasy_defense.abilities.meaning.amounts import check_cap, read_amount, stat_in
from sims.fantasy_defense.abilities.meaning.filters import counter_name, whole
from sims.fantasy_defense.abilities.meaning.moving import (
    deploy,
    from_a_named_place,
    from_pile,
    move,
    on_walls,
    swap,
    tuck,
)
from sims.fantasy_defense.abilities.meaning.pronouns import read_it, read_supply
from sims.fantasy_defense.abilities.meaning.scope import (
    EACH_ROUND,
    ON_WALLS,
    RANKED,
    SHORT,
    THE_ORC,
    THIS_WALL,
    Scope,
)
from sims.fantasy_defense.abilities.meaning.who import read_who, wall_at, without
from sims.fantasy_defense.abilities.parts import PILES
from sims.fantasy_defense.abilities.released import step_of
from sims.fantasy_defense.abilities.syntax.parser import Node
from sims.fantasy_defense.abilities.tree import Amount, Sort, Step, Who


def read_action(node: Node, scope: Scope) -> Step:
    for until in node.parts("until"):
        if until.says("each round"):
            raise scope.two_readings(until, *EACH_ROUND)
        if node.name != "prevent" or not until.says("this round"):
            hint = " Take this away, or begin with a moment."
            hint += ' For the draw that ends a round, write "+1 draw".' * (node.name == "draw")
            raise scope.refusal(until, f"this action happens at once, and does not last.{hint}")
    if node.says("instead") and not scope.is_falling:
        raise scope.refusal(
            node, '"instead" goes only with "When … would fall:". Begin so, or take it away.'
        )
    return ACTIONS[node.name](node, scope)


def _by_amount(node: Node, scope: Scope) -> Step:
    """`look at the next orc` and `the top card` need no number."""
    needs_none = node.name in ("mill", "look", "reorder", "arrange") or node.says("another orc")
    last = next(each for each in reversed(node.children) if each.is_phrase or each.name == "count")
    is_single = needs_none and not scope.text(_noun(node) or last).casefold().endswith("s")
    if node.name == "gain_morale":
        check_cap(node, scope, 'morale: begin with "if morale is N or less,"')
    amount = read_amount(node, scope, blank=1 if is_single else -1)
    return Step(node.name, amount=amount, spares_bosses=node.says("except bosses"))


def _noun(node: Node) -> Node | None:
    return next((each for each in node.children if each.name in ("card", "orc")), None)


def _dig(node: Node, scope: Scope) -> Step:
    rest, named = node.part("rest"), node["keep"].part("who")
    discards_rest = bool(rest and rest.says("and discard the rest"))
    is_one = not scope.text(_noun(node) or node).casefold().endswith("s")
    amount = read_amount(node, scope, blank=1 if is_one else -1)
    step = Step("dig", amount=amount, discards_rest=discards_rest)
    if named is None:
        return replace(step, keep=whole(node["keep"]["count"], scope))
    who = read_who(named, replace(scope), ("character",))
    is_printed = all(each.stat in ("strength", "defence") for each in who.filters)
    if (
        who.pick not in ("some", "each")
        or named.part("place", "top")
        or who.other
        or not is_printed
    ):
        raise scope.refusal(named, 'write how many or which, as in "keep 1" or "keep each dwarf".')
    kept = replace(who, number=1, place="deck", rows="usual")
    is_any = kept == Who("character", "some", place="deck")
    return replace(step, keep=who.number * (who.pick == "some"), kept=None if is_any else kept)


def _discard(node: Node, scope: Scope) -> Step:
    named = node.part("who")
    if named is None:
        return Step("discard", Who("character", place="hand"))
    quantity, amount = named.part("quantity"), None
    count = quantity.part("count") if quantity else None
    if node.part("scale", "cap") or (count and count.part("DIE")):
        if named.part("short", "top") or (quantity and not count):
            raise scope.refusal(named, 'give a plain number of cards, as in "a card for each orc".')
        amount = read_amount(node, scope, count)
        one = Node("count", named.start, named.start, (Node("a", 0, 0, is_phrase=True),))
        rest = without(named, quantity).children
        named = replace(named, children=(replace(one, name="quantity", children=(one,)), *rest))
    who = read_who(named, scope, ("character",))
    is_on_a_wall = who.place not in (*PILES, "walls") or (who.pick == "this" and not scope.done)
    if is_on_a_wall and amount is None:  # From a wall, it can only mean this.
        scope.done |= {"discard from a wall"}
        return Step("destroy", who)
    if who.pick in SHORT or (named.part("place") and who.place not in ("hand", "under", "walls")):
        raise scope.refusal(named, f"cards are discarded from the hand. {_not_in_hand(who, scope)}")
    who = replace(from_pile(who, named, scope, "hand", ("hand", "under")), rows="usual")
    if amount and amount.source == "fixed":
        return Step("discard", replace(who, number=amount.number))
    return Step("discard", who, amount=amount)


def _not_in_hand(who: Who, scope: Scope) -> str:
    if who.place == "deck":
        return 'From the deck, write "discard the top card of the deck".'
    if who.place == "discards":
        return "These are in the discards already. Take the place away."
    if who.pick in SHORT and "return" in scope.done:
        return 'Once a card is there, it cannot be named: write "discard a card".'
    return 'On a wall, write "destroy".'


def _destroy(node: Node, scope: Scope) -> Step:
    who = on_walls(node["who"], scope, _with_hint(node, scope, "character", "orc", "kill"))
    return Step("destroy", who)


def _kill(node: Node, scope: Scope) -> Step:
    who = on_walls(node["who"], scope, _with_hint(node, scope, "orc", "character", "destroy"))
    return Step("kill", who)


def _with_hint(node: Node, scope: Scope, sort: Sort, other: Sort, verb: str) -> tuple[Sort]:
    """Killing a character and destroying an orc are easy slips."""
    if (
        any(
            kind.says({"character": "card"}.get(other, other)) for kind in node["who"].parts("kind")
        )
        and len(node["who"].parts("kind")) == 1
    ):
        raise scope.refusal(node, f'this is only for {sort}s. For {other}s, write "{verb}".')
    return (sort,)


def _return(node: Node, scope: Scope) -> Step:
    who = read_who(node["who"], scope, ("character",))
    if who.place == "hand":
        raise scope.refusal(
            node["who"],
            'these cards are in the hand already. Say where they come from, as in "in '
            'the discards".',
        )
    return Step("return", who)


def _put(node: Node, scope: Scope) -> Step:
    return Step(node.name, read_who(node["who"], scope, ("character",)))


def _shuffle_in(node: Node, scope: Scope) -> Step:
    if not node.part("who"):
        pile = Who("character", place="hand" if node.says("your hand") else "discards")
        is_for_one = scope.holder == "rule" and scope.is_in_a_row and not scope.leader
        return Step(node.name, replace(pile, rows="own") if is_for_one else pile)
    step = _put(node, scope)
    if step.who and step.who.place == "deck":
        raise scope.refusal(
            node["who"],
            'these cards are in the deck already. Say where they come from, as in "in '
            'the discards".',
        )
    return step


def _ready(node: Node, scope: Scope) -> Step:
    named = node.part("who")
    who = read_who(named, scope, ("spell",)) if named else Who("spell", "some")
    who = replace(who, place="walls")  # It is a spent one, whether that is said or not.
    if who.pick == "this" and not scope.is_later:
        raise scope.refusal(
            node,
            'a spell that readies spells is never readied itself. Write "ready a '
            'spell", or begin with a moment.',
        )
    is_own = scope.leader == "each player may" and who.pick not in SHORT
    return Step("ready", replace(who, rows="own") if is_own else who)


def _spend(node: Node, scope: Scope) -> Step:
    who = read_who(node["who"], scope, ("spell",), hint=' For a character, write "discard".')
    if who.pick in SHORT or who.place in PILES:
        raise scope.refusal(node, 'a spell that was cast is spent already. Write "a spell".')
    return Step("spend", replace(who, rows="usual"))


def _cast(node: Node, scope: Scope) -> Step:
    if not scope.is_later or scope.done:
        example = "Before battle: you may cast this to prevent all damage"
        raise scope.refusal(node, f'this is a spell\'s cost at a moment, as in "{example}".')
    return Step("cast", scope.this(node))


def _pass(node: Node, scope: Scope) -> Step:
    who = read_who(node["who"], scope, ("character",))
    if who.pick in SHORT:
        raise scope.refusal(node, 'only a card in hand is passed, as in "pass a card".')
    who = from_pile(who, node["who"], scope, "hand", ("hand",))
    return Step("pass", replace(who, rows="usual"))


def _revive(node: Node, scope: Scope) -> Step:
    who = read_who(node["who"], scope, ("orc",), "revived")
    if scope.moment == "dies" and scope.is_gone(who):
        return Step("come_back")
    if who.place not in PILES:
        return Step("repel", on_walls(node["who"], scope, ("orc",)))
    if who != Who("orc", "random", who.number, place="discards"):
        raise scope.refusal(node["who"], 'write "a random killed orc", or "2 random killed orcs".')
    return Step("revive", amount=Amount(who.number))


def _sink(node: Node, scope: Scope) -> Step:
    who = on_walls(node["who"], scope, ("orc",))
    return (
        Step("come_back_last")
        if scope.moment == "dies" and scope.is_gone(who)
        else Step("sink", who)
    )


def _save(node: Node, scope: Scope) -> Step:
    named = node.part("who")
    if named:
        who = read_who(named, scope, ("character",))
    else:
        says_this = scope.text(node).casefold().startswith("this")
        who = scope.this(node) if says_this else read_it(node, scope, ("character",))
    if not (scope.is_falling and scope.names_it(who)):
        raise scope.refusal(node, 'write this as in "When this would fall: save it".')
    return Step("save", who)


def _about_a_move(node: Node, scope: Scope) -> Step:
    named = node.part("who")
    who = on_walls(named, scope, ("character",)) if named else read_it(node, scope, ("character",))
    if who.sort != "character":
        raise scope.refusal(node, 'only a character has moves. Name one, as in "a character".')
    return Step(node.name, who)


def _roll(node: Node, scope: Scope) -> Step:
    if scope.leader in ("your partner", "each player"):
        raise scope.refusal(
            node, 'an ability has one roll. Write "each player must roll d6, then".'
        )
    dice, sides = node["DIE"].value
    return Step("roll", amount=Amount(dice, "dice", sides=sides))


def _swap_hands(node: Node, scope: Scope) -> Step:
    if scope.leader and not scope.is_personal:
        raise scope.refusal(node, 'this is for both players already. Write just "swap hands".')
    return Step("swap_hands")


def _fight_again(node: Node, scope: Scope) -> Step:
    if scope.moment != "after_battle":
        raise scope.refusal(node, 'begin with "After battle:".')
    return Step("fight_again")


def _choose(node: Node, scope: Scope) -> Step:
    who = on_walls(node["who"], scope, ON_WALLS)
    if who.pick not in ("some", "random", *RANKED) or who.number != 1 or who.per_wall:
        raise scope.refusal(node, 'this must be one card, as in "choose an orc".')
    if scope.watching:
        raise scope.refusal(
            node,
            '"it" is the card that the moment watches, so nothing could follow. Name '
            'the card in the action, as in "kill an orc".',
        )
    return Step("choose", who)


def _shield(node: Node, scope: Scope) -> Step:
    named = node.part("who")
    return Step("shield", on_walls(named, scope, ("wall", "orc")) if named else THIS_WALL)


def _prevent(node: Node, scope: Scope) -> Step:
    named, scale = node.part("who"), node.part("scale")
    if node.says("there"):
        named = wall_at(next(each for each in node.children if each.name == "there"))
    if scale and not named and not node.says("here"):
        last = _last_phrase(scale)
        if last.name != "here" and scope.text(last).casefold().startswith("at "):
            raise scope.two_readings(
                last, "where the cards are counted", "where damage is prevented"
            )
    amount = unless_all(node, scope)
    return Step("prevent", on_walls(named, scope, ("wall",)) if named else THIS_WALL, amount=amount)


def _last_phrase(node: Node) -> Node:
    return _last_phrase(node.children[-1]) if node.children else node


def unless_all(node: Node, scope: Scope) -> Amount | None:
    if not node.says("all"):
        return read_amount(node, scope)
    if extra := node.part("scale", "cap"):
        raise scope.refusal(extra, '"all" takes no amount. Write a number, or take this away.')
    return None


def _repeat(node: Node, scope: Scope) -> Step:
    who = on_walls(node["who"], scope, ("character",))
    if who.pick == "this":
        raise scope.refusal(
            node, 'a card that repeats is never repeated. Write "another character".'
        )
    return Step("repeat", who)


def _banish(node: Node, scope: Scope) -> Step:
    return Step("banish", from_a_named_place(node["who"], scope, ("character", "orc")))


def _repel(node: Node, scope: Scope) -> Step:
    named = node.part("who")
    return Step("repel", on_walls(named, scope, ("orc",)) if named else THE_ORC)


def _weaken(node: Node, scope: Scope) -> Step:
    number_of = node.part("number_of")
    if number_of is None:
        return Step(node.name, THE_ORC)
    named = number_of.part("who")
    who = on_walls(named, scope, ("orc",)) if named else read_it(number_of, scope, ("orc",))
    if who.sort != "orc" or stat_in(number_of) != "attack":
        raise scope.refusal(
            number_of,
            'this works only on an orc\'s attack. Write "the orc\'s attack", or "give … '
            '-2 defence".',
        )
    return Step(node.name, who)


def _counters(node: Node, scope: Scope) -> Step:
    named, name = node.part("who"), counter_name(node)
    if node.says("gain") and not (
        name and (scope.leader or scope.text(node.first)[-1] not in "sS")
    ):
        raise scope.two_readings(node, '"add … to this"', '"add … to your supply"')
    if node.says("gain") or node.part("supply"):
        if node.name == "add_counters":
            check_cap(
                node, scope, 'the supply: begin with "if your supply has N or fewer counters,"'
            )
        supply = read_supply(node.part("supply") or node.first, scope)
        return Step(node.name, amount=unless_all(node, scope), counter=name, supply=supply)
    if named is None and name:
        raise scope.two_readings(node, '"… from this"', '"… from your supply"')
    if named is None and (node.part("scale") or scope.holder == "spell" or scope.it):
        raise scope.refusal(node, 'say whose, as in "remove a counter from this for each orc".')
    if node.name == "add_counters":
        check_cap(node, scope, 'its counters: begin with "if this has N or fewer counters,"')
    before = replace(scope)
    who = on_walls(named, scope, ON_WALLS) if named else scope.this(node)
    is_own_target = who.pick not in SHORT and who != THIS_WALL and not scope.it
    if is_own_target:  # `its` would be each target's, which only `give` can read.
        before.mentioned, before.it_may_be_this = (), False
    return Step(
        node.name, who, amount=unless_all(node, before if is_own_target else scope), counter=name
    )


def _built_in(node: Node, scope: Scope) -> Step:
    if node.says("restore"):
        return _ready(node, scope)
    number = node.part("NUMBER")
    return step_of(node.first.name, number.value if number else 0)


ACTIONS: dict[str, Callable[[Node, Scope], Step]] = {
    **dict.fromkeys(("draw", "mill", "reveal", "look", "reorder", "arrange"), _by_amount),
    **dict.fromkeys(("gain_morale", "lose_morale"), _by_amount),
    **dict.fromkeys(("put_on_top", "put_under"), _put),
    **dict.fromkeys(("halve", "round_down"), _weaken),
    **dict.fromkeys(("add_counters", "remove_counters"), _counters),
    **dict.fromkeys(("win", "lose", "rescue"), lambda node, scope: Step(node.name)),
    **dict.fromkeys(("extra_move", "spend_move"), _about_a_move),
    "tuck": tuck,
    "sink": _sink,
    "save": _save,
    "roll": _roll,
    "swap_hands": _swap_hands,
    "dig": _dig,
    "discard": _discard,
    "destroy": _destroy,
    "return_": _return,
    "deploy": deploy,
    "ready": _ready,
    "spend": _spend,
    "choose": _choose,
    "cast": _cast,
    "shuffle_in": _shuffle_in,
    "pass_": _pass,
    "revive": _revive,
    "fight_again": _fight_again,
    "move": move,
    "swap": swap,
    "shield": _shield,
    "prevent": _prevent,
    "kill": _kill,
    "repel": _repel,
    "repeat": _repeat,
    "banish": _banish,
    "built_in": _built_in,
}
