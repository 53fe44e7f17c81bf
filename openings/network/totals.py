"""Folding a stream of games into totals, whose size depends on the players and not on the games."""

import math
from array import array
from collections import defaultdict
from collections.abc import Hashable

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from games.owner import is_anonymous, name_key
from games.record import GameRecord
from openings.game_opening import GameOpening, game_openings
from openings.naming import Opening
from openings.network.bands import RATING_BANDS, RATING_EDGES, STAGE_EDGES, STAGES
from openings.network.null_model import Floats, Integers

BATCH = 1_000_000
MOST_OPENINGS = 4096
"""A bound on the number of openings, above what the catalogue has."""
MOST_RESULTS = 20
"""The most games of one player that count toward an opening's results, so that no specialist stands for
all."""
KNOWN_AFTER = 30
"""Games after which a player's first game in an opening is likely to be one of their first."""

_FIELDS = 7
_UNRATED = len(RATING_BANDS)


class OpeningTotals:
    """Call `fold` after the last game. Totals of a mean are (count, sum, sum of squares)."""

    def __init__(self, batch: int = BATCH) -> None:
        self.games = 0
        self.players: dict[Hashable, int] = {}
        self.openings: list[Opening] = []
        self.played: sparse.csr_array[np.float64, tuple[int, int]] = sparse.csr_array((0, MOST_OPENINGS))
        """Games by player and opening."""
        self.ratings = np.zeros((0, 3))
        self.surplus = np.zeros((MOST_OPENINGS, _UNRATED + 1, 3))
        self.sharp = np.zeros((MOST_OPENINGS, _UNRATED + 1, 3))
        self.learning = np.zeros((len(STAGES), 3))
        self.votes: dict[tuple[int, int], NDArray[np.float32]] = defaultdict(
            lambda: np.zeros(MOST_OPENINGS, np.float32)
        )
        """By rating band and month. A player has one vote a month in each batch, split over their games."""
        self._columns: dict[str, int] = {}
        self._rows = array("d")
        self._batch = batch

    def add_game(self, record: GameRecord) -> None:
        played_games = game_openings(record)
        self.games += bool(played_games)
        for played_game in played_games:
            key = name_key(record.white if played_game.white else record.black)
            if not is_anonymous(key):
                self.add(f"{record.site} {key}", played_game)

    def add(self, player: Hashable, played_game: GameOpening) -> None:
        if played_game.opening.name not in self._columns:
            self._columns[played_game.opening.name] = len(self.openings)
            self.openings.append(played_game.opening)
        started = played_game.started
        self._rows.extend(
            (
                self.players.setdefault(player, len(self.players)),
                self._columns[played_game.opening.name],
                played_game.rating or math.nan,
                math.nan if played_game.expected is None else played_game.surplus,
                played_game.sharp,
                started.timestamp() if started else -math.inf,
                12 * started.year + started.month - 1 if started else -1,
            )
        )
        if len(self._rows) >= _FIELDS * self._batch:
            self.fold()

    def fold(self) -> None:
        if not self._rows:
            return
        rows = np.array(self._rows).reshape(-1, _FIELDS)
        self._rows = array("d")
        rows = rows[np.argsort(rows[:, 5], kind="stable")]
        player, opening, month = (rows[:, at].astype(np.int64) for at in (0, 1, 6))
        rating, surplus, sharp = rows[:, 2], rows[:, 3], rows[:, 4]
        band = np.searchsorted(RATING_EDGES, rating, side="right") + np.isnan(rating)

        newcomers = len(self.players) - len(self.ratings)
        self.played = sparse.vstack([self.played, sparse.csr_array((newcomers, MOST_OPENINGS))], format="csr")
        self.ratings = np.pad(self.ratings, ((0, newcomers), (0, 0)))
        in_opening = np.asarray(self.played[player, opening]) + _earlier(player * MOST_OPENINGS + opening)
        in_all = self.played.sum(axis=1)[player] + _earlier(player)
        early = in_opening < MOST_RESULTS
        _accumulate(self.ratings, (player,), rating, np.ones_like(early))
        _accumulate(self.surplus, (opening, band), surplus, early)
        _accumulate(self.sharp, (opening, band), sharp, early)
        stage = np.searchsorted(STAGE_EDGES, in_opening, side="right")
        _accumulate(self.learning, (stage,), surplus, (in_all >= KNOWN_AFTER) & (month >= 0))
        self._vote(player, opening, band, month)
        batch = sparse.coo_array((np.ones(len(rows)), (player, opening)), shape=self.played.shape)
        self.played = self.played + batch.tocsr()

    def _vote(self, player: Integers, opening: Integers, band: Integers, month: Integers) -> None:
        _, voter, games = np.unique(
            month * len(self.players) + player, return_inverse=True, return_counts=True
        )
        cell = np.where((month >= 0) & (band < _UNRATED), month * _UNRATED + band, -1)
        for one in np.unique(cell[cell >= 0]).tolist():
            rows = cell == one
            self.votes[one % _UNRATED, one // _UNRATED] += np.bincount(
                opening[rows], 1 / games[voter[rows]], MOST_OPENINGS
            )


def _earlier(keys: Integers) -> Integers:
    """For each row, how many rows before it have its key."""
    order = np.argsort(keys, kind="stable")
    counts = np.empty_like(keys)
    counts[order] = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return counts


def _accumulate(totals: Floats, cells: tuple[Integers, ...], values: Floats, kept: NDArray[np.bool_]) -> None:
    kept = kept & ~np.isnan(values)
    np.add.at(totals, tuple(cell[kept] for cell in cells), values[kept, None] ** np.arange(3))
