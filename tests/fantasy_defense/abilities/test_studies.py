"""Written abilities in sheets and studies: keywords, house rules, tags and `numberK`."""

import csv
import io
import subprocess
import sys

import pytest

from balance.analysis.sheet_changes import comparing
from sims.engine import Tweak
from sims.fantasy_defense.abilities.numerals import numerals, renumbered
from sims.fantasy_defense.abilities.reading import Reading, holder_of
from sims.fantasy_defense.abilities.saying import say
from sims.fantasy_defense.declaration import GAME
from sims.fantasy_defense.sheet.lineup import ability_index
from tests.inputs.samples import refusals, sheet_of, study_in

HEADER = ["name", "faction", "type", "count", "strength", "damage", "side", "effect", "tags"]


def sheet(effect="", *more, tags="", wall="", boss="intruder 1"):
    rows = [
        HEADER,
        ["Smith", "dwarf", "character", 5, 3, "", "", effect, tags],
        ["King", "orc", "boss", 1, 20, 4, "left", boss, ""],
        ["Gate", "wall", "", 2, 0, "", "", wall, ""],
        *more,
    ]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def keyword(name, text):
    return [name, "keyword", "", "", "", "", "", text, ""]


def smith(cell):
    return next(card for card in cell.match.setup.cards if card.name == "Smith")


def smith_says(cell):
    abilities = Reading(cell.match.setup).of_card(smith(cell))
    return " ".join(say(each, holder_of(smith(cell))) for each in abilities)


def rules_say(cell):
    return [say(each, "rule") for each in Reading(cell.match.setup).of_house_rules()]


def test_a_cell_keeps_the_designers_text_and_its_line_breaks(tmp_path):
    (cell,) = study_in(tmp_path, "", sheet("**Cannot  move**\r\n+2 defense")).cells
    assert smith(cell).text("effect") == "**Cannot move**\n+2 defense"
    assert smith_says(cell) == "Cannot move. Has +2 defence."


def test_eight_abilities_of_500_characters_fit_on_a_card(tmp_path):
    ability = "When this falls: " + ", then ".join(["gain 1 morale"] * 25) + "."
    (cell,) = study_in(tmp_path, "", sheet(" ".join([ability] * 8))).cells
    assert len(ability) > 500 and smith_says(cell).count(ability) == 8
    assert "the limit is 10,000" in refusals(sheet_of, sheet(ability * 30))[0]


def test_a_refusal_gives_the_row():
    (problem,) = refusals(sheet_of, sheet(wall="Before batle: gain 1 morale"))
    assert "row 4" in problem and "»batle«" in problem


def test_a_spreadsheets_formula_error_has_its_own_message():
    assert 'with "Has" or "Gets" in front' in refusals(sheet_of, sheet("#NAME?"))[0]


def test_tags_are_words_of_the_language(tmp_path):
    text = sheet("Other machines have +1 defence", tags="Machine, heavy")
    (cell,) = study_in(tmp_path, "", text).cells
    assert smith_says(cell) == "Each other machine character has +1 defence."


@pytest.mark.parametrize("notes", ["#REF!", "x" * 600, '"', "to do: ask Kim?"])
def test_a_tags_column_kept_for_something_else_is_harmless(notes):
    heading, note = ["Dwarves", *[""] * 7, notes], [*[""] * 8, notes]
    assert len(sheet_of(sheet("draw 1", heading, note, tags=notes)).cards) == 3
    warnings = sheet_of(sheet("draw 1", tags=notes).replace("tags", "tag")).warnings
    assert not any('"tags"' in each for each in warnings)


def test_a_keyword_comes_from_the_sheet_the_study_or_a_variant(tmp_path):
    text = sheet("Tough 2. 굳건", keyword("Tough N", "Survives N"), keyword("굳건", "draw 1"))
    lines = '[keywords]\n"굳건" = "Cannot move"\n[variants.v]\nkeywords."tough n" = "+N defence"'
    study = study_in(tmp_path, f'sweep.policy = "random"\n{lines}', text)
    assert study.sweep["race"] == ("dwarf",) and study.warnings == ()
    assert list(map(smith_says, study.cells)) == [
        "Survives 2. Cannot move.",
        "Has +2 defence. Cannot move.",
    ]


