"""Values in pawns, over all games and within ratings, phases, piece counts and imbalances."""

import numpy as np
from numpy.typing import NDArray

from engine.pieces.material_counts import PHASES, Positions
from engine.pieces.regression import Fit, fit_results
from engine.pieces.table import (
    KAUFMAN,
    KAUFMAN_PAIR,
    NAMES,
    Estimate,
    Imbalance,
    PieceValues,
    Stratum,
    Trades,
    Tree,
)
from engine.pieces.trades import BALANCES, outcomes_in
from translations import gettext_noop

Rows = NDArray[np.bool_]

RATINGS = {
    gettext_noop("Under 1200"): (1, 1199),
    "1200–1599": (1200, 1599),
    "1600–1999": (1600, 1999),
    "2000–2399": (2000, 2399),
    gettext_noop("2400 and over"): (2400, 4000),
}
CLUB = (1, 1999)
MEN = {
    gettext_noop("25–32 pieces"): (25, 32),
    gettext_noop("17–24 pieces"): (17, 24),
    gettext_noop("11–16 pieces"): (11, 16),
    gettext_noop("Up to 10 pieces"): (2, 10),
}
FEWEST_GAMES = 5
"""Games in which one side has more of a piece, that are needed for that piece to get a value."""
WIDEST = 100.0
"""Pawns. An interval ends here when some resamples find a pawn worthless."""
SWAPS = {
    "queen_two_rooks": (gettext_noop("A queen against two rooks"), (0, -2, 1)),
    "exchange": (gettext_noop("The exchange: a rook against a knight or bishop"), (-1, 1, 0)),
    "two_minors_rook": (gettext_noop("Two minor pieces against a rook"), (2, -1, 0)),
    "queen_rook_minor": (gettext_noop("A queen against a rook and a minor piece"), (-1, -1, 1)),
}
"""For each imbalance: the first side's lead in minor pieces, rooks and queens."""


def estimate_values(positions: Positions, trees: dict[str, Tree]) -> PieceValues:
    def within(label: str, column: NDArray[np.int32], span: tuple[int, int]) -> Stratum:
        return _stratum(label, positions, (column >= span[0]) & (column <= span[1]), span)

    phases = enumerate(phase.capitalize() for phase in PHASES)
    return PieceValues(
        overall=_stratum(gettext_noop("All games"), positions, positions.plies > 0),
        club=within(gettext_noop("Under 2000"), positions.rating, CLUB),
        strata={
            "rating": [within(label, positions.rating, span) for label, span in RATINGS.items()],
            "phase": [_stratum(label, positions, positions.phase == number) for number, label in phases],
            "piece_count": [within(label, positions.men, span) for label, span in MEN.items()],
        },
        imbalances=[_bishop_pair(positions), *(_swap(positions, key) for key in SWAPS)],
        trees=trees,
        trades=_trades(positions),
    )


def _trades(positions: Positions) -> tuple[Trades, ...]:
    bands = (
        Trades(
            label, span, outcomes_in(positions, (positions.rating >= span[0]) & (positions.rating <= span[1]))
        )
        for label, span in (*RATINGS.items(), (gettext_noop("Under 2000"), CLUB))
    )
    return tuple(band for band in bands if 2 * len(band.outcomes) > len(BALANCES))


def _games(positions: Positions, rows: Rows) -> int:
    return len(np.unique(positions.game[rows]))


def _stratum(label: str, positions: Positions, rows: Rows, span: tuple[int, int] | None = None) -> Stratum:
    seen = [_games(positions, rows & (lead != 0)) >= FEWEST_GAMES for lead in positions.lead.T]
    fit = fit_results(positions, rows, positions.lead) if seen[0] else None
    if fit is None or fit.elo[1] <= 0:
        return Stratum(label, _games(positions, rows), None, dict.fromkeys(NAMES), span)
    values = [_in_pawns(fit, piece) if seen[piece] else None for piece in range(1, 5)]
    named = dict(zip(NAMES, [Estimate(1, 1, 1), *values], strict=True))
    return Stratum(label, fit.games, round(float(fit.elo[1]), 1), named, span)


def _in_pawns(fit: Fit, column: int) -> Estimate | None:
    """Column 0 holds the pawns."""
    if fit.elo[1] <= 0:
        return None
    ratios = fit.resampled[:, 1 + column] / np.maximum(fit.resampled[:, 1], 1e-9)
    low, high = np.percentile(ratios.clip(-WIDEST, WIDEST), [2.5, 97.5])
    return Estimate(*(round(float(each), 2) for each in (fit.elo[1 + column] / fit.elo[1], low, high)))


def _pieces_lead(positions: Positions) -> NDArray[np.int32]:
    _, knights, bishops, rooks, queens = positions.lead.T
    return np.column_stack([knights + bishops, rooks, queens])


def _bishop_pair(positions: Positions) -> Imbalance:
    """Two bishops against a bishop and a knight, or two knights."""
    level = ~_pieces_lead(positions).any(1)
    return _imbalance(
        positions, "bishop_pair", gettext_noop("The bishop pair"), positions.pair_lead * level, KAUFMAN_PAIR
    )


def _swap(positions: Positions, key: str) -> Imbalance:
    label, swap = SWAPS[key]
    lead = _pieces_lead(positions)
    side = (lead == swap).all(1).astype(np.int32) - (-lead == swap).all(1)
    return _imbalance(positions, key, label, side, float(np.dot([KAUFMAN[name] for name in NAMES[2:]], swap)))


def _imbalance(
    positions: Positions, key: str, label: str, side: NDArray[np.int32], textbook: float
) -> Imbalance:
    """Fitted where the pieces differ in just this way or are level, so no other lead bends the estimate."""
    games = _games(positions, side != 0)
    if games < FEWEST_GAMES:
        return Imbalance(key, label, games, None, textbook)
    rows = (side != 0) | ~_pieces_lead(positions).any(1)
    fit = fit_results(positions, rows, np.column_stack([positions.lead[:, 0], side]))
    return Imbalance(key, label, games, _in_pawns(fit, 1), textbook)
