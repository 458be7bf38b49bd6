#!/usr/bin/python3
"""Sets up the project in .venv when needed, then runs it. It needs nothing but Python.

    python run.py sweep configs/elf_vs_orcs.toml    any `balance` command
    python run.py test [pytest's arguments]         the tests

BALANCE_VENV names another folder for the environment.
"""

# With `env` in the first line, Windows' `py` would search PATH and find the Store's stub.

import hashlib
import os
import platform
import re
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = Path(os.environ.get("BALANCE_VENV") or ROOT / ".venv").absolute()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UNFINISHED = VENV / "unfinished.txt"
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 15)
"""Those for which constraints.txt has versions with wheels."""

VENV_ENTRY = re.compile(
    r"(?i)bin|scripts|lib(64)?|include|share|etc|pyvenv\.cfg|\.gitignore|\.ds_store|"
    r"(installed-\w+|unfinished)\.txt"
)
CAUSES = {
    r"No space left|Errno 28|not enough space": "The disk is full. Free about 1 GB",
    r"CERTIFICATE_VERIFY_FAILED|SSLError": (
        "The package server's certificate was not accepted. Check the computer's clock, or ask "
        "whoever runs the network for its certificate and name that file in PIP_CERT"
    ),
    r"Long Path|WinError 206": "A path is too long for Windows. Move this folder nearer to C:\\",
    r"Permission denied|Access is denied|WinError (5|32)\b": (
        "A file could not be written. Close any other run, or name a folder of your own in "
        "BALANCE_VENV"
    ),
    r"ConnectionError|ProxyError|timed out|Retrying \(|name resolution|Connection reset": (
        "The package server could not be reached. Check the connection"
    ),
}


def main(arguments):
    if arguments[:1] == ["test"]:
        set_up("dev")
        os.chdir(ROOT)
        return hand_over("pytest", arguments[1:] or ["--numprocesses=auto", "--dist=worksteal"])
    set_up("cluster" if any(each.startswith("--scheduler") for each in arguments) else "")
    return hand_over("balance", arguments)


def set_up(extra):
    """Install, unless this folder was installed with these requirements and this extra."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    state = hashlib.sha256(wanted + bytes(ROOT)).hexdigest()
    stamps = [VENV / f"installed-{name}.txt" for name in {extra or "core", "core"}]
    if has_python() and all(s.exists() and s.read_bytes() == state.encode() for s in stamps):
        return
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"This needs Python {supported()}, from python.org.")
    print(f"Setting up {VENV}. This takes a minute, once.", file=sys.stderr, flush=True)
    if not is_usable():
        make_environment()
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    wheels = ["--only-binary", ":all:", "--constraint", "constraints.txt"]
    code, said = run(PYTHON, *install, *wheels, "--editable", f".[{extra}]" if extra else ".")
    if code:
        sys.exit(f"{said}\nThe libraries could not be installed. {cause(said)}")
    for stamp in stamps:
        stamp.write_text(state, "ascii")
    UNFINISHED.unlink(missing_ok=True)


def has_python():
    """An environment stops working when the Python that made it is removed."""
    try:
        home = re.search(r"(?m)^home *= *(.+)", (VENV / "pyvenv.cfg").read_text("utf-8"))
    except (OSError, ValueError):
        home = None
    return PYTHON.exists() and (not home or Path(home[1].strip()).exists())


def is_usable():
    """Whether it works and holds something. One left half made may be of the wrong Python."""
    if UNFINISHED.exists() or not has_python():
        return False
    listing = "import importlib.metadata as m; print(*(each.name for each in m.distributions()))"
    code, names = run(PYTHON, "-I", "-c", listing)
    if code or not set(names.split()) - {"pip", "setuptools"}:
        return False
    return "pip" in names.split() or not run(PYTHON, "-m", "ensurepip")[0]


def make_environment():
    """Only a folder that holds an environment and nothing else is ever emptied."""
    try:
        VENV.mkdir(parents=True, exist_ok=True)
        is_ours = all(VENV_ENTRY.fullmatch(entry.name) for entry in VENV.iterdir())
        is_spare = (VENV / "pyvenv.cfg").exists() and Path(sys.prefix).resolve() != VENV.resolve()
        code, said = run(sys.executable, "-m", "venv", *["--clear"] * (is_ours and is_spare), VENV)
        UNFINISHED.write_text("run.py makes this environment again if it finds this.\n", "ascii")
    except OSError as error:
        sys.exit(f"Cannot write to {VENV}: {error.strerror}. Name another folder in BALANCE_VENV.")
    if code:
        hint = " On Debian or Ubuntu, install python3-venv." if "ensurepip" in said else ""
        sys.exit(f"{said}\nPython could not make an environment.{hint}")


def run(*command):
    """The exit code, and all that the command said."""
    try:
        done = subprocess.run(
            list(map(str, command)), cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
    except OSError as error:
        return 1, str(error)
    return done.returncode, done.stdout.decode(errors="replace").strip()


def cause(said):
    """Why pip failed, and what to do."""
    for sign, advice in CAUSES.items():
        if re.search(sign, said):
            return f"{advice}, and run this again."
    if re.search(r"No matching distribution|ResolutionImpossible|conflicting dependencies", said):
        return no_wheels()
    return "The reason is in the lines above."


def no_wheels():
    built_for, version = sysconfig.get_platform(), "{}.{}".format(*sys.version_info)
    if sys.platform == "darwin" and platform.machine() == "x86_64":
        return (
            "This Python is for Intel Macs, for which numba, the compiler that plays the games, is "
            "no longer released. If this Mac has an Apple chip, install Python from python.org, "
            "and run this in a Terminal that does not use Rosetta. Otherwise use another computer."
        )
    if sys.version_info[:2] > NEWEST_PYTHON or sysconfig.get_config_var("Py_GIL_DISABLED"):
        return (
            f"They are not yet released for this Python ({version}). Install the usual build of "
            f"Python {supported()} from python.org, and run this with it."
        )
    if built_for in ("win32", "win-arm64"):
        return 'Install the "64-bit" Python from python.org, and run this with it.'
    return (
        f"One of them, named above, has no release for Python {version} on {platform.platform()}, "
        "or your package server lacks it. They need 64-bit Windows, a recent macOS on an Apple "
        "chip, or a recent 64-bit Linux."
    )


def supported():
    return "{}.{} to {}.{}".format(*OLDEST_PYTHON, *NEWEST_PYTHON)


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
