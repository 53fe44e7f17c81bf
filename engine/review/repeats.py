"""A mistake in an opening position that has gone wrong in the player's other games too."""

import chess

from engine.habits.opening_prep import KEY
from engine.habits.tag import Tag
from engine.phrases import template
from engine.review.findings import Mistake
from engine.wording import notation
from translations import gettext_noop

ONCE = template("repeats.once", gettext_noop("once"))
TWICE = template("repeats.twice", gettext_noop("twice"))
TIMES = template("repeats.times", gettext_noop("{times_before} times"))
REPEATED = template(
    "repeats.repeated",
    gettext_noop(
        "You had gone wrong in this position {times} before. "
        "This time you played {played}; the move to learn is {better}."
    ),
)


def repeated_mistake(mistake: Mistake, times_before: int) -> Tag:
    """The tag for a mistake in a position where the player's other games went wrong too."""
    board = chess.Board(mistake.fen)
    best = chess.Move.from_uci(mistake.best)
    played, better = notation(board, chess.Move.from_uci(mistake.played)), notation(board, best)
    times = {1: ONCE(), 2: TWICE()}.get(times_before, TIMES(times_before=times_before))
    sentence = REPEATED(times=times, played=played, better=better)
    return Tag(
        KEY,
        "",
        mistake.best_line or (mistake.best,),
        (chess.square_name(best.to_square),),
        phrases=(sentence,),
    )
