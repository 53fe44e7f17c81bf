"""What a refutation does, in the names and with the quirks of Lichess's puzzle themes."""

from collections.abc import Sequence

import chess

from engine.material import after
from engine.reasons.motifs.combination import Combination, Motif
from engine.reasons.motifs.discovery import discoveries, double_checks
from engine.reasons.motifs.fork import forks
from engine.reasons.motifs.guard import captured_defenders
from engine.reasons.motifs.hanging import takes_hanging_piece
from engine.reasons.motifs.intermezzo import intermezzos
from engine.reasons.motifs.lures import attractions, deflections
from engine.reasons.motifs.mate import mate_themes
from engine.reasons.motifs.pin import pins
from engine.reasons.motifs.promotion import advanced_pawns
from engine.reasons.motifs.skewer import skewers
from engine.reasons.motifs.trap import traps


def patterns(line: Combination) -> list[Motif]:
    """Every fork, skewer, discovered attack, trap and pin in a line, earliest first."""
    found = [motif for finder in (forks, skewers, discoveries, traps, pins) for motif in finder(line)]
    return sorted(found, key=lambda motif: motif.step)


def themes(before: chess.Board, mistake: chess.Move, refutation: Sequence[chess.Move]) -> tuple[str, ...]:
    if not refutation:
        return ()
    line = Combination.of(after(before, mistake), refutation)
    names = {motif.theme for motif in patterns(line)} | set(mate_themes(line))
    for finder in (deflections, attractions, captured_defenders, advanced_pawns, double_checks):
        names |= {motif.theme for motif in finder(line)}
    names |= {motif.theme for motif in intermezzos(before, mistake, line)}
    if takes_hanging_piece(before, mistake, line):
        names.add("hangingPiece")
    return tuple(sorted(names))
