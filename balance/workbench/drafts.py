"""Keeps what is not yet saved in a file, so that it outlives the page and the server."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from balance import disk
from balance.errors import InputError, Problem
from balance.workbench.versions import Version

FORMAT = 1
FOLDER = "balance-workbench"


@dataclass(frozen=True)
class Pin:
    name: str
    version: Version
    figures: Mapping[str, Any] = field(default_factory=dict)
    """What was last measured of it, as `figures.in_brief` gives it."""


@dataclass(frozen=True)
class Draft:
    base: Version
    """The saved version that the edits were made to."""
    version: Version
    pins: tuple[Pin, ...] = ()
    playtests: tuple[Mapping[str, Any], ...] = ()
    """As a study has them, each with the `edition` that was played."""
    bots: tuple[str, ...] = ()
    """For each seat, where they were chosen on the page."""
    saved_as: str = ""
    """The study, in the same folder, in which the work went on."""
    earlier: Mapping[str, Version] = field(default_factory=dict)
    """The studies, in the same folder, that this one came from, each as it was last seen."""


def work_folder(study: Path) -> Path:
    return study.parent / FOLDER / study.stem


def _path(study: Path) -> Path:
    return work_folder(study) / "draft.json"


def keep(study: Path, draft: Draft) -> None:
    """Raises `OSError`."""
    data = {
        "format": FORMAT,
        "base": draft.base.to_json(),
        "version": draft.version.to_json(),
        "pins": [{**vars(pin), "version": pin.version.to_json()} for pin in draft.pins],
        "playtests": draft.playtests,
        "bots": draft.bots,
        "saved_as": draft.saved_as,
        "earlier": [(name, version.to_json()) for name, version in draft.earlier.items()],
    }
    work_folder(study).mkdir(parents=True, exist_ok=True)
    disk.replace_with(_path(study), json.dumps(data).encode())


def fetch(study: Path) -> tuple[Draft | None, str]:
    """With a notice, if the file was damaged. Raises `InputError` for a newer release's."""
    path = _path(study)
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > FORMAT:
            message = "These unsaved edits are from a newer release of balance."
            raise InputError([Problem(str(path), "", message, "Upgrade, or move the file away.")])
        pins = (
            Pin(str(pin["name"]), Version.from_json(pin["version"]), dict(pin["figures"]))
            for pin in data["pins"]
        )
        return Draft(
            Version.from_json(data["base"]),
            Version.from_json(data["version"]),
            tuple(pins),
            tuple(map(dict, data["playtests"])),
            tuple(map(str, data["bots"])),
            Path(data["saved_as"]).name,
            {Path(name).name: Version.from_json(each) for name, each in data.get("earlier", ())},
        ), ""
    except (FileNotFoundError, NotADirectoryError):
        return None, ""
    except OSError as error:
        message = f"The unsaved edits in this file cannot be read: {error.strerror}."
        raise InputError([Problem(str(path), "", message, "Move the file away.")]) from None
    except (ValueError, KeyError, TypeError, RecursionError):
        names = (path.with_name(f"damaged-{number}.json") for number in count(1))
        aside = next(name for name in names if not name.exists())
        with suppress(OSError):
            disk.move(path, aside)
        return None, f"The file of unsaved edits was damaged. It has been kept as {aside}."


def is_unsaved(study: Path) -> bool:
    with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
        data = json.loads(_path(study).read_bytes())
        return bool(data["version"] != data["base"] or data["playtests"])
    return False


def latest(study: Path) -> Path:
    """The version of a study that was saved last from the page."""
    seen = {study}
    with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):  # `fetch` tells.
        while name := json.loads(_path(study).read_bytes())["saved_as"]:
            if (following := study.with_name(name)) in seen or not following.is_file():
                break
            seen.add(study := following)
    return study
