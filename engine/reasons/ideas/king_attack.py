"""The opponent's pieces get at the king: a mate threat, a run of checks, or a build-up."""

from collections.abc import Iterator

import chess

from engine.phrases import template
from engine.reasons.attacks import king_attackers, king_of, mate_threat
from engine.reasons.ideas.continuation import Continuation, Reason
from engine.reasons.structure import piece_count
from engine.reasons.terms import piece_on
from translations import gettext_noop

KEY = "king_attack"
MATE_THREAT = template(
    "king_attack.mate_threat",
    gettext_noop("{played} let your opponent at your king: after {line} the threat is mate with {mate}."),
)
CHECKS = template("king_attack.checks", gettext_noop("{played} left your king open to checks: {line}."))
BUILD_UP = template(
    "king_attack.build_up",
    gettext_noop("{played} let an attack build up on your king: after {line} the {pieces} bear down on it."),
)


def find(line: Continuation) -> Iterator[Reason]:
    checks: list[int] = []
    at_first = len(king_attackers(line.before, line.player))
    for step, _square in line.arrivals(*chess.PIECE_TYPES, latest=4):
        if any(move.promotion for move in line.moves[: step + 1]):
            return  # The new queen is what went wrong.
        board = line.boards[step + 1]
        king, queen = king_of(board, line.player), line.keeps_queen(step + 2)
        attackers = king_attackers(board, line.player)
        fading = 1 - step / 14
        if mate := mate_threat(board):
            words = MATE_THREAT(played=line.played, line=line.up_to(step), mate=mate)
            yield Reason(
                KEY, (0.4 + 0.4 * queen + 0.3 * len(attackers)) * fading, words, step + 1, (king, *attackers)
            )
        checks += [step] * board.is_check()
        if board.is_check() and len(checks) > 1 and checks[0] <= 2 and (queen or piece_count(board) > 4):
            words = CHECKS(played=line.played, line=line.up_to(step))
            yield Reason(
                KEY,
                ((0.8 if queen else 0.4) + 0.2 * len(attackers)) * (1.1 - step / 20),
                words,
                step + 1,
                (king,),
            )
        if len(attackers) >= (2 if queen else 3) and len(attackers) > at_first:
            pieces = tuple(piece_on(board, one) for one in attackers[:3])
            with_queen = board.piece_type_at(attackers[0]) == chess.QUEEN
            weight = (0.25 * len(attackers) + 0.25 * with_queen + 0.2 * len(checks)) * fading
            words = BUILD_UP(played=line.played, line=line.up_to(step), pieces=pieces)
            yield Reason(KEY, weight, words, step + 1, (king, *attackers[:3]))


def strength(line: Continuation) -> float:
    return max((reason.weight for reason in find(line)), default=0.0)
