"""Piece values as they are stored and shown. Reading them needs no numerical library."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

NAMES = ("pawn", "knight", "bishop", "rook", "queen")
KAUFMAN = dict(zip(NAMES, (1, 3.25, 3.25, 5, 9.75), strict=True))
KAUFMAN_PAIR = 0.5
SHIPPED = Path(__file__).with_name("values.json")


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval. It is in pawns, unless its field says otherwise."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Stratum:
    label: str
    games: int
    pawn_elo: float | None
    """The rating points that one pawn makes up for. None if the games are too few to tell."""
    values: dict[str, Estimate | None]
    """Each piece's value. None for a piece that too few games had more of on one side."""
    span: tuple[int, int] | None = None
    """The ratings or numbers of men that it covers, both ends included."""


@dataclass(frozen=True)
class Imbalance:
    key: str
    label: str
    games: int
    worth: Estimate | None
    """How many pawns better off the side named first is."""
    textbook: float
    """The same by Kaufman's values."""


@dataclass(frozen=True)
class Tree:
    """A tree's feature importances, as a share of the pawn's. They are not values."""

    positions: int
    fit: float
    """R² or accuracy on the positions it was grown on."""
    held_out_fit: float
    """The same for a tree that was grown without the positions it is asked about."""
    importances: dict[str, float]


@dataclass(frozen=True)
class Outcome:
    """How the side with one balance of material fared against an equal opponent."""

    games: int
    score: Estimate
    """The side's share of the points, 0-1."""


@dataclass(frozen=True)
class Trades:
    label: str
    span: tuple[int, int]
    """The ratings that it covers, both ends included."""
    outcomes: dict[str, Outcome]
    """Each balance's outcome, by its key in `engine.pieces.trades`.

    One that too few games had is left out.
    """


@dataclass(frozen=True)
class PieceValues:
    overall: Stratum
    club: Stratum
    """Games rated under 2000."""
    strata: dict[str, list[Stratum]]
    """The values split by rating, phase and piece_count."""
    imbalances: list[Imbalance]
    trees: dict[str, Tree]
    """The trees, by target: engine_score and game_result."""
    trades: tuple[Trades, ...] = ()
    """The outcomes of trades in each rating band that has enough games, and last in all games under 2000."""

    def trades_at(self, rating: int | None) -> Trades | None:
        fitting = (one for one in self.trades if one.span[0] <= (rating or 0) <= one.span[1])
        return next(fitting, self.trades[-1] if self.trades else None)

    def at_rating(self, rating: int | None) -> Stratum:
        bands = (band for band in self.strata["rating"] if band.span and band.pawn_elo)
        return next(
            (band for band in bands if band.span and band.span[0] <= (rating or 0) <= band.span[1]), self.club
        )


@cache
def shipped_values() -> PieceValues:
    return msgspec.json.decode(SHIPPED.read_bytes(), type=PieceValues)
