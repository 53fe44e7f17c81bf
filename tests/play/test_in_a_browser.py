"""Two pupils, one on a phone, with their coach watching."""

import json
import re

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.live import PASSWORD, click_move, in_view, sign_in, square

pytestmark = pytest.mark.any_database

SET_UP = f"""
from accounts import classes
from accounts.models import CoachLink, User
coach, *pupils = (User.objects.create_user(name, password={PASSWORD!r}) for name in ("referee", "ann", "bob"))
classroom = classes.create_class(coach, "Club")
classes.enrol(classroom, pupils, on_ladder=True)
CoachLink.objects.bulk_create(CoachLink(coach=coach, student=pupil) for pupil in pupils)
print(classroom.pk)
"""


def says(page, words):
    expect(page.locator("#verdict")).to_contain_text(words)


def test_a_game_survives_a_premove_a_reload_and_a_dropped_network_and_ends_in_its_walk(open_page, site):
    classroom = site.run(SET_UP).strip()
    ann, bob, coach = open_page(), open_page(viewport={"width": 360, "height": 640}), open_page()
    for page, name in ((ann, "ann"), (bob, "bob"), (coach, "referee")):
        sign_in(page, name)
        page.goto(f"/classes/{classroom}/boards/" if page is coach else "/play/")
    ann.select_option("[name=classmate-colour]", "white")
    ann.get_by_role("button", name="Ask for a game").click()
    bob.get_by_role("link", name="Go to the board").click()
    bob.get_by_role("button", name="Play", exact=True).click()
    click_move(ann, "f2f3")
    click_move(bob, "e7e5")
    expect(coach.locator("chess-board")).to_have_attribute("last", "e7e5")
    assert all(in_view(bob, part) for part in ("chess-board", "#white-clock", "#black-clock", "#verdict"))

    bob.reload()
    says(bob, "Waiting for their move")
    for name in ("d8", "h4"):
        bob.mouse.click(*square(bob, name))
    ann.context.set_offline(True)
    click_move(ann, "g2g4")
    says(ann, "The connection is lost")
    ann.context.set_offline(False)
    for page in (ann, bob):
        says(page, "Black won: checkmate.")
    expect(coach.get_by_role("main")).to_contain_text("Nobody is playing")

    bob.get_by_role("button", name="Rematch").click()
    says(ann, "They would like a rematch")
    expect(ann.get_by_role("link", name="Go through it")).to_have_attribute("href", re.compile("/walk/"))
    ann.get_by_role("button", name="Rematch").click()
    says(bob, "Your move")


@pytest.mark.database
def test_a_socket_is_refused_to_other_sites_and_tells_a_stranger_nothing(site):
    address = f"ws{site.url[4:]}/push/"
    with pytest.raises(InvalidStatus), connect(address, origin="http://localhost:1", proxy=None):
        pass
    with connect(address, origin=site.url, proxy=None) as socket:
        for topic in ("player:1", "game:1", "class:1", "game:one", "game:" + "9" * 30, "nothing"):
            socket.send(f"+{topic}")
            assert next(filter(None, map(json.loads, socket))) == {"topic": topic, "state": None}
