"""Making a plan: try a line, change it, keep the change if the line is no worse, and repeat."""

import math

import numpy as np

from sims.compiling.bitset import add, bits_of, load
from sims.fantasy_defense.bots.skilled import tuning
from sims.fantasy_defense.bots.skilled.chance import any_wall, happens
from sims.fantasy_defense.bots.skilled.changes import change, choose_again
from sims.fantasy_defense.bots.skilled.drafts import (
    clear,
    draft_from,
    drop_card,
    insert,
    insert_play,
    keep_only_opening,
    prefer,
)
from sims.fantasy_defense.bots.skilled.gambles import rejects_gamble
from sims.fantasy_defense.bots.skilled.offers import learn_from_test
from sims.fantasy_defense.bots.skilled.playing import imagine
from sims.fantasy_defense.bots.skilled.prices import SURE, set_prices
from sims.fantasy_defense.bots.skilled.probes import probe
from sims.fantasy_defense.bots.skilled.queries import held, is_invading, question
from sims.fantasy_defense.bots.skilled.records import ANSWER, FIRST_USE, PLAY, Search
from sims.fantasy_defense.bots.skilled.trying import discount, forget_best, try_draft
from sims.fantasy_defense.rules.actions import USE, numbered
from sims.fantasy_defense.rules.copying import copy_view
from sims.fantasy_defense.rules.legal import list_legal
from sims.fantasy_defense.rules.queries import every_wall, place_of, row
from sims.fantasy_defense.rules.records import NO_CARD, PLANNING, STRATEGY, Rules, View
from sims.kernel import kernel, outlined
from sims.learning.network import Network, chance, slope
from sims.learning.units import get, put
from sims.rng import below, next_word

_SOON = 3
"""A surprise that comes within this many moves starts its line."""
_AMPLE = 5_000
"""With less budget, a windfall is never doubted: it is seldom worth putting off."""


@kernel
def _set_up(search: Search, view: View, rules: Rules) -> None:
    """Copy what the players see, and imagine the rest."""
    root = search["root"]
    copy_view(root, view)
    search["invading"] = is_invading(view)
    search["planning"] = view["stage"] == PLANNING
    search["to_reveal"], root["to_reveal"] = root["to_reveal"], 0
    search["steady_known"] = 0
    imagine(search, rules, next_word(search["rng"]))


@kernel
def _reprice(search: Search, rules: Rules, network: Network) -> None:
    if abs(search["best"]["value"]) < SURE:
        put(search["prices"]["slope"], slope(network, get(search["best"]["total"])))
        set_prices(search, rules, network)


@outlined
def _try_each_answer(search: Search, rules: Rules, network: Network, limit: int) -> None:
    """The game waits for an answer: try them all, as far as the budget goes."""
    draft, answers = search["draft"], search["answers"]
    for index in range(list_legal(search["root"], rules, answers, True)):
        if index and search["steps"] >= limit:
            return
        clear(draft)
        answer = int(np.int64(answers["items"][index]))
        if search["planning"]:
            insert(draft, 0, answer, NO_CARD, 0, ANSWER)
        else:
            prefer(draft, question(search["root"]), answer)
        try_draft(search, rules, network)


@kernel
def _open_with_surprises(search: Search, rules: Rules) -> None:
    """What shows something unknown is played first, so that the rest can be planned knowing it."""
    draft = search["draft"]
    for card in load(search["findings"]["surprising"]):
        walls = row(rules, place_of(search["root"], card) & 1)
        wall = any_wall(search, walls & search["root"]["invaded"] or walls)
        for index in range(draft["count"]):
            wall = draft["moves"][index]["wall"] if draft["moves"][index]["card"] == card else wall
        drop_card(draft, card)
        insert_play(draft, 0, card, wall)
    use = search["findings"]["surprising_use"]
    if use != NO_CARD:
        wall = any_wall(search, search["root"]["invaded"] or every_wall(rules))
        drop_card(draft, use)
        insert(draft, 0, numbered(USE, use - FIRST_USE), use, wall, PLAY)


@kernel
def _doubt(winning: float) -> float:
    """1 for an even chance, down to 0 for a sure result."""
    return math.sqrt(4 * winning * (1 - winning))


