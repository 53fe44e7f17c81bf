"""Each kind of drill, on a small phone."""

import json

import pytest
from playwright.sync_api import expect

from tests.live import click_move, in_view, sign_up, type_move

pytestmark = pytest.mark.any_database


PHONE = {"width": 360, "height": 640}


@pytest.fixture(scope="module")
def pupil(browser, site):
    page = browser.new_page(base_url=site.url)
    name = sign_up(page)
    drills = site.run(f"from tests.practice.positions import set_for_browser; set_for_browser({name!r})")
    state = page.context.storage_state()
    page.close()
    return state, json.loads(drills)


@pytest.fixture
def drill(pupil, open_page):
    def open_drill(kind):
        page = open_page(viewport=PHONE, storage_state=pupil[0])
        page.clock.install()
        page.goto(pupil[1][kind])
        return page

    return open_drill


def says(page, words):
    expect(page.locator("#verdict")).to_contain_text(words)


def fits_one_screen(page):
    expect(page.locator("#next")).to_be_visible()
    return all(in_view(page, part) for part in ("#prompt", "chess-board", "#verdict", "#next"))


def right_today(page):
    today = page.request.get("/api/v1/practice/").json()
    return today["correct"], today["done"] - today["correct"]


def test_the_opponent_replies_until_the_fork_lands(drill):
    page = drill("fork")
    page.get_by_role("button", name="Hint").click()
    says(page, "You can win a rook")
    click_move(page, "b5c7")
    says(page, "Go on after")
    click_move(page, "c7a8")
    says(page, "wins a rook by a fork")
    assert fits_one_screen(page)


def test_a_double_tap_acts_once(drill):
    page = drill("tapped")

    def tap_twice(name, words):
        """The second tap is on the button's far end, once the page has answered the first."""
        button = page.get_by_role("button", name=name)
        button.click(trial=True)
        box = button.bounding_box()
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
        button.click()
        says(page, words)
        page.mouse.click(box["x"] + box["width"] - 12, box["y"] + 12)
        page.clock.resume()

    sent = []
    page.on("request", lambda one: one.method == "POST" and sent.append(one.url.split("/")[-2]))
    tap_twice("There is no threat", "The threat is")
    tap_twice("Hint", "Meet the threat")
    tap_twice("Show the answer", "Here is the answer")
    assert fits_one_screen(page)
    assert sent == ["threat", "hint", "answer"]


def test_a_wrong_threat_stays_wrong_after_a_reload(drill):
    page = drill("threat")
    page.get_by_role("button", name="There is no threat").click()
    says(page, "The threat is")
    page.reload()
    says(page, "The threat is")
    click_move(page, "g4e6")
    says(page, "you misread the threat")
    assert fits_one_screen(page)


def test_a_cut_network_and_an_ended_sign_in_cost_nothing(drill, pupil):
    page = drill("cut")
    right, wrong = right_today(page)
    page.context.set_offline(True)
    click_move(page, "g4e6")
    says(page, "The server did not answer")
    page.context.set_offline(False)
    page.context.clear_cookies()
    page.get_by_role("button", name="Send it again").click()
    says(page, "Your sign-in has ended")
    page.context.add_cookies(pupil[0]["cookies"])
    page.get_by_role("button", name="Send it again").click()
    says(page, "is a good move")
    assert right_today(page) == (right + 1, wrong)


def test_a_timed_drill_starts_when_asked_and_ends_by_itself(drill):
    page = drill("quick")
    before = right_today(page)
    page.get_by_role("button", name="Show the position").click()
    page.context.set_offline(True)
    page.clock.fast_forward(13_000)
    says(page, "The server did not answer")
    page.context.set_offline(False)
    assert right_today(page) == before
    page.get_by_role("button", name="Show the position").click()
    page.clock.fast_forward(13_000)
    says(page, "Time is up")
    assert fits_one_screen(page)


def test_a_slow_drill_does_not_count_a_hasty_move_either_way(drill):
    page = drill("slow")
    right, wrong = right_today(page)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    page.reload()
    type_move(page, "Be6")
    says(page, "does not count either way")
    page.clock.fast_forward(11_000)
    type_move(page, "6...Bg4-e6")
    says(page, "is a good move")
    assert right_today(page) == (right + 1, wrong)


def test_a_play_out_counts_its_moves_and_can_go_on_to_the_end(drill):
    page = drill("playout")
    for count, move in enumerate(("b6", "b7"), 1):
        type_move(page, move)
        expect(page.locator("#count")).to_have_text(f"Move {count} of 30")
    type_move(page, "b8")
    assert "more than one move" in page.locator("#typed").evaluate("field => field.validationMessage")
    type_move(page, "b8=Q")
    says(page, "The pawn is through")
    assert fits_one_screen(page)
    page.get_by_role("button", name="Play to the end").click()
    with page.expect_request("**/api/v1/trials/") as asked:
        type_move(page, "Kb2")
    assert asked.value.post_data_json["opponent_rating"]
    expect(page.locator("#count")).to_have_text("Move 4")


def test_a_move_is_judged_unsafe_refuted_explained_and_its_theme_is_one_tap_away(drill):
    page = drill("safe")
    expect(page.locator("#prompt")).to_have_text("You want to play a6. Is it safe?")
    page.get_by_role("button", name="It is not safe").click()
    click_move(page, "h3g4")
    says(page, "Right: hxg4 shows it.")
    assert fits_one_screen(page)
    expect(page.locator("#pattern")).to_have_text("Hanging piece")
    page.get_by_role("button", name="Show it on the board").click()
    expect(page.locator("#why-line button").last).to_have_attribute("aria-current", "step")
    page.get_by_role("button", name="More like this").click()
    page.wait_for_url("**/practice/themes/hangingPiece/")
