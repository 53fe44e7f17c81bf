def test_a_capture_that_was_miscounted_is_a_bad_trade_and_not_a_hanging_piece(tags):
    found = tags("1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5", "Nxe5")
    assert list(found) == ["bad_trade"]
    assert "you lose a knight for a pawn" in found["bad_trade"]


def test_trading_into_a_lost_pawn_ending_is_a_bad_trade(tags):
    found = tags("8/5pk1/3r2p1/7p/4P2P/3RKPP1/8/8 b - - 0 40", "Rxd3+")
    assert "traded the last pieces, and the pawn ending" in found["bad_trade"]


def test_a_fair_trade_in_a_level_position_is_not_tagged(tags):
    assert tags("1.e4 e5 2.Nf3 Nc6 3.Bb5 Nf6 4.O-O Nxe4 5.d4 Nd6 6.Bxc6 dxc6 7.dxe5 Nf5", "Qxd8+") == {}
