"""Tells which built-in word an ability is, however it was written."""

from functools import lru_cache

from sims.fantasy_defense.abilities.released import meaning_of
from sims.fantasy_defense.abilities.tree import Ability, Holder, Lasting
from sims.fantasy_defense.sheet.vocabulary import EFFECTS


@lru_cache(maxsize=4096)
def built_in_word(ability: Ability, holder: Holder) -> tuple[str, int] | None:
    """The word and its number, if the ability means just that on a holder that may carry it."""
    number = _number_in(ability)
    for effect in EFFECTS:
        carried = holder != "rule" and holder in effect.on
        if carried and holder != "rule" and meaning_of(effect.name, number, holder) == ability:
            return effect.name, number * effect.takes_number
    return None


def _number_in(ability: Ability) -> int:
    tree = ability if isinstance(ability, Lasting) else ability.body.branches[0][0]
    if tree.amount:
        return tree.amount.number
    if tree.who and tree.who.filters:
        return tree.who.filters[0].high or 0
    return tree.who.number if tree.who else 0
