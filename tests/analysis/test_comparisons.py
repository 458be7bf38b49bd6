"""Which cells are compared, and what is said of them."""

import json
from dataclasses import replace

import numpy as np
import pytest

from balance.analysis.comparisons import questions
from balance.analysis.grid import Grid
from balance.analysis.results import VARIANT, Verdict
from balance.analysis.summary import summary
from balance.analysis.tables import tables
from balance.inputs.study.reader import study_from_mapping
from sims.estimates import Share
from sims.game import Metric
from tests.analysis.known import GAME, analyse, study_of


def asked(study):
    return [tuple(each) for each in questions(Grid(study))]


def test_variants_meet_their_baseline_and_cells_differ_in_one_setting():
    study = study_of({"team": ["red", "blue"], "rules.size": [1, 2]}, ["hard"], games=1)
    assert {each for each in asked(study) if each[0] < 4} == {
        *((cell, cell + 4, VARIANT) for cell in range(4)),
        *((0, 2, "team"), (1, 3, "team"), (0, 1, "rules.size"), (2, 3, "rules.size")),
    }
    assert len(asked(study)) == 12


def test_an_axis_of_more_than_eight_values_compares_neighbours_and_the_first():
    assert len(asked(study_of({"rules.size": range(8)}))) == 28
    pairs = {each[:2] for each in asked(study_of({"rules.size": range(9)}))}
    assert pairs == {(n, n + 1) for n in range(8)} | {(0, n) for n in range(1, 9)}


def test_a_seat_that_follows_the_first_is_not_a_second_difference():
    study = study_from_mapping({"game": "pig", "sweep": {"policy": ["random", "greedy"]}})
    assert asked(study) == [(0, 1, "policy")]


def test_axes_that_are_swept_one_at_a_time_are_not_compared_with_each_other():
    sweep = {"policy": "random", "layout": {"pilot": [2, 3], "spy": [2, 3]}}
    study = study_from_mapping({"game": "long-live-the-queen", "sweep": sweep})
    assert asked(study) == [(0, 1, "layout.pilot"), (2, 3, "layout.spy")]


def test_a_comparison_is_b_minus_a_and_names_the_first_deal_that_was_turned():
    study = study_of({"team": ["red", "blue"], "rules.hand_limit": [2, 3]}, ["hard"])
    results = analyse(study, lambda variant, **_: 0.4 if variant == "hard" else 0.5)
    hard = results.effects_of("hard")[1]
    deals = np.random.default_rng(1).random(20_000)
    turned = np.flatnonzero((deals >= 0.4) & (deals < 0.5))
    assert hard.difference.value == -len(turned) / 20_000
    assert (hard.lost.games, hard.lost.first) == (len(turned), turned[0])
    assert (hard.gained.games, hard.gained.first) == (0, None)
    assert (hard.a_label, hard.b_label, hard.context) == ("baseline", "hard", "reds, hand limit 3")
    assert results.cells[hard.b].label == "hard: reds, hand limit 3"
    others = {each.difference.verdict for each in results.comparisons if each.key != VARIANT}
    assert others == {Verdict.IDENTICAL}


def test_cells_with_unequal_games_differ_by_their_own_win_rates():
    study = study_of({"policy": ["greedy", "expert"]})
    results = analyse(study, lambda policy, **_: 0.6 if policy == "expert" else 0.4)
    [gap], (greedy, expert) = results.comparisons, (c.totals.win_rate for c in results.cells)
    assert gap.difference.value == expert.value - greedy.value
    assert gap.difference.games == 2_000
    assert gap.difference.interval[0] < 0.2 < gap.difference.interval[1]


def test_unfinished_games_and_a_precision_that_was_not_reached_are_warned_of():
    study = study_of({"team": ["red"]}, games=100, precision=0.01, warnings=("From the sheet.",))
    own, unfinished, imprecise = analyse(study, lambda **_: 0.5, unfinished=7).warnings
    assert own == "From the sheet."
    assert unfinished.startswith("Of 100 games in all, 7 ran too long")
    assert "precision = 0.01" in imprecise
    assert analyse(replace(study, precision=0.2, warnings=()), lambda **_: 0.5).warnings == ()


def test_the_summary_is_strict_json_where_a_figure_cannot_be_measured():
    game = replace(
        GAME,
        metrics=(Metric("of_wins", "", lambda totals: Share(0, totals.wins)),),
        cell_extras=lambda setup, totals: {"curve": np.array([1.0, np.nan])},
    )
    results = analyse(study_of({"rules.waves": [(1, 2), 3]}, games=1, game=game), lambda **_: 0)
    document = summary(results)
    assert json.loads(json.dumps(document, allow_nan=False)) == document
    first = document["cells"][0]
    assert (first["curve"], first["metrics"]) == ([1.0, None], {})
    assert first["settings"] == {"policy": "greedy", "rules.waves": [1, 2]}


def test_the_tables_agree_with_the_summary_and_keep_their_columns_when_empty():
    study = study_of({"team": ["red", "blue"]}, ["hard"])
    results = analyse(study, lambda team, **_: 0.3 if team == "red" else 0.5)
    found, document = tables(results), summary(results)
    assert list(found["cells"].win_rate) == [cell["win_rate"] for cell in document["cells"]]
    assert list(found["cells"].team) == ["red", "blue"] * 2
    assert found["comparisons"][["low", "high"]].to_numpy().tolist() == [
        each["interval"] for each in document["comparisons"]
    ]
    assert found["comparisons"].first_gained.dtype == "Int64"
    assert found["impact"].empty
    assert {"team", "card", "difference"} <= set(found["impact"])
    assert found["cells"].win_rate[1] == pytest.approx(0.5, abs=0.02)
