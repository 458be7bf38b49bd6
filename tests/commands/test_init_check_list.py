"""The commands that play no game."""

import errno
import re
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pytest
from click.testing import CliRunner

import balance
from balance.cli import _open, cli
from balance.errors import BalanceError
from balance.games import game_names, load_game
from balance.inputs.study.reader import read_study
from tests.inputs.samples import CLEAN, study_in


def run(*arguments):
    return CliRunner(env={"COLUMNS": "200"}).invoke(cli, [str(one) for one in arguments])


@pytest.mark.parametrize("game", game_names())
def test_init_writes_a_valid_study_whose_examples_are_valid_too(tmp_path, game):
    started = balance.init(tmp_path / "new" / "folder", game=game)
    assert (started.sheet is None) == (load_game(game).cards.stand_in is None)
    assert read_study(started.study).warnings == ()
    text = started.study.read_text(encoding="utf-8")
    started.study.write_text(re.sub(r"(?m)^# ", "", text), encoding="utf-8")
    assert len(read_study(started.study).overrides) > 1


def test_the_cards_that_init_writes_are_the_stand_in_set_until_edited(tmp_path):
    started = balance.init(tmp_path)
    assert read_study(started.study).sheets["baseline"].stand_in
    with started.sheet.open("a", encoding="utf-8") as sheet:
        sheet.write("Imp,elf,character,1,1\n")
    edited = read_study(started.study).sheets["baseline"]
    assert not edited.stand_in
    assert "rows are the stand-in set's" in edited.notes[-1]


@pytest.mark.parametrize("name", ["study.toml", "cards.csv"])
def test_init_never_overwrites(tmp_path, name):
    (tmp_path / name).write_bytes(b"mine")
    result = run("init", tmp_path)
    assert (result.exit_code, f"{name}: This file already exists" in result.stderr) == (2, True)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {name: b"mine"}
    assert run("init", tmp_path / name).exit_code == 2


