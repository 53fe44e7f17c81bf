"""The quiet positions of games, reduced to their material."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import chess
import numpy as np
from numpy.typing import NDArray

from engine.chances import win_chance
from engine.phases import Phase, phase_after

SETTLED_PLIES = 2
"""How many plies before and after a quiet position capture and promote nothing."""
STEADY = 10
"""Points of win chance within which a game's evals stay around a quiet position."""
PHASES = tuple(Phase)


@dataclass(frozen=True)
class FinishedGame:
    moves: Sequence[str]
    score: float
    """White's: 1, 0.5 or 0."""
    ratings: tuple[int, int] | None = None
    """White's rating and Black's."""
    start_fen: str = chess.STARTING_FEN
    evals: Sequence[int | None] = ()
    """White's centipawns after each ply, where the game has them."""


@dataclass(frozen=True)
class Positions:
    """One row for each balance of material that stood in a game, in the order of the games."""

    game: NDArray[np.int32]
    plies: NDArray[np.int32]
    """The quiet positions that had it."""
    half_points: NDArray[np.int32]
    rating: NDArray[np.int32]
    """The players' mean, or 0."""
    rating_lead: NDArray[np.int32]
    phase: NDArray[np.int32]
    men: NDArray[np.int32]
    """How many men are on the board, kings and pawns included."""
    pair_lead: NDArray[np.int32]
    lead: NDArray[np.int32]
    """[rows, 5]: White's pawns, knights, bishops, rooks and queens less Black's."""


def quiet_positions(games: Iterable[FinishedGame]) -> Positions:
    cells = array("i")
    for number, game in enumerate(games):
        white, black = game.ratings or (0, 0)
        for balance, plies in Counter(_balances(game)).items():
            cells.extend(
                (number, plies, round(2 * game.score), (white + black) // 2, white - black, *balance)
            )
    table = np.array(cells, np.int32).reshape(-1, 13)
    return Positions(*table.T[:8], lead=table[:, 8:])  # type: ignore[misc]


def _balances(game: FinishedGame) -> Iterator[tuple[int, ...]]:
    board = chess.Board(game.start_fen)
    chances = [None if centipawns is None else win_chance(centipawns) for centipawns in game.evals]
    phase, material = 0, _material(board)
    stood: list[tuple[int, ...] | None] = []
    """Each position since the material last changed; None for one that is not quiet."""
    for ply, uci in enumerate(game.moves):
        move, men = chess.Move.from_uci(uci), board.occupied.bit_count()
        board.push(move)
        if changed := bool(move.promotion) or board.occupied.bit_count() != men:
            yield from filter(None, stood[SETTLED_PLIES:-SETTLED_PLIES])
            stood, material = [], _material(board)
        if changed or not phase:
            phase = max(phase, PHASES.index(phase_after([board])))
        stood.append(None if board.is_check() or _swings(chances, ply) else (phase, *material))
    yield from filter(None, stood[SETTLED_PLIES:-SETTLED_PLIES])


def _swings(chances: Sequence[float | None], ply: int) -> bool:
    """Whether something hangs, or a tactic is on, that neither side's moves show."""
    near = [one for one in chances[max(0, ply - 1) : ply + SETTLED_PLIES + 1] if one is not None]
    return bool(near) and max(near) - min(near) > STEADY


def _material(board: chess.Board) -> tuple[int, ...]:
    black, white = board.occupied_co
    pairs = [
        bool(board.bishops & side & chess.BB_LIGHT_SQUARES and board.bishops & side & chess.BB_DARK_SQUARES)
        for side in (white, black)
    ]
    kinds = (board.pawns, board.knights, board.bishops, board.rooks, board.queens)
    leads = ((kind & white).bit_count() - (kind & black).bit_count() for kind in kinds)
    return board.occupied.bit_count(), pairs[0] - pairs[1], *leads
