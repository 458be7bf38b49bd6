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
    lead, what_to_do = f"Stand-in {noun}s:", f"Enter your own {noun}s before you act on this."
    if all(sheet.stand_in for sheet in sheets):
        return f"{lead} their numbers are made up, not the published game's. {what_to_do}"
    made_up = Counter(map(repr, original.cards))

    def kept(sheet: Sheet) -> int:
        same = (Counter(map(repr, sheet.cards)) & made_up).total()
        return len(sheet.cards) if sheet.stand_in else same

    sheet = max(sheets, key=lambda sheet: kept(sheet) / len(sheet.cards))
    if focus.results.sheets and all(kept(each) > len(each.cards) / 2 for each in sheets):
        return f"{lead} most rows of both sheets still have made-up numbers. {what_to_do}"
    rows, share = len(sheet.cards), kept(sheet) / len(sheet.cards)
    if share < _WORTH_A_BANNER:
        return ""
    how_much = f"all {rows}" if share == 1 else "most" if share > 0.5 else "some"
    count = f" ({kept(sheet)} of {rows}, or {percent(share)})" if share < 1 else ""
    return f"{lead} {how_much} rows of {sheet.name} still have made-up numbers{count}. {what_to_do}"
