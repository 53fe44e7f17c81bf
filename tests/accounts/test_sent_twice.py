import datetime as dt
import re
from copy import deepcopy

import pytest
from django.contrib.auth import get_user
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts import submissions
from accounts.classes import create_class
from accounts.models import Submission, User
from accounts.tokens import create_token
from elocoach.clearing import clear_expired
from jobs.worker import Postponed
from tests.clients import client_of
from tests.forms import hidden_fields
from tests.live import PASSWORD

pytestmark = pytest.mark.django_db


def token_on(page):
    return re.search(r"elo_[\w-]+", page.text)[0]


def call(user, key, name="laptop", path="/api/v1/tokens/"):
    return client_of(user).post(path, {"name": name}, "application/json", headers={"Idempotency-Key": key})


def test_a_reload_shows_the_same_token_which_the_database_cannot_give_away(signed_in, player):
    fields = {**hidden_fields(signed_in, "/settings/"), "name": "laptop"}
    token = token_on(signed_in.post("/settings/", fields))
    assert token_on(signed_in.post("/settings/", fields)) == token
    assert player.api_tokens.count() == 1
    stored = str(list(Submission.objects.values_list("key", "content")))
    assert fields["once"] not in stored
    assert token.encode() not in bytes(Submission.objects.get().reply)


def test_a_form_that_is_changed_or_opened_anew_is_a_new_action(signed_in, player):
    hidden = hidden_fields(signed_in, "/settings/")
    for fields in (hidden | {"name": "a"}, hidden | {"name": "b"}):
        signed_in.post("/settings/", fields)
    signed_in.post("/settings/", hidden_fields(signed_in, "/settings/") | {"name": "a"})
    assert player.api_tokens.count() == 3


def test_the_next_person_at_the_computer_cannot_reload_their_way_to_a_secret(signed_in, make_user):
    fields = {**hidden_fields(signed_in, "/settings/"), "name": "laptop"}
    token = token_on(signed_in.post("/settings/", fields))
    signed_in.post("/accounts/logout/")
    assert signed_in.post("/settings/", fields).status_code == 302
    signed_in.force_login(make_user("bob"))
    assert token not in signed_in.post("/settings/", fields).text


def test_childrens_codes_are_not_shown_again_to_the_cookies_of_a_session_that_has_ended(signed_in, player):
    address = f"/classes/{create_class(player, 'Juniors').pk}/children/"
    fields = hidden_fields(signed_in, address) | {"names": "Ann"}
    assert "ann-" in signed_in.post(address, fields).text
    cookies = deepcopy(signed_in.cookies)
    signed_in.post("/accounts/logout/")
    signed_in.cookies = cookies
    assert "/login/" in signed_in.post(address, fields)["Location"]


def test_a_sign_up_that_is_sent_twice_makes_one_account_and_the_repeat_signs_nobody_in():
    client, other = Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)
    fields = hidden_fields(client, "/accounts/signup/") | {"username": "bea"}
    fields |= {"password1": PASSWORD, "password2": PASSWORD}
    other.cookies = deepcopy(client.cookies)
    client.post("/accounts/signup/", fields)
    assert "already exists" in other.post("/accounts/signup/", fields).text
    assert (get_user(client), get_user(other).is_anonymous) == (User.objects.get(), True)


def test_a_sign_in_that_is_sent_again_after_sign_out_is_checked_again(client, player):
    player.set_password(PASSWORD)
    player.save()
    fields = hidden_fields(client, "/accounts/login/") | {"login": player.username, "password": PASSWORD}
    assert client.post("/accounts/login/", fields).status_code == 302
    client.post("/accounts/logout/")
    User.objects.update(password="!")
    assert client.post("/accounts/login/", fields).status_code == 200


@pytest.mark.parametrize("first_reply_arrived", [False, True])
def test_a_form_that_is_sent_twice_shows_its_message_once(signed_in, first_reply_arrived):
    fields = hidden_fields(signed_in, "/settings/") | {"language": "none"}
    signed_in.post("/settings/language/", fields)
    if not first_reply_arrived:
        del signed_in.cookies["messages"]
    repeat = signed_in.post("/settings/language/", fields)
    assert signed_in.get(repeat["Location"]).text.count("have that language") == 1


def test_a_quick_action_that_fails_halfway_stores_nothing_and_can_be_sent_again(player, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(submissions, "keep_reply", lambda *_: 1 / 0)
        call(player, "k")
    assert not player.api_tokens.exists()
    assert call(player, "k").status_code == 201


def test_a_repeated_call_gets_the_first_reply(player, make_user):
    first, second = call(player, "k"), call(player, "k")
    assert (second.status_code, second.json()) == (201, first.json())
    assert (first.get("Idempotent-Replayed"), second["Idempotent-Replayed"]) == (None, "true")
    assert call(make_user("bob"), "k").json() != first.json()
    assert call(player, "k", "another").status_code == 422
    assert call(player, "k" * 256).status_code == 400
    assert player.api_tokens.count() == 1


def test_a_key_whose_call_was_refused_can_be_used_again(player):
    assert [call(player, "k", name).status_code for name in ("", "laptop")] == [400, 201]


def test_an_upload_with_a_token_is_taken_once_and_not_after_the_token_is_revoked(client, player):
    headers = {"Authorization": f"Bearer {create_token(player, 'a')}", "Idempotency-Key": "k"}

    def upload(text):
        return client.post("/api/v1/imports/", {"file": SimpleUploadedFile("a.pgn", text)}, headers=headers)

    assert [upload(text).status_code for text in (b"1. e4 *", b"1. e4 *", b"1. d4 *")] == [202, 202, 422]
    assert bytes(player.imports.get().chunks.get().data) == b"1. e4 *"
    player.api_tokens.all().delete()
    assert upload(b"1. e4 *").status_code == 401


def test_a_slow_call_that_never_finished_is_not_repeated_blindly_and_keys_are_forgotten(player, monkeypatch):
    def upload(key, pgn="1. e4 *"):
        return client_of(player).post("/api/v1/imports/", {"pgn": pgn}, headers={"Idempotency-Key": key})

    monkeypatch.setattr(submissions, "PATIENCE_SECONDS", 0)
    assert [upload("k", pgn).status_code for pgn in ("", "1. e4 *")] == [400, 202]
    Submission.objects.update(reply=None)
    assert upload("k").status_code == 409
    Submission.objects.update(created=Submission.objects.get().created - dt.timedelta(days=2))
    upload("another")
    with pytest.raises(Postponed):
        clear_expired(0)
    assert Submission.objects.count() == 1
