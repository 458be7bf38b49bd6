"""What every command shares: exit codes, no tracebacks, help, and the promised API."""

import inspect
import json
import os
import shlex
import subprocess
import sys
import webbrowser
from pathlib import Path

import pytest
from click.testing import CliRunner

import balance
from balance.cli import cli
from balance.errors import BalanceError, InputError, Problem
from tests.commands.running import run, write

DOCS = Path(__file__).parents[1] / "docs"
PIG = 'game = "pig"\ngames = 10\n[variants."돼지"]\nrules.goal = 999\n'


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("BALANCE_TRACEBACK", raising=False)


def start(*arguments: str, **environment: str) -> subprocess.Popen:
    command = [sys.executable, "-m", "balance", *arguments]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdout=pipe, stderr=pipe, env=os.environ | environment)


@pytest.mark.parametrize(
    ("failure", "code", "told"),
    [
        (InputError([Problem("a.toml", "line 2", "Wrong.", "Fix it.")]), 2, "a.toml, line 2: Wr"),
        (BalanceError("[red]A \x1b[2Jname"), 1, "[red]A [2Jname"),
        (KeyboardInterrupt(), 130, "same command"),
        (PermissionError(13, "Permission denied", "a.csv"), 1, "a.csv: Permission denied."),
        (MemoryError(), 1, "out of memory"),
        (ZeroDivisionError("oh"), 1, "BALANCE_TRACEBACK"),
    ],
)
def test_every_failure_is_a_message_and_an_exit_code(monkeypatch, failure, code, told):
    def fail(*arguments, **options):
        raise failure

    monkeypatch.setattr("balance.commands.sweep.read_study", fail)
    result = run("sweep", "a.toml", code=code)
    assert (told in result.stderr, result.stdout) == (True, "")


def test_a_console_without_hangul_gets_every_result():
    write("pig.toml", PIG)
    text, data = (
        start("replay", "pig.toml", "--cell", "1", *option, PYTHONIOENCODING="ascii")
        for option in ([], ["--json"])
    )
    assert rb"\ub3fc\uc9c0" in text.communicate()[0]
    assert json.loads(data.communicate()[0])["variant"] == "돼지"
    assert (text.returncode, data.returncode) == (0, 0)


@pytest.mark.parametrize("command", ["list", "--help"])
def test_a_closed_pipe_gives_no_traceback(command):
    with start(command) as process:
        process.stdout.close()
        errors = process.stderr.read()
    assert b"Traceback" not in errors
    assert b"Exception" not in errors
    assert process.returncode in (0, 1)


@pytest.mark.parametrize("command", ["list", "--help"])
def test_output_that_cannot_be_written_exits_1_with_one_line(command):
    with write("read-only.txt", "").open("rb") as output:
        arguments = [sys.executable, "-m", "balance", command]
        done = subprocess.run(arguments, stdout=output, stderr=subprocess.PIPE)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)


def test_open_shows_the_report_and_a_missing_browser_is_no_failure(monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    result = run("sweep", write("pig.toml", PIG), "--open")
    assert opened == [Path("reports/pig/report.html").resolve().as_uri()]
    assert "No browser" in result.stderr


def test_version():
    assert run("--version").stdout == f"balance {balance.__version__}\n"


@pytest.mark.parametrize("name", [name for name in cli.commands if name != "completion"])
def test_help_has_examples_that_parse(name):
    lines = run(name, "--help").stdout.partition("Examples:")[2].strip().splitlines()
    assert lines
    for line in lines:
        program, command, *arguments = shlex.split(line)
        assert (program, command) == ("balance", name)
        cli.commands[name].make_context(name, arguments)


def test_every_option_is_in_the_manual():
    manual = (DOCS / "commands.md").read_text(encoding="utf-8")
    words = [f"balance {name}" for name in cli.commands]
    words += [p.opts[0] for c in cli.commands.values() for p in c.params if p.opts[0][0] == "-"]
    assert [word for word in words if f"`{word}" not in manual] == []


def test_shells_complete_commands_and_games():
    assert "_BALANCE_COMPLETE" in run("completion", "zsh").stdout
    for typed, expected in (("balance sw", "sweep"), ("balance list fan", "fantasy-defense")):
        asked = {"COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
        asked["_BALANCE_COMPLETE"] = "bash_complete"
        assert (
            CliRunner().invoke(cli, prog_name="balance", env=asked).stdout == f"plain,{expected}\n"
        )


def test_each_command_is_a_documented_function_with_keyword_options():
    manual = (DOCS / "python-api.md").read_text(encoding="utf-8")
    functions = {name for name in balance.__all__ if name.islower()}
    assert functions == {*cli.commands, "list_games"} - {"list", "completion"}
    for name in balance.__all__:
        assert getattr(balance, name).__doc__
        assert f"`{name}" in manual
    for name in functions - {"list_games", "serve"}:  # Their one argument may be left out.
        for each in inspect.signature(getattr(balance, name)).parameters.values():
            assert (each.kind is each.KEYWORD_ONLY) == (each.default is not each.empty)
    assert not hasattr(balance, "swep")
