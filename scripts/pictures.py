"""Remakes the pictures in docs/, from the demo account's simulated games and a made-up class.

    .venv/bin/python -m scripts.pictures [DATA_FOLDER]

It needs what `./run test` sets up. Most of its few minutes go to reviewing the demo, which a scratch
DATA_FOLDER keeps for the next run.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests.live import LiveSite, sign_up

DOCS = Path(__file__).parents[1] / "docs"
WIDTH, HEIGHT = 1160, 720
PUPILS = [f"Pupil {letter}" for letter in "ABCDEF"]
REVIEW_MILLISECONDS = 20 * 60 * 1000


def save(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    page.wait_for_timeout(1500)
    page.screenshot(path=DOCS / f"{name}.png")


def player(page: Page) -> None:
    page.goto("/demo/")
    page.wait_for_selector("#this-week", timeout=REVIEW_MILLISECONDS)
    page.reload()
    save(page, "coaching")
    page.goto("/players/demo/games/?habit=threat_response")
    page.locator("tbody a").first.click()
    page.wait_for_selector("chess-board piece")
    save(page, "game")


def beginner(page: Page) -> None:
    sign_up(page)
    page.goto("/course/units/knight/")
    page.get_by_text("Go to the exercises").click()
    page.wait_for_selector("#task")
    save(page, "course")


def coach(page: Page) -> None:
    sign_up(page)
    page.goto("/classes/")
    page.fill("[name=name]", "A made-up class")
    page.get_by_role("button", name="Start a class").click()
    page.get_by_role("link", name="Accounts for children").click()
    page.fill("textarea", "\n".join(PUPILS))
    page.locator("main button").first.click()
    page.get_by_role("link", name="Done").click()
    page.get_by_role("link", name="Term", exact=True).click()
    for pupil, level in zip(PUPILS, "112244", strict=True):
        page.get_by_label(pupil).select_option(level)
    page.get_by_role("button", name="Plan the term").click()
    page.wait_for_url("**/terms/*/")
    save(page, "term")


def main(folder: Path) -> None:
    with LiveSite(folder, ELOCOACH_DEMO="on") as site, sync_playwright() as playwright:
        chromium = os.environ.get("CHROMIUM_PATH") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium)
        for person in (beginner, coach, player):
            person(browser.new_page(base_url=site.url, viewport={"width": WIDTH, "height": HEIGHT}))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch))
