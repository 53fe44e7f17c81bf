import chess

from engine.review import review_game
from tests.engine.playing import DROPPED_KNIGHT, QUIET_OPENING, game, habits


def lose(engine, moves, ending):
    return review_game(engine, game(moves, chess.BLACK, ending=ending), chess.WHITE)


def test_resigning_a_level_position_is_early_and_shows_how_to_go_on(engine):
    found = lose(engine, QUIET_OPENING, "resigned")
    assert habits(found) == ["early_resignation"]
    assert "about level. Play could have gone on with 11." in found.explanation


def test_resigning_a_piece_down_is_not_early(engine):
    assert habits(lose(engine, DROPPED_KNIGHT, "resigned")) == ["hanging_piece"]


def test_a_score_sheet_that_just_stops_is_no_resignation(engine):
    found = lose(engine, QUIET_OPENING, "unknown")
    assert habits(found) == []
    assert "The record stops" in found.explanation


def test_calling_a_game_off_before_both_have_moved_is_no_habit(engine):
    assert habits(lose(engine, "1.e4", "resigned")) == []
