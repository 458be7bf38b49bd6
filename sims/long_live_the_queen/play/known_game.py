"""A game as one viewer knows it. The board and its words are made from this alone."""

from dataclasses import dataclass
from typing import Any

from sims.long_live_the_queen.rules import actions
from sims.long_live_the_queen.rules.packing import (
    ACTIVATED,
    ASIDE,
    FACE_UP,
    SEEN,
    count,
    marked,
    read_tile,
)
from sims.long_live_the_queen.sheet.tiles import COLOURS, NAMES, NO_TILE, POSITIONS

UNKNOWN = -1
PLACES = (ASIDE, *POSITIONS)
SWAPS = (actions.SWAP_OWN, actions.SWAP_THEIRS, actions.REPOSITION)


@dataclass(frozen=True)
class Side:
    name: str
    """As the subject of a sentence."""
    whose: str
    tiles: dict[int, int]
    """By place; `UNKNOWN` where it is hidden, and `NO_TILE` where none is laid yet."""
    face_up: set[int]
    seen: set[int]
    activated: set[int]
    tokens: list[int]

    def tile_name(self, place: int) -> str:
        return NAMES.get(self.tiles[place], "").title() or "hidden tile"

    def tile_at(self, position: int) -> str:
        return f"{self.tile_name(position)} at {position}"


@dataclass(frozen=True)
class KnownGame:
    sides: tuple[Side, Side]
    view: Any
    """The fields that both players know. In set-up, `tile`, `left` and `legal` are the mover's."""

    @property
    def phase(self) -> int:
        return int(self.view["phase"])

    @property
    def seat(self) -> int:
        """Who decides, rolls or acts."""
        return int(self.view["roller" if self.phase == actions.ROLL else "seat"])

    @property
    def is_set_up(self) -> bool:
        return self.phase in (actions.CHOOSE_MASTER, actions.PLACE)


def known_to(view: Any, hidden: Any, viewer: int | None) -> KnownGame:
    def side(seat: int) -> Side:
        up, seen, activated = (
            members(marked(int(view["marks"][seat]), mark)) for mark in (FACE_UP, SEEN, ACTIVATED)
        )
        tiles = {place: read_tile(hidden["tiles"][seat], place) for place in PLACES}
        if viewer not in (None, seat):
            tiles = {
                place: tile if place in seen or tile == NO_TILE else UNKNOWN
                for place, tile in tiles.items()
            }
        tokens = [count(int(view["tokens"][seat]), colour) for colour in range(len(COLOURS))]
        name = "you" if seat == viewer else "the opponent" if seat or viewer else "the player"
        whose = "your" if seat == viewer else f"{name}'s"
        return Side(name, whose, tiles, up, seen, activated, tokens)

    return KnownGame((side(0), side(1)), view)


def places_swapped(action: int) -> tuple[int, int]:
    """By a swap, or an exchange with the master."""
    return (action, action + 1) if action < actions.EXCHANGE else (action - actions.EXCHANGE, ASIDE)


def members(bits: int) -> set[int]:
    return {member for member in range(bits.bit_length()) if bits >> member & 1}
