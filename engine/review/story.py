"""The story of a gradual loss: the moves that cost most, and what they share."""

from collections.abc import Sequence

import chess

from engine.chances import LEVEL
from engine.habits import cause_of
from engine.phrases import Phrase, template
from engine.reasons import terms
from engine.reasons.structure import rank_of
from engine.review.decisive import last_at_least
from engine.review.findings import Mistake
from engine.review.summary import gist
from engine.review.timeline import Timeline
from engine.wording import notation
from translations import gettext_noop

MOST_MOVES = 3
NOTICEABLE = 2.5
"""Points of win chance."""

MOVE = template("story.move", gettext_noop("{played}"))
COSTLIEST = template("story.costliest", gettext_noop("The moves that cost most were {moves}."))
COSTLIEST_ONE = template("story.costliest_one", gettext_noop("The move that cost most was {moves}."))
SHARED = template("story.shared", gettext_noop("Both {moves} {gist}."))
ALL_SHARE = template("story.all_share", gettext_noop("Each of them {gist}."))
ONE_CAUSE = template("story.one_cause", gettext_noop("{played} {gist}."))
SAME_PIECE = template("story.same_piece", gettext_noop("Each was a {piece} move."))
CAPTURES = template("story.captures", gettext_noop("Each was a capture."))
RETREATS = template("story.retreats", gettext_noop("Each was a retreat."))
FAULTS = (
    (template("story.king", gettext_noop("made your king less safe"))(), ("king_attack", "king_shelter")),
    (
        template("story.lines", gettext_noop("gave your opponent an open line"))(),
        ("open_line", "seventh_rank"),
    ),
    (
        template("story.pieces", gettext_noop("gave your opponent the more active pieces"))(),
        ("piece_activity", "outpost", "passive_rook", "pin"),
    ),
    (template("story.time", gettext_noop("cost you time in development"))(), ("development",)),
    (template("story.pawns", gettext_noop("left a weak pawn or square"))(), ("weak_pawn", "weak_square")),
    (
        template("story.space", gettext_noop("let the enemy pawns come forward"))(),
        ("pawn_advance", "undermining", "passed_pawn"),
    ),
    (
        template("story.ending", gettext_noop("lost ground in the fight between the kings"))(),
        ("king_activity", "opposition"),
    ),
    (template("story.trades", gettext_noop("let the wrong pieces come off"))(), ("simplification",)),
)
"""Related ideas, so that two moves can share a fault without sharing its details."""
PHASE_HABITS = ("opening_prep", "endgame_technique")


def costliest_plies(timeline: Timeline, chances: Sequence[float]) -> list[int]:
    """The player's largest drops since the game was last level, in game order."""
    start, blameless = last_at_least(chances, LEVEL) or 0, timeline.blameless()
    own = (ply for ply in range(start + 1, len(chances)) if timeline.boards[ply - 1].turn == timeline.side)
    drops = {ply: chances[ply - 1] - chances[ply] for ply in own if ply not in blameless}
    largest = sorted(drops, key=drops.__getitem__, reverse=True)[:MOST_MOVES]
    return sorted(ply for ply in largest if drops[ply] >= NOTICEABLE)


def story(mistakes: Sequence[Mistake]) -> tuple[Phrase, ...]:
    if not mistakes:
        return ()
    moves = tuple(MOVE(played=_written(one)) for one in mistakes)
    faults = [_fault(one) for one in mistakes]
    opening = (COSTLIEST if len(moves) > 1 else COSTLIEST_ONE)(moves=moves)
    shared = max(filter(None, faults), key=faults.count, default=None)
    if shared and faults.count(shared) == len(moves) > 1:
        return opening, ALL_SHARE(gist=shared)
    if shared and faults.count(shared) > 1:
        sharing = tuple(move for move, fault in zip(moves, faults, strict=True) if fault == shared)
        return opening, SHARED(moves=sharing, gist=shared)
    each = (ONE_CAUSE(played=move, gist=fault) for move, fault in zip(moves, faults, strict=True) if fault)
    return opening, *_same_kind(mistakes), *each


def _fault(mistake: Mistake) -> Phrase | None:
    """What a mistake may share with others. That several came in one phase does not count."""
    cause = cause_of(mistake.tags)
    if cause and cause.idea:
        return next(words for words, ideas in FAULTS if cause.idea in ideas)
    return gist(habit=cause.habit) if cause and cause.habit not in PHASE_HABITS else None


def _same_kind(mistakes: Sequence[Mistake]) -> tuple[Phrase, ...]:
    """What the moves have in common on the board, where their causes differ."""
    played = [(chess.Board(one.fen), chess.Move.from_uci(one.played)) for one in mistakes]
    if len(played) < 2:
        return ()
    if all(board.is_capture(move) for board, move in played):
        return (CAPTURES(),)
    if all(
        rank_of(move.to_square, board.turn) < rank_of(move.from_square, board.turn) for board, move in played
    ):
        return (RETREATS(),)
    first, *others = {board.piece_type_at(move.from_square) for board, move in played}
    return (SAME_PIECE(piece=terms.kind(piece=first)),) if first and not others else ()


def _written(mistake: Mistake) -> str:
    return notation(chess.Board(mistake.fen), chess.Move.from_uci(mistake.played))
