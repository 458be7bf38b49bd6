"""A game file through the commands: what `check` finds, and what notices an edit."""

import json
import pickle
import re
import shlex
import subprocess
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import balance
from balance.cli import cli
from balance.commands import trial_games
from balance.errors import BalanceError, InputError
from balance.inputs.study.reader import read_study
from balance.play.jobs import Job
from balance.play.learning.lessons import assign
from balance.play.players import code_version, match_keys
from tests.tabletop import games

AT_RANDOM = 'games = 300\n[sweep]\npolicy = "random"'
END_TURN = 'yield Move("end turn")'


@pytest.fixture(autouse=True)
def fewer_trial_games(monkeypatch):
    monkeypatch.setattr(trial_games, "GAMES", 20)


def test_the_template_is_short_and_valid_and_check_loads_no_compiler(mine):
    assert len(mine.game.read_text("utf-8").splitlines()) <= 150
    program = (
        "import sys, balance; from balance.commands import trial_games; trial_games.GAMES = 5\n"
        "print(len(balance.check(sys.argv[1]).cards), 'numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program, mine.study]).split() == [
        b"7",
        b"False",
    ]


def test_init_can_write_a_workbook(tmp_path):
    started = balance.init(tmp_path, game="new", xlsx=True)
    assert len(balance.check(started.study).cards) == 7
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "cards.xlsx",
        "game.py",
        "study.toml",
    ]


@pytest.mark.parametrize(
    "study", sorted(games.EXAMPLES.glob("*/game.py")), ids=lambda p: p.parent.name
)
def test_each_example_passes_the_check(study):
    assert balance.check(study.with_name("study.toml")).warnings == ()


@pytest.mark.parametrize(
    ("old", "new", "words", "at"),
    [
        (END_TURN, "pass", "no legal move", "def moves"),
        (
            "if min(game.life) <= 0 or game.out_of_time",
            "if False",
            "does not end",
            "def result",
        ),
        ("PLAYERS = 2", "PLAYERS = 2\nLUCK = __import__('random').randint(1, 6)", "seed", "LUCK"),
        (
            "def use(game, seat, card):",
            "USED = [0]\ndef setup(game, usual=setup): USED[0] = 0; usual(game)\n"
            "def use(game, seat, card):\n    USED[0] += 1\n    if USED[0] > 9:\n        return",
            "went another way",
            "USED[0] > 9",
        ),
        (
            "game.deck[seat].shuffle()",
            "__import__('random').shuffle(game.deck[0])",
            "pile.shuffle()",
            "random",
        ),
        (
            "return game.life",
            "return dict(enumerate(game.life))",
            "everyone's scores",
            "def result",
        ),
        (
            END_TURN,
            f"if 'Jab' in str(game.hand[1]): {END_TURN}\n    {END_TURN}",
            "cannot see",
            "'Jab' in",
        ),
        ("game.hand[seat].append(deck.pop())", "deck.pop()", "vanishes", "deck.pop()"),
        ("game.roll(6)", '__import__("random").randint(1, 10**6)', "went another way", "randint"),
        (
            END_TURN,
            f"if game.deck[0] and game.deck[0][0].cost > 2: {END_TURN}\n    {END_TURN}",
            "cannot see",
            "[0][0]",
        ),
        (END_TURN, f"game.turns += 1\n    {END_TURN}", "only list the moves", "def moves"),
        ("game.turns += 1", "game.turn += 1", "Did you mean turns?", "game.turn +="),
        ("game.turns += 1", "game.turns[seat] += 1", 'Number(per="player")', "turns[seat]"),
        ("if deck:", "if game.played[seat].pop():", "played is empty", "played[seat].pop"),
        ("game.turns += 1", "game.turns += 1 / 2", "divide with //", "1 / 2"),
        (
            "if not deck:",
            "while True:\n            pass\n        if not deck:",
            "never ends",
            "while True",
        ),
    ],
)
def test_check_gives_the_file_the_line_and_a_game_to_replay(mine, old, new, words, at):
    mine.edit(old, new)
    with pytest.raises(InputError, match=re.escape(words)) as error:
        balance.check(mine.ask("[rules]\nmax_moves = 200"))
    (problem,) = error.value.problems
    assert problem.file == str(mine.game)
    assert at in mine.game.read_text("utf-8").split("\n")[int(problem.place.split()[1]) - 1]
    assert re.search(r"To see the game: balance replay .* --game \d+$", problem.message)


def test_a_game_that_only_sometimes_does_not_end_is_a_mistake(mine):
    mine.edit(
        "    game.energy[1] = game.rules.second_player_energy", "    game.stuck = game.roll(5)"
    )
    mine.edit("    seat = Number()", "    stuck = Number()\n    seat = Number()")
    mine.edit(
        "    if min(game.life)",
        "    if game.stuck == 1:\n        return None\n    if min(game.life)",
    )
    with pytest.raises(InputError, match="does not end") as error:
        balance.check(mine.ask("[rules]\nmax_moves = 500\nlife = 5"))
    assert "stopped unfinished" in replayed(error).output


