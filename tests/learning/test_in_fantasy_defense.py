"""The commands and a real game's `skilled` together, on a sheet that is learned in a moment."""

import json
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import balance
from balance.cli import cli
from balance.play import batches
from balance.play.learning import shelf

pytestmark = pytest.mark.usefixtures("kept")

SHEET = """name,faction,type,count,strength,damage,side,effect
Guard,elf,character,6,5,,,
Scout,elf,character,6,3,,,draw 1
Archer,elf,character,4,2,,,{archer}
Grunt,orc,blue,4,14,7,left,
Brute,orc,red,3,22,9,right,
Wall,wall,,3,0,,,
"""
WRITTEN = "When played: give the orc -4 attack this round."


def sheet(name="cards.csv", archer="halve"):
    Path(name).write_text(SHEET.format(archer=archer), encoding="utf-8")
    return name


def study(text, **cards):
    top = f'game = "fantasy-defense"\nsheet = "{sheet(**cards)}"\nlearning_games = 256\n'
    Path("study.toml").write_text(top + text, encoding="utf-8")
    return "study.toml"


def forget(kept):
    shutil.rmtree(kept)
    shelf.held.clear()
    batches._engines.clear()


def replayed(command, game):
    run = CliRunner().invoke(cli, [*shlex.split(command)[1:], "--game", str(game), "--json"])
    return json.loads(run.stdout)["result"]


def test_written_abilities_are_played_by_skilled_alike_on_any_threads_and_in_replays(kept):
    path = study('[impact]\nchanges = ["blank"]\ncards = ["Archer"]', archer=WRITTEN)
    first = balance.sweep(path, games=12, threads=1, out="one", quiet=True)
    forget(kept)
    second = balance.sweep(path, games=12, threads=3, out="three", quiet=True)
    assert first.cells.equals(second.cells)
    assert first.impact.equals(second.impact)
    forget(kept)
    (cell,) = first._results.cells
    assert cell.settings["policy"] == "skilled"
    games = [replayed(cell.replay, game) for game in range(12)]
    assert 0 < sum(game["won"] for game in games) == cell.totals.wins < 12
    lengths = enumerate(cell.totals.tally["length"])
    assert sum(game["length"] for game in games) == sum(at * count for at, count in lengths)


def test_compare_keeps_greedys_cells_first_and_its_replays_need_no_more_learning(kept):
    old, new = sheet(), sheet("new.csv", archer="")
    result = balance.compare(old, new, study=study(""), games=12, quiet=True)
    cells = result._results.cells
    policies = [cell.settings["policy"] for cell in cells]
    assert policies == sorted(policies) and set(policies) == {"greedy", "skilled"}
    assert "skilled players" in result._lead.answer[0]
    assert sum("hardly starts to learn" in each for each in result.warnings) == 1
    learned = set(kept.iterdir())
    wins = sum(replayed(cells[-1].replay, game)["won"] for game in range(12))
    assert (wins, set(kept.iterdir())) == (cells[-1].totals.wins, learned)


def test_experts_released_weights_and_training_are_still_accepted():
    weights = "weights = { end_slay = 5, search_share = 0.4, thrift = 0.2 }"
    path = study(f'[train]\npolicy = "expert"\n[policies.expert]\nnodes = 2000\n{weights}')
    run = CliRunner().invoke(cli, ["train", path, "--games", "4", "--out", "out"])
    said = " ".join(run.output.split())
    assert run.exit_code == 0
    assert "so it ignores end_slay" in said
    assert "needs no training" in said
