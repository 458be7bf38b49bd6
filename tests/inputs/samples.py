"""A small clean sheet, and ways to read sheets and studies in tests."""

import csv
import io
from collections.abc import Callable, Sequence
from pathlib import Path

import openpyxl
import pytest

from balance.errors import InputError
from balance.inputs.sheet.options import SheetOptions
from balance.inputs.sheet.reader import sheet_from_bytes
from balance.inputs.study.reader import read_study
from balance.model import Sheet, Study
from sims.fantasy_defense.declaration import GAME

Rows = Sequence[Sequence[object]]

CLEAN = """\
name,faction,type,count,strength,late_strength,damage,side,effect,mode
War Wolf,human,character,5,X,,,,pack 1,
Sentry,human,character,9,7,,,,draw 1,
Soul Storm,human,spell,1,,,,,slay 22,
Elf Hero,elf,starter,1,9,,,,fight_twice,
Pixie,elf,character,4,1,,,,round_down,
Sentry,elf,character,9,6,,,,,
Spirit Call,elf,spell,1,,,,,recall 2 + once,
Raider,orc,blue,2,14,,3,left,intruder 1,
Raider,orc,red,3,18,,4,right,,
Dragon,orc,boss,1,20,25,8,right,,solo
Tower,wall,,4,2,,,,,
Gatehouse,wall,,2,1,,,,,coop
"""

_KOREAN = {
    **{"name": "이름", "faction": "종족", "type": "종류", "count": "수량", "strength": "전투력"},
    **{"late_strength": "후반 공격력", "damage": "피해", "side": "방향", "effect": "효과"},
    **{"mode": "모드", "human": "인간", "elf": "엘프", "orc": "오크", "wall": "성벽"},
    **{"character": "캐릭터", "starter": "시작 캐릭터", "spell": "주문", "blue": "파랑"},
    **{"red": "빨강", "boss": "보스", "left": "왼쪽", "right": "오른쪽", "solo": "솔로"},
    **{"coop": "협력", "intruder 1": "침입자", "War Wolf": "전쟁늑대", "Sentry": "보초병"},
    **{"Soul Storm": "영혼 폭풍", "Elf Hero": "엘프 영웅", "Pixie": "픽시"},
    "Spirit Call": "정령의 부름",
}


def clean_rows() -> list[list[str]]:
    return list(csv.reader(io.StringIO(CLEAN)))


def in_korean(rows: Rows) -> list[list[object]]:
    return [[_KOREAN.get(str(cell), cell) for cell in row] for row in rows]


def as_text(rows: Rows, separator: str = ",", newline: str = "\n") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=newline).writerows(rows)
    return text.getvalue()


def workbook_of(**tabs: Rows) -> openpyxl.Workbook:
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append([int(c) if str(c).isdigit() else None if c == "" else c for c in row])
    return book


def as_bytes(book: openpyxl.Workbook) -> bytes:
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def sheet_of(content: str | bytes, **options: object) -> Sheet:
    data = content.encode() if isinstance(content, str) else content
    return sheet_from_bytes(data, "cards.csv", GAME, SheetOptions(**options))


def meaning(sheet: Sheet) -> list[str]:
    """All that can decide a game, so not the order of rows or the spelling of names."""
    return sorted(
        repr((card.faction, GAME.cards.identity(card.name), card.values)) for card in sheet.cards
    )


def study_in(folder: Path, text: str, sheet: str = CLEAN, **options: int) -> Study:
    """Read `text` as the rest of a Fantasy Defense study of `sheet`."""
    (folder / "cards.csv").write_text(sheet, encoding="utf-8")
    path = folder / "study.toml"
    path.write_text(f'game = "fantasy-defense"\nsheet = "cards.csv"\n{text}', encoding="utf-8")
    return read_study(path, **options)


def refusals(read: Callable[..., object], *arguments: object, **options: object) -> list[str]:
    with pytest.raises(InputError) as caught:
        read(*arguments, **options)
    return [str(problem) for problem in caught.value.problems]
