"""A finished study as tidy tables: one row for each measurement. See `docs/formats.md`."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from balance.analysis.results import Difference, Results
from balance.analysis.worth import worth_in_strength
from sims.estimates import Estimate, Mean
from sims.keys import Value

Row = dict[str, Any]

_WHERE = "cell variant SETTINGS"
_DIFFERENCE = "difference low high significant verdict games"


def tables(results: Results) -> dict[str, pd.DataFrame]:
    """Every table, by name. One with no rows still has its columns."""
    keys = list(dict.fromkeys(key for cell in results.cells for key in cell.settings))

    def frame(rows: Iterable[Row], columns: str) -> pd.DataFrame:
        return _frame(list(rows), columns, keys)

    return {
        "cells": frame(
            _cells(results), f"{_WHERE} games wins unfinished win_rate low high mean_length"
        ),
        "metrics": frame(_metrics(results), f"{_WHERE} metric value low high games"),
        "comparisons": frame(
            _comparisons(results),
            f"a b key from to context {_DIFFERENCE} gained lost first_gained first_lost",
        ),
        "impact": frame(_impact(results), f"{_WHERE} change faction card copies {_DIFFERENCE}"),
        "abilities": frame(_abilities(results), f"{_WHERE} faction card strength low high"),
        "usage": frame(_usage(results), f"{_WHERE} faction card figure value low high games"),
        "pairs": frame(
            _pairs(results),
            f"{_WHERE} faction card change other_faction other_card other_change {_DIFFERENCE}",
        ),
        "skill_levels": frame(
            _skill_levels(results), f"key from to context holds policy counted a b {_DIFFERENCE}"
        ),
        "misplays": frame(_misplays(results), f"faction card bot {_WHERE} {_DIFFERENCE}"),
        "deals": frame(_deals(results), "context policies won_by value low high games by_chance"),
        "playtests": frame(
            _playtests(results), f"playtest wins games low high {_WHERE} win_rate fits"
        ),
        "changes": frame(
            _changes(results),
            f"faction card kind change old_rows new_rows {_WHERE} {_DIFFERENCE}",
        ),
    }


def _frame(rows: Sequence[Row], columns: str, keys: Sequence[str]) -> pd.DataFrame:
    names = [name for word in columns.split() for name in (keys if word == "SETTINGS" else [word])]
    return pd.DataFrame({name: _column([row.get(name) for row in rows]) for name in names})


def _column(values: list[Any]) -> "pd.Series[Any]":
    """Whole numbers stay whole where some are missing, rather than turning into 3.0."""
    whole = {type(value) for value in values} == {int, type(None)}
    return pd.Series(values, dtype="Int64" if whole else None)


def _flat(settings: Mapping[str, Value]) -> Row:
    return {
        key: str(list(value)) if isinstance(value, tuple) else value
        for key, value in settings.items()
    }


def _where(results: Results, index: int) -> Row:
    cell = results.cells[index]
    return {"cell": index, "variant": cell.variant, **_flat(cell.settings)}


def _estimate(estimate: Estimate) -> Row:
    low, high = estimate.interval
    return {"value": estimate.value, "low": low, "high": high, "games": estimate.trials}


def _difference(difference: Difference) -> Row:
    return {
        "difference": difference.value,
        "low": difference.interval[0],
        "high": difference.interval[1],
        "significant": difference.significant,
        "verdict": difference.verdict.value,
        "games": difference.games,
    }


def _cells(results: Results) -> Iterator[Row]:
    for cell in results.cells:
        totals = cell.totals
        yield {
            **_where(results, cell.index),
            **_estimate(totals.win_rate),
            "wins": totals.wins,
            "unfinished": int(totals.tally["unfinished"].sum()),
            "win_rate": totals.win_rate.value,
            "mean_length": Mean.of_histogram(totals.tally["length"]).value,
        }


def _metrics(results: Results) -> Iterator[Row]:
    for cell in results.cells:
        measured: dict[str, Estimate] = {
            "mean_length": Mean.of_histogram(cell.totals.tally["length"]),
            **{metric.name: metric.measure(cell.totals) for metric in results.study.game.metrics},
        }
        for name, estimate in measured.items():
            yield {**_where(results, cell.index), "metric": name, **_estimate(estimate)}


def _comparisons(results: Results) -> Iterator[Row]:
    for each in results.comparisons:
        yield {
            "a": each.a,
            "b": each.b,
            "key": each.key,
            "from": each.a_label,
            "to": each.b_label,
            "context": each.context,
            **_difference(each.difference),
            "gained": each.gained.games,
            "lost": each.lost.games,
            "first_gained": each.gained.first,
            "first_lost": each.lost.first,
        }


def _impact(results: Results) -> Iterator[Row]:
    for each in results.impact:
        where = _where(results, each.cell)
        yield {**where, **vars(each.tweak), "copies": each.copies, **_difference(each.difference)}


def _abilities(results: Results) -> Iterator[Row]:
    for each in results.impact:
        if worth := worth_in_strength(results, each):
            named = {"faction": each.tweak.faction, "card": each.tweak.card}
            ends = {"strength": worth.value, "low": worth.low, "high": worth.high}
            figures = {name: end if math.isfinite(end) else math.nan for name, end in ends.items()}
            yield {**_where(results, each.cell), **named, **figures}


def _usage(results: Results) -> Iterator[Row]:
    """In the cells whose impact was measured, and under the other bots on their ladders."""
    measured = {each.cell for each in results.impact}
    ladders = (each.cells for each in results.trust.deals if measured.intersection(each.cells))
    for cell in (results.cells[index] for index in sorted(measured.union(*ladders))):
        usage = results.study.game.card_usage(cell.setup, cell.totals)
        for (faction, card), figures in sorted(usage.items()):
            for figure, estimate in figures.items():
                named = {"faction": faction, "card": card, "figure": figure}
                yield {**_where(results, cell.index), **named, **_estimate(estimate)}


def _pairs(results: Results) -> Iterator[Row]:
    for each in results.pairs:
        other = {f"other_{name}": value for name, value in vars(each.second).items()}
        where = _where(results, each.cell)
        yield {**where, **vars(each.first), **other, **_difference(each.difference)}


def _skill_levels(results: Results) -> Iterator[Row]:
    for each in results.trust.agreements:
        for policy, comparison in each.by_policy.items():
            yield {
                "key": each.key,
                "from": each.a_label,
                "to": each.b_label,
                "context": each.context,
                "holds": each.holds.value,
                "policy": policy,
                "counted": policy not in each.left_out,
                "a": comparison.a,
                "b": comparison.b,
                **_difference(comparison.difference),
            }


def _misplays(results: Results) -> Iterator[Row]:
    for each in results.trust.misplays:
        for bot, impact in (("weaker", each.weaker), ("stronger", each.stronger)):
            where = _where(results, impact.cell)
            yield {**vars(impact.tweak), "bot": bot, **where, **_difference(impact.difference)}


def _deals(results: Results) -> Iterator[Row]:
    for each in results.trust.deals:
        shared = {"context": each.label, "policies": ", ".join(each.policies)}
        yield {**shared, "won_by": "all", "by_chance": each.all_by_chance} | _estimate(each.all_win)
        yield {**shared, "won_by": "none", "by_chance": each.none_by_chance} | _estimate(
            each.none_win
        )


def _playtests(results: Results) -> Iterator[Row]:
    for number, each in enumerate(results.trust.playtests, 1):
        for cell in sorted(each.fitting + each.not_fitting):
            yield {
                "playtest": number,
                "wins": each.rate.hits,
                **_estimate(each.rate),
                **_where(results, cell),
                "win_rate": results.cells[cell].totals.win_rate.value,
                "fits": cell in each.fitting,
            }


def _changes(results: Results) -> Iterator[Row]:
    for each in results.sheets.changes if results.sheets else ():
        change = {
            "faction": each.faction,
            "card": each.card,
            "kind": each.kind,
            "change": each.description,
            "old_rows": " ".join(map(str, each.old_rows)),
            "new_rows": " ".join(map(str, each.new_rows)),
        }
        effects = results.effects_of(each.variant) if each.variant else []
        for effect in effects:
            yield {**change, **_where(results, effect.b), **_difference(effect.difference)}
        if not effects:
            yield change
