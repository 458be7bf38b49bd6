"""Warns of what can be played, but is probably not what the designer meant."""

from collections.abc import Iterator
from functools import lru_cache

from sims.engine import Setup
from sims.fantasy_defense.abilities.parts import parts_of
from sims.fantasy_defense.abilities.reading import Reading
from sims.fantasy_defense.abilities.tree import Ability, Amount, Filter, Step, Who
from sims.fantasy_defense.sheet.ability_checks import quiet_bosses
from sims.fantasy_defense.sheet.checks import is_keyword

_PLACES = {
    None: "on a card or wall",
    "own": "in a player's supply",
    "theirs": "in a player's supply",
    "shared": "in the shared supply",
}


def doubts(setup: Setup) -> list[str]:
    return [*quiet_bosses(setup), *(_idle_counters(setup) if Reading(setup).is_written else ())]


def _idle_counters(setup: Setup) -> Iterator[str]:
    """After a slip in their name or place, counters are only added or only used."""
    added: dict[str, str] = {}
    used: dict[str, str] = {}
    filled: set[tuple[str, str]] = set()
    drawn_on: dict[tuple[str, str], str] = {}
    reading, cards = Reading(setup), (card for card in setup.cards if not is_keyword(card))
    texts = [
        *((card.name, reading.of_card(card)) for card in cards),
        ("", reading.of_house_rules()),
    ]
    for holder, abilities in texts:
        who = f'"{holder}"' if holder else "A house rule"
        for name, place, is_added in _counters_in(abilities):
            (added if is_added else used).setdefault(name, who)
            if is_added:
                filled.add((name, place))
            else:
                drawn_on.setdefault((name, place), who)
    for (name, place), who in drawn_on.items():
        if name in added and (name, place) not in filled:
            other = min(each for kind, each in filled if kind == name)
            counters = f"{name} counters".lstrip()
            yield f"{who} uses {counters} {place}, but nothing adds any there. Is it those {other}?"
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
def _counters_in(abilities: tuple[Ability, ...]) -> tuple[tuple[str, str, bool], ...]:
    """Each by its name and place, and whether it is added."""
    return tuple(
        (
            part.counter,
            _PLACES[getattr(part, "supply", None)],
            isinstance(part, Step) and part.action == "add_counters",
        )
        for part in parts_of(abilities)
        if (isinstance(part, Step) and part.action.endswith("_counters"))
        or (isinstance(part, Amount | Filter) and part.stat == "counters")
        or (isinstance(part, Who) and part.by == "counters")
    )
