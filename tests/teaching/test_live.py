import pytest
from django.db import connection
from drf_spectacular.generators import SchemaGenerator

from accounts.classes import stop_coaching
from accounts.models import User
from games.pgn.tree import read_tree
from push.hub import states_for
from teaching.assignments import assign_lesson
from teaching.group import Group
from teaching.lessons import chapter_tree
from teaching.lessons.editing import edit_chapter
from teaching.live.attending import play
from teaching.live.leading import lead, start_teaching
from teaching.models import LiveLesson
from tests.clients import client_of
from tests.teaching.studies import FORK


@pytest.fixture
def live(api, coach, classroom, pupils, lesson):
    route = f"live/{api(coach, 'post', f'lessons/{lesson.pk}/live', classroom=str(classroom.pk))['key']}"
    for pupil in pupils:
        api(pupil, "post", route)
    return route


def test_a_stranger_is_not_told_even_that_nothing_has_changed(api, client, pupils, live):
    version = api(pupils[0], "get", live)["version"]
    assert client.get(f"/api/v1/{live}/", {"version": version}).status_code in (401, 403)


def test_a_push_reads_the_lesson_once_for_all_and_turns_away_outsiders_and_ended_sessions(
    pupils, player, live, django_assert_max_num_queries
):
    class Socket:
        def __init__(self, user):
            self.client, self.viewer = client_of(user), user
            self.session_key = self.client.session.session_key

    sockets, topic = (
        [Socket(user) for user in (player, *pupils * 5)],
        f"lesson:{LiveLesson.objects.get().key}",
    )
    sockets[1].client.logout()
    User.objects.filter(pk=pupils[1].pk).update(password="another")
    with django_assert_max_num_queries(10):
        states = states_for(topic, sockets)
    assert [state and state["joined"] for state in states[:5]] == [None, None, None, 3, 3]


def test_followers_see_the_coachs_moves_but_not_the_notes(api, coach, pupils, live):
    seen = api(pupils[0], "get", live)
    assert api(pupils[0], "get", live, version=seen["version"]) == 204
    api(coach, "post", f"{live}/lead", moves=["b5c7"], shapes=[{"orig": "a8", "brush": "red"}])
    board = api(pupils[0], "get", live, version=seen["version"])["board"]
    assert (board["label"], board["check"], board["comment"], len(board["shapes"])) == (
        "25. Nc7+",
        "e8",
        "",
        1,
    )
    api(coach, "post", f"{live}/lead", revealed=True)
    assert api(pupils[0], "get", live)["board"]["comment"] == "Check comes first."


def test_answers_arrive_without_names_and_students_see_them_only_when_shown(api, coach, pupils, live):
    assert api(pupils[0], "post", f"{live}/moves", fen=FORK, move="b5c7") == 400
    api(coach, "post", f"{live}/lead", mode="asking")
    for pupil, move in zip([*pupils, pupils[2]], ("b5c7", "b5a7", "h2h3", "b5c7"), strict=True):
        api(pupil, "post", f"{live}/moves", fen=FORK, move=move)
    assert [(one["san"], one["count"]) for one in api(coach, "get", live)["votes"]] == [
        ("Nc7+", 2),
        ("Nxa7", 1),
    ]
    rejoined = api(pupils[1], "post", live)
    assert (rejoined["own_answer"], rejoined["votes"], rejoined["pupils"], rejoined["joined"]) == (
        "b5a7",
        [],
        [],
        3,
    )
    api(coach, "post", f"{live}/lead", mode="shown")
    shown = api(pupils[1], "get", live)
    assert (len(shown["votes"]), shown["pupils"], shown["may_move"]) == (2, [], False)
    assert api(coach, "post", f"{live}/lead", mode="asking")["answered"] == 0


def test_an_answer_to_the_last_position_is_not_counted_for_the_next(api, coach, pupils, lesson, live):
    api(coach, "post", f"{live}/lead", mode="asking")
    state = api(coach, "post", f"{live}/lead", chapter=lesson.chapters.last().pk, mode="asking")
    assert (state["board"]["moves"], state["board"]["flipped"]) == (["e2e4"], True)
    assert api(pupils[0], "post", f"{live}/moves", fen=FORK, move="h7h6") == 400


def test_the_student_who_is_handed_the_move_plays_one_side_on_everyones_board(api, coach, pupils, live):
    api(coach, "post", f"{live}/lead", mode="handed", student=pupils[0].pk)
    assert api(pupils[1], "post", f"{live}/moves", fen=FORK, move="b5c7") == 400
    state = api(pupils[0], "post", f"{live}/moves", fen=FORK, move="b5c7")
    assert not state["may_move"]
    assert api(pupils[1], "get", live)["board"]["moves"] == ["b5c7"]
    api(coach, "post", f"{live}/lead", moves=["b5c7", "e8d7"])
    assert api(pupils[0], "get", live)["may_move"]


