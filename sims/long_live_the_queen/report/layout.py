"""Where each tile should start, from a sweep of `layout.TILE`."""

import math
from collections.abc import Sequence

import numpy as np

from sims.estimates import Share
from sims.keys import Value
from sims.long_live_the_queen.report.evidence import alike, among, clear_gap, luck_up_to
from sims.long_live_the_queen.sheet.house_rules import LAYOUT_KEYS, placements
from sims.long_live_the_queen.sheet.tiles import NAMES
from sims.story import HeatMap, Played, Section, Story, Table
from sims.wording import about, capital, counted, listed

ByPosition = dict[int, Share]


def tell_layout(cells: Sequence[Played], anchor: Played) -> Story:
    tiles: dict[int, ByPosition] = {}
    for cell in alike(cells, anchor, LAYOUT_KEYS):
        for tile, position in placements(cell.setup).items():
            tiles.setdefault(tile, {})[position] = cell.totals.win_rate
    if not any(len(rates) > 1 for rates in tiles.values()):
        return Story()
    family = sum(map(len, tiles.values()))
    gaps = {tile: _least_gap(rates, family) for tile, rates in tiles.items()}
    tiles = dict(sorted(tiles.items(), key=lambda item: -gaps[item[0]]))
    advice = [_advice(tile, rates, family) for tile, rates in tiles.items() if gaps[tile] > 0]
    where = capital(among(anchor))
    if advice:
        found = f"{len(advice)} of {counted(len(tiles), 'tile')}"
        verdict = f"{where}, the starting position makes a clear difference for {found}."
    else:
        verdict = f"{where}, no starting position is shown to beat another."
    charts, tables = [_heat_map(tiles, anchor)], [_table(tiles, family)]
    section = Section("Where each tile should start", [verdict, *advice], charts, tables)
    tried = f"Each position was tried in {counted(anchor.totals.games, 'game')}."
    if advice:
        answer = [*advice[:2], f"How sure: Fairly sure. {tried} Only clear differences are told."]
    else:
        answer = [f"How sure: Not sure. {tried} More games may show a difference."]
    return Story(answer=answer, sections=[section], covers=list(LAYOUT_KEYS), headline=verdict)


def _extremes(rates: ByPosition) -> tuple[int, int]:
    ranked = sorted(rates, key=lambda position: -rates[position].value)
    return ranked[0], ranked[-1]


def _least_gap(rates: ByPosition, family: int) -> float:
    best, worst = _extremes(rates)
    return clear_gap(rates[best], rates[worst], family)


def _as_good(rates: ByPosition, family: int) -> list[str]:
    """The positions that are not clearly worse than the best."""
    best = rates[_extremes(rates)[0]]
    return [str(at) for at in sorted(rates) if clear_gap(best, rates[at], family) <= 0]


def _advice(tile: int, rates: ByPosition, family: int) -> str:
    best, worst = _extremes(rates)
    worse = listed((str(at) for at in sorted(rates) if str(at) not in _as_good(rates, family)), 10)
    return (
        f"The {NAMES[tile].title()} did best at {best}, winning {about(rates[best])} against "
        f"{about(rates[worst])} at {worst}; it is clearly worse off at {worse}."
    )


def _heat_map(tiles: dict[int, ByPosition], anchor: Played) -> HeatMap:
    positions = sorted({position for rates in tiles.values() for position in rates})
    shares = [share for rates in tiles.values() for share in rates.values()]
    margin = max(np.ptp(share.interval) for share in shares) / 2
    return HeatMap(
        "layout",
        "Win rate by a tile's starting position",
        f"{capital(among(anchor))}. One tile is placed, and the player lays out the rest and may "
        "move it later. A placed tile cannot be the master, which can lower its whole row, so "
        f"compare along rows. {luck_up_to(margin)}",
        "Win rate",
        "share",
        "Tile",
        [NAMES[tile].title() for tile in tiles],
        "Starting position",
        [str(position) for position in positions],
        [
            [rates[at].value if at in rates else math.nan for at in positions]
            for rates in tiles.values()
        ],
        centre=0.5,
    )


def _table(tiles: dict[int, ByPosition], family: int) -> Table:
    rows: list[dict[str, Value]] = []
    for tile, rates in tiles.items():
        best, worst = _extremes(rates)
        rows.append(
            {
                "tile": NAMES[tile],
                "best_position": best,
                "best_win_rate": rates[best].value,
                "worst_position": worst,
                "worst_win_rate": rates[worst].value,
                "not_clearly_worse_than_best": " ".join(_as_good(rates, family)),
            }
        )
    return Table(
        "layout",
        "Each tile's best and worst start",
        rows,
        {"best_win_rate": "share", "worst_win_rate": "share"},
    )
