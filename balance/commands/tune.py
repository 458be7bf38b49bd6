"""`balance tune`: find the fewest and smallest changes that reach a study's target."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.console import Console

from balance.commands.display import say
from balance.commands.playing import PathLike, StudyResult, finish, output_folder, start
from balance.errors import BalanceError
from balance.inputs.sheet.options import SheetOptions
from balance.inputs.sheet.reader import sheet_from_bytes
from balance.inputs.study.keywords import game_of
from balance.inputs.study.reader import read_study
from balance.model import BASELINE, Sheet, Study
from balance.search.studies import Source, toml_text
from balance.terminal import warn

if TYPE_CHECKING:
    from pandas import DataFrame

    from balance.search.tuned import Tuned
    from balance.search.tuning import Tuning

_WAYS, _NEAREST = ("tuned", "way-2", "way-3"), ("nearest",)
_NAMES = [f"{stem}.{kind}" for stem in (*_WAYS, *_NEAREST) for kind in ("toml", "csv")]
_STAND_IN = "Tuned from the stand-in set, whose numbers are made up: not the published game's."


@dataclass(frozen=True, eq=False, repr=False)
class TuneResult(StudyResult):
    """What `tune` found. The tables of a sweep are those of the tuned study."""

    reached: bool
    ways: "DataFrame"
    """Each change of each way or level, with its `key` and its `old` and `new` value."""
    confirmation: "DataFrame"
    """What each way or level did on fresh games."""
    study_file: Path
    sheet_file: Path | None


class TargetNotReached(BalanceError):
    """No setting was confirmed. The report is written, and `result` holds the nearest."""

    def __init__(self, result: TuneResult) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        told = self.result._lead.answer if self.result._lead else ()
        return "\n".join([*told, f"The nearest setting is in {self.result.study_file}."])


def tune(
    study: PathLike,
    *,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    out: PathLike | None = None,
    scheduler: str | None = None,
    quiet: bool = False,
) -> TuneResult:
    """Search the ranges under a study's `[tune]`, and write the tuned sheet, study and report.

    The options and the errors are those of `sweep`. `games` is the least that a confirmation
    plays; the tolerance decides how many more it needs, and how much learning.

    Raises:
        TargetNotReached: After writing the report, if no setting could be confirmed.
    """
    source = Source(read_study(study, games=games, seed=seed, out=out), games)
    folder = output_folder(out, source.study, Path(study).stem)

    from pandas import DataFrame

    from balance.report import check_folder
    from balance.report.sections.tuning import change_rows, result_rows, tuning_lead
    from balance.search.runs import SearchRuns
    from balance.search.tuned import tuned
    from balance.search.tuning import Tuner

    tuner = Tuner(source)
    check_folder(folder, _NAMES, protect=source.inputs())
    with start(source.study, folder, threads, scheduler, quiet, progress=False) as runner:
        runs = SearchRuns(runner, source.study, folder)
        tuning = tuner.tune(runs)
        stems = (_WAYS if tuning.reached else _NEAREST)[: len(tuning.answers[0].ways)]
        ways = [tuned(source, tuning, way) for way in range(len(stems))]
        written = [_Written(source, tuning, *pair) for pair in zip(ways, stems, strict=True)]
        files = {name: data for one in written for name, data in one.files(folder).items()}
        results = runs.sweep(written[0].study(folder))
        lead = tuning_lead(tuning, ways[0].edits, stems)
        # An earlier run's other ways would pass for this one's; its main result may be in use.
        retired = [name for name in _NAMES[2:] if name not in files]
        swept = finish(results, folder, lead, files, retired, inputs=[study], out=out)
    result = TuneResult(
        **vars(swept),
        reached=tuning.reached,
        ways=DataFrame(change_rows(tuning), columns=["way", "level", "side", "key", "old", "new"]),
        confirmation=DataFrame(result_rows(tuning)),
        study_file=folder / f"{stems[0]}.toml",
        sheet_file=folder / f"{stems[0]}.csv" if source.study.sheets else None,
    )
    if not result.reached:
        if (folder / _NAMES[0]).exists():
            warn(f"{folder / _NAMES[0]} is from an earlier run, and was left as it was.")
        raise TargetNotReached(result)
    return result


def show(result: TuneResult, console: Console) -> None:
    """A sweep's table is left out: it would mix in levels played by the wrong sides and bots."""
    from balance.report.output.terminal import print_answer, print_ending

    print_answer(result._told, console)
    print_ending(result._told, result.report, console)
    if result.sheet_file:
        say(console, f"Sheet: {result.sheet_file}")
    say(console, f"Study: {result.study_file}")


