"""Makes the committed example report, and the README's chart, anew.

    python -m benchmarks.example

It plays the headline study in full, into a new folder, so the page has no history.
"""

import shutil
import tempfile
from contextlib import chdir
from pathlib import Path

import balance
from benchmarks.measure import HEADLINE, ROOT

EXAMPLE = ROOT / "reports" / "example"
KEPT = "report.html", "charts/win-rates.png"


def main() -> None:
    study = HEADLINE.relative_to(ROOT)
    # From a copy, with the usual output folder, the page's commands are those of the README.
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(HEADLINE.parent, study.parent)
        result = balance.sweep(study.as_posix())
        for name in KEPT:
            shutil.copyfile(Path("reports", study.stem, name), EXAMPLE / name)
    baseline = result.cells[result.cells.variant == "baseline"]
    print(baseline[["race", "policy", "games", "win_rate"]].to_string(index=False))
    print(f"Wrote {' and '.join(KEPT)} in {EXAMPLE}")


if __name__ == "__main__":
    main()
