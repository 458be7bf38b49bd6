"""Says how much of a sheet is still the stand-in set, whose numbers are made up."""

from collections import Counter

from balance.model import Sheet
from balance.report.focus import Focus
from sims.wording import percent

_WORTH_A_BANNER = 0.1
"""A real sheet may share a few rows with the stand-in set by chance."""


def banner(focus: Focus) -> str:
    noun, sheets = focus.game.cards.noun, focus.study.sheets.values()
    original = focus.stand_in
    if not (sheets and original):
        return ""
    if all(sheet.stand_in for sheet in sheets):
        return (
            f"Stand-in {noun}s: their numbers are made up, so these results say nothing about the "
            "published game."
        )
    made_up = Counter(map(repr, original.cards))

    def kept(sheet: Sheet) -> int:
        same = (Counter(map(repr, sheet.cards)) & made_up).total()
        return len(sheet.cards) if sheet.stand_in else same

    sheet = max(sheets, key=lambda sheet: kept(sheet) / len(sheet.cards))
    rows, share = len(sheet.cards), kept(sheet) / len(sheet.cards)
    if share < _WORTH_A_BANNER:
        return ""
    how_much = f"all {rows}" if share == 1 else "most" if share > 0.5 else "some"
    count = f" ({kept(sheet)} of {rows}, or {percent(share)})" if share < 1 else ""
    return (
        f"Stand-in {noun}s: {how_much} rows of {sheet.name} still have made-up numbers{count}, "
        "so these results are not yet about the real game."
    )
