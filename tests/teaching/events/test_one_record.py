import datetime as dt
from dataclasses import replace
from itertools import permutations

import pytest

from accounts.classes import create_class, set_on_ladder
from accounts.managed import create_managed
from accounts.personal_data import delete_account
from accounts.refusal import Refused
from coaching.reviews.variations import lines_without_a_game, save_variations
from games.editing import change_game, delete_game
from ratings import recording, rounds
from ratings.careers import Played
from ratings.ladder import Ladder
from ratings.trueskill import Result
from teaching.events.correcting import correct_game, identify, take_back
from tests.clients import client_of
from tests.forms import forms_in
from tests.teaching.events.files import OPENINGS, board, points, ratings, send

ANN, BOB, ZOE = "Ann Lee", "Bob Ray", "Zoë Müller"
pytestmark = pytest.mark.usefixtures("pupils")


def test_rounds_are_rated_in_round_order_however_they_come_and_names_are_placed(coach):
    files = [
        board(ANN, "Ray, B.", "0-1", 1),
        board("Ray, B.", ZOE, "0-1", 2, OPENINGS[1]),
        board(ZOE, ANN, "0-1", 10, OPENINGS[2]),
    ]
    found = []
    for order in permutations(files):
        create_managed(coach, classroom := create_class(coach, "Simulated"), [ANN, BOB, ZOE])
        for text in order:
            send(classroom, text)
        identify(classroom, "Ray, B.", classroom.memberships.get(student__first_name=BOB).student)
        found.append(ratings(classroom))
    assert found == [found[0]] * 6
    assert [Ladder(classroom).names[one.first[0]] for one in Ladder(classroom).played] == [ANN, BOB, ZOE]


@pytest.mark.parametrize("forget", [False, True])
@pytest.mark.parametrize(
    ("first", "second", "plies"),
    [
        (OPENINGS[0], OPENINGS[0].removesuffix(" b5"), 11),
        (OPENINGS[0], OPENINGS[0].replace("a6 4. Ba4", "d6 4. Bc4"), 12),
        ("", OPENINGS[0], 12),
        (OPENINGS[0], "", 12),
        (OPENINGS[0].replace("Ba4", "Ba8"), OPENINGS[0], 12),
    ],
    ids=["shortened", "miscopied", "results first", "results last", "illegal at first"],
)
def test_a_game_that_comes_again_with_other_moves_is_one_game(
    classroom, pupils, first, second, plies, forget
):
    tournament = send(classroom, board(ANN, BOB, number="3.1", moves=first))
    if forget:
        tournament.delete()
    send(classroom, board(ANN, BOB, number="3", moves=second))
    assert points(classroom) == {ANN: 1}
    assert (pupils[1].games.get().plies, pupils[1].imports.get().skipped) == (plies, 0)


def test_two_games_of_one_pair_stay_two(classroom):
    twice = (
        board(ANN, BOB, number="?")
        + board(ANN, BOB, number="?", moves=OPENINGS[1])
        + board(BOB, ANN, number="?", moves="")
    )
    for _ in range(2):
        send(classroom, twice)
    send(classroom, board(ANN, BOB, Date="2024.03.08"))
    assert points(classroom) == {ANN: 3, BOB: 1}


@pytest.mark.parametrize("moves", [OPENINGS[0], ""])
def test_a_corrected_name_moves_the_game_to_the_right_student(classroom, pupils, moves):
    for opponent in (BOB, ZOE):
        send(classroom, board(ANN, opponent, "0-1", moves=moves) + board(BOB, ANN, "1/2-1/2", 2, OPENINGS[1]))
    assert points(classroom) == {ZOE: 1, ANN: 0.5, BOB: 0.5}
    assert [one.games.count() for one in pupils] == [2, 1, 1]


@pytest.mark.parametrize(("first", "second"), [(OPENINGS[0], OPENINGS[0]), ("", ""), ("", OPENINGS[0])])
def test_corrected_colours_keep_each_students_result(classroom, pupils, first, second):
    send(classroom, board(ANN, BOB, "1-0", moves=first))
    send(classroom, board(BOB, ANN, "0-1", moves=second))
    assert (points(classroom), pupils[0].games.get().as_white) == ({ANN: 1}, False)


def test_a_forfeit_scores_in_the_standings_and_is_not_rated(coaching, classroom):
    page = coaching.get(send(classroom, board(ANN, BOB, moves="", Termination="forfeit")).get_absolute_url())
    assert [(one.name, one.points) for one in page.context["standings"]] == [(ANN, 1), (BOB, 0)]
    assert "Not played" in page.text and not classroom.matches.exists()


def test_a_name_with_its_umlauts_spelled_out_is_placed(classroom, pupils):
    send(classroom, board("Mueller, Zoe", BOB))
    assert (pupils[2].games.get().outcome, classroom.matches.count()) == ("win", 1)


