"""The move played beside the best move, each with the engine's line."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

import chess

from engine.chances import LEVEL, MISTAKE
from engine.material import (
    SERIOUS,
    VALUE,
    MaterialGain,
    after,
    captured,
    exchange_gain,
    free_pieces,
    material_gain,
    simply_taken,
    value_at,
)
from engine.phrases import Phrase, template
from engine.reasons.better_move import recommendation, sells_the_piece
from engine.reasons.ideas import passed_pawn, reasons_against
from engine.reasons.ideas.continuation import Continuation, Reason
from engine.reasons.losses import PIECE_FALL, loses_the_same, material_lost
from engine.reasons.motifs.mate import mate_pattern
from engine.reasons.natural_play import SHORT_MATE
from engine.reasons.purpose import Aim, aims_of
from engine.reasons.structure import is_simple_ending
from engine.reasons.tactics import find_tactic
from engine.reasons.terms import (
    SENTENCE,
    YOUR,
    losing,
    outlook,
)
from engine.uci.protocol import EngineLine
from engine.wording import notation, outline
from translations import gettext_noop

QUICK_MATE = 2
"""Moves. A longer mate that starts by taking a free piece is only what being that piece down leads to."""
BETTER = 60.0
"""The win chance from which a player has an advantage to lose."""
WELL_AHEAD = 70.0
"""The win chance from which one pawn cannot explain a fall."""
WEIGHT_NEEDED = ((45, 1.1), (30, 0.8), (22, 0.55), (0, 0.0))
"""For a fall of so many points of win chance, the least weight of an idea that explains it."""
PAWN_FALL = 36
"""Points of win chance that one pawn cannot explain, outside an ending."""
LARGE_FALL = 25
"""Points of win chance that no slow idea explains while there are pieces to play with."""
SLOW_IDEAS = ("development", "outpost", "weak_pawn", "weak_square", "king_activity", "passive_rook")
MINOR_IDEAS = ("outpost", "weak_square", "piece_activity", "undermining", "pawn_advance")
"""These explain a mistake only if the first reply shows them. Later, they are one plan among several."""
ANSWERED_IDEAS = ("passed_pawn", "opposition", "king_activity", "development")
"""The ideas for which a purpose of the same name is the answer."""

AFTER_LINE = template("comparison.after_line", gettext_noop("after {line} {loss}"))
IS_MATE = template("comparison.is_mate", gettext_noop("{line} is mate"))
NOT_ENOUGH = template("comparison.not_enough", gettext_noop("What you get in return is not enough."))
COMES_FIRST = template("comparison.comes_first", gettext_noop("Your opponent starts with {move}."))
EDGE_GONE = template("comparison.edge_gone", gettext_noop("after {line} much of your advantage is gone"))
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

    @property
    def fall(self) -> float:
        return self.win_before - self.win_after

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
        """Like `loss`, down to a single pawn where that can explain the fall."""
        if self.loss or self.fall < PAWN_FALL or is_simple_ending(self.board):
            return self.loss or self._lost(1)
        return None

    @cached_property
    def dropped_pawn(self) -> chess.Move | None:
        """The reply, if it takes a pawn for nothing and the best move would have kept it."""
        lost, replies = self.any_loss, self.refutation.moves
        if lost is None or lost.given or self.mate or self.board.is_capture(self.move):
            return None
        is_pawn = captured(self.result, replies[0]) == chess.PAWN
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

    @cached_property
    def reply_after_a_pass(self) -> chess.Move | None:
        """The refutation's first move, if it would have been the same move had the player passed."""
        replies = self.refutation.moves
        if self.board.is_check() or not replies:
            return None
        # A check only puts the threat off by a move.
        delay = 2 if self.result.is_check() and len(replies) > 2 else 0
        changed = (self.move.from_square, self.move.to_square)
        usable = (one for one in (replies[0], replies[delay]) if one.to_square not in changed)
        legal = (one for one in usable if self.passed.is_legal(one))
        return next((one for one in legal if not delay or self.passed.is_capture(one)), None)

    @cached_property
    def was_already_attacked(self) -> bool:
        """Whether the reply simply takes a piece that it could have taken before the move too."""
        reply = self.reply_after_a_pass
        if reply is None or reply not in free_pieces(self.passed) or not self.loss:
            return False
        return value_at(self.board, reply.to_square) == VALUE[max(self.loss.taken, default=chess.PAWN)]

    def could_already_take(self, capture: chess.Move) -> bool:
        """Whether a capture won material before the move too, counting only the exchange on its square."""
        if self.board.is_check() or not self.passed.is_legal(capture):
            return False
        return self.passed.is_capture(capture) and exchange_gain(self.passed, capture) > 0

    @cached_property
    def mate(self) -> tuple[chess.Move, ...]:
        """The refutation, if it is a short forced mate."""
        moves = self.refutation.moves
        short = 0 < (self.refutation.mates_in or 0) <= SHORT_MATE
        if short and len(moves) > 2 * QUICK_MATE and moves[0] in simply_taken(self.board, self.move):
            return ()
        return moves if short and after(self.result, *moves).is_checkmate() else ()

    @property
    def mate_pattern(self) -> str:
        return mate_pattern(after(self.result, *self.mate))

    @property
    def punishment(self) -> tuple[chess.Move, ...]:
        """As much of the refutation as it takes to give mate or win the material."""
        return self.mate or self.refutation.moves[: self.loss.plies - 1 if self.loss else 1]

    @property
    def cost(self) -> Phrase:
        """after 14...Nc2+ 15.Kd1 Nxa1 you lose a rook. Only where there is a loss or a mate."""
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

    @property
    def bill(self) -> tuple[Phrase, ...]:
        """A sentence on the material that is lost, if any is, with no moves in it."""
        loss = self.any_loss
        return (SENTENCE(words=losing(self.shortest(loss))),) if loss else ()

    def bill_beyond(self, capture: chess.Move) -> tuple[Phrase, ...]:
        """What is played before a capture, or else what comes back for it, if anything does."""
        if capture in self.refutation.moves[2::2] and capture != self.refutation.moves[0]:
            return (COMES_FIRST(move=self._written(self.refutation.moves[:1])),)
        if capture == self.taken_piece and not self.loses_a_piece:
            return (NOT_ENOUGH(),)
        loss, piece = self.any_loss and self.shortest(self.any_loss), captured(self.result, capture)
        return self.bill if loss and loss.given and loss.taken[:1] == (piece,) else ()

    def shortest(self, loss: MaterialGain) -> MaterialGain:
        """Much the same loss where the count first reaches it, if only trades and a pawn follow."""
        moves = (self.move, *self.refutation.moves)
        counts = (
            material_gain(self.board, moves[:plies], self.result.turn, 1) for plies in range(2, loss.plies)
        )
        return next((one for one in counts if one and _is_much_the_same(one, loss)), loss)

    def _written(self, replies: tuple[chess.Move, ...]) -> str:
        return outline(self.result, *replies)

    @property
    def sequel(self) -> Phrase:
        """Like `cost`, for any move that has a reply."""
        if self.mate or self.loss:
            return self.cost
        if (small := self.any_loss) and small.plies > 1:
            return AFTER_LINE(
                line=self._written(self.refutation.moves[: small.plies - 1]), loss=losing(small)
            )
        if self.win_before >= BETTER and self.win_after >= LEVEL - MISTAKE / 2:
            return EDGE_GONE(line=self._written(self.refutation.moves[:1]))
        return PROSPECT(
            line=notation(self.result, *self.refutation.moves[:1]), prospect=outlook(chance=self.win_after)
        )

    @cached_property
    def reasons(self) -> list[Reason]:
        """The positional ideas that tell the two moves apart, the weightiest first."""
        played = Continuation.after(self.board, self.move, self.refutation.moves)
        if self.pawn_promotes and (runs := list(passed_pawn.find(played))):
            return [max(runs, key=lambda one: one.weight)]
        found = reasons_against(
            played, Continuation.after(self.board, self.best.moves[0], self.best.moves[1:])
        )
        return [one for one in found if self._is_large_enough(one)]

    def _is_large_enough(self, reason: Reason) -> bool:
        if reason.weight < next(weight for fall, weight in WEIGHT_NEEDED if max(self.fall, 0) >= fall):
            return False
        minor = reason.idea in MINOR_IDEAS or (reason.idea == "weak_pawn" and not self.any_loss)
        if minor and reason.plies > 2 and self.fall >= MISTAKE:
            return False
        large_fall = self.fall >= LARGE_FALL and not is_simple_ending(self.board)
        return not (reason.idea in SLOW_IDEAS and (large_fall or self.loses_a_piece or self.loses_either_way))

    @cached_property
    def aims(self) -> list[Aim]:
        """What the better move achieves, and the move played does not."""
        played = EngineLine(-self.refutation.score or -100, (self.move, *self.refutation.moves))
        shared = [aim.phrase for aim in aims_of(self.board, played)]
        return [aim for aim in aims_of(self.board, self.best, played.moves) if aim.phrase not in shared]

    def telling_aim(self, idea: str = "", squares: Collection[chess.Square] = ()) -> Aim | None:
        """What the better move does, if that is why it is better.

        So it wins something, or answers the reason why the other move fails: an idea, or some squares.
        """
        return next(
            (
                aim
                for aim in self.aims
                if self._is_decisive(aim) or aim.key == idea in ANSWERED_IDEAS or aim.square in squares
            ),
            None,
        )

    def better_move(self, idea: str = "", squares: Collection[chess.Square] = ()) -> Phrase:
        """A sentence that names the better move, with its telling aim if it has one."""
        aim = self.telling_aim(idea, squares)
        lost = max(self.loss.taken, default=chess.PAWN) if self.loss and not self.mate else chess.PAWN
        does = sells_the_piece(self.board, self.best, lost) or (aim.phrase if aim else None)
        return recommendation(self.board, self.best.moves[0], does, self.win_before)

    def _is_decisive(self, aim: Aim) -> bool:
        if aim.key != "material":
            return aim.key in ("mate", "perpetual_check")
        at_once = exchange_gain(self.board, self.best.moves[0]) >= SERIOUS
        return aim.weight >= SERIOUS and (at_once or self.best.chance > LEVEL)

    @cached_property
    def taken_piece(self) -> chess.Move | None:
        """The reply, if it simply takes a piece that the better move keeps, whatever comes back later."""
        reply = next(iter(self.refutation.moves), None)
        if self.mate or reply is None or reply not in simply_taken(self.board, self.move):
            return None
        if (
            self.loses_a_piece
            and self.loss
            and VALUE[self.loss.taken[0]] < value_at(self.result, reply.to_square)
        ):
            return None  # As large a piece comes back, so the loss lies elsewhere.
        return None if loses_the_same(self.board, (self.move, reply), self.best.moves) else reply

    @property
    def loses_either_way(self) -> bool:
        """Whether the move loses serious material that is no reason, because the better line loses it too."""
        line = (self.move, *self.refutation.moves)
        return self.loss is None and material_gain(self.board, line, self.result.turn, SERIOUS) is not None

    @property
    def pawn_promotes(self) -> bool:
        """Whether the material is lost to a new queen, so that the pawn is what was overlooked."""
        return any(move.promotion for move in self.punishment[::2])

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
        line = (self.move, *self.refutation.moves)
        lost = material_lost(self.board, line, self.best.moves, least, self.fall)
        if lost or self.fall < PIECE_FALL:
            return lost
        # A tactic has won its piece even if the moves after it make the count unclear.
        for plies in (4, 6):
            early = material_lost(self.board, line[:plies], self.best.moves, SERIOUS, self.fall)
            if early and find_tactic(self.result, line[1 : early.plies], YOUR):
                return early
        return None


def _is_much_the_same(early: MaterialGain, whole: MaterialGain) -> bool:
    same_prize = early.taken[:1] == whole.taken[:1] and early.promotes == whole.promotes
    as_many_pawns_back = early.given.count(chess.PAWN) == whole.given.count(chess.PAWN)
    return early.net == whole.net or (same_prize and as_many_pawns_back and abs(early.net - whole.net) == 1)
