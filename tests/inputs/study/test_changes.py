"""Changes to rules, cards and groups."""

import pytest

from tests.inputs.samples import CLEAN, GAME, as_text, clean_rows, in_korean, refusals, study_in


def column(cell, name, key):
    return [card.values[key] for card in cell.match.setup.cards if card.name == name]


@pytest.mark.parametrize(
    ("text", "name", "key", "expected"),
    [
        ("cards.pIXIE.count = 3", "Pixie", "count", [3]),
        ('cards."픽시"."수량" = 3', "Pixie", "count", [3]),
        ("cards.Pixie.copies = 3.0", "Pixie", "count", [3]),
        ('cards.Pixie.strength = "X"', "Pixie", "strength", [0]),
        ('cards.Pixie.effect = "Slay18+REPEL"', "Pixie", "effect", ["slay 18 + repel"]),
        ('cards.Pixie.effect = ""', "Pixie", "effect", [""]),
        ('cards.Pixie.name = "Imp"', "Imp", "count", [4]),
        ('cards.Dragon.mode = ""', "Dragon", "mode", [""]),
        ('cards."Elf/sentry".strength = 1', "Sentry", "strength", [7, 1]),
        ("cards.Raider.strength = { add = -4 }", "Raider", "strength", [10, 14]),
        ("cards.Dragon.strength = { add = 2 }", "Dragon", "late_strength", [27]),
        ("cards.Dragon.strength = 22", "Dragon", "late_strength", [25]),
        ("groups.orc.strength = { add = 2 }", "Dragon", "late_strength", [27]),
        ("groups.orc.strength = { add = 2 }", "Raider", "late_strength", [None, None]),
        ("groups.orc.late_strength = 50", "Raider", "late_strength", [None, None]),
        ("groups.red.damage = 1", "Raider", "damage", [3, 1]),
        ('groups."엘프".strength = { add = -1 }', "Spirit Call", "strength", [0]),
        ("groups.wall.strength = { add = 1 }", "Tower", "strength", [3]),
        ("groups.red.damage = 1\ngroups.orc.damage = 9", "Raider", "damage", [9, 1]),
        ("cards.Raider.damage = 1\ngroups.red.damage = 9", "Raider", "damage", [1, 1]),
    ],
)
def test_a_change(tmp_path, text, name, key, expected):
    assert column(study_in(tmp_path, text).cells[0], name, key) == expected


def test_adding_to_a_blank_late_strength_starts_from_the_strength(tmp_path):
    text = "cards.Dragon.late_strength = { add = 3 }"
    study = study_in(tmp_path, text, CLEAN.replace("20,25", "20,"))
    assert column(study.cells[0], "Dragon", "late_strength") == [23]


def test_english_names_reach_a_korean_sheet(tmp_path):
    text = 'cards.Pixie.count = 2\nsweep.race = "엘프"'
    (cell,) = study_in(tmp_path, text, as_text(in_korean(clean_rows()))).cells
    assert column(cell, "픽시", "count") == [2]
    assert cell.settings["race"] == "elf"


def test_later_keys_name_a_card_as_the_baseline_left_it(tmp_path):
    text = """
    cards.Pixie = { name = "Imp", faction = "Demon" }
    sweep.race = "demon"
    variants.more.cards.Imp.count = 9
    """
    assert [column(cell, "Imp", "count") for cell in study_in(tmp_path, text).cells] == [[4], [9]]


def test_a_variant_adds_to_the_baseline(tmp_path):
    text = """
    cards.Pixie.strength = 5
    rules.morale = 10
    [variants.more]
    cards.Pixie.strength = { add = 2 }
    rules.morale = { add = 2 }
    """
    study = study_in(tmp_path, text)
    assert column(study.cells[-1], "Pixie", "strength") == [7]
    assert study.cells[-1].match.setup.rules == {"morale": 12}
    assert study.overrides == {
        "baseline": ("cards.Pixie.strength = 5", "rules.morale = 10"),
        "more": ("cards.Pixie.strength = { add = 2 }", "rules.morale = { add = 2 }"),
    }


@pytest.mark.parametrize(
    ("rules", "solo", "coop"),
    [
        ("", 3, 5),
        ("orcs_per_round = [1, 2]", (1, 2), (1, 2)),
        ("coop.orcs_per_round = 7", 3, 7),
        ("coop.orcs_per_round = 7\norcs_per_round = 2", 2, 7),
        ("orcs_per_round = { add = 1 }", 4, 6),
        ("coop.orcs_per_round = { add = -3 }", 3, 2),
        ("coop.orcs_per_round = { add = 1 }\norcs_per_round = 2", 2, 3),
    ],
)
def test_rules_in_force_by_mode(tmp_path, rules, solo, coop):
    cells = study_in(tmp_path, f'sweep.race = ["elf", "elf+elf"]\n[rules]\n{rules}').cells
    assert [GAME.rules_in_force(c.match.setup)["orcs_per_round"] for c in cells] == [solo, coop]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (
            "rules.morail = 1",
            'rules.morail: There is no house rule "morail". Did you mean "morale"',
        ),
        ("rules.morale = 0", "from 1 to 999"),
        ("rules.morale = true", "not true"),
        ('rules.morale = "18"', "Write 18, without quotes"),
        ("rules.morale = [1, 2]", "put the list under [sweep]"),
        ("rules.morale = { add = -20 }", "makes it 0"),
        ("rules.ring = 1", "true or false"),
        ("rules.defended_damage = 50", "For 50%, write 0.5"),
        ("rules.defended_damage = nan", "from 0 to 1"),
        ("rules.orcs_per_round = [3, 0]", "from 1 to 999"),
        ("rules.orcs_per_round = []", "1 to 100 numbers"),
        ('rules.boss_casualties = "figther"', 'Did you mean "fighter"?'),
        ("rules.co-op.draw = 1", 'Did you mean "coop"?'),
        ("rules.coop = 1", "needs a rule"),
        ("rules = 1", "must be a table"),
        ("cards.Pixy.count = 1", 'Did you mean "Pixie"?'),
        ("cards.Pixy = {}", 'Did you mean "Pixie"?'),
        ("cards.Sentry.count = 1", 'Write "human/Sentry" or "elf/Sentry"'),
        ("cards.Pixie = 1", "needs a column"),
        ("cards.Pixie.strenght = 1", 'Did you mean "strength"?'),
        ("cards.Pixie.strength = -2", "write { add = -2 }"),
        ('cards.Pixie.strength = "+2"', "write { add = 2 }"),
        ("cards.Pixie.strength = { plus = 2 }", "must be { add = N }"),
        ("cards.Pixie.strength = { add = -2 }", 'makes "Pixie" -1'),
        ("cards.Pixie.count = 999", "the limit is 128"),
        ('cards.Pixie.effect = "once"', 'cards.Pixie.effect: For "Pixie": once cannot be on'),
        ("cards.Pixie.count = 1\ncards.pixie.qty = 2", "also set by cards.Pixie.count = 1"),
        ("groups.bos.damage = 1", 'Did you mean "boss"?'),
        ("groups.elf.damage = 1", 'No card in the group "elf" has a damage'),
        ("groups.wall.count = 0", "has no wall"),
        ("groups.orc.count = 0", "has no orc"),
        ("cards.Tower.count = 17", "17 walls, and the limit is 16"),
        ('cards.Tower.count = 3\nsweep.race = "elf+elf"', "even number of walls"),
    ],
)
def test_a_bad_change_gives_one_problem(tmp_path, text, told):
    (problem,) = refusals(study_in, tmp_path, text)
    assert told in problem
