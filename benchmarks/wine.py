"""Does Windows' Python, under Wine, win the same games as this one, and handle files rightly?

    apt-get install wine wine64 binutils
    python -m benchmarks.wine [--games 2000] [--folder DIR] [--only sweep|tests]

It needs micromamba, for conda-forge's Windows build of Python, and pip's usual access to
packages. `--folder` keeps that set-up for the next run. Wine is not Windows: it runs the same
wheels and system calls, but has no virus scanner, OneDrive or Store. Exits 1 on any difference.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import ROOT, Targets, summary_in, sweep

PYTHON = "3.12"
STUDY = 'game = "fantasy-defense"\nsheet = "카드.csv"\n[sweep]\npolicy = ["greedy"]\n'
FILE_TESTS = (
    "tests/report/output/test_folder.py",
    "tests/play/test_checkpoint.py",
    "tests/inputs/sheet/test_forms.py",
    "tests/inputs/sheet/test_links.py",
    "tests/test_run_script.py",
)


class Windows:
    def __init__(self, folder: Path) -> None:
        self.home = folder / "python"
        self.system = folder / "wine" / "drive_c" / "windows" / "system32"
        self.site = self.home / "Lib" / "site-packages"
        kept = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        self.environment = kept | {
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            # Wine's own C library lacks functions that NumPy calls. Python brings Microsoft's.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winedbg.exe=",
            "BALANCE_CACHE": seen_from_wine(folder / "cache"),
            "LC_ALL": "C.UTF-8",
        }

    def set_up(self) -> None:
        if not (self.home / "python.exe").exists():
            create = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(self.home)]
            wanted = ["--platform", "win-64", "--channel", "conda-forge", f"python={PYTHON}"]
            subprocess.run(
                create + wanted, check=True, env=os.environ | {"CONDA_OVERRIDE_WIN": "10"}
            )
        # Wine cannot answer its queries, and `platform` does without it.
        (self.home / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)
        subprocess.run(["winecfg", "-v", "win10"], check=True, env=self.environment)
        self._add_random_numbers()
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--no-compile"]
        install += ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:"]
        install += ["--target", str(self.site), "--constraint", str(ROOT / "constraints.txt")]
        # pip goes by this system's markers, so what only Windows needs is named here.
        further = ["colorama", "tzdata", "pytest", "hypothesis", "openpyxl"]
        with tempfile.TemporaryDirectory() as name:
            leave = shutil.ignore_patterns(".*", "__pycache__", "build", "reports")
            source = shutil.copytree(ROOT, Path(name, "source"), ignore=leave)
            subprocess.run([*install, str(source), *further], check=True)

    def _add_random_numbers(self) -> None:
        """The workbook reader needs a library of Windows 10 that Wine 8.0 lacks.

        It calls one function there, which is passed on to its older equal.
        """
        if not (library := self.system / "bcryptprimitives.dll").exists():
            exports = library.with_suffix(".def")
            exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n", "ascii")
            link = ["ld", "-m", "i386pep", "--shared", "--entry", "0", "-o", library, exports]
            subprocess.run(list(map(str, link)), check=True)

    def python(self, *arguments: str, folder: Path) -> str:
        """What it printed, or nothing if it failed. A crash under Wine can still exit 0.

        It runs on pipes, since Python under Wine cannot start on every kind of stream.
        """
        done = subprocess.run(
            ["wine", str(self.home / "python.exe"), *arguments],
            cwd=folder,
            env=self.environment,
            input=b"",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        print(said := done.stdout.decode(errors="replace"), flush=True)
        return "" if done.returncode else said


def seen_from_wine(path: Path) -> str:
    return "Z:" + str(path.absolute()).replace("/", "\\")


def compare_sweeps(windows: Windows, games: int, targets: Targets) -> None:
    with tempfile.TemporaryDirectory(prefix="보드 게임 ") as name:
        folder, options = Path(name), ("--games", str(games), "--threads", "1")
        shutil.copy(ROOT / "sims" / "fantasy_defense" / "stand_in.csv", folder / "카드.csv")
        (folder / "study.toml").write_text(STUDY, encoding="utf-8")
        command = "-m", "balance", "sweep", "study.toml", "--out", "보고서", *options
        ended = "report.html" in windows.python(*command, folder=folder)
        targets.check("A sweep in a folder with a Korean name ended well", ended)
        if ended:
            both = summary_in(folder / "보고서"), sweep(folder / "study.toml", *options)[1]
            there, here = ([cell["wins"] for cell in summary["cells"]] for summary in both)
            targets.check(f"Wins in {games:,} games: {there} there, {here} here", there == here)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--only", choices=("sweep", "tests"))
    options, targets = parser.parse_args(), Targets()
    with tempfile.TemporaryDirectory() as spare:
        windows = Windows((options.folder or Path(spare)).absolute())
        windows.set_up()
        if options.only != "tests":
            compare_sweeps(windows, options.games, targets)
        if options.only != "sweep":
            tests = "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider", *FILE_TESTS
            passed = re.search(r"(?m)^(\d+) passed", windows.python(*tests, folder=ROOT))
            targets.check(f"{passed[1] if passed else 'The'} tests of files passed", bool(passed))
    return targets.exit_code


if __name__ == "__main__":
    sys.exit(main())
