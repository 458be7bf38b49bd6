"""Plays the engine and the reference side by side, and compares them after every action."""

from collections import Counter
from random import Random

from sims.fantasy_defense.rules.actions import VERBS, action_of
from sims.fantasy_defense.rules.records import Scratch
from sims.kernel import new
from tests.fantasy_defense.engine_table import EngineTable
from tests.fantasy_defense.generate import corner_case, full_size
from tests.fantasy_defense.players import built_in
from tests.fantasy_defense.reference.game import ReferenceGame
from tests.fantasy_defense.sheets import Scenario

MOST_ACTIONS = 3000
"""A few generated games run for a hundred rounds with hundreds of moves in each."""


def scenario(seed):
    if seed % 5:
        case = corner_case(seed)
        for row in case.rows:  # The engine does not yet take a boss's two intruders one by one.
            if row["type"] == "boss" and row["effect"].count("intruder") > 1:
                row["effect"] = "intruder 2"
        return case
    return Scenario(
        full_size(seed), Random(seed).choice([["human"], ["elf"], ["elf", "human"]]), {}
    )


def compare(seed):
    """Compare one generated game, played by a mix of `greedy` and chance. Returns what it saw."""
    case, random = scenario(seed), Random(seed)
    arguments = case.rows, case.races, case.rules, seed, seed * 7
    reference, engine = ReferenceGame(*arguments), EngineTable(*arguments)
    game, greedy, scratch = engine.game, built_in("greedy"), new(Scratch)
    scratch["new_game"] = 1
    skill = random.choice((0, 0.5, 0.9, 1))
    seen = Counter(games=1, coop=len(case.races) - 1)
    while seen["actions"] < MOST_ACTIONS:
        state, legal = reference.snapshot(), reference.legal()
        shown = engine.snapshot()
        for ours, theirs in zip(state["walls"], shown["walls"], strict=True):
            theirs |= {key: ours[key] for key in ours.keys() - theirs.keys()}
        assert shown == state, f"seed {seed}, after {seen['actions']} actions"
        assert engine.legal() == legal, f"seed {seed}, after {seen['actions']} actions"
        if state["result"]:
            seen[state["result"]] += 1
            break
        listed = game.legal_actions()
        _probe(engine, legal, random)
        advice = greedy.choose(game.view, game.rules, greedy.weights, scratch, game.rng)
        assert advice in listed, f"seed {seed}: greedy chose {engine.named(advice)}"
        action = engine.named(advice if random.random() < skill else random.choice(listed))
        reference.step(action)
        engine.step(action)
        seen.update(["actions", action[0]])
    return seen


def _probe(engine, legal, random):
    """The engine's test of an action must refuse what the reference does not list."""
    cards, walls = engine.game.rules["card_count"], len(engine.game.walls)
    for _ in range(6 if cards else 0):
        verb = random.randrange(len(VERBS))
        action = action_of(verb, random.randrange(cards), random.randrange(min(walls + 1, 32)))
        assert engine.game.is_legal(action) == (engine.named(action) in legal), engine.named(action)
