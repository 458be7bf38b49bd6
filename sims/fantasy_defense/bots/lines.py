"""How `expert` finds good ways to play a round, knowing nothing of any card.

A line is the actions from a position up to the first that reveals something, so it is legal
however the decks lie. The search starts from `greedy`'s line. At each step of the best line so
far it tries every other legal action through the engine, and lets `greedy` finish the round.
Positions are merged, so given enough nodes it finds every way that the round can end.
"""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.fantasy_defense.bots.outlook import Prices, fingerprint, looks
from sims.fantasy_defense.bots.plan import NEVER, Plan, forget
from sims.fantasy_defense.bots.tactics import decide
from sims.fantasy_defense.bots.weights import Outlook, Weights
from sims.fantasy_defense.rules.actions import DEPLOY, MOVE, verb_of, wall_of
from sims.fantasy_defense.rules.copying import copy_hidden, copy_view
from sims.fantasy_defense.rules.legal import Actions, list_legal
from sims.fantasy_defense.rules.phases import step
from sims.fantasy_defense.rules.queries import among, has_orc, is_over
from sims.fantasy_defense.rules.records import STRATEGY, WON, Hidden, Rules, View
from sims.fantasy_defense.rules.shuffle import deal
from sims.kernel import kernel, outlined

MAX_LINES = 4096
MAX_LENGTH = 200
"""A longer line is cut short, and the search starts again from there."""
_ROOM = 1 << 17
_REMEMBERED = 1 << 14

# In points of `looks`: how much later the search turns to these.
_QUIET_DELAY, _REPEAT_DELAY = 3.0, 6.0


class Numbers(TypedDict):
    tactics: Weights
    outlook: Outlook
    nodes: float


class Game(TypedDict):
    """An imagined game: the real view, with a deal of the policy's own."""

    view: View
    hidden: Hidden


class Line(TypedDict):
    start: int
    length: int
    ends_mid_round: int
    looks: float
    """`-NEVER` where an earlier line ends in the same position."""
    branched: Annotated[Any, np.int64, 2]
    """The steps at which other actions have been tried: those at an orc, and the quiet ones."""
    promise: float


class Search(TypedDict):
    nodes: int
    """The engine steps taken so far in this game."""
    plan: Plan
    prices: Prices
    salt: int
    count: int
    used: int
    sure_win: int
    root: Game
    branch: Game
    trial: Game
    legal: Actions
    lines: Annotated[Any, Line, MAX_LINES]
    actions: Annotated[Any, np.int32, _ROOM]
    met: Annotated[Any, np.int64, _REMEMBERED]


@outlined
def advance(game: Game, rules: Rules, search: Search, action: int) -> None:
    search["nodes"] += 1
    step(game["view"], game["hidden"], rules, action)


@kernel
def imagine(game: Game, rules: Rules, search: Search, key: int) -> None:
    """Put the cards that the players cannot see in a random order."""
    search["nodes"] += 4
    deal(game["view"], game["hidden"], rules, key, 1)


@kernel
def _known(game: Game) -> tuple[int, int, int]:
    """Changes whenever the players learn something."""
    view, hidden = game["view"], game["hidden"]
    return view["round"], hidden["surprises"], hidden["shuffles"][0] + hidden["shuffles"][1]


@kernel
def copy_game(target: Game, source: Game) -> None:
    copy_view(target["view"], source["view"])
    copy_hidden(target["hidden"], source["hidden"])


@kernel
def _is_new(search: Search, word: int) -> bool:
    """Remembers what fits. The salt keeps out what earlier searches left."""
    word ^= search["salt"]
    slot = word & (_REMEMBERED - 1)
    met, search["met"][slot] = search["met"][slot], word
    return bool(met != word)