def test_only_the_class_can_enter_and_only_while_they_are_in_it(api, player, pupils, live):
    assert api(player, "post", live) == 404
    assert "is teaching" in client_of(pupils[0]).get("/", follow=True).text
    pupils[0].memberships.all().delete()
    assert api(pupils[0], "get", live) == 404


def test_starting_twice_is_one_lesson_and_its_end_goes_into_each_log_once(
    api, coach, classroom, pupils, lesson, live
):
    assert api(coach, "post", f"lessons/{lesson.pk}/live", classroom=str(classroom.pk))["key"] in live
    for _twice in range(2):
        assert api(coach, "delete", f"{live}/lead") == 204
    assert LiveLesson.objects.get().mode == "ended"
    assert [one["text"] for one in api(pupils[0], "get", f"players/{pupils[0].username}/log")["results"]] == [
        "Forks"
    ]
    assert api(coach, "post", f"{live}/lead", mode="asking") == 400


@pytest.fixture
def answered(api, coach, pupils, live):
    api(coach, "post", f"{live}/lead", mode="asking")
    for pupil, move in zip(pupils, ("b5a7", "b5c7"), strict=False):
        api(pupil, "post", f"{live}/moves", fen=FORK, move=move)


def test_answers_are_read_afterwards_and_not_while_they_can_be_changed(
    api, coach, coaching, pupils, live, answered
):
    student, log = client_of(pupils[0]), f"/players/{pupils[0].username}/log/"
    answer = f"/answers/{pupils[0].schedules.get().attempts.get().pk}/"
    assert ("Nxa7" in student.get(log).text, student.get(answer).status_code) == (False, 404)
    api(coach, "post", f"{live}/lead", moves=["b5c7"])
    api(coach, "delete", f"{live}/lead")
    assert "Ann Lee</a>: Nxa7" in coaching.get(f"/{live}/teach/").text
    coach.lessons.all().delete()
    for reader in (student, coaching):
        assert "Nxa7" in reader.get(log).text and "answer is 25. Nc7+" in reader.get(answer).text
    assert client_of(pupils[1]).get(answer).status_code == 404


def test_a_student_does_not_fetch_the_state_again_for_each_others_answer(api, coach, pupils, live):
    seen = {"version": api(coach, "post", f"{live}/lead", mode="asking")["version"]}
    api(pupils[1], "post", f"{live}/moves", fen=FORK, move="b5c7")
    assert api(pupils[0], "get", live, **seen, board_only="true") == 204
    assert api(coach, "get", live, **seen)["answered"] == 1
    api(coach, "post", f"{live}/lead", mode="shown")
    assert api(pupils[0], "get", live, **seen, board_only="true")["mode"] == "shown"


@pytest.mark.parametrize("step", ["delete the lesson", "leave the class", "leave it to another"])
def test_a_lesson_that_cannot_go_on_ends_for_its_students(
    api, coach, coaching, make_user, classroom, pupils, lesson, live, step
):
    if step == "leave it to another":
        classroom.coaches.add(make_user("heir"))
    if step == "delete the lesson":
        coaching.post(lesson.get_absolute_url(), {"delete": ""})
        assert "The lesson has ended" in coaching.get(f"/{live}/teach/").text
    else:
        stop_coaching(classroom, coach)
    pupils[0].refresh_from_db()
    assert api(pupils[0], "get", live)["mode"] == "ended"
    assert "Back to my Coaching tab" in client_of(pupils[0]).get(f"/{live}/").text
    assert pupils[0].lesson_log.get().text == "Forks"


def test_no_chapter_is_read_inside_a_write(monkeypatch, coach, classroom, pupils, lesson):
    outside, depths = len(connection.atomic_blocks), []

    def noting_depth(*text):
        depths.append(len(connection.atomic_blocks))
        return read_tree(*text)

    def afresh(action, *given, **more):
        chapter_tree.tree_of.cache_clear()
        return action(*given, **more)

    monkeypatch.setattr(chapter_tree, "read_tree", noting_depth)
    live = afresh(start_teaching, lesson, Group(coach, classroom))
    afresh(lead, live, mode="asking")
    afresh(play, pupils[0], live, FORK, "b5c7")
    afresh(lead, live, mode="handed", student=pupils[0].pk)
    afresh(play, pupils[0], live, FORK, "b5c7")
    afresh(lead, live, chapter=lesson.chapters.last().pk)
    afresh(assign_lesson, lesson, Group(coach, classroom))
    afresh(edit_chapter, lesson.chapters.last(), pgn="1. d4 *")
    assert set(depths) == {outside}


def test_the_state_has_the_fields_that_the_schema_describes(api, coach, live):
    state, schema = api(coach, "get", live), SchemaGenerator().get_schema(public=True)
    given = schema["paths"]["/api/v1/live/{key}/"]["get"]["responses"]["200"]["content"]["application/json"]
    declared = schema["components"]["schemas"]
    assert state.keys() == declared[given["schema"]["$ref"].split("/")[-1]]["properties"].keys()
    assert state["board"].keys() == declared["LiveBoardValue"]["properties"].keys()
