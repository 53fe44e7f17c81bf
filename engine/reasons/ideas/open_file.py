"""An enemy rook takes an open file that the player does not contest."""

from collections.abc import Iterator

import chess

from engine.phrases import template
from engine.reasons.ideas.continuation import Continuation, Reason
from engine.reasons.structure import file_mask, file_name
from translations import gettext_noop

KEY = "open_line"
CONCEDED = template(
    "open_line.conceded", gettext_noop("{played} left the open {file}-file to your opponent: {line}.")
)


def find(line: Continuation) -> Iterator[Reason]:
    for step, square in line.arrivals(chess.ROOK, latest=2):
        board, file = line.boards[step + 1], file_mask(square)
        later = line.boards[line.settled(min(step + 3, len(line.moves)))]
        heavy = (later.rooks | later.queens) & file
        owned = heavy and not heavy & later.occupied_co[line.player]
        if owned and not board.pawns & file and file != file_mask(line.moves[step].from_square):
            words = CONCEDED(played=line.played, file=file_name(square), line=line.up_to(step))
            yield Reason(KEY, 0.5 - step / 20, words, step + 1, (square,))
