import os
import subprocess
import sys

MODULE = """
import os, pathlib, time
from numba import int64
from sims.kernel import entry

here = pathlib.Path(__file__)
with here.with_suffix(".log").open("a") as log:
    print(os.getpid(), file=log)

@entry(int64(int64))
def double(number):
    return 2 * number

# So that the first module's process does not take the second as well.
for _ in range(600 * WAITS):
    if here.with_name("second.log").exists():
        break
    time.sleep(0.1)
"""
MAIN = """
from balance.play.loading import load, load_together
from balance.play.notices import on_compiling

load_together(["first:double", "second:double"], 2)
with on_compiling(lambda: print("compiled again")):
    print(load("second:double")(21))
"""


def test_another_process_compiles_some_of_the_code_but_only_when_it_is_not_kept(tmp_path):
    for name, waits in (("first", "1"), ("second", "0")):
        (tmp_path / f"{name}.py").write_text(MODULE.replace("WAITS", waits), encoding="utf-8")
    path = os.pathsep.join([str(tmp_path), *sys.path])
    environment = {**os.environ, "PYTHONPATH": path, "BALANCE_CACHE": str(tmp_path / "cache")}

    def importers_of_second():
        run = subprocess.run([sys.executable, "-c", MAIN], env=environment, capture_output=True)
        assert run.stdout.split() == [b"42"], run.stderr
        return len(set((tmp_path / "second.log").read_text("utf-8").split()))

    assert importers_of_second() == 2
    assert importers_of_second() == 2 + 1