def test_a_correction_on_the_ladder_reaches_the_students_and_outlasts_the_same_file(
    coaching, classroom, pupils
):
    send(classroom, board(ANN, BOB))
    kept, address = (
        pupils[0].games.get().pk,
        f"/api/v1/classes/{classroom.pk}/ladder/results/{classroom.matches.get().pk}/",
    )
    coaching.put(
        address, {"first": [pupils[0].pk], "second": [pupils[2].pk], "result": "second"}, "application/json"
    )
    send(classroom, board(ANN, BOB))
    assert points(classroom) == {ZOE: 1}
    assert (pupils[0].games.get().pk, pupils[0].games.get().opponent, pupils[1].games.count()) == (
        kept,
        ZOE,
        0,
    )
    coaching.delete(address)
    send(classroom, board(ANN, BOB))
    assert (points(classroom), pupils[0].games.count()) == ({}, 0)
    coaching.post(classroom.event_games.get().get_absolute_url(), {"restore": ""})
    assert points(classroom) == {ZOE: 1}


def test_two_coaches_pages_of_one_game_undo_nothing_of_each_others(coaching, classroom, pupils):
    address = send(classroom, board(ANN, BOB)).games.get().get_absolute_url()
    opened = forms_in(coaching.get(address).text, address)[-1].fields
    coaching.post(address, opened | {"result": "0-1"})
    coaching.post(address, opened | {"black": pupils[2].pk})
    assert points(classroom) == {ZOE: 1}


def test_not_them_holds_for_later_files(coach, classroom, pupils):
    tournament = send(classroom, board(ANN, BOB))
    take_back(classroom, tournament.games.all(), ANN, coach.managed.all())
    send(classroom, board(ANN, BOB) + board(ZOE, ANN, number=2, moves=OPENINGS[1]))
    assert (pupils[0].games.count(), classroom.matches.count()) == (0, 0)
    identify(classroom, ANN, pupils[0])
    assert points(classroom) == {ANN: 1, ZOE: 1}


def test_a_game_waits_in_view_until_its_player_is_on_the_ladder(coach, classroom, pupils, make_user):
    classroom.coaches.add(second := make_user("second"))
    set_on_ladder(membership := pupils[1].memberships.get(), pupils[1], False)
    tournament = send(classroom, board(ANN, BOB) + board("Cy Fox", ZOE, moves=OPENINGS[1]))
    assert "Waiting until Bob Ray" in client_of(second).get(f"/classes/{classroom.pk}/tournaments/").text
    assert client_of(second).get(tournament.get_absolute_url()).status_code == 200
    set_on_ladder(membership, pupils[1], True)
    create_managed(coach, classroom, ["Cy Fox"])
    assert points(classroom) == {ANN: 1, "Cy Fox": 1}


@pytest.mark.parametrize("file_first", [False, True])
def test_a_typed_result_and_its_game_in_a_file_are_one(classroom, pupils, file_first):
    played = Played(dt.date(2024, 3, 1), [pupils[0].pk], [pupils[1].pk], Result.DRAW)
    steps = [lambda: recording.record(Ladder(classroom), played), lambda: send(classroom, board(ANN, BOB))]
    for step in steps[:: -1 if file_first else 1]:
        step()
    assert points(classroom) == {ANN: 0.5, BOB: 0.5}


def test_a_file_gives_a_paired_board_its_result(classroom, pupils):
    [paired] = rounds.start_round(Ladder(classroom), [one.pk for one in pupils[:2]], teams=False).games
    send(classroom, board(paired.proposal.first, paired.proposal.second, Date="????.??.??"))
    assert rounds.latest_round(Ladder(classroom)).games[0].result == "first"


def test_a_student_may_repair_or_delete_their_copy_but_not_change_its_result(classroom, pupils):
    send(classroom, board(ANN, BOB))
    ann, bob = (one.games.get() for one in pupils[:2])
    with pytest.raises(Refused, match="Ask your coach"):
        change_game(bob, replace(bob.record, result="0-1"), False)
    change_game(ann, replace(ann.record, moves=(*ann.record.moves, "a4b3")), True)
    delete_game(bob)
    send(classroom, board(ANN, BOB))
    assert not pupils[1].games.exists()
    send(classroom, board(ANN, BOB, "0-1"))
    assert (pupils[0].games.get().plies, pupils[0].games.get().outcome) == (13, "loss")


def test_a_result_outlives_a_players_account_and_can_still_be_corrected(classroom, pupils):
    send(classroom, board(ANN, BOB))
    delete_account(pupils[1])
    send(classroom, board(ANN, BOB, "1/2-1/2"))
    assert points(classroom) == {ANN: 0.5}


def test_lines_saved_on_a_copy_outlive_the_games_removal(classroom, pupils):
    game, ann = send(classroom, board(ANN, BOB)).games.get(), pupils[0]
    save_variations(ann.games.get(), ann, OPENINGS[0])
    correct_game(game, {}, removed=True)
    assert (points(classroom), lines_without_a_game(ann).get().subject) == ({}, "Bob Ray, 2024-03-01")
