"""The docs' links lead somewhere, the files that they name exist, and their lists are whole."""

import re
from pathlib import Path

import pytest

from sims.fantasy_defense.rules.actions import VERBS
from sims.fantasy_defense.sheet.columns import COLUMNS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda p: p.relative_to(ROOT).as_posix())


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", each).lower().replace(" ", "-") for each in headings}


def links(page):
    """Each relative link, as a path and an anchor."""
    for target in re.findall(r"\]\(([^)\s:]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


@every_page
def test_relative_links_resolve(page):
    assert [
        (path, anchor)
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ] == []


@every_page
def test_the_source_files_that_a_page_names_exist(page):
    """A path may start at the root, in `balance/` or in a game's folder."""
    starts = [ROOT, ROOT / "balance", *(ROOT / "sims").iterdir()]
    paths = re.findall(r"`((?:\w+/)+\w+\.(?:py|lark)|(?:sims|balance|tests)/[\w/]*)`", prose(page))
    paths += [f"benchmarks/{name}.py" for name in re.findall(r"-m benchmarks\.(\w+)", prose(page))]
    assert [path for path in paths if not any((start / path).exists() for start in starts)] == []


def test_every_page_is_linked_from_another():
    linked = {path for page in PAGES for path, _ in links(page) if path != page}
    assert [page for page in PAGES[1:] if page.resolve() not in linked] == []


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("sheets.md", [column.name for column in COLUMNS]),
        ("formats.md", VERBS),
        ("contributing/map.md", [f"{p.parent.name}/" for p in ROOT.glob("balance/*/__init__.py")]),
    ],
    ids=["a sheet's columns", "a replay's actions", "the analyzer's rooms"],
)
def test_a_page_leaves_nothing_out(page, names):
    text = prose(ROOT / "docs" / page)
    assert names
    assert [name for name in names if f"`{name}`" not in text] == []
