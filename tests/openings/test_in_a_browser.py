import pytest
from playwright.sync_api import expect

from tests.live import sign_up
from tests.openings.made_up import FRENCH, SICILIAN, pgn, records

pytestmark = pytest.mark.any_database


def test_a_player_walks_the_tree_steps_through_a_line_and_explores_the_map(page):
    name = sign_up(page)
    page.get_by_role("link", name="Add games").first.click()
    page.fill("[name=text]", pgn(records((SICILIAN, "www"), (FRENCH, "ww"), white="?")))
    page.locator("form:has([name=text]) button").click()
    page.wait_for_url(f"**/players/{name}/")

    expect(page.get_by_text("5 added")).to_be_visible()
    page.goto(f"/players/{name}/openings/?colour=black")
    page.get_by_role("link", name="Repertoire", exact=True).click()
    page.get_by_role("link", name="1. e4").first.click()
    page.get_by_role("link", name="1... c5").click()
    expect(page.locator("#tree h3")).to_contain_text("Sicilian Defense")
    page.reload()
    expect(page.locator("#tree h3")).to_contain_text("Sicilian Defense")
    for move in ("c3", "Nf6"):
        page.fill("#typed", move)
        page.keyboard.press("Enter")
        expect(page.locator("#tree .path [aria-current]")).to_contain_text(move)
    page.go_back()
    expect(page.locator("#tree .path [aria-current]")).to_contain_text("c3")
    page.go_forward()
    expect(page.locator("#tree .path [aria-current]")).to_contain_text("Nf6")
    page.get_by_role("button", name="Keep this line").click()

    page.get_by_role("link", name="Practise your lines").click()
    for move, ply in (("e5", "e4"), ("c5", "e4"), ("Nf6", "c3")):
        expect(page.locator("#so-far")).to_contain_text(ply)
        page.fill("#typed", move)
        page.keyboard.press("Enter")
    expect(page.locator("#feedback")).to_contain_text("That is the whole line. It comes back")
    page.get_by_role("link", name="Open in the tree").click()

    page.get_by_role("link", name="Learn next").click()
    line = page.locator("opening-line").first
    first = line.locator("button").first
    first.click()
    expect(line.locator("chess-board")).to_have_attribute("fen", first.get_attribute("data-fen"))

    page.get_by_role("link", name="Explore").click()
    page.get_by_role("link", name="Map", exact=True).click()
    expect(page.locator("#map circle.own")).to_have_count(2)
    page.locator("#map circle.own", has_text="French Defense").click()
    expect(page.locator("#spot h2")).to_have_text("French Defense")
    page.fill("[name=search]", "Ruy Lopez")
    expect(page.locator("#spot h2")).to_have_text("Ruy Lopez")
    page.select_option("[name=colour]", "white")
    expect(page.locator("#map circle.own")).to_have_count(0)
