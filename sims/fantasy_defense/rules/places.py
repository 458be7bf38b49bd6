"""Finds the walls, or the cards of the piles, that the place in a WHO stands for."""

import numpy as np

from sims.compiling.bits import rarely
from sims.compiling.bitset import (
    BitSet,
    bits_of,
    just,
    load,
    lowest,
    set_of,
    size,
)
from sims.fantasy_defense.rules.lookups import (
    extras_of,
    spans_rows,
    walls_of_piece,
)
from sims.fantasy_defense.rules.queries import (
    among,
    distance,
    every_wall,
    facts,
    neighbour_on,
    neighbours,
    owner,
    pile,
    place_of,
    row,
    seats,
)
from sims.fantasy_defense.rules.records import (
    DECK,
    DISCARDS,
    HAND,
    NO_WALL,
    READY,
    REMOVED,
    SPENT,
    Rules,
    Scope,
    View,
)
from sims.fantasy_defense.rules.rows import (
    ADJACENT,
    ARROW,
    BESIDE,
    BOTH_ROWS,
    DECK_TOP,
    FACING,
    FAR_LEFT,
    FIRST_ORC,
    HERE,
    IN_DISCARDS,
    IN_HAND,
    IT,
    MAX_WALLS,
    ORIGIN,
    OWN_ROW,
    RIGHT,
    SPELL,
    THERE,
    THIS,
    UNDER,
    WITHIN,
    WhoRow,
)
from sims.fantasy_defense.rules.scopes import own_seat
from sims.kernel import kernel, outlined


@kernel
def adjacent_to(rules: Rules, walls: int) -> int:
    beside = 0
    for wall in bits_of(walls):
        beside |= neighbours(rules, wall)
    return beside


@kernel
def across_from(rules: Rules, walls: int) -> int:
    """The facing walls; in solo, none."""
    if seats(rules) == 1:
        return 0
    return (walls << rules["row_length"] | walls >> rules["row_length"]) & every_wall(rules)


@kernel
def as_columns(rules: Rules, walls: int) -> int:
    """Each wall as the one of its column in the first row."""
    return (walls | across_from(rules, walls)) & row(rules, 0)


@outlined
def columns_from(rules: Rules, walls: int, wall: int) -> int:
    """How far a wall's column is from the nearest of these."""
    length, least = rules["row_length"], MAX_WALLS
    for each in bits_of(walls):
        least = min(least, distance(rules, each % length, wall % length))
    return least


@kernel
def _walls_along_the_row(rules: Rules, who: WhoRow, wall: int) -> int:
    walls = row(rules, owner(rules, wall))
    if who["place"] != WITHIN:
        return walls & ((1 << wall) - 1 if who["place"] == FAR_LEFT else -2 << wall)
    for each in bits_of(walls):
        walls &= ~(int(distance(rules, wall, each) > who["distance"]) << each)
    return walls


@outlined
def _walls_nearby(view: View, rules: Rules, scope: Scope, who: WhoRow) -> int:
    """For the places from `THERE` to `WITHIN`."""
    place = who["place"]
    if place == ORIGIN:
        wall = int(np.int64(extras_of(view, scope["it"])["came_from"]))
        walls = 0 if wall == NO_WALL else 1 << wall
        return walls | across_from(rules, walls) * spans_rows(rules, scope["it"])
    if place <= BESIDE:
        walls = walls_of_piece(view, rules, scope["it"])
        return walls if place == THERE else adjacent_to(rules, walls)
    right, walls = place == RIGHT, 0
    if place == ARROW:
        right = rules["orcs"][scope["holder"] - FIRST_ORC]["right"] != 0
    for wall in bits_of(scope["here"]):
        is_far = place >= FAR_LEFT
        walls |= (
            _walls_along_the_row(rules, who, wall) if is_far else neighbour_on(rules, wall, right)
        )
    return walls


