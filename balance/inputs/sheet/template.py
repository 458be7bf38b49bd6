"""The workbook that `balance init --xlsx` writes: a sheet's cards, with drop-down lists."""

import io
import re
from collections.abc import Sequence
from typing import Any

import xlsxwriter

from balance.inputs.problems import shortened
from balance.model import Sheet
from sims.cards import Card, CardSet
from sims.keys import Key

_ROWS = 1_000
"""How far down the lists and the checks reach."""


def workbook_template(sheet: Sheet, card_set: CardSet) -> bytes:
    file, keys = io.BytesIO(), {key.name: key for key in card_set.sheet_columns}
    columns = {index: keys[name] for name, index in sheet.columns.items()}
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        tab = book.add_worksheet("Cards")
        heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#E8ECF1"})
        # As text, so that Excel makes no date or formula of what is typed.
        text = book.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
        number = book.add_format({"align": "center", "valign": "top"})
        tab.freeze_panes(1, 1)
        for index, title in enumerate(sheet.header):
            key, cells = columns.get(index), [row[index] for row in sheet.rows.values()]
            is_number = key is not None and key.kind == "whole"
            width = max(len(title), *map(len, cells)) + 4
            is_long = key is not None and key.is_prose
            tab.set_column(index, index, 50 if is_long else width, number if is_number else text)
            tab.write_string(0, index, title, heading)
            for row, cell in enumerate(cells, start=1):
                if is_number and re.fullmatch(r"-?\d+", cell):
                    tab.write_number(row, index, int(cell))
                elif cell:
                    tab.write_string(row, index, cell)
            if key:
                tab.data_validation(1, index, _ROWS, index, _check(key, card_set, sheet.cards))
    return file.getvalue()


def _check(key: Key, card_set: CardSet, cards: Sequence[Card]) -> dict[str, Any]:
    """What Excel offers and allows in a column. Its limit on each text is 255 characters."""
    hint = {"input_title": key.name[:32], "input_message": shortened(key.meaning, 250)}
    is_faction = key is card_set.faction
    choices = list(dict.fromkeys(card.faction for card in cards) if is_faction else key.choices)
    if any(choices) and len(",".join(choices)) < 255:
        return hint | {"validate": "list", "source": choices, "show_error": not is_faction}
    if key.kind == "whole" and not key.words:
        limits = {"minimum": key.minimum, "maximum": key.maximum}
        error = f"Write a whole number from {key.minimum} to {key.maximum}."
        return (
            hint | limits | {"validate": "integer", "criteria": "between", "error_message": error}
        )
    return hint | {"validate": "any"}
