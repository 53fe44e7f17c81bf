import re

from playwright.sync_api import expect

from tests.live import click_move


def test_a_visitor_plays_on_against_a_human_like_opponent(page):
    for _ in range(200):
        if game := re.search(r"/games/\d+/", page.request.get("/players/demo/games/").text()):
            break
        page.wait_for_timeout(300)
    page.goto(game[0])
    page.get_by_role("button", name="First move").click()
    page.get_by_role("button", name="Try", exact=True).click()
    page.get_by_label("Your opponent").select_option("1200")
    move = "a7a6" if page.locator("chess-board[flipped]").count() else "e2e4"
    with page.expect_request("**/api/v1/trials/") as asked:
        click_move(page, move)
    assert asked.value.post_data_json["opponent_rating"] == 1200
    expect(page.locator("#verdict")).to_contain_text(move[2:])
    expect(page.locator("chess-board")).not_to_have_attribute("last", move)
