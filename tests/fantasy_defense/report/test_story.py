"""Metrics and the story, on games whose course is fixed."""

import numpy as np
import pytest

from balance.report.focus import Focus
from sims.estimates import Share
from sims.fantasy_defense.report import metrics
from sims.story import Totals
from tests.report.studies import results_of

GAMES = 200
HEADER = "name,faction,type,count,strength,damage,side,effect\nGate,wall,,2,0,,,\n"
HOPELESS = "Scout,elf,character,0,1,,,\nBolt,elf,spell,1,,,,slay 1\nOgre,orc,blue,1,50,3,left,\n"
LATE_HERO = "Giant,elf,character,1,99,,,\nOgre,orc,blue,1,50,{damage},left,\n"


def played(folder, rows, **rules):
    (folder / "cards.csv").write_text(HEADER + rows, encoding="utf-8")
    study = {"game": "fantasy-defense", "sheet": "cards.csv", "games": GAMES, "rules": rules}
    results = results_of(folder, **study)
    return results.cells[0], Focus(results).story


def test_morale_falls_to_zero_and_the_orc_gets_the_blame(tmp_path):
    cell, story = played(tmp_path, HOPELESS, morale=10)
    expected = [10, 7, 4, 1, 0]
    assert metrics.cell_extras(cell.setup, cell.totals) == {"morale": expected}
    (morale, losses), (damage,) = (section.charts for section in story.sections[:2])
    assert morale.series[0].low == morale.series[0].high == expected
    assert losses.series[0].values == [0, 0, 0, 1]
    assert (damage.labels, damage.series[0].values) == (["Ogre"], [10])


@pytest.mark.parametrize(
    ("morale", "damage", "close"),
    [(20, 15, True), (20, 14, False), (400, 300, True), (400, 299, False)],
)
def test_a_close_win_ends_on_a_quarter_of_the_morale(tmp_path, morale, damage, close):
    cell, _ = played(tmp_path, LATE_HERO.format(damage=damage), morale=morale, starting_draw=0)
    assert cell.totals.wins == GAMES
    assert metrics.close_wins(cell.totals) == Share(GAMES * close, GAMES)
    assert metrics.mean_morale(cell.setup, cell.totals)[-1] == morale - damage


def test_an_unfinished_game_is_no_close_win(tmp_path):
    cell, _ = played(tmp_path, HOPELESS, morale=10, max_rounds=3)
    assert metrics.mean_morale(cell.setup, cell.totals) == [10, 7, 4, 1]
    assert metrics.close_wins(cell.totals).hits == 0


def test_a_long_game_keeps_its_mean_beyond_the_counted_spread(tmp_path):
    _, story = played(tmp_path, HOPELESS, morale=120)
    assert story.sections[0].charts[0].series[0].values == list(range(120, -1, -3))


def test_usage_counts_games(tmp_path):
    rows = LATE_HERO.format(damage=1) + "Bolt,elf,spell,1,,,,slay 1\n"
    cell, _ = played(tmp_path, rows)
    usage = metrics.card_usage(cell.setup, cell.totals)
    assert usage["elf", "Bolt"] == {"played": Share(0, GAMES)}
    assert usage["elf", "Giant"]["played"] == Share(GAMES, GAMES)
    assert usage["elf", "Giant"]["wins_when_drawn"] == Share(GAMES, GAMES)


def test_games_that_were_over_by_halfway_are_not_decided_early():
    lost_early, open_ended, safe = [600, 0], [150, 150], [0, 100]
    totals = Totals(1000, 250, {"early_lead": np.array([lost_early, open_ended, safe])})
    assert metrics.decided_early(totals) == Share(100, 400)
