import io

import pytest
from django.utils import timezone

from accounts.personal_data import delete_account
from elocoach.pipeline import AT_ONCE, plan_reviews
from games.pgn import read_games, write_game
from jobs.models import Job
from play.models import LiveGame
from play.timekeeping import tick
from tests.clients import client_of
from tests.play.conftest import Seat, wait

MATE = "f2f3 e7e5 g2g4 d8h4"


@pytest.fixture
def still(monkeypatch):
    """Only `wait` makes time pass."""
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)


def test_a_finished_game_is_both_players_own_on_a_scale_of_its_own_and_is_reviewed_first(sit, run_jobs):
    white, black = sit(MATE)
    assert (white.state["result"], black.state["outcome"]) == ("0-1", "Black won: checkmate.")
    lost, won = white.user.games.get(), black.user.games.get()
    assert (lost.outcome, won.outcome, lost.site, lost.has_clocks) == ("loss", "win", "here", True)
    assert white.state["walk_url"] == f"/games/{lost.pk}/walk/"
    (again,) = read_games(io.BytesIO(write_game(lost.record).encode()))
    assert (again.site, again.speed) == ("here", lost.speed)
    plan_reviews(white.user.pk)
    assert Job.objects.get(kind="review").priority == AT_ONCE
    run_jobs("reviews")
    assert not Job.objects.exclude(error="").exists()
    assert "Played here" in white.client.get(f"/players/{white.user.username}/progress/").text


def test_the_walk_of_a_game_that_has_just_ended_waits_for_its_review(sit, run_jobs):
    white, _black = sit("f2f3 e7e5 g2g4 d8h4")
    walk = white.state["walk_url"]
    assert "A review is on its way" in white.client.get(walk).text
    assert "already here" not in white.client.get(f"/players/{white.user.username}/").text
    run_jobs()
    assert 'id="walk"' in white.client.get(walk).text


def test_the_outcome_names_who_resigned(sit):
    white, _black = sit("e2e4 e7e5")
    assert white.do("resign").json()["outcome"] == "Black won: White resigned."


def test_a_player_who_deletes_their_account_in_mid_game_resigns_it(sit):
    white, black = sit("e2e4 e7e5")
    delete_account(white.user)
    assert (black.user.games.get().outcome, black.state["outcome"]) == ("win", "Black won: White resigned.")
    assert "a former player" in black.client.get(f"/play/{black.game}/").text
    assert "has left" in black.do("rematch").json()["detail"]
    delete_account(black.user)
    assert not LiveGame.objects.exists()


def test_a_move_sent_twice_is_made_once_and_one_out_of_step_is_not_made(sit):
    white, black = sit("e2e4 e7e5")
    assert white.do("moves", ply=1, move="e2e4").json()["moves"] == ["e2e4", "e7e5"]
    refused = [
        white.do("moves", ply=1, move="d2d4"),
        white.do("moves", ply=5, move="d2d4"),
        black.do("moves", ply=1, move="e2e4"),
        black.do("moves", ply=3, move="d2d4"),
        white.do("moves", ply=3, move="e1e3"),
        white.do("moves", ply=3, move="0000"),
    ]
    assert [one.status_code for one in refused] == [409] * 4 + [400] * 2
    assert white.state["moves"] == ["e2e4", "e7e5"]


def test_the_clocks_start_after_each_sides_first_move_and_add_the_increment(sit, still):
    white, black = sit("e2e4")
    wait(100)
    black.move("e7e5")
    wait(10)
    assert white.move("g1f3").json()["clocks"] == {"white": 52, "black": 60}


def test_lag_is_given_back_from_a_reserve_that_runs_out(sit, still):
    white, black = sit("e2e4 e7e5", increment=0, base=600)
    wait(16)
    assert white.move("g1f3", clock=599).json()["clocks"]["white"] == 599
    black.move("b8c6")
    wait(30)
    assert white.move("f1c4", clock=9999).json()["clocks"]["white"] == 599 - 30 + 7


def test_the_time_while_the_site_was_down_is_given_back(sit, still):
    white, _black = sit("e2e4 e7e5")
    wait(10)
    tick()
    wait(500)
    assert (white.state["result"], white.state["clocks"]["white"]) == ("*", 53)


@pytest.mark.parametrize(
    ("fen", "result"),
    [("4k3/7p/8/8/8/8/8/R3K3 w - - 0 1", "0-1"), ("4k3/8/8/8/8/8/8/R3K3 w - - 0 1", "1/2-1/2")],
)
def test_a_flag_loses_unless_the_opponent_cannot_mate(sit, fen, result):
    white, black = sit("a1a2 e8e7", fen=fen)
    wait(62)
    tick()
    assert (black.state["result"], black.state["clocks"]["white"]) == (result, 0)
    assert white.move("a2a3").status_code == 409
    assert white.user.games.get().uncounted == "casual"