@pytest.mark.parametrize(
    ("new", "warning"),
    [
        ('move.name == "paly"', 'No move or card is named "paly". Did you mean "play"?'),
        ('move.name == "play" and move.card.name != "jab"', 'Did you mean "Jab"?'),
        ('move.name == "play" or game.phase in ("rest", "sleep")', '`phase` is never "sleep".'),
        ('move.name == "play" and move.card.name != "Not in this sheet"', None),
    ],
)
def test_text_that_can_never_match_is_warned_of(mine, new, warning):
    mine.edit("import Column,", "import Choice, Column,")
    mine.edit("    seat = Number()", '    phase = Choice("fight", "rest")\n    seat = Number()')
    line = mine.edit('move.name == "play"', new)
    warnings = read_study(mine.study).warnings
    assert [f"line {line}: " in each and warning in each for each in warnings] == [True] * bool(
        warning
    )


def test_a_few_long_games_are_told_with_one_to_replay(mine):
    engine = games.loaded(games.TEMPLATE).engine()
    longest = max(len(engine.replay([games.RANDOM], 1, at).actions) for at in range(20))
    run = CliRunner().invoke(cli, ["check", str(mine.ask(f"[rules]\nmax_moves = {longest - 1}"))])
    assert run.exit_code == 0
    assert "To see an unfinished game: balance replay" in run.output


def test_check_tells_of_numbers_that_give_hidden_cards_away(mine):
    mine.edit("    cost = Column(", "    left = Number()\n    cost = Column(")
    assert balance.check(mine.study)._trial.notes == ()
    mine.edit(
        "game.deck[seat].shuffle()",
        "game.deck[seat].shuffle()\n        for card in game.deck[seat]: card.left = card.cost",
    )
    assert "in `deck` differ in `left`" in balance.check(mine.study)._trial.notes[0]


def replayed(error):
    command = shlex.split(str(error.value).rpartition("To see the game: balance ")[2])
    return CliRunner().invoke(cli, command)


def test_the_replay_that_check_names_shows_the_mistake_and_what_was_printed(mine):
    mine.edit(
        "hit(game, 1 - seat, damage)",
        "print('hit for', [damage][:1]); [].pop() if damage > 8 else {}",
    )
    study = mine.ask("[sweep]\npolicy = ['novice', 'skilled']\nrules.life = [1, 30]")
    with pytest.raises(InputError) as error:
        balance.check(study)
    run = replayed(error)
    assert run.exit_code == 1
    assert "printed: hit for [9]" in run.output
    assert "IndexError: pop from empty list" in run.output


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("FORMAT = 1", "FORMAT = 2", "newer balance"),
        ("PLAYERS = 2", "PLAYERS = 7", "from 1 to 6"),
        ("def turn(game):", "def turn(game)", "Python cannot read"),
        ("def play(game, move):", "def play(game):", "def play(game, move)"),
        ('seen_by="owner"', 'seen_by="me"', '"all", "owner" or "nobody"'),
        ('starts_with="copies"', 'starts_with="count"', "There are: copies, cost"),
        ("turns = Number()", "turns = Numbr()", "NameError"),
        ("turns = Number()", "turns = 0", "Make it a Number(...)"),
        ("PLAYERS = 2", "from my_helpers import PLAYERS", "Keep the whole game in this one file"),
        ("PLAYERS = 2", "from . import helpers", "Keep the whole game in this one file"),
        ("def play(game, move):", "def play(game, move):\n    yield", "would never run it"),
    ],
)
def test_a_wrong_declaration_names_its_line(mine, old, new, words):
    line = mine.edit(old, new)
    with pytest.raises(InputError, match=rf"game.py, line {line}: .*{re.escape(words)}"):
        read_study(mine.study)


@pytest.mark.parametrize(
    ("policy", "where"), [("random", "To see it: balance replay"), ("skilled", "were learning")]
)
def test_an_error_in_a_sweep_names_its_line(mine, policy, where):
    line = mine.edit("game.life[seat] -= damage - stopped", "[0][damage // 9]")
    study = mine.ask(f'games = 100\n[sweep]\npolicy = "{policy}"')
    with pytest.raises(BalanceError, match=rf"(?s)game.py, line {line}: IndexError.*{where}"):
        balance.sweep(study, out=mine.path / "out", threads=1, quiet=True)


def test_a_helper_beside_the_file_is_refused_even_where_python_finds_it(mine, monkeypatch):
    (mine.path / "my_numbers.py").write_text("LIFE = 5", "utf-8")
    monkeypatch.syspath_prepend(mine.path)
    mine.edit("PLAYERS = 2", "import itertools, numpy, my_numbers\nPLAYERS = 2")
    with pytest.raises(InputError, match="`my_numbers` is neither"):
        read_study(mine.study)


