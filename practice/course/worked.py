"""A unit's worked positions, as the pictures that a page steps through."""

from dataclasses import dataclass

import chess

from games.fen import read_fen
from games.notation import Step, play
from practice.course.problems import moves_in, squares_in
from practice.course.units import Example, Fault
from translations import _


@dataclass(frozen=True)
class Picture:
    say: str
    fen: str
    """The position before `moves`."""
    moves: list[Step]
    arrows: str
    marks: str
    stars: str
    """Those that are left after `moves`."""
    white: bool


def pictures_of(example: Example) -> list[Picture]:
    try:
        board = read_fen(example.fen, diagrams=True)
    except ValueError as error:
        raise Fault(str(error).rstrip(".")) from None
    pictures, stars = [], squares_in(example.stars)
    for frame in example.steps:
        fen, moves = board.fen(), [play(board, move) for move in moves_in(board, frame.move)]
        stars = tuple(star for star in stars if all(star != move.uci[2:4] for move in moves))
        arrows = " ".join(f"better:{_arrow(word)}" for word in frame.arrows.split())
        marks = " ".join(squares_in(frame.circles))
        pictures.append(
            Picture(_(frame.say), fen, moves, arrows, marks, " ".join(stars), example.side == "white")
        )
    return pictures


def _arrow(word: str) -> str:
    if word[:2] not in chess.SQUARE_NAMES or word[2:] not in chess.SQUARE_NAMES:
        raise Fault(f"{word} is not an arrow: write two squares, as in e2e4")
    return word