def _for_one_table(sheet: Sheet, named: object) -> dict[str, Any]:
    """What the study says of its sheet that still holds once that is written as one table."""
    said = named if isinstance(named, Mapping) else {}
    chosen = (name for name in said.get("columns", ()) if name in sheet.columns)
    columns = {name: sheet.header[sheet.columns[name]] for name in chosen}
    return {key: one for key, one in (("columns", columns), ("ignore", said.get("ignore"))) if one}


class _Written:
    """One way, as its two files and as the study that they hold."""

    def __init__(self, source: Source, tuning: "Tuning", way: "Tuned", stem: str) -> None:
        from balance.report.output.spreadsheets import csv_grid_bytes
        from balance.search.tuned import sheet_rows

        self._source, self._tuning, self._document = source, tuning, way.document
        self._study_name, self._sheet_name = f"{stem}.toml", f"{stem}.csv"
        self._sheet = source.study.sheets.get(BASELINE)
        self._csv = csv_grid_bytes(sheet_rows(self._sheet, way.edits)) if self._sheet else b""
        named = source.study.document.get("sheet")
        self._options = _for_one_table(self._sheet, named) if self._sheet else {}

    def study(self, folder: Path) -> Study:
        """Read back from the sheet's bytes, so the report shows what the files will play."""
        document = dict(self._document)
        if self._sheet:
            game, options = game_of(self._source.study), SheetOptions(**self._options)
            sheet = sheet_from_bytes(self._csv, self._sheet_name, game, options)
            document["sheet"] = replace(
                sheet, stand_in=self._sheet.stand_in, copies=self._sheet.copies
            )
        study, theirs = self._source.read(document, folder / self._study_name), self._source.study
        found = () if self._tuning.plan.has_levels else self._tuning.answers[0].ways[0].changes
        lines = (*theirs.overrides[BASELINE], *(f"{change} (tuned)" for change in found))
        warnings = tuple(dict.fromkeys([*theirs.warnings, *study.warnings]))
        return replace(study, overrides={**study.overrides, BASELINE: lines}, warnings=warnings)

    def files(self, folder: Path) -> dict[str, str | bytes]:
        document = self._source.moved(self._document, folder)
        files: dict[str, str | bytes] = {}
        if self._sheet:
            files[self._sheet_name] = self._csv
            titled = {"file": self._sheet_name, **self._options}
            document["sheet"] = titled if self._options else self._sheet_name
        if self._sheet and self._sheet.stand_in:
            report = document.get("report", {})
            notes = "\n".join(filter(None, (report.get("notes"), _STAND_IN)))
            document["report"] = {**report, "notes": notes}
        return {self._study_name: toml_text(document, self._comments()), **files}

    def _comments(self) -> list[str]:
        tuning = self._tuning
        if tuning.reached:
            lines = ["Plays what `balance tune` found."]
        else:
            lines = ["Plays the nearest setting that `balance tune` found. It MISSES the target."]
        if tuning.plan.has_levels:
            lines.append("Each level is a variant, which every side plays. It is meant for:")
            for answer in tuning.answers:
                meant = filter(None, (answer.side, answer.level.policy))
                lines.append(f"{answer.name}: {', '.join(map(str, meant))}")
        return lines
