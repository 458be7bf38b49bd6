"""Makes the committed example report, and the README's chart, anew.

    python -m benchmarks.example

It plays the headline study in full, into a new folder, so the page has no history.
"""

import os
import re
import shutil
import tempfile
from pathlib import Path

import balance
from benchmarks.measure import HEADLINE, ROOT

EXAMPLE = ROOT / "reports" / "example"
KEPT = "report.html", "charts/win-rates.png"


def main() -> None:
    os.chdir(ROOT)  # The page's replay commands then name the study as the README does.
    with tempfile.TemporaryDirectory() as out:
        result = balance.sweep(HEADLINE.relative_to(ROOT).as_posix(), out=out)
        for name in KEPT:
            shutil.copyfile(Path(out, name), EXAMPLE / name)
    page = EXAMPLE / KEPT[0]  # Its commands must not point at a folder that is gone.
    page.write_bytes(re.sub(rb" --report .*?(?= --seed )", b"", page.read_bytes()))
    baseline = result.cells[result.cells.variant == "baseline"]
    print(baseline[["race", "policy", "games", "win_rate"]].to_string(index=False))
    print(f"Wrote {' and '.join(KEPT)} in {EXAMPLE}")


if __name__ == "__main__":
    main()
