"""A coach and a child on their phones, in Chromium, with axe-core checking pages on the way."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests import short_games
from tests.live import click_move, sign_up

pytestmark = pytest.mark.any_database


PHONE = {"viewport": {"width": 360, "height": 740}}
BACK_RANK = "6k1/5ppp/8/8/8/8/r4PPP/3R2K1 w - - 0 1"


def check(page):
    assert page.evaluate("document.documentElement.scrollWidth") == 360, page.url
    results = Axe().run(page)
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"


def press(page, name):
    main = page.get_by_role("main")
    main.get_by_role("button", name=name).or_(main.get_by_role("link", name=name)).first.click()


@pytest.fixture
def coach_page(open_page):
    page = open_page(**PHONE, color_scheme="dark")
    sign_up(page)
    page.get_by_role("link", name="Classes").click()
    page.get_by_label("Name of the class").fill("Juniors")
    press(page, "Start a class")
    return page


def test_a_lesson_from_printed_codes_to_a_childs_answer(coach_page, open_page):
    page, child = coach_page, open_page(**PHONE)
    press(page, "Accounts for children")
    page.get_by_label("One name on each line").fill("Ada\nOpponent 4")
    page.locator("main button.primary").click()
    code = page.locator(".sign-in-code").first.inner_text()
    press(page, "Done")

    press(page, "Tournaments")
    upload = {"name": "club.pgn", "mimeType": "text/plain", "buffer": short_games.archive().encode()}
    page.set_input_files("input[type=file]", upload)
    press(page, "Upload")
    expect(page.get_by_role("main")).to_contain_text("10 games")
    press(page, "Ladder")
    expect(page.get_by_role("main")).to_contain_text("Opponent 4 1–0 Ada")
    check(page)
    press(page, "Pair today's players")
    press(page, "Make fair pairs")
    press(page, "½–½")
    expect(page.get_by_role("status")).to_have_text("Recorded")

    press(page, "Homework")
    press(page, "Set homework")
    page.get_by_label("Or paste positions").fill(BACK_RANK)
    press(page, "Set it")

    child.goto("/code/")
    child.get_by_label("The code from your coach").fill(code)
    child.keyboard.press("Enter")
    expect(child.locator(".lead")).to_contain_text("of your 7 reviewed losses")
    check(child)
    press(child, "Open")
    click_move(child, "d1d8")
    expect(child.locator("#verdict")).to_contain_text("is a good move")
    check(child)

    page.reload()
    page.get_by_text("1 / 1").click()
    expect(page.get_by_text("1.Rd8#")).to_be_visible()
    page.get_by_role("link", name="Students", exact=True).click()
    expect(page.get_by_role("row").filter(has_text="Ada").first).to_contain_text("1 / 1")
    check(page)