@outlined
def _effort(search: Search) -> float:
    """The share of the budget that the best line so far calls for.

    A line that falls short of what the last plan promised suggests that there is a better one.
    """
    best = search["best"]
    if best["value"] > SURE:
        return 0.0
    if 0 < best["surprise_at"] <= _SOON:
        return tuning.BEFORE_A_SURPRISE
    winning = chance(best["value"] + tuning.OPTIMISM)
    hoped = (winning + max(winning, search["promised"])) / 2
    doubt = max(_doubt(winning), _doubt(hoped), tuning.WHEN_DECIDED)
    if best["value"] < -SURE:
        return doubt * tuning.WHEN_LOST
    return doubt * (1.0 if best["survivors"] else tuning.WHEN_ALL_DIE)


@outlined
def _improve(search: Search, rules: Rules, network: Network, budget: int, limit: int) -> None:
    draft, best, start = search["draft"], search["best"], search["steps"]
    repriced, failures, effort = False, 0, _effort(search)
    while search["steps"] < limit:
        spent, wanted = search["steps"] - start, budget * effort
        if spent >= wanted:
            return
        if not repriced and spent >= tuning.REPRICING * wanted:
            _reprice(search, rules, network)
            repriced = True
        is_stuck, before = failures > tuning.PATIENCE, best["value"]
        draft_from(draft, best, 0)
        if spent < tuning.FRESH_STARTS * wanted or (is_stuck and happens(search, 0.3)):
            keep_only_opening(search)
        for _ in range(1 + below(search["rng"], 3) if is_stuck else 1):
            change(search, rules, is_stuck)
        try_draft(search, rules, network)
        failures += 1
        if best["value"] > before:
            failures, effort = 0, _effort(search)


@outlined
def _test_offers(search: Search, rules: Rules, network: Network, limit: int) -> None:
    """Try the best line with each `you may` answered the other way."""
    draft, best = search["draft"], search["best"]
    for number in bits_of(best["offers"]):
        if search["steps"] < limit:
            before = best["value"]
            draft_from(draft, best, 0)
            draft["rethink"], draft["reverse"] = number, 1
            try_draft(search, rules, network)
            learn_from_test(search, best["value"] > before)


@kernel
def _try_saving_abilities(search: Search, rules: Rules, network: Network, limit: int) -> None:
    """A card whose text would serve better later is easily spent as mere defence."""
    draft, best, findings = search["draft"], search["best"], search["findings"]
    for card in held(search["root"], rules) & load(findings["able"]) - load(findings["surprising"]):
        is_played = False
        for index in range(best["count"]):
            is_played |= best["moves"][index]["card"] == card
        if is_played and search["steps"] < limit and best["value"] < SURE:
            draft_from(draft, best, 0)
            drop_card(draft, card)
            add(draft["aims"]["staying"], card)
            try_draft(search, rules, network)


@kernel
def _plan_strategy(search: Search, rules: Rules, network: Network, budget: int, limit: int) -> None:
    """Work on the first line, and again whenever its gamble is rejected."""
    best, doubting = search["best"], int(budget * tuning.DOUBTING)
    while True:
        steps = search["steps"]
        _test_offers(search, rules, network, limit)
        _improve(search, rules, network, budget, limit)
        if not 0 < best["surprise_at"] <= _SOON:
            _try_saving_abilities(search, rules, network, limit)
        _test_offers(search, rules, network, limit)
        is_windfall = best["is_windfall"]
        if (is_windfall and budget <= _AMPLE) or not 0 < doubting < limit - search["steps"]:
            return
        if not rejects_gamble(search, rules, network, doubting):
            return
        if not is_windfall:
            discount(search, steps)


@outlined
def plan(
    search: Search, view: View, rules: Rules, network: Network, budget: int, limit: int, played: int
) -> None:
    """Fill `search["best"]`, in about `budget` steps, and before the game's reach `limit`.

    If the last plan was cut short by a surprise, `played` of its moves were made; else it is 0.
    """
    _set_up(search, view, rules)
    draft, best = search["draft"], search["best"]
    forget_best(search)
    clear(draft)
    if search["planning"]:
        search["findings"]["probing"] = 1
        probe(search, rules, min(limit, search["steps"] + int(budget * tuning.PROBING)))
        search["findings"]["probing"] = 0
    if view["phase"] == STRATEGY:
        if played:
            draft_from(draft, best, played)
        _open_with_surprises(search, rules)
        try_draft(search, rules, network)
    else:
        _try_each_answer(search, rules, network, limit)

    if search["planning"]:
        _plan_strategy(search, rules, network, budget, limit)
        search["promised"] = chance(best["value"])
    elif best["questions"] > 1:
        for _ in range(min(4 * best["questions"], budget // 50)):
            if search["steps"] < limit:
                draft_from(draft, best, 0)
                choose_again(search)
                try_draft(search, rules, network)
        if not search["invading"]:
            _test_offers(search, rules, network, limit)
