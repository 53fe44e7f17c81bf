import chess

from engine.review import review_game
from engine.review.findings import Verdict
from tests.engine.playing import DROPPED_KNIGHT, QUIET_OPENING, clocks, game, habits


def lose(engine, moves, **details):
    return review_game(engine, game(moves, chess.BLACK, **details), chess.WHITE)


def test_a_blunder_with_seconds_left_is_time_trouble_beside_its_cause(engine):
    found = lose(engine, DROPPED_KNIGHT, clocks=clocks(300, [32] * 9 + [4, 1, 1]))
    assert habits(found) == ["hanging_piece", "time_trouble"]
    assert found.tags[1].clock == 8


def test_a_flag_in_a_level_position_is_time_trouble_and_blames_no_move(engine):
    found = lose(engine, QUIET_OPENING, ending="flag", clocks=clocks(300, [33] * 9))
    assert (found.verdict, habits(found)) == (Verdict.ENDING, ["time_trouble"])


def test_a_large_increment_means_the_clock_is_not_nearly_out(engine):
    found = lose(engine, DROPPED_KNIGHT, clocks=clocks(300, [59] * 9 + [30] * 3, increment=30))
    assert habits(found) == ["hanging_piece"]


def test_without_clocks_nothing_is_said_about_time_trouble(engine):
    assert habits(lose(engine, QUIET_OPENING, ending="flag")) == []
