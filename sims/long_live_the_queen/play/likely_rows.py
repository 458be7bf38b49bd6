"""Guesses at a rival's hidden tiles, from rows that its own policy lays.

Dealing them at random would flatter the viewer: a bot puts its best tiles on the likeliest rolls.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from sims.long_live_the_queen.play.known_game import UNKNOWN, Side
from sims.long_live_the_queen.rules.packing import ASIDE, with_tile
from sims.long_live_the_queen.sheet.tiles import MASTERS

Row = Mapping[int, int]
"""The tile at each place."""

_KEPT = 4
"""Of the rows, one in so many is used: those that agree best with the tiles seen."""


def guesses(rival: Side, origins: Mapping[int, int], rows: Sequence[Row], count: int) -> list[int]:
    """Packed rows. `origins` has the place where each tile was first laid, which swaps show."""
    moved = [{place: row[origin] for place, origin in origins.items()} for row in rows]
    moved.sort(key=lambda row: sum(row[place] != rival.tiles[place] for place in rival.seen))
    best, random = moved[: max(len(moved) // _KEPT, 1)], Random(0)
    filled = (dict(_fitted(rival, origins, best[n % len(best)], random)) for n in range(count))
    return [sum(with_tile(0, place, tile) for place, tile in row.items()) for row in filled]


def _fitted(
    rival: Side, origins: Mapping[int, int], row: Row, random: Random
) -> Iterator[tuple[int, int]]:
    """The tiles seen; then the row's, where they are still free; then the rest, at random."""
    known = {place: tile for place, tile in rival.tiles.items() if tile != UNKNOWN}
    yield from known.items()
    free = list((Counter(row.values()) - Counter(known.values())).elements())
    random.shuffle(free)
    unknown = [place for place in row if place not in known]
    for place in [place for place in unknown if origins[place] == ASIDE]:  # The first master.
        tile = row[place] if row[place] in free else next(each for each in free if each in MASTERS)
        yield place, tile
        unknown.remove(place)
        free.remove(tile)
    for place in list(unknown):
        if row[place] in free:
            yield place, row[place]
            unknown.remove(place)
            free.remove(row[place])
    yield from zip(unknown, free, strict=True)
