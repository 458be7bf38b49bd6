"""Turns a finished study into the files of its report."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from balance import disk
from balance.analysis.results import Results
from balance.analysis.summary import plain, summary
from balance.analysis.tables import tables
from balance.report import charts, history
from balance.report.charts.style import Palette
from balance.report.focus import Focus
from balance.report.outline import Outline, outline
from balance.report.output import page
from balance.report.output.earlier import keep_report
from balance.report.output.folder import Files, publish
from balance.report.output.spreadsheets import csv_bytes, workbook_bytes
from balance.report.parts import CardBars, Lead
from sims.story import Chart, Finding, Table, Unit


@dataclass(frozen=True)
class Origin:
    """Where a report comes from, for the folder's history."""

    inputs: Sequence[Path]
    """The study, or the two sheets."""
    chose_folder: bool
    """Whether `--out` named the folder, which allows another study's report to be replaced."""


def write_report(
    results: Results,
    folder: Path,
    origin: Origin,
    *,
    lead: Lead | None = None,
    files: Files | None = None,
    retired: Sequence[str] = (),
) -> Outline:
    """Write the whole report or nothing, and give what it says.

    `files` are a command's own. Later reports replace them, but remove only the `retired`.
    Only a sweep, which has no `lead`, counts as a run of the study.
    """
    past, study = history.read(folder), disk.named_from(folder, origin.inputs)
    run = None if lead else history.run_of(Focus(results), study)
    told = outline(results, lead, [*past.before(run), run] if run else ())
    report = report_files(results, lead, told)
    if past.owner != study and not origin.chose_folder:
        keep_report(folder, past.owner)
    publish(folder, report, files or {}, retired)
    history.save(folder, past, study, run)
    return told


def figures(told: Outline) -> dict[str, Figure]:
    """Each chart by the name of its files."""
    names, palette = _file_names(chart.slug for chart in told.charts), Palette(told.sides)
    return {
        name: charts.figure(chart, palette, told.opening.banner, _width(told, chart))
        for name, chart in zip(names, told.charts, strict=True)
    }


def _width(told: Outline, chart: Chart) -> int:
    if told.first_charts[1:] and any(chart is each for each in told.first_charts):
        return charts.HALF
    return charts.FULL if isinstance(chart, CardBars) else charts.WIDE


def report_files(
    results: Results, lead: Lead | None = None, told: Outline | None = None
) -> dict[str, str | bytes]:
    told = told or outline(results, lead)
    palette, banner = Palette(told.sides), told.opening.banner
    drawings = [charts.draw(chart, palette, banner, _width(told, chart)) for chart in told.charts]
    every_table = _tables(results, told)
    files: dict[str, str | bytes] = {"results.xlsx": workbook_bytes(every_table)}
    for table in every_table:
        files[f"tables/{table.slug}.csv"] = csv_bytes(table.rows)
    names = _file_names(chart.slug for chart in told.charts)
    for name, drawing in zip(names, drawings, strict=True):
        files[f"charts/{name}.svg"] = drawing.svg
        files[f"charts/{name}.png"] = drawing.png
    files["summary.json"] = _json({**summary(results), **plain(lead.summary if lead else {})})
    by_chart = dict(zip(map(id, told.charts), drawings, strict=True))
    files["report.html"] = page.html(results, told, by_chart)
    return files


def _json(document: Mapping[str, Any]) -> str:
    """One line for each item of a list, which is also several times as fast as `indent`."""
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    entries = []
    for key, value in document.items():
        if value and isinstance(value, list):
            entries.append(f" {encode(key)}: [\n  " + ",\n  ".join(map(encode, value)) + "\n ]")
        else:
            entries.append(f" {encode(key)}: {encode(value)}")
    return "{\n" + ",\n".join(entries) + "\n}\n"


def _tables(results: Results, told: Outline) -> list[Table]:
    columns = [each.name for each in fields(Finding) if each.metadata.get("is_column", True)]
    findings = [{name: getattr(one, name) for name in columns} for one in told.opening.findings]
    every = [
        *(_table(slug, frame) for slug, frame in tables(results).items() if len(frame)),
        Table("findings", "Findings", findings, {"size": "share"}),
        *told.tables,
    ]
    every = [table for table in every if table.rows]
    names = _file_names(table.slug for table in every)
    return [replace(table, slug=name) for table, name in zip(every, names, strict=True)]


def _table(slug: str, frame: Any) -> Table:
    names: Sequence[str] = list(frame.columns)
    values = frame.to_numpy(dtype=object, na_value=None).tolist()
    units: dict[str, Unit] = {"win_rate": "share"}
    if "difference" in names:
        units |= dict.fromkeys(("difference", "low", "high"), "points")
    elif "win_rate" in names:
        units |= dict.fromkeys(("low", "high"), "share")
    return Table(slug, slug, [dict(zip(names, row, strict=True)) for row in values], units)


def _file_names(slugs: Iterable[str]) -> list[str]:
    """Safe on every system, and each different, whatever a plug-in calls its charts."""
    names: list[str] = []
    for slug in slugs:
        name = re.sub(r"[^a-z0-9_]+", "-", slug.lower()).strip("-")[:60] or "untitled"
        while name in names:
            name += f"-{len(names) + 1}"
        names.append(name)
    return names
