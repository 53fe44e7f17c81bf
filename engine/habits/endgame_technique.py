"""The game was lost in an endgame, with no short tactic."""

import chess

from engine.habits.evidence import Evidence
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.phrases import Phrase, template
from engine.reasons.ideas.continuation import Reason
from engine.reasons.structure import is_simple_ending, piece_count
from engine.reasons.terms import (
    kind,
)
from translations import gettext_noop

KEY = "endgame_technique"
IDEAS = ("opposition", "king_activity", "passive_rook")
BARE = 2
"""The most pieces with which nothing but technique can go wrong."""

TURNED = template("endgame_technique.turned", gettext_noop("The {ending} turned on {played}: {sequel}."))
PAWN_ENDING = template("endgame_technique.pawn_ending", gettext_noop("pawn ending"))
PIECE_ENDING = template("endgame_technique.piece_ending", gettext_noop("{piece} ending"))
ENDING = template("endgame_technique.ending", gettext_noop("ending"))


def find(evidence: Evidence) -> Tag | None:
    board = evidence.board
    if (
        not is_simple_ending(board)
        or not evidence.refutation.moves
        or evidence.mate
        or evidence.has_short_tactic
    ):
        return None
    sentence = TURNED(ending=_kind(board), played=evidence.played, sequel=evidence.sequel)
    return evidence.tag(KEY, sentence, evidence.move.to_square, evidence.best.moves[0].to_square)


def owns_idea(evidence: Evidence, reason: Reason) -> bool:
    bare = piece_count(evidence.board) <= BARE
    return bare or reason.idea in IDEAS or (is_simple_ending(evidence.board) and reason.idea != "passed_pawn")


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
    gist=gettext_noop("misplayed the ending"),
    owns_idea=owns_idea,
    role=Role.CAUSE,
    rank=8,
    in_kind=find,
)
