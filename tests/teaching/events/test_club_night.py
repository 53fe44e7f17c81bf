import io
from collections import Counter

import pytest

from accounts.managed import create_managed
from games.aliases import names_of
from games.importing import start_import
from ratings import rounds
from ratings.ladder import Ladder
from ratings.trueskill import Result
from teaching.events import correcting, uploading
from teaching.events.names import entrants_of, possible_students
from tests.teaching.events.test_tournaments import game


@pytest.fixture
def upload(coach, classroom, pupils):
    return lambda text: uploading.upload(
        coach, classroom, "night.pgn", io.BytesIO(text.encode()), for_ladder=True
    )


def test_an_initial_is_asked_about_and_never_assumed(coach, classroom, upload):
    create_managed(coach, classroom, ["Tom H."])
    tom, tournament = coach.managed.get(first_name="Tom H."), upload(game("Hardy, Tom", "Lee, A."))
    assert not classroom.memberships.filter(student__games__isnull=False).exists()
    entrants = entrants_of(tournament.games.all(), coach.managed.all())
    asked = [
        (one.name, student.name)
        for one, student in possible_students(classroom, entrants, coach.managed.all())
    ]
    assert asked == [("Hardy, Tom", tom.name), ("Lee, A.", "Ann Lee")]


def test_games_given_to_the_wrong_student_are_taken_back_with_the_name(
    coaching, classroom, pupils, upload, run_jobs
):
    ann, bob, _ = pupils
    own = game("Annie", "Xu", moves="1. d4 d5") + game("Yi", "Annie", moves="1. c4 c5")
    start_import(ann.pk, "mine.pgn", [own.encode()])
    run_jobs("imports")
    upload(game("Lee, A.", "Bob Ray"))
    tournament = upload(game("Lee, A.", "Bob Ray"))
    correcting.identify(classroom, "Lee, A.", ann)
    assert (ann.games.count(), classroom.matches.count(), names_of(ann.pk)) == (3, 1, ["Lee, A."])
    coaching.post(tournament.get_absolute_url(), {"take_back": "Lee, A."})
    assert (ann.games.count(), bob.games.count(), classroom.matches.count()) == (2, 1, 0)
    assert (names_of(ann.pk), ann.imports.count()) == ([], 1)


def test_a_corrected_result_replaces_the_game_and_its_ladder_result(classroom, pupils, upload):
    upload(game("Ann Lee", "Bob Ray") + game("Z. Müller", "Ann Lee", moves="1. d4"))
    before = pupils[0].games.get(as_white=True)
    upload(game("Ann Lee", "Bob Ray", "0-1") + game("Z. Müller", "Ann Lee", "0-1", moves="1. d4"))
    correcting.identify(classroom, "Z. Müller", pupils[2])
    after = pupils[0].games.get(as_white=True)
    assert (after.pk, after.outcome, after.revision > before.revision) == (before.pk, "loss", True)
    assert [list(one.games.values_list("outcome", flat=True)) for one in pupils[1:]] == [["win"], ["loss"]]
    assert list(classroom.matches.values_list("result", flat=True)) == ["second", "second"]


def test_a_reload_keeps_the_round_and_a_board_has_one_result(coaching, classroom, pupils):
    address = f"/classes/{classroom.pk}/ladder/pairings/"
    (board,) = (
        coaching.post(address, {"present": [one.pk for one in pupils]}, follow=True).context["current"].games
    )
    for result in ("first", "draw"):
        coaching.post(address, {"board": board.id, "result": result})
    (kept,) = coaching.get(address).context["current"].games
    assert (kept.proposal.fixture, kept.result, classroom.matches.count()) == (
        board.proposal.fixture,
        "draw",
        1,
    )
    classroom.rounds.all().delete()
    assert "Not saved" in coaching.post(address, {"board": board.id, "result": "first"}, follow=True).text


def test_nobody_sits_out_twice_before_all_have_once(coach, classroom, pupils):
    create_managed(coach, classroom, ["Cy", "Di", "Ed", "Flo"])
    sat_out = []
    for turn in range(14):
        ladder = Ladder(classroom)
        made = rounds.start_round(ladder, list(ladder.names), teams=False, replace=True)
        sat_out.append(made.resting)
        for board in made.games[: 1 + turn % 3]:
            rounds.record_board(ladder, board.id, Result.FIRST)
    assert len(set(sat_out[:7])) == 7
    assert set(Counter(sat_out).values()) == {2}


def test_pairing_again_for_a_latecomer_costs_nobody_their_turn(classroom, pupils):
    everyone = [one.pk for one in pupils]
    rounds.start_round(Ladder(classroom), everyone, teams=False)
    rounds.start_round(Ladder(classroom), everyone[:2], teams=False, replace=True)
    assert classroom.rounds.get().resting is None


def test_an_unfinished_round_is_replaced_only_after_a_question(coach, coaching, classroom, pupils):
    create_managed(coach, classroom, ["Cy"])
    address, form = f"/classes/{classroom.pk}/ladder/pairings/", {"present": list(Ladder(classroom).names)}
    first = coaching.post(address, form, follow=True).context["current"]
    coaching.post(address, {"board": first.games[0].id, "result": "draw"})
    assert first.games[1].proposal.first in coaching.post(address, form).text
    assert coaching.post(f"/api/v1{address}", form, "application/json").status_code == 400
    assert classroom.rounds.get().pairings.count() == 2
    for _twice in range(2):
        coaching.post(address, form | {"replace": first.round.pk})
    assert (classroom.rounds.count(), classroom.matches.count()) == (2, 1)


def test_a_round_that_nobody_played_is_nobodys_turn_to_sit_out(classroom, pupils):
    ladder, everyone = Ladder(classroom), [one.pk for one in pupils]
    resting = {rounds.start_round(ladder, everyone, teams=False, replace=True).resting for _ in range(3)}
    assert len(resting) == 1
