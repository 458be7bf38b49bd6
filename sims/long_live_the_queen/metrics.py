"""What the engine counts, and the figures that come from it.

| Tally | Index | Counts |
|---|---|---|
| `unfinished` | | games that passed `max_turns` |
| `length` | turn | games that ended in it |
| `endings` | starting seat, winning seat, way | finished games |
| `masters` | seat 0's starting master, seat 1's, won | games |
| `final_blow` | ability, way | games that it ended; a Recruit counts as its master |
| `acted` | tile, won | games in which seat 0's tile acted |
| `behind` | gap, came back | games, by whether the first player to trail by the gap won |

A player trails by the number of tokens that they still need, less the number that the opponent
needs, at the end of a turn.
"""

from collections.abc import Mapping

from sims.engine import Setup
from sims.estimates import Share
from sims.game import Metric
from sims.long_live_the_queen.tiles import FACTION, GUARD, NAMES
from sims.story import Totals

BY_TOKENS, BY_PRINCESS = range(2)
WAYS = ("tokens", "princess")
WIDEST_GAP = 8
COMEBACK_GAP = 3

NOTABLE = {
    "quickest_loss": "The quickest loss",
    "biggest_comeback": "The biggest comeback",
    "longest_game": "The longest game",
}


def first_player_wins(totals: Totals) -> Share:
    return Share(int(totals.tally["endings"].trace().sum()), totals.games)


def second_player_wins(totals: Totals) -> Share:
    return Share(int(totals.tally["endings"][::-1].trace().sum()), totals.games)


def won_by(totals: Totals, way: int) -> Share:
    return Share(int(totals.tally["endings"][..., way].sum()), totals.games)


def comebacks(totals: Totals, gap: int = COMEBACK_GAP) -> Share:
    return _share(*totals.tally["behind"][gap].tolist())


def _share(misses: int, hits: int) -> Share:
    return Share(hits, hits + misses)


METRICS = (
    Metric("first_player_win_rate", "Games won by whoever starts", first_player_wins),
    Metric("token_win_share", "Games won by tokens", lambda totals: won_by(totals, BY_TOKENS)),
    Metric(
        "princess_win_share",
        "Games ended by a face-down Princess",
        lambda totals: won_by(totals, BY_PRINCESS),
    ),
    Metric(
        "comeback_rate",
        f"How often the first player to fall {COMEBACK_GAP} tokens behind wins",
        comebacks,
    ),
)


def tile_usage(setup: Setup, totals: Totals) -> Mapping[tuple[str, str], Mapping[str, Share]]:
    """How often each tile of the policy side acts, and the win rate in those games."""
    acted = totals.tally["acted"]
    return {
        (FACTION, name): {
            "played": Share(int(acted[tile].sum()), totals.games),
            "win_rate_when_played": _share(*acted[tile].tolist()),
        }
        for tile, name in NAMES.items()
        if tile != GUARD
    }
