import datetime as dt
import re

import pytest
from django.contrib.auth import get_user
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts import submissions
from accounts.models import Submission, User
from accounts.tokens import create_token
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
    stored = str(list(Submission.objects.values_list("key", "content", "session")))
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


@pytest.mark.parametrize("first_reply_arrived", [False, True])
def test_a_double_click_on_sign_up_signs_in_once(first_reply_arrived):
    client = Client(enforce_csrf_checks=True)
    fields = hidden_fields(client, "/accounts/signup/") | {"username": "bea"}
    fields |= {"password1": PASSWORD, "password2": PASSWORD}
    other = client if first_reply_arrived else Client(enforce_csrf_checks=True)
    other.cookies.load({"csrftoken": client.cookies["csrftoken"].value})
    client.post("/accounts/signup/", fields)
    assert other.post("/accounts/signup/", fields).status_code == 302
    assert get_user(other) == User.objects.get()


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


def test_a_call_that_never_finished_is_not_repeated_blindly_and_keys_are_forgotten(player, monkeypatch):
    monkeypatch.setattr(submissions, "PATIENCE_SECONDS", 0)
    call(player, "k")
    Submission.objects.update(reply=None)
    assert call(player, "k").status_code == 409
    Submission.objects.update(created=Submission.objects.get().created - dt.timedelta(days=2))
    call(player, "another")
    assert Submission.objects.count() == 1
