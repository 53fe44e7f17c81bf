"""A child's first unit, on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.live import click_move, in_view, sign_up

pytestmark = pytest.mark.any_database


def test_a_child_is_shown_the_rook_then_misses_is_helped_and_points_at_a_square(open_page):
    page = open_page(viewport={"width": 360, "height": 640})
    sign_up(page)
    page.click("#course-today .primary")
    while page.locator("#your-turn").is_hidden():
        page.click("[data-do=forward]")
    page.click("#your-turn")
    expect(page.locator("cg-board square.star")).to_have_count(1)
    for move in ("c2d2", "d2e2", "e2f2"):
        click_move(page, move)
    expect(page.locator("#verdict")).to_contain_text("Your moves are used up")
    page.get_by_text("Try again").click()
    page.get_by_text("Hint", exact=True).click()
    expect(page.locator("#verdict")).to_contain_text("straight lines")
    click_move(page, "c2c7")
    expect(page.locator("#verdict")).to_contain_text("by the shortest way")
    assert all(in_view(page, part) for part in ("#prompt", "chess-board", "#verdict", "#next"))

    page.goto("/course/units/squares/")
    page.get_by_text("Go to the exercises").click()
    page.click(".squares [data-choice=a1]")
    expect(page.locator("#verdict")).to_contain_text("Yes!")
