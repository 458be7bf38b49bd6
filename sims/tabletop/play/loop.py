"""The loop over games. It is compiled once for every game file, whose rules it is handed."""

from typing import Any, TypedDict

from numba import int64, types

from sims.engine import WEIGHTS
from sims.kernel import entry, kernel, type_of
from sims.learning.log import Log, cut, end_position, finish, note
from sims.learning.network import network_of
from sims.tabletop.bots.search import Desk, Node, ask, choose, copy_table, score, worth
from sims.tabletop.bots.sight import describe
from sims.tabletop.rules import words as w
from sims.tabletop.rules.luck import derive
from sims.tabletop.rules.operations import Words, begin, below, choice_key, imagine
from sims.tabletop.translate.runtime import RULES, Rules, words_at

PLAY, SURVEY, PRACTISE, PLAY_OUT, CHOOSE = range(5)
"""The games of a study; random ones, noting each word's extremes; self-play; guesses at how the
game on the starting table goes on; or only the next move of that one."""

# What is kept of each game.
WINNERS, LENGTH, SCORE, OUTCOME_SIZE = range(4)


class Run(TypedDict):
    task: int
    seed: int
    first: int
    game: int
    """The one that is being played."""
    start: int
    """The address of the table that each game starts from."""
    is_changed: int
    max_moves: int
    length_at: int
    score_at: int
    """0 for a game that keeps no score."""
    score_step: int
    viewer: int
    exploring: float
    choices: int
    """Made so far, between two moves or more."""
    notes: int
    """The address for a survey's lowest and highest words, in pairs."""


@kernel
def _note_extremes(t: Words, notes: Words) -> None:
    for at in range(t[w.CARDS_END]):
        notes[2 * at], notes[2 * at + 1] = min(notes[2 * at], t[at]), max(notes[2 * at + 1], t[at])


@kernel
def _note_position(t: Words, viewer: int, desk: Desk, log: Log) -> None:
    inputs = words_at(desk["inputs"])
    for at in range(describe(t, viewer, words_at(desk["plan"]), inputs)):
        note(log, inputs[at])
    end_position(log, False)


@kernel
def _start(rules: Rules, run: Run, desk: Desk) -> None:
    t = words_at(desk["real"])
    copy_table(t, words_at(run["start"]))
    if run["task"] == PLAY_OUT:
        key = derive(choice_key(t), run["game"])
        if run["viewer"] != w.NOBODY:
            imagine(t, run["viewer"], key)
        t[w.KEY], t[w.IMAGINED], t[w.FRACTION] = key, 1, key & (w.ONE - 1)
    elif run["task"] != CHOOSE:
        begin(t, run["seed"], run["game"], run["is_changed"])
        ask(rules, desk["real"], w.SET_UP)


@entry(
    types.none(
        *(types.FunctionType(RULES), type_of(Run), type_of(Desk), type_of(Node)[::1]),
        *(type_of(WEIGHTS)[::1], int64[:, ::1], types.uint8[:, ::1], int64[::1], type_of(Log)),
    ),
    vectorize=False,
)
def play(
    rules: Rules,
    run: Run,
    desk: Desk,
    nodes: Any,
    bots: Any,
    outcomes: Any,
    played: Any,
    chosen: Any,
    log: Log,
) -> None:
    """`bots` are our side's and the others'. For each game, `played` gets the kinds of card that
    our side's moves named; `chosen` gets the index of each move, as far as it has room."""
    t, task = words_at(desk["real"]), run["task"]
    for index in range(len(outcomes)):
        run["game"] = run["first"] + index
        _start(rules, run, desk)
        # Self-play is written down as one seat sees it: each in turn, on our side and off it.
        viewer, step = run["game"] // t[w.PLAYERS] % t[w.PLAYERS], 0
        while t[w.WINNERS] == w.GOING_ON and t[w.STEP] < run["max_moves"]:
            count, is_ours = ask(rules, desk["real"], w.LIST_MOVES), t[w.OUR_SIDE] >> t[w.TURN] & 1
            bot, move = bots[1 - is_ours], 0
            if task == PRACTISE:
                _note_position(t, viewer, desk, log)
            elif task == SURVEY:
                _note_extremes(t, words_at(run["notes"]))
            if count > 1:
                run["choices"] += 1
                key = choice_key(t)
                if bot["values"][0] >= 1:
                    move = below(key, count)
                else:
                    move = choose(rules, desk, nodes, count, bot["values"], network_of(bot))
                if task == PRACTISE and below(derive(key, 3), 1 << 20) < run["exploring"] * (
                    1 << 20
                ):
                    is_own = t[w.TURN] == viewer
                    cut(log, desk["value"] if is_own else worth(t, viewer, desk, network_of(bot)))
                    move = below(key, count)
            if step < len(chosen):
                chosen[step], step = move, step + 1
            if task == CHOOSE:
                return
            for slot in range(w.MOVE_SIZE):
                t[w.MOVE + slot] = t[t[w.MOVES_AT] + move * w.MOVE_SIZE + slot]
            if is_ours and t[w.MOVE + 1] > 0:
                played[index, t[t[w.MOVE + 1] + w.KIND]] = 1
            ask(rules, desk["real"], w.MAKE_MOVE)
        if task == PRACTISE:
            finish(
                log,
                score(t, viewer) if t[w.WINNERS] != w.GOING_ON else (1 - t[w.TEAM]) / t[w.PLAYERS],
            )
        outcomes[index, WINNERS], outcomes[index, LENGTH] = t[w.WINNERS], t[run["length_at"]]
        if run["score_at"]:
            outcomes[index, SCORE] = t[
                run["score_at"] + run["game"] % t[w.PLAYERS] * run["score_step"]
            ]
