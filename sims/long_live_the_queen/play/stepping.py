"""The compiled rules, for a game that Python steps, and for playing such a game out."""

from typing import TypedDict

from numba import int64, none

from sims.kernel import copy_record, entry, outlined, type_of
from sims.long_live_the_queen.play.loop import DICE, Choose, Run, draw_master, reset_seat
from sims.long_live_the_queen.rules.actions import ACT, ACTIONS, OVER, PASS, ROLL
from sims.long_live_the_queen.rules.dice import dice
from sims.long_live_the_queen.rules.packing import has
from sims.long_live_the_queen.rules.phases import set_up, step
from sims.long_live_the_queen.rules.records import Hidden, View, fill_view
from sims.long_live_the_queen.rules.seats import POLICY, Seat
from sims.rng import stream_key

BEGIN = -1
"""In place of an action: set the game up."""
IMAGINED = -1
"""The seed of games that are only imagined. No study has it."""


class Stepped(TypedDict):
    run: Run
    view: View
    hidden: Hidden


@outlined
def _step(game: Stepped, action: int) -> None:
    """A roll needs no action, since the dice are the game's own."""
    run, view = game["run"], game["view"]
    if view["phase"] == ROLL:
        action = dice(stream_key(run["seed"], run["number"], DICE), view["turn"])
    step(view, game["hidden"], run["rules"], action)
    fill_view(view, game["hidden"])


@entry(none(type_of(Stepped), type_of(Seat)[::1], int64), vectorize=False)
def advance(game: Stepped, seats: list[Seat], action: int) -> None:
    """Take one step, which must be legal."""
    run, view, hidden = game["run"], game["view"], game["hidden"]
    if action == BEGIN:
        for seat in range(2):
            reset_seat(run, seats[seat], seat)
            draw_master(run, hidden, seat)
        set_up(view, hidden, run["number"] & 1)
        fill_view(view, hidden)
    else:
        _step(game, action)


@entry(
    int64(*[type_of(Stepped)] * 2, type_of(Seat)[::1], POLICY, POLICY, type_of(Hidden)[::1]),
    vectorize=False,
)
def play_out(
    start: Stepped,
    game: Stepped,
    seats: list[Seat],
    first: Choose,
    second: Choose,
    guesses: list[Hidden],
) -> int:
    """Seat 0's wins, in a game for each guess; or -1 if a policy chose an illegal action."""
    run, view, hidden, wins = game["run"], game["view"], game["hidden"], 0
    for number in range(len(guesses)):
        copy_record(game, start)
        copy_record(hidden, guesses[number])
        fill_view(view, hidden)
        run["seed"], run["number"] = IMAGINED, number
        for each in range(2):
            reset_seat(run, seats[each], each)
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
