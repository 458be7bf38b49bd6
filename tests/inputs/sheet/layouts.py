"""The clean sheet, rearranged."""

from tests.inputs.samples import clean_rows

HEADER, *BODY = clean_rows()
DECKS = {
    name: [HEADER, *(row for row in BODY if row[1] == faction)]
    for name, faction in {"Humans": "human", "Elves": "elf", "Orcs": "orc", "Walls": "wall"}.items()
}


def retitled(rows, **titles):
    return [[titles.get(title, title) for title in rows[0]], *rows[1:]]


def without(rows, *titles):
    return [
        [c for title, c in zip(rows[0], row, strict=True) if title not in titles] for row in rows
    ]


def with_column(title, cell_for):
    return [[*HEADER, title], *([*row, cell_for(row)] for row in BODY)]


def with_cell(name, column, text):
    """In every row of that name."""
    at = HEADER.index(column)
    return [[*row[:at], text, *row[at + 1 :]] if row[0] == name else row for row in clean_rows()]


def moved(column, title, is_moved):
    """With some rows' cells taken to a new column."""
    at = HEADER.index(column)
    rows = ([*r[:at], "", *r[at + 1 :], r[at]] if is_moved(r) else [*r, ""] for r in BODY)
    return [[*HEADER, title], *rows]
