"""The policy of both `skilled` and `expert`, which differ only in their budget.

It sees only the view. What it cannot see, it imagines from its own random stream.
"""

from typing import Any, TypedDict

import numpy as np

from sims.common.options import UNSET
from sims.compiling.bitset import narrow_overlay
from sims.fantasy_defense.bots.skilled import tuning
from sims.fantasy_defense.bots.skilled.inputs import lay_out
from sims.fantasy_defense.bots.skilled.planner import plan
from sims.fantasy_defense.bots.skilled.prices import set_prices
from sims.fantasy_defense.bots.skilled.probes import forget_findings
from sims.fantasy_defense.bots.skilled.queries import next_wave
from sims.fantasy_defense.bots.skilled.records import Memory
from sims.fantasy_defense.bots.skilled.uses import use_count
from sims.fantasy_defense.rules.copying import copy_view
from sims.fantasy_defense.rules.legal import is_legal
from sims.fantasy_defense.rules.queries import among, orcs_in_deck
from sims.fantasy_defense.rules.records import (
    CHOOSE,
    Rules,
    Scratch,
    View,
    narrow_rules,
    narrow_view,
)
from sims.fantasy_defense.rules.rows import AFTER_INVASION
from sims.kernel import entry, kernel, outlined, overlay
from sims.learning.network import Network, network_of, usual_slope
from sims.learning.units import put, zeros
from sims.rng import Rng, next_word

NODES_AN_ORC = 450
FEWEST_ORCS = 20
COOP_FACTOR = 3
EXPERT_FACTOR = 8


class Options(TypedDict):
    nodes: float
    """The engine steps that a game's searches may take, or one of the two values below."""


_AS_SKILLED, _AS_EXPERT = 0, UNSET
"""`skilled` has no options, and so reads 0."""


memory_of, options_of, _narrow = overlay(Memory), overlay(Options), narrow_overlay(Memory)


@kernel
def usual_nodes(rules: Rules) -> int:
    """The budget of `skilled` grows with the game, so that each round gets as much thought."""
    orcs = max(rules["orc_count"], FEWEST_ORCS)
    nodes = NODES_AN_ORC * orcs * (COOP_FACTOR if rules["seats"] > 1 else 1)
    return int(nodes * tuning.WITH_ACTIONS) if use_count(rules) else nodes


@kernel
def _start_game(memory: Memory, view: View, rules: Rules, network: Network) -> None:
    search = memory["search"]
    memory["new_game"] = memory["next"] = search["steps"] = search["invading"] = 0
    search["best"]["count"], search["promised"] = 0, 1.0
    lay_out(rules, search["layout"])
    forget_findings(search, rules)
    copy_view(search["root"], view)
    put(search["tried"]["total"], zeros())
    put(search["prices"]["slope"], usual_slope(network))
    set_prices(search, rules, network)


@outlined
def _think(memory: Memory, view: View, rules: Rules, network: Network, nodes: int) -> None:
    search = memory["search"]
    if memory["new_game"]:
        _start_game(memory, view, rules, network)
    rounds_left = tuning.ROUNDS_IN_HAND + orcs_in_deck(view, rules) / next_wave(view, rules)
    budget = int((nodes - search["steps"]) / rounds_left)
    search["deals"] = 1 if budget <= 0 else min(4 + budget // 1000, 16)
    best = search["best"]
    played = memory["next"] if memory["next"] < best["count"] else 0
    plan(search, view, rules, network, budget, nodes, played)
    memory["next"], memory["end"] = 0, best["surprise_at"] or best["count"]
    # A plan leaves out the orcs still to come, and so meets `After the invasion` too soon.
    is_early = search["invading"] and search["to_reveal"]
    if is_early and among(rules["abilities"]["moments_heard"], AFTER_INVASION):
        memory["end"] = 1


@kernel
def _planned(memory: Memory) -> int:
    return int(np.int64(memory["search"]["best"]["moves"][memory["next"]]["action"]))


@outlined
def _plan_holds(memory: Memory, view: View, rules: Rules) -> bool:
    """Self-play does not check actions, so one that the game has overtaken must stop here."""
    if memory["new_game"] or memory["next"] == memory["end"]:
        return False
    return not rules["written"] or is_legal(view, rules, _planned(memory))


@entry(CHOOSE, vectorize=False)
def choose(view: View, rules: Rules, weights: Any, scratch: Scratch, rng: Rng) -> int:
    memory = memory_of(scratch)
    if not _plan_holds(memory, view, rules):
        network, nodes = network_of(weights), int(options_of(weights)["nodes"])
        if nodes == _AS_SKILLED:
            nodes = usual_nodes(rules)
        elif nodes == _AS_EXPERT:
            nodes = usual_nodes(rules) * EXPERT_FACTOR
        memory["search"]["rng"]["state"] = next_word(rng)
        if rules["narrow"]:
            _think(_narrow(memory), narrow_view(view), narrow_rules(rules), network, nodes)
        else:
            _think(memory, view, rules, network, nodes)
    action = _planned(memory)
    memory["next"] += 1
    return action
