"""`--set`, `--policy`, `out` and `[impact] cards`."""

import pytest

from balance.analysis.run import Analysis
from balance.errors import InputError
from balance.inputs.study.options import Options
from balance.inputs.study.reader import read_study

STUDY = """game = "fantasy-defense"
out = "results"
cards.archer.strength = 7
[sweep]
policy = ["greedy", "random"]
rules.morale = [10, 30]
[policies.novice]
baseline_only = true
[variants.easy]
rules.mulligans = 1
[impact]
changes = ["remove"]
cards = ["Archer", "knight"]
"""


@pytest.fixture
def read(tmp_path):
    path = tmp_path / "study.toml"
    path.write_text(STUDY, encoding="utf-8")
    return lambda settings=(), policy=(): read_study(path, options=Options.of(settings, policy))


def test_a_setting_replaces_the_studys_own_line_and_its_sweep(read):
    study = read(["morale=25", "cards.Archer.strength = 9", "cards.Elf Hero.effect=draw 1"])
    assert {cell.match.setup.rules["morale"] for cell in study.cells} == {25}
    cards = {card.name: card for card in study.cells[0].match.setup.cards}
    assert (cards["Archer"].number("strength"), cards["Elf Hero"].text("effect")) == (9, "draw 1")


def test_python_may_give_a_mapping(read):
    assert read({"sweep.rules.morale": [5, 6], "seed": 4}).sweep["rules.morale"] == (5, 6)


def test_a_named_bot_plays_the_whole_study(read):
    study = read(policy="novice")
    assert {(cell.variant, cell.settings["policy"]) for cell in study.cells} == {
        ("baseline", "novice"),
        ("easy", "novice"),
    }
    assert study.impact.policy == "novice"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"settings": "morale"}, "--set morale: This sets nothing. Write KEY=VALUE"),
        ({"settings": "rules.moral=3"}, '--set rules.moral=3: .*"morale"'),
        ({"settings": "rules.morale=lots"}, "--set rules.morale=lots: This must be a whole"),
        ({"settings": "gmaes=3"}, '--set gmaes=3: There is no key "gmaes"'),
        ({"policy": "gredy"}, '--policy: .*"greedy"'),
        ({"settings": "race=elf"}, 'No impact change applies to "Knight"'),
    ],
)
def test_a_faulty_option_is_named(read, options, message):
    with pytest.raises(InputError, match=message):
        read(**options)


def test_out_starts_from_the_studys_folder(read, tmp_path):
    assert read().out == tmp_path / "results"


def test_impact_can_be_limited_to_some_cards(read):
    tweaks = {tweak for job in Analysis(read()).plan.jobs for tweak in job.match.setup.tweaks}
    assert {tweak.card for tweak in tweaks} == {"Archer", "Knight"}


def test_a_faction_among_the_impact_cards_stands_for_its_cards(tmp_path):
    path = tmp_path / "study.toml"
    path.write_text(STUDY.replace('"Archer", "knight"', '"Elf", "Archer"'), encoding="utf-8")
    cards = read_study(path).impact.cards
    assert {faction for faction, _ in cards} == {"elf"}
    assert len(cards) == len(set(cards)) == 14


def test_a_race_or_a_column_may_be_called_what_a_sheet_calls_it(read):
    study = read(["cards.Knight.ATK=19", "race=Humans + Elves"])
    assert study.sweep["race"] == ("human+elf",)
    knight = next(card for card in study.cells[0].match.setup.cards if card.name == "Knight")
    assert knight.number("strength") == 19
