import re

import pytest
from playwright.sync_api import expect

from tests.live import click_move, sign_up
from tests.short_games import WINS, pgn

pytestmark = pytest.mark.any_database


def test_a_player_plays_on_against_a_human_like_opponent(page):
    name = sign_up(page)
    page.goto("/add/")
    page.get_by_label("Or paste PGN").fill(pgn(WINS[0], "0-1", 1) + pgn(WINS[1], "0-1", 2, "Cy"))
    page.get_by_role("button", name="Review my games").click()
    for _ in range(200):
        if game := re.search(r"/games/\d+/", page.request.get(f"/players/{name}/games/").text()):
            break
        page.wait_for_timeout(300)
    page.goto(game[0])
    expect(page.locator(".graph")).to_be_visible()
    page.get_by_role("button", name="First move").click()
    page.get_by_label("Your opponent").select_option("1200")
    move = "e2e4"
    with page.expect_request("**/api/v1/trials/") as asked:
        click_move(page, move)
    assert asked.value.post_data_json["opponent_rating"] == 1200
    expect(page.locator("#verdict")).to_contain_text(move[2:])
    expect(page.locator("chess-board")).not_to_have_attribute("last", move)
