import os
import re
import subprocess
import sys
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from balance.commands.list import list_games
from balance.errors import BalanceError, InputError
from balance.games import load_game
from balance.inputs.study.reader import study_from_mapping
from balance.model import Bot, Match
from balance.play.jobs import Job
from balance.play.own.script import read_script
from balance.play.players import check_policy_files, weights_of
from sims.engine import Setup
from sims.estimates import Mean
from tests.play import coins
from tests.play.results import plain, run

SCORE = "def score(view, option, weights):\n"
CHOOSE = "def choose(view, rules, weights, scratch, rng):\n"
HOLD_AT = f"""WEIGHTS = {{"unused": 1, "limit": 20}}

def enough(view, weights):
    return view["turn_total"] >= weights["limit"]

{SCORE}    holds = option["action"] == 0
    return 1 if holds == enough(view, weights) else 0
"""


def mine(source: str, **weights: float) -> Bot:
    return Bot("mine", None, weights, source=source, file="mine.py")


def holding_at(limit: float) -> Bot:
    return Bot("greedy", "greedy", {"hold_at": limit})


def job(bot: Bot) -> Job:
    return Job(Match("pig", Setup(rules={"max_turns": 60}), (bot, holding_at(20))), 500)


def plays_like(bot: Bot, other: Bot) -> bool:
    return plain(run([job(bot)])) == plain(run([job(other)]))


def test_a_score_with_helpers_and_weights_plays_as_the_same_built_in():
    assert plays_like(mine(HOLD_AT), holding_at(20))
    assert plays_like(mine(HOLD_AT, limit=9), holding_at(9))
    assert not plays_like(mine(HOLD_AT, limit=9), holding_at(20))
    assert weights_of(load_game("pig"), mine(HOLD_AT, limit=9)) == {"unused": 1, "limit": 9}


def test_the_first_option_wins_a_tie():
    assert plays_like(mine(f"import math\n{SCORE}    return -math.inf"), holding_at(0))


def test_a_choose_may_allocate_and_remember_but_cannot_change_the_game():
    source = f"""import numpy as np
from pig_game.kit import list_options, memory, option_at
WEIGHTS = {{"limit": 20}}
{CHOOSE}    count = list_options(view, rules, scratch)
    actions = np.array([option_at(view, rules, scratch, i)["action"] for i in range(count)])
    memory(scratch)[3] = view["turn_total"] < weights["limit"]
    view["score"], view["turn_total"], weights["limit"] = 99, 99, 0
    return actions[memory(scratch)[3]]
"""
    assert plays_like(mine(source), holding_at(20))


FAULTY = f"""import math
WEIGHTS = {{"slip": 0}}
{SCORE}    slip = int(weights["slip"])
    if slip == 1:
        return math.nan
    if slip == 2:
        return (1, 2)[slip]
    if slip == 3:
        return 1 / (slip - 3)
    if slip == 4:
        raise ValueError(f"slip {{slip}}")
    if slip == 5:
        return ARRAY[slip]
import numpy
ARRAY = numpy.ones(2)
"""


