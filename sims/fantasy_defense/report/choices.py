"""What a bot can pass over, so that its lying unused is no proof against the card."""

from collections.abc import Iterable

from sims.fantasy_defense.abilities.parts import parts_of, steps_in, whos_in
from sims.fantasy_defense.abilities.tree import Ability, Amount, Body, Filter, Holder, OneOff
from sims.fantasy_defense.bots.catalogue import POLICIES
from sims.story import Played

_LEARNERS = [policy.name for policy in POLICIES if policy.learning]


def rests_on_a_choice(
    ability: Ability, holder: Holder, in_game: Iterable[tuple[Ability, Holder]]
) -> bool:
    """It can be declined, or it needs a move, or counters that the player need not add."""
    read = {part.stat for part in parts_of(ability) if isinstance(part, Amount | Filter)}
    if _can_be_declined(ability, holder) or "moved" in read or _waits_for_a_move(ability):
        return True
    return ("counters" in read or _does(ability, "remove_counters")) and any(
        _does(other, "add_counters") and (_can_be_declined(other, sort) or has_branches(other))
        for other, sort in in_game
    )


def second_opinion(name: str, cells: Iterable[Played]) -> str:
    """The advice for a card that the bots of these cells left unused."""
    if any(cell.settings.get("policy") in _LEARNERS for cell in cells):
        return f"Try {name} at a table before you change it."
    return f"Let the “{_LEARNERS[0]}” bot play before you change {name}."


def _can_be_declined(ability: Ability, holder: Holder) -> bool:
    """A plain `or` cannot: one of its branches is taken whenever any would change something."""
    return isinstance(ability, OneOff) and (
        holder == "spell"
        or ability.moment in ("action", "to_play")
        or any(body.optional for body in _bodies(ability))
        or any(who.pick in ("up_to", "any_number") for who in whos_in(ability))
    )


def _waits_for_a_move(ability: Ability) -> bool:
    if not isinstance(ability, OneOff) or ability.moment != "moves":
        return False
    return ability.watched is not None and ability.watched.sort == "character"


def has_branches(ability: Ability) -> bool:
    return any(len(body.branches) > 1 for body in _bodies(ability))


def _bodies(ability: Ability) -> list[Body]:
    return [part for part in parts_of(ability) if isinstance(part, Body)]


def _does(ability: Ability, action: str) -> bool:
    return any(step.action == action for step in steps_in(ability))
