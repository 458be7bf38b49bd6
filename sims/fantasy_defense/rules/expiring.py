"""Ends what written abilities did for a battle or a round."""

from sims.compiling.bitset import load, none_of, store
from sims.fantasy_defense.rules.lookups import extras_of, marks_of, walls_of_piece
from sims.fantasy_defense.rules.queries import has_extras, rule_number, seats, wall_count
from sims.fantasy_defense.rules.records import Hidden, Rules, View
from sims.fantasy_defense.rules.refreshing import refresh
from sims.fantasy_defense.rules.rows import (
    CAST_LAST_ROUND,
    CAST_THIS_ROUND,
    DRAW_RULE,
    FIRST_ORC,
    FIRST_TILE,
    HOUSE,
    MAX_CARDS,
    NEXT_ROUND,
    ROUNDS_AHEAD,
    RULE_NUMBERS,
    THIS_BATTLE,
    THIS_ROUND,
)
from sims.kernel import kernel, outlined


@kernel
def _runs_of_pieces(rules: Rules) -> tuple[tuple[int, int], ...]:
    """The first and the end of each."""
    return (
        (0, rules["card_count"]),
        (FIRST_ORC, FIRST_ORC + rules["orc_count"]),
        (FIRST_TILE, FIRST_TILE + wall_count(rules)),
        (HOUSE, HOUSE + 1),
    )


@outlined
def end_battle_changes(view: View, hidden: Hidden, rules: Rules) -> None:
    for first, end in _runs_of_pieces(rules):
        for piece in range(first, end):
            changes = marks_of(view, piece)["changes"]
            changes[0, THIS_BATTLE] = changes[1, THIS_BATTLE] = 0
            if has_extras(view):
                extras_of(view, piece)["granted"][THIS_BATTLE] = 0
    view["past"]["has_battle_changes"] = 0
    refresh(view, hidden, rules)


@outlined
def end_round_marks(view: View, rules: Rules) -> int:
    """Returns the walls where a number may now be another.

    `this round` ends after the draw, so the draw is settled first.
    """
    expired = 0
    for seat in range(seats(rules)):
        view["past"]["to_draw"][seat] = min(rule_number(view, DRAW_RULE + seat), MAX_CARDS)
    for first, end in _runs_of_pieces(rules):
        for piece in range(first, end):
            marks = marks_of(view, piece)
            changes, passing = marks["changes"], marks["weakened"] != 0
            marks["used_this_round"] = marks["weakened"] = 0
            for which in range(2):
                passing |= changes[which, THIS_ROUND] != changes[which, NEXT_ROUND]
                changes[which, THIS_ROUND] = changes[which, NEXT_ROUND]
                changes[which, NEXT_ROUND] = 0
            if passing:
                expired |= walls_of_piece(view, rules, piece)
    for wall in range(wall_count(rules)):
        view["prevented"][wall] = 0
    if has_extras(view):
        _end_round_extras(view, rules)
    return expired


@outlined
def _end_round_extras(view: View, rules: Rules) -> None:
    for first, end in _runs_of_pieces(rules):
        for piece in range(first, end):
            extras = extras_of(view, piece)
            casts, granted, set_to = extras["casts"], extras["granted"], extras["set_to"]
            casts[CAST_LAST_ROUND], casts[CAST_THIS_ROUND] = casts[CAST_THIS_ROUND], 0
            granted[THIS_ROUND], granted[NEXT_ROUND] = granted[NEXT_ROUND], 0
            set_to[THIS_ROUND] = set_to[NEXT_ROUND]


@outlined
def end_what_outlasts_the_draw(view: View, rules: Rules) -> None:
    changes, just_killed = view["rule_changes"], view["past"]["just_killed"]
    for ahead in range((ROUNDS_AHEAD - 1) * rules["abilities"]["changes_rules"]):
        for place in range(RULE_NUMBERS):
            changes[ahead, place] = changes[ahead + 1, place]
    store(just_killed, none_of(load(just_killed)))
