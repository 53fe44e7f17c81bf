"""What a good move achieves."""

import chess

from engine.phrases import Phrase, template
from engine.reasons.purpose import endgame, pawns, pieces, safety, winning
from engine.reasons.purpose.aim import Aim, GoodMove
from engine.uci.protocol import EngineLine
from translations import gettext_noop

__all__ = ["DOES", "Aim", "aims_of", "main_aims"]

FINDERS = (winning.find, safety.find, pawns.find, pieces.find, endgame.find)
DOES = template("purpose.does", gettext_noop("It {aims}."))


def aims_of(board: chess.Board, line: EngineLine, worse: tuple[chess.Move, ...] = ()) -> list[Aim]:
    """The aims of a line's first move, the weightiest first.

    `worse` is a mistake in the same position with its refutation, which this move may be there to stop.
    """
    good = GoodMove(board, line, worse)
    return sorted((aim for find in FINDERS for aim in find(good)), key=lambda aim: -aim.weight)


def main_aims(aims: list[Aim]) -> tuple[Phrase, ...]:
    """A move's main aim, and a second of another kind if it counts nearly as much."""
    second = [aim for aim in aims if aim.key != aims[0].key and aim.weight >= 0.7 * aims[0].weight]
    if aims and aims[0].phrase.key == "purpose.breaks":
        second = [aim for aim in second if aim.key != "threat"]
    return tuple(aim.phrase for aim in (*aims[:1], *second[:1]))
