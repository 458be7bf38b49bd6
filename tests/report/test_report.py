"""A whole report, as its files."""

import csv
import json
import re
import shlex

import openpyxl
from click.testing import CliRunner
from rich.console import Console

from balance.cli import cli
from balance.report import print_results
from balance.report.output.write import report_files
from tests.report.studies import ODD_NAME, first_screen, words


def read(path):
    return path.read_text(encoding="utf-8-sig")


def test_the_first_screen_has_every_part_and_no_jargon(full):
    screen = first_screen(read(full.report))
    for part in (
        "Prototype <7>",
        "For the publisher & friends.",
        "of games",
        "Win rate by race and skill",
        "target",
        "What to change first",
        "Morale, round by round",
        "Your playtesters won 9 of 30 games with elves",
        "still have made-up numbers (61 of 64, or 95%)",
        "minutes)",
        "last quarter of morale",
        "halfway",
        "cards.csv: ",
        "hard orc strength: +3",
        "rulings assumed",
        "How sure is that?",
        "Bots, not people",
    ):
        assert part in screen
    assert not re.search(
        r"(?<!-)\b(cells?|policy|policies|Holm|intervals?|baseline|set-ups?)\b", screen, re.I
    )


def test_each_chart_is_in_the_page_and_in_both_formats(full):
    pngs, svgs = ({path.stem for path in full.out.glob(f"charts/*.{e}")} for e in ("png", "svg"))
    assert pngs == svgs >= {"win-rates", "variants", "impact-1", "morale", "orc-damage"}
    assert read(full.report).count("<figure>") == len(pngs)
    assert set(full.figures) == pngs
    assert full.figures["morale"].axes[0].get_xlabel() == "After round"
    assert full.figures["morale"]._repr_png_().startswith(b"\x89PNG")


def test_the_workbook_has_the_same_tables_as_the_csv_files(full):
    book = openpyxl.load_workbook(full.out / "results.xlsx")
    tables = {path.stem: read(path).splitlines() for path in full.out.glob("tables/*.csv")}
    assert {tab.title: tab.max_row for tab in book} == {k: len(v) for k, v in tables.items()}
    wins = [int(row["wins"]) for row in csv.DictReader(tables["cells"])]
    assert wins == [cell["wins"] for cell in json.loads(read(full.out / "summary.json"))["cells"]]


def test_a_race_added_as_rows_appears_everywhere(full):
    assert "드워프" in first_screen(read(full.report))
    charts = ("win-rates", "variants", "impact-3", "morale", "losses-by-round", "length")
    files = [f"charts/{name}.svg" for name in (*charts, "orc-damage")]
    files += [f"tables/{name}.csv" for name in ("cells", "impact", "morale", "orcs")]
    assert [name for name in files if "드워프" not in read(full.out / name)] == []


def test_names_stay_text(full, capsys):
    page = read(full.report)
    assert ODD_NAME in words(page)
    assert "<b>$x$" not in page
    assert "<i>" not in page
    assert f"'{ODD_NAME}" in read(full.out / "tables" / "impact.csv")
    print_results(full._results, full._told, full.report, Console())
    shown = capsys.readouterr().out
    assert "<i>same</i>" in shown
    assert str(full.report) in shown


def test_the_same_results_give_the_same_bytes(full):
    for name, content in report_files(full._results).items():
        data = content.encode() if isinstance(content, str) else content
        assert (full.out / name).read_bytes() == data, name


def test_each_replay_command_shows_the_game_that_it_promises(full):
    blocks = re.findall(r'"command"><p>(.*?)</p><pre><code>(.*?)</code>', read(full.report), re.S)
    assert {title.split()[1] for title, _ in blocks} == {"closest", "quickest", "deal,"}
    for title, commands in blocks:
        won = []
        for command in commands.splitlines():
            _, *arguments = (part.strip("'\"") for part in shlex.split(words(command), posix=False))
            replay = CliRunner().invoke(cli, [*arguments, "--json"])
            won.append(json.loads(replay.stdout)["result"]["won"])
        promised = re.findall(r"\b(win|won|loss|lost)\b", title)
        assert won == [word in ("win", "won") for word in promised], title
