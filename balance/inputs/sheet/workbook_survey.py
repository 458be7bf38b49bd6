"""Looks through a workbook's XML for what calamine, which reads the values, does not tell.

Calamine lays a tab out as a full rectangle, so two distant cells can ask for gigabytes. It also
gives a blank for a formula with no saved value, for an error, and for the rest of a merged cell.
"""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice, product
from xml.parsers import expat
from zipfile import ZipFile

from balance.inputs.files import MB
from balance.inputs.values import is_error
from sims.keys import Refusal

MAX_XML = 20 * MB
MAX_CELLS = 2_000_000
_MAX_ELEMENTS = 600_000

NO_VALUE = (
    "This formula has no saved value. Open the file in Excel or LibreOffice, recalculate it and "
    "save it again."
)
ERROR = "This cell's formula gives an error. Mend it, or type the value."
NO_TYPE = "This cell was saved without a value. Open the file in LibreOffice and save it again."

_SHOWN_ERROR = re.compile(r"#[¡¿]?[^\W\d_][\w/]{1,14}[!?]|#N/?[A-Z]|\w{3,8}:5\d\d")
"""What a formula shows for an error, in any language."""
_MOST_FAULTS = 100_000

Attributes = dict[str, str]


@dataclass
class Tab:
    """Rows and columns count from 0."""

    height: int = 0
    width: int = 0
    faults: dict[tuple[int, int], str] = field(default_factory=dict)
    merges: list[tuple[int, int, int]] = field(default_factory=list)
    """The column, first row and last row of each cell that is merged downwards."""
    struck: set[tuple[int, int]] = field(default_factory=set)
    """The cells that are struck through."""


def survey(archive: ZipFile) -> dict[str, Tab]:
    """Each tab by name. Raises `Refusal` for a workbook that is too large to open."""
    parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
    if sum(part.file_size for part in parts) > MAX_XML:
        raise _too_large(f"unpacks to more than {MAX_XML // MB} MB")
    walker = _Walker(archive)
    if "content.xml" in archive.namelist():
        return _OpenDocument(walker).read()
    return _Excel(walker).read()


def _too_large(how: str) -> Refusal:
    return Refusal(
        f"The workbook is too large: it {how}. Copy the cards alone into a new workbook, or save "
        "their tab as CSV."
    )


def _ignore(*_: object) -> None:
    return None


