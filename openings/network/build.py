"""From tallied games to a network."""

import datetime as dt
from bisect import bisect_right
from collections import defaultdict

import numpy as np
from scipy import sparse

from openings.estimates import Mean
from openings.network.bands import COHORTS, RATING_BANDS, RATING_EDGES
from openings.network.complexity import frequencies, nhefc
from openings.network.layout import lay_out
from openings.network.null_model import Floats, Integers
from openings.network.ranks import correlations, percentiles
from openings.network.similarity import binary, pairs_of
from openings.network.totals import OpeningTotals
from openings.network.values import Band, InBand, Network, Node, TimeSpan, Unbuildable
from translations import _

MAPPED = 400
LEAST_IN_BAND = 100
LEAST_OF_AN_OPENING = 5
"""Players in a band, and of an opening in it, under which no complexity is given."""
SOURCE_SIZES = (200, 2000, 5000, 10_000)
"""Numbers of players. Past each, an opening needs one more player to be kept."""
LEAST_IN_PERIOD = 100
MOST_PERIODS = 36


def build(totals: OpeningTotals, source: str) -> Network:
    totals.fold()
    if not totals.players:
        raise Unbuildable(
            _("No game can be used: each must be finished, from the usual start, with a named player.")
        )
    order = _kept_openings(totals)
    openings = [totals.openings[at] for at in order]
    white = np.array([opening.white for opening in openings])
    games = totals.played[:, order]
    ratings = totals.ratings[:, 1] / np.where(totals.ratings[:, 0], totals.ratings[:, 0], np.nan)
    present = np.flatnonzero(np.diff(games.indptr))
    games, ratings = games[present], ratings[present]
    by_player: Floats = games.sum(axis=1)
    by_opening, popularity = np.bincount(games.indices, games.data), np.bincount(games.indices)

    pairs = pairs_of(games).significant()
    columns = pairs.first.tolist(), pairs.second.tolist(), pairs.z.round(3).tolist(), pairs.shared.tolist()
    edges = tuple(sorted(zip(*columns, strict=True)))
    found = nhefc(frequencies(games))
    ranks = percentiles(found.openings)
    places = lay_out(min(MAPPED, len(openings)), edges).round(4)

    members = _band_members(ratings)
    surplus, sharp = totals.surplus[order], totals.sharp[order]
    periods, shares = zip(
        *(_popularity(totals, band, order, white) for band in range(len(members))), strict=True
    )
    in_bands = [_in_band(games[rows], surplus[:, band], shares[band]) for band, rows in enumerate(members)]
    sharpness = _sharpness(sharp)
    nodes = tuple(
        Node(
            opening=opening,
            players=int(popularity[at]),
            games=int(by_opening[at]),
            complexity=float(found.openings[at]),
            percentile=round(float(ranks[at]), 4),
            sharpness=sharpness[at],
            bands=tuple(band[at] for band in in_bands),
            place=(float(places[at, 0]), float(places[at, 1])) if at < len(places) else None,
        )
        for at, opening in enumerate(openings)
    )
    bands = tuple(
        Band(
            players=len(rows),
            regulars=int((by_player[rows] >= COHORTS[-1]).sum()),
            sharp=_mean(sharp[:, band].sum(axis=0)),
            surplus=(
                _mean(surplus[~white, band].sum(axis=0)).value,
                _mean(surplus[white, band].sum(axis=0)).value,
            ),
            periods=periods[band],
        )
        for band, rows in enumerate(members)
    )
    return Network(
        source=source,
        built=dt.date.today(),
        games=totals.games,
        players=len(present),
        components=pairs.components(len(nodes)),
        iterations=found.iterations,
        nodes=nodes,
        edges=edges,
        bands=bands,
        learning=tuple(map(_mean, totals.learning)),
        correlations=correlations(found.fitness, ratings, by_player),
        binary_correlations=correlations(nhefc(binary(games)).fitness, ratings, by_player),
    )


def _kept_openings(totals: OpeningTotals) -> Integers:
    """The openings to keep, most played first.

    One with a single player would round all others' complexity to 0.
    """
    players = np.bincount(totals.played.indices)
    least = min(1 + bisect_right(SOURCE_SIZES, len(totals.players)), players.max())
    kept = np.flatnonzero(players >= least)
    return np.array(sorted(kept, key=lambda at: (-players[at], totals.openings[at].name)), np.int64)


def _mean(totals: Floats) -> Mean:
    return Mean.of_sums(*totals.tolist())


def _band_members(ratings: Floats) -> list[Integers]:
    band = np.where(np.isnan(ratings), -1, np.searchsorted(RATING_EDGES, ratings, side="right"))
    return [np.flatnonzero(band == at) for at in range(len(RATING_BANDS))]


def _in_band(games: sparse.csr_array, surplus: Floats, shares: Floats) -> list[InBand]:
    """Complexity worked out afresh from one band's players."""
    players = np.bincount(games.indices, minlength=games.shape[1])
    ranks: dict[int, float] = {}
    if games.shape[0] >= LEAST_IN_BAND:
        present = np.flatnonzero(players)
        known = players[present] >= LEAST_OF_AN_OPENING
        found = nhefc(frequencies(games[:, present])).openings[known]
        ranks = dict(zip(present[known].tolist(), percentiles(found).round(3).tolist(), strict=True))
    return [
        InBand(int(count), ranks.get(at), _mean(surplus[at]), tuple(shares[:, at].round(4).tolist()))
        for at, count in enumerate(players)
    ]


def _sharpness(totals: Floats) -> list[Mean]:
    """Beginners' games are sharper whatever they open with, so each game is set against its own band."""
    count, sharp = totals[..., 0], totals[..., 1]
    usual = sharp.sum(axis=0) / np.maximum(1, count.sum(axis=0))
    excess, squares = sharp - count * usual, sharp * (1 - 2 * usual) + count * usual**2
    return [_mean(row) for row in np.stack([count, excess, squares], axis=-1).sum(axis=1)]


def _popularity(
    totals: OpeningTotals, band: int, order: Integers, white: Floats
) -> tuple[tuple[TimeSpan, ...], Floats]:
    """Popularity over time in one band.

    Across bands, early years of masters would show club openings sweeping in.
    """
    months = sorted(month for rated, month in totals.votes if rated == band)
    monthly = bool(months) and months[-1] - months[0] < MOST_PERIODS
    votes: dict[str, Floats] = defaultdict(lambda: np.zeros(len(order)))
    for month in months:
        votes[f"{month // 12}-{month % 12 + 1:02}" if monthly else str(month // 12)] += totals.votes[
            band, month
        ][order]
    kept = [label for label, cast in votes.items() if round(cast.sum()) >= LEAST_IN_PERIOD][-MOST_PERIODS:]
    table = np.array([votes[label] for label in kept]).reshape(len(kept), len(order))
    of_colour = np.where(white, (table @ white)[:, None], (table @ (1 - white))[:, None])
    periods = tuple(TimeSpan(label, round(votes[label].sum())) for label in kept)
    return periods, table / np.maximum(of_colour, 1e-9)
