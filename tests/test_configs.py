"""Every study that ships reads without a warning, and plays."""

from pathlib import Path

import pytest

from balance.analysis.run import Analysis, run_study
from balance.inputs.study.learning import cut_short
from balance.inputs.study.options import Options
from balance.inputs.study.reader import read_study
from balance.play.runner import Runner
from balance.search.studies import Source
from balance.search.tuning import Tuner

STUDIES = sorted((Path(__file__).parents[1] / "configs").glob("*.toml"))
MOST_TO_LEARN = 20
"""Each set-up takes a moment to prepare for learning, so `greedy` plays the larger studies here."""


@pytest.mark.parametrize("path", STUDIES, ids=lambda path: path.stem)
def test_it_reads_and_plays(path):
    study = read_study(path, games=2)
    assert study.warnings == ()
    if "tune" in study.document:
        Tuner(Source(study))
    if sum(bool(job.lesson) for job in Analysis(study).plan.jobs) > MOST_TO_LEARN:
        study = read_study(path, games=2, options=Options.of((), "greedy"))
    with Runner(threads=1) as runner:
        results = run_study(cut_short(study, 2), runner)
    assert [cell.totals.games for cell in results.cells] == [2] * len(study.cells)


@pytest.mark.parametrize("path", STUDIES, ids=lambda path: path.stem)
def test_its_advice_rests_on_the_bot_that_learns(path):
    study = read_study(path)
    assert study.document.get("tune", {}).get("policy", study.adviser) == "skilled"


def test_one_study_tries_the_other_reading_of_every_ruling():
    study = read_study(next(path for path in STUDIES if path.stem == "rulings"))
    switched = {rule for cell in study.cells for rule in cell.match.setup.rules}
    assert switched == {rule.name for rule in study.game.rules if rule.ruling}