class _Walker:
    """Streams XML parts, and keeps count of what reading them for real would cost."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self.names = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        self.elements = self.cells = self.characters = 0

    def walk(
        self,
        part: str,
        start: Callable[[str, Attributes], None] = _ignore,
        end: Callable[[str], None] = _ignore,
        text: Callable[[str], None] = _ignore,
    ) -> None:
        def started(tag: str, attributes: Attributes) -> None:
            self.elements += 1
            if self.elements > _MAX_ELEMENTS:
                raise _too_large("has too many cells")
            start(tag.rpartition(":")[2], attributes)

        def refuse_entities(*_: object) -> None:
            raise ValueError("it has a document type, which no spreadsheet writes")

        if part.lower() not in self.names:
            return
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = refuse_entities
        parser.StartElementHandler = started
        parser.EndElementHandler = lambda tag: end(tag.rpartition(":")[2])
        parser.CharacterDataHandler = text
        with self.archive.open(self.names[part.lower()]) as file:
            parser.Parse(file.read(MAX_XML), True)

    def fill(self, tab: Tab, row: int, column: int, characters: int) -> None:
        """Count a value that reaches as far as this row and column."""
        self.cells -= tab.height * tab.width
        tab.height, tab.width = max(tab.height, row + 1), max(tab.width, column + 1)
        self.cells += tab.height * tab.width
        self.characters += characters
        if self.cells > MAX_CELLS:
            reach = f"one is in row {tab.height:,} and one in column {tab.width:,}"
            raise _too_large(f"has values spread over more than {MAX_CELLS:,} cells ({reach})")
        if self.characters > MAX_XML:
            raise _too_large(f"holds more than {MAX_XML // MB} MB of text")


def _position(reference: str) -> tuple[int, int]:
    found = re.fullmatch(r"([A-Z]{1,3})([1-9]\d{0,8})", reference.upper().replace("$", ""))
    if not found:
        raise ValueError(f"it names a cell {reference[:20]!r}")
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]) - 1, column - 1


class _Excel:
    def __init__(self, walker: _Walker) -> None:
        self.walker = walker
        self.targets: dict[str, str] = {}
        self.sheets: dict[str, str] = {}
        self.never_calculated = False
        self.string_sizes: list[int] = []
        self.style_list = ""
        self.struck_fonts: list[bool] = []
        self.struck_styles: list[bool] = []
        self.tab = Tab()
        self.row = self.column = -1
        self.kind = self.tag = ""
        self.content: dict[str, str] = {}

    def read(self) -> dict[str, Tab]:
        self.walker.walk("xl/_rels/workbook.xml.rels", self._index)
        self.walker.walk("xl/workbook.xml", self._index)
        if not self.sheets:
            raise ValueError("it has no tabs")
        self.walker.walk("xl/styles.xml", self._style)
        self.walker.walk("xl/sharedStrings.xml", self._string, text=self._string_text)
        tabs = {}
        for name, target in self.sheets.items():
            self.tab = tabs[name] = Tab()
            self.row = -1
            part = posixpath.normpath(posixpath.join("/xl", target)).replace("/xl/xl/", "/xl/")
            self.walker.walk(part.lstrip("/"), self._start, self._end, self._text)
        return tabs

    def _index(self, tag: str, attributes: Attributes) -> None:
        if tag == "Relationship":
            self.targets[attributes["Id"]] = attributes["Target"]
        elif tag == "sheet":
            link = next((value for key, value in attributes.items() if key.endswith(":id")), "")
            self.sheets[attributes["name"]] = self.targets.get(link, "")
        elif tag == "calcPr":
            self.never_calculated = attributes.get("fullCalcOnLoad") in ("1", "true")

    def _style(self, tag: str, attributes: Attributes) -> None:
        if tag in ("fonts", "cellStyleXfs", "cellXfs", "dxfs"):
            self.style_list = tag
        elif (self.style_list, tag) == ("fonts", "font"):
            self.struck_fonts.append(False)
        elif (self.style_list, tag) == ("fonts", "strike") and self.struck_fonts:
            self.struck_fonts[-1] = attributes.get("val", "1") in ("1", "true")
        elif (self.style_list, tag) == ("cellXfs", "xf"):
            font = int(attributes.get("fontId", 0))
            self.struck_styles.append(any(self.struck_fonts[font : font + 1]))

    def _string(self, tag: str, attributes: Attributes) -> None:
        if tag == "si":
            self.string_sizes.append(0)
        elif tag == "sst" and int(attributes.get("uniqueCount", 0)) > MAX_CELLS:
            raise _too_large("has too many cells")

    def _string_text(self, text: str) -> None:
        if self.string_sizes:
            self.string_sizes[-1] += len(text)

    def _start(self, tag: str, attributes: Attributes) -> None:
        self.tag = tag
        if tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
        elif tag == "c":
            self.column += 1
            if "r" in attributes:
                self.row, self.column = _position(attributes["r"])
            self.kind, self.content = attributes.get("t", "n"), {}
            style = int(attributes.get("s", 0))
            if any(self.struck_styles[style : style + 1]):
                self.tab.struck.add((self.row, self.column))
        elif tag in ("f", "v", "is"):
            self.content[tag] = ""
        elif tag == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            (top, left), bottom = _position(first), _position(last or first)[0]
            self.tab.merges.append((left, top, bottom))

    def _text(self, text: str) -> None:
        if self.tag == "v":
            self.content["v"] = (self.content.get("v", "") + text)[:30].strip()

    def _end(self, tag: str) -> None:
        if tag != "c" or not self.content:
            return
        value = self.content.get("v", "")
        size = self.string_sizes[int(value)] if self.kind == "s" and value else 0
        self.walker.fill(self.tab, self.row, self.column, size)
        if self.kind == "e":
            self.tab.faults[self.row, self.column] = ERROR
        elif "f" in self.content and self._is_placeholder(value):
            self.tab.faults[self.row, self.column] = NO_VALUE

    def _is_placeholder(self, value: str) -> bool:
        """Libraries that write formulas leave their values out, or put 0 for all of them."""
        if value == "0":
            return self.never_calculated
        return not value and self.kind != "str" and "is" not in self.content


class _OpenDocument:
    def __init__(self, walker: _Walker) -> None:
        self.walker = walker
        self.tabs: dict[str, Tab] = {}
        self.tab = Tab()
        self.row = self.column = self.size = 0
        self.row_repeats = 1
        self.cell: Attributes = {}
        self.shown: str | None = None
        """The start of the cell's text, if it has any."""
        self.in_comment = False
        self.style = ""
        self.struck_styles: set[str] = set()

    def read(self) -> dict[str, Tab]:
        self.walker.walk("content.xml", self._start, self._end, self._text)
        return self.tabs

    def _start(self, tag: str, attributes: Attributes) -> None:
        if tag == "table":
            self.tab = self.tabs[attributes.get("table:name", "")] = Tab()
            self.row = 0
        elif tag == "table-row":
            self.column = 0
            self.row_repeats = max(1, int(attributes.get("table:number-rows-repeated", 1)))
        elif tag in ("table-cell", "covered-table-cell"):
            self.cell, self.size, self.shown = attributes, 0, None
        elif tag == "annotation":
            self.in_comment = True
        elif tag == "p" and not self.in_comment:
            self.shown = self.shown or ""
        elif tag == "style":
            self.style = attributes.get("style:name", "")
        elif attributes.get("style:text-line-through-style", "none") != "none":
            self.struck_styles.add(self.style)
        elif tag == "s":
            self.size += max(0, int(attributes.get("text:c", 1)))

    def _text(self, text: str) -> None:
        self.size += len(text)
        if self.shown is not None and not self.in_comment:
            self.shown = (self.shown + text[:40])[:40].strip()

    def _end(self, tag: str) -> None:
        if tag == "annotation":
            self.in_comment = False
        elif tag == "table-row":
            self.row += self.row_repeats
        elif tag in ("table-cell", "covered-table-cell"):
            repeats = max(1, int(self.cell.get("table:number-columns-repeated", 1)))
            typed = any(key.startswith("office:") or key == "table:formula" for key in self.cell)
            if typed or self.shown:
                self._value(repeats)
            self.column += repeats

    def _value(self, repeats: int) -> None:
        cell = self.cell
        size = (self.size + sum(map(len, cell.values()))) * repeats * self.row_repeats
        self.walker.fill(self.tab, self.row + self.row_repeats - 1, self.column + repeats - 1, size)
        if fault := self._fault():
            rows = range(self.row, self.row + self.row_repeats)
            places = product(rows, range(self.column, self.column + repeats))
            room = max(1, _MOST_FAULTS - len(self.tab.faults))
            self.tab.faults |= dict.fromkeys(islice(places, room), fault)
        if cell.get("table:style-name") in self.struck_styles:
            self.tab.struck.add((self.row, self.column))
        if (span := int(cell.get("table:number-rows-spanned", 1))) > 1:
            self.tab.merges.append((self.column, self.row, self.row + span - 1))

    def _fault(self) -> str:
        """Only LibreOffice marks an error as such. Others save 0 or nothing, and show its name."""
        cell, shown = self.cell, self.shown or ""
        kinds = [value for key, value in cell.items() if key.endswith(":value-type")]
        is_formula = "table:formula" in cell
        if "error" in kinds or any(key.endswith(":error-value") for key in cell):
            return ERROR
        if (is_error(shown) and shown.strip("#")) or (is_formula and _SHOWN_ERROR.fullmatch(shown)):
            return ERROR
        if not kinds and is_formula and (shown or self.shown is None):
            return NO_VALUE
        return NO_TYPE if shown and not kinds else ""
