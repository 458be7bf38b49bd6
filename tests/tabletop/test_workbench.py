"""A game file in the workbench: it is played and followed, and the page cannot name or send one."""

from contextlib import closing

import pytest

from tests.workbench.conftest import Served


@pytest.fixture
def served(mine):
    study = mine.ask('sheet = "cards.csv"\ngames = 200\n[sweep]\npolicy = "random"')
    with closing(Served(study)) as served:
        yield served


def test_a_person_can_play_it_to_the_end(served):
    game = served.post("table/play/start", side="", bots=["random", "random"])
    while game["turn"]:
        action = game["turn"]["moves"][0]["action"]
        game = served.post("table/play/move", stamp=game["stamp"], action=action)
    assert "Player 1's life" in str(game["board"])


def test_an_edit_to_the_file_reaches_the_page(served, mine):
    mine.edit('TITLE = "Duel at Dawn"', 'TITLE = "Duel at Dusk"')
    served.wait_for("desk", lambda desk: desk["game"]["title"] == "Duel at Dusk")


def test_the_page_cannot_start_a_study_of_a_file(served, mine):
    for game in ("game.py", str(mine.game)):
        served.refusal("start", name="other", game=game)
    served.refusal("open", file="game.py")
    assert not (mine.path / "other").exists()
