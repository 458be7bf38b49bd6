"""Does the headline study run from a wheel, and from a git URL, outside the checkout?

    python -m benchmarks.install [--games 200]

It installs the last commit into two new environments, so it needs git and pip's usual access
to packages. Each starts with an empty cache. Exits 1 unless both give the same results.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.measure import HEADLINE, ROOT, Targets, answers, summary_in


def run(*command: object, **options: Any) -> None:
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL, **options)


def sweep_from(requirement: object, folder: Path, source: Path, games: int) -> dict[str, Any]:
    """Install into a new environment in `folder`, and play a copy of the study there."""
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    usual = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    outside = {"cwd": folder, "env": usual | {"BALANCE_CACHE": str(folder / "cache")}}
    shutil.copytree(source / "configs", folder / "configs")
    run(sys.executable, "-m", "venv", programs.parent)
    pins = "--constraint", source / "constraints.txt"
    run(programs / "python", "-m", "pip", "install", "--quiet", *pins, requirement, **outside)
    study = Path("configs", HEADLINE.name)
    run(programs / "balance", "sweep", study, "--games", games, "--out", "out", **outside)
    return summary_in(folder / "out")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    games, targets = parser.parse_args().games, Targets()
    with tempfile.TemporaryDirectory() as name:
        folder, source = Path(name), Path(name, "source")
        run("git", "clone", "--quiet", ROOT, source)
        run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", source, cwd=folder)
        ways = {"wheel": next(folder.glob("*.whl")), "git": f"git+{source.as_uri()}"}
        found = {way: sweep_from(each, folder / way, source, games) for way, each in ways.items()}
    for way, summary in found.items():
        played = summary["timing"]["games"]
        targets.check(f"Installed from {way}, it played {played:,} games", played > 0)
    targets.check("Both gave the same results", answers(found["wheel"]) == answers(found["git"]))
    return targets.exit_code


if __name__ == "__main__":
    sys.exit(main())
