"""Live results: what they equal, when they are provisional, and that none is stale."""

import threading
from dataclasses import replace

import pytest

import balance
from balance.analysis.run import Analysis, run_study
from balance.inputs.study.reader import read_study
from balance.play import pools
from balance.play.jobs import Job, Lesson
from balance.play.learning import shelf
from balance.play.runner import Runner
from balance.workbench import live, provisional
from balance.workbench.figures import figures
from tests.workbench.studies import KNIGHT, SHEET, change_on_disk, errors, small_study, study_of


@pytest.fixture
def heard(monkeypatch, tmp_path):
    """Every result that is published. Nothing has been learned before."""
    monkeypatch.setattr(shelf, "cache_folder", lambda: tmp_path / "cache")
    found, publish = [], live.Feed.publish

    def note(feed, topic, news):
        found.extend([news] * (topic == "results"))
        publish(feed, topic, news)

    monkeypatch.setattr(live.Feed, "publish", note)
    return found


def test_a_settled_result_is_the_sweeps_and_follows_a_provisional_one(serve, tmp_path, heard):
    sizes = {"policy": "skilled", "games": 350, "top": "learning_games = 130\nseed = 4"}
    served = serve(small_study(tmp_path, **sizes))
    served.settled()
    del heard[:]
    served.post(
        "edit",
        cells=[{"row": KNIGHT, "column": "strength", "text": "9"}],
        rules=[{"name": "hand_limit", "text": "3"}],
    )
    (row,) = served.settled()["rates"]
    first = next(news for news in heard if "rates" in news)
    assert (first["stage"], first["games"]) == ("provisional", 300) and not first["is_rough"]
    assert first["rates"][0]["difference"] and first["chart"]["title"].startswith("Morale")

    variant = "[variants.mine]\ncards.Knight.strength = 9\nrules.hand_limit = 3"
    study = small_study(tmp_path, **sizes, tables=variant, name="sweep")
    with Runner(1) as runner:
        swept = run_study(read_study(study), runner)
    before, now = (cell.totals.win_rate for cell in swept.cells)
    (effect,) = (each.difference for each in swept.effects_of("mine"))
    assert (row["before"]["value"], row["now"]["value"]) == (before.value, now.value)
    assert (row["now"]["low"], row["now"]["high"]) == now.interval
    assert [row["difference"][key] for key in ("value", "low", "high")] == [
        effect.value,
        *effect.interval,
    ]


def test_a_newer_edit_stops_the_learning_for_an_older(serve, tmp_path, heard, monkeypatch):
    monkeypatch.setattr(provisional, "FIRST_LESSON", 0.002)
    served = serve(small_study(tmp_path, "skilled", games=50, top="learning_games = 100_000_000"))

    def is_relearning(news):
        return "rates" in news and (news.get("progress") or {}).get("doing") == "Learning"

    served.wait_for("results", is_relearning)
    revision = served.set(KNIGHT, "strength", "9")["revision"]
    news = served.wait_for("results", lambda news: "rates" in news)
    assert (news["revision"], news["stage"], news["is_edited"]) == (revision, "provisional", True)
    assert news["is_rough"]
    served.bench.live.close()
    served.bench.live.stopped.result(60)
    assert not list(tmp_path.rglob("*.learned"))[1:], "Only the first short lesson was finished."


def test_after_an_edit_only_the_edit_is_played_and_as_a_sweep_would(
    serve, tmp_path, heard, monkeypatch
):
    played, play_batch = [], pools.play_batch
    monkeypatch.setattr(pools, "play_batch", lambda task: played.append(task) or play_batch(task))
    served = serve(small_study(tmp_path, "skilled", games=300, top="learning_games = 100"))
    live_work = served.bench.live
    monkeypatch.setattr(
        live_work, "_settle", lambda work, *_: live_work._tell(work, stage="settled")
    )
    served.settled()
    before = served.news("results")["rates"][0]["now"]
    del played[:]
    served.set(KNIGHT, "strength", "9")
    (row,) = served.settled()["rates"]
    edit = served.bench.desk.study.cells[0].match
    assert {task.match.setup == edit.setup for task in played} == {True}
    assert sum(task.count for task in played) == 300 and row["before"] == before

    study = live_work._work.study
    jobs = [replace(live_work.ready_job(cell.match, study), games=300) for cell in study.cells]
    with Runner(1) as runner:
        swept = figures(Analysis(study).read(runner.run(jobs, [(0, 1)], study.seed)))
    assert swept["rates"] == [row]


def test_learning_that_is_finished_serves_the_next_edit_though_its_games_were_stopped(
    serve, tmp_path, heard, monkeypatch
):
    monkeypatch.setattr(provisional, "FIRST_LESSON", 0.002)
    top = "learning_games = 130\n[policies.skilled]\ngames = 1_000_000"
    served = serve(small_study(tmp_path, "skilled", games=10**6, top=top))
    served.wait_for("results", lambda news: (news.get("progress") or {}).get("doing") == "Playing")
    assert served.news("results")["is_rough"]
    served.set(KNIGHT, "name", "Dame")
    news = served.wait_for("results", lambda news: "rates" in news)
    assert (news["stage"], news["is_rough"], news["never_seen"]) == ("provisional", False, "Dame")


def test_a_side_is_never_played_with_what_was_learned_of_another(tmp_path, heard):
    sheet = SHEET + "e1.png,Archer,elf,character,18,6,,,,\n"
    study = read_study(small_study(tmp_path, "skilled", sheet=sheet))
    known, (one, other) = provisional.KnownLessons(), (cell.match for cell in study.cells)
    job = Job(one, 1, lesson=Lesson((one.setup,), 1, 64))
    with Runner(1) as runner:
        runner.run([job], (), 1)
    known.note([job])
    assert known.lesson_for(one, study) is job.lesson
    first = known.lesson_for(other, study)
    assert (first.setups, first.games) == ((other.setup,), 10_000)


