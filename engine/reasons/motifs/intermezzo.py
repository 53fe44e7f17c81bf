"""A recapture is put off for a move that comes first."""

from collections.abc import Iterator

import chess

from engine.reasons.motifs.combination import Combination, Motif


def intermezzos(before: chess.Board, last: chess.Move, line: Combination) -> Iterator[Motif]:
    """The in-between moves of a line.

    `last` is the defender's move from `before`, which leads to the line.
    """
    boards, moves = (before, *line.boards), (last, *line.moves)
    for step in line.steps[1:]:
        capture, between, answer, recapture = moves[step - 2 : step + 2]
        square = capture.to_square
        if (
            recapture.to_square != square
            or between.to_square == square
            or not boards[step - 2].is_capture(capture)
        ):
            continue
        was_guard = answer.from_square in boards[step].attackers(not line.attacker, square)
        if boards[step - 1].is_legal(recapture) and boards[step + 1].is_capture(recapture) and not was_guard:
            yield Motif("intermezzo", step - 2, between.to_square, (square,))
