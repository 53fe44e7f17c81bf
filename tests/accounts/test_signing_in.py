import re

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.first_admin import setup_path
from accounts.models import User
from accounts.tokens import create_token
from coaching.demo.account import ensure_demo
from tests.live import PASSWORD

pytestmark = pytest.mark.django_db
NEW = "knight-on-the-rim-4"


def sign_up(client, url="/accounts/signup/", **fields):
    return client.post(url, {"username": "bea", "password1": PASSWORD, "password2": PASSWORD, **fields})


def signs_in(client, password, name="ada"):
    client.logout()
    client.post("/accounts/login/", {"login": name, "password": password})
    return get_user(client).is_authenticated


def test_signing_up_needs_no_email_and_gives_no_powers(client):
    sign_up(client)
    assert (get_user(client).username, get_user(client).is_staff) == ("bea", False)


@pytest.mark.parametrize(
    "fields",
    [
        {"username": "ADA"},
        {"username": ".."},
        {"username": "demo"},
        {"password1": "12345", "password2": "12345"},
    ],
)
def test_a_taken_name_or_a_weak_password_is_refused(client, player, fields):
    assert sign_up(client, **fields).context["form"].errors
    assert User.objects.count() == 1


def test_a_password_can_be_changed(signed_in):
    signed_in.post(
        "/accounts/password/change/", {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW}
    )
    assert not signs_in(signed_in, PASSWORD)
    assert signs_in(signed_in, NEW)


def test_a_forgotten_password_is_reset_by_email(client, mailoutbox):
    sign_up(client, email="bea@example.org")
    client.logout()
    client.post("/accounts/password/reset/", {"email": "bea@example.org"})
    link = re.search(r"/accounts/password/reset/key/\S+", mailoutbox[0].body)[0]
    client.post(client.get(link).url, {"password1": NEW, "password2": NEW})
    assert signs_in(client, NEW, "bea")


def test_guessing_is_throttled(client, player):
    for _ in range(5):
        assert not signs_in(client, "a guess")
    assert not signs_in(client, PASSWORD)


def test_the_admin_site_has_no_unthrottled_form_of_its_own(client):
    assert client.get("/admin/login/").url.startswith("/accounts/login/")


def test_the_first_admin_is_made_once_through_the_printed_link(client):
    assert client.get("/setup/a-guess/").status_code == 404
    link = setup_path()
    sign_up(client, link)
    assert get_user(client).is_superuser
    assert client.get(link).status_code == 404


def test_the_demo_is_open_to_visitors_and_says_that_it_is_simulated(client):
    ensure_demo()
    assert "Simulated demo" in client.get("/demo/", follow=True).text
    assert not User.objects.get(is_demo=True).has_usable_password()


def test_a_new_password_revokes_every_token(signed_in, player):
    create_token(player, "laptop")
    signed_in.post(
        "/accounts/password/change/", {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW}
    )
    assert not player.api_tokens.exists()


def test_so_does_one_that_an_admin_sets(admin_client, player):
    create_token(player, "laptop")
    fields = {"password1": NEW, "password2": NEW, "usable_password": "true"}
    admin_client.post(f"/admin/accounts/user/{player.pk}/password/", fields)
    assert not player.api_tokens.exists()


@pytest.mark.parametrize(
    ("proxies", "guessers", "adas", "gets_in"),
    [(0, "", "", True), (1, "", "", True), (1, "9.9.9.9", "8.8.8.8", True), (1, "9.9.9.9", "9.9.9.9", False)],
)
def test_failed_sign_ins_hold_up_only_an_address_that_is_one_visitors(
    settings, player, proxies, guessers, adas, gets_in
):
    settings.PROXY_COUNT = settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "3/m/ip"}
    guesser, ada = (Client(headers={"X-Forwarded-For": one} if one else {}) for one in (guessers, adas))
    for browser in (guesser, ada):
        browser.get("/accounts/login/")
    pages = [
        guesser.post("/accounts/login/", {"login": f"name{at}", "password": "x"}).text for at in range(4)
    ]
    assert "Too many" in pages[-1]
    ada.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert get_user(ada).is_authenticated == gets_in
