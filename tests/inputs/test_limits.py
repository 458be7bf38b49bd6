"""Past a limit a study is refused; at the limits it plays."""

import pytest

from balance.inputs.study.reader import read_study
from balance.model import MAX_CELLS
from balance.play.players import engine_for, players_for
from tests.inputs.oversized import AT_THE_LIMITS, MOST_CELLS, REFUSED, xlsx_with
from tests.inputs.samples import refusals, sheet_of

_SLOW = ("a 100 MB sheet", "4 million empty rows", "a workbook that unpacks to 100 MB")


@pytest.mark.parametrize("name", [name for name in REFUSED if name not in _SLOW])
def test_past_a_limit(tmp_path, name):
    (problem,) = refusals(read_study, REFUSED[name].write(tmp_path))
    assert REFUSED[name].told in problem


def test_a_workbook_is_refused_for_its_unpacked_size():
    assert "unpacks to more than 20 MB" in refusals(sheet_of, xlsx_with(" " * 21_000_000))[0]


def test_the_most_cells_are_read(tmp_path):
    assert len(read_study(MOST_CELLS.write(tmp_path)).cells) == MAX_CELLS


def test_a_sheet_at_the_limits_plays(tmp_path):
    for cell in read_study(AT_THE_LIMITS.write(tmp_path)).cells:
        batch = engine_for(cell.match).play(players_for(cell.match), 1, 0, 5)
        assert (batch.tally["length"].sum(), batch.tally["unfinished"].sum()) == (5, 0)
