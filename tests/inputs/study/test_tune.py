import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import balance
from balance.errors import InputError
from balance.inputs.study.reader import read_study, study_from_mapping
from balance.inputs.study.tune import read_tune
from balance.inputs.toml.document import TomlTable

RANGE = "rules.morale = { min = 15, max = 25 }\n"
HALF = "target = 0.5\n"


@pytest.fixture
def study(tmp_path):
    def write(text):
        path = tmp_path / "study.toml"
        path.write_text(f'game = "fantasy-defense"\n{text}', encoding="utf-8")
        return path

    return write


def tunable(path):
    study = read_study(path)
    (only,) = read_tune(TomlTable(study.document, "").table("tune"), study).tunables
    return [only.change(rung).setting if rung else "now" for rung in only.rungs]


@pytest.mark.parametrize(
    ("line", "ladder"),
    [
        ("rules.draw = { min = 3, max = 6 }", [3, 4, "now", 6]),
        ("rules.draw = { min = 0, max = 9, step = 4 }", [0, 4, "now", 8, 9]),
        ("rules.draw = { min = 7, max = 8 }", [7, 8]),
        ("rules.draw = { min = 1, max = 2 }", [1, 2]),
        ("rules.moves.add = { min = -5, max = 1 }", ["-1", "now", "+1"]),
        (
            "rules.defended_damage = { min = 0.2, max = 0.6, step = 0.1 }",
            [0.2, 0.3, 0.4, "now", 0.6],
        ),
        ("groups.orc.strength = { min = -1, max = 1 }", ["-1", "now", "+1"]),
        ("rules.ring = [true]", ["now", True]),
        ("rules.orcs_per_round = [[2, 3], 3, [3, 4]]", [(2, 3), "now", (3, 4)]),
        ('cards.Druid.effect = ["", "martyr", "draw 1"]', ["", "now", "draw 1"]),
    ],
)
def test_a_range_becomes_a_ladder_around_todays_value(study, line, ladder):
    assert tunable(study(f"[tune]\n{HALF}{line}")) == ladder


def test_a_coop_rule_starts_from_its_coop_value(study):
    text = f'[sweep]\nrace = ["elf", "elf+elf"]\n[tune]\n{HALF}'
    assert tunable(study(text + "rules.coop.orcs_per_round = { min = 4, max = 6 }")) == [
        4,
        "now",
        6,
    ]


