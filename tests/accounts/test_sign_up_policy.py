import chess
import pytest
from django.contrib.auth import get_user
from django.core.exceptions import ImproperlyConfigured

from accounts.first_admin import setup_path
from accounts.invitations import invite
from coaching.demo.account import ensure_demo
from elocoach import environment
from tests.accounts.test_signing_in import sign_up

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("policy", "link", "gets_in"),
    [
        ("open", "", True),
        ("invited", "", False),
        ("invited", "guess", False),
        ("invited", "real", True),
        ("closed", "real", False),
    ],
)
def test_who_may_sign_up(client, settings, coach, policy, link, gets_in):
    settings.SIGN_UP = policy
    client.get(invite(coach).get_absolute_url() if link == "real" else f"/join/{link}/")
    assert ('href="/accounts/signup/"' in client.get("/").text) == gets_in
    sign_up(client)
    assert get_user(client).is_authenticated == gets_in


def test_an_invitation_survives_signing_up_from_the_header(client, coach):
    link = invite(coach).get_absolute_url()
    client.get(link, follow=True)
    assert sign_up(client).url == link
    assert "Take a coach?" in client.get(link).text
    assert "invitation" not in client.session


def test_a_closed_site_can_still_get_its_first_admin(client, settings):
    settings.SIGN_UP = "closed"
    sign_up(client, setup_path())
    assert get_user(client).is_superuser


def test_a_misspelt_policy_does_not_leave_the_site_open(monkeypatch):
    monkeypatch.setenv("ELOCOACH_SIGN_UP", "invite")
    with pytest.raises(ImproperlyConfigured, match="open, invited, closed"):
        environment.choice("ELOCOACH_SIGN_UP", "open", "invited", "closed")


def test_with_the_demo_off_a_stranger_gets_no_engine_work(client, settings, player):
    ensure_demo()
    settings.DEMO = False
    question = ("/api/v1/trials/", {"fen": chess.STARTING_FEN, "moves": ["e2e4"]}, "application/json")
    assert "Sign in" in client.post(*question).json()["detail"]
    assert "/login/" in client.get("/players/demo/").url
    client.force_login(player)
    assert client.post(*question).status_code == 202
