"""When run.py installs. `.ci/run` and benchmarks/install.py install for real."""

import runpy
import shutil
import subprocess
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
        self.offline = False

    def _record(self, command, **_):
        if "venv" in command:
            self.script["PYTHON"].parent.mkdir(parents=True)
            self.script["PYTHON"].touch()
        if "install" in command:
            self.installed.append(command[-1])
        return subprocess.CompletedProcess(command, self.offline and "install" in command)


def test_it_installs_once_for_each_extra_and_again_when_requirements_change(tmp_path, monkeypatch):
    project = Project(tmp_path, monkeypatch)
    for extra in ("", "", "dev", "", "dev"):
        project.script["set_up"](extra)
    assert project.installed == [".", ".[dev]"]
    (tmp_path / "constraints.txt").write_text("numba==1", encoding="utf-8")
    project.script["set_up"]("")
    assert project.installed == [".", ".[dev]", "."]


def test_a_failed_install_is_told_and_tried_again(tmp_path, monkeypatch):
    project = Project(tmp_path, monkeypatch)
    project.offline = True
    with pytest.raises(SystemExit, match="could not be installed"):
        project.script["set_up"]("")
    project.offline = False
    project.script["set_up"]("")
    assert project.installed == [".", "."]


def test_every_requirement_is_pinned_to_a_version_that_it_allows():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    pins = {canonicalize_name(name): version for name, version in pins.items()}
    for text in project["dependencies"] + project["optional-dependencies"]["dev"]:
        requirement = Requirement(text)
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier
