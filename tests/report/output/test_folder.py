"""Publishing replaces only the tool's own files, and all of them or none."""

import errno
import json
import os
from pathlib import Path

import pytest

from balance import disk
from balance.errors import BalanceError, InputError
from balance.report.output import folder
from balance.report.output.folder import check_folder, publish, publish_files

OLD = {"report.html": "old page", "results.xlsx": "old book", "charts/gone.svg": "old chart"}
NEW = {"report.html": "new page", "results.xlsx": "new book", "tables/added.csv": "new table"}
LOCKED = PermissionError(errno.EACCES, "Denied", "results.xlsx")


class Killed(BaseException):
    pass


def contents(out: Path) -> dict[str, str]:
    files = (path for path in out.rglob("*") if path.is_file() and ".balance" not in path.parts)
    return {path.relative_to(out).as_posix(): path.read_text(encoding="utf-8") for path in files}


@pytest.fixture
def out(tmp_path):
    publish(tmp_path, OLD, {})
    return tmp_path


def fail_once(monkeypatch, name, call, error, times=1):
    real, calls = getattr(os, name), []

    def failing(*arguments):
        calls.append(arguments)
        if call <= len(calls) < call + times:
            raise error
        return real(*arguments)

    monkeypatch.setattr(os, name, failing)


def test_a_new_report_replaces_the_old_and_leaves_other_files(out):
    (out / "charts" / "mine.svg").write_text("mine", encoding="utf-8")
    publish(out, NEW, {})
    assert contents(out) == NEW | {"charts/mine.svg": "mine"}


def test_a_users_file_with_a_name_that_only_the_games_show_costs_no_report(out, capsys):
    (out / "tables").mkdir()
    (out / "tables" / "added.csv").write_text("mine", encoding="utf-8")
    for _ in range(2):
        publish(out, NEW, {})
        ours = {"tables/added.new-1.csv": "new table"}
        assert contents(out) == NEW | ours | {"tables/added.csv": "mine"}
        assert "tables/added.new-1.csv" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["tables/cells.csv", "charts/win-rates.png", "tables", ".balance"])
def test_a_users_file_in_the_way_is_refused_before_the_games(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine", encoding="utf-8")
    with pytest.raises(InputError, match=Path(name).name):
        check_folder(tmp_path)


@pytest.mark.parametrize("call", range(1, 6))
def test_a_file_that_a_scanner_holds_for_a_moment_is_waited_for(out, monkeypatch, call):
    fail_once(monkeypatch, "replace", call, LOCKED, times=2)
    publish(out, NEW, {})
    assert contents(out) == NEW


def test_read_only_files_block_no_later_report(out, monkeypatch):
    def unlink_as_on_windows(path, unlink=os.unlink):
        if not Path(path).stat().st_mode & 0o200:
            raise PermissionError(errno.EACCES, "Denied", path)
        unlink(path)

    monkeypatch.setattr(os, "unlink", unlink_as_on_windows)
    left = out / ".balance" / "staging" / "0.old"
    left.parent.mkdir()
    left.touch()
    for path in (left, out / "charts" / "gone.svg"):
        path.chmod(0o444)
    publish(out, NEW, {})
    assert contents(out) == NEW
    assert not left.parent.exists()


def test_on_windows_a_read_only_report_is_refused_before_the_games(out, monkeypatch):
    monkeypatch.setattr(folder, "_WINDOWS", True)
    (out / "results.xlsx").chmod(0o444)
    with pytest.raises(InputError, match=r"results\.xlsx: This file is read-only"):
        check_folder(out)


def test_an_unwritable_folder_is_tried_only_once(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: True)  # As Windows answers for any folder.
    fail_once(monkeypatch, "open", 1, PermissionError(errno.EACCES, "Denied"))
    with pytest.raises(InputError, match="cannot be written there: Denied"):
        check_folder(tmp_path)


def test_an_edited_file_is_kept_under_another_name(out, capsys):
    (out / "results.xlsx").write_text("my notes", encoding="utf-8")
    (out / "charts" / "gone.svg").write_text("my colours", encoding="utf-8")
    publish(out, NEW, {})
    kept = {"results.edited-1.xlsx": "my notes", "charts/gone.svg": "my colours"}
    assert contents(out) == NEW | kept
    assert "results.edited-1.xlsx" in capsys.readouterr().err


def test_lasting_files_and_reports_leave_each_other_alone(out):
    publish_files(out, {"weights.toml": "first"})
    assert contents(out) == OLD | {"weights.toml": "first"}
    publish(out, NEW, {})
    publish(out, NEW, {"tuned.csv": "cards"})
    publish_files(out, {"weights.toml": "second"})
    assert contents(out) == NEW | {"weights.toml": "second", "tuned.csv": "cards"}


@pytest.mark.parametrize("call", range(1, 6))
def test_a_full_disk_leaves_the_earlier_report(out, monkeypatch, call):
    fail_once(monkeypatch, "fsync", call, OSError(errno.ENOSPC, "No space left on device"))
    with pytest.raises(BalanceError, match="is full"):
        publish(out, NEW, {})
    assert contents(out) == OLD
    assert not (out / ".balance" / "staging").exists()


@pytest.mark.parametrize("call", range(1, 6))
def test_a_locked_file_leaves_the_earlier_report(out, monkeypatch, call):
    monkeypatch.setattr(disk, "PAUSES", (0, 0))
    fail_once(monkeypatch, "replace", call, LOCKED, times=3)
    with pytest.raises(BalanceError, match=r"results\.xlsx.*open in Excel"):
        publish(out, NEW, {})
    assert contents(out) == OLD
    publish(out, NEW, {})
    assert contents(out) == NEW


@pytest.mark.parametrize("call", range(1, 6))
def test_the_run_after_a_kill_finds_the_earlier_report(out, monkeypatch, call):
    with monkeypatch.context() as dying:
        fail_once(dying, "replace", call, Killed())
        dying.setattr(folder, "_undo", lambda out: None)
        with pytest.raises(Killed):
            publish(out, NEW, {})
    assert contents(out)["report.html"] in ("old page", "new page")
    check_folder(out)
    assert contents(out) == OLD
    publish(out, NEW, {})
    assert contents(out) == NEW


def test_a_damaged_manifest_makes_every_file_the_users(out):
    (out / ".balance" / "manifest.json").write_bytes(b'{"format": 1, "fil')
    with pytest.raises(InputError, match="no record"):
        publish(out, NEW, {})
    assert contents(out) == OLD


def test_a_newer_releases_folder_is_refused(out):
    (out / ".balance" / "manifest.json").write_text(json.dumps({"format": 99}), encoding="utf-8")
    with pytest.raises(BalanceError, match="newer release"):
        check_folder(out)


def test_the_check_refuses_before_anything_is_written(tmp_path):
    mine = tmp_path / "report.html"
    mine.write_text("mine", encoding="utf-8")
    with pytest.raises(InputError, match="will not replace"):
        check_folder(tmp_path)
    with pytest.raises(InputError, match="is a file"):
        check_folder(mine / "inside")
    check_folder(tmp_path / "new" / "folder")
    assert list(tmp_path.iterdir()) == [mine]


def test_a_run_may_not_replace_its_own_input(out):
    publish_files(out, {"tuned.csv": "cards"})
    with pytest.raises(InputError, match="reads that file"):
        check_folder(out, ["tuned.csv"], protect=[None, out / "charts" / ".." / "tuned.csv"])
