"""Playing and watching through the server: what is sent, and what is refused."""

import json
import re
from dataclasses import replace

import pytest
from pig_game.rules import HOLD
from pig_game.table import PigTable

import balance
from balance.inputs.study import reader
from balance.workbench import provisional
from balance.workbench.table import playing
from sims.engine import PolicyFault
from sims.long_live_the_queen.play.known_game import PLACES
from sims.long_live_the_queen.rules.packing import swapped
from tests.workbench.table.studies import DEFENSE, QUEEN, study_in


class Person:
    def __init__(self, served, side="", bots=("greedy",), **more):
        self.served = served
        self.game = served.post("table/play/start", side=side, bots=list(bots), **more)

    def send(self, what, **data):
        self.game = self.served.post(f"table/play/{what}", stamp=self.game["stamp"], **data)
        return self.game

    def refusal(self, what, **data):
        return self.served.refusal(f"table/play/{what}", **{"stamp": self.game["stamp"], **data})

    def move(self):
        return self.send("move", action=self.game["turn"]["moves"][0]["action"])

    def finish(self):
        while self.game["turn"]:
            self.move()


def hand(game):
    return [piece["name"] for piece in game["board"]["rows"][-1][0]["pieces"]]


def test_no_card_of_either_deck_is_in_the_bytes_sent(serve, tmp_path):
    """Every card and orc has a name of its own here, so a name would give it away."""
    rows = [f"Card{n:02}x,elf,character,1,9,,,{'draw 1' * (n % 4 == 0)}" for n in range(60)]
    rows += [f"Foe{n:02}x,orc,blue,1,5,1,left" for n in range(12)] + ["Gate,wall,,3,0,,"]
    header = "name,faction,type,count,strength,damage,side,effect"
    (tmp_path / "cards.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
    more = 'sheet = "cards.csv"\nrules.max_rounds = 2'
    served = serve(study_in(tmp_path, DEFENSE, more, race="elf"))
    told = balance.replay(served.bench.desk.path, game=987_654).data["setup"]
    assert len({*told["decks"][0], *told["orc_deck"]}) == 60 - 4 + 12 - 3

    def sent(path, **data):
        text = served.client.post(f"table/play/{path}", json=data).text
        game = json.loads(text)
        deck = next(each for each in game["board"]["rows"][-1] if each["title"] == "Deck")
        cards, orcs = int(deck["number"]), game["board"]["counters"][2]["value"]
        still_hidden = {*told["decks"][0][::-1][:cards], *told["orc_deck"][::-1][:orcs]}
        assert still_hidden.isdisjoint(re.findall(r"\w+", text)) and cards
        assert ("987654" in text) == bool(game["ending"])
        assert re.search(r"Card\d\dx", text) and re.search(r"Foe\d\dx", text)
        return game

    game = sent("start", side="elf", bots=["greedy"], number=987_654)
    while game["turn"]:
        game = sent("hint", stamp=game["stamp"])
        game = sent("move", stamp=game["stamp"], action=game["hint"]["move"]["action"])
    sent("undo", stamp=game["stamp"])
    sent("show")


def test_the_bytes_sent_are_the_same_whatever_the_opponent_has_hidden(serve, tmp_path, monkeypatch):
    served = serve(study_in(tmp_path, QUEEN))
    person = Person(served, bots=["greedy", "greedy"], number=0)
    for _ in range(13):
        person.move()
    shown = playing.Sitting.shown
    sittings = []
    monkeypatch.setattr(playing.Sitting, "shown", lambda self: sittings.append(self) or shown(self))
    before = served.client.post("table/play/show", json={}).content
    table = sittings[0]._table
    rival = table._sight(None).sides[1]
    here, *_, there = (place for place in PLACES if place not in rival.seen)
    hidden = table._steps[-1][2]
    hidden["tiles"][1] = swapped(int(hidden["tiles"][1]), here, there)
    assert table._sight(None).sides[1].tiles != rival.tiles
    assert served.client.post("table/play/show", json={}).content == before
    row = json.loads(before)["board"]["rows"][1]
    named = {at for at, place in enumerate(row, start=2) if place["pieces"][0]["name"]}
    assert named == rival.seen - {0} and len(named) < 6


def test_undo_takes_back_one_move_and_the_bot_answers_as_before(serve, tmp_path):
    person = Person(serve(study_in(tmp_path, QUEEN)), bots=["greedy", "random"], number=3)
    assert "no move to take back" in person.refusal("undo")
    seen = [person.game, *(person.move() for _ in range(24))]
    for before in seen[-2:-6:-1]:
        assert person.send("undo")["board"] == before["board"]
    for again in seen[-4:]:
        assert person.move()["lines"] == again["lines"]
    assert person.game["help"] == "4 moves taken back"


def test_only_a_legal_move_on_the_present_table_is_made(serve, tmp_path):
    served = serve(study_in(tmp_path, DEFENSE))
    assert "No game" in served.refusal("table/play/move", stamp=0, action=0)
    person = Person(served, "elf", number=1)
    first = person.game
    assert "cannot be made" in person.refusal("move", action=-5)
    assert "whole number" in person.refusal("move", action="0")
    assert "finished game" in person.refusal("record")
    person.move()
    action = person.game["turn"]["moves"][0]["action"]
    assert "moved on" in person.refusal("move", action=action, stamp=first["stamp"])
    assert served.post("table/play/show") == person.game


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        ({"side": "troll"}, 'no side "troll"'),
        ({"bots": []}, "no policy"),
        ({"bots": ["../bot.py"]}, "no policy"),
        ({"number": -1}, "whole number"),
        ({"held": [["Treant", "Treant"]]}, 'does not have 2 of "Treant"'),
        ({"held": [["Scout"] * 5]}, "at most 4"),
        ({"held": [[], []]}, "cannot be chosen"),
    ],
)
def test_a_game_that_cannot_be_dealt_is_refused(serve, tmp_path, sent, words):
    served = serve(study_in(tmp_path, DEFENSE))
    assert words in served.refusal(
        "table/play/start", **{"side": "elf", "bots": ["greedy"], **sent}
    )


