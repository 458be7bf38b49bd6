"""Figures worked out from the engine's tallies, which `tally.py` describes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sims.engine import Setup
from sims.estimates import Estimate, Share
from sims.fantasy_defense.play.tally import SPREAD_ROUNDS, morale_bins
from sims.fantasy_defense.sheet.house_rules import rules_in_force
from sims.fantasy_defense.sheet.lineup import Name, lineup
from sims.game import Metric
from sims.story import Totals

Counts = NDArray[np.int64]

_FOREGONE = 0.9


def counts(totals: Totals, name: str, *shape: int) -> Counts:
    """A tally, cut or filled out with zeros to this shape."""
    tally = totals.tally[name]
    shared = tuple(map(slice, map(min, tally.shape, shape)))
    filled = np.zeros(shape, np.int64)
    filled[shared] = tally[shared]
    return filled


def last_round(totals: Totals) -> int:
    return int(np.flatnonzero(totals.tally["length"]).max())


def starting_morale(setup: Setup) -> int:
    morale = rules_in_force(setup)["morale"]
    assert isinstance(morale, int)
    return morale


def mean_morale(setup: Setup, totals: Totals) -> list[float]:
    """At the start and after each round. A game that has ended keeps its last morale."""
    lost = np.cumsum(counts(totals, "morale_lost", last_round(totals) + 1))
    return [(starting_morale(setup) * totals.games - int(each)) / totals.games for each in lost]


def morale_percentile(setup: Setup, totals: Totals, share: float) -> list[float]:
    """The morale that this share of games had, or less, for as many rounds as were counted."""
    start = starting_morale(setup)
    shape = min(last_round(totals), SPREAD_ROUNDS) + 1, morale_bins(start)
    games = counts(totals, "morale_spread", *shape)
    games += np.cumsum(counts(totals, "ended_with", *shape), axis=0)
    bins = (np.cumsum(games[1:], axis=1) >= share * totals.games).argmax(axis=1)
    return [start, *(bins * start / (shape[1] - 1)).tolist()]


def close_wins(totals: Totals) -> Share:
    return Share(int(totals.tally["close_wins"].sum()), totals.games)


def early_losses(totals: Totals) -> Share:
    return Share(int(counts(totals, "early_lead", 1, 2)[0, 0]), totals.games)


def decided_early(totals: Totals) -> Share:
    """Of the games still going at halfway, those whose morale all but settles the result."""
    going = counts(totals, "early_lead", len(totals.tally["early_lead"]), 2).tolist()[1:]
    foregone = [
        lost + won
        for lost, won in going
        if Share(max(lost, won), lost + won).interval[0] >= _FOREGONE
    ]
    return Share(sum(foregone), sum(map(sum, going)))


def card_usage(setup: Setup, totals: Totals) -> Mapping[Name, Mapping[str, Estimate]]:
    """Shares of games. A spell always lies ready, so it is only ever played."""
    pieces = lineup(setup)
    spells = {piece.name for piece in pieces.cards if piece.card.text("type") == "spell"}
    tallies = (
        counts(totals, name, len(pieces.names)).tolist()
        for name in ("drawn", "drawn_won", "played", "lost")
    )
    usage: dict[Name, Mapping[str, Estimate]] = {}
    for name, drawn, won, played, lost in zip(pieces.names, *tallies, strict=True):
        figures = {
            "drawn": Share(drawn, totals.games),
            "played": Share(played, totals.games),
            "lost": Share(lost, totals.games),
            "wins_when_drawn": Share(won, drawn),
        }
        usage[name] = {"played": figures["played"]} if name in spells else figures
    return usage


def cell_extras(setup: Setup, totals: Totals) -> Mapping[str, Any]:
    return {"morale": mean_morale(setup, totals)}


METRICS = (
    Metric(
        "close_win_share",
        "The share of all games that were won with a quarter of the starting morale or less.",
        close_wins,
        words="close wins",
    ),
    Metric(
        "early_loss_share",
        "The share of all games that were lost before half of the orcs had appeared.",
        early_losses,
        words="early losses",
    ),
)
