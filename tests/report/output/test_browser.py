"""The page in a real browser."""

import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("Chromium is not on the PATH.")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, full):
    """Fails the test on any console message, script error or request but the page's own."""
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    complaints, requests = [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(full.report.as_uri())
    yield page
    page.close()
    assert complaints == []
    assert requests == [full.report.as_uri()]


def test_tables_sort_by_number_both_ways(page):
    table = page.locator("details", has_text="Everything that was played")
    table.evaluate("folded => folded.open = true")
    for descending in (False, True):
        table.get_by_role("button", name="Win rate").first.click()
        shown = table.locator("td:nth-child(4)").all_inner_texts()
        rates = [float(text.partition("%")[0]) for text in shown]
        assert len(set(rates)) > 3
        assert rates == sorted(rates, reverse=descending)


def test_every_link_has_its_target(page):
    targets = page.eval_on_selector_all("a", "links => links.map(a => a.getAttribute('href'))")
    assert "#rulings" in targets
    assert all(page.locator(target).count() == 1 for target in targets)


def test_a_phone_gets_narrow_charts_and_no_sideways_scrolling(page):
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator(".narrow svg").first.is_visible()
    assert not page.locator(".wide svg").first.is_visible()


def test_paper_has_every_table_within_its_width(page):
    assert page.locator("details:not([open])").count()
    assert page.pdf(format="A4").startswith(b"%PDF")
    assert not page.locator("details:not([open])").count()
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 1000})
    assert page.evaluate("document.documentElement.scrollWidth") == 680


def test_on_paper_the_first_screen_is_one_page(page):
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 1000})
    assert page.locator("header").bounding_box()["height"] < 1009  # A4, less the margins.
