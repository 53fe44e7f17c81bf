import pytest
from django.test import Client
from django.utils import timezone

from accounts import invitations, links, managed
from accounts.classes import stop_coaching
from accounts.personal_data import delete_account
from teaching.assignments import assign
from teaching.group import Group
from tests.clients import client_of
from tests.live import PASSWORD


@pytest.fixture
def colleague(make_user, coach, classroom, pupils):
    other = make_user("colleague")
    invitations.accept(invitations.invite(coach, classroom, for_coach=True), other, [])
    return other


@pytest.mark.parametrize("leave", [stop_coaching, lambda _classroom, coach: delete_account(coach)])
def test_the_other_coach_takes_over_the_codes_and_the_assignments(
    api, coach, classroom, pupils, colleague, leave
):
    old = managed.new_code(pupils[0]).code
    assignment = assign(Group(coach, classroom), pupils, timezone.localdate(), habit="rushing")
    leave(classroom, coach)
    assert managed.holder_of(old) is None
    assert list(pupils[0].coach_links.values_list("coach", flat=True)) == [colleague.pk]
    heir = client_of(colleague)
    assert "3 children cannot sign in" in heir.get("/students/", {"classroom": classroom.pk}).text
    slips = heir.post(f"/classes/{classroom.pk}/codes/", {"missing": ""}).context["slips"]
    child = managed.holder_of(slips[0].code)
    assert child == pupils[0]
    assert api(child, "get", "homework")["count"] == 1
    assert api(colleague, "get", f"assignments/{assignment.pk}/answers")["count"] == 3


def test_a_child_whose_only_coach_is_gone_keeps_the_code_and_is_told(coach, pupils):
    code = managed.new_code(pupils[0]).code
    delete_account(coach)
    assert "Your coach has left" in Client().post("/code/", {"code": code}, follow=True).text


def test_a_childs_own_password_is_theirs(api, coach, pupils):
    child, client = pupils[0], Client()
    code = managed.new_code(child).code
    client.post("/code/", {"code": code})
    address = {"email": "coach@example.org", "action_add": ""}
    assert "Set a password first" in client.post("/accounts/email/", address).text
    assert f"<strong>{child.username}</strong>" in client.get("/accounts/password/set/").text
    typed = {"password1": PASSWORD, "password2": PASSWORD, "coach_may_reset": "on"}
    told = client.post("/accounts/password/set/", typed, follow=True).text
    assert f"your username, {child.username}" in told
    assert managed.holder_of(code) is None
    assert [api(coach, method, f"children/{child.username}") for method in ("post", "delete")] == [404, 404]


def test_a_child_cannot_lock_themselves_out_by_ending_a_link(coach, pupils, colleague):
    code, client = managed.new_code(pupils[0]).code, Client()
    client.post("/code/", {"code": code})
    ending = f"/links/{pupils[0].coach_links.get(coach=coach).pk}/end/"
    assert "set a password first" in client.post(ending, follow=True).text
    assert managed.holder_of(code) == pupils[0]
    client.post("/accounts/password/set/", {"password1": PASSWORD, "password2": PASSWORD})
    assert client.post(ending, follow=True).context["user"] == pupils[0]
    assert pupils[0].coach_links.get().coach == colleague


def test_a_child_who_is_in_no_class_can_be_given_a_new_code(coaching, coach, classroom, pupils):
    stop_coaching(classroom, coach)
    assert f"/children/{pupils[0].username}/code/" in coaching.get("/classes/").text


def test_a_coach_removes_one_who_joined_later_and_not_the_other_way(api, coach, classroom, pupils, colleague):
    assert api(colleague, "delete", f"classes/{classroom.pk}/coaches/{coach.username}") == 400
    assert api(coach, "delete", f"classes/{classroom.pk}/coaches/{colleague.username}") == 204
    assert api(colleague, "get", f"players/{pupils[0].username}/cards") == 404


def test_a_coach_whose_link_has_ended_no_longer_sees_the_student_on_the_ladder(
    coach, classroom, pupils, colleague
):
    ladder = f"/classes/{classroom.pk}/ladder/"
    client_of(coach).post(f"{ladder}pairings/", {"present": [one.pk for one in pupils]})
    result = {"first": pupils[0].pk, "second": pupils[1].pk, "result": "first", "day": "2024-01-01"}
    client_of(coach).post(f"{ladder}results/", result)
    links.end_link(pupils[0].coach_links.get(coach=colleague), colleague)
    for page in (ladder, f"{ladder}pairings/", f"{ladder}results/", f"{ladder}what-if/", f"/api/v1{ladder}"):
        assert "Ann Lee" not in client_of(colleague).get(page).text
        assert "Ann Lee" in client_of(coach).get(page).text