@pytest.mark.parametrize(
    ("slip", "reason"),
    list(enumerate(["`return`", "NaN", "out of range", "by zero", "slip 4", "out of bounds"])),
)
def test_a_failure_names_the_policy_and_the_game(slip, reason):
    with pytest.raises(
        BalanceError, match=rf'"mine" \(mine.py\) failed in game 0: .*{reason}'
    ) as e:
        run([job(mine(FAULTY, slip=slip))])
    assert e.value.exit_code == 1


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("", "mine.py: It has no function named score or choose."),
        (f"{SCORE}return 1", "line 2: Python cannot read this: expected an indented block"),
        ("\0", "Python cannot read this"),
        ("\nimport no_such_thing", "line 2: This failed with ModuleNotFoundError"),
        ("raise SystemExit(3)", "line 1: This failed with SystemExit"),
        ("def score(view): pass", "line 1: score must take 3 arguments."),
        (f"{SCORE} pass\n{CHOOSE} pass", "line 3: It has both score and choose."),
        ("\nWEIGHTS = [1]", "line 2: WEIGHTS must give a number for each name."),
        ("WEIGHTS = {'a': '1'}", "line 1: 'a': '1' is not a name with a number."),
        ("WEIGHTS = {'a': 10**400}", "is not a name with a number."),
        ("WEIGHTS = {str(n): n for n in range(129)}", "129 weights, and the limit is 128"),
        (f"{CHOOSE} rules['goal'] -= 1", "line 2: A policy cannot change `rules`."),
        ("import random", "line 1: `random` ignores the study's seed"),
        (f"import numpy\n{SCORE} return numpy.random.rand()", "line 3: `random` ignores"),
        (f"{SCORE} return option['bankd']", 'line 2: There is no "bankd". Did you mean "banked"?'),
        (f"{SCORE} return option.bankd", 'line 2: There is no "bankd".'),
        (f"{SCORE} return weights['a']", 'line 2: There is no "a". Declare it'),
        (f"WEIGHTS = {{'a': 1}}\n{SCORE} return WEIGHTS['a']", "line 3: WEIGHTS only declares"),
        (f"{SCORE} x = 1\n return y", "line 3: `y` is not defined."),
        (f"def f(x):\n return x + 'a'\n{SCORE} return f(1)", "line 2: `return x + 'a'` cannot"),
        (f"def f(x):\n return f(x)\n{SCORE} return f(1)", "line 2: A function cannot call itself."),
        (f"def f(x):\n return x\n{SCORE} return f(1, 2)", "line 4: This call does not fit"),
        (f"\n{SCORE} pass", "line 2: score must return a number, and returns nothing."),
        (f"{SCORE} return 'a'", "line 1: score must return a number."),
        (f"{CHOOSE} return 0.5", "line 1: choose must return an action."),
        (f"T = [1]\n{SCORE} return T[0]", "line 3: `T` cannot be compiled. Outside its functions"),
        (f"T = {{1: 2}}\n{SCORE} return T[1]", "line 3: `T` cannot be compiled. Outside its"),
        (f"{SCORE} return open('a')", "line 2: `open` cannot be compiled. A policy's functions"),
        (f"{SCORE} import math", "line 2: A function cannot import."),
        (f"{SCORE} global n\n n = 1", "line 3: A function cannot change a global."),
        (f"{SCORE} return 1 if view['score'] else 'a'", "line 2: This gives different"),
        (f"{SCORE} x = []\n return 1", "line 2: `x` is never given an item."),
        (f"import json\n{SCORE} return json.loads('1')", "line 3: `.loads` cannot be compiled"),
    ],
)
def test_a_faulty_file_is_bad_input_with_its_line_and_a_hint(source, expected, tmp_path):
    with pytest.raises(InputError) as caught:
        run([job(mine(source))], checkpoint=tmp_path / "out")
    assert expected in str(caught.value)
    assert str(caught.value).startswith("mine.py")
    assert not (tmp_path / "out").exists()


def test_a_weight_that_the_file_does_not_declare_is_refused():
    with pytest.raises(InputError, match=r'weight "limt", which is not in WEIGHTS. Did you mean'):
        check_policy_files(load_game("pig"), [mine(HOLD_AT, limt=1)])


def test_a_game_without_a_kit_refuses_a_file():
    with pytest.raises(InputError, match="Coins takes no policy files"):
        run([Job(coins.match(bot=mine(HOLD_AT)), 1)])


def test_an_edit_takes_effect_despite_a_checkpoint(tmp_path):
    run([job(mine(HOLD_AT))], checkpoint=tmp_path)
    assert run([job(replace(mine(HOLD_AT), file="moved.py"))], checkpoint=tmp_path).games == 0
    edited = run([job(mine(HOLD_AT.replace(">=", ">")))], checkpoint=tmp_path)
    assert plain(edited) == plain(run([job(holding_at(21))]))


def test_a_constant_read_from_elsewhere_is_never_stale(monkeypatch):
    source = f"import os\nLIMIT = int(os.environ['LIMIT'])\n{SCORE} return LIMIT"
    prints = set()
    for limit in "12":
        monkeypatch.setenv("LIMIT", limit)
        prints.add(read_script.__wrapped__(source).fingerprint)
    assert len(prints) == 2


def test_compiling_is_announced_and_happens_once(tmp_path):
    code = (
        "from balance.play.players import *; import sys;"
        "check_policy_files(load_game('pig'), [Bot('mine', source=sys.argv[1], file='mine.py')])"
    )
    environment = {**os.environ, "BALANCE_CACHE": str(tmp_path)}
    said = [
        subprocess.run(
            [sys.executable, "-c", code, HOLD_AT], env=environment, capture_output=True, check=True
        ).stderr.splitlines()
        for _ in range(2)
    ]
    (game, policy), again = said
    assert game.startswith(b"Compiling the game")
    assert (policy, again) == (b"Compiling mine.py, once for each edit.", [])


def test_the_manuals_example_plays_and_its_features_are_listed(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "own-policy.md").read_text("utf-8")
    source, study = re.findall(r"```python\n(.*?)```\s+```toml\n(.*?)```", page, re.DOTALL)[0]
    (tmp_path / "mine.py").write_text(source, encoding="utf-8")
    cells = study_from_mapping(tomllib.loads(study), tmp_path).cells
    match = next(cell.match for cell in cells if cell.settings["policy"] == "mine")
    aimless = replace(match, bots=(Bot("random", "random"),))
    own, other = run([Job(match, 500), Job(aimless, 500)]).totals
    assert (
        Mean.of_histogram(own.tally["length"]).value
        > Mean.of_histogram(other.tally["length"]).value
    )
    listed = set(list_games(match.game).tables["features"]["name"])
    assert set(re.findall(r'option\["(\w+)"\]', source)) <= listed
