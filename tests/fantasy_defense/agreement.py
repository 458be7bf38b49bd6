"""Plays the engine and the reference side by side, and compares them after every action."""

from collections import Counter
from functools import cache
from random import Random

from balance.errors import InputError
from sims.fantasy_defense.play.engine import Engine
from sims.fantasy_defense.rules.actions import VERBS, action_of
from sims.fantasy_defense.rules.records import Scratch
from sims.kernel import new
from sims.keys import Refusal
from tests.fantasy_defense.engine_table import EngineTable, setup_of
from tests.fantasy_defense.generate import corner_case, full_size
from tests.fantasy_defense.players import built_in
from tests.fantasy_defense.reference.game import ReferenceGame
from tests.fantasy_defense.reference.pieces import Box
from tests.fantasy_defense.reference.sentences import CASUALTIES, MOMENTS, OF_PIECES, WATCHED
from tests.fantasy_defense.reference.steps import ACTIONS
from tests.fantasy_defense.reference.verbs import FOR_A_WHILE, RULES
from tests.fantasy_defense.sheets import Scenario
from tests.fantasy_defense.written.games import sparse_game, written_game

MOST_ACTIONS = 3000
"""A few generated games run for a hundred rounds with hundreds of moves in each."""
MOST_REFUSED = 0.01
"""The share of generated sheets that the product may refuse."""

_NUMBERS = ("defence", "attack", "damage", "base")
_TALLIES = ("counters", "named_counters", "supplies", "under")
"""The parts of a snapshot whose keys come and go."""
LANGUAGE = {
    *(f"moment {moment}" for moment in (*MOMENTS.values(), *WATCHED.values(), "after rounds")),
    *(f"moment character {moment}" for moment in ("played", "falls", "would fall", "moves")),
    *(f"moment orc {moment}" for moment in ("played", "dies", "moves")),
    *("moment spell played", "moment spell played in both rows"),
    *("moment on the facing wall", "action on the facing wall"),
    *("condition 1 playing", "condition 2 playing"),
    *("action deploy without playing", "action reorder orcs except bosses"),
    *(f"action {action}" for action in ACTIONS if action not in ("rule", "state")),
    *(f"action state {topic}" for topic in FOR_A_WHILE),
    *(
        f"action from {place}"
        for place in ("under", "the top of the deck", "the top of the discards")
    ),
    *("action put at the bottom of the orc deck", "action move a co-op boss"),
    *("moment moves by itself", "moment action for each player", "moment orc leaves play"),
    *(f"moment character {moment}" for moment in ("leaves play", "given", "discarded from hand")),
    *("statement bonus defence plus", "statement arrives at"),
    *(f"action rule {rule}" for rule in (*RULES, "no casualties", "no casualties here")),
    *(f"statement {number} {how}" for number in _NUMBERS for how in ("plus", "double", "is")),
    *(f"statement {rule} plus" for rule in RULES),
    *(f"statement {topic}" for topic in (*OF_PIECES, "immune", "immune to spells", "survives")),
    *(f"statement {topic}" for topic in ("holds at most", "spells cannot be cast", "play only if")),
    *(f"statement {topic}" for topic in ("prevents", "prevents all", "can move", "no casualties")),
    *(f"statement {topic}" for topic in (*CASUALTIES.values(), "cannot be deployed")),
    "statement morale cannot be gained",
    *(f"moment wall {moment}" for moment in ("before battle", "wins", "loses", "after battle")),
}
"""Every moment, action and statement, as the reference notes them when they occur."""


class Disagreement(AssertionError):
    pass


def compare_built_in(seed):
    """Compare a game of the built-in words: an odd little one, or one of the printed size."""
    if seed % 5:
        return compare(corner_case(seed), seed)
    races = Random(seed).choice([["human"], ["elf"], ["elf", "human"]])
    return compare(Scenario(full_size(seed), races, {}), seed)


def compare_written(seed, games=1):
    """Compare games of a sheet whose texts are drawn at random from the grammar."""
    return compare(written_game(seed), seed, games)


def compare_sparse(seed, games=1):
    return compare(sparse_game(seed), seed, games)


def compare(case, seed, games=1):
    """Compare some games of one sheet. Returns what it saw."""
    try:
        engine = Engine(setup_of(*case))
    except (InputError, Refusal):
        return Counter(sheets=1, refused=1)
    seen, box = Counter(sheets=1), Box(*case)
    for game in range(seed * 7, seed * 7 + games):
        arguments = *case, seed, game
        pair = ReferenceGame(*arguments, box), EngineTable(*arguments, engine)
        seen += _compare_game(*pair, f"sheet {seed}, game {game}")
    return seen


@cache
def _bots():
    return {name: built_in(name) for name in ("greedy", "novice")}


def _compare_game(reference, engine, title):
    """A mix of `greedy`, `novice` and chance plays."""
    game, random = engine.game, Random(title)
    bots = {name: (bot, new(Scratch)) for name, bot in _bots().items()}
    for _, scratch in bots.values():
        scratch["new_game"] = 1
    leader, skill = random.choice(list(bots)), random.choice((0, 0, 0.5, 0.9, 1))
    seen, taken = Counter(games=1, coop=int(reference.board.box.coop)), []

    def check(what, expected, found):
        if expected != found:
            differences = "; ".join(_differences(what, expected, found))
            raise Disagreement(f"{title}, after {len(taken)} actions {taken[-4:]}: {differences}")

    while len(taken) < MOST_ACTIONS:
        state, legal = reference.snapshot(), reference.legal()
        if reference.board.endless:
            check("result", "unfinished", engine.snapshot()["result"])
            seen["endless"] += 1
            break
        check("state", state, engine.snapshot())
        listed = game.legal_actions()
        check("legal", legal, set(map(engine.named, listed)))
        if state["result"]:
            seen[state["result"]] += 1
            break
        for action in _any_actions(game, random):
            named = engine.named(action)
            check(f"is {named} legal", named in legal, bool(game.is_legal(action)))
        advice = {
            name: bot.choose(game.view, game.rules, bot.weights, scratch, game.rng)
            for name, (bot, scratch) in bots.items()
        }
        for name, action in advice.items():
            check(f"is {name}'s choice legal", True, action in listed)
        action = advice[leader] if random.random() < skill else random.choice(listed)
        taken.append(engine.named(action))
        reference.step(taken[-1])
        engine.step(taken[-1])
    seen.update(
        [action[0] for action in taken] + list(reference.board.occurred), actions=len(taken)
    )
    return seen


def _any_actions(game, random):
    """Mostly illegal actions, which the engine's test of an action must refuse."""
    cards, walls = game.rules["card_count"], min(len(game.walls) + 1, 32)
    for _ in range(2 if cards else 0):
        verb = random.randrange(len(VERBS))
        yield action_of(verb, random.randrange(cards), random.randrange(walls))


def _differences(what, expected, found):
    if isinstance(expected, set):
        yield f"only the reference allows {expected - found}, only the engine {found - expected}"
    elif isinstance(expected, dict) and not what.startswith(_TALLIES):
        for key in expected:
            yield from _differences(f"{key} of {what}", expected[key], found.get(key))
    elif what == "walls of state":
        for wall, pair in enumerate(zip(expected, found, strict=True)):
            yield from _differences(f"wall {wall}", *pair)
    elif expected != found:
        yield f"{what}: {expected} in the reference, {found} in the engine"
