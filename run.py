#!/usr/bin/env python3
"""Sets up the project in .venv when needed, then runs it. It needs nothing but Python.

    python run.py sweep configs/elf_vs_orcs.toml    any `balance` command
    python run.py test [pytest's arguments]         the tests

BALANCE_VENV names another folder for the environment.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = Path(os.environ.get("BALANCE_VENV") or ROOT / ".venv").absolute()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def main(arguments):
    if arguments[:1] == ["test"]:
        set_up("dev")
        os.chdir(ROOT)
        return hand_over("pytest", arguments[1:])
    set_up("cluster" if any(each.startswith("--scheduler") for each in arguments) else "")
    return hand_over("balance", arguments)


def set_up(extra):
    """Install, unless this folder was installed with these requirements and this extra."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    state = hashlib.sha256(wanted + bytes(ROOT)).hexdigest()
    stamps = [VENV / f"installed-{name}.txt" for name in {extra or "core", "core"}]
    if PYTHON.exists() and all(s.exists() and s.read_text("ascii") == state for s in stamps):
        return
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("This needs Python {}.{} or later, from python.org.".format(*OLDEST_PYTHON))
    print(f"Setting up {VENV}. This takes a minute, once.", file=sys.stderr, flush=True)
    no_venv = "Python could not make an environment. On Debian or Ubuntu, install python3-venv."
    if not PYTHON.exists():
        step([sys.executable, "-m", "venv", VENV], no_venv)
    if subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode:
        step([PYTHON, "-m", "ensurepip"], no_venv)
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    step(
        [
            *install,
            "--constraint",
            "constraints.txt",
            "--editable",
            f".[{extra}]" if extra else ".",
        ],
        "The libraries could not be installed. Check the connection and run this again.",
    )
    for stamp in stamps:
        stamp.write_text(state, "ascii")


def step(command, failure):
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit(failure)


def hand_over(module, arguments):
    """Let the command take Ctrl-C and give the exit code. `-P` keeps users' files off its path."""
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    if os.name == "posix":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
