"""Using `Action`s, which belong to no one place in a line."""

from sims.fantasy_defense.bots.skilled.playing import play
from sims.fantasy_defense.bots.skilled.records import FIRST_USE, PLAY, Search
from sims.fantasy_defense.rules.actions import USE, numbered
from sims.fantasy_defense.rules.lookups import is_in_play, listener_at
from sims.fantasy_defense.rules.queries import place_of
from sims.fantasy_defense.rules.records import Rules
from sims.fantasy_defense.rules.rows import ACTION, FIRST_ORC, SLOTS
from sims.kernel import kernel, outlined
from sims.rng import below


@kernel
def use_count(rules: Rules) -> int:
    """How many `Action`s there are, on all copies of all pieces."""
    listening = rules["abilities"]["listening"][ACTION]
    return int(listening["end"] - listening["first"])


@kernel
def use_at(rules: Rules, index: int) -> int:
    return listener_at(rules, rules["abilities"]["listening"][ACTION]["first"] + index)


@outlined
def use(search: Search, rules: Rules, number: int, wall: int) -> bool:
    """Use an `Action` for a wall, if that is legal."""
    if not is_in_play(search["view"], number // SLOTS):
        return False
    return play(search, rules, numbered(USE, number), FIRST_USE + number, wall, PLAY)


@outlined
def use_any(search: Search, rules: Rules, wall: int, is_local: bool) -> bool:
    """Use one at random; if `is_local`, none of a character on another wall. Was there one?"""
    view, count = search["view"], use_count(rules)
    start = below(search["rng"], count)
    for index in range(count):
        number = use_at(rules, (start + index) % count)
        piece = number // SLOTS
        is_elsewhere = piece < FIRST_ORC and place_of(view, piece) != wall
        if not (is_local and is_elsewhere) and use(search, rules, number, wall):
            return True
    return False
