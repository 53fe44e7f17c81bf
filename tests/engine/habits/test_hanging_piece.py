def test_a_piece_put_where_it_is_taken_is_hanging(tags):
    found = tags("1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.d3 d6", "Ba6")
    assert list(found) == ["hanging_piece"]
    assert "put your bishop on a6, where the pawn on b7 can take it" in found["hanging_piece"]


def test_a_piece_whose_guard_walks_away_is_hanging(tags):
    found = tags("6k1/5pp1/2n4p/3r4/8/3N3P/5PP1/3R2K1 w - - 0 30", "Rb1")
    assert "took your rook away from guarding the knight on d3" in found["hanging_piece"]


def test_a_piece_left_open_by_moving_its_shield_is_hanging(tags):
    found = tags("1.e4 e6 2.d4 d5 3.Nc3 Nf6 4.Bg5", "Nxe4")
    assert "opened the way for the bishop on g5 to take your queen on d8" in found["hanging_piece"]


def test_an_even_trade_hangs_nothing(tags):
    assert tags("1.e4 e5 2.Nf3 Nc6 3.Bb5 a6", "Bxc6") == {}


def test_a_pawn_that_loses_its_guard_and_costs_the_game_is_hanging(tags):
    found = tags("1.e4 e5 2.Nf3 Nc6 3.Nc3 Nf6 4.Be2 Bc5 5.O-O O-O 6.a3 d6", "Na2")
    assert "took your knight away from guarding the pawn on e4" in found["hanging_piece"]
