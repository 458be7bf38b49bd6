"""How `expert` chooses among lines: it plays them out, all on the same imagined deals.

`greedy` finishes most of those games. A position that they keep reaching, and losing from, gets
lines of its own, so where few cards are left the tree grows toward perfect play.
"""

import math
from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bits import count_bits
from sims.fantasy_defense.bots import lines
from sims.fantasy_defense.bots.lines import MAX_LENGTH, Game, Numbers, Search, advance, imagine
from sims.fantasy_defense.bots.outlook import fingerprint
from sims.fantasy_defense.bots.plan import NEVER, forget
from sims.fantasy_defense.bots.tactics import decide
from sims.fantasy_defense.rules.copying import copy_view
from sims.fantasy_defense.rules.queries import is_over, orcs_in_deck
from sims.fantasy_defense.rules.records import WON, Rules, View
from sims.kernel import kernel, outlined
from sims.rng import derive

_POSITIONS, _CHOICES, _ROOM, _DEPTH = 1 << 13, 1 << 14, 1 << 17, 32
_MOST_FIRST_CHOICES, _MOST_LATER_CHOICES = 96, 12
_GAMES_PER_CHOICE = 40
_LOSSES_TO_GROW = 2
_NODES_TO_GROW = 250
_EXPLORATION = 0.4
_GAMES_TO_OUTWEIGH_LOOKS = 40.0


class Choice(TypedDict):
    """A line, and how the games that began with it went."""

    start: int
    length: int
    looks: float
    """Beside the best-looking line of its position."""
    games: int
    wins: float
    margin: float
    """Both are means, in which later games count more where the tree has grown under them."""
    weight: float


class Position(TypedDict):
    word: int
    losses: int
    games: int
    first: int
    count: int
    """Its choices; none until it has grown."""


class Tree(TypedDict):
    salt: int
    choice_count: int
    used: int
    grown: int
    root: Position
    game: Game
    ranked: Annotated[Any, np.int64, _MOST_FIRST_CHOICES + 1]
    path: Annotated[Any, np.int64, _DEPTH, 2]
    positions: Annotated[Any, Position, _POSITIONS]
    choices: Annotated[Any, Choice, _CHOICES]
    actions: Annotated[Any, np.int32, _ROOM]


@kernel
def _add_choice(tree: Tree, search: Search, index: int, best_looks: float) -> None:
    line, choice = search["lines"][index], tree["choices"][tree["choice_count"]]
    choice["start"], choice["length"] = tree["used"], line["length"]
    choice["looks"] = max(line["looks"] - best_looks, -50.0)
    choice["games"], choice["wins"], choice["margin"], choice["weight"] = 0, 0.0, 0.0, 0.0
    for step in range(line["length"]):
        tree["actions"][tree["used"] + step] = search["actions"][line["start"] + step]
    tree["used"] += line["length"]
    tree["choice_count"] += 1
    line["looks"] = -NEVER


@outlined
def _adopt_lines(tree: Tree, search: Search, position: Position, most: int) -> None:
    """The best-looking lines and `greedy`'s own become a position's choices."""
    position["first"], position["games"] = tree["choice_count"], 0
    best = lines.take_best(search)
    best_looks = search["lines"][best]["looks"]
    if search["sure_win"] >= 0:
        _add_choice(tree, search, search["sure_win"], best_looks)
    else:
        while best >= 0 and tree["choice_count"] - position["first"] < most:
            _add_choice(tree, search, best, best_looks)
            best = lines.take_best(search)
        if most > 1 and search["lines"][0]["looks"] > -NEVER:
            _add_choice(tree, search, 0, best_looks)
    position["count"] = tree["choice_count"] - position["first"]


@kernel
def _margin(view: View, rules: Rules) -> float:
    """From -1 to 1: the morale left after a win, or the orcs left after a loss."""
    if view["phase"] == WON:
        return view["morale"] / rules["morale"]
    return -(orcs_in_deck(view, rules) + count_bits(view["invaded"])) / rules["orc_count"]


@outlined
def _let_greedy_finish(game: Game, rules: Rules, numbers: Numbers, search: Search) -> None:
    view = game["view"]
    forget(view, search["plan"])
    while not is_over(view):
        advance(game, rules, search, decide(view, rules, numbers["tactics"], search["plan"]))


@kernel
def _visit(tree: Tree, rules: Rules, numbers: Numbers, search: Search) -> int:
    """The slot of the imagined game's position, which grows if it has been lost often enough."""
    view = tree["game"]["view"]
    word = fingerprint(view, rules) ^ tree["salt"]
    slot = word & (_POSITIONS - 1)
    position = tree["positions"][slot]
    if position["word"] != word:
        position["word"], position["losses"], position["count"] = word, 0, 0
    room = tree["choice_count"] + _MOST_LATER_CHOICES < _CHOICES
    room = room and tree["used"] + (_MOST_LATER_CHOICES + 1) * MAX_LENGTH < _ROOM
    if position["count"] == 0 and position["losses"] >= _LOSSES_TO_GROW and room:
        lines.begin(view, rules, numbers, search, word)
        lines.widen(rules, numbers, search, _NODES_TO_GROW)
        _adopt_lines(tree, search, position, _MOST_LATER_CHOICES)
        tree["grown"] += 1
    return slot


