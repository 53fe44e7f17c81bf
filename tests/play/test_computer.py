import random

import chess
import pytest

from coaching.cards.window import choose_window
from coaching.forecasts.opponent import human_reply, seat_at
from coaching.reviews.worker_engine import worker_engine
from openings.kept.edits import edit
from openings.models import KeptLine
from play.models import LiveGame
from play.setting_tests import sets_a_test
from tests.play.conftest import Seat

pytestmark = pytest.mark.any_database


@pytest.fixture
def ada(player):
    return Seat(player)


def test_the_computer_answers_spends_its_clock_says_what_it_is_and_has_a_scale_of_its_own(ada, run_jobs):
    ada.start(opponent_rating=1200, colour="black", base=300, increment=0)
    for move in ("g8f6", "b8a6"):
        run_jobs("interactive")
        ada.move(move)
    run_jobs("interactive")
    state = ada.state
    assert (len(state["moves"]), state["computer"]) == (5, 1200)
    assert 200 < state["clocks"]["white"] < 300
    assert "Computer (level 1200)" in ada.client.get(f"/play/{ada.game}/").text
    assert ada.do("draw").status_code == 400
    ada.do("resign")
    assert ada.user.games.get().opponent == "Computer (level 1200)"
    assert choose_window(ada.user.pk).scale.label == "Against the computer, blitz"
    run_jobs()
    assert ada.client.get("/play/").context["computer"].initial["level"] == 1100


def test_a_coached_game_stops_at_a_slip_with_its_reason_and_counts_for_nothing(ada, run_jobs):
    ada.start(opponent_rating=800, colour="white", coached=True, moves=["e2e4", "e7e5", "d1h5", "b8c6"])
    ada.move("h5e5")
    run_jobs("interactive")
    assert ("queen" in ada.state["slip"]["why"], len(ada.state["moves"])) == (True, 5)
    assert [len(ada.do("take-back").json()["moves"]) for _ in range(2)] == [4, 4]
    ada.move("h5e5")
    run_jobs("interactive")
    ada.do("play-on")
    run_jobs("interactive")
    assert (ada.state["slip"], len(ada.state["moves"])) == (None, 6)
    ada.do("resign")
    assert (ada.user.games.get().uncounted, choose_window(ada.user.pk)) == ("coached", None)


def test_an_ordinary_game_takes_nothing_back(ada):
    ada.start(opponent_rating=800, colour="white")
    assert ada.do("take-back").status_code == 400


def test_a_coached_opponent_makes_more_threats():
    board = chess.Board("r1bqkbnr/pppp1ppp/2n5/4p3/4P3/2N5/PPPP1PPP/R1BQKBNR w KQkq - 2 3")
    board.push_uci("d1h5")
    threatens = sets_a_test("threat_response")

    def threats(prefers):
        dice = random.Random(0)
        return sum(
            threatens(board, human_reply(worker_engine(), board, seat_at(1000), dice, prefers))
            for _ in range(30)
        )

    assert threats(threatens) > threats(None)


def test_the_weakest_level_mates_with_a_queen():
    board, dice = chess.Board("8/8/8/4k3/8/8/8/3QK3 w - - 0 1"), random.Random(0)
    while not board.is_game_over(claim_draw=True):
        board.push(human_reply(worker_engine(), board, seat_at(400), dice))
    assert board.is_checkmate()


def test_a_game_starts_from_a_repertoire_line_with_its_colour(ada):
    edit(ada.user.pk, False, "add", ["e2e4", "c7c5"])
    form = {
        "computer": "",
        "level": 900,
        "clock": "0+0",
        "colour": "white",
        "line": KeptLine.objects.get().pk,
    }
    assert ada.client.post("/play/", form).status_code == 302
    assert (LiveGame.objects.get().black, LiveGame.objects.get().moves) == (ada.user, ["e2e4", "c7c5"])


@pytest.mark.parametrize(
    "terms",
    [
        {},
        {"opponent_rating": 300},
        {"opponent_rating": 900, "opponent": "bo"},
        {"opponent_rating": 900, "fen": "7k/5K2/6Q1/8/8/8/8/8 b - - 0 1"},
        {"opponent_rating": 900, "fen": "8/8/8/8/8/8/8/8 w - - 0 1"},
        {"opponent_rating": 900, "moves": ["e2e5"]},
        {"opponent_rating": 900, "increment": 3},
        {"opponent_rating": 900, "base": 60, "coached": True},
    ],
)
def test_terms_that_make_no_game_are_refused(ada, terms):
    assert (ada.send("", **terms).status_code, LiveGame.objects.count()) == (400, 0)
