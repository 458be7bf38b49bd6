"""The compiled rules, for a game that Python steps, and for playing such a game out."""

from typing import TypedDict

from numba import boolean, int64

from sims.kernel import copy_record, entry, kernel, outlined, type_of
from sims.long_live_the_queen.bots.guess import guess
from sims.long_live_the_queen.play.loop import _DICE, Choose, Run, draw_master, reset_seat
from sims.long_live_the_queen.rules.actions import (
    ACT,
    ACTIONS,
    CHOOSE_MASTER,
    OVER,
    PASS,
    PLACE,
    ROLL,
)
from sims.long_live_the_queen.rules.dice import dice
from sims.long_live_the_queen.rules.packing import has
from sims.long_live_the_queen.rules.phases import set_up, step
from sims.long_live_the_queen.rules.records import NOBODY, Hidden, View, fill_view
from sims.long_live_the_queen.rules.seats import POLICY, Seat
from sims.rng import Rng, stream_key

BEGIN = -1
"""In place of an action: set the game up."""
_GUESSES = 5
"""The random stream after those of `loop`."""


class Stepped(TypedDict):
    run: Run
    view: View
    hidden: Hidden
    rng: Rng


@outlined
def _step(game: Stepped, action: int) -> None:
    """A roll needs no action, since the dice are the game's own."""
    run, view = game["run"], game["view"]
    if view["phase"] == ROLL:
        action = dice(stream_key(run["seed"], run["number"], _DICE), view["turn"])
    step(view, game["hidden"], run["rules"], action)
    fill_view(view, game["hidden"])


@entry(boolean(type_of(Stepped), type_of(Seat)[::1], int64), vectorize=False)
def advance(game: Stepped, seats: list[Seat], action: int) -> bool:
    """Take one step, which must be legal. True if the game goes on."""
    run, view, hidden = game["run"], game["view"], game["hidden"]
    if action == BEGIN:
        for seat in range(2):
            reset_seat(run, seats[seat], seat)
            draw_master(run, hidden, seat)
        set_up(view, hidden, run["number"] & 1)
        fill_view(view, hidden)
    else:
        _step(game, action)
    return view["phase"] != OVER


@kernel
def _imagine(game: Stepped, viewer: int) -> None:
    """Replace all that the viewer does not know."""
    run, view, hidden = game["run"], game["view"], game["hidden"]
    seat, is_set_up = view["seat"], view["phase"] in (CHOOSE_MASTER, PLACE)
    if is_set_up:
        hidden["starter"] = run["number"] & 1
    if is_set_up and seat == 0:  # The other row is still to be laid.
        draw_master(run, hidden, 1)
    else:
        game["rng"]["state"] = stream_key(run["seed"], run["number"], _GUESSES)
        view["seat"] = viewer
        fill_view(view, hidden)
        guess(hidden, view, game["rng"])
        view["seat"] = seat
    fill_view(view, hidden)


@entry(
    int64(type_of(Stepped), type_of(Stepped), type_of(Seat)[::1], POLICY, POLICY, int64, int64),
    vectorize=False,
)
def play_out(
    start: Stepped,
    game: Stepped,
    seats: list[Seat],
    first: Choose,
    second: Choose,
    viewer: int,
    games: int,
) -> int:
    """Seat 0's wins from `start`, played in `game`; or -1 if a policy chose an illegal action.

    With `NOBODY` as the viewer, the tiles are the real ones, and only the dice are new.
    """
    run, view, wins = game["run"], game["view"], 0
    for number in range(games):
        copy_record(game, start)
        run["seed"], run["number"] = -1, number  # No study's seed.
        for each in range(2):
            reset_seat(run, seats[each], each)
        if viewer != NOBODY:
            _imagine(game, viewer)
        while view["phase"] != OVER:
            run["action"] = PASS
            if view["phase"] > ACT:
                seat, legal = seats[view["seat"]], view["legal"]
                choose = second if view["seat"] else first
                action = choose(view, seat["rules"], seat["weights"], seat["scratch"], seat["rng"])
                run["action"] = action
                if not (0 <= action < ACTIONS and has(legal, action)):
                    return -1
            _step(game, run["action"])
        wins += view["winner"] == 0
    return wins
