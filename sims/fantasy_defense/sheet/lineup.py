"""From a sheet's rows to the physical cards of one game, with any impact changes made."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from statistics import median_low

from sims.cards import Card
from sims.engine import Setup, Tweak
from sims.fantasy_defense.abilities.reading import HOUSE_RULES, Reading
from sims.fantasy_defense.abilities.tree import Ability
from sims.fantasy_defense.sheet.columns import CARDS
from sims.fantasy_defense.sheet.vocabulary import ORC, ORC_TYPES, WALL

CHANGES = {
    "remove": "one copy fewer",
    "replace": "one copy swapped for a plain character of its race's median plain strength",
    "blank": "the effect taken off every copy",
    "plus_one": "1 more strength on every copy",
    "in_opening_hand": "one copy forced into the opening draw",
}

Name = tuple[str, str]
"""A card's faction and name."""


@dataclass(frozen=True)
class Piece:
    """One physical card. Its seat, name and copy number decide its place in every shuffle."""

    seat: int
    name: Name
    copy: int
    card: Card
    in_opening_hand: bool = False

    @cached_property
    def identity(self) -> Name:
        """Its name, in whatever case or language the sheet has it."""
        return self.name[0], CARDS.identity(self.name[1])

    @cached_property
    def salt(self) -> int:
        from sims.rng import salt  # It loads numba, which `check` does without.

        return salt(self.seat, *self.identity, self.copy)


@dataclass(frozen=True)
class Lineup:
    """The pieces in the order that the engine numbers them, whatever the order of the rows."""

    races: tuple[str, ...]
    cards: tuple[Piece, ...]
    """Characters and spells, from the weakest to the strongest."""
    orcs: tuple[Piece, ...]
    """Blue, red, then the bosses."""
    walls: tuple[Piece, ...]

    @property
    def names(self) -> list[Name]:
        """The index of the tallies by name."""
        return sorted({(piece.card.faction, piece.card.name) for piece in self.cards})

    @property
    def orc_names(self) -> list[Name]:
        """The index of the tallies by orc name."""
        return sorted({piece.name for piece in self.orcs})


def lineup(setup: Setup) -> Lineup:
    races = tuple(str(setup.settings["race"]).split("+"))
    mode = "coop" if len(races) > 1 else "solo"

    def pieces_of(faction: str, seat: int = 0) -> list[Piece]:
        printed = pieces = _printed(_Same(setup.cards), mode, faction, seat)
        for tweak in setup.tweaks:
            pieces = _tweaked(pieces, tweak, printed)
        return pieces

    cards = [piece for seat, race in enumerate(races) for piece in pieces_of(race, seat)]
    # Effects play no part in the order, so taking one away does not change how bots break ties.
    cards.sort(key=lambda piece: (piece.card.number("strength"), piece.identity, piece.seat))
    orcs = sorted(pieces_of(ORC), key=lambda piece: ORC_TYPES.index(piece.card.text("type")))
    return Lineup(races, tuple(cards), tuple(orcs), tuple(pieces_of(WALL)))


def ability_index(setup: Setup, pieces: Lineup | None = None) -> list[tuple[str, str, Ability]]:
    """The index of the tallies by ability: each distinct one in the game, with its holder's name.

    Holders are in the order of their factions and names, with the house rules last.
    """
    reading, pieces = Reading(setup), pieces or lineup(setup)
    first_copies = {id(p.card): p.card for p in (*pieces.cards, *pieces.orcs, *pieces.walls)}
    cards = sorted(first_copies.values(), key=lambda card: (card.faction, card.name))
    held = [(card.faction, card.name, each) for card in cards for each in reading.of_card(card)]
    held += [(*HOUSE_RULES, each) for each in reading.of_house_rules()]
    return list(dict.fromkeys(held))


