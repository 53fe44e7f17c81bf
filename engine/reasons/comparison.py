"""The move played beside the best move, each with the engine's line."""

from dataclasses import dataclass, field
from functools import cached_property

import chess

from engine.material import SERIOUS, VALUE, MaterialGain, after, exchange_gain, material_gain
from engine.phrases import Phrase, template
from engine.reasons.better_move import recommendation, same_piece_for_more
from engine.reasons.ideas import reasons_against
from engine.reasons.ideas.continuation import Continuation, Reason
from engine.reasons.losses import material_lost
from engine.reasons.purpose import Aim, aims_of
from engine.reasons.terms import (
    losing,
    outlook,
)
from engine.uci.protocol import EngineLine
from engine.wording import notation
from translations import gettext_noop

SHORT_MATE = 5
"""Moves."""
WELL_AHEAD = 70.0
"""The win chance from which one pawn cannot explain a fall."""
COLLAPSE = 45
"""Points of win chance."""
LARGE_IDEA = 0.8
"""Pawns."""
SLOW_IDEAS = ("development", "outpost", "weak_pawn", "weak_square", "king_activity", "passive_rook")

AFTER_LINE = template("comparison.after_line", gettext_noop("after {line} {loss}"))
IS_MATE = template("comparison.is_mate", gettext_noop("{line} is mate"))
SMALL_LOSS = template("comparison.small_loss", gettext_noop("after {line} {loss}, and {prospect}"))
PROSPECT = template("comparison.prospect", gettext_noop("after {line} {prospect}"))


