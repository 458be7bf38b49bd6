"""The page in a browser, used as a designer would, and mostly by keyboard."""

import re

import pytest

from tests.workbench.studies import KNIGHT, MILITIA, SHEET, small_study

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = '<img src=x onerror="window.ran=1"><b>Sir</b>'


def cell(page, row, column):
    return page.locator(f'tr[data-row="{row}"] td[data-column="{column}"]')


def type_into(page, row, column, text):
    cell(page, row, column).click()
    page.keyboard.press("Enter")
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)
    page.keyboard.press("Enter")


def settled_rate(page, served):
    served.settled()
    expect(page.locator(".results")).to_have_attribute("data-stage", "settled")
    return float(page.locator(".rate").first.inner_text().rstrip("%"))


def test_edit_a_card_recover_from_a_mistake_save_and_reload(serve, visit, tmp_path):
    served = serve(small_study(tmp_path))
    page = visit(served)
    before = settled_rate(page, served)
    page.get_by_role("button", name="Ability guide").focus()
    for key in ("Tab", "ArrowDown", "ArrowDown", *["ArrowRight"] * 5, "1", "0", "Enter"):
        page.keyboard.press(key)
    expect(cell(page, KNIGHT, "strength")).to_have_text("10")
    after = settled_rate(page, served)
    assert after > before
    expect(page.locator(".difference.up b")).to_have_text(re.compile(r"\+\d+\.\d points"))
    expect(page.get_by_role("img", name="Morale, round by round")).to_be_visible()

    type_into(page, KNIGHT, "count", "many")
    expect(cell(page, KNIGHT, "count")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("tr.mark")).to_contain_text('"many" is not a whole number')
    assert settled_rate(page, served) == after
    page.get_by_role("tab", name="Versions").click()
    expect(page.get_by_role("row", name="On the page")).to_contain_text("Not played yet")
    page.get_by_role("tab", name="Play").click()
    expect(page.locator("#play .warning")).to_contain_text("the last version that had none")
    page.get_by_role("tab", name="Cards").click()
    page.keyboard.press("Control+z")
    expect(page.locator("tr.mark")).to_have_count(0)

    page.get_by_role("tab", name="Cards").press("ArrowRight")
    page.get_by_label("Hand limit").press("ArrowUp")
    expect(page.locator(".state")).to_have_text("2 unsaved changes")
    page.reload()
    expect(page.get_by_label("Hand limit")).to_have_value("3")
    page.keyboard.press("Control+s")
    expect(page.locator(".notice")).to_contain_text("Saved as cards-v2.csv and study-v2.toml")
    page.reload()
    page.get_by_role("tab", name="Cards").click()
    expect(cell(page, KNIGHT, "strength")).to_have_text("10")
    expect(page.locator(".state")).to_have_text("Saved")


def test_no_figure_is_shown_while_an_edit_is_on_its_way(serve, visit, tmp_path):
    served = serve(small_study(tmp_path))
    page = visit(served)
    before = settled_rate(page, served)
    with served.bench.desk.lock:  # Keeps the server from taking the edit.
        type_into(page, KNIGHT, "strength", "10")
        expect(page.locator(".results")).to_have_attribute("data-stage", "waiting")
        expect(page.locator(".rate")).to_be_hidden()
    assert settled_rate(page, served) > before


def test_add_an_ability_paste_rows_and_add_a_race(serve, visit, tmp_path):
    served = serve(small_study(tmp_path))
    page, before = visit(served), served.settled()["rates"][0]["now"]["value"]
    cell(page, MILITIA, "effect").click()
    page.keyboard.type("When this f")
    expect(page.get_by_role("option", selected=True, name="When this falls:")).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.type("gain 1 moral.")
    expect(page.locator(".under mark")).to_have_text("moral")
    page.keyboard.press("Backspace")
    page.keyboard.type("e.")
    expect(page.locator(".meaning")).to_contain_text("Plays asWhen this falls: gain 1 morale.")
    page.keyboard.press("Enter")
    assert settled_rate(page, served) > 100 * before

    cell(page, "wall/Tower#1", "name").click()
    page.keyboard.press("Shift+End")
    page.keyboard.press("Control+c")
    tower = page.evaluate("navigator.clipboard.readText()")
    assert tower.startswith("Tower\twall\t\t4\t1")
    gate = 'Gate\twall\t\t1\t2\t\t\t\t"two\nlines"\r\n'
    page.evaluate("text => navigator.clipboard.writeText(text)", f"{tower}\r\n{gate}")
    page.keyboard.press("Control+v")
    expect(page.locator(".totals")).to_contain_text("5 walls in solo")
    assert list(served.bench.desk.draft.version.rows.values())[-1][":Notes#1"] == "two\nlines"

    page.get_by_role("button", name="Add a race").click()
    page.keyboard.type("dwarf\n")
    expect(page.locator(".figure h3")).to_have_text(["Humans", "Dwarves"])
    assert served.news("desk")["changes"][1:] == ["added dwarf (4 rows)", "added Gate"]


