import io

import chess
import chess.pgn
import pytest

from coaching.reviews.worker_engine import worker_engine
from engine.drills.composing import set_quiet_problem
from engine.drills.export import problem_pgn
from engine.drills.problem import Grade, Kind
from engine.drills.scoring import grade
from engine.phases import Phase
from tests.practice.positions import BISHOP_ATTACKED, TWO_MATES_OR_LOST, problem

QUIET = "r1bq1rk1/ppp2ppp/2np1n2/2b1p3/2B1P3/2PP1N2/PP3PPP/RNBQ1RK1 w - - 0 7"


def test_every_legal_move_is_scored_and_every_wrong_one_says_why():
    found = problem(BISHOP_ATTACKED, Kind.THREAT)
    assert set(found.options) == {move.uci() for move in chess.Board(found.fen).legal_moves}
    assert {"g4f3", "g4e6"} <= set(found.accepted)
    assert found.threats == ("h3g4",)
    assert "Your bishop on g4 was attacked" in found.options["a7a6"].why
    assert all(option.why for option in found.options.values() if option.grade == Grade.WRONG)


def test_any_equally_quick_mate_is_accepted():
    assert set(problem(TWO_MATES_OR_LOST, Kind.MOVE).accepted) == {"a1a8", "b1b8"}


def test_in_an_ending_any_move_that_keeps_the_win_is_accepted():
    found = problem(("7k/8/8/4K3/8/8/8/6Q1 w - - 0 60", "g1g6"), Kind.PLAYOUT)
    assert {"g1g2", "g1a1", "e5e4"} <= set(found.accepted)
    assert found.options["g1g6"].why == "60.Qg6 ends the game in a draw."


@pytest.mark.parametrize(
    ("best", "chance", "phase", "expected"),
    [
        (60, 56, Phase.MIDDLEGAME, Grade.GOOD),
        (60, 55.9, Phase.MIDDLEGAME, Grade.CLOSE),
        (60, 52, Phase.MIDDLEGAME, Grade.WRONG),
        (97, 86, Phase.MIDDLEGAME, Grade.WRONG),
        (97, 86, Phase.ENDGAME, Grade.GOOD),
        (58, 48, Phase.ENDGAME, Grade.GOOD),
        (97, 50, Phase.ENDGAME, Grade.WRONG),
    ],
)
def test_good_enough_is_four_points_or_the_same_result_in_an_ending(best, chance, phase, expected):
    assert grade(best, chance, phase) == expected


@pytest.mark.parametrize(
    "position",
    [
        pytest.param(("7k/8/8/8/8/2q5/8/5K2 w - - 0 60", "f1g1"), id="every move loses"),
        pytest.param(("7k/8/8/8/8/8/6q1/7K w - - 0 60", "h1g2"), id="the only legal move"),
        pytest.param((chess.STARTING_FEN, "e2e4"), id="the move played was good"),
    ],
)
def test_a_position_with_no_fair_answer_is_not_set(position):
    assert problem(position, Kind.MOVE) is None


def test_a_quiet_position_has_no_threat_and_many_sound_moves():
    found = set_quiet_problem(worker_engine(), QUIET, Kind.THREAT)
    assert (found.quiet, found.threats) == (True, ())
    assert {"h2h3", "f1e1", "b1d2"} <= set(found.accepted)
    assert "f3e5" not in found.accepted
    assert set_quiet_problem(worker_engine(), BISHOP_ATTACKED[0], Kind.THREAT) is None


def test_the_pgn_holds_the_solution_and_the_mistake():
    found = problem(BISHOP_ATTACKED, Kind.THREAT)
    game = chess.pgn.read_game(io.StringIO(problem_pgn(found, {"White": 'A "B"]\n[C'})))
    assert (game.errors, game.board().fen(), game.headers["White"]) == ([], found.fen, "A 'B'] [C")
    assert game.variations[0].move.uci() in found.accepted
    assert game.variations[-1].move.uci() == "a7a6"
