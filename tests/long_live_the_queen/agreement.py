"""Plays one generated game on the engine and the reference side by side."""

import itertools
import random
from collections import Counter

from sims.long_live_the_queen.sheet.tiles import NAMES
from tests.long_live_the_queen import generate
from tests.long_live_the_queen.engine_table import EngineTable, members, setup_of
from tests.long_live_the_queen.reference import MASTERS, ReferenceTable, random_action, random_dice


def compare(seed: int) -> Counter[str]:
    """Asserts that both agree at every decision. Counts the kinds of decision, and the ending."""
    rng = random.Random(seed)
    rules, changes = generate.house_rules(rng), generate.tile_changes(rng)
    impact, forced = generate.impact_changes(rng), generate.forced_setups(rng)
    starter, dice = rng.randrange(2), itertools.tee(random_dice(rng))
    by_seat = (generate.with_impact(changes, impact), changes)
    reference = ReferenceTable(rules, by_seat, starter, dice[0], forced)
    engine = EngineTable(setup_of(rules, changes, impact, forced), starter, dice[1])
    seen: Counter[str] = Counter(games=1)
    while reference.decision:
        seat, kind, options = reference.decision
        assert engine.decision, seed
        assert engine.decision[:2] == (seat, kind), seed
        assert sorted(engine.decision.options) == sorted(options), seed
        if kind == "setup":
            offered = {NAMES[tile] for tile in members(engine.game["legal"])}
            assert offered == _possible_masters(forced[seat]), seed
        action = random_action(reference, rng)
        reference.act(action)
        engine.act(action)
        seen[kind] += 1
        if (kind, seat) != ("setup", 0):
            assert engine.snapshot() == reference.snapshot(), seed
            assert [engine.view(0), engine.view(1)] == [reference.view(0), reference.view(1)], seed
    assert engine.decision is None, seed
    seen[f"ended: {reference.ending}"] += 1
    return seen


def _possible_masters(forced: dict) -> set[str]:
    return {forced["master"]} if "master" in forced else {*MASTERS} - {*forced.get("layout", ())}
