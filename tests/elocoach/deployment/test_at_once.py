"""Requests that reach a live site at the same moment."""

import re
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests.elocoach.deployment.visitor import Visitor, new_session
from tests.forms import hidden_fields
from tests.live import PASSWORD
from tests.servers import wait_for

CODE = re.compile(r"\b\w{4}-\w{4}-\w{4}\b(?=<)")


def at_once(*actions):
    line = threading.Barrier(len(actions))

    def run(action):
        line.wait()
        return action()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def filled(url, session=None, **fields):
    """Opens the form now, and gives what sends it."""
    session = session or new_session()
    return partial(session.post, url, data=hidden_fields(session, url) | fields, allow_redirects=False)


@pytest.fixture(scope="module")
def teacher(stack):
    return Visitor(stack)


@pytest.fixture
def class_id(teacher):
    return teacher.post("/api/v1/classes/", json={"name": "Juniors"}).json()["id"]


def add_children(teacher, class_id, count):
    names = "\n".join(f"Child {number}x" for number in range(count))
    return filled(f"{teacher.stack.url}/classes/{class_id}/children/", teacher.session, names=names)


def test_a_double_click_makes_each_child_once_and_the_whole_class_signs_in_together(stack, teacher, class_id):
    send = add_children(teacher, class_id, 30)
    first, second = (CODE.findall(page.text) for page in at_once(send, send))
    assert (len(first), second) == (30, first)
    assert stack.query(f"SELECT COUNT(*) FROM accounts_membership WHERE classroom_id = {class_id}") == [(30,)]
    replies = at_once(*(filled(f"{stack.url}/code/", code=code) for code in first))
    assert [reply.status_code for reply in replies] == [302] * 30


@pytest.mark.parametrize("coaches", [1, 2])
def test_the_same_names_from_two_tabs_at_once_make_each_child_once(stack, teacher, class_id, coaches):
    other = teacher
    if coaches == 2:
        other = Visitor(stack)
        link = teacher.post("/api/v1/invitations/", json={"classroom": class_id, "for_coach": True}).json()
        filled(stack.url + link["path"], other.session)()
    pages = at_once(add_children(teacher, class_id, 30), add_children(other, class_id, 30))
    assert sorted("in this class twice" in page.text for page in pages) == [False, True]
    assert stack.query(f"SELECT COUNT(*) FROM accounts_membership WHERE classroom_id = {class_id}") == [(30,)]


def test_an_upload_that_is_sent_twice_at_once_is_taken_once(teacher):
    send = filled(f"{teacher.stack.url}/add/", teacher.session, text="1. e4 e5 *")
    assert [reply.status_code for reply in at_once(send, send)] == [302, 302]
    assert teacher.get("imports/")["count"] == 1


def test_of_several_who_sign_up_with_one_name_one_gets_it_and_the_others_are_told(stack):
    name, url = f"p{uuid.uuid4().hex[:8]}", f"{stack.url}/accounts/signup/"
    forms = [
        filled(url, username=one, password1=PASSWORD, password2=PASSWORD)
        for one in (name, name, name.upper())
    ]
    replies = sorted(at_once(*forms), key=lambda reply: reply.status_code)
    assert [reply.status_code for reply in replies] == [200, 200, 302]
    assert all("already exists" in reply.text for reply in replies[:2])


def test_changes_to_a_ladder_at_one_moment_give_no_error_and_lose_no_rule(teacher, class_id):
    add_children(teacher, class_id, 2)()
    ladder = f"classes/{class_id}/ladder/"
    first, second = (rung["player"] for rung in teacher.get(ladder)["standings"])
    result = {"first": [first], "second": [second], "result": "draw"}
    for turn in range(1, 6):
        rules = {"beta": 3 + turn, "k": turn / 2, "mu": 20 + turn}
        at_once(
            *(partial(teacher.send, "PATCH", f"/api/v1/{ladder}", json={name: rules[name]}) for name in rules)
        )
        assert rules.items() <= teacher.get(ladder)["rules"].items()
        made = teacher.post(f"/api/v1/{ladder}results/", json=result).json()
        path = f"/api/v1/{ladder}results/{made['id']}/"
        corrected, deleted = at_once(
            partial(teacher.send, "PUT", path, json=result), partial(teacher.send, "DELETE", path)
        )
        assert (corrected.status_code in (200, 400, 404), deleted.status_code) == (True, 204)
    assert teacher.get(f"{ladder}results/")["count"] == 0


def test_an_account_can_be_deleted_while_its_games_are_coming_in(stack):
    visitor = Visitor(stack)
    game = '[White "me"]\n[Black "rival{0}"]\n[Round "{0}"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n'
    visitor.upload("".join(map(game.format, range(6000))))
    (player,) = stack.query(f"SELECT id FROM accounts_user WHERE username = '{visitor.name}'")[0]
    games = f"SELECT COUNT(*) FROM games_game WHERE player_id = {player}"
    wait_for(lambda: stack.query(games)[0][0], what="the first games")
    assert visitor.post("/api/v1/me/deletion/", json={"username": visitor.name}).status_code == 204
    assert (
        stack.query(games) == stack.query(f"SELECT COUNT(*) FROM accounts_user WHERE id = {player}") == [(0,)]
    )
