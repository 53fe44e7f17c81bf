import chess
import pytest
from playwright.sync_api import expect

from tests.games.archives import made_up, pgn_of, score_sheet
from tests.live import click_move, sign_up, square

pytestmark = pytest.mark.any_database


def type_move(page, move):
    page.wait_for_selector("chess-board[playable]")
    page.fill("#typed", move)
    page.press("#typed", "Enter")


def test_a_game_is_entered_by_click_touch_drag_and_keyboard(open_page):
    page = open_page(has_touch=True)
    name = sign_up(page)
    page.goto("/add/board/")
    click_move(page, "f2f3")
    page.wait_for_selector("chess-board[playable]")
    for spot in ("e7", "e5"):
        page.touchscreen.tap(*square(page, spot))
    type_move(page, "a3")
    page.get_by_role("button", name="Take back").click()
    page.wait_for_selector("chess-board[playable]")
    page.mouse.move(*square(page, "g2"))
    page.mouse.down()
    page.mouse.move(*square(page, "g4"))
    page.mouse.up()
    type_move(page, "Qh4")
    expect(page.locator("#played span")).to_have_text(["1. f3", "e5", "2. g4", "Qh4#"])
    expect(page.locator("[name=result]")).to_have_value("0-1")
    page.select_option("[name=colour]", "black")
    expect(page.locator("[name=black]")).to_have_value(name)
    page.fill("[name=white]", "Babbage")
    page.get_by_role("button", name="Save and review").click()
    expect(page.locator("h1")).to_have_text("Against Babbage")
    expect(page.get_by_text("Won by checkmate")).to_be_visible()

    page.goto(editor := f"{page.url}edit/")
    page.get_by_role("button", name="Take back").click()
    page.select_option("[name=result]", "1-0")
    page.goto("/add/")
    page.goto(editor)
    expect(page.get_by_text("You left a draft here")).to_be_visible()
    page.fill("[name=event]", "Club night")
    page.get_by_role("button", name="Save and review").click()
    expect(page.get_by_text("Won by checkmate")).to_be_visible()

    # The page loads again when its review ends.
    expect(page.locator("[hx-trigger]")).to_have_count(0)
    page.wait_for_selector("#moves button")
    page.keyboard.press("Home")
    expect(page.locator("#study chess-board")).to_have_attribute("fen", chess.STARTING_FEN)
    click_move(page, "b1c3")
    page.get_by_role("button", name="Save lines").click()
    expect(page.get_by_role("button", name="Saved")).to_be_disabled()
    page.goto(editor.replace("edit", "delete"))
    page.get_by_role("button", name="Delete", exact=True).click()
    page.goto(f"/players/{name}/log/")
    page.get_by_role("link", name="Against Babbage").click()
    expect(page.locator("#moves")).to_contain_text("Nc3")


def test_a_game_is_repaired_and_its_later_moves_are_kept(page):
    sign_up(page)
    page.goto("/add/")
    # 3. Bc4 was misread, and the knight went to c3, not a3, which shows only at 6. Nd5.
    sheet = score_sheet("1. e4 e5 2. Nf3 Nc6 3. Bc5 Bc5 4. Na3 Nf6 5. d3 d6 6. Nd5 Nxd5", white="player")
    page.fill("[name=text]", pgn_of(made_up(5, result="*")) + sheet)
    page.get_by_role("button", name="Review my games").click()
    page.get_by_role("link", name="See why").click()
    page.get_by_role("link", name="Repair it on the board").click()
    click_move(page, "f1c4")
    expect(page.locator("#fault")).to_have_text("Move 6. Nd5 is illegal.")
    for _ in range(4):
        page.get_by_role("button", name="Take back").click()
    type_move(page, "Nc3")
    expect(page.locator("#played span").last).to_have_text("Nxd5")
    page.get_by_role("button", name="Save and review").click()
    expect(page.locator("h1")).to_have_text("Against Babbage, Charles")
    assert "3. Bc4 Bc5 4. Nc3 Nf6 5. d3 d6 6. Nd5 Nxd5" in page.request.get(f"{page.url}pgn/").text()
