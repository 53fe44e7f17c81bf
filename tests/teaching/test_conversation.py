import pytest
from django.utils import timezone

from coaching.models import WeeklyGoal
from coaching.reviews.variations import save_variations
from games.editing import delete_game
from games.pgn import write_game
from games.undoing import delete_import
from teaching.models import Note
from tests.clients import client_of
from tests.coaching.made_up import store


@pytest.fixture
def pupil(pupils):
    return pupils[0]


@pytest.fixture
def game(pupil):
    return store(pupil, ["rushing"])[0]


def tab_of(pupil):
    return client_of(pupil).get(f"/players/{pupil.username}/").text


def test_a_question_reaches_the_dashboard_and_its_reply_the_coaching_tab(coaching, pupil, game):
    student = client_of(pupil)
    student.post(f"/games/{game.pk}/notes/", {"text": "Only for me"})
    student.post(f"/games/{game.pk}/notes/", {"text": "Why <not> Nf6?", "question": "on"})
    dashboard, question = coaching.get("/students/").text, Note.objects.last()
    assert ("Why &lt;not&gt; Nf6?" in dashboard, "Only for me" in dashboard) == (True, False)

    coaching.post(f"/notes/{question.pk}/reply/", {"text": "It blocks the pawn."})
    assert "Nf6?" not in coaching.get("/students/").text
    assert "It blocks the pawn." in tab_of(pupil)

    page = student.post(f"/notes/{Note.objects.last().pk}/read/", follow=True)
    assert [len(thread.replies) for thread, _step in page.context["threads"]] == [0, 1]
    assert "It blocks the pawn." not in tab_of(pupil)


def test_a_reply_outlives_the_note_and_the_coach(api, coach, pupil, game):
    note = api(coach, "post", f"games/{game.pk}/notes", text="Look again")
    assert [one["text"] for one in api(pupil, "get", "notes/new")["results"]] == ["Look again"]
    api(pupil, "post", f"notes/{note['id']}/replies", text="I see it")
    assert [one["text"] for one in api(coach, "get", "notes/new")["results"]] == ["I see it"]
    api(coach, "delete", f"notes/{note['id']}")
    assert "I see it" in client_of(pupil).get(game.get_absolute_url()).text


def test_a_question_needs_a_coach(api, player):
    game = store(player, ["rushing"])[0]
    assert api(player, "post", f"games/{game.pk}/notes", text="Why?", question=True) == 400


def test_the_student_reads_the_log_that_the_coach_writes(coaching, pupil):
    address = f"/players/{pupil.username}/log/"
    coaching.post(address, {"day": "2024-03-01", "text": "Forks. Next: pins."})
    assert "Forks. Next: pins." in client_of(pupil).get(address).text


def test_the_dashboard_shows_the_weeks_goal(coaching, pupil):
    figures = {"baseline": 3, "target": 8, "games_done": 4, "value_so_far": 9, "on_target": True}
    WeeklyGoal.objects.create(player=pupil, measure="hard_moves", newest_game=timezone.now(), **figures)
    page = coaching.get("/students/").text
    assert "On hard moves, take 8 seconds" in page
    assert "9 seconds after 4 of 10 games" in page


@pytest.mark.parametrize("deleted", ["the game", "its import"])
def test_notes_outlive_their_game_and_can_still_be_answered(api, coach, coaching, pupil, game, deleted):
    note = api(coach, "post", f"games/{game.pk}/notes", text="Look again", ply=1)
    student, page = client_of(pupil), f"/notes/{note['id']}/"
    delete_game(game) if deleted == "the game" else delete_import(game.sources.get())
    assert "Look again" in tab_of(pupil)
    assert f"against {game.opponent}" in student.post(f"{page}read/", follow=True).text
    student.post(f"{page}reply/", {"text": "I remember"})
    assert "I remember" in coaching.get("/students/").text and "I remember" in coaching.get(page).text
    pupil.coach_links.all().delete()
    assert coaching.get(page).status_code == 404
    assert "My lessons, homework and notes" in tab_of(pupil)
    assert page in student.get(f"/players/{pupil.username}/log/").text
    assert "I remember" in student.post(f"{page}delete/", follow=True).text


@pytest.mark.parametrize("deleted", ["the game", "its import"])
def test_saved_lines_outlive_their_game_and_open_from_their_authors_log(
    coach, coaching, pupil, game, deleted
):
    for author in (coach, pupil):
        save_variations(game, author, write_game(game.record).replace("1. ", f"{{By {author.pk}.}} 1. ", 1))
    pages = [f"/saved-lines/{game.variations.get(author=one).pk}/" for one in (coach, pupil)]
    student, log = client_of(pupil), f"/players/{pupil.username}/log/"
    delete_game(game) if deleted == "the game" else delete_import(game.sources.get())
    assert [page in coaching.get(log).text for page in pages] == [True, False]
    assert f"By {coach.pk}." in coaching.get(pages[0]).text
    pupil.coach_links.all().delete()
    assert (coaching.get(pages[0]).status_code, student.post(pages[0]).status_code) == (404, 404)
    assert pages[1] in student.get(log).text and "My lessons, homework and notes" in tab_of(pupil)
    assert pages[1] not in student.post(pages[1], follow=True).text
