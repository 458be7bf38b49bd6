"""Tells a logged game, as JSON-ready data and in the rulebook's words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from sims.engine import Replay
from sims.long_live_the_queen.play.loop import Moment
from sims.long_live_the_queen.rules import actions
from sims.long_live_the_queen.rules.actions import EXCHANGE, PASS, PHASE_NAMES
from sims.long_live_the_queen.rules.packing import (
    ACTIVATED,
    ASIDE,
    TO_REVEAL,
    count,
    has,
    marked,
    read_tile,
)
from sims.long_live_the_queen.rules.records import (
    NEVER,
    NOBODY,
    Rules,
    ability_of,
    face_up,
    initiative_of,
    other,
    token_of,
)
from sims.long_live_the_queen.sheet.tiles import (
    ASSASSIN,
    BY_TOKENS,
    CENTRE,
    COLOURS,
    NAMES,
    POSITIONS,
    PRINCESS,
    RECRUIT,
    SNIPER,
    WAYS,
)

_WHO = ("Player", "Opponent")
_TOKEN_CHOICES = {
    actions.HEAD_START: "{who} takes a {colour} token for going second.",
    actions.REMOVE: "    It removes one of {whom}'s {colour} tokens.",
    actions.GAIN: "    It gains a {colour} token as well.",
    actions.STEAL: "    It takes a {colour} token from {whom}.",
    actions.GIVE: "    It gives {whom} a {colour} token.",
    actions.TAKE: "    It takes a {colour} token in return.",
}
_SET_UP = (actions.CHOOSE_MASTER, actions.PLACE)


def narrate(moments: Sequence[Moment], rules: Rules) -> Replay:
    played, last = _after_set_up(moments), moments[-1]
    starter = int(last["hidden"]["starter"])
    return Replay(
        {"starter": starter, "seats": [_seat_data(played[0], seat) for seat in range(2)]},
        [_step_data(before, after) for before, after in pairwise(played)],
        _result_data(last),
        [*lines_so_far(moments, rules), "", _ending(last), *_table(last)],
    )


def lines_so_far(moments: Sequence[Moment], rules: Rules) -> Iterator[str]:
    played = _after_set_up(moments)
    if played:
        yield "Player is the policy side. Tiles in brackets are face down."
        yield from _table(played[0])
        yield f"{_WHO[played[0]['hidden']['starter']]} starts."
    for before, after in pairwise(played):
        yield from _tell(before, after, rules)


def _after_set_up(moments: Sequence[Moment]) -> list[Moment]:
    return [moment for moment in moments if moment["view"]["phase"] not in _SET_UP]


def _tile(moment: Moment, seat: int, place: int) -> int:
    return read_tile(moment["hidden"]["tiles"][seat], place)


def _positions(members: int) -> list[int]:
    return [position for position in POSITIONS if has(members, position)]


def _activated(moment: Moment, seat: int) -> int:
    (position,) = _positions(marked(moment["view"]["marks"][seat], ACTIVATED))
    return position


def _tokens(moment: Moment, seat: int) -> dict[str, int]:
    pile = moment["view"]["tokens"][seat]
    return {name: int(count(pile, colour)) for colour, name in enumerate(COLOURS)}


# As data


def _seat_data(moment: Moment, seat: int) -> dict[str, Any]:
    return {
        "master": NAMES[_tile(moment, seat, ASIDE)],
        "row": [NAMES[_tile(moment, seat, position)] for position in POSITIONS],
        "face_up": _positions(face_up(moment["view"], seat)),
        "tokens": _tokens(moment, seat),
    }


def _step_data(before: Moment, after: Moment) -> dict[str, Any]:
    view, action = before["view"], int(after["action"])
    phase = int(view["phase"])
    seat = int(view["roller"] if phase == actions.ROLL else view["seat"])
    detail: dict[str, Any]
    if phase == actions.ACT:
        tile = _tile(before, seat, _activated(before, seat))
        detail = {"tile": NAMES[tile], "ability": NAMES[view["tile"]]}
    elif phase in _TOKEN_CHOICES:
        detail = {"colour": COLOURS[action]}
    elif phase in (actions.ROLL, actions.TURN_DOWN):
        detail = {"position": action}
    elif action == PASS:
        detail = {"pass": True}
    else:
        detail = (
            {"swap": [action, action + 1]} if action < EXCHANGE else {"exchange": action - EXCHANGE}
        )
    return {
        "turn": int(after["view"]["turn"]),
        "seat": seat,
        "kind": PHASE_NAMES[phase],
        **detail,
        "face_up": [_positions(face_up(after["view"], each)) for each in range(2)],
        "tokens": [_tokens(after, each) for each in range(2)],
    }


def _result_data(last: Moment) -> dict[str, Any]:
    view = last["view"]
    finished = bool(view["winner"] != NOBODY)
    return {
        "won": bool(view["winner"] == 0),
        "finished": finished,
        "length": int(view["turn"]),
        "winner": int(view["winner"]) if finished else None,
        "way": WAYS[view["way"]] if finished else None,
        "seats": [_seat_data(last, seat) for seat in range(2)],
    }


# In words


def _name(moment: Moment, seat: int, place: int) -> str:
    return NAMES[_tile(moment, seat, place)].title()


def _named(moment: Moment, seat: int, position: int) -> str:
    return f"{_WHO[seat]}'s {_name(moment, seat, position)} at {position}"


def _table(moment: Moment) -> Iterator[str]:
    yield f"  {'':8}{_WHO[0]:15}{_WHO[1]}"
    for place in (*POSITIONS, ASIDE):
        names = [_name(moment, seat, place) for seat in range(2)]
        ours, theirs = (
            name if has(face_up(moment["view"], seat), place) else f"({name})"
            for seat, name in enumerate(names)
        )
        yield f"  {place or 'Master':>6}  {ours:15}{theirs}"


def _holdings(moment: Moment) -> str:
    piles = (
        ", ".join(f"{n} {name}" for name, n in _tokens(moment, seat).items()) for seat in (0, 1)
    )
    return "; ".join(f"{who} has {pile}" for who, pile in zip(_WHO, piles, strict=True)) + "."


def _tell(before: Moment, after: Moment, rules: Rules) -> Iterator[str]:
    phase, seat, action = before["view"]["phase"], before["view"]["seat"], int(after["action"])
    if phase == actions.ROLL:
        yield from _tell_roll(before, after, rules)
        return
    if phase == actions.ACT:
        yield from _tell_act(before, after, rules)
    elif phase in _TOKEN_CHOICES:
        words = _TOKEN_CHOICES[phase]
        yield words.format(who=_WHO[seat], whom=_WHO[other(seat)], colour=COLOURS[action])
    elif phase == actions.TURN_DOWN:
        yield f"    It turns {_named(before, seat, action)} face down."
    else:
        yield _tell_move(before, action)
    if phase not in (actions.HEAD_START, actions.REPOSITION):
        yield from _tell_aftermath(before, after)


def _tell_roll(before: Moment, after: Moment, rules: Rules) -> Iterator[str]:
    position, roller = int(after["action"]), before["view"]["roller"]
    yield ""
    yield f"Turn {after['view']['turn']}. {_holdings(before)}"
    yield f"  {_WHO[roller]} rolls {position}."
    numbers = []
    for seat in (roller, other(roller)):
        tile, named = _tile(before, seat, position), _named(before, seat, position)
        if not has(face_up(before["view"], seat), position):
            if has(face_up(after["view"], seat), position):
                yield f"  {named} is turned face up."
            continue
        if ability_of(rules, seat, tile) == RECRUIT:
            tile = _tile(before, seat, ASIDE)
            yield f"  {named} shows its master, the {NAMES[tile].title()}."
        numbers.append(initiative_of(rules, seat, tile))
        if numbers[-1] == NEVER:
            yield f"  {named} does not act."
    if rules["ties_cancel"] and len(numbers) == 2 and numbers[0] == numbers[1] != NEVER:
        yield f"  Both tiles have the number {numbers[0]}, so they cancel."


def _tell_act(before: Moment, after: Moment, rules: Rules) -> Iterator[str]:
    seat = before["view"]["seat"]
    tile, position = before["view"]["tile"], _activated(before, seat)
    role = "" if tile == _tile(before, seat, position) else f" as the {NAMES[tile].title()}"
    gained = ""
    for colour, name in enumerate(COLOURS):
        if count(token_of(rules, seat, tile), colour):
            some = _tokens(after, seat) != _tokens(before, seat)
            gained = f" and gains a {name} token" if some else f"; the supply has no {name} token"
    yield f"  {_named(before, seat, position)} acts{role}{gained}."
    ability = ability_of(rules, seat, tile)
    if ability in (SNIPER, ASSASSIN):
        target = position if ability == ASSASSIN else 2 * CENTRE - position
        yield _tell_attack(before, after, other(seat), target)
    elif ability == PRINCESS and not has(face_up(after["view"], seat), position):
        yield "    It has no other tile to turn, and is face down."
    elif after["view"]["phase"] in (actions.ACT, actions.REPOSITION, actions.ROLL, actions.OVER):
        yield "    Its ability can do nothing."


def _tell_attack(before: Moment, after: Moment, seat: int, target: int) -> str:
    named = _named(before, seat, target)
    if not has(face_up(before["view"], seat), target):
        return f"    {named} is already face down."
    if has(face_up(after["view"], seat), target):
        return f"    The Guard protects {named}."
    return f"    It turns {named} face down."


def _tell_move(before: Moment, action: int) -> str:
    phase, seat = before["view"]["phase"], before["view"]["seat"]
    row = other(seat) if phase == actions.SWAP_THEIRS else seat
    subject = f"  {_WHO[seat]}" if phase == actions.REPOSITION else "    It"
    if action == PASS:
        return f"{subject} leaves the row as it is."
    if action >= EXCHANGE:
        position = action - EXCHANGE
        return (
            f"{subject} makes the {_name(before, row, position)} at {position} the master; "
            f"the {_name(before, row, ASIDE)} comes in face down."
        )
    whose = "the" if phase == actions.REPOSITION else f"{_WHO[row]}'s"
    pair = (f"{_name(before, row, position)} at {position}" for position in (action, action + 1))
    return f"{subject} swaps {whose} {' and '.join(pair)}."


def _tell_aftermath(before: Moment, after: Moment) -> Iterator[str]:
    """The tile that lost its action, and those revealed, if this step ended the abilities."""
    if marked(after["view"]["marks"][0], ACTIVATED):
        return
    view = before["view"]
    for seat in range(2):
        name = f"{_WHO[seat]}'s {_name(before, seat, _activated(before, seat))}"
        if marked(view["marks"][seat], TO_REVEAL):
            yield f"  {name} is turned face up."
        elif seat != view["seat"] and view["waiting"]:
            yield f"  {name} is face down now, and does not act."


def _ending(last: Moment) -> str:
    winner, turn = last["view"]["winner"], last["view"]["turn"]
    if winner == NOBODY:
        return f"The game is unfinished after turn {turn}. {_holdings(last)}"
    if last["view"]["way"] == BY_TOKENS:
        return f"{_WHO[winner]} wins by tokens in turn {turn}. {_holdings(last)}"
    return f"{_WHO[winner]} wins in turn {turn}: {_WHO[other(winner)]}'s Princess is face down."
