"""Each side's accuracy in each phase, on Lichess's curve for one move."""

import math
import statistics
from collections.abc import Sequence

import chess

from engine.phases import Phase, phases_along
from engine.review.findings import Accuracy


def move_accuracy(drop: float) -> float:
    """A move's accuracy, 0-100, from the points of win chance that it gave up."""
    return max(0.0, min(100.0, 103.1668 * math.exp(-0.04354 * max(0.0, drop)) - 3.1669))


def accuracy_by_phase(
    boards: Sequence[chess.Board], chances: Sequence[float], side: chess.Color
) -> tuple[Accuracy, ...]:
    """Both players' accuracy in each phase. `chances` holds `side`'s win chance in each position."""
    moves: dict[Phase, dict[bool, list[float]]] = {}
    for position, phase in enumerate(phases_along(boards[:-1])):
        own, change = boards[position].turn == side, chances[position + 1] - chances[position]
        moves.setdefault(phase, {True: [], False: []})[own].append(move_accuracy(-change if own else change))
    return tuple(
        Accuracy(phase, _overall(both[True]), _overall(both[False])) for phase, both in moves.items()
    )


def _overall(accuracies: list[float]) -> int | None:
    """Half the plain mean and half the harmonic, so that easy moves do not hide a blunder."""
    if not accuracies:
        return None
    harmonic = statistics.harmonic_mean([max(1.0, one) for one in accuracies])
    return round((statistics.fmean(accuracies) + harmonic) / 2)
