"""What the commands that play a study and write its report have in common."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from balance.commands import played
from balance.inputs.problems import Problems
from balance.inputs.study.reader import usual_folder
from balance.inputs.values import read_whole
from balance.model import Study
from balance.terminal import warn

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

    from balance.analysis.results import Results
    from balance.play.runner import Runner
    from balance.report import Lead
    from balance.report.outline import Outline

PathLike = str | os.PathLike[str]

MAX_THREADS = 1024


def _table(name: str) -> "cached_property[DataFrame]":
    return cached_property(lambda result: result._tables[name])


@dataclass(frozen=True, eq=False, repr=False)
class StudyResult:
    """What `sweep` and `compare` found. `docs/formats.md` describes the tables' columns.

    The tables and the summary are made when first used, since the command line needs neither.
    """

    cells = _table("cells")
    """Each variant with each combination of the sweep, and its win rate."""
    metrics = _table("metrics")
    comparisons = _table("comparisons")
    impact = _table("impact")
    abilities = _table("abilities")
    """Each blanked ability's worth in points of strength."""
    usage = _table("usage")
    pairs = _table("pairs")
    skill_levels = _table("skill_levels")
    misplays = _table("misplays")
    deals = _table("deals")
    playtests = _table("playtests")
    changes = _table("changes")
    """From `compare`: each card that differs, with its own effect on each side."""

    warnings: tuple[str, ...]
    out: Path
    """The folder that was written."""
    report: Path
    """Its `report.html`."""
    _results: "Results" = field(kw_only=True)
    _lead: "Lead | None" = field(kw_only=True)
    _told: "Outline" = field(kw_only=True)

    @cached_property
    def figures(self) -> dict[str, "Figure"]:
        """The report's charts as matplotlib figures, by the names of their files."""
        from balance.report.output.write import figures

        return figures(self._told)

    @cached_property
    def summary(self) -> dict[str, Any]:
        """The contents of `summary.json`."""
        from balance.analysis.summary import plain, summary

        return summary(self._results) | dict(plain(self._lead.summary if self._lead else {}))

    @cached_property
    def _tables(self) -> dict[str, "DataFrame"]:
        from balance.analysis.tables import tables

        return tables(self._results)

    def __repr__(self) -> str:
        return f"<StudyResult: {len(self._results.cells)} cells, report at {self.report}>"


def output_folder(out: PathLike | None, study: Study, name: str) -> Path:
    """`--out`, or else the study's own `out`, or else a folder of this name in reports/."""
    return (study.out or usual_folder(name)) if out is None else Path(out)


def report_option(folder: Path, study: Study, name: str) -> list[str]:
    """What leads a replay to this folder, where it would not look there anyway."""
    return [] if folder == output_folder(None, study, name) else ["--report", str(folder)]


def start(
    study: Study,
    folder: Path,
    threads: int | None,
    scheduler: str | None,
    quiet: bool,
    progress: bool = True,
) -> "Runner":
    """Refuse what would fail later, give the study's warnings, and make the runner."""
    check_whole("--threads", threads, 1, MAX_THREADS)

    from balance.play.runner import Runner
    from balance.report import check_folder

    sheets = [path for sheet in study.sheets.values() for path in sheet.paths]
    check_folder(folder, protect=[study.path, *sheets])
    for warning in study.warnings:
        warn(warning)
    return Runner(threads, scheduler, progress=progress, quiet=quiet)


def finish(
    results: "Results",
    folder: Path,
    lead: "Lead | None" = None,
    files: Mapping[str, str | bytes] | None = None,
    retired: Sequence[str] = (),
    *,
    inputs: Sequence[PathLike] = (),
    out: PathLike | None = None,
    asked: played.Asked | None = None,
) -> StudyResult:
    """Write the report, and give the warnings that the games and the charts raised.

    `inputs` and `out` are as the command was given them, and say whose report this is. With
    `asked`, a later replay can tell whether it still plays the report's games.
    """
    from balance.report import Origin, write_report

    origin = Origin([Path(each) for each in inputs], chose_folder=out is not None)
    copies = {n: data for one in results.study.sheets.values() for n, data in one.copies.items()}
    files = {**copies, **(files or {})}
    told = write_report(results, folder, origin, lead=lead, files=files, retired=retired)
    played.keep(folder, results.study, asked)
    warnings = (*results.warnings, *told.font_warnings)
    for warning in warnings[len(results.study.warnings) :]:
        warn(warning)
    page = folder / "report.html"
    return StudyResult(warnings, folder, page, _results=results, _lead=lead, _told=told)


def check_whole(option: str, value: int | None, low: int, high: int) -> None:
    problems = Problems()
    if value is not None:
        with problems.at("", option):
            read_whole(value, low, high)
    problems.raise_any()


def several(values: str | Sequence[str]) -> list[str]:
    """An option that can be repeated may be given a single value from Python."""
    return [values] if isinstance(values, str) else list(values)