def test_a_pin_shows_no_figures_from_other_bots_or_another_seed(serve, tmp_path):
    served = serve(small_study(tmp_path, top="seed = 1"))
    served.set(KNIGHT, "strength", "10")
    served.settled()
    served.post("pin", name="Strong")
    served.post("undo")

    def has_figures():
        return bool(served.news("desk")["pins"][0]["figures"])

    for bot in ("novice", "greedy"):
        served.post("choose", policy=bot)
        assert has_figures() == (bot == "greedy")
    change_on_disk(served, tmp_path / "study.toml", "seed = 1", "seed = 2")
    assert not has_figures()


def test_a_provisional_figure_does_not_replace_a_pins_settled_one(serve, tmp_path):
    served = serve(small_study(tmp_path))
    settled = served.settled()["brief"]["edit"]
    served.post("pin", name="First")
    served.bench.desk.measured(served.bench.desk.saved, {**settled, "settled": False})
    assert served.news("desk")["pins"][0]["figures"] == settled


def test_after_quick_edits_each_result_is_of_its_own_version(serve, tmp_path, heard):
    served, morale_of = serve(small_study(tmp_path)), {}
    served.settled()
    threads = threading.active_count()
    for morale in range(10, 30):
        served.post("edit", rules=[{"name": "morale", "text": str(morale)}])
        morale_of[served.news("desk")["revision"]] = morale
    assert served.settled()["revision"] == max(morale_of)
    shown = [news for news in heard if news["revision"] in morale_of and "chart" in news]
    assert [news["chart"]["series"][0]["values"][0] for news in shown] == [
        morale_of[news["revision"]] for news in shown
    ]
    assert [news["revision"] for news in heard] == sorted(news["revision"] for news in heard)
    assert threading.active_count() < threads + 10


def test_an_edit_never_seems_to_move_a_side_that_it_cannot_touch(serve, tmp_path, heard):
    sheet = SHEET + "\n".join(SHEET.splitlines()[1:5]).replace("human", "elf")
    served = serve(small_study(tmp_path, games=10**8, sheet=sheet))
    assert served.set(KNIGHT, "strength", "9")["changes"] == ["Knight (human) Power 8 → 9"]

    def elves():
        """By the number of games behind each."""
        return {news["games"]: news["rates"][0] for news in heard if news.get("is_edited")}

    served.wait_for("results", lambda news: len(elves()) >= 3)
    for row in elves().values():
        assert row["label"] == "Elves" and 0.1 < row["now"]["value"] < 0.9
        assert row["difference"]["value"] == 0


def test_a_pin_keeps_its_figures_and_can_be_compared_with(serve, tmp_path):
    served = serve(small_study(tmp_path))
    served.set(KNIGHT, "strength", "10")
    pinned = served.settled()["rates"][0]["now"]
    served.post("pin", name="Strong")
    served.set(KNIGHT, "strength", "7")
    served.post("choose", policy="greedy", against="Strong")
    (row,) = served.settled()["rates"]
    assert row["before"] == pinned and row["difference"]["direction"] == -1
    (pin,) = served.news("desk")["pins"]
    assert pin["changes"] == ["Knight Power 8 → 10"]
    assert (pin["figures"]["rates"], pin["figures"]["settled"]) == (
        [["Humans", pinned["text"]]],
        True,
    )
    served.post("restore", name="Strong")
    assert not served.settled()["is_edited"]


def test_a_new_race_is_played_though_the_study_lists_its_races(serve, tmp_path):
    served = serve(small_study(tmp_path, tables='race = ["human"]'))
    cells = {
        "name": "Miner",
        "faction": "dwarf",
        "type": "character",
        "count": "20",
        "strength": "7",
    }
    edits = [{"row": "new", "column": column, "text": text} for column, text in cells.items()]
    served.post("edit", add=[{"row": "new"}], cells=edits)
    assert [(row["label"], row["is_new"]) for row in served.settled()["rates"]] == [
        ("Humans", False),
        ("Dwarves", True),
    ]


def test_tiles_are_edited_and_saved_as_a_studys_changes(serve, tmp_path):
    served = serve(study_of(tmp_path, "long-live-the-queen"))
    (mark,) = errors(served.set("tile/guard#1", "amount", "2"))
    assert (mark["row"], mark["column"]) == ("tile/guard#1", "amount")
    served.post("undo")
    served.set("tile/noble#1", "amount", "3")
    results = served.settled()
    assert results["rates"][0]["label"] == "First player's win rate"
    first, (length, *others) = results["rates"][0], results["others"]
    assert first["difference"]["value"] == first["now"]["value"] - first["before"]["value"]
    assert first["difference"]["low"] < 0 < first["difference"]["high"]
    assert length["difference"]["high"] < 0 and length["difference"]["words"] == "lowers it"
    assert "Wins by the Princess" in [each["label"] for each in others]
    assert "are fixed" in served.refusal("edit", add=[{"row": "new"}])
    served.post("save")
    assert "[cards.noble]\namount = 3" in (tmp_path / "study-v2.toml").read_text("utf-8")


def test_a_plug_in_gets_its_house_rules_and_results(serve, tmp_path):
    served = serve(study_of(tmp_path, "pig"))
    served.post("edit", rules=[{"name": "head_start", "text": "60"}])
    (row,) = served.settled()["rates"]
    assert row["now"]["high"] < row["before"]["low"]
    served.post("save")
    assert balance.check(tmp_path / "study-v2.toml")
    assert served.news("desk")["saved"]["rules"] == {"head_start": "60"}
