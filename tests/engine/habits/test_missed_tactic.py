def test_a_mate_that_was_not_played_is_shown(tags):
    found = tags("6k1/r4ppp/8/8/8/7P/5PP1/3R2K1 w - - 0 30", "Kh2")
    assert found == {"missed_tactic": "30.Kh2 missed mate in 1: 30.Rd8#."}


def test_a_free_piece_that_was_not_taken_is_named(tags):
    found = tags("1.e4 e5 2.Nf3 Qh4", "Be2")
    assert "passed up the queen on h4" in found["missed_tactic"]


def test_a_fork_that_was_not_played_is_named(tags):
    found = tags("2r3k1/pp3ppp/b7/3N4/8/7P/PP3PP1/R5K1 w - - 0 21", "a3")
    assert "missed a fork: 21.Ne7+" in found["missed_tactic"]


def test_a_slower_win_is_no_missed_tactic(tags):
    assert tags("6k1/5ppp/8/8/8/7P/Q4PP1/3R2K1 w - - 0 30", "Kh2") == {}


def test_a_missed_mate_in_two_comes_before_the_fork_that_the_move_allows(tags):
    found = tags("2k5/p1p2p1p/1p2p1p1/1B3q2/P1P5/1P3r2/7P/3R3K w - - 0 25", "Bc6")
    assert found["missed_tactic"].startswith("25.Bc6 missed mate in 2: 25.Ba6+")