@kernel
def _worth_trying(tree: Tree, position: Position) -> int:
    """The choice with the highest upper bound on its wins."""
    best, most = 0, -NEVER
    spread = _EXPLORATION * math.sqrt(math.log(position["games"] + 1.0))
    for index in range(position["first"], position["first"] + position["count"]):
        choice = tree["choices"][index]
        hope = choice["wins"] + spread / math.sqrt(choice["games"]) if choice["games"] else 1.0
        hope = min(hope, 1.0) + 0.01 * choice["wins"]
        if hope > most:
            best, most = index, hope
    return best


@kernel
def _record(choice: Choice, wins: float, margin: float, grown: bool) -> None:
    choice["games"] += 1
    weight = float(choice["games"]) if grown else 1.0
    choice["weight"] += weight
    choice["wins"] += (wins - choice["wins"]) * weight / choice["weight"]
    choice["margin"] += (margin - choice["margin"]) * weight / choice["weight"]


@kernel
def _value(tree: Tree, position: Position) -> float:
    """The wins of a position's best choice, with some doubt of those seldom tried."""
    most, wins = -NEVER, 0.0
    for index in range(position["first"], position["first"] + position["count"]):
        choice = tree["choices"][index]
        assured = choice["wins"] * choice["games"] / (choice["games"] + 2)
        if assured > most:
            most, wins = assured, choice["wins"]
    return wins


@outlined
def _play_out(
    view: View, rules: Rules, numbers: Numbers, search: Search, tree: Tree, first: int
) -> None:
    """One imagined game that starts with a choice. Each choice's nth game has the same deal."""
    game, index, depth, slot, key = tree["game"], first, 0, -1, tree["salt"]
    copy_view(game["view"], view)
    while True:
        choice = tree["choices"][index]
        imagine(game, rules, search, derive(key, choice["games"]))
        for step in range(choice["length"]):
            advance(game, rules, search, int(tree["actions"][choice["start"] + step]))
        if is_over(game["view"]) or depth == _DEPTH:
            slot = -1
            break
        slot = _visit(tree, rules, numbers, search)
        position = tree["positions"][slot]
        if position["count"] == 0:
            break
        index, key = _worth_trying(tree, position), position["word"]
        tree["path"][depth, 0], tree["path"][depth, 1] = slot, index
        depth += 1
    _let_greedy_finish(game, rules, numbers, search)
    wins, margin = 1.0 * (game["view"]["phase"] == WON), _margin(game["view"], rules)
    if slot >= 0:
        tree["positions"][slot]["losses"] += wins == 0
    for level in range(depth - 1, -1, -1):
        position = tree["positions"][tree["path"][level, 0]]
        position["games"] += 1
        _record(tree["choices"][tree["path"][level, 1]], wins, margin, True)
        wins = _value(tree, position) if position["count"] else wins
    _record(tree["choices"][first], wins, margin, tree["grown"] > 0)


@kernel
def _standing(numbers: Numbers, choice: Choice) -> float:
    """Wins decide. While they are few, the margins and the looks help."""
    outlook = numbers["outlook"]
    hints = (
        outlook["trust_in_margin"] * choice["margin"] + outlook["trust_in_looks"] * choice["looks"]
    )
    doubt = _GAMES_TO_OUTWEIGH_LOOKS / (_GAMES_TO_OUTWEIGH_LOOKS + choice["games"])
    return choice["wins"] + doubt * doubt * hints


@kernel
def _rank(tree: Tree, numbers: Numbers, ranked: Any, count: int) -> None:
    for end in range(1, count):
        index, place = ranked[end], end
        standing = _standing(numbers, tree["choices"][index])
        while place and _standing(numbers, tree["choices"][ranked[place - 1]]) < standing:
            ranked[place] = ranked[place - 1]
            place -= 1
        ranked[place] = index


@outlined
def best_choice(
    view: View, rules: Rules, numbers: Numbers, search: Search, tree: Tree, nodes: int
) -> int:
    """Spend nodes on the lines in `search`, dropping the worse half of them again and again."""
    tree["salt"], tree["choice_count"], tree["used"], tree["grown"] = ~search["salt"], 0, 0, 0
    started = search["nodes"]
    lines.copy_game(tree["game"], search["root"])
    _let_greedy_finish(tree["game"], rules, numbers, search)
    games = nodes // (search["nodes"] - started + 8)
    most = max(min(games // _GAMES_PER_CHOICE, _MOST_FIRST_CHOICES), 1)
    _adopt_lines(tree, search, tree["root"], most)
    count, ranked = tree["root"]["count"], tree["ranked"]
    for index in range(count):
        ranked[index] = index
    while count > 1:
        halvings = math.ceil(math.log2(count))
        limit = search["nodes"] + (started + nodes - search["nodes"]) // halvings
        while search["nodes"] < limit:
            for place in range(count):
                _play_out(view, rules, numbers, search, tree, ranked[place])
        _rank(tree, numbers, ranked, count)
        count = (count + 1) // 2
    return int(ranked[0])
