"""When run.py installs. `.ci/run` and benchmarks/install.py install for real."""

import platform
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]


class Project:
    """A copy of run.py whose commands are recorded, not run."""

    def __init__(self, folder: Path, monkeypatch) -> None:
        for name in ("run.py", "pyproject.toml", "constraints.txt"):
            shutil.copy(ROOT / name, folder)
        monkeypatch.delenv("BALANCE_VENV", raising=False)
        monkeypatch.setattr(subprocess, "run", self._record)
        self.script = runpy.run_path(str(folder / "run.py"))
        self.installed: list[str] = []
        self.made: list[str] = []
        self.failure, self.holds = "", b"pip numba"

    def _record(self, command, **_):
        python, said = self.script["PYTHON"], ""
        if "venv" in command:
            self.made.append("again" if "--clear" in command else "new")
            python.parent.mkdir(parents=True, exist_ok=True)
            python.touch()
            (python.parents[1] / "pyvenv.cfg").write_text(f"home = {ROOT}", encoding="utf-8")
        elif "install" in command:
            assert command[command.index("--only-binary") + 1] == ":all:"
            self.installed.append(command[-1])
            said = self.failure
        elif "-c" in command:
            return subprocess.CompletedProcess(command, 0, self.holds)
        return subprocess.CompletedProcess(command, bool(said), said.encode())


def test_it_installs_once_for_each_extra_and_again_when_requirements_change(tmp_path, monkeypatch):
    project = Project(tmp_path, monkeypatch)
    for extra in ("", "", "dev", "", "dev"):
        project.script["set_up"](extra)
    assert project.installed == [".", ".[dev]"]
    (tmp_path / "constraints.txt").write_text("numba==1", encoding="utf-8")
    project.script["set_up"]("")
    assert project.installed == [".", ".[dev]", "."]


OFFLINE = "WARNING: Retrying (Retry(total=0)) after NewConnectionError\nNo matching distribution"
NO_WHEEL = "ERROR: No matching distribution found for numba"


@pytest.mark.parametrize(
    ("said", "system", "machine", "version", "told"),
    [
        (OFFLINE, "linux", "x86_64", (3, 12), "Check the connection"),
        ("OSError: [Errno 28] No space left", "linux", "x86_64", (3, 12), "disk is full"),
        ("Retrying (...) CERTIFICATE_VERIFY_FAILED", "linux", "x86_64", (3, 12), "certificate was"),
        (NO_WHEEL, "darwin", "x86_64", (3, 12), "for Intel Macs"),
        ("ResolutionImpossible", "darwin", "arm64", (3, 99), "not yet released for this Python"),
        (NO_WHEEL, "linux", "riscv64", (3, 12), "has no release for Python 3.12"),
        ("Something new", "linux", "x86_64", (3, 12), "Something new"),
    ],
)
def test_a_failed_install_names_its_cause(
    tmp_path, monkeypatch, said, system, machine, version, told
):
    project = Project(tmp_path, monkeypatch)
    project.failure = said
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as ending:
        patch.setattr(platform, "machine", lambda: machine)
        patch.setattr(platform, "platform", lambda: system)
        patch.setattr(sys, "platform", system)
        patch.setattr(sys, "version_info", version)
        project.script["set_up"]("")
    assert told in str(ending.value)
    assert ("Check the connection" in str(ending.value)) == (said == OFFLINE)


def test_an_unfinished_environment_is_made_again_and_a_finished_one_is_not(tmp_path, monkeypatch):
    project = Project(tmp_path, monkeypatch)
    project.failure = OFFLINE
    with pytest.raises(SystemExit):
        project.script["set_up"]("")
    project.failure = ""
    project.script["set_up"]("")
    project.script["set_up"]("dev")
    assert project.made == ["new", "again"]


@pytest.mark.parametrize("fault", ["it is empty", "its Python is gone"])
@pytest.mark.parametrize("has_other_files", [False, True])
def test_a_useless_environment_is_emptied_only_if_it_is_nothing_else(
    tmp_path, monkeypatch, fault, has_other_files
):
    project = Project(tmp_path, monkeypatch)
    project.script["set_up"]("")
    venv = project.script["VENV"]
    if fault == "it is empty":
        project.holds = b"pip setuptools"
    else:
        (venv / "pyvenv.cfg").write_text(f"home = {tmp_path / 'gone'}", encoding="utf-8")
    if has_other_files:
        (venv / "cards.xlsx").touch()
    project.script["set_up"]("dev")
    assert project.made == ["new", "new" if has_other_files else "again"]


def test_the_first_line_names_no_python_for_windows_to_look_up():
    assert b"env" not in (ROOT / "run.py").read_bytes().splitlines()[0]


@pytest.mark.parametrize("minor", range(11, 16))
def test_every_requirement_has_one_pin_that_it_allows_on_each_python(minor):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    pins = [p for p in pins if not p.marker or p.marker.evaluate({"python_version": f"3.{minor}"})]
    for text in project["dependencies"] + project["optional-dependencies"]["dev"]:
        wanted = Requirement(text)
        (pin,) = (p for p in pins if canonicalize_name(p.name) == canonicalize_name(wanted.name))
        assert str(pin.specifier).removeprefix("==") in wanted.specifier
