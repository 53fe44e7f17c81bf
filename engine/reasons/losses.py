"""The material that a move itself loses: not what any move loses, nor what the engine gives away later."""

from collections.abc import Sequence
from dataclasses import replace

import chess

from engine.material import SERIOUS, MaterialGain, after, captured, exchange_gain, material_gain, value_at
from engine.reasons.defence import first_gift
from engine.reasons.motifs.combination import Combination
from engine.remembering import by_position

Moves = Sequence[chess.Move]
PIECE_FALL = 20
"""Points of win chance."""


def material_lost(
    board: chess.Board, played: Moves, best: Moves, least: int, fall: float
) -> MaterialGain | None:
    """What the move loses, if that is `least` pawns or more.

    Both lines start from `board`; plies count the move. `fall` is the win chance that it gives away.
    """
    square = played[0].to_square
    # If either line takes that piece, it is no compensation for what the choice of taker loses.
    either = best[0].to_square == square or (
        board.piece_at(square) and [one.to_square for one in best[2:3]] == [square]
    )
    skip = bool(either) and len(played) > 1 and played[1].to_square != square
    lost, anyway = (
        _forced_loss(board, tuple(played), least, skip),
        _forced_loss(board, tuple(best), 1 if skip else least, skip),
    )
    if lost is None or anyway is None or anyway.plies > lost.plies + 1 or lost.net - anyway.net >= least:
        return lost
    if fall >= PIECE_FALL and lost.net >= SERIOUS and not loses_the_same(board, played[: lost.plies], best):
        return lost  # By the scores, what the better line gives up comes back or buys something.
    # Pawns that the engine would have given up by choice do not excuse losing a piece.
    piece_for_pawns = max(lost.taken, default=0) > max(anyway.taken, default=0) == chess.PAWN
    return lost if piece_for_pawns or _drops_something_else(board, played, best, least) else None


def loses_the_same(board: chess.Board, played: Moves, best: Moves) -> bool:
    """Whether the largest piece that is taken in one line is taken within two moves in the other."""
    lost = _taken(board, played)
    return bool(lost) and max(lost, key=lambda one: value_at(board, one)) in _taken(board, best[:4])


def _taken(board: chess.Board, moves: Moves) -> list[chess.Square]:
    """Where the mover's men that are captured along a line stood at its start."""
    line, first = Combination.of(after(board, moves[0]), moves[1:]), moves[0]
    own = chess.scan_forward(board.occupied_co[board.turn])
    return [
        one for one in own if line.takes(first.to_square if one == first.from_square else one, -1) is not None
    ]


@by_position
def _forced_loss(board: chess.Board, line: Moves, least: int, skip: bool) -> MaterialGain | None:
    """The material that a line loses by force.

    With `skip`, what the first move takes is left out of the count.
    """
    result, opponent = after(board, line[0]), not board.turn

    def count(moves: Moves) -> MaterialGain | None:
        if not skip:
            return material_gain(board, moves, opponent, least)
        gain = material_gain(result, moves[1:], opponent, least)
        return gain and replace(gain, plies=gain.plies + 1)

    whole = count(line)
    if (gift := first_gift(result, line[1 : whole.plies if whole else 10])) is None:
        return whole
    before_it = count(line[: gift + 1])
    if whole and before_it:
        return min(before_it, whole, key=lambda gain: gain.net)
    # What looks like a gift may be the start of a combination that wins everything back.
    return before_it if _balance(board, opponent) + least <= _balance(after(board, *line), opponent) else None


def _balance(board: chess.Board, side: chess.Color) -> int:
    squares = chess.scan_forward(board.occupied & ~board.kings)
    return sum(value_at(board, one) * (1 if board.color_at(one) == side else -1) for one in squares)


def _drops_something_else(board: chess.Board, played: Moves, best: Moves, least: int) -> bool:
    """Whether the reply simply wins a piece or pawn that the better move keeps, or spends on something."""
    result = after(board, played[0])
    if len(played) < 2 or not captured(result, played[1]):
        return False
    target = played[1].to_square
    took = value_at(board, target) if target == played[0].to_square else 0
    if exchange_gain(result, played[1]) - took < least:
        return False
    if target == played[0].to_square or target == best[0].from_square:
        return True
    return Combination.of(after(board, best[0]), best[1:4]).takes(target, -1) is None