def test_a_team_can_share_a_large_score(mine):
    mine.edit("PLAYERS = 2", "PLAYERS, TEAM = 2, True")
    mine.edit("    seat = Number()", "    score = Number()\n    seat = Number()")
    mine.edit("return game.life", "return ('lost', 'won')[game.seat]")
    mine.edit(
        "    start_turn(game, 0)", "    start_turn(game, 0)\n    game.score = game.roll(2) * 10**8"
    )
    game = games.Loaded(mine.path, rules={"life": 1})
    tally = game.engine().play([games.RANDOM], 1, 0, 100).tally
    (metric,) = game.game.metrics
    score = metric.measure(SimpleNamespace(tally=tally, games=100, noise=0))
    low, high = score.interval
    assert (score.value, high - low) == pytest.approx((1.5e8, 2e7), rel=0.1)


def test_an_edit_changes_every_key_and_a_worker_gets_the_file(mine):
    def keys():
        match = read_study(mine.ask("")).cells[0].match
        return match, [*match_keys([match]), assign([Job(match, 1)], 1)[1][0].key]

    _, before = keys()
    mine.edit("Rule(20,", "Rule(21,")
    match, after = keys()
    assert not set(before) & set(after)
    mine.game.unlink()
    worker = (
        "import pickle, sys; from balance.play.players import code_version\n"
        "print(code_version(pickle.load(sys.stdin.buffer)))"
    )
    answer = subprocess.check_output([sys.executable, "-c", worker], input=pickle.dumps(match))
    assert answer.decode().strip() == code_version(match)


def test_a_sweep_reports_seats_and_impact_and_sees_an_edit(mine):
    def summary():
        balance.sweep(study, out=mine.path / "out", threads=1, quiet=True)
        return json.loads((mine.path / "out" / "summary.json").read_text("utf-8"))

    study = mine.ask(f'{AT_RANDOM}\n[impact]\nchanges = ["blank"]\ncards = ["Lunge"]')
    first = summary()
    page = (mine.path / "out" / "report.html").read_text("utf-8")
    assert "Wins by seat" in page
    assert "stand-in" not in page
    assert [each["card"] for each in first["impact"]] == ["Lunge"]
    mine.edit("Rule(20,", "Rule(5,")
    assert summary()["cells"][0]["metrics"] != first["cells"][0]["metrics"]


def test_a_game_file_or_its_sheet_alone_points_to_the_right_command(mine):
    told = CliRunner().invoke(cli, ["check", str(mine.game)]).output
    assert f"Try {mine.study} in its place" in told and len(told.splitlines()) == 1
    told = CliRunner().invoke(cli, ["check", str(mine.path / "cards.csv")]).output
    assert f"add --game {mine.game}" in told.splitlines()[0]


def test_a_replay_of_a_comparison_learns_from_the_set_ups_that_compare_did(mine, monkeypatch):
    class Stop(Exception):
        pass

    def stop(*arguments):
        jobs = next(each for each in arguments if isinstance(each, Job | list))
        raise Stop((jobs[0] if isinstance(jobs, list) else jobs).lesson.setups)

    monkeypatch.setattr("balance.play.runner.Runner.run", stop)
    monkeypatch.setattr("balance.commands.replay.seated", stop)
    old, new = mine.path / "cards.csv", mine.path / "new.csv"
    new.write_text(old.read_text("utf-8").replace("Jab,4,1,2", "Jab,4,1,5"), "utf-8")
    with pytest.raises(Stop) as compared:
        balance.compare(old, new, game=str(mine.game), out=mine.path / "out", quiet=True)
    with pytest.raises(Stop) as replayed:
        balance.replay(old, against=new, game_name=str(mine.game))
    assert len(compared.value.args[0]) == 4  # Each sheet, with and without Jab's ability.
    assert replayed.value.args == compared.value.args


def test_compare_and_list_take_a_game_file(mine):
    new = mine.path / "new.csv"
    new.write_text(
        (mine.path / "cards.csv").read_text("utf-8").replace("Jab,4,1,2", "Jab,4,1,5"), "utf-8"
    )
    options = {"policy": "random", "games": 200, "threads": 1, "quiet": True}
    result = balance.compare(
        new.with_name("cards.csv"), new, game=str(mine.game), out=mine.path / "out", **options
    )
    start, page = result._told.opening, result.report.read_text("utf-8")
    assert start.answer[0].startswith("Among random players, the new sheet takes the length")
    assert "The ability of Jab is now worth about" in " ".join(start.answer)
    assert start.sure[0] == "Fairly sure."
    assert "Jab ()" not in page and "Win rate with each sheet" not in page
    assert set(result.impact["card"]) == {"Jab"}
    assert set(result.impact["variant"]) == {"baseline", "new sheet"}
    assert "second_player_energy" in CliRunner().invoke(cli, ["list", str(mine.game)]).output
