"""The game page and the board for a pasted position."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.live import BROWSER_ENGINE, click_move, in_view, sign_up, square, type_move
from tests.short_games import HUNG_QUEENS, IGNORED_THREAT, pgn

pytestmark = pytest.mark.any_database


DESKTOP = {"width": 1440, "height": 900}


@pytest.fixture(scope="module")
def reviewed(browser, site):
    page = browser.new_page(base_url=site.url)
    name = sign_up(page)
    page.goto("/add/")
    page.get_by_label("Or paste PGN").fill(pgn(HUNG_QUEENS[0]) + pgn(IGNORED_THREAT, day=2, opponent="Cy"))
    page.get_by_role("button", name="Review my games").click()
    while "Cy</a>" not in page.request.get(f"/players/{name}/games/").text():
        page.wait_for_timeout(200)
    page.goto(f"/players/{name}/games/")
    page.get_by_role("link", name="Cy").click()
    expect(page.locator(".explanation")).to_be_visible()
    found = page.context.storage_state(), page.url
    page.close()
    return found


@pytest.fixture
def game(reviewed, open_page):
    page = open_page(viewport=DESKTOP, storage_state=reviewed[0])
    page.add_init_script("localStorage.engine ??= 'off'")
    page.goto(reviewed[1])
    return page


def test_the_board_explanation_graph_and_moves_share_one_screen(game):
    game.get_by_label("Stockfish").check()
    parts = ("chess-board", ".explanation", ".graph", "#moves")
    assert [part for part in parts if not in_view(game, part)] == []
    game.get_by_role("link", name="Next loss").click()
    expect(game.locator("h1")).to_have_text("Against Bo")


def test_a_variation_with_an_arrow_is_promoted_saved_and_exported(game, reviewed, open_page):
    click_move(game, "g4h5")
    expect(game.locator("#verdict")).to_contain_text(re.compile(r"rated about 1200, .*% would play 6... Bh5"))
    game.mouse.move(*square(game, "e4"))
    game.mouse.wheel(0, -100)
    expect(game.locator("chess-board")).to_have_attribute("last", "h2h3")
    click_move(game, "g4e6")
    click_move(game, "e1g1")
    game.mouse.move(*square(game, "d8"))
    game.mouse.down(button="right")
    game.mouse.move(*square(game, "d7"))
    game.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    game.mouse.up(button="right")
    game.get_by_role("button", name="Promote").click()
    game.get_by_role("button", name="Save lines").click()
    expect(game.get_by_role("button", name="Saved")).to_be_disabled()

    later = open_page(viewport=DESKTOP, storage_state=reviewed[0])
    later.goto(reviewed[1])
    with later.expect_download() as download:
        later.get_by_role("button", name="Export").click()
    exported = download.value.path().read_text()
    assert "a6 ( 6... Be6 7. O-O { [%cal Gd8d7] } ) ( 6... Bh5 ) 7. hxg4" in exported


def test_a_half_typed_note_survives_the_end_of_a_review(game):
    game.get_by_role("button", name="Review every move").click()
    game.get_by_label("A new note").fill("I thought the pin")
    expect(game.get_by_role("button", name="Review every move")).to_be_hidden()
    game.reload()
    expect(game.get_by_label("A new note")).to_have_value("I thought the pin")


@pytest.mark.parametrize("engine", ["In your browser", "From the server"])
def test_a_pasted_position_gets_three_lines(reviewed, open_page, engine):
    page = open_page(viewport=DESKTOP, storage_state=reviewed[0])
    if engine == "From the server":
        page.add_init_script("delete window.WebAssembly")
    elif not BROWSER_ENGINE.exists():
        pytest.skip("the browser's Stockfish has not been fetched")
    page.goto("/analysis/")
    page.fill("#pasted", "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 30")
    page.get_by_role("button", name="Open it").click()
    expect(page.locator("#engine-status")).to_contain_text(engine)
    expect(page.locator("#engine-lines li")).to_have_count(3)
    expect(page.locator("#engine-lines li").first).to_contain_text("Rd8#")
    expect(page.locator("#eval-bar")).to_have_attribute("aria-valuenow", re.compile("^(9.|100)$"))
    type_move(page, "Rd1-d8")
    expect(page.locator("#verdict")).to_contain_text("mate")


def test_pasted_text_is_read_by_the_server_and_outlasts_a_reload(open_page):
    page = open_page(viewport=DESKTOP)
    page.add_init_script("localStorage.engine ??= 'off'")
    page.goto("/analysis/")
    page.fill("#pasted", "{[%cal Gc2c4]} 1. c4 Sf6 (1... -- 2. Dc2) 2. Ke3")
    page.get_by_role("button", name="Open it").click()
    expect(page.locator("#paste-status")).to_have_text("Move 2. Ke3 is illegal.")
    click_move(page, "d2d4")
    expect(page.locator("#moves")).to_contain_text("1. d4")
    page.reload()
    page.get_by_role("button", name="2. Qc2").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    assert "{ [%cal Gc2c4] } 1. c4 ( 1. d4 ) 1... Nf6 ( 1... -- 2. Qc2 )" in download.value.path().read_text()


def test_two_tabs_keep_both_their_lines_and_a_click_keeps_an_arrow(game, reviewed):
    other, asked = game.context.new_page(), []
    other.on("dialog", lambda question: (asked.append(question.type), question.accept()))
    for tab in (game, other):
        tab.goto(f"{reviewed[1]}?ply=0")
    game.wait_for_selector("chess-board[playable]")
    game.mouse.move(*square(game, "a4"))
    game.mouse.down(button="right")
    game.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    game.mouse.up(button="right")
    game.mouse.click(*square(game, "h5"))
    click_move(game, "b2b3")
    game.get_by_role("button", name="Save lines").click()
    expect(game.get_by_role("button", name="Saved")).to_be_disabled()

    click_move(other, "g2g3")
    expect(other.get_by_text("This is a draft")).to_be_visible()
    other.goto("/add/")
    other.goto(reviewed[1])
    assert asked == ["beforeunload"]
    expect(other.locator("#moves")).not_to_contain_text("1. g3")
    other.get_by_role("button", name="Go on with it").click()
    expect(other.get_by_text("This is a draft")).to_be_visible()
    other.get_by_role("button", name="Save lines").click()
    other.get_by_role("button", name="Keep both").click()
    expect(other.get_by_role("button", name="Saved")).to_be_disabled()
    stored = other.request.get(reviewed[1].replace("/games/", "/api/v1/games/") + "variations/").json()["pgn"]
    assert [part for part in ("[%csl Ga4]", "1. b3", "1. g3") if part not in stored] == []


@pytest.mark.parametrize("width", [360, 1280, 1440])
def test_the_accuracy_table_fits_and_a_refused_tag_is_in_sight(game, width):
    game.set_viewport_size({"width": width, "height": 800})
    assert game.locator("#game-summary").evaluate("(panel) => panel.scrollWidth <= panel.clientWidth")
    game.get_by_text("Correct the tag").click()
    for box in game.locator("[name=habits]").all()[:3]:
        box.check()
    game.locator("[action$='/correct/']").get_by_role("button", name="Save").click()
    expect(game.get_by_text("two habits at most")).to_be_in_viewport()


def test_the_better_move_has_one_share_on_the_whole_page(game):
    sentence = game.get_by_text("would find").first
    while not sentence.count():
        game.wait_for_timeout(200)
        game.reload()
    moments = json.loads(game.locator("#game-data").text_content())["moments"]
    click_move(game, moments[0]["better"][0]["uci"])
    expect(game.locator("#verdict")).to_contain_text(
        f", {sentence.locator('strong').first.inner_text()} would play"
    )
