"""Warns of what can be played, but is probably not what the designer meant."""

from collections.abc import Iterator
from functools import lru_cache

from sims.engine import Setup
from sims.fantasy_defense.abilities.parts import parts_of
from sims.fantasy_defense.abilities.reading import Reading
from sims.fantasy_defense.abilities.tree import Ability, Amount, Filter, Step, Who
from sims.fantasy_defense.sheet.ability_checks import quiet_bosses
from sims.fantasy_defense.sheet.checks import is_keyword


def doubts(setup: Setup) -> list[str]:
    return [*quiet_bosses(setup), *(_idle_counters(setup) if Reading(setup).is_written else ())]


def _idle_counters(setup: Setup) -> Iterator[str]:
    """A slip in a counter's name makes another kind, which is then only added or only used."""
    added: dict[str, str] = {}
    used: dict[str, str] = {}
    reading, cards = Reading(setup), (card for card in setup.cards if not is_keyword(card))
    texts = [
        *((card.name, reading.of_card(card)) for card in cards),
        ("", reading.of_house_rules()),
    ]
    for holder, abilities in texts:
        for name, is_added in _counters_in(abilities):
            (added if is_added else used).setdefault(
                name, f'"{holder}"' if holder else "A house rule"
            )
    if not any(added) and not any(used):  # With no names, the report tells what never fires.
        return
    fix = "Check the name: each name is a kind of its own, and so are counters with no name."
    for name in sorted(added.keys() ^ used.keys()):
        noun = f"{name} counters" if name else "counters with no name"
        if name in added:
            yield f"{added[name]} adds {noun}, but nothing in this game uses them. {fix}"
        else:
            yield f"{used[name]} uses {noun}, but nothing in this game adds any. {fix}"


@lru_cache(maxsize=4096)
def _counters_in(abilities: tuple[Ability, ...]) -> tuple[tuple[str, bool], ...]:
    """Each by its name, and whether it is added."""
    return tuple(
        (part.counter, isinstance(part, Step) and part.action == "add_counters")
        for part in parts_of(abilities)
        if (isinstance(part, Step) and part.action.endswith("_counters"))
        or (isinstance(part, Amount | Filter) and part.stat == "counters")
        or (isinstance(part, Who) and part.by == "counters")
    )
