"""How far a refutation is forced: the part of the engine's line that a puzzle would ask for."""

from dataclasses import dataclass

import chess

from engine.material import after
from engine.uci.protocol import EngineLine
from engine.uci.stockfish import Stockfish

ONLY_MOVE_GAP = 25.0
"""Points of win chance by which the best move must beat the next to count as the only one."""
SHORTEST, LONGEST = 5, 9
LONGEST_MATE = 7
"""Moves. A longer mate is a won position rather than a combination."""


@dataclass(frozen=True)
class Refutation:
    line: EngineLine
    forced: int
    """The plies of `line` that make up the combination. It ends on a move of the side that starts it."""


def follow(engine: Stockfish, board: chess.Board, line: EngineLine, nodes: int) -> Refutation:
    """Play a line out, looking afresh at each of the attacker's turns until there is more than one good move.

    The far end of an engine's line has had almost no search, so this also makes the line sounder.
    """
    moves = line.moves
    forced = min(1, len(moves))
    while forced < len(moves):
        if line.mates_in and line.mates_in <= LONGEST_MATE and after(board, *moves).is_checkmate():
            return Refutation(EngineLine(line.score, moves), len(moves))
        position = after(board, *moves[: forced + 1])
        if forced >= (2 * LONGEST_MATE if line.mates_in else LONGEST) or position.is_game_over():
            break
        best, *others = engine.search(position, nodes, multipv=2)
        moves = moves[: forced + 1] + best.moves
        if not line.mates_in and others and best.chance - others[0].chance < ONLY_MOVE_GAP:
            break
        forced += 2
    return Refutation(EngineLine(line.score, moves), forced)


def lengthened(engine: Stockfish, board: chess.Board, line: EngineLine, nodes: int) -> EngineLine:
    """A search that is cut off can leave a line of a move or two, which shows nothing."""
    if len(line.moves) >= SHORTEST or (position := after(board, *line.moves)).is_game_over():
        return line
    return EngineLine(line.score, line.moves + engine.search(position, nodes)[0].moves)