@dataclass(frozen=True)
class Comparison:
    """Win chances are those of the player who moved."""

    board: chess.Board
    """The position before the move."""
    move: chess.Move
    best: EngineLine
    refutation: EngineLine
    """The opponent's best line, from the position after the move."""
    threat: EngineLine | None
    """What the refutation's first move would have led to had the player passed, if it was as bad."""
    win_before: float
    win_after: float
    natural: EngineLine | None = field(default=None, kw_only=True)
    """The refutation against a person's defence, where the engine's own is a desperate one."""

    @cached_property
    def result(self) -> chess.Board:
        """The position after the move."""
        return after(self.board, self.move)

    @cached_property
    def played(self) -> str:
        return notation(self.board, self.move)

    @cached_property
    def better(self) -> str:
        return notation(self.board, self.best.moves[0])

    @cached_property
    def loss(self) -> MaterialGain | None:
        """The serious material that the move loses and the best move keeps, counted from before the move."""
        lost, small = self._lost(SERIOUS), self._lost(1)
        # A piece for two pawns, or a queen for rook and knight, is little by the count but still serious.
        if small and small.given and VALUE[max(small.taken, default=chess.PAWN)] > VALUE[max(small.given)]:
            return small if lost is None or lost.taken[:1] == small.taken[:1] else lost
        return lost

    @cached_property
    def any_loss(self) -> MaterialGain | None:
        """Like `loss`, down to a single pawn."""
        return self.loss or self._lost(1)

    @cached_property
    def dropped_pawn(self) -> chess.Move | None:
        """The reply, if it takes a pawn for nothing and the best move would have kept it."""
        lost, replies = self.any_loss, self.refutation.moves
        if lost is None or lost.given or self.mate or self.board.is_capture(self.move):
            return None
        is_pawn = self.result.piece_type_at(replies[0].to_square) == chess.PAWN
        # A guard that cannot afford to take back is no guard.
        free = exchange_gain(self.result, replies[0]) >= 1 or lost.plies == 2
        if not is_pawn or not free or self.win_before >= WELL_AHEAD:
            return None
        kept = after(self.board, self.best.moves[0])
        return None if kept.is_legal(replies[0]) and self.best.moves[1:2] == replies[:1] else replies[0]

    @cached_property
    def passed(self) -> chess.Board:
        """The position had the player passed. It means nothing if they were in check."""
        return after(self.board, chess.Move.null())

    def could_already_take(self, capture: chess.Move) -> bool:
        """Whether a capture won material before the move too, counting only the exchange on its square."""
        if self.board.is_check() or not self.passed.is_legal(capture):
            return False
        return self.passed.is_capture(capture) and exchange_gain(self.passed, capture) > 0

    @cached_property
    def mate(self) -> tuple[chess.Move, ...]:
        """The refutation, if it is a short forced mate."""
        moves = self.refutation.moves
        short = self.refutation.mates_in and len(moves) < 2 * SHORT_MATE
        return moves if short and after(self.result, *moves).is_checkmate() else ()

    @property
    def punishment(self) -> tuple[chess.Move, ...]:
        """As much of the refutation as it takes to give mate or win the material."""
        return self.mate or self.refutation.moves[: self.loss.plies - 1 if self.loss else 1]

    @property
    def cost(self) -> Phrase:
        """after 14...Nc2+ 15.Kd1 Nxa1 you have lost a rook. Only where there is a loss or a mate."""
        return (
            self.material_cost
            if self.loss and not self.mate
            else IS_MATE(line=self._written(self.punishment))
        )

    @property
    def material_cost(self) -> Phrase:
        """The phrase of `cost`, without any mate that follows.

        It is asked for only where material is lost.
        """
        assert self.loss
        loss = self.shortest(self.loss)
        return AFTER_LINE(line=self._written(self.refutation.moves[: loss.plies - 1]), loss=losing(loss))

    def shortest(self, loss: MaterialGain) -> MaterialGain:
        """The same loss where the count first reaches it, if only even trades follow."""
        moves = (self.move, *self.refutation.moves)
        counts = (
            material_gain(self.board, moves[:plies], self.result.turn, 1) for plies in range(2, loss.plies, 2)
        )
        return next((one for one in counts if one and one.net == loss.net), loss)

    def _written(self, replies: tuple[chess.Move, ...]) -> str:
        return notation(self.result, *replies)

    @property
    def sequel(self) -> Phrase:
        """Like `cost`, for any move that has a reply."""
        if self.mate or self.loss:
            return self.cost
        prospect = outlook(chance=self.win_after)
        if (small := self.any_loss) and small.plies > 1:
            line = notation(self.result, *self.refutation.moves[: small.plies - 1])
            return SMALL_LOSS(line=line, loss=losing(small), prospect=prospect)
        return PROSPECT(line=notation(self.result, *self.refutation.moves[:3]), prospect=prospect)

    @cached_property
    def reasons(self) -> list[Reason]:
        """The positional ideas that tell the two moves apart, the weightiest first."""
        found = reasons_against(
            Continuation.after(self.board, self.move, self.refutation.moves),
            Continuation.after(self.board, self.best.moves[0], self.best.moves[1:]),
        )
        # A small idea does not explain a collapse, and a slow one does not explain a lost piece.
        collapse = self.win_before - self.win_after >= COLLAPSE
        piece_lost = self.loss is not None and self.loses_a_piece
        return [
            one
            for one in found
            if not (collapse and one.weight < LARGE_IDEA) and not (piece_lost and one.idea in SLOW_IDEAS)
        ]

    @cached_property
    def aims(self) -> list[Aim]:
        """What the better move achieves, and the move played does not."""
        played = EngineLine(-self.refutation.score or -100, (self.move, *self.refutation.moves))
        shared = [aim.phrase for aim in aims_of(self.board, played)]
        return [aim for aim in aims_of(self.board, self.best, played.moves) if aim.phrase not in shared]

    @property
    def better_move(self) -> Phrase:
        """A sentence on what the best move does, and what it would have kept."""
        lost = max(self.loss.taken, default=chess.PAWN) if self.loss and not self.mate else chess.PAWN
        does = same_piece_for_more(self.board, self.best, lost) or next(
            (aim.phrase for aim in self.aims), None
        )
        return recommendation(self.board, self.best.moves[0], does, self.win_before, self.win_after)

    @property
    def consequence(self) -> str:
        return str(self.cost)

    @property
    def aftermath(self) -> str:
        return str(self.sequel)

    @property
    def has_short_tactic(self) -> bool:
        """Whether the move is punished by mate or by captures, rather than by a pawn that runs."""
        return bool(self.mate) or bool(self.loss and not self.loss.promotes)

    @property
    def loses_a_piece(self) -> bool:
        """Whether more than pawns are captured, at whatever price, other than to stop a new queen."""
        lost = self.any_loss
        return lost is not None and not lost.promotes and max(lost.taken, default=0) > chess.PAWN

    def _lost(self, least: int) -> MaterialGain | None:
        return material_lost(self.board, (self.move, *self.refutation.moves), self.best.moves, least)
