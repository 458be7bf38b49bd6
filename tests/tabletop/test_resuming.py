"""A sweep of a game file carries on where it stopped, never past an edit, and plays on Dask."""

import os

import pytest

import balance
from sims.tabletop.play.engine import Engine
from tests.play.loopback import Loopback
from tests.tabletop.games import ROOT


def swept(mine, out, games=200, policy="random", **options):
    study = mine.ask(f'learning_games = 1000\n[sweep]\npolicy = "{policy}"')
    return balance.sweep(study, games=games, out=mine.path / out, quiet=True, **options).cells


def test_only_unplayed_games_are_played_until_the_file_or_a_card_changes(mine, monkeypatch):
    counts, play = [], Engine.play

    def counting(self, players, seed, first, count):
        counts.append(count)
        return play(self, players, seed, first, count)

    def games_played(games):
        counts.clear()
        swept(mine, "out", games, threads=1)
        return sum(counts)

    monkeypatch.setattr(Engine, "play", counting)
    assert [games_played(200), games_played(300)] == [200, 100]
    mine.edit("Rule(20,", "Rule(19,")
    assert games_played(300) == 300
    cards = mine.path / "cards.csv"
    cards.write_text(cards.read_text("utf-8").replace("Jab,4,1,2", "Jab,4,1,3"), "utf-8")
    assert games_played(300) == 300


def test_a_dask_worker_gives_the_local_results(mine, tmp_path):
    pytest.importorskip("distributed")
    with Loopback(tmp_path, {**os.environ, "PYTHONPATH": str(ROOT)}) as dask:
        dask.add_worker()
        remote = swept(mine, "there", policy="skilled", scheduler=dask.address)
    assert remote.equals(swept(mine, "here", policy="skilled", threads=1))
