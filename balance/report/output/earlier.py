"""Keeps another study's report, where a run is about to take its folder without being told to."""

import itertools
import os
import shutil
from pathlib import Path

from balance.errors import BalanceError
from balance.report.output.folder import written_files
from balance.terminal import warn

_KEPT = "earlier"


def keep_report(folder: Path, owner: str) -> None:
    """Copy the report that is there to a new folder inside it. `owner` is its study, if known."""
    names = [name for name in written_files(folder) if (folder / name).is_file()]
    if "report.html" not in names:
        return
    spares = (folder / _KEPT / f"report-{number}" for number in itertools.count(1))
    spare = next(path for path in spares if not os.path.lexists(path))
    try:
        for name in names:
            (spare / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(folder / name, spare / name)
    except OSError as error:
        shutil.rmtree(spare, ignore_errors=True)
        raise BalanceError(
            f"{folder} holds another report, which could not be copied to {spare} "
            f"({error.strerror or error}). It is still whole. Choose a folder with --out."
        ) from error
    whose = f"the report of {os.path.normpath(folder / owner)}" if owner else "an earlier report"
    warn(
        f"{folder} held {whose}, which is now in {spare}. "
        'To keep them apart, give each study its own folder, with a line such as out = "co-op".'
    )
