"""No input gives a traceback: each is read, or refused with a message."""

import io
import os
import zipfile
from contextlib import suppress
from pathlib import Path

import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from balance.errors import InputError
from balance.inputs.problems import Problems
from balance.inputs.study.reader import study_from_mapping
from balance.inputs.toml.document import parse_document
from sims.fantasy_defense.sheet.effect_text import BY_NAME, built_in_words, standard_effect
from sims.keys import Refusal
from tests.inputs.samples import CLEAN, as_text, clean_rows, sheet_of

examples = settings(max_examples=int(os.environ.get("BALANCE_EXAMPLES", 120)))

SAVED = Path(__file__).parent / "saved"
SHEET = sheet_of(CLEAN)
STUDY = """
game = "fantasy-defense"
games = 2_000
precision = 0.01
rules = { morale = 18, coop = { orcs_per_round = [4, 5] }, draw = { add = 1 } }
[cards."War Wolf"]
count = 3
[sweep]
race = ["human", "human+elf"]
policy = ["greedy", "mine"]
rules.hand_limit = [2, 3]
cards.Pixie.strength = [{ add = 1 }, 4]
[variants.hard]
groups.orc.strength = { add = 2 }
cards.Pixie.effect = "slay 18"
[policies.mine]
base = "greedy"
baseline_only = true
[impact]
changes = ["blank"]
pairs = [["Pixie", "Elf Hero"]]
[[playtests]]
race = "human"
wins = 9
games = 30
[report]
target = [0.4, 0.6]
"""
KEYS = """rules cards groups sweep variants policies impact playtests report tune train sheet file
tab columns encoding base weights games seed format add min max coop race policy opponent master
layout pilot spy Pixie Dragon orc elf boss name faction type count strength late_strength effect
mode amount token morale ring orcs_per_round pairs changes target levels all"""
WORDS = [*KEYS.split(), "", ".", "rules.draw", "cards.Pixie", "long-live-the-queen", "\0", "a/b"]
SIGNS = [*"\"'[]{}=,.#+-%\\\n\r\t ;:0“”\xa0\0²٣", '"""', "1e999", "픽시", "TRUE", "9" * 5_000]

words = st.sampled_from(WORDS) | st.text(max_size=6)
values = st.recursive(
    words | st.integers(-2, 20) | st.integers() | st.floats() | st.booleans() | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=2),
    max_leaves=5,
)
splices = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 8), st.sampled_from(SIGNS) | words), max_size=4
)


def spliced(text, edits):
    for where, cut, new in edits:
        start = int(where * len(text))
        text = text[:start] + new + text[start + cut :]
    return text


def survives(read, *arguments):
    try:
        read(*arguments)
    except InputError as error:
        assert error.problems
        assert all(problem.message and "\x1b" not in str(problem) for problem in error.problems)


@examples
@given(st.lists(st.sampled_from([*BY_NAME, *SIGNS, "침입자", " 3"]) | words, max_size=6))
def test_an_effect_is_refused_or_standard(parts):
    with suppress(Refusal):
        standard = standard_effect("".join(parts))
        assert standard_effect(standard) == standard
        assert built_in_words(standard) == built_in_words("".join(parts))
        assert all(name in BY_NAME and 0 <= n <= 999 for name, n in built_in_words(standard) or ())


@examples
@given(st.lists(st.tuples(st.integers(0, 12), st.integers(0, 9), words | st.sampled_from(SIGNS))))
def test_any_cells(edits):
    rows = clean_rows()
    for row, column, text in edits:
        rows[row][column] = text
    survives(sheet_of, as_text(rows))


@examples
@given(splices, st.sampled_from(["utf-8", "utf-16", "cp949", "cp1252"]), st.binary(max_size=6))
def test_any_text_file(edits, encoding, tail):
    survives(sheet_of, spliced(CLEAN, edits).encode(encoding, "replace") + tail)


@examples
@given(st.sampled_from(["merged.xlsx", "merged.ods"]), st.integers(0, 20), splices)
def test_any_damage_to_a_workbook(name, part, edits):
    damaged = io.BytesIO()
    with zipfile.ZipFile(SAVED / name) as whole, zipfile.ZipFile(damaged, "w") as copy:
        names = whole.namelist()
        for member in names:
            content = whole.read(member)
            if member == names[part % len(names)]:
                content = spliced(content.decode("latin-1"), edits).encode("latin-1", "replace")
            copy.writestr(member, content)
    survives(sheet_of, damaged.getvalue())


@examples
@given(splices)
def test_any_study_text(edits):
    def read(text):
        table = parse_document(text, "study.toml", Problems())
        study_from_mapping({**table.data, "sheet": SHEET})

    survives(read, spliced(STUDY, edits))


@examples
@given(st.data(), st.booleans())
def test_any_value_anywhere_in_a_study(data, with_tiles):
    study = {**tomlkit.parse(STUDY).unwrap(), "sheet": SHEET}
    if with_tiles:
        tables = {"sweep": {"layout": {"spy": 2}}, "cards": {"spy": {"amount": 1}}, "impact": {}}
        study = {"game": "long-live-the-queen", **tables}
    table = study
    while isinstance(inner := table.get(key := data.draw(keys_of(table))), dict | list):
        inner = inner[0] if isinstance(inner, list) else inner
        if not isinstance(inner, dict) or data.draw(st.integers(0, 3)) == 3:
            break
        table = inner
    table[key] = data.draw(values)
    survives(study_from_mapping, study)


def keys_of(table):
    return st.sampled_from(list(table)) | words if table else words
