"""`summary.json`: a finished study as strict JSON. `docs/formats.md` describes it."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from balance import __version__
from balance.analysis.results import Difference, Misplay, Results, SheetComparison, Trust
from sims.estimates import Mean, Share
from sims.game import Game
from sims.story import Played

FORMAT = 1

Json = dict[str, Any]


def summary(results: Results) -> Json:
    """Only dictionaries, lists, text, finite numbers, booleans and None."""
    study = results.study
    document = {
        "format": FORMAT,
        "version": __version__,
        "game": study.game.name,
        "seed": study.seed,
        "matters": study.report.matters,
        "stand_in": any(sheet.stand_in for sheet in study.sheets.values()),
        "cells": [_cell(study.game, cell) for cell in results.cells],
        "comparisons": [
            {"a": each.a, "b": each.b, "key": each.key, **_difference(each.difference)}
            | {"first_gained": each.gained.first, "first_lost": each.lost.first}
            for each in results.comparisons
        ],
        "impact": [
            {"cell": each.cell, **vars(each.tweak), "copies": each.copies}
            | _difference(each.difference)
            for each in results.impact
        ],
        "pairs": [
            {"cell": each.cell, "cards": [vars(each.first), vars(each.second)]}
            | _difference(each.difference)
            for each in results.pairs
        ],
        "trust": _trust(results.trust),
        **({"compare": _sheets(results.sheets)} if results.sheets else {}),
        "timing": vars(results.timing),
    }
    return dict(plain(document))


def plain(value: Any) -> Any:
    """The same data in JSON's own types. What could not be measured, NaN, becomes None."""
    if type(value) in (str, int, bool):
        return value
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _cell(game: Game, cell: Played) -> Json:
    totals = cell.totals
    metrics = {metric.name: metric.measure(totals).value for metric in game.metrics}
    return {
        "variant": cell.variant,
        "settings": cell.settings,
        "games": totals.games,
        "wins": totals.wins,
        "unfinished": totals.tally["unfinished"].sum(),
        "win_rate": totals.win_rate.value,
        "interval": totals.win_rate.interval,
        "mean_length": Mean.of_histogram(totals.tally["length"]).value,
        **game.cell_extras(cell.setup, totals),
        "metrics": {name: value for name, value in metrics.items() if math.isfinite(value)},
    }


def _difference(difference: Difference) -> Json:
    return {
        "difference": difference.value,
        "interval": difference.interval,
        "significant": difference.significant,
        "verdict": difference.verdict.name.lower(),
        "games": difference.games,
    }


def _share(share: Share) -> Json:
    return {"share": share.value, "interval": share.interval}


def _misplay(misplay: Misplay) -> Json:
    bots = {"weaker": misplay.weaker, "stronger": misplay.stronger}
    return vars(misplay.weaker.tweak) | {
        bot: {"cell": impact.cell, **_difference(impact.difference)} for bot, impact in bots.items()
    }


def _trust(trust: Trust) -> Json:
    return {
        "skill_levels": [
            {
                "key": each.key,
                "cells": {policy: [pair.a, pair.b] for policy, pair in each.by_policy.items()},
                "left_out": each.left_out,
                "holds": each.holds.name.lower(),
            }
            for each in trust.agreements
        ],
        "misplays": list(map(_misplay, trust.misplays)),
        "underrated": list(map(_misplay, trust.underrated)),
        "deals": [
            {
                "cells": each.cells,
                "games": each.all_win.trials,
                "all_win": _share(each.all_win),
                "none_win": _share(each.none_win),
            }
            for each in trust.deals
        ],
        "playtests": [
            {
                "settings": each.playtest.settings,
                "wins": each.rate.hits,
                "games": each.rate.trials,
                "interval": each.rate.interval,
                "fitting": each.fitting,
                "not_fitting": each.not_fitting,
            }
            for each in trust.playtests
        ],
    }


def _sheets(sheets: SheetComparison) -> Json:
    changes = [
        {
            "faction": each.faction,
            "card": each.card,
            "kind": each.kind,
            "columns": {column: {"old": old, "new": new} for column, old, new in each.columns},
            "old_rows": each.old_rows,
            "new_rows": each.new_rows,
            "variant": each.variant,
        }
        for each in sheets.changes
    ]
    return {"old": sheets.old, "new": sheets.new, "total": sheets.total, "changes": changes}
