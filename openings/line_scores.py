"""The engine's score after a line of moves."""

from collections.abc import Sequence

import chess

from engine.chances import CAP
from engine.uci.stockfish import Stockfish
from games.notation import board_after

NODES = 100_000


def score_after(engine: Stockfish, line: Sequence[str], nodes: int = NODES) -> int:
    """The score after a line, in White's centipawns, with a mate counted as the cap."""
    board = board_after(chess.STARTING_FEN, line)
    engine.new_game()
    score = max(-CAP, min(CAP, engine.search(board, nodes)[0].score))
    return score if board.turn == chess.WHITE else -score
