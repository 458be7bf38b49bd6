"""Plain facts about each legal action, for `novice` and for users' `score` functions."""

from typing import TypedDict

from sims.kernel import kernel, outlined
from sims.long_live_the_queen.rules.actions import (
    CHOOSE_MASTER,
    EXCHANGE,
    GAIN,
    GIVE,
    HEAD_START,
    PLACE,
    REMOVE,
    STEAL,
    TAKE,
    TURN_DOWN,
    is_about_tokens,
)
from sims.long_live_the_queen.rules.dice import odds
from sims.long_live_the_queen.rules.packing import (
    ASIDE,
    colours_in,
    has,
    shortfall,
    tile_at,
    token,
    with_tile,
)
from sims.long_live_the_queen.rules.queries import (
    Row,
    acting_as,
    firing_position,
    is_guarded,
    is_up,
    princess_in,
    role_at,
    rows_after,
    rows_in,
)
from sims.long_live_the_queen.rules.records import (
    Rules,
    View,
    amount_of,
    lack_of,
    other,
    token_of,
    tokens_of,
)
from sims.long_live_the_queen.sheet.tiles import (
    ASSASSIN,
    FIRST,
    GAMBLER,
    LAST,
    NO_TILE,
    NOBLE,
    SNIPER,
)

FEATURES = {
    "needed": "The tokens that you still need after this option.",
    "opponent_needed": "The tokens that the opponent still needs after it.",
    "lack": "For a choice of colour, the tokens of it that you lack now; else 0.",
    "income": "The needed tokens that your face-up tiles then gain on an average roll.",
    "opponent_income": "The same for the opponent's face-up tiles.",
    "prospects": "Your income if all of your tiles were face up.",
    "danger": "The chance that the next roll makes a tile that you know hit your Princess.",
    "threat": "The chance that the next roll makes one of your tiles hit the opposing Princess.",
    "guarded": "1 if your Princess then stands next to your face-up Guard, else 0.",
    "princess_odds": "The chance that a roll names your Princess's position.",
    "tile": "The tile that is made master, placed or turned down; else NO_TILE.",
    "odds": "The chance that a roll names the position of that tile; else 0.",
}


class Option(TypedDict):
    action: int
    needed: int
    opponent_needed: int
    lack: int
    income: float
    opponent_income: float
    prospects: float
    danger: float
    threat: float
    guarded: int
    princess_odds: float
    tile: int
    odds: float


@outlined
def describe(option: Option, view: View, rules: Rules, action: int) -> None:
    own, theirs = _rows_after(view, action)
    pile, their_pile = _piles_after(view, action)
    option["action"] = action
    option["needed"] = shortfall(pile, rules["tokens_to_win"])
    option["opponent_needed"] = shortfall(their_pile, rules["tokens_to_win"])
    is_colour = is_about_tokens(view["phase"])
    option["lack"] = lack_of(rules, tokens_of(view, own.seat), action) if is_colour else 0
    option["income"], option["prospects"] = _income(rules, own, pile)
    option["opponent_income"] = _income(rules, theirs, their_pile)[0]
    option["danger"] = _chance_of_hit(rules, theirs, own)
    option["threat"] = _chance_of_hit(rules, own, theirs)
    option["guarded"] = is_guarded(rules, own)
    option["princess_odds"] = odds(princess_in(own))
    option["tile"], place = _subject(view, action)
    option["odds"] = odds(place)


@kernel
def _rows_after(view: View, action: int) -> tuple[Row, Row]:
    own, theirs = rows_in(view)
    if is_about_tokens(view["phase"]):
        return own, theirs
    if view["phase"] in (CHOOSE_MASTER, PLACE):
        tile, place = _subject(view, action)
        return Row(own.seat, with_tile(own.tiles, place, tile), own.marks), theirs
    return rows_after(view, action)


@kernel
def _piles_after(view: View, action: int) -> tuple[int, int]:
    phase, moved = view["phase"], token(action & 3)  # Masked, since it may not be a colour.
    pile, their_pile = tokens_of(view, view["seat"]), tokens_of(view, other(view["seat"]))
    if phase in (HEAD_START, GAIN):
        return pile + moved, their_pile
    if phase in (STEAL, TAKE):
        return pile + moved, their_pile - moved
    if phase == GIVE:
        return pile - moved, their_pile + moved
    return pile, their_pile - moved if phase == REMOVE else their_pile


@kernel
def _subject(view: View, action: int) -> tuple[int, int]:
    """The one tile that an action is about, and its place."""
    phase = view["phase"]
    if phase == CHOOSE_MASTER:
        return action, ASIDE
    if phase == PLACE:
        return view["tile"], action
    if phase == TURN_DOWN or action > EXCHANGE:
        return tile_at(view["own_tiles"], action % EXCHANGE), action % EXCHANGE
    return NO_TILE, ASIDE


@outlined
def _income(rules: Rules, row: Row, pile: int) -> tuple[float, float]:
    """From the face-up tiles, and from all. The Noble's and Gambler's tokens count as needed."""
    complete = colours_in(pile, rules["tokens_to_win"])
    now = in_time = 0.0
    for position in range(FIRST, LAST + 1):
        tile = role_at(rules, row, position)
        gained = int(colours_in(token_of(rules, row.seat, tile)) & ~complete != 0)
        gained += amount_of(rules, row.seat, tile) * ((tile == NOBLE) | (tile == GAMBLER))
        now += odds(position) * gained * is_up(row, position)
        in_time += odds(position) * gained
    return now, in_time


@kernel
def _chance_of_hit(rules: Rules, hunters: Row, hunted: Row) -> float:
    princess = princess_in(hunted)
    if is_guarded(rules, hunted):
        return 0.0
    chance = 0.0
    for hunter in (SNIPER, ASSASSIN):
        position = firing_position(hunter, princess)
        if has(acting_as(rules, hunters, hunter), position) and is_up(hunters, position):
            chance += odds(position)
    return chance
