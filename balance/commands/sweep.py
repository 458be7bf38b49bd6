"""`balance sweep`: play a study and write its report."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from rich.console import Console

from balance.commands.played import Asked
from balance.commands.playing import (
    PathLike,
    StudyResult,
    finish,
    output_folder,
    report_option,
    start,
)
from balance.inputs.study.learning import for_quick_look
from balance.inputs.study.options import Options
from balance.inputs.study.reader import read_study


def sweep(
    study: PathLike,
    *,
    set: str | Sequence[str] | Mapping[str, Any] = (),
    policy: str | Sequence[str] = (),
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    out: PathLike | None = None,
    scheduler: str | None = None,
    quiet: bool = False,
) -> StudyResult:
    """Play every cell of a study file, write the report, and return its tables.

    Args:
        study: The study's TOML file.
        set: Keys of the study to replace for this run, as a mapping or as `KEY=VALUE`.
        policy: The bot, or bots, to play in place of the study's.
        games: Replaces the study's `games`, and caps those of any policy and of `[impact]`.
            Below 2,000, it also cuts the bots' learning short.
        seed: Replaces the study's `seed`.
        threads: By default, one for each core. It never changes a result.
        out: The folder to write; by default the study's `out`, or `reports/<its file's stem>`.
        scheduler: The address of a Dask scheduler to play on.
        quiet: Show no progress. Warnings still go to standard error.

    Raises:
        InputError: For bad input, before any game is played.
        BalanceError: For any other failure. An earlier report is left whole.
    """
    options = Options.of(set, policy)
    read = read_study(study, games=games, seed=seed, options=options, out=out)
    read = for_quick_look(read, games)
    asked = Asked([Path(study)], options.arguments)
    folder = output_folder(out, read, asked.name)
    more = [*asked.options, *report_option(folder, read, asked.name)]
    arguments = [str(study), *more] if more else []
    with start(read, folder, threads, scheduler, quiet) as runner:
        from balance.analysis.run import run_study

        results = run_study(read, runner, folder, arguments)
        return finish(results, folder, inputs=[study], out=out, asked=asked)


def show(result: StudyResult, console: Console) -> None:
    from balance.report import print_results

    print_results(result._results, result._told, result.report, console)
