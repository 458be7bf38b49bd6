"""Play and Watch in Chromium: each game to its end, by mouse and by keyboard."""

import pytest

import balance
from tests.workbench.table.studies import DEFENSE, QUEEN, study_in

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = "<img src=x onerror=alert(1)><b>Oak</b>"


def play_tab(visit, served):
    page = visit(served)
    page.get_by_role("tab", name="Play").click()
    return page


def start(page, deal):
    page.get_by_label("Deal number").fill(str(deal))
    page.keyboard.press("Enter")
    page.wait_for_selector("#play .board")


def wait(page):
    page.wait_for_function("() => !document.querySelector('#play[aria-busy]')")


def is_over(page):
    wait(page)
    return page.evaluate("() => !!document.querySelector('#play .ending')")


def finish_by_keyboard(page):
    """The focus is always on something that leads to a move; a button, where there is one."""
    for _ in range(600):
        if is_over(page):
            return
        page.evaluate("() => document.querySelector('#play .answers .primary')?.focus()")
        page.keyboard.press("Enter")
    pytest.fail("The game did not end.")


def test_a_solo_game_is_played_to_its_end_and_joins_the_playtests(serve, visit, tmp_path):
    served = serve(study_in(tmp_path, DEFENSE, "rules.morale = 5", race="elf"))
    served.set("elf/Treant#1", "name", MARKUP)
    page = play_tab(visit, served)
    page.get_by_text("Start with chosen cards in hand").click()
    page.get_by_role("button", name=MARKUP).click()
    start(page, 4)
    while page.get_by_role("heading", name="Discard which card?").count():
        page.locator("#play .piece.live").first.click()
        wait(page)

    hand, wall = page.get_by_role("group", name="Hand"), page.get_by_role("group", name="Wall 4")
    hand.get_by_role("button", name=MARKUP).click()
    expect(page.locator("#play .target")).to_have_count(7)
    wall.locator(".target").click()
    expect(wall).to_contain_text(MARKUP)
    expect(page.locator("#play .log")).to_contain_text(f"Deploy {MARKUP} (11) to wall 4.")
    assert page.locator("#play img, #play .board b:text('Oak')").count() == 0
    page.keyboard.press("u")
    expect(hand).to_contain_text(MARKUP)

    wait(page)
    page.keyboard.press("h")
    expect(page.locator(".bot-hint")).to_contain_text("of 200 tries")
    page.reload()
    expect(page.locator(".bot-hint")).to_contain_text("The greedy bot's move")
    page.get_by_role("button", name="Make this move").click()
    finish_by_keyboard(page)
    page.get_by_role("button", name="Add to the playtests").click()
    expect(page.locator("#play .prompt")).to_contain_text("Added to the playtests")
    (entry,) = served.bench.desk.draft.playtests
    assert entry["notes"].endswith("1 hint, 1 move taken back and chosen cards.")
    page.get_by_role("tab", name="Versions").click()
    expect(page.locator(".playtests li")).to_contain_text("as elf. Played in the workbench")
    page.get_by_role("button", name="Remove playtest 1").click()
    expect(page.locator(".playtests")).to_have_count(0)


def test_a_team_wins_with_a_written_spell_at_a_tablets_width(serve, visit, tmp_path):
    more = 'cards."Soul Storm".effect = "You may lose 1 morale to win the game."'
    page = play_tab(visit, serve(study_in(tmp_path, DEFENSE, more, race="elf")))
    page.set_viewport_size({"width": 768, "height": 1024})
    page.get_by_label("Play as").select_option("elf+human")
    start(page, 0)
    while page.get_by_role("heading", name="Discard which card?").count():
        page.keyboard.press("Enter")
        wait(page)
    assert page.locator("#panel-play").evaluate("each => each.scrollWidth <= each.clientWidth")
    page.get_by_role("button", name="Soul Storm").first.click()
    page.get_by_role("button", name="Lose 1 morale to win the game").click()
    expect(page.locator("#play .ending")).to_contain_text("You won")


def test_the_queen_is_played_to_its_end_against_a_bot(serve, visit, tmp_path):
    page = play_tab(visit, serve(study_in(tmp_path, QUEEN, "rules.tokens_to_win = 1")))
    start(page, 0)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_role("group", name="Your master")).to_contain_text("Assassin")
    finish_by_keyboard(page)
    expect(page.locator("#play .ending")).to_contain_text("This was deal 0.")
    expect(page.locator("#play .log")).to_contain_text("The opponent rolled")


def test_a_plug_in_is_played_from_its_list_of_moves(serve, visit, tmp_path):
    page = play_tab(visit, serve(study_in(tmp_path, "pig", "rules.goal = 40")))
    start(page, 0)
    expect(page.locator("#play .answers button")).to_contain_text(["Roll again", "Bank"])
    finish_by_keyboard(page)
    expect(page.locator("#play .ending")).to_contain_text("wins.")


def test_a_game_of_the_sweep_is_watched_over_its_curve(serve, visit, tmp_path):
    path = study_in(tmp_path, DEFENSE, "rules.max_rounds = 1", race=["human", "elf"])
    replay = balance.replay(path, cell=1, game=5)
    page = visit(serve(path))
    page.get_by_role("tab", name="Watch").click()
    page.get_by_label("Games of").select_option("Cell 1: elves")
    page.get_by_label("Game number").fill("5")
    page.keyboard.press("Enter")
    moves = len(replay.actions)
    expect(page.locator("#watch .asking")).to_contain_text(f"move 1 of {moves}")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#watch .log")).to_contain_text(replay.actions["text"][0])
    page.keyboard.press("End")
    expect(page.locator("#watch .ending")).to_contain_text(replay.text.splitlines()[-1])
    expect(page.locator("#watch .curve")).to_have_attribute("aria-busy", "false")
    assert len(page.locator(".curve-line").get_attribute("points").split()) == moves + 1
