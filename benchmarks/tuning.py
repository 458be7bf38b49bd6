"""Does `balance tune` close a real gap between the races in good time, and refuse the impossible?

    python -m benchmarks.tuning [--quick]

Each step runs the command as a designer would, with `greedy`.
Exits 1 if a target is missed. `--quick` plays
fewer games in the checks and leaves out the headline study, and with it the limit on time.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

CONFIGS = Path(__file__).parents[1] / "configs"
LEAST_GAP, MOST_GAP = 0.10, 0.02
MOST_TIME = 5
"""As a multiple of the headline study's."""
NEW_SEED = 987_654_321
IMPOSSIBLE = {"target": 0.99, "rules": {"draw": {"min": 3, "max": 5}}}


class Run(NamedTuple):
    code: int
    seconds: float
    out: Path

    @property
    def summary(self) -> dict[str, Any]:
        return json.loads((self.out / "summary.json").read_bytes())

    @property
    def rates(self) -> dict[str, float]:
        return {cell["settings"]["race"]: cell["win_rate"] for cell in self.summary["cells"]}

    @property
    def gap(self) -> float:
        return max(self.rates.values()) - min(self.rates.values())


def balance(folder: Path, *arguments: object, may_fail: bool = False) -> Run:
    """Into a new folder each time, so that no checkpoint shortens a run."""
    out = Path(tempfile.mkdtemp(dir=folder))
    command = [sys.executable, "-m", "balance", *map(str, arguments), "--out", str(out), "--quiet"]
    started = time.perf_counter()
    code = subprocess.run(command, stdout=subprocess.DEVNULL, check=not may_fail).returncode
    return Run(code, time.perf_counter() - started, out)


def written(study: dict[str, Any], path: Path) -> Path:
    path.write_text(tomlkit.dumps(study), encoding="utf-8")
    return path


def with_a_gap(study: dict[str, Any], folder: Path, games: int) -> tuple[Path, Run]:
    """If the stand-in races are too close, weaken the one behind until they are not."""
    path = written(study, folder / "gap.toml")
    run = balance(folder, "sweep", path, "--games", games)
    behind = min(run.rates, key=run.rates.__getitem__)
    for card in {"human": ("Spearman", "Knight"), "elf": ("Archer", "Ranger")}[behind] * 3:
        if run.gap >= LEAST_GAP:
            break
        change = study.setdefault("cards", {}).setdefault(card, {"strength": {"add": 0}})
        change["strength"]["add"] -= 1
        run = balance(folder, "sweep", written(study, path), "--games", games)
    return path, run


def verdict(met: bool, text: str) -> bool:
    print(f"{'ok    ' if met else 'MISSED'} {text}", flush=True)
    return met


def check(folder: Path, quick: bool) -> bool:
    games = 20_000 if quick else 500_000
    study = tomlkit.parse((CONFIGS / "equal_races.toml").read_text(encoding="utf-8")).unwrap()
    study["games"], study["sweep"]["policy"] = 100_000, "greedy"
    study["tune"]["tolerance"] = MOST_GAP
    path, before = with_a_gap(study, folder, games)
    planted = f", after planting {study['cards']}" if "cards" in study else ""
    met = [verdict(before.gap >= LEAST_GAP, f"The gap is {100 * before.gap:.1f} points{planted}.")]

    tuned = balance(folder, "tune", path, *["--games", games] * quick, may_fail=True)
    if not verdict(tuned.code == 0, f"tune exits {tuned.code} after {tuned.seconds:.0f} s."):
        return False
    print(f"       It played {tuned.summary['timing']['games']:,} games.")
    for way, name in zip(tuned.summary["tune"]["ways"], ("tuned", "way-2", "way-3"), strict=False):
        options = "--games", games, "--seed", NEW_SEED
        gap = balance(folder, "sweep", tuned.out / f"{name}.toml", *options).gap
        told = f"On a new seed, {way['changes']} leaves {100 * gap:.1f} points."
        met.append(verdict(gap <= MOST_GAP, told))

    path = written({**study, "games": 20_000, "tune": IMPOSSIBLE}, folder / "impossible.toml")
    refused = balance(folder, "tune", path, may_fail=True)
    honest = refused.code == 1 and (refused.out / "nearest.toml").exists()
    met.append(verdict(honest, f"A win rate of 99% is refused, in {refused.seconds:.0f} s."))

    if not quick:
        headline = CONFIGS / "elf_vs_orcs.toml"
        balance(folder, "sweep", headline, "--games", 1)  # Compiles every bot.
        ratio = tuned.seconds / balance(folder, "sweep", headline).seconds
        met.append(verdict(ratio <= MOST_TIME, f"tune takes {ratio:.2f} of the headline's time."))
    return all(met)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    with tempfile.TemporaryDirectory() as folder:
        return 0 if check(Path(folder), parser.parse_args().quick) else 1


if __name__ == "__main__":
    sys.exit(main())
