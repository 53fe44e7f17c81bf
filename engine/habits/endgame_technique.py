"""The game was lost in an endgame, with no short tactic."""

import chess

from engine.habits.evidence import Evidence
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.phrases import Phrase, template
from engine.reasons.motifs.combination import Combination
from engine.reasons.terms import (
    kind,
    outlook,
)
from engine.wording import notation
from translations import gettext_noop

KEY = "endgame_technique"
MOST_PIECES = 4
"""Besides kings and pawns. With more, or with a queen and a helper, it still plays like a middlegame."""
BARE = 1
"""With no more pieces than this, there is nothing but technique to go wrong."""
PLAN = 9
"""Plies of the refutation in which the opponent's plan must show."""

TURNED = template("endgame_technique.turned", gettext_noop("The {ending} turned on {played}: {sequel}."))
KING_IN = template("endgame_technique.king_in", gettext_noop("your opponent's king has got in to {square}"))
PAWN_RAN = template(
    "endgame_technique.pawn_ran", gettext_noop("your opponent's passed pawn has reached {square}")
)
PLAN_SHOWN = template("endgame_technique.plan_shown", gettext_noop("after {moves} {gain}, and {outlook}"))
PAWN_ENDING = template("endgame_technique.pawn_ending", gettext_noop("pawn ending"))
PIECE_ENDING = template("endgame_technique.piece_ending", gettext_noop("{piece} ending"))
ENDING = template("endgame_technique.ending", gettext_noop("ending"))


def find(scene: Evidence) -> Tag | None:
    board = scene.board
    pieces = (board.occupied & ~board.kings & ~board.pawns).bit_count()
    if pieces > (2 if board.queens else MOST_PIECES) or not scene.refutation.moves:
        return None
    if scene.mate or scene.loses_a_piece:
        return None
    plan = None if scene.any_loss else _plan(scene)
    if pieces > BARE and not (plan or scene.any_loss):
        return None
    sequel = plan or scene.sequel
    sentence = TURNED(ending=_kind(board), played=scene.played, sequel=sequel)
    return scene.tag(KEY, sentence, scene.move.to_square, scene.best.moves[0].to_square)


def _plan(scene: Evidence) -> Phrase | None:
    """A passed pawn that runs or a king that walks in, where the refutation shows one."""
    line = Combination.of(scene.result, scene.refutation.moves[:PLAN])
    for step in line.steps:
        board, square = line.boards[step + 1], line.moves[step].to_square
        start, rank = line.moves[step].from_square, _rank(square, line.attacker)
        if rank <= _rank(start, line.attacker) or line.takes(square, step) is not None:
            continue
        if board.piece_type_at(square) == chess.KING and rank >= 5:
            gain = KING_IN(square=chess.square_name(square))
        elif board.piece_type_at(square) == chess.PAWN and rank >= 6 and _is_passed(board, square):
            gain = PAWN_RAN(square=chess.square_name(square))
        else:
            continue
        moves = notation(scene.result, *line.moves[: step + 1])
        return PLAN_SHOWN(moves=moves, gain=gain, outlook=outlook(chance=scene.win_after))
    return None


def _rank(square: chess.Square, side: chess.Color) -> int:
    """1 to 8, counted from a side's own edge."""
    return chess.square_rank(square) + 1 if side == chess.WHITE else 8 - chess.square_rank(square)


def _is_passed(board: chess.Board, pawn: chess.Square) -> bool:
    side = bool(board.color_at(pawn))
    return not any(
        abs(chess.square_file(other) - chess.square_file(pawn)) <= 1
        and _rank(other, side) > _rank(pawn, side)
        for other in board.pieces(chess.PAWN, not side)
    )


def _kind(board: chess.Board) -> Phrase:
    kinds = {
        board.piece_type_at(square)
        for square in chess.scan_forward(board.occupied & ~board.kings & ~board.pawns)
    }
    if not kinds:
        return PAWN_ENDING()
    only = kinds.pop()
    return PIECE_ENDING(piece=kind(piece=only)) if only and not kinds else ENDING()


HABIT = Habit(
    key=KEY,
    title=gettext_noop("Endgame technique"),
    summary=gettext_noop(
        "You reach a playable ending and lose it to the wrong plan rather than to a tactic."
    ),
    advice=gettext_noop(
        "In an ending, count before each king or pawn move: how many moves does each passed pawn "
        "need, and whose king gets there first?"
    ),
    role=Role.CAUSE,
    rank=8,
    last_resort=find,
)
