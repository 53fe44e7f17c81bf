"""Following written moves on a board, for as long as they are legal."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import chess

from games.notation import Step, play
from games.pgn.notation import ENGLISH, BadMove, likely_alphabets, move_fault, resolve
from games.pgn.tokens import main_line
from games.record import Skipped
from games.skip_reasons import reason

_TAG_LINE = re.compile(r"^[ \t]*\[\w+[ \t].*", re.MULTILINE)


@dataclass(frozen=True)
class Followed:
    steps: list[Step]
    fault: str
    """Why the next written move cannot be played; empty when all were."""


def follow(board: chess.Board, written: Sequence[str]) -> Followed:
    """Play moves that are written with English letters, until one cannot be played."""
    board = board.copy(stack=False)
    steps: list[Step] = []
    for text in written:
        moves = main_line(text).moves
        try:
            if len(moves) != 1:
                raise BadMove(reason("not_a_move"))
            lower_case = text.startswith(("k", "q", "r", "n"))
            steps.append(play(board, resolve(board, moves[0], ENGLISH, lower_case=lower_case)))
        except BadMove as error:
            return Followed(steps, move_fault(board, text, str(error)))
    return Followed(steps, "")


def unread_moves(skipped: Skipped) -> list[str]:
    """The moves from the faulty one on, in English letters, whichever language the game is in."""
    alphabet = likely_alphabets(main_line(_TAG_LINE.sub("", skipped.text)).moves)[0]
    english = {ord(letter): chess.piece_symbol(piece).upper() for letter, piece in alphabet.items()}
    return [text.replace(" ", "").translate(english) for text in skipped.rest]
