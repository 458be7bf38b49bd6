"""The tiles' abilities.

An ability is used `amount` times. Each use either happens at once or puts a question to its
owner, which `answer` carries out. One that cannot be done asks nothing, and so ends.
"""

from sims.compiling.bits import lowest_bit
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
    CALLED,
    FACE_UP,
    colours_in,
    either,
    marked,
    only,
    token,
)
from sims.long_live_the_queen.rules.records import (
    Game,
    Hidden,
    Rules,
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
    ENTERTAINER,
    GAMBLER,
    NOBLE,
    PILOT,
    PRINCESS,
    SCHEMER,
    SNIPER,
    SPY,
    THRONE,
)


@kernel
def ask(game: Game, phase: int, legal: int) -> None:
    game["phase"] = phase
    game["legal"] = legal


@kernel
def use_ability(game: Game, hidden: Hidden, rules: Rules) -> None:
    seat, ability = game["seat"], game["tile"]
    opponent = other(seat)
    if ability == SNIPER:
        turn_down(game, hidden, rules, opponent, only(mirrored(standing_at(game, seat))))
    elif ability == ASSASSIN:
        turn_down(game, hidden, rules, opponent, only(standing_at(game, seat)))
    elif ability == SCHEMER:
        ask(game, REMOVE, colours_in(tokens_of(game, opponent)))
    elif ability == NOBLE:
        ask(game, GAIN, colours_in(supply(game, rules)))
    elif ability == GAMBLER:
        ask(game, STEAL, colours_in(tokens_of(game, opponent)))
    elif ability == PRINCESS:
        dismiss(game, hidden, rules, seat)
    elif ability == PILOT:
        ask(game, SWAP_OWN, SWAP_OR_PASS)
    elif ability == ENTERTAINER:
        ask(
            game, GIVE, either(tokens_of(game, opponent) != 0, colours_in(tokens_of(game, seat)), 0)
        )
    elif ability == SPY:
        ask(game, SWAP_THEIRS, SWAP_OR_PASS)


@kernel
def answer(game: Game, hidden: Hidden, action: int) -> None:
    """Carry out the owner's choice. Only a gift leads to a further question in the same use."""
    seat, phase = game["seat"], game["phase"]
    opponent = other(seat)
    if phase == GIVE:
        ask(game, TAKE, colours_in(tokens_of(game, opponent)))
        hand_over(game, seat, token(action))
        return
    game["left"] -= 1
    if phase == REMOVE:
        add_tokens(game, opponent, -token(action))
    elif phase == GAIN:
        add_tokens(game, seat, token(action))
    elif phase == TURN_DOWN:
        unmark(game, seat, FACE_UP, only(action))
    elif phase == SWAP_OWN:
        swap_or_stop(game, hidden, seat, action)
    elif phase == SWAP_THEIRS:
        swap_or_stop(game, hidden, opponent, action)
    elif (phase == STEAL) | (phase == TAKE):
        hand_over(game, opponent, token(action))


@kernel
def standing_at(game: Game, seat: int) -> int:
    """Where the acting tile stands now: a swap may have moved it since the roll."""
    return lowest_bit(marked(marks_of(game, seat), CALLED))


@kernel
def mirrored(position: int) -> int:
    return 2 * THRONE - position


@kernel
def exposed(game: Game, hidden: Hidden, rules: Rules, seat: int) -> int:
    """The tiles that can be turned face down: those that are up, and not next to the Guard."""
    return face_up(game, seat) & ~guarded(rules, seat, tiles_of(hidden, seat), marks_of(game, seat))


@kernel
def turn_down(game: Game, hidden: Hidden, rules: Rules, seat: int, target: int) -> None:
    unmark(game, seat, FACE_UP, target & exposed(game, hidden, rules, seat))


@kernel
def dismiss(game: Game, hidden: Hidden, rules: Rules, seat: int) -> None:
    """The Princess turns one of her own tiles face down."""
    herself = princess_of(hidden, seat)
    others = exposed(game, hidden, rules, seat) & ~herself
    ask(game, TURN_DOWN, others)
    if rules["princess_self_flip"] and not others:
        turn_down(game, hidden, rules, seat, herself)


@kernel
def swap_or_stop(game: Game, hidden: Hidden, row: int, action: int) -> None:
    rearrange(game, hidden, row, action)
    game["left"] = either(action == PASS, 0, game["left"])
