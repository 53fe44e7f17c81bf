"""A coach at a desk and a child on a phone, from a study's file to a reply about the homework."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.live import click_move, in_view, sign_up
from tests.teaching.studies import FORK, STUDY
from tests.teaching.test_in_a_browser import press

pytestmark = pytest.mark.any_database


@pytest.fixture
def teacher(open_page):
    page = open_page(viewport={"width": 1440, "height": 900})
    page.on("dialog", lambda question: question.accept())
    sign_up(page)
    page.get_by_role("link", name="Classes").click()
    page.get_by_label("Name of the class").fill("Juniors")
    press(page, "Start a class")
    return page


@pytest.fixture
def child(teacher, open_page):
    press(teacher, "Accounts for children")
    teacher.get_by_label("One name on each line").fill("Ada")
    teacher.locator("main button.primary").click()
    page = open_page(viewport={"width": 360, "height": 640})
    page.goto("/code/")
    page.get_by_label("The code from your coach").fill(teacher.locator(".sign-in-code").inner_text())
    page.keyboard.press("Enter")
    page.wait_for_url("**/players/**")
    press(teacher, "Done")
    return page


def shows(page, words):
    expect(page.get_by_role("main")).to_contain_text(words)


def test_a_lesson_is_edited_taught_set_answered_and_talked_over(teacher, child):
    press(teacher, "Lessons")
    study = {"name": "forks.pgn", "mimeType": "text/plain", "buffer": STUDY.encode()}
    teacher.set_input_files("input[type=file]", study)
    press(teacher, "Import it")
    press(teacher, "Edit")
    teacher.get_by_label("The question").fill("Which two pieces?")
    expect(teacher.locator("#saving")).to_have_text("Saved")
    press(teacher, "Done")
    press(teacher, "Teach it live")
    shows(teacher, "Joined: 0")

    child.reload()
    press(child, "Join")
    expect(child.locator("chess-board")).to_have_attribute("fen", FORK)
    shows(child, "Which two pieces?")
    press(teacher, "Ask everyone")
    click_move(child, "b5a7")
    shows(teacher, "1 of 1 have answered")
    teacher.locator("main chess-board").hover()
    teacher.mouse.wheel(0, 100)
    teacher.keyboard.press("ArrowRight")
    shows(teacher, "They are still answering")
    child.reload()
    shows(child, "You answered Nxa7")
    assert all(in_view(child, part) for part in ("#prompt", "chess-board", "#verdict"))

    teacher.get_by_label("Who moves").select_option(label="Ada")
    shows(child, "It is your move")
    click_move(child, "b5c7")
    expect(teacher.locator("#notes")).to_have_text("Check comes first.")
    expect(child.locator("#prompt")).to_have_text("Black to move.")
    expect(child.locator("#comment")).to_be_hidden()
    press(teacher, "Show them the reason")
    shows(child, "Check comes first.")
    click_move(teacher, "e8d7")
    expect(child.locator("#last-move")).to_contain_text("Kd7")
    [chapter, *_rest] = json.loads(teacher.locator("script#chapters").text_content())
    editor = teacher.context.new_page()
    editor.goto(f"/chapters/{chapter['id']}/")
    editor.get_by_label("The question").fill("Which two, from another tab?")
    expect(editor.locator("#saving")).to_have_text("Saved")
    click_move(teacher, "h2h3")
    teacher.locator("[data-do=save]").click()
    teacher.get_by_role("button", name="Keep both").click()
    expect(teacher.locator("[data-do=save]")).to_be_disabled()
    stored = editor.request.get(f"/api/v1/chapters/{chapter['id']}/").json()["pgn"]
    assert "from another tab?" in stored and "h3" in stored
    editor.close()
    press(teacher, "End the lesson")
    shows(child, "The lesson has ended.")

    press(teacher, "Set as homework")
    expect(teacher.get_by_text("The engine is scoring it.")).to_have_count(0)
    press(child, "Back to my Coaching tab")
    press(child, "Open")
    click_move(child, "b5a7")
    shows(child, "Only a pawn, and it is guarded.")

    teacher.reload()
    teacher.get_by_text("1 / 2").click()
    teacher.get_by_label("Your comment").fill("Look at the checks first.")
    press(teacher, "Set it again")
    child.goto("/")
    shows(child, "Look at the checks first.")
    press(child, "Read and reply")
    child.get_by_label("Your reply").fill("The knight check!")
    press(child, "Reply")
    shows(child, "Ada ·")
    teacher.get_by_role("link", name="Students", exact=True).click()
    shows(teacher, "The knight check!")


def test_a_position_goes_from_any_board_into_a_lesson(teacher):
    teacher.goto("/analysis/")
    click_move(teacher, "e2e4")
    teacher.get_by_role("button", name="Add to lesson").last.click()
    teacher.get_by_role("button", name="Add this position").click()
    teacher.get_by_role("link", name="Added. Edit it").click()
    expect(teacher.locator("main chess-board")).to_have_attribute(
        "fen", re.compile("4P3/8/PPPP1PPP/RNBQKBNR b")
    )


def test_the_students_side_is_changed_in_the_editor_and_a_diagram_is_moved_on(teacher):
    press(teacher, "Lessons")
    text = b'1. g4 {And now?} e6 2. f3 Qh4# *\n\n[FEN "8/8/8/8/3B4/8/8/8 w - - 0 1"]\n\n*'
    teacher.set_input_files("input[type=file]", {"name": "a.pgn", "mimeType": "text/plain", "buffer": text})
    press(teacher, "Import it")
    press(teacher, "Edit")
    expect(teacher.get_by_label("The question")).to_have_value("And now?")
    teacher.get_by_label("The student plays").select_option("white")
    expect(teacher.get_by_label("The reason for 1. g4")).to_have_value("And now?")
    press(teacher, "Undo")
    expect(teacher.get_by_label("The student plays")).to_have_value("black")
    teacher.get_by_label("The student plays").select_option("white")
    expect(teacher.locator("#saving")).to_have_text("Saved")
    teacher.reload()
    expect(teacher.get_by_label("The student plays")).to_have_value("white")

    teacher.get_by_role("link", name="Next").click()
    expect(teacher.get_by_label("The question")).to_be_enabled()
    stale = teacher.context.new_page()
    stale.goto(teacher.url)
    click_move(teacher, "d4h8")
    expect(teacher.locator("#moves")).to_have_text("1. Bh8")
    expect(teacher.locator("#saving")).to_have_text("Saved")

    click_move(stale, "d4a1")
    stale.get_by_role("button", name="Keep both").click()
    expect(stale.locator("#saving")).to_have_text("Saved")
    teacher.reload()
    expect(teacher.locator("#moves button")).to_have_text(["1. Ba1", "1. Bh8"])
