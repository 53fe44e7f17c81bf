import pytest

from engine.review.explain import explain_move
from tests.engine.playing import fen_after


@pytest.mark.parametrize(
    ("theme", "fen", "move", "reply"),
    [
        ("hangingPiece", "r5k1/5pp1/7p/8/8/7P/5PP1/3R2K1 b - - 0 30", "Rd8", "d1d8"),
        ("fork", "r5k1/pp3ppp/b7/3N4/8/7P/PP3PP1/R5K1 b - - 0 20", "Rc8", "d5e7"),
        ("pin", "r3k3/pp1q1ppp/8/8/8/2Q4P/PP3PP1/R5K1 b - - 0 25", "Qe7", "a1e1"),
        ("skewer", "7r/4k1pp/8/8/8/8/6PP/R5K1 b - - 0 30", "Ke8", "a1a8"),
        ("discoveredAttack", "r1b2rk1/pp3ppp/1q2p3/8/3P4/3B4/PP3PPP/R2Q1RK1 b - - 0 15", "Qxd4", "d3h7"),
        ("trappedPiece", "5rk1/4bppp/p7/1ppB4/8/7P/PPP2PP1/3R2K1 w - - 0 20", "Bb3", "c5c4"),
        ("backRankMate", "r5k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - 0 30", "Ra2", "d1d8"),
        ("mate", fen_after("1.f3 e5"), "g4", "d8h4"),
    ],
)
def test_explain_finds_the_refutation_and_names_its_theme(engine, theme, fen, move, reply):
    found = explain_move(engine, fen, move)
    assert found.refutation[0] == reply
    assert theme in found.motifs


def test_a_mate_on_a_diagonal_is_no_back_rank_mate(engine):
    assert explain_move(engine, fen_after("1.f3 e5"), "g2g4").motifs == ("mate", "mateIn1")


def test_a_good_move_has_no_motifs_and_no_habits(engine):
    found = explain_move(engine, fen_after("1.e4 e5"), "Nf3")
    assert (found.motifs, found.tags) == ((), ())
    assert "is not a mistake" in found.explanation


@pytest.mark.parametrize(
    ("fen", "move", "complaint"),
    [
        ("nonsense", "e4", "not a FEN"),
        ("8/8/8/8/8/8/8/K7 w - - 0 1", "Ka2", "king"),
        ("k7/8/8/8/8/8/8/R6K w - - 0 1", "Kh2", "opposite check"),
        (fen_after(""), "e2e5", "not a legal move"),
        (fen_after(""), "0000", "not a legal move"),
    ],
)
def test_a_bad_position_or_move_is_refused_in_one_line(engine, fen, move, complaint):
    with pytest.raises(ValueError, match=complaint) as refusal:
        explain_move(engine, fen, move)
    assert "\n" not in str(refusal.value)
