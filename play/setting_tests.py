"""Which of the computer's moves would test a player's focus."""

from collections.abc import Callable

import chess

from engine.habits.routines import habits_of
from engine.material import after, exchange_gain, value_at
from engine.reasons.attacks import en_prise, king_attackers, mate_threat

Test = Callable[[chess.Board, chess.Move], bool]


def _makes_a_threat(board: chess.Board, move: chess.Move) -> bool:
    result = after(board, move)
    attacked = set(en_prise(result, result.turn)) - set(en_prise(board, result.turn))
    return exchange_gain(board, move) >= 0 and (bool(attacked) or mate_threat(result) is not None)


def _comes_at_the_king(board: chess.Board, move: chess.Move) -> bool:
    result = after(board, move)
    closer = len(king_attackers(result, result.turn)) > len(king_attackers(board, result.turn))
    return exchange_gain(board, move) >= 0 and (closer or mate_threat(result) is not None)


def _leaves_something(board: chess.Board, move: chess.Move) -> bool:
    result = after(board, move)
    gains = (exchange_gain(result, reply) for reply in result.generate_legal_captures())
    return max(gains, default=0) > value_at(board, move.to_square)


def _offers_a_trade(board: chess.Board, move: chess.Move) -> bool:
    result = after(board, move)
    is_piece = board.piece_type_at(move.from_square) != chess.PAWN
    return is_piece and exchange_gain(board, move) == 0 and result.is_attacked_by(result.turn, move.to_square)


TESTS: dict[str, Test] = {
    "king_safety": _comes_at_the_king,
    "missed_tactic": _leaves_something,
    "bad_trade": _offers_a_trade,
    "endgame_technique": _offers_a_trade,
    "passed_pawns": _offers_a_trade,
}


def sets_a_test(focus: str) -> Test:
    """Any other focus, or none, is met with threats, which every player has to answer."""
    tests = {TESTS.get(habit, _makes_a_threat) for habit in (habits_of(focus) if focus else [""])}
    return lambda board, move: any(test(board, move) for test in tests)
