"""How each side of an uneven trade went on to score."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from engine.pieces.material_counts import Positions
from engine.pieces.regression import PER_ELO, fit_results
from engine.pieces.table import Estimate, Outcome

Rows = NDArray[np.bool_]
Sides = NDArray[np.int32]

FEWEST_GAMES = 40
FULL_BOARD, EMPTY_BOARD = 22, 14
"""Men, from which little has been traded, and up to which most has."""


def _side_with(positions: Positions, pawns: int, minors: int, rooks: int = 0, queens: int = 0) -> Sides:
    """Who leads by exactly this much in each position: 1 for White, -1 for Black, and otherwise 0."""
    own, knights, bishops, *heavy = positions.lead.T
    lead, wanted = np.column_stack([own, knights + bishops, *heavy]), (pawns, minors, rooks, queens)
    sides: Sides = (lead == wanted).all(1).astype(np.int32) - (-lead == wanted).all(1)
    return sides


def _is_level(positions: Positions) -> Rows:
    pawns, knights, bishops, rooks, queens = positions.lead.T
    level: Rows = np.count_nonzero([pawns, knights + bishops, rooks, queens], axis=0) == 0
    return level


BALANCES: dict[str, Callable[[Positions], Sides]] = {
    "minors_for_rook_and_pawn": lambda p: _side_with(p, -1, 2, -1),
    "piece_for_two_pawns": lambda p: _side_with(p, -2, 1),
    "exchange_for_a_pawn": lambda p: _side_with(p, -1, -1, 1),
    "bishop_pair": lambda p: p.pair_lead * _is_level(p),
    "queen_for_two_rooks": lambda p: _side_with(p, 0, 0, -2, 1),
    "piece_up_early": lambda p: _side_with(p, 0, 1) * (p.men >= FULL_BOARD),
    "piece_up_late": lambda p: _side_with(p, 0, 1) * (p.men <= EMPTY_BOARD) * (p.men > 6),
    "pawn_up_early": lambda p: _side_with(p, 1, 0) * (p.men >= FULL_BOARD),
    "pawn_up_late": lambda p: _side_with(p, 1, 0) * (p.men <= EMPTY_BOARD),
}


def outcomes_in(positions: Positions, rows: Rows) -> dict[str, Outcome]:
    found = {}
    for key, balance in BALANCES.items():
        sides = balance(positions)
        if len(np.unique(positions.game[own := rows & (sides != 0)])) >= FEWEST_GAMES:
            fit = fit_results(positions, own, sides[:, None])
            elo = (fit.elo[1], *np.percentile(fit.resampled[:, 1], [2.5, 97.5]))
            found[key] = Outcome(
                fit.games, Estimate(*(round(float(1 / (1 + np.exp(-PER_ELO * one))), 3) for one in elo))
            )
    return found
