"""What a study says about its sheet, and the same line with a suggestion worked in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from balance.inputs.problems import written

Names = str | Sequence[str]


def each_of(names: Names | None) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names or ())


@dataclass(frozen=True)
class SheetOptions:
    """What settles a sheet where the files alone are ambiguous."""

    tab: Names | None = None
    columns: Mapping[str, Names] = field(default_factory=dict)
    """For a column of the game, the title that it has, or the titles to read together."""
    encoding: str | None = None
    ignore: Names = ()
    """Titles of columns that are not to be read, whatever they hold."""
    lent: bool = False
    """Whether these are for several sheets, so that one need not have each title or tab."""
    file: Names = ()
    """What a suggested line is to name, if not the files that are being read."""


@dataclass(frozen=True)
class Advice:
    """Words a suggestion as a whole line, so that pasting it loses nothing that the study said."""

    files: Sequence[str]
    options: SheetOptions

    def line(
        self, tab: Names = (), columns: Mapping[str, Names] | None = None, ignore: Names = ()
    ) -> str:
        titles = dict(self.options.columns)
        for name, new in (columns or {}).items():
            kept = each_of(titles.get(name)) if self.options.lent else ()
            titles[name] = list(dict.fromkeys([*kept, *each_of(new)]))
        table = {
            "file": _plain(self.options.file or self.files),
            "tab": _plain(tab or self.options.tab),
            "columns": {name: _plain(each) for name, each in titles.items()},
            "ignore": [*each_of(self.options.ignore), *each_of(ignore)],
            "encoding": self.options.encoding,
        }
        return f"sheet = {written({key: value for key, value in table.items() if value})}"


def _plain(names: Names | None) -> Names:
    listed = each_of(names)
    return listed[0] if len(listed) == 1 else listed
