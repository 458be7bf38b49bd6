"""Results as the page shows them: plain data, in the report's own words."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from balance.analysis.results import Difference, Results
from balance.inputs.study.tune import MEAN_LENGTH, is_share
from balance.model import BASELINE
from balance.report import claims
from balance.report.focus import Focus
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
    rates, others = [], []
    for cell in now.baseline:
        effect, who = effects.get(cell.index), capital(now.who(cell))
        before = results.cells[effect.a] if effect else None
        row = {
            "label": who if now.side else "Win rate",
            "now": _estimate(cell.totals.win_rate, share=True),
            "before": before and _estimate(before.totals.win_rate, share=True),
            "difference": effect and difference(effect.difference),
            "is_new": is_edited and not effect,
        }
        fair = [_metric(one, cell, before) for one in now.game.metrics if one.fair is not None]
        for each in fair if now.side else ():
            each["label"] += f", {who.lower()}"
        length = _metric(MEAN_LENGTH, cell, before)
        length["label"] = f"{capital(now.game.length_unit)}s a game" + f", {who.lower()}" * bool(
            now.side
        )
        # Between equal bots the win rate is a half whatever the rules, so the game's own lead.
        rates += fair if fair and now.is_mirror(cell) else [row, *fair]
        others.append(length)
    return {
        "rates": rates,
        "others": others,
        "games": min(cell.totals.games for cell in results.cells),
        "players": now.players,
        "is_edited": is_edited,
        "target": results.study.report.target,
        "chart": _first_chart(now),
        "chart_before": _first_chart(Focus(results)) if is_edited else None,
        "warnings": results.warnings[len(results.study.warnings) :],
    }


def in_brief(news: Mapping[str, Any], which: str) -> Data:
    """The main figures of the edit or of the baseline, to keep with a pin."""
    if "rates" not in news:
        return {}
    key = "before" if which == BASELINE and news["is_edited"] else "now"
    rates = [[row["label"], row[key]["text"]] for row in news["rates"] if row[key]]
    return {"rates": rates, "settled": news["stage"] == "settled"}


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


def _metric(metric: Metric, cell: Played, before: Played | None) -> Data:
    return {
        "label": capital((metric.words or metric.name.replace("_", " ")).removeprefix("the ")),
        "now": _estimate(metric.measure(cell.totals), is_share(metric)),
        "before": before and _estimate(metric.measure(before.totals), is_share(metric)),
        "fair": metric.fair,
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
