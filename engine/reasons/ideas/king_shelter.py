"""The king loses its cover of pawns, or its chance to castle, with the enemy queen still on."""

from collections.abc import Iterator

import chess

from engine.phrases import template
from engine.reasons.attacks import king_of
from engine.reasons.ideas import king_attack
from engine.reasons.ideas.continuation import Continuation, Reason
from engine.reasons.structure import rank_of, shelter
from translations import gettext_noop

KEY = "king_shelter"
LOOSENED = template(
    "king_shelter.loosened",
    gettext_noop("{played} loosened the pawns in front of your king, and the attack comes with {line}."),
)
BROKEN = template(
    "king_shelter.broken",
    gettext_noop("{played} let your opponent break up the pawns in front of your king: {line}."),
)
STUCK = template(
    "king_shelter.stuck",
    gettext_noop("{played} left your king stuck in the centre: after {line} you can no longer castle."),
)
WALKED = template(
    "king_shelter.walked",
    gettext_noop("{played} gave up castling, and left your king in the centre with the queens still on."),
)


def find(line: Continuation) -> Iterator[Reason]:
    if not line.moves or not line.keeps_queen(5):
        return
    king, attack = king_of(line.before, line.player), king_attack.strength(line)
    yield from _castling_lost(line, attack)
    if rank_of(king, line.player) > 2 or chess.square_file(king) in (3, 4):
        return
    cover = shelter(line.before, line.player)
    if line.moved == chess.PAWN and (loss := cover - shelter(line.boards[0], line.player)) >= 0.3 and attack:
        shown = min(reason.plies for reason in king_attack.find(line))
        words = LOOSENED(played=line.played, line=line.up_to(shown - 1))
        yield Reason(KEY, 0.6 * loss + attack, words, shown, (king, line.move.from_square))
        return
    for step in line.steps[:2]:
        plies = line.settled(step + 1)
        board, move = line.boards[plies], line.moves[step]
        struck = line.boards[step].is_capture(move) and chess.square_distance(move.to_square, king) <= 2
        if struck and (loss := cover - shelter(board, line.player)) >= 0.6:
            words = BROKEN(played=line.played, line=line.up_to(plies - 1))
            yield Reason(KEY, 0.6 * min(loss, 1.5) + 0.7 * attack, words, plies, (king, move.to_square))
            return


def _castling_lost(line: Continuation, attack: float) -> Iterator[Reason]:
    if not line.before.has_castling_rights(line.player) or line.before.is_castling(line.move):
        return
    home = king_of(line.before, line.player)
    if line.moved == chess.KING:
        yield Reason(KEY, 0.7 + 0.5 * attack, WALKED(played=line.played), 0, (home, line.move.to_square))
        return
    for step in range(1, min(4, len(line.moves)), 2):
        board, move = line.boards[step], line.moves[step]
        if move.from_square == home:
            if not board.is_castling(move) and (board.is_check() or board.is_capture(move)):
                words = STUCK(played=line.played, line=line.up_to(step))
                yield Reason(KEY, 0.7 + 0.6 * attack, words, step + 1, (home, move.to_square))
            return
