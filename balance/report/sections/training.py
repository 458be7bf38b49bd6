"""The answer of `balance train`: whether the new weights are better, and by how much."""

from collections.abc import Iterator
from typing import Any

from balance.report.parts import Lead
from balance.search.training import Duel, Training
from sims.keys import Value
from sims.story import Curves, Section, Series, Table, Unit
from sims.wording import counted, percent, points, signed


def training_lead(training: Training, file: str) -> Lead:
    rows = [_duel_row(duel) for duel in training.cells]
    units: dict[str, Unit] = {"before": "share", "after": "share"}
    units |= dict.fromkeys(("gain", "low", "high"), "points")
    tested = Section(
        "The new weights against the old",
        ["Both played the same fresh deals, which training had never seen."],
        tables=[Table("training-test", "Win rates, and the gain's 95% interval", rows, units)],
    )
    weights = Table("weights", "Weights", weight_rows(training))
    course = Section("How training went", charts=[_chart(training)], tables=[weights])
    summary = {"train": training_summary(training) | {"weights": training.weights}}
    title = f"Training “{training.policy}”"
    return Lead(title, list(_sentences(training, file)), [tested, course], summary)


def weight_rows(training: Training) -> list[dict[str, Value]]:
    return [
        {"weight": name, "before": before, "after": training.weights[name]}
        for name, before in training.start.items()
    ]


def training_summary(training: Training) -> dict[str, Any]:
    """The figures are of the weights that were found, even where they were not kept."""
    overall = training.overall
    return {
        "improved": training.improved,
        "generations": training.schedule.generations,
        "test_games": overall.gain.games,
        "before": overall.before.value,
        "after": overall.after.value,
        "gain": overall.gain.value,
        "interval": list(overall.gain.interval),
    }


def _sentences(training: Training, file: str) -> Iterator[str]:
    overall, bot = training.overall, f"“{training.policy}”"
    low, high = map(signed, overall.gain.interval)
    measured = f"{low} to {high} allowing for luck, on {counted(overall.gain.games, 'fresh game')}"
    if training.improved:
        rates = f"from {percent(overall.before.value, 1)} to {percent(overall.after.value, 1)}"
        yield f"Training raised the win rate of {bot} {rates}."
        yield f"That is a gain of {points(overall.gain.value)} ({measured})."
        for duel in (duel for duel in training.cells if duel.gain.interval[1] < 0):
            yield f"For {duel.label}, though, the new weights lose {points(duel.gain.value)}."
        return
    yield f"Training found no weights that proved better, so {file} holds those of {bot}."
    yield f"The best that it found moved the win rate by {signed(overall.gain.value)} ({measured})."
    if overall.before.value in (0, 1):
        yield "Every game ended the same way, so there was nothing to learn from."


def _duel_row(duel: Duel) -> dict[str, Value]:
    return {
        "for": duel.label or "all games",
        "before": duel.before.value,
        "after": duel.after.value,
        "gain": duel.gain.value,
        **dict(zip(("low", "high"), duel.gain.interval, strict=True)),
    }


def _chart(training: Training) -> Curves:
    starting, learning = zip(*training.history, strict=True)
    return Curves(
        "training",
        "Win rate during training",
        "Each generation plays new deals, so both lines wobble. If the gap between them is still "
        "growing at the end, train for more generations.",
        "Win rate",
        "share",
        "Generation",
        range(1, len(starting) + 1),
        [Series("starting weights", starting), Series("in training", learning)],
    )
