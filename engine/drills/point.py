"""How far an answer must go to show its idea: until the material is won, or the mate is given."""

from collections.abc import Sequence

import chess

from engine.material import SERIOUS, after, material_gain

LONGEST = 7
"""Plies: four moves of the player's."""
LONGEST_QUIET = 3
"""Plies, where a move of the player's on the way is neither a check nor a capture."""
LONGEST_PUNISHMENT = 5
WINNING_SOMETHING = 58
"""The win chance under which a line's captures are only part of a defence."""


def to_the_point(fen: str, line: Sequence[str], chance: float) -> tuple[str, ...]:
    """The start of a line of best play, ending with a move of the player's. At least its first move."""
    board, moves = chess.Board(fen), [chess.Move.from_uci(move) for move in line]
    if is_mate(fen, line[:LONGEST]):
        return tuple(line[:LONGEST])
    gain = material_gain(board, moves, board.turn, SERIOUS) if chance >= WINNING_SOMETHING else None
    plies = gain.plies - (gain.plies + 1) % 2 if gain else 1
    forcing = all(_is_forcing(after(board, *moves[:ply]), moves[ply]) for ply in range(2, plies, 2))
    return tuple(line[: plies if plies <= (LONGEST if forcing else LONGEST_QUIET) else 1])


def to_the_punishment(fen: str, mistake: str, line: Sequence[str]) -> tuple[str, ...]:
    """The start of a reply to a mistake in `fen`, up to the move that wins something.

    What the mistake itself took is counted, so a recapture that also forks does not end the line.
    """
    board, moves = chess.Board(fen), [chess.Move.from_uci(move) for move in (mistake, *line)]
    gain = material_gain(board, moves, not board.turn, 1)
    plies = gain.plies - 1 - gain.plies % 2 if gain else 1
    return tuple(line[: plies if 1 <= plies <= LONGEST_PUNISHMENT else 1])


def is_mate(fen: str, line: Sequence[str]) -> bool:
    """Whether the line ends with the side to move giving mate."""
    return len(line) % 2 == 1 and after(chess.Board(fen), *map(chess.Move.from_uci, line)).is_checkmate()


def mates_in_one(board: chess.Board) -> list[str]:
    return [
        move.uci()
        for move in board.legal_moves
        if board.gives_check(move) and after(board, move).is_checkmate()
    ]


def _is_forcing(board: chess.Board, move: chess.Move) -> bool:
    return board.is_capture(move) or board.gives_check(move) or bool(move.promotion)
