"""The generators make sheets that a designer could hand in, and reach the corners."""

import csv
import io
from collections import Counter
from dataclasses import fields

import pytest

from balance.games import load_game
from balance.inputs.sheet.reader import sheet_from_bytes
from tests.fantasy_defense.generate import INSTANT, LASTING, corner_case, full_size
from tests.fantasy_defense.reference.pieces import Box, Rules
from tests.fantasy_defense.sheets import stand_in
from tests.fantasy_defense.small_sheets import small_sheet

CORNERS = [corner_case(seed) for seed in range(400)]


def as_csv(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8")


def in_play(scenario, faction):
    box = Box(*scenario)
    return {"wall": box.walls, "orc": box.orcs}.get(faction, box.sets[0])


@pytest.mark.parametrize(
    "rows_of",
    [lambda seed: CORNERS[seed].rows, full_size, lambda seed: small_sheet(seed).rows],
    ids=["corner", "full size", "small"],
)
def test_the_sheet_reader_accepts_generated_sheets(rows_of):
    for rows in map(rows_of, range(60)):
        sheet = sheet_from_bytes(as_csv(rows), "cards.csv", load_game("fantasy-defense"))
        assert len(sheet.cards) == len(rows)


def test_corner_cases_set_every_house_rule_in_both_scopes():
    keys = {scope + field.name for field in fields(Rules) for scope in ("", "coop.")}
    assert {key for scenario in CORNERS for key in scenario.rules} == keys - {"text", "coop.text"}


def test_corner_cases_join_every_effect_to_others_on_every_card_that_may_have_it():
    joined = {
        (row["type"], part.split()[0])
        for scenario in CORNERS
        for row in scenario.rows
        for part in row["effect"].split("+")
        if "+" in row["effect"]
    }
    assert {name for kind, name in joined if kind == "character"} == {*INSTANT, *LASTING}
    assert {name for kind, name in joined if kind == "spell"} == {*INSTANT, "once"}
    assert {name for kind, name in joined if kind == "blue"} == {"intruder", "immune"}


def test_corner_cases_reach_the_limits_and_never_pass_them():
    widths = {len(in_play(case, "wall")) / len(case.races) for case in CORNERS}
    orcs = [in_play(case, "orc") for case in CORNERS]
    assert (min(widths), max(widths)) == (1, 16)
    assert (min(map(len, orcs)), max(map(len, orcs))) == (1, 128)
    assert {sum(card.type == "boss" for card in deck) for deck in orcs} == {0, 1, 2, 3, 4}
    assert max(len(in_play(case, case.races[0])) for case in CORNERS) == 128


def test_full_size_sheets_keep_the_printed_totals():
    def totals(rows):
        return Counter(
            (r["faction"], r["type"], r["mode"]) for r in rows for _ in range(r["count"])
        )

    sheets = [full_size(seed) for seed in range(20)]
    assert all(totals(rows) == totals(stand_in()) for rows in sheets)
    assert len(set(map(as_csv, sheets))) == 20
