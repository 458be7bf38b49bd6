"""What a set of cards must be like to be played."""

from collections.abc import Iterator, Sequence

from sims.cards import Card, CardProblem
from sims.engine import Setup
from sims.fantasy_defense.sheet.habits import stray_race
from sims.fantasy_defense.sheet.house_rules import is_coop
from sims.fantasy_defense.sheet.vocabulary import (
    MAX_ORCS,
    MAX_RACE_CARDS,
    MAX_RACE_KINDS,
    MAX_ROW,
    ORC,
    ORC_TYPES,
    RACE_TYPES,
    WALL,
)
from sims.keys import Refusal

MAX_RACES = 100
KEYWORD = "keyword"


def races(cards: Sequence[Card]) -> tuple[str, ...]:
    return tuple(sorted({card.faction for card in cards if not is_keyword(card)} - {ORC, WALL}))


def copies(cards: Sequence[Card], faction: str, mode: str | None = None) -> int:
    """A faction's cards, in one mode or in the whole box."""
    return sum(
        card.number("count")
        for card in cards
        if card.faction == faction and (mode is None or card.text("mode") in ("", mode))
    )


def is_boss(card: Card) -> bool:
    return card.faction == ORC and card.text("type") == "boss"


def is_keyword(card: Card) -> bool:
    """With a type, it is a card of a race that happens to be called so."""
    return card.faction == KEYWORD and not card.text("type")


def carrier(card: Card) -> str:
    """What a card is to an effect: a character, a spell, an orc or a wall."""
    if card.faction in (ORC, WALL):
        return card.faction
    return "spell" if card.text("type") == "spell" else "character"


def check_cards(cards: Sequence[Card]) -> list[CardProblem]:
    """All but their abilities."""
    cards = [card for card in cards if not is_keyword(card)]
    problems = [problem for card in cards for problem in _card_problems(card)]
    return [*problems, *_race_problems(cards)]


def check_setup(setup: Setup) -> None:
    """Refuse a table that cannot be laid out in the set-up's mode."""
    mode, label, rows = ("coop", "co-op", 2) if is_coop(setup) else ("solo", "solo", 1)
    walls, orcs = copies(setup.cards, WALL, mode), copies(setup.cards, ORC, mode)
    faults = []
    for faction, found, most in ((WALL, walls, MAX_ROW * rows), (ORC, orcs, MAX_ORCS)):
        if not found:
            fix = f"Add one whose faction is {faction}."
            if any(card.faction == faction for card in setup.cards):
                fix = f"Give one a count above 0, with its mode blank or {mode}."
            faults.append(f"A {label} game has no {faction}. {fix}")
        elif found > most:
            faults.append(f"A {label} game has {found} {faction}s, and the limit is {most}.")
    if walls % rows:
        faults.append(f"Co-op needs an even number of walls for its two rows, and has {walls}.")
    if faults:
        raise Refusal(" ".join(faults))


def _card_problems(card: Card) -> Iterator[CardProblem]:
    if wrong_type := type_refusal(card):
        # Everything else about a card depends on what it is.
        yield CardProblem(card, "type", wrong_type)
        return
    for column, message in _wrong_values(card):
        yield CardProblem(card, column, Refusal(message))
    for column, message in _doubtful_values(card):
        yield CardProblem(card, column, Refusal(message), warning=True)


def type_refusal(card: Card) -> Refusal | None:
    kind = card.text("type")
    if card.faction == WALL:
        return Refusal("A wall has no type. Leave it blank.") if kind else None
    allowed = ORC_TYPES if card.faction == ORC else RACE_TYPES
    if kind in allowed:
        return None
    if card.faction != ORC and kind in ORC_TYPES:
        return Refusal(f'Only an orc can be "{kind}". Make the faction orc, or change the type.')
    what = "An orc" if card.faction == ORC else f'A card of the race "{card.faction}"'
    return Refusal(f"{what} needs one of these types: {', '.join(allowed)}.")


def _wrong_values(card: Card) -> Iterator[tuple[str, str]]:
    values = card.values
    if values["strength"] is None:
        yield "strength", "The strength is blank. Write a number, or X if its effect gives it."
    if card.faction == ORC:
        if values["damage"] is None:
            yield "damage", "An orc's damage is blank. Write a number, which may be 0."
        if not values["side"]:
            yield "side", "An orc's side is blank. Write left or right, as its arrow points."
    else:
        for column in ("damage", "side"):
            if values[column]:
                yield column, f"Only orcs have a {column}. Leave it blank."
    if values["late_strength"] is not None and not is_boss(card):
        yield "late_strength", "Only a boss has a late_strength. Leave it blank."


def _doubtful_values(card: Card) -> Iterator[tuple[str, str]]:
    strength, late = card.number("strength"), card.values["late_strength"]
    if carrier(card) == "spell" and strength:
        yield "strength", "A spell's strength is never used. Its number belongs in its effect."
    if is_boss(card) and isinstance(late, int) and late < strength:
        yield "late_strength", f"This boss is weaker late ({late}) than early ({strength})."


def _race_problems(cards: Sequence[Card]) -> Iterator[CardProblem]:
    by_faction: dict[str, list[Card]] = {}
    for card in cards:
        by_faction.setdefault(card.faction, []).append(card)
    names = races(cards)
    if not 1 <= len(names) <= MAX_RACES:
        too_many = f"There are {len(names):,} races, and the limit is {MAX_RACES}."
        none = "There is no race. Add cards whose faction is neither orc nor wall."
        yield CardProblem(None, "", Refusal(too_many if names else none))
        return
    for race in names:
        yield from _race_size(race, by_faction[race])
        yield from stray_race(race, {name: by_faction[name] for name in names})


def _race_size(race: str, rows: Sequence[Card]) -> Iterator[CardProblem]:
    total = max(copies(rows, race, mode) for mode in ("solo", "coop"))
    for found, most, what in (
        (total, MAX_RACE_CARDS, "cards"),
        (len(rows), MAX_RACE_KINDS, "rows"),
    ):
        if found > most:
            message = f'The race "{race}" has {found} {what}, and the limit is {most}.'
            yield CardProblem(None, "", Refusal(f"{message} Take some out."))
