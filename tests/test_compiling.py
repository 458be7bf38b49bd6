"""The cache of compiled code, and the fallbacks for numba's private hooks, on a tiny package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
HELPER = """
from sims.kernel import kernel, outlined

@outlined
def far(number):
    return number + {}

@kernel
def near(number):
    return 2 * far(number)
"""
MAIN = """
from sims.kernel import entry
from tiny.helper import near

@entry("int64(int64)")
def run(number):
    return near(number)
"""


@pytest.fixture
def tiny(tmp_path):
    package = tmp_path / "code" / "tiny"
    package.mkdir(parents=True)
    for name, text in {"__init__": "", "helper": HELPER.format(1), "main": MAIN}.items():
        (package / f"{name}.py").write_text(text, encoding="utf-8")
    return package


def run(package, cache, first="pass"):
    """The answer for 10, whether it was compiled or loaded, and what was said."""
    code = f"{first}; from tiny.main import run; print(run(10), len(run.stats.cache_hits))"
    path = os.pathsep.join([str(package.parent), str(ROOT), os.environ.get("PYTHONPATH", "")])
    done = subprocess.run(
        [sys.executable, "-B", "-c", code],
        env={**os.environ, "PYTHONPATH": path, "BALANCE_CACHE": str(cache)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    answer, hits = map(int, done.stdout.split())
    return answer, "loaded" if hits else "compiled", done.stderr


def test_damaged_code_is_compiled_again_and_sound_code_serves_a_moved_package(tiny, tmp_path):
    cache = tmp_path / "cache"
    assert run(tiny, cache) == (22, "compiled", "")
    (file,) = (path for path in cache.rglob("*") if path.is_file())
    sound = file.read_bytes()
    for damaged in (b"", sound[:900] + bytes([sound[900] ^ 1]) + sound[901:]):
        file.write_bytes(damaged)
        answer, how, said = run(tiny, cache)
        assert (answer, how, said.count("was damaged")) == (22, "compiled", 1)
    assert run(shutil.copytree(tiny, tmp_path / "moved" / "tiny"), cache) == (22, "loaded", "")


@pytest.mark.parametrize("is_writable", [True, False])
def test_an_edit_to_a_helper_is_never_missed(tiny, tmp_path, is_writable):
    if not is_writable:
        (tmp_path / "in the way").touch()
    cache = tmp_path / "in the way" / "cache"
    assert run(tiny, cache)[0] == 22
    (tiny / "helper.py").write_text(HELPER.format(5), encoding="utf-8")
    answer, how, said = run(tiny, cache)
    assert (answer, how, "Cannot keep compiled code" in said) == (30, "compiled", not is_writable)


def test_without_numbas_private_hooks_the_answer_is_the_same(tiny, tmp_path):
    renamed = (
        "from sims.compiling import cache, linking; cache._HOOKS += ('gone',);"
        "linking._HOOKS += ('gone',); linking._Deferred = None"
    )
    assert run(tiny, tmp_path / "cache", renamed) == (22, "compiled", "")
    assert not (tmp_path / "cache").exists()
