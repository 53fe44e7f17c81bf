"""The opponent gets a passed pawn, or one that they have runs, or the player's own is lost or held back."""

from collections.abc import Iterator

import chess

from engine.phrases import template
from engine.reasons.ideas.continuation import Continuation, Reason
from engine.reasons.structure import file_name, is_passed, is_simple_ending, pawns_of, rank_of
from engine.wording import notation
from translations import gettext_noop

KEY = "passed_pawn"
WEIGHT_ON_RANK = {4: 0.25, 5: 0.5, 6: 0.9, 7: 1.4, 8: 2.2}
QUEENS = template(
    "passed_pawn.queens", gettext_noop("{played} let the {file}-pawn through: after {line} it has promoted.")
)
RUNS = template(
    "passed_pawn.runs",
    gettext_noop("{played} let the passed {file}-pawn run: after {line} it has reached {square}."),
)
MADE = template(
    "passed_pawn.made",
    gettext_noop("{played} gave your opponent a passed pawn: after {line} it stands on {square}."),
)
LOST = template(
    "passed_pawn.lost", gettext_noop("{played} let your passed pawn on {square} be rounded up: {line}.")
)
WAITED = template(
    "passed_pawn.waited",
    gettext_noop("{played} missed the moment to run with your passed {file}-pawn: {line}."),
)
BREAKTHROUGH = template(
    "passed_pawn.breakthrough", gettext_noop("{played} missed a pawn breakthrough: {line}.")
)


def find(line: Continuation) -> Iterator[Reason]:
    for start in chess.scan_forward(pawns_of(line.boards[0], line.attacker)):
        if reason := _career(line, start):
            yield reason
    yield from _own_pawn_lost(line)


def left_standing(played: Continuation, better: Continuation) -> Iterator[Reason]:
    """The better move pushes a pawn that is passed, or that breaks through to make one, and runs with it."""
    start, target = better.move.from_square, better.move.to_square
    if (
        better.moved != chess.PAWN
        or played.move.from_square == start
        or better.before.is_capture(better.move)
    ):
        return
    side, line = played.player, notation(better.before, better.move, *better.moves[:2])
    if is_passed(better.before, start) and (rank := rank_of(target, side)) >= 5:
        words = WAITED(played=played.played, file=file_name(start), line=line)
        yield Reason(KEY, 0.2 * rank - 0.5, words, 0, (start, target))
    elif better.takes(target, -1) == 0 and _on_the_seventh(better.boards[:3][-1], side) > _on_the_seventh(
        better.before, side
    ):
        yield Reason(KEY, 0.9, BREAKTHROUGH(played=played.played, line=line), 0, (start, target))


def _on_the_seventh(board: chess.Board, side: chess.Color) -> int:
    return sum(rank_of(one, side) == 7 for one in board.pieces(chess.PAWN, side))


def _own_pawn_lost(line: Continuation) -> Iterator[Reason]:
    for pawn in chess.scan_forward(pawns_of(line.boards[0], line.player)):
        step = line.takes(pawn, -1)
        if step is not None and is_passed(line.boards[0], pawn) and rank_of(pawn, line.player) >= 6:
            words = LOST(played=line.played, square=chess.square_name(pawn), line=line.up_to(step))
            yield Reason(KEY, 1 - step / 14, words, step + 1, (pawn,))


def _career(line: Continuation, start: chess.Square) -> Reason | None:
    """The furthest that one pawn gets as a passed pawn, unless it is then simply taken."""
    was_passed, square, best = is_passed(line.before, start), start, None
    for step, move in enumerate(line.moves):
        if step % 2 and move.to_square == square:
            costs_a_piece = line.settled(step + 1) > step + 1 and rank_of(square, line.attacker) >= 7
            return best if costs_a_piece else None
        if step % 2 == 0 and move.from_square == square:
            square = move.to_square
        rank = rank_of(square, line.attacker)
        passed = rank == 8 or (
            is_passed(line.boards[step + 1], square) and line.settled(step + 1) == step + 1
        )
        weight = (
            WEIGHT_ON_RANK.get(rank, 0) + (0 if was_passed else 0.25) + 0.2 * is_simple_ending(line.before)
        )
        weight -= step / (20 if was_passed else 9)
        has_come = move.to_square == square or (not was_passed and step <= 2)
        if passed and has_come and (best is None or weight > best.weight):
            words = (QUEENS if rank == 8 else RUNS if was_passed else MADE)(
                played=line.played,
                line=line.up_to(step),
                file=file_name(start),
                square=chess.square_name(square),
            )
            best = Reason(KEY, weight, words, step + 1, (start, square))
    return best
