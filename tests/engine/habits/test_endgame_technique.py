def test_leaving_the_square_of_a_passed_pawn_is_endgame_technique(tags):
    found = tags("8/8/8/4k3/P7/8/8/7K b - - 0 50", "Kf5")
    assert found["endgame_technique"].startswith("50...Kf5 let the passed a-pawn run")


def test_giving_up_the_opposition_is_endgame_technique(tags):
    found = tags("8/4k3/4P3/4K3/8/8/8/8 b - - 0 60", "Kd8")
    assert "60...Kd8 " in found["endgame_technique"]


def test_a_rook_dropped_in_an_ending_is_a_hanging_piece_and_not_technique(tags):
    assert list(tags("r5k1/5pp1/7p/8/8/7P/5PP1/3R2K1 b - - 0 30", "Rd8")) == ["hanging_piece"]


def test_a_mistake_with_queens_and_rooks_on_is_not_endgame_technique(tags):
    assert "endgame_technique" not in tags("3r2k1/pp2qpp1/7p/8/8/7P/PP3PP1/2Q2RK1 b - - 0 30", "g5")


def test_a_bishop_lost_for_two_pawns_in_an_ending_is_not_technique(tags):
    assert "endgame_technique" not in tags("6k1/pp3ppp/3b4/8/8/4B3/PP3PPP/5K2 b - - 0 25", "Bxh2")
