import chess

from engine.review import review_game
from tests.engine.playing import game, habits

A_KNIGHT_UP = "r4rk1/ppq2ppp/2p5/8/8/2N5/PPP2PPP/R2Q1RK1 w - - 0 15"


def lose(engine, moves):
    return review_game(engine, game(moves, chess.BLACK, fen=A_KNIGHT_UP), chess.WHITE)


def test_a_blunder_after_several_moves_a_piece_up_is_a_failure_to_convert(engine):
    found = lose(engine, "15.h3 h6 16.a3 a6 17.Re1 Rae8 18.Rb1 Kh8 19.Qd6 Qxd6")
    assert habits(found) == ["hanging_piece", "conversion"]
    assert "clearly winning from move 15 to move 19" in found.tags[1].sentence


def test_an_advantage_that_lasted_only_a_move_is_not(engine):
    assert habits(lose(engine, "15.h3 h6 16.Qd6 Qxd6")) == ["hanging_piece"]
