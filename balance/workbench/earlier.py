"""Follows the files that were open before a Save, since a spreadsheet may still have one open."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from balance.errors import InputError
from balance.inputs.study.reader import read_study
from balance.model import BASELINE, Study
from balance.search.studies import Source
from balance.workbench.versions import Version, version_of

_MOST_RECENT = 3


@dataclass(frozen=True)
class Conflict:
    """A file changed on disk from `base` to `theirs`, while the page had a version of its own."""

    file: str
    base: Version
    theirs: Version
    earlier: str = ""
    """The name of its study, unless that is the open one."""


def file_name(study: Study) -> str:
    """Of its sheet, or of the study itself if that names none."""
    has_file = "sheet" in study.document
    return study.sheets[BASELINE].name if has_file else study.path.name if study.path else ""


def files_of_study(study: Study) -> set[Path]:
    return {path for path in Source(study).inputs() if path}


def with_another(seen: Mapping[str, Version], name: str, version: Version) -> dict[str, Version]:
    """The designer's own study stays, and the most recent of those that Save wrote."""
    first, *later = {**seen, name: version}.items()
    return dict([first, *later[-_MOST_RECENT:]])


class Earlier:
    """Earlier studies as they now are on disk, by their names."""

    def __init__(self) -> None:
        self._found: dict[str, tuple[Study, Version]] = {}

    def read(self, seen: Mapping[str, Version], present: Study) -> str:
        """Returns what is wrong with any that could be read before, and is still there."""
        assert present.path
        before, self._found, troubles = self._found, {}, []
        for name in seen:
            try:
                study = read_study(present.path.with_name(name))
                if study.game.name == present.game.name:
                    self._found[name] = study, version_of(study)
            except InputError as error:
                if name in before and all(map(Path.exists, files_of_study(before[name][0]))):
                    self._found[name] = before[name]
                    troubles.append(str(error))
        return "\n".join(troubles)

    def note(self, study: Study, version: Version) -> None:
        """As it was last read, while it was the open one."""
        assert study.path
        self._found[study.path.name] = study, version

    def files(self) -> set[Path]:
        return {path for study, _ in self._found.values() for path in files_of_study(study)}

    def conflicts(self, seen: Mapping[str, Version]) -> Iterator[Conflict]:
        for name, (study, now) in self._found.items():
            if seen.get(name, now) != now:
                yield Conflict(file_name(study), seen[name], now, name)
