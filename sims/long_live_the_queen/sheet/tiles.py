"""The tiles, tokens and positions as printed, and the changes that a study may make to a tile."""

from collections.abc import Iterator, Sequence

from sims.cards import Card, CardProblem, CardSet
from sims.keys import Key, Refusal

# A tile's code is not its printed number. Codes fit in four bits, and those of the tiles that
# cannot be a master are 8 or more, which `packing.could_be_master` relies on.
NO_TILE, SNIPER, ASSASSIN, SCHEMER, NOBLE, PILOT, ENTERTAINER, SPY = range(8)
GAMBLER, PRINCESS, GUARD, RECRUIT = range(8, 12)
TILE_CODES = 12
SECOND_RECRUIT = 12
"""A set of tiles has one bit for each code, so the second Recruit needs a code of its own there."""
MASTERS = (SNIPER, ASSASSIN, SCHEMER, NOBLE, PILOT, ENTERTAINER, SPY)

RED, YELLOW, BLUE = range(3)
COLOURS = ("red", "yellow", "blue")

FIRST, CENTRE, LAST = 2, 7, 12
POSITIONS = tuple(range(FIRST, LAST + 1))

BY_TOKENS, BY_PRINCESS = range(2)
WAYS = ("tokens", "princess")
"""The two ways to win."""

FACTION = "tile"


def _tile(name: str, initiative: int | None, token: str | None, amount: int | None) -> Card:
    return Card(FACTION, name, {"initiative": initiative, "token": token, "amount": amount})


# A column that is None cannot be changed.
PRINTED = {
    SNIPER: _tile("sniper", 1, "red", None),
    ASSASSIN: _tile("assassin", 2, "red", None),
    SCHEMER: _tile("schemer", 3, "yellow", 1),
    NOBLE: _tile("noble", 4, "yellow", 1),
    GAMBLER: _tile("gambler", 5, "none", 2),
    PRINCESS: _tile("princess", 6, "none", None),
    PILOT: _tile("pilot", 7, "blue", 2),
    ENTERTAINER: _tile("entertainer", 8, "blue", 1),
    SPY: _tile("spy", 9, "blue", 2),
    RECRUIT: _tile("recruit", None, None, None),
    GUARD: _tile("guard", None, None, None),
}
NAMES = {tile: card.name for tile, card in PRINTED.items()}
NUMBERS = {name: tile for tile, name in NAMES.items()}
OTHER_NAMES = {
    "cheater": "gambler",
    "consul": "pilot",
    "clown": "entertainer",
    "witch": "spy",
    "apprentice": "recruit",
}

COLUMNS = (
    Key("initiative", None, "The lower number acts first; equal numbers cancel."),
    Key("token", None, "The token that the tile gains.", "choice", choices=(*COLOURS, "none")),
    Key("amount", None, "Tokens removed, gained, taken or traded, or swaps.", maximum=99),
)


def _problems(tiles: Sequence[Card]) -> Iterator[CardProblem]:
    for tile in tiles:
        for column in COLUMNS:
            having = [each.name for each in PRINTED.values() if each.values[column.name]]
            if tile.name not in having and tile.values.get(column.name) is not None:
                message = (
                    f"The {tile.name} has no {column.name} to change. "
                    f"These tiles have one: {', '.join(having)}."
                )
                yield CardProblem(tile, column.name, Refusal(message))


TILES = CardSet(
    noun="tile",
    columns=COLUMNS,
    fixed=tuple(PRINTED.values()),
    other_names=OTHER_NAMES,
    check=lambda tiles: list(_problems(tiles)),
)
