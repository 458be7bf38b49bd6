"""Plans each round by search, and plans again whenever a card or an orc is revealed.

It sees only the view. What it cannot see, it imagines from its own random stream.
"""

from typing import Any, TypedDict

from sims.compiling.bitset import narrow_overlay
from sims.fantasy_defense.bots import lines
from sims.fantasy_defense.bots.lines import Numbers, Search
from sims.fantasy_defense.bots.outlook import set_prices
from sims.fantasy_defense.bots.plan import appraise
from sims.fantasy_defense.bots.tree import Tree, best_choice
from sims.fantasy_defense.rules.queries import orcs_in_deck
from sims.fantasy_defense.rules.records import (
    CHOOSE,
    STRATEGY,
    Rules,
    Scratch,
    View,
    narrow_rules,
    narrow_view,
)
from sims.fantasy_defense.sheet.vocabulary import MAX_WAVES
from sims.kernel import entry, kernel, outlined, overlay
from sims.rng import Rng, next_word


class _Memory(TypedDict):
    new_game: int
    next: int
    end: int
    """The part of the chosen line that is still to be played, in `tree["actions"]`."""
    search: Search
    tree: Tree


_memory, _named, _narrow = overlay(_Memory), overlay(Numbers), narrow_overlay(_Memory)


@kernel
def _allowance(view: View, rules: Rules, numbers: Numbers, search: Search) -> int:
    """This decision's share of the game's nodes. A game that drags on may go over a little."""
    wave = rules["waves"][min(view["round"], MAX_WAVES - 1)]
    rounds_left = 1.5 + orcs_in_deck(view, rules) / wave
    nodes = max((numbers["nodes"] - search["nodes"]) / rounds_left, numbers["nodes"] / 100)
    soon_again = search["lines"][0]["ends_mid_round"] or view["phase"] < STRATEGY
    return int(nodes / 4 if soon_again else nodes)


@outlined
def _think(view: View, rules: Rules, numbers: Numbers, memory: _Memory, key: int) -> None:
    search, tree = memory["search"], memory["tree"]
    lines.begin(view, rules, numbers, search, key)
    nodes, started = _allowance(view, rules, numbers, search), search["nodes"]
    lines.widen(rules, numbers, search, int(nodes * numbers["outlook"]["search_share"]))
    nodes -= search["nodes"] - started
    choice = tree["choices"][best_choice(view, rules, numbers, search, tree, nodes)]
    memory["next"], memory["end"] = choice["start"], choice["start"] + choice["length"]


@entry(CHOOSE, vectorize=False)
def choose(view: View, rules: Rules, weights: Any, scratch: Scratch, rng: Rng) -> int:
    memory, numbers = _memory(scratch), _named(weights)
    if memory["new_game"]:
        memory["new_game"] = memory["next"] = memory["end"] = memory["search"]["nodes"] = 0
        plan = memory["search"]["plan"]
        if not plan["appraised"]:
            appraise(rules, numbers["tactics"], plan)
            set_prices(rules, numbers["outlook"], plan, memory["search"]["prices"])
    if memory["next"] == memory["end"]:
        if rules["narrow"]:
            _think(narrow_view(view), narrow_rules(rules), numbers, _narrow(memory), next_word(rng))
        else:
            _think(view, rules, numbers, memory, next_word(rng))
    memory["next"] += 1
    return int(memory["tree"]["actions"][memory["next"] - 1])
