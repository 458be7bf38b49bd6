"""Puts files into an output folder: all of them or none, and never over a user's own.

A manifest lists the files that the tool wrote. New files are written to a staging folder first,
then moved in one by one. A journal and a spare copy of each old file let a failed move be undone
at once, and a killed one by the next run.
"""

import errno
import hashlib
import itertools
import json
import os
import shutil
import stat
import sys
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path, PurePosixPath

from balance import disk
from balance.errors import BalanceError, InputError, Problem
from balance.play.lock import STATE, folder_lock

Files = Mapping[str, str | bytes]
"""Contents by path inside the folder, written with forward slashes."""

REPORT_FILES = (
    *("report.html", "summary.json", "results.xlsx", "tables/cells.csv", "tables/findings.csv"),
    *("tables/metrics.csv", "charts/win-rates.svg", "charts/win-rates.png"),
)
"""What is known, before any game is played, of the files that a report will have."""

_WINDOWS = os.name == "nt"
_FORMAT = 1
_MANIFEST = f"{STATE}/manifest.json"
_STAGING = f"{STATE}/staging"
_JOURNAL = f"{_STAGING}/journal.json"


@dataclass(frozen=True)
class _Entry:
    sha256: str
    lasting: bool
    """A study may name this file, so a later report leaves it in place."""


def check_folder(
    folder: Path, names: Collection[str] = REPORT_FILES, protect: Iterable[Path | None] = ()
) -> None:
    """Refuse, before any game is played, a folder that these files could not be written to.

    `protect` holds the run's own inputs, which it must not replace even if the tool wrote them.
    """
    targets = {(folder / name).resolve() for name in names}
    if inputs := [path for path in protect if path and path.resolve() in targets]:
        message, fix = "This run reads that file, and would replace it.", "Choose another --out."
        raise InputError(Problem(str(path), "", message, fix) for path in inputs)
    try:
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not nearest.is_dir():
            raise NotADirectoryError(errno.ENOTDIR, f"{nearest} is a file, not a folder")
        disk.check_writable(nearest)
        for inner in {STATE, *(str(PurePosixPath(name).parent) for name in names)} - {"."}:
            _check_inner_folder(folder / inner)
        if (folder / _JOURNAL).exists():
            with folder_lock(folder):
                _undo(folder)
        manifest = _read_manifest(folder)
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise BalanceError(_explain(folder, error)) from error
        message = f"Results cannot be written there: {error.strerror}."
        raise InputError([Problem(str(folder), "", message, "Choose another --out.")]) from error
    _refuse_foreign(
        folder, [name for name in names if name not in manifest or (folder / name).is_dir()]
    )
    _refuse_read_only(folder, [name for name in names if name in manifest])


def _check_inner_folder(path: Path) -> None:
    if path.is_dir():
        disk.check_writable(path)
    elif os.path.lexists(path):
        raise NotADirectoryError(errno.ENOTDIR, f"{path} is a file, not a folder")


def _refuse_read_only(folder: Path, names: Iterable[str]) -> None:
    """Only Windows keeps a read-only file from being replaced."""
    paths = [folder / name for name in names if _WINDOWS and (folder / name).is_file()]
    if locked := [path for path in paths if not path.stat().st_mode & stat.S_IWRITE]:
        fix = "Clear Read-only in its Properties, or choose another --out."
        raise InputError(Problem(str(path), "", "This file is read-only.", fix) for path in locked)


def written_files(folder: Path) -> list[str]:
    """The names of the files that balance wrote there."""
    return list(_read_manifest(folder))


def publish_files(folder: Path, files: Files) -> None:
    """Write files that outlast later reports, and leave any report in the folder alone."""
    publish(folder, report=None, lasting=files)


def publish(
    folder: Path, report: Files | None, lasting: Files, retired: Collection[str] = ()
) -> None:
    """Replace the folder's report with `report`, and add or replace the `lasting` files.

    `retired` are lasting files of an earlier run that now go, unless they have been edited.
    """
    contents = {
        name: content.encode("utf-8") if isinstance(content, str) else content
        for name, content in {**(report or {}), **lasting}.items()
    }
    try:
        with folder_lock(folder):
            _undo(folder)
            contents = _around_users_files(folder, contents, lasting)
            entries = {n: _Entry(_digest(data), n in lasting) for n, data in contents.items()}
            _replace(folder, contents, entries, retired, drop_old_report=report is not None)
    except OSError as error:
        raise BalanceError(_explain(folder, error)) from error


def _around_users_files(
    folder: Path, contents: Mapping[str, bytes], lasting: Collection[str]
) -> dict[str, bytes]:
    """Rename a chart or table whose name a user's file has, which only the games could show."""
    manifest, placed = _read_manifest(folder), {}
    for name, data in contents.items():
        path, free = PurePosixPath(name), name
        others = (str(path.with_stem(f"{path.stem}.new-{n}")) for n in itertools.count(1))
        if "/" in name and name not in lasting and _digest_at(folder / name) != _digest(data):
            while free not in manifest and os.path.lexists(folder / free):
                free = next(others)
        if free != name:
            print(f"{folder / name} is your own file, so the report's is {free}.", file=sys.stderr)
        placed[free] = data
    return placed


