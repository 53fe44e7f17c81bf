import chess

from engine.habits import bad_trade
from engine.habits.evidence import Evidence, GameContext
from engine.phases import Phase
from engine.pieces.table import shipped_values
from engine.review.explain import explain_move
from engine.uci.protocol import EngineLine
from engine.uci.stockfish import Stockfish
from tests.engine.playing import board_after, fen_after


def test_a_miscounted_capture_is_told_what_it_costs_in_club_games():
    with Stockfish() as engine:
        [tag] = explain_move(engine, fen_after("1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5"), "Nxe5").tags
    assert (
        f"In club games a knight is worth {shipped_values().club.values['knight'].value:.1f} pawns"
        in tag.sentence
    )


def test_an_unwise_trade_says_so_when_it_gives_up_the_bishop_pair():
    board = board_after("1.e4 e5 2.Nf3 Nc6 3.Bb5 a6")
    played, best, reply = map(chess.Move.from_uci, ("b5c6", "b5a4", "d7c6"))
    evidence = Evidence(
        board,
        played,
        EngineLine(50, (best,)),
        EngineLine(200, (reply,)),
        None,
        55,
        32,
        GameContext(Phase.OPENING),
    )
    assert "It also gives up the bishop pair" in bad_trade.find(evidence).sentence
