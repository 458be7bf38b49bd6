"""Refuses a set-up whose house rules cannot be read, or whose abilities are too many."""

from functools import lru_cache

from sims.engine import Setup
from sims.fantasy_defense.abilities.parts import parts_of
from sims.fantasy_defense.abilities.reading import Reading, as_text
from sims.fantasy_defense.abilities.tree import Ability, Amount, Condition, Filter, Step, Who
from sims.fantasy_defense.sheet.checks import check_setup
from sims.fantasy_defense.sheet.house_rules import COOP
from sims.fantasy_defense.sheet.lineup import ability_index
from sims.keys import Refusal

MAX_IN_A_GAME = 1000
"""Of abilities, and of each kind of part that they are made of."""
MAX_STEPS = 2000

_PARTS = {Who: "WHOs", Amount: "amounts", Filter: "filters", Condition: "conditions"}


def check_game(setup: Setup) -> None:
    check_setup(setup)
    reading = Reading(setup)
    for key in ("text", f"{COOP}.text"):
        try:
            reading.of_text(as_text(setup.rules.get(key)), "rule")
        except Refusal as refusal:
            raise Refusal(f"rules.{key} cannot be read. {refusal.message}") from None
    if reading.is_written:
        _check_size([ability for _, _, ability in ability_index(setup)])


def _check_size(abilities: list[Ability]) -> None:
    parts = [part for ability in abilities for part in _parts(ability)]
    sizes = {
        "different abilities": (len(abilities), MAX_IN_A_GAME),
        "steps in its abilities": (sum(isinstance(part, Step) for part in parts), MAX_STEPS),
    }
    for kind, name in _PARTS.items() if len(parts) > MAX_IN_A_GAME else ():
        found = len({part for part in parts if isinstance(part, kind)})
        sizes[f"different {name} in its abilities"] = (found, MAX_IN_A_GAME)
    for what, (found, most) in sizes.items():
        if found > most:
            raise Refusal(f"This game has {found:,} {what}, and the limit is {most:,}. Use fewer.")


@lru_cache(maxsize=4096)
def _parts(ability: Ability) -> tuple[object, ...]:
    return tuple(parts_of(ability))