@pytest.mark.parametrize(
    ("fen", "moves", "reason"),
    [
        ("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "g1g6", "stalemate"),
        ("7k/8/8/8/8/8/r7/KN6 w - - 0 1", "a1a2", "bare"),
        ("7k/8/8/8/8/8/8/KR6 w - - 98 80", "b1b2 h8h7", "fifty_moves"),
        ("7k/8/8/8/8/8/8/KR6 w - - 0 1", "b1b2 h8h7 b2b1 h7h8 " * 2, "repetition"),
    ],
)
def test_the_rules_draw_a_game_unasked(sit, fen, moves, reason):
    state = sit(moves, fen=fen)[0].state
    assert (state["result"], state["reason"]) == ("1/2-1/2", reason)


def test_a_draw_offer_lapses_with_the_opponents_move_and_cannot_be_used_to_nag(sit):
    white, black = sit("e2e4 e7e5")
    white.do("draw")
    assert white.do("draw").json()["result"] == "*"
    assert white.move("g1f3").json()["draw_offer"] == "white"
    assert black.move("b8c6").json()["draw_offer"] is None
    assert white.do("draw").status_code == 400
    black.do("draw")
    assert [white.do("draw").json()["reason"] for _ in range(2)] == ["agreed"] * 2


def test_resigning_before_both_have_moved_calls_the_game_off_and_leaves_none(sit):
    white, _black = sit("e2e4")
    assert (white.do("resign").json()["reason"], white.user.games.count()) == ("called_off", 0)


def test_a_rematch_has_the_other_colours_and_begins_when_both_ask(sit):
    white, black = sit("e2e4 e7e5")
    assert [white.do("resign").json()["result"] for _ in range(2)] == ["0-1"] * 2
    offers = [white.do("rematch").json() for _ in range(2)]
    assert offers[0]["id"] == offers[1]["id"]
    assert black.state["rematch"] == {"id": offers[0]["id"], "stage": "offered", "yours": False}
    again = black.do("rematch").json()
    assert (again["id"], again["stage"], again["colour"]) == (offers[0]["id"], "playing", "white")


def test_only_a_classmate_can_be_asked_and_only_they_accept(pupils, player):
    ann, bob = map(Seat, pupils[:2])
    assert ann.send("", opponent=player.username).status_code == 400
    assert Seat(player).send("", opponent=ann.user.username).status_code == 400
    ann.start(opponent=bob.user.username)
    bob.game = ann.game
    assert (ann.do("accept").status_code, ann.move("e2e4").status_code) == (400, 409)
    assert "would like to play you" in bob.client.get(f"/players/{bob.user.username}/").text
    bob.do("decline")
    assert (bob.do("accept").status_code, ann.state["stage"]) == (400, "over")


def test_a_classmate_who_keeps_their_name_from_the_class_is_not_listed_or_named(pupils):
    pupils[1].memberships.update(on_ladder=False)
    ann = Seat(pupils[0])
    ann.start(opponent=pupils[1].username)
    assert all("Bob Ray" not in ann.client.get(page).text for page in ("/play/", f"/play/{ann.game}/"))


def test_the_engine_is_not_offered_for_a_game_under_way(sit):
    white, _black = sit("e2e4 e7e5")
    question = {"fen": white.state["start"], "moves": ["e2e4", "e7e5", "d1h5"]}

    def ask():
        return white.client.post("/api/v1/trials/", question, content_type="application/json").status_code

    assert ask() == 400
    white.do("resign")
    assert ask() == 202


def test_a_coach_watches_and_decides_and_a_third_pupil_sees_nothing(sit, coach, classroom, pupils):
    white, _black = sit("e2e4 e7e5")
    teacher, third = Seat(coach), Seat(pupils[2])
    teacher.game = third.game = white.game
    assert f"/play/{white.game}/" in client_of(coach).get(f"/classes/{classroom.pk}/boards/").text
    assert (teacher.state["colour"], "detail" in third.state) == (None, True)
    assert teacher.do("moves", ply=3, move="g1f3").status_code == 404
    assert white.do("adjudicate", result="1-0").status_code == 404
    assert teacher.do("adjudicate", result="1-0").json()["outcome"] == "White won: the coach decided it."
    assert white.user.games.get().outcome == "win"
