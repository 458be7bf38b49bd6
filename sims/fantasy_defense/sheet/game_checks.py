"""Refuses a set-up whose house rules cannot be read, or whose abilities are too many."""

from collections.abc import Iterator
from functools import lru_cache

from sims.engine import Setup
from sims.fantasy_defense.abilities.parts import parts_of
from sims.fantasy_defense.abilities.reading import Reading, as_text
from sims.fantasy_defense.abilities.tree import Ability, Amount, Condition, Label, Step, Who
from sims.fantasy_defense.sheet.checks import check_setup
from sims.fantasy_defense.sheet.house_rules import COOP
from sims.fantasy_defense.sheet.lineup import ability_index
from sims.fantasy_defense.sheet.vocabulary import COUNTER_NAMES
from sims.keys import Refusal
from sims.wording import listed

MAX_IN_A_GAME = 1000
"""Of abilities, WHOs, amounts and filters. Within these limits, a game fits `rules.rows`."""
MAX_STEPS = 3000
MAX_CONDITIONS = 2000


def check_game(setup: Setup) -> None:
    check_setup(setup)
    reading = Reading(setup)
    for key in ("text", f"{COOP}.text"):
        try:
            reading.of_text(as_text(setup.rules.get(key)), "rule")
        except Refusal as refusal:
            raise Refusal(f"rules.{key} cannot be read. {refusal.message}") from None
    if reading.is_written:
        _check_size(ability_index(setup))


def _check_size(held: list[tuple[str, str, Ability]]) -> None:
    parts = [part for _, _, ability in held for part in _parts(ability)]
    sizes = {
        "different abilities": (len(held), MAX_IN_A_GAME),
        "steps in its abilities": (sum(isinstance(part, Step) for part in parts), MAX_STEPS),
        "conditions": (sum(isinstance(part, Condition) for part in parts), MAX_CONDITIONS),
    }
    names = sorted({name for part in parts if (name := getattr(part, "counter", ""))})
    sizes[f"names of counters ({listed(names, 12)})"] = len(names), COUNTER_NAMES
    if len(parts) > MAX_IN_A_GAME:
        rows = {row for faction, name, ability in held for row in _rows(ability, (faction, name))}
        whos = [part for part, *_ in rows if isinstance(part, Who)]
        sizes["different WHOs"] = len(whos), MAX_IN_A_GAME
        sizes["different amounts"] = len(rows) - len(whos), MAX_IN_A_GAME
        sizes["filters"] = sum(len(who.filters) for who in whos), MAX_IN_A_GAME
    for what, (found, most) in sizes.items():
        if found > most:
            raise Refusal(f"This game has {found:,} {what}, and the limit is {most:,}. Use fewer.")


def _rows(ability: Ability, holder: tuple[str, str]) -> Iterator[tuple[object, str, object]]:
    """Its WHOs and amounts. One differs by the action on it, and by whose copies it names."""
    action, target = "", None
    for part in _parts(ability):
        if isinstance(part, Step):
            action, target = part.action, part.who
        elif isinstance(part, Who | Amount):
            names_a_copy = any(
                isinstance(each, Label) and each.kind == "copy" for each in _parts(part)
            )
            yield part, action if part is target else "", holder if names_a_copy else None


@lru_cache(maxsize=4096)
def _parts(tree: Ability | Who | Amount) -> tuple[object, ...]:
    return tuple(parts_of(tree))
