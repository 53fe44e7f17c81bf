import chess
import pytest
from django.contrib.auth import get_user
from django.core.exceptions import ImproperlyConfigured

from accounts.classes import create_class
from accounts.first_admin import setup_path
from accounts.invitations import accept, invite
from accounts.models import User
from coaching.demo.account import ensure_demo
from elocoach import environment
from tests.accounts.test_signing_in import sign_up
from tests.clients import client_of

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


def test_a_class_link_asks_a_member_again_only_about_a_new_coach(
    signed_in, player, coach, classroom, make_user
):
    invitation = invite(coach, classroom)
    accept(invitation, player, [coach.username])
    assert "in this class already" in signed_in.get(invitation.get_absolute_url(), follow=True).text
    classroom.coaches.add(make_user("second"))
    assert "Join Juniors?" in signed_in.get(invitation.get_absolute_url()).text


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


def adds_a_child(user):
    client_of(user).post(f"/classes/{create_class(user, 'Own').pk}/children/", {"names": "Kim"})
    return user.managed.exists()


def test_on_a_closed_site_only_an_admin_makes_childrens_accounts(settings, coach, admin_user):
    settings.SIGN_UP = "closed"
    assert (adds_a_child(coach), adds_a_child(admin_user)) == (False, True)


def test_an_invited_student_brings_nobody_in_until_invited_to_coach(client, settings, coach, classroom):
    settings.SIGN_UP = "invited"
    client.get(invite(coach).get_absolute_url())
    sign_up(client)
    student, friend = User.objects.get(username="bea"), client_of(None)
    friend.get(invite(student).get_absolute_url())
    sign_up(friend, username="cy")
    assert (get_user(friend).is_authenticated, adds_a_child(student)) == (False, False)
    accept(invite(coach, classroom, for_coach=True), student, [])
    student.refresh_from_db()
    assert adds_a_child(student)
    assert not adds_a_child(student.managed.get())
