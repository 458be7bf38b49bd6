"""Every study that ships reads without a warning, and plays."""

from pathlib import Path

import pytest

from balance.analysis.run import run_study
from balance.inputs.study.learning import for_quick_look
from balance.inputs.study.reader import read_study
from balance.play.runner import Runner
from balance.search.studies import Source
from balance.search.tuning import Tuner

STUDIES = sorted((Path(__file__).parents[1] / "configs").glob("*.toml"))


@pytest.mark.parametrize("path", STUDIES, ids=lambda path: path.stem)
def test_it_reads_and_plays(path):
    study = read_study(path, games=2)
    assert study.warnings == ()
    with Runner(threads=1) as runner:
        results = run_study(for_quick_look(study, 2), runner)
    assert [cell.totals.games for cell in results.cells] == [2] * len(study.cells)
    if "tune" in study.document:
        Tuner(Source(study))


def test_one_study_tries_the_other_reading_of_every_ruling():
    study = read_study(next(path for path in STUDIES if path.stem == "rulings"))
    switched = {rule for cell in study.cells for rule in cell.match.setup.rules}
    assert switched == {rule.name for rule in study.game.rules if rule.ruling}