def test_a_game_has_the_drafts_cards_and_keeps_them_when_the_draft_moves_on(serve, tmp_path):
    served = serve(study_in(tmp_path, DEFENSE, "rules.morale = 7"))
    served.set("elf/Treant#1", "name", "Old Oak")
    person = Person(served, "elf", held=[["Old Oak"]], number=0)
    assert "Old Oak" in hand(person.game)
    assert person.game["board"]["counters"][0] == {"name": "Morale", "value": 7, "most": 7}
    served.set("elf/Treant#1", "name", "Young Oak")
    person.finish()
    assert person.game["is_stale"] and "have changed" in person.refusal("record")


def test_a_finished_game_joins_the_playtests_once_and_is_saved(serve, tmp_path):
    served = serve(study_in(tmp_path, DEFENSE, "rules.morale = 1"))
    team = Person(served, "elf+human", number=0)
    team.finish()
    assert "Add it under [sweep]" in team.refusal("record")
    person = Person(served, "elf", number=0)
    person.send("hint")
    person.finish()
    assert person.send("record")["is_recorded"]
    assert "only once" in person.refusal("record") and "no move" in person.refusal("undo")
    served.post("save")
    (playtest,) = reader.read_study(served.bench.desk.path).playtests
    assert (playtest.settings, playtest.wins, playtest.games) == ({"race": "elf"}, 0, 1)
    assert playtest.notes == "Played in the workbench, with 1 hint."


def test_a_playtest_says_so_if_the_cards_are_changed_before_it_is_saved(serve, tmp_path):
    served = serve(study_in(tmp_path, DEFENSE, "rules.morale = 1"))
    person = Person(served, "elf", number=0)
    person.finish()
    person.send("record")
    served.set("elf/Treant#1", "strength", "3")
    served.post("save")
    (playtest,) = reader.read_study(served.bench.desk.path).playtests
    assert playtest.notes.endswith("The cards or rules have been changed since.")


