def test_a_move_that_opens_the_way_to_mate_is_king_safety_and_not_a_missed_threat(tags):
    assert tags("1.f3 e5", "g4") == {"king_safety": "2.g4 allowed mate: 2...Qh4#."}


def test_a_back_rank_mate_is_called_by_its_name(tags):
    found = tags("r5k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - 0 30", "Ra2")
    assert found == {"king_safety": "30...Ra2 allowed a back-rank mate: 31.Rd8#."}


def test_a_longer_mate_is_spelt_out_to_the_end(tags):
    found = tags("r4r1k/pp4pp/7N/8/2Q5/8/q4PPP/4R1K1 b - - 0 25", "Qb2")
    assert "allowed mate in 2: 26.Qg8+ Rxg8 27.Nf7#" in found["king_safety"]


def test_a_pawn_that_queens_and_mates_much_later_is_not_king_safety(tags):
    assert "king_safety" not in tags("8/8/8/4k3/P7/8/8/7K b - - 0 50", "Kf5")


def test_a_pawn_that_queens_with_check_is_not_an_unsafe_king(tags):
    assert "king_safety" not in tags("6k1/5ppp/1P2pb2/3q4/1Q6/4PP2/r3BK1P/7R b - - 0 23", "h6")
