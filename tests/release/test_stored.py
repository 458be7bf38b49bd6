"""What users stored with the release still opens, whole.

The release wrote `stored/`: `cards.csv` by `init`, `weights.toml` by `train`, `output/` by
`sweep study.toml` (less most of its PNG files) and `replay.json` by `replay --game 3 --json`.
The policy files are two of its examples. None of them is ever edited to suit a change.
"""

import csv
import json
import shutil
import tomllib
from pathlib import Path

import pytest

import balance
from balance.inputs.study.reader import read_study, study_from_mapping
from balance.play.players import engine_for, players_for
from tests.commands.running import run, summary_in

STORED = Path(__file__).with_name("stored")


@pytest.fixture(scope="module")
def swept_again(tmp_path_factory):
    """A copy of the stored files, after a sweep into the release's own output folder."""
    folder = shutil.copytree(STORED, tmp_path_factory.mktemp("release") / "stored")
    (folder / "output" / "notes.txt").write_bytes(b"my own notes")
    told = run("sweep", folder / "study.toml", "--out", folder / "output", "--threads", 1, "-q")
    return folder / "output", told.output


def lost(old, new, path=""):
    """Where `new` lacks or changes something of `old`. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from lost(value, new[key], f"{path}.{key}") if key in new else [f"{path}.{key}"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from lost(*pair, f"{path}[{index}]")
    elif new != (pytest.approx(old) if isinstance(old, float) else old):
        yield path


def test_lost_allows_additions_only():
    old = {"a": [{"b": 1}], "c": 0.5}
    assert list(lost(old, {"a": [{"b": 1, "more": 2}], "c": 0.5})) == []
    assert list(lost(old, {"a": [{"b": 2}]})) == [".a[0].b", ".c"]


ASKED = {
    "cells": ("variant", "settings", "games"),
    "comparisons": ("a", "b", "key", "games"),
    "impact": ("cell", "faction", "card", "change", "copies", "games"),
}


def test_the_study_sheet_weights_and_policy_give_the_stored_results(swept_again):
    """Its policies build on `greedy`, which now wins a few games that the release's misplayed."""
    old, new = summary_in(STORED / "output"), summary_in(swept_again[0])
    for summary in (old, new):
        summary["impact"].sort(key=lambda row: (row["cell"], row["card"]))
    kept = {key: old[key] for key in ("format", "game", "seed", "matters", "stand_in")}
    asked = {
        part: [{key: row[key] for key in keys} for row in old[part]] for part, keys in ASKED.items()
    }
    assert list(lost(kept | asked, new)) == []
    for part, figure in (("cells", "win_rate"), ("impact", "difference")):
        for then, now in zip(old[part], new[part], strict=True):
            assert set(then) <= set(now)
            assert now[figure] == pytest.approx(then[figure], abs=0.05)


def test_the_stored_weights_are_the_ones_played():
    stored = tomllib.loads((STORED / "weights.toml").read_text("utf-8"))["weights"]
    trained, greedy = (
        players_for(read_study(STORED / "study.toml").cells[at].match)[0].weights["values"]
        for at in (1, 0)
    )
    assert trained[: len(stored)].tolist() == list(stored.values())
    assert trained.tolist() != greedy.tolist()


def test_the_summary_keeps_its_keys(swept_again):
    old, new = summary_in(STORED / "output"), summary_in(swept_again[0])
    assert set(old) <= set(new)
    assert all(set(old[key]) <= set(new[key]) for key in ("trust", "timing"))


@pytest.mark.parametrize(
    "table", ["cells", "metrics", "comparisons", "impact", "usage", "skill_levels", "deals"]
)
def test_a_table_keeps_its_columns(swept_again, table):
    def columns(folder):
        with (folder / "tables" / f"{table}.csv").open(encoding="utf-8-sig", newline="") as file:
            return set(next(csv.reader(file)))

    assert columns(STORED / "output") <= columns(swept_again[0])


def test_the_output_folder_is_known_as_the_tools_own(swept_again):
    folder, told = swept_again
    assert "damaged" not in told
    assert list(folder.rglob("*.edited-*")) == []
    assert (folder / "notes.txt").read_bytes() == b"my own notes"
    assert (folder / "summary.json").read_bytes() != (STORED / "output/summary.json").read_bytes()


def test_the_stored_replay_is_still_that_game():
    old = json.loads((STORED / "replay.json").read_bytes())
    del old["version"]
    for action in old["actions"]:
        del action["text"]  # The wording may improve.
    now = json.loads(json.dumps(balance.replay(STORED / "study.toml", game=3).data))
    assert list(lost(old, now)) == []


def test_a_stored_choose_function_still_beats_random_play():
    study = {
        "game": "long-live-the-queen",
        "sweep": {"policy": "hunter", "opponent": "random"},
        "policies": {"hunter": {"file": "hunter.py"}},
    }
    match = study_from_mapping(study, STORED).cells[0].match
    assert engine_for(match).play(players_for(match), 1, 0, 200).wins.mean() > 0.65