def test_a_range_without_todays_value_is_warned_of(study):
    (warning,) = read_study(study(f"[tune]\n{HALF}rules.draw = {{ min = 7, max = 8 }}")).warnings
    assert "line 4, tune.rules.draw: This range leaves out today's value" in warning


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (
            HALF + "rules.morale = { min = 25, max = 15 }",
            "line 4, tune.rules.morale: This range is empty",
        ),
        (HALF + "rules.morale = { min = 0, max = 15 }", "Its min must be a whole number from 1"),
        (HALF + "rules.morale = { min = 1.5, max = 15 }", "Its min must be a whole number"),
        (HALF + "rules.morale = { min = 1, max = 15, step = 0 }", "Its step must be"),
        (HALF + "rules.morale = { min = 1 }", "needs both of its ends"),
        (HALF + "rules.morale = { min = 1, maxx = 5 }", 'Did you mean "max"'),
        (HALF + "rules.morale = { add = 2 }", "needs both of its ends"),
        (HALF + "rules.morale = [15, 25]", "Write { min = ..., max = ... }"),
        (HALF + "rules.morale = 15", "Write { min = ..., max = ... }"),
        (HALF + "morale = { min = 15, max = 25 }", "Write rules.morale"),
        (HALF + "rules.ring = { min = 0, max = 1 }", "as in [true, false]"),
        (HALF + "rules.ring = []", "This list takes 1 to"),
        (HALF + "cards.Pixy.strength = { min = 0, max = 4 }", 'Did you mean "Pixie"'),
        (HALF + 'cards.Pixie.name = ["Imp"]', "cannot change a name"),
        (HALF + "cards.Pixie.damage = { min = 1, max = 2 }", "is blank"),
        (HALF + "cards.Pixie.strength.add = { min = -99, max = -98 }", "No new value"),
        (HALF, "Nothing is given for tuning to change"),
        (RANGE, 'The key "target" is missing'),
        (RANGE + "target = 1.5", "from 0 to 1"),
        (RANGE + "target = -0.1", "from 0 to 1"),
        (RANGE + "target = nan", "from 0 to 1"),
        (RANGE + "target = 50", "For 50%, write 0.5"),
        (RANGE + "target = [0.4, 0.6]", "one number"),
        (RANGE + 'target = "eqaul"', 'Did you mean "equal"'),
        (RANGE + "target = { elv = 0.5 }", 'Did you mean "elf"'),
        (RANGE + "target = { elf = 2 }", "from 0 to 1"),
        (RANGE + 'target = { "elf+elf" = 0.5 }', "The sweep does not play"),
        (RANGE + 'target = "equal"\n[sweep]\nrace = "elf"', "nothing to make equal"),
        (RANGE + HALF + 'metric = "winrate"', 'Did you mean "win_rate"'),
        (RANGE + 'metric = "close_win_share"\ntarget = 3', "from 0 to 1"),
        (RANGE + 'metric = "mean_length"\ntarget = 8', 'The key "tolerance" is missing'),
        (RANGE + HALF + "tolerance = 0", "from 0.001 to 0.5"),
        (RANGE + HALF + 'policy = "gready"', 'Did you mean "greedy"'),
        (RANGE + HALF + "levels = { easy = 0.7 }", "take the place of target"),
        (RANGE + "levels = {}", "1 to 12 levels"),
        (RANGE + "levels = { easy = 7 }", "tune.levels.easy: This must be a number from 0 to 1"),
        (RANGE + "levels = { baseline = 0.5 }", "a name of its own"),
        (RANGE + 'levels = { easy = { policy = "greedy" } }', 'The key "target" is missing'),
        ("levels.easy = 0.7\ncards.Pixie.count = { min = 0, max = 4 }", "only rules and groups"),
        (RANGE + HALF + "[sweep]\nrules.morale = [10, 20]", "Sweep it or tune it"),
        (
            HALF + "groups.elf.strength = { min = 0, max = 1 }\n[sweep]\ncards.Pixie.strength = 2",
            "Sweep it or tune it",
        ),
        (RANGE + HALF + f"[sweep]\nrules.draw = {list(range(40))}", "sweeps at most 64"),
        (RANGE + HALF + '[train]\npolicy = "random"', "has no weights to train"),
        (RANGE + HALF + "[train]\ngenerations = 0", "train.generations"),
        (RANGE + HALF + '[train]\nweights = ["no such"]', "There is no weight"),
    ],
)
def test_every_command_refuses_a_bad_table(study, text, told):
    with pytest.raises(InputError) as refused:
        read_study(study(f"[tune]\n{text}"))
    assert told in str(refused.value)


def test_tune_needs_its_table_and_writes_nothing_without_it(study, tmp_path):
    with pytest.raises(InputError, match=r"There is no \[tune\] table"):
        balance.tune(study(""), out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


_WORDS = st.sampled_from(
    [
        "min",
        "max",
        "step",
        "add",
        "target",
        "policy",
        "levels",
        "metric",
        "tolerance",
        "rules",
        "cards",
        "groups",
        "morale",
        "ring",
        "coop",
        "orcs_per_round",
        "defended_damage",
        "Pixie",
        "orc",
        "elf",
        "strength",
        "effect",
        "equal",
        "mean_length",
        "weights",
    ]
)
_ANY = st.recursive(
    _WORDS | st.integers(-3, 30) | st.floats() | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_WORDS, inner, max_size=3),
    max_leaves=6,
)
_TABLE = st.dictionaries(_WORDS, _ANY, max_size=3)
_RANGES = _ANY | st.fixed_dictionaries({"min": _ANY, "max": _ANY}, optional={"step": _ANY})


@settings(max_examples=80)
@given(_TABLE, st.dictionaries(_WORDS, _RANGES, max_size=3), _TABLE)
def test_any_table_is_read_or_refused_with_a_place(tune, ranges, train):
    tune = {"rules": ranges, "cards": {"Pixie": ranges}, "groups": {"orc": ranges}, **tune}
    try:
        study_from_mapping({"game": "fantasy-defense", "tune": tune, "train": train})
    except InputError as error:
        assert all(problem.place.startswith(("tune", "train")) for problem in error.problems)
