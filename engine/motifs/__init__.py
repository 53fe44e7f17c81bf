"""What a refutation does, in the names and with the quirks of Lichess's puzzle themes."""

from collections.abc import Sequence

import chess

from engine.material import after
from engine.motifs.combination import Combination, Motif
from engine.motifs.discovery import discoveries
from engine.motifs.fork import forks
from engine.motifs.hanging import takes_hanging_piece
from engine.motifs.mate import mate_themes
from engine.motifs.pin import pins
from engine.motifs.skewer import skewers
from engine.motifs.trap import traps


def patterns(line: Combination) -> list[Motif]:
    """Every fork, skewer, discovered attack, trap and pin in a line, earliest first."""
    found = [motif for finder in (forks, skewers, discoveries, traps, pins) for motif in finder(line)]
    return sorted(found, key=lambda motif: motif.step)


def themes(before: chess.Board, mistake: chess.Move, refutation: Sequence[chess.Move]) -> tuple[str, ...]:
    if not refutation:
        return ()
    line = Combination.of(after(before, mistake), refutation)
    names = {motif.theme for motif in patterns(line)} | set(mate_themes(line))
    if takes_hanging_piece(before, mistake, line):
        names.add("hangingPiece")
    return tuple(sorted(names))