def _replace(
    folder: Path,
    contents: dict[str, bytes],
    entries: dict[str, _Entry],
    retired: Collection[str],
    drop_old_report: bool,
) -> None:
    manifest = _read_manifest(folder)
    found = {name: _digest_at(folder / name) for name in {*manifest, *entries}}
    changed = [name for name in entries if found[name] != entries[name].sha256]
    _refuse_foreign(folder, [n for n in changed if n not in manifest or (folder / n).is_dir()])

    edited = {name for name in manifest if found[name] not in (None, manifest[name].sha256)}
    kept = {name: old for name, old in manifest.items() if old.lasting or not drop_old_report}
    kept = {name: old for name, old in kept.items() if name not in retired or name in edited}
    stale = [n for n in manifest if found[n] and n not in {*kept, *entries, *edited}]
    rescued = {name: _spare_name(folder, name) for name in changed if name in edited}

    writes = {spare: (folder / name).read_bytes() for name, spare in rescued.items()}
    writes |= {name: contents[name] for name in changed}
    writes[_MANIFEST] = _manifest_bytes(kept | entries)
    _commit(folder, writes, stale)
    for name, spare in rescued.items():
        print(f"{folder / name} had been edited; that version is now {spare}.", file=sys.stderr)


def _commit(folder: Path, writes: Mapping[str, bytes], removals: list[str]) -> None:
    """Everything that can fill the disk happens before the first file is moved."""
    staging = folder / _STAGING
    names = [*writes, *removals]
    try:
        disk.remove(staging)
        staging.mkdir()
        for place, data in enumerate(writes.values()):
            disk.write(staging / f"{place}.new", data)
        existed = [_keep_spare(folder / n, staging / f"{at}.old") for at, n in enumerate(names)]
        journal = json.dumps(list(zip(names, existed, strict=True)))
        disk.replace_with(folder / _JOURNAL, journal.encode())
        for place, name in enumerate(writes):
            (folder / name).parent.mkdir(exist_ok=True)
            disk.move(staging / f"{place}.new", folder / name)
        for name in removals:
            disk.remove(folder / name)
        disk.remove(folder / _JOURNAL)
    finally:
        _undo(folder)


def _undo(folder: Path) -> None:
    """Put back the files of a change that did not finish, and clear the staging folder."""
    staging, journal = folder / _STAGING, folder / _JOURNAL
    for place, (name, existed) in enumerate(_read_journal(journal)):
        old, target = staging / f"{place}.old", folder / name
        if (staging / f"{place}.new").exists():
            continue
        if not existed and not target.is_dir():
            disk.remove(target)
        elif old.exists() and _digest_at(old) != _digest_at(target):
            disk.move(old, target)
    disk.remove(journal)
    with suppress(OSError):  # The next change tries again, and tells of a failure.
        disk.remove(staging)


def _read_journal(path: Path) -> list[tuple[str, bool]]:
    try:
        steps = [(name, existed) for name, existed in json.loads(path.read_bytes())]
        return steps if all(_is_inside(name) for name, _ in steps) else []
    except (FileNotFoundError, ValueError, TypeError):
        return []


def _keep_spare(path: Path, spare: Path) -> bool:
    """A copy, not a link: Windows cannot delete a link to a file that Excel has open."""
    if not path.is_file():
        return False
    shutil.copyfile(path, spare)
    shutil.copystat(path, spare)
    return True


def _read_manifest(folder: Path) -> dict[str, _Entry]:
    """A missing or damaged manifest lists nothing, so every file counts as the user's."""
    try:
        stored = json.loads((folder / _MANIFEST).read_bytes())
        if stored["format"] > _FORMAT:
            raise BalanceError(
                f"{folder} was written by a newer release of balance. "
                "Upgrade, or choose another --out."
            )
        return {
            name: _Entry(entry["sha256"], entry["lasting"])
            for name, entry in stored["files"].items()
            if _is_inside(name)
        }
    except (FileNotFoundError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def _manifest_bytes(entries: Mapping[str, _Entry]) -> bytes:
    files = {name: asdict(entry) for name, entry in sorted(entries.items())}
    return json.dumps({"format": _FORMAT, "files": files}, indent=1).encode()


def _is_inside(name: str) -> bool:
    return not name.startswith("/") and not any(mark in name for mark in ("..", ":", "\\"))


def _refuse_foreign(folder: Path, names: Iterable[str]) -> None:
    message = "balance has no record of writing this, so it will not replace it."
    problems = [
        Problem(str(folder / name), "", message, "Move it, or choose another --out.")
        for name in names
        if os.path.lexists(folder / name)
    ]
    if problems:
        raise InputError(problems)


def _spare_name(folder: Path, name: str) -> str:
    path = PurePosixPath(name)
    spares = (path.with_stem(f"{path.stem}.edited-{n}") for n in itertools.count(1))
    return str(next(spare for spare in spares if not os.path.lexists(folder / spare)))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _digest_at(path: Path) -> str | None:
    return _digest(path.read_bytes()) if path.is_file() else None


def _explain(folder: Path, error: OSError) -> str:
    path = error.filename2 or error.filename or folder
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        cause = f"The disk that holds {folder} is full. Free some space"
    elif isinstance(error, PermissionError):
        cause = (
            f"{path} could not be written. Close it if it is open in Excel or another "
            "program, check that it is not read-only"
        )
    else:
        cause = f"{path} could not be written ({error.strerror or error}). Put that right"
    return f"{cause}, and run the same command again. Any earlier report is still whole."