def tweaks(setup: Setup) -> dict[Tweak, int]:
    """Every impact change that would change this set-up, with the card's number of copies."""
    pieces = lineup(setup)
    draws = setup.rules.get("starting_draw")
    if len(pieces.races) > 1:
        draws = setup.rules.get("coop.starting_draw", draws)
    sets = [[each for each in pieces.cards if each.seat == seat] for seat in (0, 1)]
    found = {}
    for printed in (*sets, list(pieces.orcs)):
        printed.sort(key=lambda piece: (piece.name, piece.copy))
        for name, copies in Counter(piece.name for piece in printed).items():
            for change in CHANGES:
                tweak = Tweak(*name, change)
                changed = _tweaked(printed, tweak, printed)
                playable = changed or name[0] != ORC
                if changed != printed and playable and (change, draws) != ("in_opening_hand", 0):
                    found[tweak] = copies
    for name, copies in sorted(Counter(piece.name for piece in pieces.walls).items()):
        if any(piece.card.text("effect") for piece in pieces.walls if piece.name == name):
            found[Tweak(*name, "blank")] = copies
    return found


class _Same:
    """Cards as the key of a cache. A study's impact changes all share one tuple of them."""

    def __init__(self, cards: tuple[Card, ...]) -> None:
        self.cards = cards

    def __hash__(self) -> int:
        return id(self.cards)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.cards is self.cards


@lru_cache(maxsize=64)
def _printed(sheet: _Same, mode: str, faction: str, seat: int) -> list[Piece]:
    rows = (card for card in sheet.cards if card.faction == faction)
    return _copies((card for card in rows if card.text("mode") in ("", mode)), seat)


def _copies(rows: Iterable[Card], seat: int) -> list[Piece]:
    def order(row: Card) -> tuple[str | int, ...]:
        """Numbers come last, so that changing one seldom renumbers the copies."""
        numbers = map(row.number, ("strength", "late_strength", "damage"))
        words = CARDS.identity(row.name), row.text("type"), row.text("side")
        return *words, *numbers, row.text("effect")

    pieces = []
    counted: Counter[str] = Counter()
    for row in sorted(rows, key=order):
        for _ in range(row.number("count")):
            pieces.append(Piece(seat, (row.faction, row.name), counted[row.name], row))
            counted[row.name] += 1
    return pieces


def _tweaked(pieces: list[Piece], tweak: Tweak, printed: Sequence[Piece]) -> list[Piece]:
    """One faction's pieces after a change. A change to one copy takes the highest."""
    copies = [piece for piece in pieces if piece.name == (tweak.faction, tweak.card)]
    if not copies:
        return pieces
    changed: dict[int, Piece | None] = {}
    if tweak.change == "remove":
        changed = {id(piece): None for piece in copies[-1:]}
    elif tweak.change == "replace":
        characters = [each for each in copies if each.card.text("type") in ("character", "starter")]
        changed = {id(piece): _made_plain(piece, printed) for piece in characters[-1:]}
    elif tweak.change == "blank":
        changed = {id(piece): replace(piece, card=_blanked(piece.card)) for piece in copies}
    elif tweak.change == "plus_one":
        changed = {id(piece): replace(piece, card=_stronger(piece.card)) for piece in copies}
    elif tweak.change == "in_opening_hand":
        in_deck = [each for each in copies if each.card.text("type") == "character"]
        changed = {id(piece): replace(piece, in_opening_hand=True) for piece in in_deck[-1:]}
    return [kept for piece in pieces if (kept := changed.get(id(piece), piece))]


def _made_plain(piece: Piece, printed: Sequence[Piece]) -> Piece:
    plain = [
        each.card.number("strength")
        for each in printed
        if each.card.text("type") == "character" and not each.card.text("effect")
    ]
    card = piece.card
    if not plain or (card.number("strength"), card.text("effect")) == (median_low(plain), ""):
        return piece
    card = CARDS.standardise(card.changed(strength=median_low(plain), effect="", tags=""))
    return replace(piece, card=replace(card, name=f"plain character for {card.name}"))


def _blanked(card: Card) -> Card:
    has_effect = card.text("effect") not in ("", "immune" * (card.text("type") == "boss"))
    return card.changed(effect="") if has_effect else card


def _stronger(card: Card) -> Card:
    if card.text("type") == "spell":
        return card
    columns = [each for each in ("strength", "late_strength") if card.values.get(each) is not None]
    return card.changed(**{column: card.number(column) + 1 for column in columns})
