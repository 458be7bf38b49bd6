"""Saving loses nothing: not to a killed server, an earlier file, or an edit on disk."""

import csv
import json
import subprocess
import sys
import threading
from contextlib import closing

import httpx
import openpyxl
import pytest

import balance
from balance.inputs.study.reader import read_study
from balance.workbench.bench import Workbench
from balance.workbench.following import Follower
from balance.workbench.versions import Version, merged
from tests.workbench.studies import KNIGHT, MILITIA, SHEET, change_on_disk, rows, small_study


def test_edits_and_pins_survive_a_killed_server(serve, tmp_path):
    study = small_study(tmp_path)
    command = [sys.executable, "-m", "balance", "serve", study, "--no-open", "--threads", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            with httpx.Client(base_url=server.stdout.readline().strip(), trust_env=False) as client:
                for path, data in (
                    ("edit", {"rules": [{"name": "ring", "text": "true"}]}),
                    ("pin", {"name": "Ring"}),
                    ("edit", {"cells": [{"row": KNIGHT, "column": "strength", "text": "oops"}]}),
                ):
                    client.post(path, json=data, timeout=120).raise_for_status()
        finally:
            server.kill()
    desk = serve(study).news("desk")
    assert desk["changes"] == ["Knight Power 8 → oops", "ring false → true"]
    assert [pin["name"] for pin in desk["pins"]] == ["Ring"]


def test_a_damaged_draft_is_kept_and_a_newer_one_refused(serve, tmp_path):
    study, folder = small_study(tmp_path), tmp_path / "balance-workbench" / "study"
    folder.mkdir(parents=True)
    (folder / "draft.json").write_text(json.dumps({"format": 2}), "utf-8")
    with pytest.raises(balance.InputError, match="newer release"):
        Workbench(study)
    (folder / "draft.json").write_text('{"format": 1, "bas', "utf-8")
    assert "damaged-1.json" in serve(study).news("desk")["notice"]
    assert (folder / "damaged-1.json").read_text("utf-8") == '{"format": 1, "bas'


def test_save_writes_a_new_version_with_the_other_columns_and_the_rules(serve, tmp_path):
    tables = (
        "[groups.orc]\nstrength = { add = 1 }\n[variants.few]\ncards.Militia.count = 2\n"
        "[variants.gone]\ncards.Scout.count = 1"
    )
    study = small_study(tmp_path, tables=tables)
    (tmp_path / "cards-v2.csv").write_text("somebody's", "utf-8")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    served = serve(study)
    served.set(KNIGHT, "name", "=Knight")
    served.post(
        "edit",
        remove=[{"row": "human/Scout#1"}],
        rules=[{"name": "orcs_per_round", "text": "1, 2"}, {"name": "coop.draw", "text": "4"}],
    )
    played = served.bench.desk.study.cells[0].match
    served.bench.desk.add_playtest({"race": "human", "wins": 1, "games": 2})
    served.post("save")

    assert {path: path.read_bytes() for path in before} == before
    saved = read_study(tmp_path / "study-v3.toml")
    assert saved.cells[0].match == played and len(saved.playtests) == 1
    assert [cell.variant for cell in saved.cells] == ["baseline", "few"]
    with (tmp_path / "cards-v3.csv").open(encoding="utf-8-sig") as file:
        header, captain, _, knight, *_ = csv.reader(file)
    assert header == SHEET.splitlines()[0].split(",")
    assert (captain[0], captain[-1], knight[1]) == ("a1.png", "first, and best", "'=Knight")
    desk = served.news("desk")
    assert "variants.gone" in desk["notice"] and not desk["is_edited"]

    served.set(MILITIA, "count", "9")
    served.close()
    desk = serve(study).news("desk")
    assert (desk["study"], desk["changes"]) == ("study-v3.toml", ["Militia Qty 8 → 9"])


def test_a_workbook_is_saved_as_a_workbook_in_which_text_stays_text(serve, tmp_path):
    served = serve(tmp_path)
    served.post("start", game="fantasy-defense", name="mine")
    served.post("choose", policy="greedy")
    served.set(KNIGHT, "name", "=1+1")
    assert served.post("offers")["unsaved"] == ["mine/study.toml"]
    served.post("save")
    cell = openpyxl.load_workbook(tmp_path / "mine" / "cards-v2.xlsx").active["A14"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_the_page_follows_the_sheet_and_outlasts_a_bad_one(serve, tmp_path):
    served, sheet = serve(small_study(tmp_path)), tmp_path / "cards.csv"
    desk = change_on_disk(served, sheet, "6,8", "6,11")
    assert rows(desk)[KNIGHT]["strength"] == "11" and not desk["is_edited"]
    desk = change_on_disk(served, sheet, "6,11", "6,eleven")
    assert "row 4" in desk["troubles"]["unreadable"] and rows(desk)[KNIGHT]["strength"] == "11"


@pytest.mark.parametrize(
    ("choice", "strengths", "pins"),
    [
        ("both", ("5", "11"), []),
        ("file", ("4", "11"), ["My edits"]),
        ("page", ("5", "8"), ["cards.csv on disk"]),
    ],
)
def test_edits_on_the_page_and_on_disk_are_both_kept(serve, tmp_path, choice, strengths, pins):
    served = serve(small_study(tmp_path))
    served.set(MILITIA, "strength", "5")
    conflict = change_on_disk(served, tmp_path / "cards.csv", "6,8", "6,11")["conflict"]
    assert (conflict["mine"], conflict["theirs"]) == (
        ["Militia Power 4 → 5"],
        ["Knight Power 8 → 11"],
    )
    assert "First choose" in served.refusal("save")
    served.post("resolve", choice=choice)
    desk = served.news("desk")
    assert (rows(desk)[MILITIA]["strength"], rows(desk)[KNIGHT]["strength"]) == strengths
    assert [pin["name"] for pin in desk["pins"]] == pins and not desk["conflict"]


@pytest.mark.parametrize("sheet", ["cards.csv", "cards-v2.csv"])
@pytest.mark.parametrize("is_stopped", [False, True])
def test_an_earlier_sheet_is_still_followed_after_a_save(serve, tmp_path, sheet, is_stopped):
    served, path = serve(small_study(tmp_path)), tmp_path / sheet
    for strength in "56":
        served.set(MILITIA, "strength", strength)
        served.post("save")
    if is_stopped:
        served.close()
        path.write_bytes(path.read_bytes().replace(b"6,8", b"6,11"))
        served = serve(tmp_path / "study.toml")
    else:
        assert "row 4" in change_on_disk(served, path, "6,8", "6,lots")["troubles"]["unreadable"]
        change_on_disk(served, path, "6,lots", "6,11")
    assert served.news("desk")["conflict"]["file"] == sheet
    served.post("resolve", choice="both")
    assert served.news("desk")["changes"] == ["Knight Power 8 → 11"]
    served.close()
    assert not serve(tmp_path / "study.toml").news("desk")["conflict"]


def test_a_study_that_is_opened_again_is_followed_and_keeps_its_edits(serve, tmp_path):
    served = serve(small_study(tmp_path))
    served.post("open", file="study.toml")
    served.set(MILITIA, "strength", "5")
    assert change_on_disk(served, tmp_path / "cards.csv", "6,8", "6,11")["conflict"]
    served.close()
    assert rows(serve(tmp_path / "study.toml").news("desk"))[MILITIA]["strength"] == "5"


def test_a_file_that_changed_while_it_was_being_opened_is_followed(tmp_path):
    path, changed = small_study(tmp_path), threading.Event()
    with closing(Follower([path], changed.set, read_at=path.stat().st_mtime_ns - 1)):
        assert changed.wait(60)


def test_the_page_follows_a_sheet_that_is_only_sorted(serve, tmp_path):
    served, (_, first, second, *_) = serve(small_study(tmp_path)), SHEET.splitlines()
    path = tmp_path / "cards.csv"
    desk = change_on_disk(served, path, f"{first}\n{second}", f"{second}\n{first}")
    assert next(iter(rows(desk))) == MILITIA and not served.settled()["is_edited"]


def test_a_pin_is_still_the_same_version_once_its_rows_are_saved(serve, tmp_path):
    served = serve(small_study(tmp_path, sheet=SHEET + "# An idea for later\n"))
    assert "nothing to save" in served.refusal("save")
    served.set(KNIGHT, "name", "Dame")
    served.post("pin", name="Mine")
    served.post("save")
    desk = served.news("desk")
    assert [pin["changes"] for pin in desk["pins"]] == [[], ["Dame Card Dame → Knight"]]
    assert "only it has the rows that are not cards" in desk["notice"]
    served.post("open", file="study.toml")
    assert [pin["name"] for pin in served.news("desk")["pins"]] == ["Mine"]


@pytest.mark.parametrize(
    "note", ["two\nlines", "<r>x</r>", "=1+1", "007", "한글, ß", "x" * 40_000], ids=len
)
def test_a_note_comes_back_from_a_saved_workbook(serve, tmp_path, note):
    book = openpyxl.Workbook()
    for row in csv.reader(SHEET.splitlines()):
        book.active.append(row)
    book.save(tmp_path / "mine.xlsx")
    served = serve(tmp_path / "mine.xlsx")
    served.post("choose", policy="greedy")
    served.set(KNIGHT, ":Notes#1", note)
    served.post("save")
    assert rows(served.news("desk"))[KNIGHT][":Notes#1"] == note


def test_save_keeps_the_notes_of_every_copy(serve, tmp_path):
    rows = [f"Militia,human,character,4,,,{art}" for art in ("a.png", "", "b.png", "a.png")]
    rows += ["Grunt,orc,blue,9,2,left,"] * 6 + ["Tower,wall,,1,,,"]
    sheet = "\n".join(["name,faction,type,strength,damage,side,Art", *rows])
    served = serve(small_study(tmp_path, sheet=sheet))
    served.set(MILITIA, "strength", "5")
    served.post("save")
    (saved,) = tmp_path.rglob("*-v2.csv")
    assert "Militia,human,character,5,,,a.png; b.png,4" in saved.read_text("utf-8-sig")


def test_save_says_that_it_has_counted_the_copies_into_one_row(serve, tmp_path):
    rows = ["Militia,human,character,4,,", "Grunt,orc,blue,9,2,left"] * 6 + ["Tower,wall,,1,,"]
    sheet = "\n".join(["name,faction,type,strength,damage,side", *rows])
    served = serve(small_study(tmp_path, sheet=sheet))
    served.set(MILITIA, "strength", "5")
    served.post("save")
    assert "only it has a row for each copy" in served.news("desk")["notice"]


def test_merging_keeps_added_rows_and_an_edited_row_that_the_file_lost():
    def version(**cards):
        return Version({"n": "n"}, {name: {"n": text} for name, text in cards.items()})

    base = version(a="1", b="1", c="1", d="1")
    mine, theirs = version(a="2", new="1", b="2", c="1"), version(a="3", c="3", d="1", far="1")
    both, clashes = merged(base, mine, theirs)
    assert list(both.rows.items()) == list(
        version(a="2", new="1", b="2", c="3", far="1").rows.items()
    )
    assert clashes == 2