@outlined
def _finish_line(rules: Rules, numbers: Numbers, search: Search, length: int) -> None:
    """`trial` has played `length` actions of a new line. Let `greedy` end the round."""
    game, root, plan = search["trial"], search["root"], search["plan"]
    view, line, known = game["view"], search["lines"][search["count"]], _known(root)
    line["start"], line["branched"][0], line["branched"][1] = search["used"], length, length
    forget(view, plan)
    while not is_over(view) and _known(game) == known and length < MAX_LENGTH:
        action = search["actions"][search["used"] + length] = decide(
            view, rules, numbers["tactics"], plan
        )
        advance(game, rules, search, action)
        length += 1
    if view["phase"] == WON and _known(game) == known:
        search["sure_win"] = search["count"]
    is_new = _is_new(search, ~fingerprint(view, rules))
    line["ends_mid_round"] = not is_over(view) and view["round"] == root["view"]["round"]
    while not is_over(view) and view["round"] == root["view"]["round"]:
        advance(game, rules, search, decide(view, rules, numbers["tactics"], plan))
    value = looks(view, rules, numbers["outlook"], search["prices"], root["view"])
    value -= numbers["outlook"]["late_reveal"] * length * line["ends_mid_round"]
    line["length"], line["looks"] = length, value if is_new else -NEVER
    line["promise"] = value if is_new else value - _REPEAT_DELAY
    search["nodes"] += 3
    search["count"] += 1
    search["used"] += length


@kernel
def _is_quiet(view: View, action: int) -> bool:
    to_a_wall = view["phase"] == STRATEGY and among(1 << DEPLOY | 1 << MOVE, verb_of(action))
    return to_a_wall and not has_orc(view, wall_of(action))


@kernel
def _has_room(search: Search) -> bool:
    room = search["count"] < MAX_LINES and search["used"] + MAX_LENGTH < _ROOM
    return room and search["sure_win"] < 0


@outlined
def _branch(rules: Rules, numbers: Numbers, search: Search, line: Line, quiet: int) -> None:
    """Try the other actions at a line's next step."""
    game, depth = search["branch"], line["branched"][quiet]
    line["branched"][quiet] += 1
    copy_game(game, search["root"])
    for index in range(depth):
        advance(game, rules, search, int(search["actions"][line["start"] + index]))
    if not _is_new(search, fingerprint(game["view"], rules) ^ (1 + quiet)):
        return
    for option in range(list_legal(game["view"], rules, search["legal"], True)):
        action = int(search["legal"]["items"][option])
        if (
            action != search["actions"][line["start"] + depth]
            and _is_quiet(game["view"], action) == quiet
            and _has_room(search)
        ):
            copy_game(search["trial"], game)
            advance(search["trial"], rules, search, action)
            if _is_new(search, fingerprint(search["trial"]["view"], rules)):
                for index in range(depth):
                    search["actions"][search["used"] + index] = search["actions"][
                        line["start"] + index
                    ]
                search["actions"][search["used"] + depth] = action
                _finish_line(rules, numbers, search, depth + 1)


@kernel
def _most_promising(search: Search) -> tuple[int, int]:
    best, quiet, most = -1, 0, -NEVER
    for index in range(search["count"]):
        line = search["lines"][index]
        if line["promise"] > most:
            if line["branched"][0] < line["length"]:
                best, quiet, most = index, 0, line["promise"]
            elif line["branched"][1] < line["length"] and line["promise"] - _QUIET_DELAY > most:
                best, quiet, most = index, 1, line["promise"] - _QUIET_DELAY
    return best, quiet


@outlined
def begin(view: View, rules: Rules, numbers: Numbers, search: Search, key: int) -> None:
    """Start a search with one line, `greedy`'s."""
    search["salt"], search["count"], search["used"], search["sure_win"] = key, 0, 0, -1
    copy_view(search["root"]["view"], view)
    imagine(search["root"], rules, search, key)
    copy_game(search["trial"], search["root"])
    _finish_line(rules, numbers, search, 0)


@outlined
def widen(rules: Rules, numbers: Numbers, search: Search, nodes: int) -> None:
    """Find more lines, until the nodes are spent, none is left, or one wins outright."""
    limit = search["nodes"] + nodes
    while search["nodes"] < limit and _has_room(search):
        best, quiet = _most_promising(search)
        if best < 0:
            return
        _branch(rules, numbers, search, search["lines"][best], quiet)


@kernel
def take_best(search: Search) -> int:
    """The best-looking line that has not been taken; -1 if there is none."""
    best, most = -1, -NEVER
    for index in range(search["count"]):
        if search["lines"][index]["looks"] > most:
            best, most = index, search["lines"][index]["looks"]
    return best