def test_the_grid_is_emptied_and_the_designers_own_cards_are_pasted_in(serve, visit, tmp_path):
    served = serve(small_study(tmp_path))
    page = visit(served)
    own = SHEET.replace('"first, and best"', "").replace(",", "\t").replace("Knight", "Dame")
    for is_typing in (False, True):
        page.locator("td.name").first.click()
        page.keyboard.press("Control+a")
        page.get_by_role("button", name="Delete 7 rows").click()
        expect(page.locator("td.empty")).to_contain_text("There are no rows")
        expect(page.locator(".totals")).to_be_empty()
        if is_typing:
            page.get_by_role("button", name="Add a row").click()
        text = re.sub(r"(?m)^.*?\t", "", own) if is_typing else own
        page.evaluate("text => navigator.clipboard.writeText(text)", text)
        page.keyboard.press("Control+v")
        expect(page.locator(".totals")).to_contain_text("19 human cards")
        expect(page.locator("td.name").nth(2)).to_have_text("Dame")
    page.locator('td[data-column="strength"]').nth(2).click()
    page.keyboard.press("Control+d")
    expect(page.locator('td[data-column="strength"]').nth(2)).to_have_text("4")


def test_tune_and_apply(serve, visit, tmp_path):
    served = serve(small_study(tmp_path, games=2_000))
    page = visit(served)
    assert abs(settled_rate(page, served) - 95) > 12
    page.get_by_role("tab", name="Questions").click()
    page.get_by_label("Target, %").fill("95")
    page.get_by_label("Within, points").fill("8")
    page.get_by_role("button", name="Add", exact=True).click()
    page.get_by_label("morale: highest").fill("30")
    page.get_by_role("button", name="Tune", exact=True).click()
    expect(page.locator("#question-tune .headline")).to_contain_text("reaches the target")
    page.get_by_role("button", name="Apply").first.click()
    expect(page.locator(".state")).to_have_text("1 unsaved change")
    assert abs(settled_rate(page, served) - 95) < 8


def test_a_loaded_sheet_with_markup_stays_text_on_a_tablet(serve, visit, tmp_path):
    served = serve(tmp_path)
    page = visit(served)
    page.set_viewport_size({"width": 768, "height": 1024})
    quoted = '"' + MARKUP.replace('"', '""') + '"'
    sheet = SHEET.replace("Knight", quoted).replace("Notes", quoted).replace("human", "<i>x</i>")

    def load(text):
        file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": text.encode()}
        page.locator("input[type=file]").set_input_files(file)

    load(sheet.replace(",6,8,", f",{quoted},8,"))
    expect(page.locator("p.error")).to_contain_text("<img src=x")
    load(sheet)
    page.get_by_role("button", name="More").click()
    page.get_by_label("Played by").select_option("greedy")
    served.settled()
    expect(page.locator(".figure h3")).to_have_text("<i>x</i> players")
    type_into(page, "<i>x</i>/Militia#1", "effect", MARKUP)
    expect(page.locator("tr.mark")).to_contain_text("img src=x")
    served.post("undo")
    served.post("pin", name=MARKUP)
    served.post("ask", question="worth", faction="<i>x</i>", name=MARKUP)
    for tab in ("Cards", "House rules", "Versions", "Questions"):
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_role("tabpanel")).not_to_be_empty()
        assert page.evaluate("document.documentElement.scrollWidth") == 768
    expect(page.locator("#question-worth h3")).to_contain_text(MARKUP)
    expect(page.locator(".versions")).to_contain_text(MARKUP)
    assert page.locator("img, i").count() == 0 and page.evaluate("window.ran") is None
