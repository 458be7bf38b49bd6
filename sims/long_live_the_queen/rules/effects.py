"""The tiles' abilities.

An ability is used `amount` times. Each use either happens at once or puts a question to its
owner, which `answer` carries out. One that cannot be done asks nothing, and so ends.
"""

from sims.compiling.bits import either, lowest_bit
from sims.kernel import kernel
from sims.long_live_the_queen.rules.actions import (
    GAIN,
    GIVE,
    PASS,
    REMOVE,
    STEAL,
    SWAP_OR_PASS,
    SWAP_OWN,
    SWAP_THEIRS,
    TAKE,
    TURN_DOWN,
)
from sims.long_live_the_queen.rules.packing import (
    ACTIVATED,
    FACE_UP,
    colours_in,
    marked,
    only,
    token,
)
from sims.long_live_the_queen.rules.records import (
    Hidden,
    Rules,
    View,
    add_tokens,
    face_up,
    guarded,
    hand_over,
    marks_of,
    other,
    princess_of,
    rearrange,
    supply,
    tiles_of,
    tokens_of,
    unmark,
)
from sims.long_live_the_queen.sheet.tiles import (
    ASSASSIN,
    CENTRE,
    ENTERTAINER,
    GAMBLER,
    NOBLE,
    PILOT,
    PRINCESS,
    SCHEMER,
    SNIPER,
    SPY,
)


@kernel
def ask(view: View, phase: int, legal: int) -> None:
    """Wait for a choice among the set of actions `legal`."""
    view["phase"] = phase
    view["legal"] = legal


@kernel
def use_ability(view: View, hidden: Hidden, rules: Rules) -> None:
    seat, ability = view["seat"], view["tile"]
    opponent = other(seat)
    if ability == SNIPER:
        turn_down(view, hidden, rules, opponent, only(mirrored(activated_position(view, seat))))
    elif ability == ASSASSIN:
        turn_down(view, hidden, rules, opponent, only(activated_position(view, seat)))
    elif ability == SCHEMER:
        ask(view, REMOVE, colours_in(tokens_of(view, opponent)))
    elif ability == NOBLE:
        ask(view, GAIN, colours_in(supply(view, rules)))
    elif ability == GAMBLER:
        ask(view, STEAL, colours_in(tokens_of(view, opponent)))
    elif ability == PRINCESS:
        turn_down_own_tile(view, hidden, rules, seat)
    elif ability == PILOT:
        ask(view, SWAP_OWN, SWAP_OR_PASS)
    elif ability == ENTERTAINER:
        can_trade = tokens_of(view, opponent) != 0
        ask(view, GIVE, either(can_trade, colours_in(tokens_of(view, seat)), 0))
    elif ability == SPY:
        ask(view, SWAP_THEIRS, SWAP_OR_PASS)


@kernel
def answer(view: View, hidden: Hidden, action: int) -> None:
    """Carry out the owner's choice, which completes one use of the ability.

    The Entertainer's trade takes two choices. What it may take is fixed before it gives.
    """
    seat, phase = view["seat"], view["phase"]
    opponent = other(seat)
    if phase == GIVE:
        ask(view, TAKE, colours_in(tokens_of(view, opponent)))
        hand_over(view, seat, token(action))
        return
    view["left"] -= 1
    if phase == REMOVE:
        add_tokens(view, opponent, -token(action))
    elif phase == GAIN:
        add_tokens(view, seat, token(action))
    elif phase == TURN_DOWN:
        unmark(view, seat, FACE_UP, only(action))
    elif phase == SWAP_OWN:
        swap_or_stop(view, hidden, seat, action)
    elif phase == SWAP_THEIRS:
        swap_or_stop(view, hidden, opponent, action)
    elif (phase == STEAL) | (phase == TAKE):
        hand_over(view, opponent, token(action))


@kernel
def activated_position(view: View, seat: int) -> int:
    """Where the acting tile stands now: a swap may have moved it since the roll."""
    return lowest_bit(marked(marks_of(view, seat), ACTIVATED))


@kernel
def mirrored(position: int) -> int:
    """About 7, as the Sniper aims: 2 and 12, 3 and 11, and so on."""
    return 2 * CENTRE - position


@kernel
def can_be_turned_down(view: View, hidden: Hidden, rules: Rules, seat: int) -> int:
    """The tiles that can be turned face down: those that are up, and not next to the Guard."""
    return face_up(view, seat) & ~guarded(rules, seat, tiles_of(hidden, seat), marks_of(view, seat))


@kernel
def turn_down(view: View, hidden: Hidden, rules: Rules, seat: int, target: int) -> None:
    """Turn the tile in the set `target` face down, unless the Guard protects it."""
    unmark(view, seat, FACE_UP, target & can_be_turned_down(view, hidden, rules, seat))


@kernel
def turn_down_own_tile(view: View, hidden: Hidden, rules: Rules, seat: int) -> None:
    """The Princess's ability. She cannot choose herself."""
    herself = princess_of(hidden, seat)
    others = can_be_turned_down(view, hidden, rules, seat) & ~herself
    ask(view, TURN_DOWN, others)
    if rules["princess_self_flip"] and not others:
        turn_down(view, hidden, rules, seat, herself)


@kernel
def swap_or_stop(view: View, hidden: Hidden, row: int, action: int) -> None:
    """Rearrange the row of the seat `row`. A pass gives up any further swaps ("up to twice")."""
    rearrange(view, hidden, row, action)
    view["left"] = either(action == PASS, 0, view["left"])
