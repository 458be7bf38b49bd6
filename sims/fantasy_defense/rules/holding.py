"""Cards that lie under another piece."""

import numpy as np

from sims.compiling.bitset import remove
from sims.fantasy_defense.rules.journal import CARD_RELEASED, note
from sims.fantasy_defense.rules.lookups import extras_of, holder_of, is_in_play
from sims.fantasy_defense.rules.pieces import discard
from sims.fantasy_defense.rules.places import held_cards
from sims.fantasy_defense.rules.queries import has_extras, is_over, is_written, player_of
from sims.fantasy_defense.rules.records import Hidden, Rules, View, whole_rules, whole_view
from sims.fantasy_defense.rules.refreshing import refresh_after
from sims.fantasy_defense.rules.rows import CHANGE_IN_PILES, SPELL
from sims.kernel import kernel, outlined


@outlined
def _release_cards(view: View, hidden: Hidden, rules: Rules) -> None:
    for card in held_cards(view):
        if not can_hold_cards(view, rules, extras_of(view, card)["under"]):
            note(hidden, CARD_RELEASED, card, int(np.int64(extras_of(view, card)["under"])))
            remove(view["table"]["held"], card)
            discard(view, card, player_of(view, rules, card))
            refresh_after(view, hidden, rules, CHANGE_IN_PILES)


@kernel
def can_hold_cards(view: View, rules: Rules, piece: int) -> bool:
    return is_in_play(view, piece) or holder_of(rules, piece)["sort"] == SPELL


@kernel
def release_cards(view: View, hidden: Hidden, rules: Rules) -> None:
    """If no ability is left to resolve, discard the cards under pieces that are out of play."""
    if is_written(rules) and has_extras(view) and view["waiting_count"] == 0 and not is_over(view):
        _release_cards(whole_view(view), hidden, whole_rules(rules))