def test_a_bot_that_has_not_finished_learning_is_named_as_such(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(provisional, "FIRST_LESSON", 0.001)
    served = serve(study_in(tmp_path, QUEEN))
    person = Person(served, bots=["greedy", "skilled"], number=0)
    assert person.game["help"] == "an opponent that had not finished learning"
    assert not person.send("hint")["hint"]["is_unready"]
    assert Person(served, bots=["skilled", "greedy"], number=0).send("hint")["hint"]["is_unready"]


def test_a_game_against_a_rival_is_recorded_with_that_rival(serve, tmp_path):
    served = serve(study_in(tmp_path, QUEEN, opponent=["random", "greedy"]))
    person = Person(served, bots=["greedy", "greedy"], number=0)
    person.finish()
    person.send("record")
    (entry,) = served.bench.desk.draft.playtests
    assert (entry["opponent"], entry["wins"]) == ("greedy", person.game["ending"]["won"])


def test_a_bot_that_fails_is_named_and_the_move_is_not_made(serve, tmp_path, monkeypatch):
    person = Person(serve(study_in(tmp_path, "pig")), bots=["greedy", "random"], number=2)
    before = person.game

    def fail(table):
        raise PolicyFault(1, 2, "it chose an illegal action")

    calls = iter([fail])
    monkeypatch.setattr(PigTable, "now", lambda table, now=PigTable.now: next(calls, now)(table))
    assert 'The policy "random" failed in game 2' in person.refusal("move", action=HOLD)
    assert person.served.post("table/play/show") == before


def test_a_watched_game_is_the_sweeps_own_with_a_bot_that_learns(serve, tmp_path, monkeypatch):
    """Game 50 is the first that the second of two learnings plays."""
    read = reader.read_learning
    monkeypatch.setattr(reader, "read_learning", lambda *given: replace(read(*given), learnings=2))
    more = "learning_games = 100\n[variants.calm]\nrules.morale = 30"
    path = study_in(tmp_path, DEFENSE, more, race="elf", policy="skilled")
    served = serve(path)
    runs = [each["title"] for each in served.post("table/watch/offers")]
    assert runs == ["Cell 0: baseline", "Cell 1: calm"]
    game = served.post("table/watch/start", run=runs[1], number=50)
    replay = balance.replay(path, cell=1, game=50)
    assert "\n".join([*game["lines"], "", game["ending"]["words"]]) in replay.text
    last = len(replay.actions)
    assert len(game["steps"]) == last
    board = served.post("table/watch/board", stamp=game["stamp"], step=last)
    assert board["counters"][0]["value"] == replay.data["result"]["morale"]
    chance = served.post("table/watch/chance", stamp=game["stamp"], step=last)
    assert chance == {"wins": 200 * replay.won, "games": 200}
    assert "whole number" in served.refusal("table/watch/board", stamp=game["stamp"], step=last + 1)


def test_a_game_played_for_impact_can_be_watched(serve, tmp_path):
    more = '[impact]\npolicy = "greedy"\nchanges = ["blank"]\ncards = ["Pixie"]'
    path = study_in(tmp_path, DEFENSE, more, race="elf")
    served, run = serve(path), "Cell 0: baseline, with blank:elf/Pixie"
    game = served.post("table/watch/start", run=run, number=2)
    assert "\n".join(game["lines"]) in balance.replay(path, game=2, change="blank:Pixie").text


def test_a_plug_in_that_cannot_be_stepped_says_so(serve, tmp_path, monkeypatch):
    monkeypatch.delattr("pig_game.engine.Engine.table")
    served = serve(study_in(tmp_path, "pig"))
    assert "cannot be stepped" in served.refusal("table/play/offers")
    assert "cannot be stepped" in served.refusal(
        "table/watch/start", run="Cell 0: baseline", number=0
    )
