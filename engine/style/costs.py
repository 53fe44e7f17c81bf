"""Whether a trait costs its player points.

Where players go either way, the moves of the trait's kind are set against the others by the win chance that
each lost. Each weighs as much as it surprised the move model, which makes the two sets of positions alike.
The difference, times how many more such moves the player makes than their peers would, is the cost.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from engine.style.traits import Count

IN_DOUBT = (12, 94)
"""Win chances between which a move can still cost something."""
FEWEST_GAMES, FEWEST_CHOICES = 20, 15
LEAST_COST = 0.25
"""Points in 100 games."""
RESAMPLES, COSTLIEST, NOTABLE_LOSS = 1000, 3, 10

HABITS = {
    "piece_trades": "bad_trade",
    "queen_trades": "bad_trade",
    "bishop_for_knight": "bad_trade",
    "sacrifices": "bad_trade",
    "pawn_trades": "pawn_structure",
    "central_pawns": "pawn_structure",
    "edge_pawns": "pawn_structure",
    "pawn_storms": "king_safety",
    "castling": "king_safety",
    "checks": "missed_tactic",
    "threats": "missed_tactic",
    "retreats": "piece_activity",
    "queen_moves": "piece_activity",
    "rook_moves": "piece_activity",
    "active_king": "endgame_technique",
}
"""For each trait, the habit whose drills come nearest to it."""


@dataclass(frozen=True)
class ReviewedGame:
    count: Count
    chances: Sequence[float | None]
    """The player's win chances, at the start and after each ply."""


@dataclass(frozen=True)
class Cost:
    """Points in 100 games, by the engine's win chances, with a 95% interval. A gain is negative."""

    points: float
    low: float
    high: float
    costliest: tuple[tuple[int, int, float], ...]
    """The game, ply and lost win chance of the worst moves in which the player went their own way."""

    @property
    def verdict(self) -> str:
        """costs, pays or taste."""
        if abs(self.points) < LEAST_COST or self.low <= 0 <= self.high:
            return "taste"
        return "costs" if self.points > 0 else "pays"


def cost_of(games: Mapping[int, ReviewedGame]) -> Cost | None:
    """What a trait costs, or None where the games are too few to tell."""
    moves = np.array([move for at, game in enumerate(games.values()) for move in _moves(at, game)]).reshape(
        -1, 4
    )
    game, _, surprise, loss = moves.T
    if len(games) < FEWEST_GAMES or min((surprise > 0).sum(), (surprise < 0).sum()) < FEWEST_CHOICES:
        return None
    taken, declined = np.maximum(surprise, 0), np.maximum(-surprise, 0)
    columns = (taken, taken * loss, declined, declined * loss)
    sums = np.column_stack([np.bincount(game.astype(int), one, len(games)) for one in columns])
    draws = np.random.default_rng(0).multinomial(len(games), np.full(len(games), 1 / len(games)), RESAMPLES)
    totals = np.vstack([sums.sum(0), draws @ sums]).T + 1e-9
    # A point of win chance a game is a point in 100 games.
    costs = (totals[1] / totals[0] - totals[3] / totals[2]) * (totals[0] - totals[2]) / len(games)
    own_way = moves[(surprise * surprise.sum() > 0) & (loss >= NOTABLE_LOSS)]
    worst, ids = own_way[np.argsort(-own_way[:, 3] * abs(own_way[:, 2]))[:COSTLIEST]], list(games)
    low, high = np.percentile(costs[1:], [2.5, 97.5])
    costliest = tuple((ids[int(at)], int(ply), round(float(lost), 1)) for at, ply, _, lost in worst)
    return Cost(round(float(costs[0]), 2), round(float(low), 2), round(float(high), 2), costliest)


def _moves(at: int, game: ReviewedGame) -> list[tuple[int, int, float, float]]:
    """The game's place, the ply, the surprise and the win chance lost."""
    found = []
    for ply, surprise in game.count.choices:
        before, after = game.chances[ply - 1 : ply + 1] if ply < len(game.chances) else (None, None)
        if before is not None and after is not None and IN_DOUBT[0] <= before <= IN_DOUBT[1]:
            found.append((at, ply, surprise, max(0, before - after)))
    return found
