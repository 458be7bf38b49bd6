"""Second thoughts about a line that rests on a card or a die which was only imagined.

The search sees one deal. It would take a gamble that comes off on that deal, however bad the odds.
"""

from sims.fantasy_defense.bots.skilled import tuning
from sims.fantasy_defense.bots.skilled.changes import change
from sims.fantasy_defense.bots.skilled.drafts import draft_from
from sims.fantasy_defense.bots.skilled.playing import imagine, is_barred, start_over, take
from sims.fantasy_defense.bots.skilled.records import MOST_BARRED, ROUTINE, Search, copy_line
from sims.fantasy_defense.bots.skilled.trying import discount, forget_best, try_draft
from sims.fantasy_defense.rules.copying import copy_view
from sims.fantasy_defense.rules.records import NO_CARD, WON, Rules
from sims.kernel import kernel, outlined
from sims.learning.network import Network, chance
from sims.rng import derive


@outlined
def _adapt(search: Search, rules: Rules, network: Network, start: int, budget: int) -> float:
    """The chance of winning by the doubted line from its move `start`, with a little work on it."""
    limit = search["steps"] + budget
    forget_best(search)
    draft_from(search["draft"], search["doubted"], start)
    try_draft(search, rules, network)
    while search["steps"] < limit and search["root"]["phase"] < WON:
        draft_from(search["draft"], search["best"], 0)
        change(search, rules, False)
        try_draft(search, rules, network)
    return chance(search["best"]["value"])


@kernel
def _outcome(search: Search, rules: Rules, network: Network, key: int, budget: int) -> float:
    """Take the gamble on another deal, and make the best of what comes."""
    line = search["doubted"]
    imagine(search, rules, key)
    start_over(search, rules)
    for index in range(line["surprise_at"]):
        take(search, rules, line["moves"][index]["action"], NO_CARD, 0, ROUTINE)
    copy_view(search["root"], search["view"])
    imagine(search, rules, derive(key, 0))
    outcome = _adapt(search, rules, network, line["surprise_at"], budget)
    copy_view(search["root"], search["origin"])
    return outcome


@outlined
def rejects_gamble(search: Search, rules: Rules, network: Network, budget: int) -> bool:
    """Weigh the play behind the best line's first surprise on other deals, against doing without.

    If it falls short, it is barred for this plan, and the best line becomes one without it.
    """
    best, findings = search["best"], search["findings"]
    if not best["surprise_at"] or findings["barred_count"] == MOST_BARRED:
        return False
    culprit = best["moves"][best["surprise_at"] - 1]["card"]
    if culprit == NO_CARD or is_barred(search, culprit):
        return False
    copy_line(search["doubted"], best)
    key, share, total = search["deal"]["key"], budget // (search["deals"] + 1), 0.0
    is_windfall, steps = best["is_windfall"], search["steps"]
    deals = search["deals"] * (1 if is_windfall else 3)
    copy_view(search["origin"], search["root"])
    for number in range(deals):
        total += _outcome(search, rules, network, derive(key, number), share)
    imagine(search, rules, key)
    findings["barred"][findings["barred_count"]] = culprit
    findings["barred_count"] += 1
    without = _adapt(search, rules, network, 0, share * (1 if is_windfall else 3))
    if not is_windfall:
        discount(search, steps)
    if without > total / deals - (0.0 if is_windfall else tuning.CAUTION):
        return True
    copy_line(best, search["doubted"])
    return False