def test_init_leaves_nothing_behind_on_a_full_disk(tmp_path, monkeypatch):
    real_open = Path.open

    def full_after_the_study(path, mode="r", *more, **options):
        if path.name == "cards.csv":
            raise OSError(errno.ENOSPC, "No space left on device")
        return real_open(path, mode, *more, **options)

    monkeypatch.setattr(Path, "open", full_after_the_study)
    with pytest.raises(BalanceError, match="No space left"):
        balance.init(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_check_shows_how_the_sheet_was_read_and_counts_the_games(tmp_path):
    sheet = CLEAN.replace("count", "Qty").replace("slay 22", "Slay22").replace("Pixie", "[red]Imp")
    study = study_in(tmp_path, "games = 1_000\n[variants.a]", sheet.replace("mode", "mode,Art"))
    result = run("check", study.path)
    assert result.exit_code == 0
    for told in (
        r"count +D: Qty",
        r"Ignored columns: Art",
        r"Slay22 +slay 22: Kill the orc if its attack is 22 or less",
        r"draw 1: Draw 1 character\.",
        r"\[red\]Imp",
        r"elf cards +15 +37 +22 fewer",
        r"asks for 4,000 games",
    ):
        assert re.search(told, result.stdout)


def test_check_returns_tables(tmp_path):
    checked = balance.check(study_in(tmp_path, "").path, games=7)
    assert checked.cells[["race", "games"]].to_numpy().tolist() == [["elf", 7], ["human", 7]]
    assert (checked.cards["count"].sum(), checked.games) == (42, 14)


def test_check_counts_every_game_that_a_sweep_plays(tmp_path):
    text = """games = 3
        sweep = { race = "elf", policy = ["novice", "greedy"] }
        impact = { games = 5, changes = ["blank"], pairs = [["Pixie", "Raider"]] }"""
    path = study_in(tmp_path, text).path
    swept = balance.sweep(path, out=tmp_path / "out", quiet=True)
    assert balance.check(path).games == swept.summary["timing"]["games"]


def test_a_wall_of_the_other_mode_is_named_as_the_reason_for_having_none(tmp_path):
    study = study_in(tmp_path, "").path
    study.write_bytes(study.read_bytes() + b'\n[groups.wall]\nmode = "coop"')
    assert "no wall. Give one a count above 0, with its mode blank or solo." in (
        run("check", study).stderr
    )


def test_a_folder_named_as_a_sheet_is_refused_in_one_sentence(tmp_path):
    (tmp_path / "study.toml").write_bytes(b'game = "fantasy-defense"\nsheet = "."')
    assert f"sheet: {tmp_path} is a folder. Name a file in it. A" in (
        run("check", tmp_path / "study.toml").stderr
    )


def test_an_oversized_study_is_refused_in_its_own_words(tmp_path):
    (tmp_path / "study.toml").write_bytes(b"#" * 2_000_000)
    assert run("check", tmp_path / "study.toml").stderr.startswith(
        f"{tmp_path / 'study.toml'}: The file is too large"
    )


def test_a_column_that_is_read_in_place_of_an_earlier_one_is_named(tmp_path):
    sheet = "Power," + CLEAN.strip().replace("\n", "\nmighty,")
    (warning,) = study_in(tmp_path, "", sheet).warnings
    assert warning.count("could both be the strength; column F (strength) is read.")


def test_check_exits_2_with_each_problem_on_standard_error(tmp_path):
    (tmp_path / "study.toml").write_bytes(b'game = "pig"\ngmes = 1\nrules.gaol = 3')
    result = run("check", tmp_path / "study.toml")
    assert (result.exit_code, result.stdout, result.stderr.count("Did you mean")) == (2, "", 2)


@pytest.mark.parametrize("name", game_names())
def test_list_shows_a_game_and_all_that_a_study_can_name(name):
    game, shown = load_game(name), run("list", name).stdout
    assert name in run("list").stdout
    named = [one.name for one in (*game.rules, *game.policies, *game.axes, *game.metrics)]
    assert [word for word in (*named, *game.cards.effects) if word not in shown] == []


@pytest.mark.parametrize("command", [["list"], ["init", "unused", "--game"]])
def test_an_unknown_game_gets_the_nearest_name(command):
    result = run(*command, "fantasy")
    assert (result.exit_code, 'Did you mean "fantasy-defense"?' in result.stderr) == (2, True)


def test_init_can_write_a_workbook_with_lists_that_plays_as_the_stand_in(tmp_path):
    assert run("init", tmp_path, "--xlsx").exit_code == 0
    study = read_study(tmp_path / "study.toml")
    assert (study.sheets["baseline"].stand_in, study.warnings) == (True, ())
    checks = openpyxl.load_workbook(tmp_path / "cards.xlsx").active.data_validations
    lists = {str(c.sqref)[0]: c for c in checks.dataValidation if c.type == "list"}
    assert lists["H"].formula1 == '"left,right"'
    assert (lists["B"].showErrorMessage, lists["C"].showErrorMessage) == (False, True)


def test_check_takes_a_sheet_alone_and_shows_every_card(tmp_path):
    sheet = tmp_path / "cards.csv"
    sheet.write_text(CLEAN.replace("Pixie,elf,character,4", "Pixie,ELF,character,x4"), "utf-8")
    shown = " ".join(run("check", sheet).stdout.split())
    assert "6 Pixie character 4 1 round_down" in shown
    assert "damage side mode effect 9 Raider" in shown
    assert "11 Dragon boss 1 20 25 8 right solo" in shown
    assert shown.endswith("The sheet is valid for Fantasy Defense.")
    assert "This is a card sheet, and this command needs a study" in run("sweep", sheet).stderr


@pytest.mark.parametrize("system", ["win32", "linux"])
def test_a_report_on_a_korean_path_is_opened_as_each_system_needs(tmp_path, monkeypatch, system):
    opened, report = [], tmp_path.resolve() / "보고서" / "report.html"
    monkeypatch.setattr("webbrowser.open", lambda address: opened.append(address) or True)
    monkeypatch.setattr("balance.cli.sys", SimpleNamespace(platform=system))
    _open(report)
    assert opened == [str(report) if system == "win32" else report.as_uri()]
