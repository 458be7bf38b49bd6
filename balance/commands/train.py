"""`balance train`: fit a policy's weights to a study's cards and rules."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console

from balance.commands import sweep
from balance.commands.display import say
from balance.commands.playing import PathLike, StudyResult, finish, output_folder, start
from balance.inputs.study.learning import for_quick_look
from balance.inputs.study.reader import read_study
from balance.inputs.study.tune import read_train
from balance.inputs.toml.document import FORMAT
from balance.search.studies import Document, Source, toml_text

if TYPE_CHECKING:
    from pandas import DataFrame

    from balance.search.training import Training

WEIGHTS, STUDY = "weights.toml", "trained.toml"


@dataclass(frozen=True, eq=False, repr=False)
class TrainResult(StudyResult):
    """What `train` found. The tables of a sweep are those of the old and the new weights."""

    improved: bool
    """If not, the file holds the starting weights."""
    weights: "DataFrame"
    """Each `weight`, `before` and `after`."""
    weights_file: Path


def train(
    study: PathLike,
    *,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    out: PathLike | None = None,
    scheduler: str | None = None,
    quiet: bool = False,
) -> TrainResult:
    """Fit a policy's weights to a study's baseline, test them on fresh games, and write them.

    The options and the errors are those of `sweep`. `games` is the size of the test, and caps
    the games of a generation.
    """
    source = Source(read_study(study, games=games, seed=seed, out=out), games)
    folder = output_folder(out, source.study, Path(study).stem)

    from pandas import DataFrame

    from balance.report import check_folder
    from balance.report.sections.training import training_lead, weight_rows
    from balance.search.runs import SearchRuns
    from balance.search.training import Trainer

    check_folder(folder, (WEIGHTS, STUDY), protect=source.inputs())
    policy = source.plan("train", read_train).policy
    if source.study.bots[policy].learning(source.study.game):
        return _without_training(source, policy, folder, out, threads, scheduler, quiet)
    with start(source.study, folder, threads, scheduler, quiet, progress=False) as runner:
        runs = SearchRuns(runner, source.study, folder)
        training = Trainer(source).train(runs)
        document, name = _both(source, training)
        results = runs.sweep(source.read(document, folder / STUDY))
        document = source.moved(document, folder)
        document["policies"][name]["weights"] = WEIGHTS
        files = {
            WEIGHTS: _weights_text(source, training),
            STUDY: toml_text(document, ["Plays the weights from `balance train` beside the old."]),
        }
        result = finish(
            results, folder, training_lead(training, WEIGHTS), files, inputs=[study], out=out
        )
    return TrainResult(
        **vars(result),
        improved=training.improved,
        weights=DataFrame(weight_rows(training)),
        weights_file=folder / WEIGHTS,
    )


def _without_training(
    source: Source,
    policy: str,
    folder: Path,
    out: PathLike | None,
    threads: int | None,
    scheduler: str | None,
    quiet: bool,
) -> TrainResult:
    """A bot that learns by itself plays the baseline, and gets a file with no weights in it."""
    from pandas import DataFrame

    from balance.analysis.run import run_study
    from balance.report.parts import Lead

    document = source.baseline([policy])
    study = for_quick_look(source.read(document, folder / STUDY), source.forced_games)
    told = f"“{policy}” learns by itself, in every study that plays it, so it needs no training."
    weights = {"format": FORMAT, "game": study.game.name, "policy": study.bots[policy].base}
    files = {
        WEIGHTS: toml_text(weights, [told]) + "\n[weights]\n",
        STUDY: toml_text(source.moved(document, folder), [told]),
    }
    lead = Lead(
        f"Training “{policy}”", [told], summary={"train": {"improved": False, "weights": {}}}
    )
    with start(study, folder, threads, scheduler, quiet) as runner:
        results, inputs = run_study(study, runner, folder), [source.study.path or STUDY]
        result = finish(results, folder, lead, files, inputs=inputs, out=out)
    none = DataFrame(columns=["weight", "before", "after"])
    return TrainResult(**vars(result), improved=False, weights=none, weights_file=folder / WEIGHTS)


def show(result: TrainResult, console: Console) -> None:
    sweep.show(result, console)
    if len(result.weights):
        say(console, f"Weights: {result.weights_file} ({STUDY} shows how a study names them)")


def _both(source: Source, training: "Training") -> tuple[Document, str]:
    """A study of the old and the new weights against the same opponents, and the new's name."""
    name, bots = "trained", source.study.bots
    while name in bots:
        name = f"re{name}"
    document = source.baseline([training.policy, name])
    entry = {**document["policies"].get(training.policy, {}), "weights": dict(training.weights)}
    base = bots[training.policy].base
    document["policies"][name] = {"base": base, **entry} if base else entry
    for seat in source.study.game.seats[1:]:
        document["sweep"].setdefault(seat, training.policy)
    return document, name


def _weights_text(source: Source, training: "Training") -> str:
    from balance.report.sections.training import training_summary

    study = source.study
    document = {
        "format": FORMAT,
        "game": study.game.name,
        "policy": study.bots[training.policy].base or training.policy,
        "weights": dict(training.weights),
        "training": {"seed": study.seed, **training_summary(training)},
    }
    what = "Weights from" if training.improved else "The starting weights, not bettered by"
    usage = f'Name them in a study under [policies.NAME], as weights = "{WEIGHTS}".'
    return toml_text(document, [f"{what} `balance train`.", usage])
