"""The line ends in mate."""

import chess

from engine.reasons.motifs.combination import Combination


def mate_themes(line: Combination) -> list[str]:
    final = line.boards[-1]
    if not final.is_checkmate() or final.turn == line.attacker:
        return []
    themes = ["mate", f"mateIn{min(len(line.steps), 5)}"]
    return [*themes, "backRankMate"] if is_back_rank_mate(final) else themes


def mate_pattern(mated: chess.Board) -> str:
    return "backRankMate" if is_back_rank_mate(mated) else "mate"


def is_back_rank_mate(board: chess.Board) -> bool:
    """Whether a mated king is checked along its first rank, walled in by nothing but its own men."""
    king = board.king(board.turn)
    home = chess.BB_RANK_1 if board.turn == chess.WHITE else chess.BB_RANK_8
    if king is None or not home & chess.BB_SQUARES[king] or not home & board.checkers_mask():
        return False
    return all(
        board.color_at(square) == board.turn and not board.is_attacked_by(not board.turn, square)
        for square in chess.scan_forward(chess.BB_KING_ATTACKS[king] & ~home)
    )
