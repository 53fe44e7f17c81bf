def test_ignoring_a_mate_threat_names_the_mate(tags):
    found = tags("1.e4 e5 2.Bc4 Nc6 3.Qh5", "Nf6")
    assert list(found) == ["threat_response"]
    assert "threat: mate with Qxf7" in found["threat_response"]


def test_a_piece_that_was_already_attacked_is_a_threat_and_not_a_hanging_piece(tags):
    found = tags("1.e4 e5 2.Nf3 d6 3.Nc3 Bg4 4.h3", "a6")
    assert list(found) == ["threat_response"]
    assert "Your bishop on g4 was attacked" in found["threat_response"]


def test_a_threatened_fork_is_named_with_what_it_wins(tags):
    found = tags("r3k3/pp3ppp/2n5/1N6/8/8/PP3PPP/5RK1 b - - 0 20", "h6")
    assert "threat: to fork your king and rook with Nc7+" in found["threat_response"]
    assert "You lose a rook" in found["threat_response"]


def test_a_threat_to_a_pawn_counts_when_the_pawn_explains_the_fall(tags):
    found = tags("1.e4 e5 2.Nf3 Nc6 3.Bc4 Nf6 4.Ng5", "a6")
    assert "threat" in found["threat_response"]
    assert "f7" in found["threat_response"]


def test_a_player_in_check_is_judged_on_the_escape(tags):
    found = tags("4r1k1/r4pp1/7p/8/2b5/7P/1R3PP1/3BK2R w - - 0 30", "Be2")
    assert "wrong way out of check" in found["threat_response"]


def test_a_threat_that_the_best_move_also_allows_is_not_the_fault(tags):
    found = tags("r1bq1rk1/ppb2pB1/2p4p/2P5/4n3/5N2/PPQ2PPP/3R1RK1 b - - 0 16", "Bxh2+")
    assert "threat_response" not in found


def test_a_piece_that_moved_away_was_not_left_under_threat(tags):
    assert "threat_response" not in tags(
        "r2q1rk1/pp2bbpp/2p5/3pN1Q1/3Pn3/2P3P1/P1PB2BP/R4RK1 w - - 9 17", "Qe3"
    )
