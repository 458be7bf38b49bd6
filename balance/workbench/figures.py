"""Results as the page shows them: plain data, in the report's own words."""

import math
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from balance.analysis.differences import judge, paired, unpaired_interval, with_learning
from balance.analysis.results import Difference, Results
from balance.inputs.study.keywords import KEYWORDS
from balance.inputs.study.tune import MEAN_LENGTH, is_share
from balance.model import BASELINE, Study
from balance.play.jobs import Outcome
from balance.play.players import digest
from balance.report import claims
from balance.report.focus import Focus
from balance.report.sections.side_effects import words_for
from sims.estimates import Estimate
from sims.game import Metric
from sims.story import Bars, Curves, Played
from sims.wording import capital, number, percent, signed

EDIT = "edit"
"""The variant that plays what the page shows."""

Data = dict[str, Any]


def figures(results: Results) -> Data:
    """`now` is the edit, and `before` the baseline; with no edit, `now` is the baseline."""
    is_edited = any(cell.variant == EDIT for cell in results.cells)
    now = Focus(results, EDIT if is_edited else BASELINE)
    effects = {each.b: each for each in results.effects_of(EDIT)}
    rates: list[Data] = []
    others: list[Data] = []
    for cell in now.baseline:
        effect, who = effects.get(cell.index), capital(now.who(cell))
        before = results.cells[effect.a] if effect else None
        row = {
            "label": who if now.side else f"Win rate of {now.players}",
            "now": _estimate(cell.totals.win_rate, share=True),
            "before": before and _estimate(before.totals.win_rate, share=True),
            "difference": effect and difference(effect.difference),
            "is_new": is_edited and not effect,
        }
        length = replace(MEAN_LENGTH, words=f"{now.game.length_unit}s a game")
        whose = f", {who.lower()}" * bool(now.side)
        metrics = now.game.metrics
        fair = [_metric(one, cell, before, whose) for one in metrics if one.fair is not None]
        # Between equal bots the win rate is a half whatever the rules, so the game's own lead.
        is_fixed = bool(fair) and now.is_mirror(cell)
        rates += fair if is_fixed else [row, *fair]
        rest = [length, *(one for one in metrics if is_fixed and one.fair is None)]
        others += (_metric(one, cell, before, whose) for one in rest)
    return {
        "rates": rates,
        "others": others,
        "games": min(cell.totals.games for cell in results.cells),
        "players": now.players,
        "basis": basis(results.study),
        "is_edited": is_edited,
        "target": results.study.report.target,
        "chart": _first_chart(now),
        "chart_before": _first_chart(Focus(results)) if is_edited else None,
        "warnings": results.warnings[len(results.study.warnings) :],
    }


def on_shared_deals(results: Results, outcome: Outcome) -> Results:
    """For a run that goes on, in which one version is always some games ahead of the other.

    Its extra games would make an edit seem to move a side that it cannot touch.
    """
    shared = outcome.patterns[: len(results.comparisons)]
    family = [
        with_learning(
            paired(each.count(0, 1), each.count(1, 0), each.games), each.learning_variance
        )
        for each in shared
    ]
    differences = zip(results.comparisons, judge(family, results.study.report.matters), strict=True)
    return replace(results, comparisons=tuple(replace(c, difference=d) for c, d in differences))


def in_brief(news: Mapping[str, Any], which: str) -> Data:
    """The main figures of the edit or of the baseline, to keep with a pin."""
    if "rates" not in news:
        return {}
    key = "before" if which == BASELINE and news["is_edited"] else "now"
    rates = [[row["label"], row[key]["text"]] for row in news["rates"] if row[key]]
    return {"rates": rates, "settled": news["stage"] == "settled", "basis": news["basis"]}


def basis(study: Study) -> str:
    """A name for all that a version's figures depend on, besides its own cards and rules."""
    cell, side = study.cells[0], study.game.side
    settings = {key: value for key, value in cell.settings.items() if key != side}
    sizes = study.seed, cell.games, study.precision, study.learning_games
    keywords = study.document.get(KEYWORDS)
    return digest(str(cell.match.game), cell.match.bots, settings, sizes, keywords)


def difference(found: Difference) -> Data:
    low, high = found.interval
    return {
        "value": found.value,
        "low": low,
        "high": high,
        "text": signed(found.value),
        "range": f"{signed(low)} to {signed(high)}",
        "direction": found.direction,
        "words": claims.moves(found),
    }


def _estimate(found: Estimate, share: bool) -> Data:
    low, high = found.interval

    def words(value: float) -> str:
        return percent(value, 1 if 0.001 < value < 0.999 else None) if share else number(value)

    return {
        "value": found.value,
        "low": low,
        "high": high,
        "text": words(found.value),
        "range": f"{words(low)} to {words(high)}",
        "share": share,
    }


def _metric(metric: Metric, cell: Played, before: Played | None, whose: str) -> Data:
    now, share = metric.measure(cell.totals), is_share(metric)
    was = before and metric.measure(before.totals)
    return {
        "label": capital(words_for(metric).removeprefix("the ")) + whose,
        "now": _estimate(now, share),
        "before": was and _estimate(was, share),
        "difference": was and _shift(was, now, share),
        "fair": metric.fair,
    }


def _shift(before: Estimate, now: Estimate, share: bool) -> Data | None:
    """Only wins are kept deal by deal, so a metric's difference cannot be paired."""
    value, (low, high) = now.value - before.value, unpaired_interval(before, now)
    if not math.isfinite(low + high):
        return None

    def words(each: float) -> str:
        return signed(each) if share else "+" * (each > 0) + number(each)

    direction = (low > 0) - (high < 0)
    return {
        "value": value,
        "low": low,
        "high": high,
        "text": words(value),
        "range": f"{words(low)} to {words(high)}",
        "direction": direction,
        "words": ("makes no clear difference", "raises it", "lowers it")[direction],
    }


def _first_chart(focus: Focus) -> Data | None:
    """The one that the game puts on a report's first screen."""
    charts = (chart for section in focus.story.sections for chart in section.charts)
    chart = next((each for each in charts if each.slug == focus.story.first_chart), None)
    if not isinstance(chart, Curves | Bars):
        return None
    series = [
        {
            "name": one.name,
            **{k: list(map(float, v)) for k, v in asdict(one).items() if k != "name"},
        }
        for one in chart.series
    ]
    told = {"title": chart.title, "caption": chart.caption, "unit": chart.unit, "series": series}
    if isinstance(chart, Bars):
        return {**told, "labels": list(chart.labels)}
    return {**told, "x": list(map(float, chart.x)), "x_label": chart.x_label}