@pytest.mark.parametrize(
    ("lines", "place", "why"),
    [
        ('keywords.A = "B"\nkeywords.B = "A"', "keywords.A", "cannot use itself"),
        ("keywords.A = 3", "keywords.A", "must be text"),
        ('keywords.A = "Before batle: draw a card"', "keywords.A", "»batle«"),
        ('rules.text = ["+1 draw", "Draw a card"]', "rules.text", "never played"),
        ('rules.coop.text = "+1 drew"', "rules.coop.text", "»drew«"),
        ("cards.Smith.number2 = 1", "number2", "number1 is 2"),
        ("cards.Smith.number0 = 1", "number0", "is number1"),
        ('variants.v.cards.Smith.tags = ""', "variants.v", "»machines«"),
        ('variants.v.cards.Hardy.effect = "+1 attack"', "variants.v", "has no attack"),
    ],
)
def test_a_study_is_refused(tmp_path, lines, place, why):
    text = sheet(
        "Has +2 defence. Hardy", keyword("Hardy", "Cannot move"),
        tags="machine", wall="Has +1 base. machines cannot move",
    )  # fmt: skip
    problem = refusals(study_in, tmp_path, lines, text)[0]
    assert place in problem and why in problem


def test_a_keyword_for_another_sheets_race_is_only_warned_of(tmp_path):
    study = study_in(tmp_path, 'keywords.Clan = "+1 defence for each gnome"', sheet())
    assert "»gnome«" in study.warnings[0]


def test_a_variants_house_rules_add_to_the_baselines_and_coop_has_its_own(tmp_path):
    lines = """
        rules.text = ["+1 draw", "+1 moves"]
        rules.coop.text = "-1 draw"
        sweep.race = ["dwarf", "dwarf+dwarf"]
        variants.v.rules.text = "+1 hand limit"
    """
    solo, coop, more, _ = study_in(tmp_path, lines, sheet()).cells
    assert rules_say(solo) == ["+1 draw.", "+1 moves."] and rules_say(coop) == ["-1 draw."]
    assert rules_say(more) == ["+1 draw.", "+1 moves.", "+1 hand limit."]
    assert [held[:2] for held in ability_index(coop.match.setup)] == [
        ("orc", "King"),
        ("rules", ""),
    ]


@pytest.mark.parametrize("first", ["text", "coop.text"])
@pytest.mark.parametrize("second", ["text", "coop.text"])
def test_a_variants_house_rules_add_to_those_in_force_in_coop(tmp_path, first, second):
    lines = f"""
        rules.{first} = "+1 draw"
        sweep.race = "dwarf+dwarf"
        variants.v.rules.{second} = "+1 moves"
    """
    _, variant = study_in(tmp_path, lines, sheet()).cells
    assert rules_say(variant) == ["+1 draw.", "+1 moves."]


def test_a_number_in_a_text_is_swept_and_varied(tmp_path):
    lines = "sweep.cards.Smith.number2 = [1, 4]\nvariants.v.cards.Smith.number1 = { add = 2 }"
    cells = study_in(tmp_path, lines, sheet("*Gets* +1 defense; draw two cards")).cells
    assert [smith(cell).text("effect") for cell in cells] == [
        f"*Gets* +{first} defense; draw {second}"
        for first in (1, 3)
        for second in ("1 card", "4 cards")
    ]


