import datetime as dt

import pytest
from django.test import Client
from django.utils import timezone

from accounts.access import may_see
from accounts.managed import create_managed, holder_of, names_in
from accounts.models import Classroom, CoachLink, Invitation
from accounts.tokens import create_token
from tests.clients import client_of
from tests.live import PASSWORD


def invitation(coaching, address="/invite/", **form):
    coaching.post(address, form)
    return Invitation.objects.first().get_absolute_url()


def test_a_coach_sees_a_student_only_after_they_accept(coach, coaching, player, signed_in):
    link = invitation(coaching)
    assert "coach" in signed_in.get(link).text
    assert not may_see(coach, player)
    signed_in.post(link, {"coach": "coach"})
    assert (may_see(coach, player), may_see(player, coach)) == (True, False)


@pytest.mark.parametrize("ender", ["coach", "player"])
def test_either_can_end_it_at_once(request, coach, coaching, classroom, player, signed_in, ender):
    signed_in.post(invitation(coaching, f"/classes/{classroom.pk}/invite/"), {"coach": "coach"})
    assert coaching.get("/players/ada/").status_code == 200
    client_of(request.getfixturevalue(ender)).post(f"/links/{CoachLink.objects.get().pk}/end/")
    assert coaching.get("/players/ada/").status_code == 404
    assert not classroom.memberships.exists()


def test_an_expired_link_does_nothing(coach, coaching, player, signed_in):
    link = invitation(coaching)
    Invitation.objects.update(expires=timezone.now() - dt.timedelta(seconds=1))
    assert signed_in.post(link, {"coach": "coach"}).status_code == 404
    assert not may_see(coach, player)


def test_a_second_coach_needs_each_students_consent(
    coaching, classroom, pupils, player, signed_in, make_user
):
    address, second = f"/classes/{classroom.pk}/invite/", make_user("second")
    signed_in.post(invitation(coaching, address), {"coach": "coach"})
    link = invitation(coaching, address, for_coach="")
    client_of(second).post(link)
    assert (may_see(second, pupils[0]), may_see(second, player)) == (True, False)
    signed_in.post("/coaches/second/allow/")
    assert may_see(second, player)
    assert client_of(make_user("third")).post(link).status_code == 404


def test_a_coach_cannot_put_a_student_on_the_ladder(coaching, classroom, signed_in):
    signed_in.post(invitation(coaching, f"/classes/{classroom.pk}/invite/"), {"coach": "coach"})
    address = f"/memberships/{classroom.memberships.get().pk}/"
    coaching.post(address, {"on_ladder": "yes"})
    assert not classroom.memberships.get().on_ladder
    signed_in.post(address, {"on_ladder": "yes"})
    assert classroom.memberships.get().on_ladder


def test_names_are_read_as_people_paste_them():
    pasted = "\ufeff1. Ann  Lee\r\n\r\n2)\tBob\tRay\r• Zoe\u0308 Müller \n李 明"
    assert names_in(pasted) == ["Ann Lee", "Bob Ray", "Zoë Müller", "李 明"]


def test_a_child_signs_in_with_the_printed_code_until_it_is_replaced(coaching, classroom):
    (slip,) = coaching.post(f"/classes/{classroom.pk}/children/", {"names": "Ann Lee"}).context["slips"]
    child = Client()
    assert (
        child.post("/code/", {"code": slip.code.lower().replace("-", " ")}, follow=True).context["user"].name
        == "Ann Lee"
    )
    coaching.post(f"/children/{slip.username}/code/")
    assert child.get("/settings/").status_code == 302
    assert "does not work" in child.post("/code/", {"code": slip.code}).text


def test_pasting_the_list_twice_makes_no_second_accounts(coach, coaching, classroom, pupils):
    assert "twice" in coaching.post(f"/classes/{classroom.pk}/children/", {"names": "Cy\nann lee"}).text
    assert coach.managed.count() == 3


def test_a_coach_who_leaves_a_child_loses_the_code_too(coach, coaching, classroom, make_user):
    (slip,) = create_managed(coach, classroom, ["Ann Lee"])
    child, end = coach.managed.get(), f"/links/{CoachLink.objects.get().pk}/end/"
    create_token(child, "Made with the code")
    assert "must set a password" in coaching.post(end, follow=True).text
    second = make_user("second")
    client_of(second).post(invitation(coaching, f"/classes/{classroom.pk}/invite/", for_coach=""))
    coaching.post(end)
    assert (may_see(coach, child), holder_of(slip.code), child.api_tokens.count()) == (False, None, 0)
    assert second.managed.get() == child


def test_a_child_who_sets_a_password_is_no_longer_managed(coach, pupils):
    client_of(pupils[0]).post("/accounts/password/set/", dict.fromkeys(("password1", "password2"), PASSWORD))
    assert set(coach.managed.all()) == set(pupils[1:])


def test_an_impossible_student_id_is_a_form_error(coaching, classroom):
    assert coaching.post("/assignments/new/", {"students": "9" * 25}).context["form"].errors["students"]


def test_deleting_a_coach_in_the_admin_site_ends_their_class(admin_client, coach, classroom):
    admin_client.post(f"/admin/accounts/user/{coach.pk}/delete/", {"post": "yes"})
    assert not Classroom.objects.exists()
