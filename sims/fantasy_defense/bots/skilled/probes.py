"""What the cards at hand would do at each attacked wall, found by playing them there."""

from sims.compiling.bitset import add, bits_of, has, load, none_of, remove, store
from sims.fantasy_defense.bots.skilled.playing import send, start_over
from sims.fantasy_defense.bots.skilled.queries import (
    attacked,
    held,
    kind_of,
)
from sims.fantasy_defense.bots.skilled.records import (
    FIRST_USE,
    LONGEST_IDEA,
    MOST_IDEAS,
    PLAY,
    Idea,
    Search,
)
from sims.fantasy_defense.bots.skilled.uses import use, use_at, use_count
from sims.fantasy_defense.rules.lookups import holder_of, is_in_play
from sims.fantasy_defense.rules.queries import among, defence, pile, shortfall, strength, wall_count
from sims.fantasy_defense.rules.records import NO_CARD, WON, Rules
from sims.fantasy_defense.rules.rows import SLOTS
from sims.kernel import copy_record, kernel, outlined

SETTLES_IT = 1 << 20
"""The help of a card that leaves its wall with no battle to fight."""


@outlined
def forget_findings(search: Search, rules: Rules) -> None:
    """A game starts from the printed numbers, so that it does not depend on the games before."""
    findings = search["findings"]
    store(findings["roamers"], none_of(load(findings["roamers"])))
    findings["tested"] = findings["liked"] = 0
    for card in range(rules["card_count"]):
        findings["adds"][kind_of(rules, card)] = strength(rules, card)
        for wall in range(wall_count(rules)):
            findings["help"][wall, kind_of(rules, card)] = 0
        if holder_of(rules, card)["count"]:
            add(findings["able"], card)


@kernel
def _help_so_far(search: Search, rules: Rules, wall: int) -> int:
    view = search["view"]
    if view["phase"] == WON or not among(attacked(view), wall):
        return SETTLES_IT
    return shortfall(search["root"], rules, wall) - shortfall(view, rules, wall)


@kernel
def _new_idea(search: Search) -> Idea:
    idea: Idea = search["findings"]["ideas"][search["findings"]["idea_count"]]
    search["findings"]["idea_count"] += 1
    return idea


@outlined
def _probe_card(search: Search, rules: Rules, card: int, wall: int) -> None:
    view, findings, kind = search["view"], search["findings"], kind_of(rules, card)
    start_over(search, rules)
    sent = send(search, rules, card, wall, PLAY)
    help_ = findings["help"][wall, kind] = _help_so_far(search, rules, wall) if sent else 0
    if sent and search["tried"]["surprise_at"]:
        return
    remove(findings["surprising"], card)
    came_alone = not (pile(view, wall) - pile(search["root"], wall) - held(search["root"], rules))
    if sent and came_alone and help_ != SETTLES_IT:
        findings["adds"][kind] = defence(view, rules, wall) - defence(search["root"], rules, wall)
    if help_ > strength(rules, card) and findings["idea_count"] < MOST_IDEAS:
        idea = _new_idea(search)
        idea["wall"], idea["count"], idea["help"], idea["cards"][0] = wall, 1, help_, card


@outlined
def _extend(search: Search, rules: Rules, idea: Idea) -> None:
    """Add an idea for each card that does more after this one than it does alone."""
    findings, wall = search["findings"], idea["wall"]
    cards = load(findings["probed"]) - load(findings["surprising"])
    previous = -1
    for card in cards:
        kind, is_used = kind_of(rules, card), False
        for index in range(idea["count"]):
            is_used |= idea["cards"][index] == card
        if is_used or kind == previous or findings["help"][wall, kind] == SETTLES_IT:
            continue
        previous = kind
        start_over(search, rules)
        for index in range(idea["count"]):
            send(search, rules, idea["cards"][index], wall, PLAY)
        send(search, rules, card, wall, PLAY)
        help_ = _help_so_far(search, rules, wall)
        if (
            help_ > idea["help"] + findings["help"][wall, kind]
            and findings["idea_count"] < MOST_IDEAS
        ):
            longer = _new_idea(search)
            copy_record(longer, idea)
            longer["cards"][idea["count"]] = card
            longer["count"], longer["help"] = idea["count"] + 1, help_


@kernel
def _probe_uses(search: Search, rules: Rules, limit: int) -> None:
    search["findings"]["surprising_use"] = NO_CARD
    for index in range(use_count(rules)):
        number = use_at(rules, index)
        if search["steps"] < limit and is_in_play(search["root"], number // SLOTS):
            start_over(search, rules)
            if use(search, rules, number, 0) and search["tried"]["surprise_at"]:
                search["findings"]["surprising_use"] = FIRST_USE + number
                return


@outlined
def probe(search: Search, rules: Rules, limit: int) -> None:
    """Try each held card that has any text, then combinations, until `limit` steps are taken."""
    findings, root = search["findings"], search["root"]
    cards = held(root, rules) & load(search["findings"]["able"])
    store(findings["probed"], none_of(cards))
    store(findings["surprising"], none_of(cards))
    findings["idea_count"] = findings["barred_count"] = 0
    _probe_uses(search, rules, limit)
    previous = -1
    for card in cards:
        if search["steps"] >= limit or not attacked(root):
            return
        add(findings["probed"], card)
        if previous < 0 or kind_of(rules, card) != kind_of(rules, previous):
            add(findings["surprising"], card)
            for wall in bits_of(attacked(root)):
                _probe_card(search, rules, card, wall)
        elif has(findings["surprising"], previous):
            add(findings["surprising"], card)
        previous = card

    index = 0
    while index < findings["idea_count"] and search["steps"] < limit:
        idea = findings["ideas"][index]
        if idea["count"] < LONGEST_IDEA and idea["help"] < shortfall(root, rules, idea["wall"]):
            _extend(search, rules, idea)
        index += 1
