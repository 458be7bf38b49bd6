"""A real study's results depend on the study and the seed, and on nothing else."""

import csv
import io
import random

import pytest

from balance.analysis.results import Verdict
from balance.analysis.run import run_study
from balance.analysis.summary import summary
from balance.analysis.tables import tables
from balance.games import load_game
from balance.inputs.sheet.reader import sheet_from_bytes
from balance.inputs.study.reader import study_from_mapping
from balance.play.runner import Runner
from tests.commands.running import stand_in

STUDY = {
    "game": "fantasy-defense",
    "games": 600,
    "sweep": {"race": ["human", "elf", "human+elf"], "policy": ["random", "greedy"]},
    "variants": {
        "fewer": {"rules": {"draw": 4}},
        "the-same": {"rules": {"draw": 5}},
        "in-effect-the-same": {"rules": {"max_rounds": 99}},
    },
    "impact": {"games": 100, "changes": ["blank"], "pairs": [["Pixie", "Druid"]]},
}


def played(threads=2, **changes):
    with Runner(threads, quiet=True) as runner:
        return run_study(study_from_mapping(STUDY | changes), runner)


def timeless(results):
    return summary(results) | {"timing": None, "stand_in": None}


@pytest.fixture(scope="module")
def results():
    return played()


@pytest.mark.parametrize("threads", [1, 7])
def test_threads_change_nothing(results, threads):
    assert timeless(played(threads)) == timeless(results)


def test_the_order_of_rows_and_columns_changes_nothing(results):
    header, *rows = csv.reader(stand_in().splitlines())
    rng, text = random.Random(1), io.StringIO()
    rng.shuffle(rows)
    order = rng.sample(range(len(header)), len(header))
    csv.writer(text).writerows([row[place] for place in order] for row in (header, *rows))
    sheet = sheet_from_bytes(text.getvalue().encode(), "mixed.csv", load_game(STUDY["game"]))
    assert timeless(played(sheet=sheet)) == timeless(results)


def test_another_seed_gives_other_games(results):
    assert (
        timeless(played(seed=2, impact={"games": 1, "changes": ["blank"]}))["cells"]
        != timeless(results)["cells"]
    )


@pytest.mark.parametrize("variant", ["the-same", "in-effect-the-same"])
def test_a_variant_equal_to_the_baseline_differs_by_exactly_0(results, variant):
    found = [each.difference for each in results.effects_of(variant)]
    assert [(each.value, each.significant, each.verdict) for each in found] == [
        (0, False, Verdict.IDENTICAL)
    ] * 6


def test_with_precision_an_equal_variant_stops_where_the_baseline_does():
    results = played(precision=0.05, impact={"games": 700, "changes": ["blank"]})
    assert len({cell.totals.games for cell in results.cells}) > 1
    assert {each.difference.value for each in results.effects_of("in-effect-the-same")} == {0}
    assert {each.difference.games for each in results.impact} == {700}


def test_usage_is_given_for_each_bot_beside_the_measured_one(results):
    usage = tables(results)["usage"].query(
        "card == 'Pixie' and figure == 'drawn' and race == 'elf'"
    )
    assert list(usage.policy) == ["random", "greedy"]
    pixie = next(each for each in results.impact if each.tweak.card == "Pixie")
    assert usage.value.iloc[1] == pixie.usage["drawn"].value
