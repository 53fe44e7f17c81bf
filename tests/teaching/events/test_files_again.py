"""What a later file changes in a class's games, and what it leaves alone."""

import datetime as dt

import pytest

from ratings import recording
from ratings.careers import Played
from ratings.ladder import Ladder
from ratings.trueskill import Result
from teaching.events.correcting import correct_game
from teaching.events.standings import games_of_its_events
from tests.forms import forms_in
from tests.teaching.events.files import OPENINGS, board, points, send

ANN, BOB, ZOE = "Ann Lee", "Bob Ray", "Zoë Müller"
LONG = f"{OPENINGS[0]} 7. Bb3 d6 8. c3 O-O 9. h3 Nb8 10. d4 Nbd7 11. Nbd2 Bb7 12. Bc2 Re8"
WRONG_YEAR = {"Date": "2023.03.01"}
pytestmark = pytest.mark.usefixtures("pupils")


def test_a_game_that_a_coach_keeps_off_the_ladder_stays_off(classroom):
    game = send(classroom, board(ANN, BOB)).games.get()
    correct_game(game, {}, for_ladder=False)
    send(classroom, board(ANN, BOB))
    assert not classroom.matches.exists()
    correct_game(game, {}, for_ladder=True)
    assert points(classroom) == {ANN: 1}


@pytest.mark.parametrize("tags", [{"Event": "?"}, {}, {"Date": "????.??.??"}])
def test_a_day_that_was_corrected_on_the_ladder_outlasts_the_same_file(classroom, tags):
    match, day = send(classroom, board(ANN, BOB, **tags)).games.get().match, dt.date(2024, 2, 1)
    recording.correct(Ladder(classroom), match, Played(day, match.first, match.second, Result.FIRST))
    send(classroom, board(ANN, BOB, **tags))
    assert (points(classroom), classroom.matches.get().day) == ({ANN: 1}, day)


@pytest.mark.parametrize(
    ("mistake", "moves"),
    [(WRONG_YEAR, OPENINGS[0]), ({"number": 2}, OPENINGS[0]), (WRONG_YEAR | {"number": 2}, LONG)],
)
def test_a_corrected_date_or_round_is_the_same_game(classroom, pupils, mistake, moves):
    send(classroom, board(ANN, BOB, moves=moves, **mistake))
    send(classroom, board(ANN, BOB, moves=moves))
    own, day = pupils[0].games.get().record, dt.date(2024, 3, 1)
    assert (points(classroom), classroom.matches.get().day) == ({ANN: 1}, day)
    assert (own.date, own.round) == (day, "1")


@pytest.mark.parametrize("event", ["Simulated Cup", "?"])
@pytest.mark.parametrize("misdated", [1, 3])
def test_results_with_no_moves_are_known_by_the_file_that_they_come_again_in(classroom, event, misdated):
    boards = list(enumerate([(ANN, BOB), (BOB, ZOE), (ZOE, ANN)], 1))
    for wrong in (misdated, 0):
        games = (
            board(*pair, "1-0", number, "", Event=event, **(WRONG_YEAR if number <= wrong else {}))
            for number, pair in boards
        )
        send(classroom, "".join(games))
    assert points(classroom) == {ANN: 1, BOB: 1, ZOE: 1}
    assert {one.day.year for one in classroom.matches.all()} == {2024}


def test_next_weeks_same_result_in_a_growing_file_is_another_game(coaching, classroom):
    first = board(ANN, BOB, moves="") + board(BOB, ZOE, number=2, moves="")
    send(classroom, first)
    file = send(classroom, first + board(ANN, BOB, moves="", Date="2024.03.08"))
    assert points(classroom) == {ANN: 2, BOB: 1}
    assert not coaching.get(file.get_absolute_url()).context["lookalikes"]


@pytest.mark.parametrize("mistake", [WRONG_YEAR, {"Date": "2024.03.02"}, {"number": 2}])
def test_a_lone_short_game_that_may_be_a_correction_is_asked_about(coaching, classroom, mistake):
    earlier = send(classroom, board(ANN, BOB, moves="", **mistake)).games.get().get_absolute_url()
    page = send(classroom, board(ANN, BOB, moves="")).get_absolute_url()
    assert f'action="{earlier}"' in coaching.get(page).text
    coaching.post(earlier, {"remove": ""})
    assert (points(classroom), "is very like" in coaching.get(page).text) == ({ANN: 1}, False)


def test_a_result_that_the_coach_corrected_follows_its_player_to_the_other_colour(classroom):
    correct_game(send(classroom, board(ANN, BOB, "1-0", moves="")).games.get(), {}, result="0-1")
    for result in ("0-1", "*", "1-0"):
        send(classroom, board(BOB, ANN, result, moves=""))
        assert points(classroom) == {BOB: 1}


def test_the_coach_says_whether_a_game_was_played_and_the_same_file_leaves_that(coaching, classroom):
    file = board(ANN, BOB, moves="", Termination="forfeit")
    game = send(classroom, file).games.get()
    address = game.get_absolute_url()
    coaching.post(address, forms_in(coaching.get(address).text, address)[-1].fields | {"played": "on"})
    send(classroom, file)
    assert points(classroom) == {ANN: 1}
    row = coaching.patch(f"/api/v1/event-games/{game.pk}/", {"played": False}, "application/json").json()
    assert (row["played"], classroom.matches.count()) == (False, 0)


def test_a_file_lists_what_it_replaced_and_not_what_it_added_to(coaching, classroom):
    send(classroom, board(ANN, BOB) + board(BOB, ZOE, "*", 2, ""))
    file = send(classroom, board(ANN, BOB, "0-1") + board(BOB, ZOE, "1-0", 2, OPENINGS[1]))
    was = "Ann Lee 1-0 Bob Ray · 2024-03-01 · Simulated Cup · 1"
    assert coaching.get(f"/api/v1/tournaments/{file.pk}/").json()["replaced"] == [was]
    assert was in coaching.get(file.get_absolute_url()).text


@pytest.mark.parametrize(
    ("tags", "remark", "rated"),
    [
        ({"Result": "+/-"}, "", 0),
        ({"Result": "1-0 ff"}, "", 0),
        ({"Result": "1F-0F"}, "", 0),
        ({"Termination": "abandoned"}, "", 0),
        ({}, "{Forfeit}", 0),
        ({}, "{Black did not show up}", 0),
        ({}, "{The score sheet is lost}", 1),
    ],
)
def test_a_forfeit_is_not_rated_however_it_is_written(classroom, tags, remark, rated):
    game = send(classroom, board(ANN, BOB, moves=remark, **tags)).games.get()
    assert (game.result, classroom.matches.count()) == ("1-0", rated)


def test_a_game_played_after_a_forfeit_in_the_same_round_leaves_the_forfeit(classroom):
    send(classroom, board(ANN, BOB, moves="", Termination="forfeit"))
    send(classroom, board(ANN, ZOE))
    assert sorted(game.record.black for game in classroom.event_games.all()) == [BOB, ZOE]


def test_standings_go_on_over_new_year_and_start_again_the_next_season(classroom):
    days = ["2023.11.10", "2023.12.29", "2024.02.20", "2024.11.08"]
    files = [send(classroom, board(ANN, BOB, Date=day, moves="")) for day in days]
    assert [len(games_of_its_events(file)) for file in files] == [3, 3, 3, 1]