@kernel
def walls_of_place(view: View, rules: Rules, scope: Scope, who: WhoRow) -> int:
    """Walls that are pointed at may be in the other row. One player's part only reads those."""
    if who["place"] == FACING:
        return across_from(rules, scope["here"])
    walls = scope["reach"]
    if seats(rules) > 1 and who["rows"]:
        walls = every_wall(rules) if who["rows"] == BOTH_ROWS else row(rules, own_seat(scope))
    if HERE <= who["place"] <= WITHIN:
        pointed = scope["here"]
        if who["place"] == ADJACENT:
            pointed = adjacent_to(rules, pointed)
        elif who["place"] != HERE:
            pointed = _walls_nearby(view, rules, scope, who)
        walls &= pointed
        if (
            seats(rules) > 1
            and walls == 0
            and not (who["rows"] or (who["acted_on"] and scope["confined"]))
        ):
            walls = pointed
    return walls & ~scope["here"] if who["elsewhere"] else walls


@kernel
def whose_piles(scope: Scope, who: WhoRow) -> int:
    return 1 << own_seat(scope) if who["rows"] == OWN_ROW else scope["seats"]


@kernel
def named_piece(scope: Scope, pick: int) -> int:
    """`this`, `it` or the target."""
    if pick == THIS:
        return scope["holder"]
    return scope["it"] if pick == IT else scope["target"]


@kernel
def held_cards(view: View) -> BitSet:
    return load(view["table"]["held"]) & (pile(view, REMOVED) | pile(view, REMOVED + 1))


@kernel
def _top_of_deck(view: View, seat: int, count: int) -> BitSet:
    """Until they are known, they could be any of its cards."""
    known, cards = view["top_count"][seat], set_of(0)
    if known < count:
        return pile(view, DECK + seat)
    for index in range(known - count, known):
        cards = cards | just(view["top"][seat, index])
    return cards


@kernel
def _top_of_discards(view: View, seat: int, count: int) -> BitSet:
    cards = set_of(0)
    for _ in range(min(count, size(pile(view, DISCARDS + seat)))):
        rest = pile(view, DISCARDS + seat) - cards
        top = lowest(rest)
        for card in rest:
            if extras_of(view, card)["discarded_at"] > extras_of(view, top)["discarded_at"]:
                top = card
        cards = cards | just(top)
    return cards


@outlined
def _cards_in_rarer_piles(view: View, scope: Scope, who: WhoRow) -> BitSet:
    cards = set_of(0)
    if who["place"] == UNDER:
        seats_ = whose_piles(scope, who) if scope["confined"] or who["rows"] else 0b11
        for card in held_cards(view):
            is_under = extras_of(view, card)["under"] == named_piece(scope, who["host"])
            if is_under and among(seats_, place_of(view, card) - REMOVED):
                cards = cards | just(card)
        return cards
    for seat in bits_of(whose_piles(scope, who) if who["acted_on"] else 1 << own_seat(scope)):
        if who["place"] == DECK_TOP:
            cards = cards | _top_of_deck(view, seat, who["number"])
        else:
            cards = cards | _top_of_discards(view, seat, who["number"])
    return cards


@kernel
def cards_in_piles(view: View, rules: Rules, scope: Scope, who: WhoRow) -> BitSet:
    """Asked what it would do, a search of an empty deck looks at what would refill it."""
    if rarely(who["place"] >= UNDER):
        return _cards_in_rarer_piles(view, scope, who)
    cards = set_of(0)
    for seat in bits_of(whose_piles(scope, who)):
        if who["sort"] == SPELL and who["place"] == IN_DISCARDS:
            for spell in pile(view, SPENT):
                if facts(rules, spell)["seat"] == seat:
                    cards = cards | just(spell)
        elif who["sort"] == SPELL:
            cards = cards | pile(view, READY + seat)
        elif who["place"] == IN_HAND:
            cards = cards | pile(view, HAND + seat)
        elif who["place"] == IN_DISCARDS:
            cards = cards | pile(view, DISCARDS + seat)
        elif pile(view, DECK + seat):
            cards = cards | pile(view, DECK + seat)
        elif scope["imagined"] and rules["reshuffle"] and who["acted_on"]:
            cards = cards | pile(view, DISCARDS + seat)
    return cards


@kernel
def spent_spells(view: View, rules: Rules, scope: Scope, who: WhoRow) -> BitSet:
    """Both players', unless it says `your`."""
    spells = pile(view, SPENT)
    if who["rows"] == OWN_ROW:
        for spell in spells:
            if facts(rules, spell)["seat"] != own_seat(scope):
                spells = spells - just(spell)
    return spells
