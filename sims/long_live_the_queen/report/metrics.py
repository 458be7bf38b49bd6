"""The figures that come from what the engine counts, which `play/tally.py` lists."""

from collections.abc import Mapping

from sims.engine import Setup
from sims.estimates import Share
from sims.game import Metric
from sims.long_live_the_queen.play.tally import HALFWAY
from sims.long_live_the_queen.sheet.tiles import BY_PRINCESS, BY_TOKENS, FACTION, GUARD, NAMES
from sims.story import Totals


def first_player_wins(totals: Totals) -> Share:
    return Share(int(totals.tally["endings"].trace().sum()), totals.games)


def first_of_finished(totals: Totals) -> Share:
    """Unlike the share of all games, this is a half when starting gives no advantage."""
    return Share(first_player_wins(totals).hits, int(totals.tally["endings"].sum()))


def won_by(totals: Totals, way: int) -> Share:
    return Share(int(totals.tally["endings"][..., way].sum()), totals.games)


def with_masters(totals: Totals, ours: int | slice, theirs: int | slice) -> Share:
    """The win rate in the finished games that began with these masters."""
    won, lost, _ = totals.tally["masters"][ours, theirs].reshape(-1, 3).sum(axis=0).tolist()
    return _share(lost, won)


def ended_by_turn(totals: Totals, turn: int) -> Share:
    """Games that were won by then. The unfinished ones all stand last in the tally."""
    finished = totals.games - int(totals.tally["unfinished"])
    return Share(min(int(totals.tally["length"][: turn + 1].sum()), finished), totals.games)


def comebacks(totals: Totals, stage: int = HALFWAY, gaps: slice = slice(1, None)) -> Share:
    """Of the games in which a player was behind at a stage, those which that player won."""
    return _share(*totals.tally["behind"][stage, gaps].sum(axis=0).tolist())


def _share(misses: int, hits: int) -> Share:
    return Share(hits, hits + misses)


METRICS = (
    Metric(
        "first_player_win_rate",
        "Games won by whoever starts",
        first_player_wins,
        words="the first player's win rate",
        fair=0.5,
    ),
    Metric(
        "token_win_share",
        "Games won by tokens",
        lambda totals: won_by(totals, BY_TOKENS),
        words="wins by tokens",
    ),
    Metric(
        "princess_win_share",
        "Games ended by a face-down Princess",
        lambda totals: won_by(totals, BY_PRINCESS),
        words="wins by the Princess",
    ),
    Metric(
        "comeback_rate",
        "How often the player who needs more tokens halfway through the game wins it",
        comebacks,
        words="comebacks",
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
