"""Whether to take up what an ability offers with `you may`.

Answered at random, a few bad offers would spoil nearly every line. So the planner tests each
answer of its best line against the opposite, and leans toward whichever did better.
"""

from sims.fantasy_defense.bots.skilled import tuning
from sims.fantasy_defense.bots.skilled.chance import happens
from sims.fantasy_defense.bots.skilled.records import Search
from sims.fantasy_defense.rules.records import CHOOSING, View
from sims.kernel import kernel


@kernel
def is_offer(view: View) -> bool:
    return view["phase"] == CHOOSING and view["may_stop"] != 0


@kernel
def offer_of(view: View) -> int:
    """As a set of one. Abilities that share a bit only make worse guesses."""
    return 1 << view["now"]["ability"] % 63


@kernel
def leans_to_accept(search: Search) -> bool:
    """A probe accepts everything, to see what a card can do."""
    findings, offer = search["findings"], offer_of(search["view"])
    if findings["probing"]:
        return True
    if not findings["tested"] & offer:
        return happens(search, 0.5)
    return happens(search, tuning.ACCEPT_AGAIN if findings["liked"] & offer else tuning.RELENT)


@kernel
def learn_from_test(search: Search, opposite_won: bool) -> None:
    """After a try of the draft with one answer reversed."""
    findings, draft = search["findings"], search["draft"]
    findings["tested"] |= draft["reversed"]
    findings["liked"] &= ~draft["reversed"]
    if opposite_won == bool(draft["now_accepted"]):
        findings["liked"] |= draft["reversed"]
