"""A best moment is a good move that few peers would match, where their usual choice is a mistake."""

import chess

from engine.review import review_game
from engine.review.findings import Effort
from tests.engine.playing import SCHOLARS_MATE, game

BACK_RANK = "8/5Rp1/7p/Bp6/1P3P2/5k2/r7/5K2 w - - 0 42"
"""Black threatens Ra1+ and mate, and the pawn on g7 is a bait."""


def moments(engine, text, winner, fen=chess.STARTING_FEN):
    played = game(text, winner, fen=fen, ratings=(1200, 1200))
    return review_game(engine, played, chess.WHITE, effort=Effort.SCAN).best_moments


def test_a_rare_defence_is_a_best_moment_even_in_a_loss(engine):
    [best] = moments(engine, "42.Ke1 Ke3", chess.BLACK, BACK_RANK)
    assert (best.ply, best.move, best.usual) == (1, "f1e1", "f7g7")
    assert 0 < best.share <= 0.25
    assert best.text.endswith("their usual choice, 42.Rxg7, allows mate.")


def test_a_move_that_everyone_finds_is_no_best_moment(engine):
    assert moments(engine, SCHOLARS_MATE, chess.WHITE) == ()


def test_a_rare_move_that_is_not_the_best_is_no_best_moment(engine):
    assert moments(engine, "42.Bb6 Ra1#", chess.BLACK, BACK_RANK) == ()
