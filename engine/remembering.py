"""Remembering what was worked out about a position, since several rules ask the same of one mistake."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

import chess

MOST_ANSWERS = 512

Rest = ParamSpec("Rest")
Answer = TypeVar("Answer")


def by_position(
    function: Callable[Concatenate[chess.Board, Rest], Answer],
) -> Callable[Concatenate[chess.Board, Rest], Answer]:
    """Keep a function's recent answers. It may not read the board's history, and its answers are shared."""
    answers: dict[Hashable, Answer] = {}

    @wraps(function)
    def remembered(board: chess.Board, /, *rest: Rest.args, **named: Rest.kwargs) -> Answer:
        pieces = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
        rights = board.occupied_co[chess.WHITE], board.turn, board.castling_rights, board.ep_square
        key = pieces, rights, rest, *named.items()
        try:
            return answers[key]
        except KeyError:
            if len(answers) >= MOST_ANSWERS:
                answers.clear()
        answer = answers[key] = function(board, *rest, **named)
        return answer

    return remembered
