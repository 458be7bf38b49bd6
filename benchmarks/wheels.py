"""Do the pinned libraries resolve to wheels on every Python and system that the README names?

    pip install uv
    python -m benchmarks.wheels [--uv PATH]

It installs nothing. It asks uv, since pip judges `python_version` markers by the Python that
runs it. Exits 1 if a set-up does not resolve, or needs a library that is not pinned.
"""

import argparse
import os
import re
import subprocess
import sys

from packaging.utils import canonicalize_name

from benchmarks.measure import ROOT, Targets

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
SYSTEMS = {
    "Windows": "x86_64-pc-windows-msvc",
    "macOS 14 on Apple Silicon": "aarch64-apple-darwin",
    "Linux": "x86_64-manylinux_2_28",
}


def names_in(requirements: str) -> set[str]:
    return set(map(canonicalize_name, re.findall(r"(?m)^([\w.-]+)==", requirements)))


def fault(uv: str, python: str, system: str) -> str:
    command = [uv, "pip", "compile", "pyproject.toml", "--all-extras", "--quiet"]
    command += ["--constraint", "constraints.txt", "--only-binary", ":all:"]
    command += ["--python", sys.executable, "--python-version", python, "--python-platform", system]
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": "14.0"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    loose = names_in(done.stdout) - names_in((ROOT / "constraints.txt").read_text("utf-8"))
    if done.returncode:
        return done.stderr.strip()
    return f"not pinned: {', '.join(sorted(loose))}" if loose else ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--uv", default="uv")
    uv, targets = parser.parse_args().uv, Targets()
    for python in PYTHONS:
        for name, system in SYSTEMS.items():
            found = fault(uv, python, system)
            targets.check(f"Python {python} on {name}: {found or 'all wheels'}", not found)
    return targets.exit_code


if __name__ == "__main__":
    sys.exit(main())
