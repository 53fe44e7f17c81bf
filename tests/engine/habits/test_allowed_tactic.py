import pytest


@pytest.mark.parametrize(
    ("fen", "move", "pattern", "evidence"),
    [
        ("r5k1/pp3ppp/b7/3N4/8/7P/PP3PP1/R5K1 b - - 0 20", "Rc8", "a fork", "king on g8 and rook on c8"),
        ("7r/4k1pp/8/8/8/8/6PP/R5K1 b - - 0 30", "Ke8", "a skewer", "rook on h8 behind it"),
        (
            "r3k3/pp1q1ppp/8/8/8/2Q4P/PP3PP1/R5K1 b - - 0 25",
            "Qe7",
            "a pin",
            "pins your queen on e7 to your king on e8",
        ),
        (
            "r1b2rk1/pp3ppp/1q2p3/8/3P4/3B4/PP3PPP/R2Q1RK1 b - - 0 15",
            "Qxd4",
            "a discovered attack",
            "uncovers the queen on d1 against your queen on d4",
        ),
        (
            "5rk1/4bppp/p7/1ppB4/8/7P/PPP2PP1/3R2K1 w - - 0 20",
            "Bb3",
            "a trap",
            "bishop on b3, which has no safe square",
        ),
    ],
)
def test_the_pattern_that_wins_the_material_is_named_with_its_squares(tags, fen, move, pattern, evidence):
    found = tags(fen, move)
    assert f"allowed {pattern}" in found["allowed_tactic"]
    assert evidence in found["allowed_tactic"]


def test_a_fork_that_wins_nothing_is_no_tactic(tags):
    assert tags("1.e4 e5 2.Nf3 Nc6 3.Nc3 Nf6 4.Bc4 Nxe4", "Nxe4") == {}


def test_a_piece_that_is_simply_taken_is_not_put_down_to_a_later_pattern(tags):
    assert list(tags("4r1k1/1rp2pp1/p4q1p/5b2/PbB5/1P3N1P/5PP1/R2Q1RK1 w - - 0 21", "Bxa6")) == ["bad_trade"]
