"""A file or a diagonal opens toward the player's own king, and an enemy piece uses it."""

from collections.abc import Iterator

import chess

from engine.phrases import template
from engine.reasons.attacks import king_attackers, king_of
from engine.reasons.ideas import king_attack
from engine.reasons.ideas.continuation import Continuation, Reason
from engine.reasons.structure import file_mask, file_name, files_beside, pawns_of
from engine.reasons.terms import piece_on
from translations import gettext_noop

KEY = "open_line"
OWN_FILE = template(
    "open_line.own_file",
    gettext_noop("{played} opened the {file}-file against your own king: after {line} the {piece} is on it."),
)
FILE = template(
    "open_line.file",
    gettext_noop(
        "{played} let your opponent open the {file}-file against your king: "
        "after {line} the {piece} is on it."
    ),
)
DIAGONAL = template(
    "open_line.diagonal",
    gettext_noop("{played} opened a diagonal to your own king: after {line} the {piece} is on it."),
)


def find(line: Continuation) -> Iterator[Reason]:
    attack = king_attack.strength(line)
    for plies in range(1, min(6, len(line.moves) + 1)):
        board = line.boards[plies]
        if line.settled(plies) != plies or not line.keeps_queen(plies + 2):
            continue
        king = king_of(board, line.player)
        for piece in king_attackers(board, line.player):
            facts = {"played": line.played, "line": line.up_to(plies - 1), "piece": piece_on(board, piece)}
            if (attack or board.piece_type_at(piece) == chess.ROOK) and _has_opened_file(line, board, piece):
                by_own_hand = line.moved == chess.PAWN and file_mask(line.move.from_square) == file_mask(
                    piece
                )
                words = (OWN_FILE if by_own_hand else FILE)(file=file_name(piece), **facts)
                weight = 0.65 + 0.5 * by_own_hand + 0.8 * attack - plies / 30
                yield Reason(KEY, weight, words, plies, (king, piece))
                return
            if _has_opened_diagonal(line, board, piece):
                yield Reason(KEY, 0.7 + 0.8 * attack - plies / 30, DIAGONAL(**facts), plies, (king, piece))
                return


def _has_opened_file(line: Continuation, board: chess.Board, piece: chess.Square) -> bool:
    king, file = king_of(board, line.player), file_mask(piece)
    if board.piece_type_at(piece) not in (chess.ROOK, chess.QUEEN):
        return False
    reaches = board.attacks_mask(piece) & file & (chess.BB_KING_ATTACKS[king] | chess.BB_SQUARES[king])
    near = file & (file_mask(king) | files_beside(king))
    early = line.boards[line.settled(3)]
    gone = (line.before.pawns & file).bit_count() > (early.pawns & file).bit_count()
    far = chess.square_distance(piece, king) > 1
    return bool(reaches and near and gone and far and not pawns_of(board, line.attacker) & file)


def _has_opened_diagonal(line: Continuation, board: chess.Board, piece: chess.Square) -> bool:
    king = king_of(board, line.player)
    if line.moved != chess.PAWN or king not in board.attacks(piece):
        return False
    on_a_diagonal = chess.square_manhattan_distance(piece, king) == 2 * chess.square_distance(piece, king)
    return on_a_diagonal and bool(chess.between(piece, king) & chess.BB_SQUARES[line.move.from_square])
