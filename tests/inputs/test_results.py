"""What was read reaches the games and the reports."""

import pytest

import balance
from balance.play.players import engine_for, players_for
from tests.inputs.samples import CLEAN, as_text, study_in
from tests.inputs.sheet.test_forms import LAYOUTS


def outcomes(folder, sheet, seed=1):
    """For each race, the games won and how long games lasted."""
    study = study_in(folder, 'sweep.race = ["human", "elf", "elf+human"]', sheet)
    matches = [cell.match for cell in study.cells]
    batches = [engine_for(one).play(players_for(one), seed, 0, 300) for one in matches]
    return [(batch.wins.tolist(), batch.tally["length"].tolist()) for batch in batches]


@pytest.mark.parametrize("layout", ["Korean from a Mac", "upper case", "rows reversed"])
def test_other_names_and_orders_play_the_same_games(tmp_path, layout):
    same = outcomes(tmp_path, as_text(LAYOUTS[layout]))
    assert outcomes(tmp_path, CLEAN) == same != outcomes(tmp_path, CLEAN, seed=2)


def test_a_race_that_is_only_rows_is_in_the_report(tmp_path):
    rows = "Miner,Gnome,character,12,8,,,,,\nSapper,Gnome,character,3,1,,,,halve,\n"
    study = study_in(tmp_path, 'impact.changes = "blank"', CLEAN + rows)
    result = balance.sweep(study.path, games=200, out=tmp_path / "out", quiet=True)
    assert "gnome" in {cell["settings"]["race"] for cell in result.summary["cells"]}
    assert ("gnome", "Sapper") in {
        (one["faction"], one["card"]) for one in result.summary["impact"]
    }
    page = result.report.read_text(encoding="utf-8")
    assert "gnome players" in page.lower()
    assert "Sapper" in page
