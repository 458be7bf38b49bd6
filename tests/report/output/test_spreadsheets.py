"""Tables open in a spreadsheet with their names as text and their numbers as numbers."""

import codecs
import csv
import io
import math

import openpyxl
import pytest

from balance.report.output.spreadsheets import csv_bytes, workbook_bytes
from sims.story import Table

FORMULAS = ["=1+1", "+Two", "-Minus", "@Home", " =1+1", "\t=1", "＝1+1"]


def read_csv(rows):
    return list(csv.reader(io.StringIO(csv_bytes(rows).decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("name", FORMULAS)
def test_a_name_is_never_a_formula_in_csv(name):
    assert read_csv([{name: name}]) == [["'" + name]] * 2


def test_csv_keeps_numbers_hangul_and_line_breaks():
    rows = [{"name": '픽시, "the"\nsmall', "change": -0.25, "text": "-3"}, {"change": math.nan}]
    assert csv_bytes(rows).startswith(codecs.BOM_UTF8)
    assert read_csv(rows)[1:] == [['픽시, "the"\nsmall', "-0.25", "-3"], ["", "", ""]]


@pytest.mark.parametrize("rows_in_memory", [0, 100])
def test_the_workbook_keeps_every_type(monkeypatch, rows_in_memory):
    monkeypatch.setattr("balance.report.output.spreadsheets._MOST_ROWS_IN_MEMORY", rows_in_memory)
    names = ["=1+1", "{=1+1}", "007", "mailto:someone", "<r>a & b</r>", "픽시"]
    rows = [{"name": name, "rate": 0.25, "real": True, "gap": math.nan} for name in names]
    data = workbook_bytes([Table("cards", "", rows, {"rate": "share"})])
    assert data == workbook_bytes([Table("cards", "", rows, {"rate": "share"})])
    _, *body = openpyxl.load_workbook(io.BytesIO(data))["cards"].iter_rows()
    assert [(row[0].value.strip(), row[0].data_type) for row in body] == [(n, "s") for n in names]
    assert [cell.value for cell in body[0][1:]] == [0.25, True, None]
    assert body[0][1].number_format == "0.0%"


def test_long_tab_names_stay_apart():
    tables = [Table("x" * 40 + end, "", [{"a": 1}]) for end in "ab"]
    assert len(openpyxl.load_workbook(io.BytesIO(workbook_bytes(tables))).sheetnames) == 2
