"""From the suspects of one colour to its repairs."""

from collections.abc import Sequence

import chess

from games.notation import board_after
from openings.repairs.choosing import Adviser
from openings.repairs.mistakes import Mistake, costliest_mistakes
from openings.repairs.reasons import plan_after, reason_for
from openings.repairs.repair import Repair, Reply
from openings.repairs.suspects import Suspect

ANSWER_NODES = 80_000
LINE_PLIES, LONGEST_LINE = 5, 9
"""A line goes on past the first while one side has taken more."""


def find_repairs(adviser: Adviser, suspects: Sequence[Suspect]) -> list[Repair]:
    """The repairs, the costliest first."""
    return [_repair(adviser, mistake) for mistake in costliest_mistakes(adviser, suspects)]


def _repair(adviser: Adviser, mistake: Mistake) -> Repair:
    suspect = mistake.suspect
    board = board_after(chess.STARTING_FEN, suspect.line)
    line = [*suspect.line, mistake.better.move]
    replies = tuple(_replies(adviser, line, None))
    following = replies[:1]
    while following and following[0].answer:
        line += [following[0].move, following[0].answer]
        following = tuple(_replies(adviser, line, 1)) if _goes_on(line, len(suspect.line)) else ()
    return Repair(
        suspect=suspect,
        line=tuple(line[len(suspect.line) :]),
        chance_lost=round(mistake.played.drop, 1),
        replies=replies,
        reason_phrases=reason_for(board, suspect, mistake.played, mistake.better),
        plan_phrases=plan_after(adviser.table, line, len(suspect.line), suspect.white),
    )


def _goes_on(line: Sequence[str], start: int) -> bool:
    board, plies = board_after(chess.STARTING_FEN, line), len(line) - start
    uneven = board.occupied_co[chess.WHITE].bit_count() != board.occupied_co[chess.BLACK].bit_count()
    return plies < (LONGEST_LINE if uneven else LINE_PLIES)


def _replies(adviser: Adviser, line: Sequence[str], most: int | None) -> list[Reply]:
    replies = []
    for move, share in adviser.replies(board_after(chess.STARTING_FEN, line))[:most]:
        board = board_after(chess.STARTING_FEN, [*line, move])
        answer = None if board.is_game_over() else adviser.answer(board, ANSWER_NODES)
        replies.append(Reply(move, round(share, 3), answer))
    return replies
