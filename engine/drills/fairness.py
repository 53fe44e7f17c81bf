"""The last look at a scored position: whether it tests anything, and in which form."""

from dataclasses import replace

import chess

from engine.drills.point import is_mate, mates_in_one
from engine.drills.problem import Goal, Grade, Kind, Problem
from engine.phrases import template
from engine.wording import notation
from translations import gettext_noop

MOST_ACCEPTED = 0.6
"""The largest part of the legal moves that may be right. Where more will do, a right answer shows nothing."""
WON = 80
FEW_PIECES = 7
"""Kings and pawns included. With no more, a won position is won by technique, not by one move."""

MISSES_MATE = template("drill.misses_mate", gettext_noop("{written} misses a mate in one."))


def as_a_test(problem: Problem) -> Problem | None:
    """The problem in the form that tests most, or None if nearly any move would pass."""
    board = chess.Board(problem.fen)
    if mates_in_one(board):
        problem = only_mate(problem)
    elif _is_technique(board, problem):
        has_pawn = bool(board.pieces(chess.PAWN, board.turn))
        return replace(problem, kind=Kind.PLAYOUT, threats=(), goal=Goal.PROMOTE if has_pawn else Goal.MATE)
    if problem.kind == Kind.PLAYOUT or _is_selective(problem):
        return problem
    problem = _quickest_mates(problem)
    return problem if _is_selective(problem) else None


def only_mate(problem: Problem) -> Problem:
    """Where mate in one is on the board, any other move is wrong."""
    board = chess.Board(problem.fen)
    if not (mates := mates_in_one(board)):
        return problem
    options = {move: replace(problem.options[move], grade=Grade.GOOD) for move in mates}
    for move, option in problem.options.items():
        if move not in mates:
            missed = (MISSES_MATE(written=notation(board, chess.Move.from_uci(move))),)
            wrong = replace(option, grade=Grade.WRONG, why="", phrases=missed, line=option.line[:1])
            options[move] = option if option.grade == Grade.WRONG else wrong
    kind = Kind.MOVE if problem.kind == Kind.PLAYOUT else problem.kind
    return replace(problem, options=options, kind=kind)


def _is_selective(problem: Problem) -> bool:
    return len(problem.accepted) <= MOST_ACCEPTED * len(problem.options)


def _quickest_mates(problem: Problem) -> Problem:
    """Where nearly every move wins, a short mate is still a test. A slower win gets another try."""
    mate = problem.line
    if not is_mate(problem.fen, mate):
        return problem
    slower = [
        move for move in problem.accepted if not is_mate(problem.fen, problem.options[move].line[: len(mate)])
    ]
    closer = {move: replace(problem.options[move], grade=Grade.CLOSE) for move in slower}
    return replace(problem, options=problem.options | closer)


def _is_technique(board: chess.Board, problem: Problem) -> bool:
    if problem.kind not in (Kind.MOVE, Kind.PLAYOUT) or problem.best.chance < WON:
        return False
    asked = replace(problem, kind=Kind.MOVE).line
    has_a_point = is_mate(problem.fen, asked) or len(asked) > 1 or board.is_capture(board.parse_uci(asked[0]))
    return chess.popcount(board.occupied) <= FEW_PIECES and not has_a_point