def test_dice_names_and_reminders_are_not_numerals():
    text = 'Plan 9 — if 2d6 is 7 [1 in 6], move 2 "Mark 2" from one wall here. slay 20'
    assert numerals(text) == [7, 2, 20]
    assert renumbered(text, 2, 5) == text.replace("20", "5")


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("After 2 rounds — lose 1 morale", [2, 1]),
        ("**If morale is 5 or less** — draw 1 card", [5, 1]),
        ("Rune 2 - When played: draw 1 card", [1]),
        ("Rune 2 – draw 1 card. At Last 3 -- gain 4 morale", [1, 4]),
        ("Rage 2 + Old One — draw 1 card", [2, 1]),
        ("Has –2 defence. Give an orc - 3 attack", [2, 3]),
        ("Two-Handed 3", [3]),
    ],
)
def test_only_an_abilitys_name_is_passed_over_before_a_dash(text, numbers):
    assert numerals(text) == numbers


def test_compare_sees_a_changed_text_and_a_changed_keyword(tmp_path):
    old, new = (
        study_in(tmp_path, 'keywords.Fixed = "Cannot move"', text)
        for text in (
            sheet("Fixed. Hardy. draw 1", keyword("Hardy", "Survives 1")),
            sheet("Fixed. Hardy. Draw 2 cards", keyword("Hardy", "Survives 2")),
        )
    )
    study, sheets = comparing(old, new)
    alone = {cell.variant: smith_says(cell) for cell in study.cells}
    assert [alone[change.variant] for change in sheets.changes] == [
        "Cannot move. Survives 1. When played: draw 2 cards.",
        "Cannot move. Survives 2. When played: draw a card.",
    ]


def test_blank_is_offered_for_every_holder_with_a_text(tmp_path):
    text = sheet("Cannot move", wall="Has +1 base", boss="Survives 1")
    (cell,) = study_in(tmp_path, "", text).cells
    blanks = {tweak.card for tweak in GAME.tweaks(cell.match.setup) if tweak.change == "blank"}
    assert blanks == {"Smith", "King", "Gate"}
    setup = cell.match.setup
    blanked = type(setup)(setup.cards, {}, setup.settings, (Tweak("wall", "Gate", "blank"),))
    assert [name for _, name, _ in ability_index(blanked)] == ["Smith", "King"]


@pytest.mark.parametrize(
    ("boss", "warned"),
    [("When revealed: discard a card.", False), ("Rude", False), ("Survives 1", True)],
)
def test_a_coop_boss_without_a_discard_is_warned_of(tmp_path, boss, warned):
    lines = 'keywords.Rude = "intruder 1"\nsweep.race = "dwarf+dwarf"'
    study = study_in(tmp_path, lines, sheet(boss=boss))
    assert any("no intruder effect" in each for each in study.warnings) == warned


def test_a_game_with_too_many_abilities_is_refused(tmp_path):
    text = ". ".join(f"+{n} defence" for n in range(30))
    rows = [[f"Card {n}", "dwarf", "character", 1, 1, "", "", text, ""] for n in range(34)]
    (problem,) = refusals(study_in, tmp_path, "", sheet("", *rows))
    assert "1,021 different abilities, and the limit is 1,000" in problem


@pytest.mark.parametrize(
    ("ability", "why"),
    [
        ("+1 moves while the round is # and " + " and ".join(["morale is 5"] * 9), "conditions"),
        ("Action: destroy # copies of this, then return # copies of this to hand", "WHOs"),
    ],
)
def test_a_game_that_would_not_fit_the_engine_is_refused_before_play(tmp_path, ability, why):
    text = ". ".join(ability.replace("#", str(n)) for n in range(2, 32))
    rows = [[f"Card {n}", "dwarf", "character", 1, 1, "", "", text, ""] for n in range(30)]
    (problem,) = refusals(study_in, tmp_path, "", sheet("", *rows))
    assert f"{why}, and the limit is" in problem


def test_a_sheet_of_built_in_words_does_not_load_the_grammar():
    program = (
        "import sys; from balance.inputs.study.reader import study_from_mapping\n"
        "from sims.fantasy_defense.sheet.lineup import ability_index\n"
        "ability_index(study_from_mapping({'game': 'fantasy-defense'}).cells[0].match.setup)\n"
        "sys.exit('lark' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
