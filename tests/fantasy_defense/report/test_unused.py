"""What the report says of abilities that never fired, and of the numbers in a text."""

import html
from dataclasses import replace
from pathlib import Path

import pytest

import balance
from sims.fantasy_defense.report.abilities import ability_story
from tests.commands.running import run, write
from tests.fantasy_defense.abilities.test_commands import rows_in, study
from tests.fantasy_defense.abilities.test_studies import sheet

NEVER_COMES = "When this survives"
SECOND_OPINION = "Let the “skilled” bot play before you change {}."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def swept(text, lines=""):
    return balance.sweep(study(text, lines), out="out", threads=1, quiet=True)


def advice():
    rows = rows_in("out/tables/findings.csv")
    return {row["kind"]: row["advice"] for row in rows if row["advice"]}


def page():
    return html.unescape(Path("out/report.html").read_text(encoding="utf-8"))


def spell(text):
    return ["Dud", "dwarf", "spell", 1, "", "", "", text, ""]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (sheet("When played: you may lose 3 morale"), "Smith"),
        (sheet("Action: lose 3 morale"), "Smith"),
        (sheet(f"{NEVER_COMES}: destroy up to 2 characters"), "Smith"),
        (sheet("", spell("Lose 3 morale")), "Dud"),
        (
            sheet(
                "When played: give this +9 defence, or lose 9 morale, then add a counter to this. "
                "When this falls: if this has 1 or more counters, draw a card"
            ),
            "Smith",
        ),
    ],
    ids=["may", "action", "up to", "spell", "counters from an or"],
)
def test_what_the_bot_may_pass_over_is_never_to_be_cut(text, name):
    swept(text)
    assert advice()["ability never chosen"] == SECOND_OPINION.format(name)
    assert "That may be their fault" in page()
    assert "cut it" not in " ".join(advice().values())


def test_a_card_that_measures_as_dead_because_it_is_passed_over_is_not_to_be_cut():
    lines = """
        sweep.race = "human"
        cards.Knight.effect = "When played: you may lose 3 morale"
        impact = { policy = "greedy", changes = ["blank"] }
    """
    top = 'game = "fantasy-defense"\ngames = 200\nsweep.policy = "greedy"'
    balance.sweep(write("study.toml", top + lines), out="out", threads=1, quiet=True)
    assert advice()["too weak"] == SECOND_OPINION.format("Knight")
    assert "cut it" not in page()


def test_the_bot_that_learns_is_not_advised_where_it_played():
    (cell,) = swept(sheet("When played: you may lose 3 morale"))._results.cells
    cell = replace(cell, featured=True, settings={**cell.settings, "policy": "skilled"})
    (finding,), _ = ability_story([cell], 0.03)
    assert finding.advice == "Try Smith at a table before you change it."


def test_a_plain_or_cannot_be_declined():
    swept(sheet(f"{NEVER_COMES}: draw a card, or gain 1 morale"))
    assert "can ever come about" in advice()["ability never fired"]


def test_each_swept_text_has_a_row_and_a_control_is_no_fault():
    lines = "sweep.cards.Smith.number1 = [0, 5, 10]\nvariants.v.rules.morale = 30"
    swept(sheet("Has +5 defence"), lines)
    rows = [row for row in rows_in("out/tables/fired.csv") if row["card"] == "Smith"]
    assert [(row["ability"], row["played_by"], float(row["fired_in"]) > 0) for row in rows] == [
        ("Has +5 defence.", "dwarves", True),
        ("Has +0 defence.", "Smith “Has +0 defence”", False),
        ("Has +10 defence.", "Smith “Has +10 defence”", True),
    ]
    assert "never fired" not in page() and "number1" not in page()
    assert "Win rate by Smith “Has +N defence”" in page()
    assert "cards.Smith.number1" in rows_in("out/tables/cells.csv")[0]


def test_a_long_sweep_loses_no_text():
    swept(sheet("Has +5 defence"), f"sweep.cards.Smith.number1 = {list(range(70))}")
    assert sum(row["card"] == "Smith" for row in rows_in("out/tables/fired.csv")) == 70


def test_an_ability_is_not_excused_by_another_on_its_card_nor_by_numbers_that_also_fail():
    text = "When played: if morale is 900 or more, draw a card. "
    text += "When played: if morale is 1 or more, draw a card"
    swept(sheet(text), "sweep.cards.Smith.number1 = [900, 901]")
    assert "2 abilities never fired in 200 games" in page()


def test_compare_and_check_say_how_to_give_a_studys_keywords():
    for name, number in (("a.csv", 1), ("b.csv", 2)):
        write(name, sheet(f"Draw Fire {number}"))
    assert "add --study" in run("compare", "a.csv", "b.csv", code=2).stderr
    assert "study in place of the sheet" in run("check", "a.csv", code=2).stderr
    lent = study(sheet())
    assert "add --study" not in run("compare", "a.csv", "b.csv", "--study", lent, code=2).stderr
    write("a.csv", sheet().replace(",5,", ",many,"))
    assert "[keywords]" not in run("check", "a.csv", code=2).stderr


@pytest.mark.parametrize(
    "text",
    [
        "Co-op: has +4 defence",
        "Has +4 defence while there is a character on the facing wall",
        "When this is given: draw a card",
        "Action: lose 1 morale to pass a card to your partner",
        "When this is given: if morale is 5 or less, draw a card, otherwise gain 1 morale",
        "Has +1 defence for each character on the facing wall",
        "When played: draw a card for each character on the facing wall",
        "When played: choose a character on the facing wall, then give it +2 defence",
        "Action: destroy a character on the facing wall to draw 2 cards",
    ],
)
def test_what_needs_a_partner_is_not_blamed_in_solo(text):
    swept(sheet(text))
    assert "Not tried, as" in page() and "never fired in" not in page()


@pytest.mark.parametrize(
    "text",
    [
        f"{NEVER_COMES}: draw a card, then give each character on the facing wall +1 defence",
        "Has +4 defence while morale is 99 or more and there is no character on the facing wall",
    ],
)
def test_what_could_work_in_solo_is_not_excused(text):
    swept(sheet(text))
    assert "never fired in" in page() and "Not tried, as" not in page()


def test_what_is_for_solo_is_not_blamed_in_co_op():
    swept(sheet("Solo: has +2 defence"), 'sweep.race = "dwarf+dwarf"')
    assert "Not tried, as" in page() and "never fired in" not in page()


def test_what_can_fire_with_no_number_of_players_is_not_excused():
    swept(sheet("Solo: your partner draws a card"), 'sweep.race = ["dwarf", "dwarf+dwarf"]')
    assert "never fired in" in page() and "Not tried, as" not in page()


def test_the_report_owns_that_it_does_not_count_branches():
    swept(sheet("Draw a card, or gain 1 morale"))
    assert "whichever branch is taken" in page()


def test_a_cards_tags_are_set_apart_from_its_text():
    swept(sheet("Cannot move.", tags="crew"), 'impact = { policy = "greedy", changes = ["blank"] }')
    assert "Cannot move. (tags: crew)" in page()
