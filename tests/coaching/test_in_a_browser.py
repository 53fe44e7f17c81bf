"""One player's way through the site, in Chromium, on a real server with real workers."""

import re

import pytest
from playwright.sync_api import expect

from tests import short_games
from tests.live import click_move, in_view, sign_in, sign_up, square, type_move

pytestmark = pytest.mark.any_database


@pytest.fixture(scope="module")
def first_visit(browser, site):
    """Signs up, uploads games and waits, without reloading, for the card to fill in."""
    page = browser.new_page(base_url=site.url)
    name = sign_up(page)
    page.get_by_role("main").get_by_role("link", name="Add games").click()
    upload = {"name": "games.pgn", "mimeType": "text/plain", "buffer": short_games.archive().encode()}
    page.set_input_files("input[type=file]", upload)
    page.locator("form:has(input[type=file]) button").first.click()
    expect(page.locator(".lead")).to_contain_text("of your 7 reviewed losses")
    card = page.locator(".lead").inner_text()
    page.close()
    return name, card


@pytest.fixture
def tab(first_visit, open_page):
    def open_tab(**options):
        page = open_page(**options)
        sign_in(page, first_visit[0])
        return page

    return open_tab


def test_a_new_player_gets_from_sign_up_to_a_card(first_visit):
    assert "Worth up to ~75 Elo" in first_visit[1]
    assert "Decided 6 of your 7 reviewed losses" in first_visit[1]


def test_on_a_small_phone_the_card_and_its_button_need_no_scrolling(tab):
    page = tab(viewport={"width": 360, "height": 640})
    expect(page.locator(".lead button")).to_have_text("Today's practice")
    expect(page.locator("#digest")).to_be_visible()
    assert in_view(page, ".lead")
    assert in_view(page, ".lead button")
    assert len(page.inner_text("body").split()) < 300


def test_a_card_leads_to_the_decisive_move_where_the_player_can_try_again(tab):
    page = tab()
    page.click("#open-focus-hanging_piece")
    page.get_by_role("link", name="Against Opponent 4", exact=True).click()
    board = page.locator("chess-board")
    expect(board).to_have_attribute("arrows", re.compile("played:d8h4"))
    page.keyboard.press("ArrowRight")
    expect(board).to_have_attribute("last", "d8h4")
    page.get_by_role("button", name="Play the line").click()
    expect(board).to_have_attribute("arrows", "threat:f3h4")
    expect(board).to_have_attribute("last", "f3h4")

    page.get_by_label("Let me think first").check()
    expect(page.locator(".explanation")).to_be_hidden()
    expect(board).to_have_attribute("arrows", "")
    click_move(page, "d8g5")
    expect(page.locator("#verdict")).to_contain_text("A mistake. Go back and try another")
    page.get_by_role("button", name="Back").click()
    type_move(page, "2...Nb8-c6")
    expect(page.locator("#verdict")).to_contain_text("A good move")
    expect(page.locator(".explanation")).to_be_visible()
    page.get_by_role("link", name="Coaching").click()
    page.click("#open-focus-hanging_piece")
    expect(page.locator(".slips li").first).to_contain_text("What would you play here?")
    expect(page.locator(".slips chess-board").first).to_have_attribute("arrows", "")


def test_a_walk_asks_before_it_tells_on_one_small_screen_and_by_keyboard(tab):
    page = tab(viewport={"width": 360, "height": 640})
    page.click("#open-focus-hanging_piece")
    page.get_by_role("link", name="Against Opponent 4", exact=True).click()
    page.click("#open-walk")
    expect(page.locator("#prompt")).to_contain_text("What is better?")
    expect(page.locator("chess-board")).to_have_attribute("arrows", "")
    type_move(page, "Qh4")
    expect(page.locator("#prompt")).to_have_text("That is what you played. Hanging piece.")
    expect(page.locator("#verdict")).to_contain_text("put your queen on h4")
    assert all(in_view(page, part) for part in ("#prompt", "chess-board", "#verdict", "[data-do=next]"))
    page.keyboard.press("Enter")
    expect(page.locator("#takeaway")).to_contain_text("Count the attackers")
    page.reload()
    expect(page.locator("#prompt")).to_have_text("One thing to remember")


def test_a_threat_drill_is_answered_by_touch_on_a_phone(tab):
    page = tab(viewport={"width": 360, "height": 740}, has_touch=True)
    page.click("#open-habit-threat_response")
    page.get_by_role("button", name="Practise this").click()
    expect(page.locator("#prompt")).to_contain_text("What is the threat?")
    for move, verdict in (("h3g4", "is the threat"), ("g4e6", "is a good move")):
        page.wait_for_selector("chess-board[playable]")
        page.touchscreen.tap(*square(page, move[:2]))
        page.touchscreen.tap(*square(page, move[2:]))
        expect(page.locator("#verdict")).to_contain_text(verdict)
    expect(page.locator("#why")).to_contain_text("6...a6")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_wrong_answer_dragged_with_the_mouse_shows_why_it_fails(tab):
    page = tab()
    page.click("#start-hanging_piece")
    page.wait_for_selector("chess-board[playable]")
    page.mouse.move(*square(page, "d8"))
    page.mouse.down()
    page.mouse.move(*square(page, "h4"))
    page.mouse.up()
    expect(page.locator("#verdict")).to_contain_text("put your queen on h4")
    expect(page.locator("#answer-line")).to_contain_text("gxh4")


def test_progress_with_every_earlier_focus_prints_on_one_page(page, site):
    name = sign_up(page)
    site.run(
        f"""
from django.db import transaction
from accounts.models import User
from tests.engine.skills.simulated import player_games, store

with transaction.atomic():
    store(player := User.objects.get(username="{name}"), player_games(40))
    for habit in ("hanging_piece", "allowed_tactic", "king_safety", "piece_activity", "checking"):
        player.commitments.create(habit=habit, fixable_fraction=0.3)
    player.jobs.all().delete()
"""
    )
    page.goto(f"/players/{name}/progress/")
    expect(page.locator(".chart .doubt")).to_have_count(5)
    sheets = page.pdf(format="Letter", margin=dict.fromkeys(("top", "right", "bottom", "left"), "1cm"))
    assert len(re.findall(rb"/Type /Page\b", sheets)) == 1


def test_a_pawn_is_promoted_by_keyboard(page):
    page.goto("/")
    page.evaluate(
        """async () => {
            const fen = "7k/4P3/8/8/8/8/8/K7 w - - 0 1";
            const board = Object.assign(document.createElement("chess-board"), { id: "board" });
            board.setAttribute("fen", fen);
            document.querySelector("main").prepend(board);
            const legal = [..."QRBN"].map((to) => ({ uci: `e7e8${to.toLowerCase()}`, san: `e8=${to}` }));
            board.offer(legal, (step) => (board.dataset.played = step.san));
            board.focus();
        }"""
    )
    for key in ["Enter", *["ArrowUp"] * 5, "Enter", "ArrowUp", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="white queen")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#board")).to_have_attribute("data-played", "e8=R")
