"""The table of club games. It holds totals only, and no player's name."""

import gzip
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

import msgspec

from openings.network.bands import RATING_BANDS, band_of

ENOUGH = 40
"""Games in a position from which one rating band speaks for itself. With fewer, its neighbours join in."""
LEAST_FOR_A_SCORE = 15
PRIOR_GAMES = 60
"""Games at the position's own score that are added to a move's, so that a lucky few do not lift it."""


class StoredMove(msgspec.Struct, array_like=True, frozen=True):
    move: str
    centipawns: int | None
    """White's centipawns after the move."""
    games: tuple[int, ...]
    """Its games, by the rating band of the player who made it."""
    half_points: tuple[int, ...]


class Winners(msgspec.Struct, array_like=True, frozen=True):
    """What those who won with one colour went on to play."""

    games: int = 0
    moves: tuple[str, ...] = ()
    """The winners' moves, as in Nd2 and O-O, in the order in which they usually came."""


class Entry(msgspec.Struct, array_like=True, frozen=True):
    games: tuple[int, ...]
    """The position's games, by the rating band of the player to move, moves too rare for `moves` included."""
    moves: tuple[StoredMove, ...]
    winners: tuple[Winners, Winners]
    """How the winners went on: Black's, then White's."""


@dataclass(frozen=True)
class ClubMove:
    move: str
    centipawns: int | None
    """White's centipawns after the move."""
    games: int
    share: float
    """Its share of the moves played in the position."""
    score: float | None
    """The score of the players who made it. None where the games are too few."""
    edge: float
    """Its score less that of all moves in the position, shrunk toward 0."""


class ClubTable:
    """A page looks at a few of its thousands of positions, so only those are decoded."""

    def __init__(self, encoded: bytes) -> None:
        self._entries = msgspec.json.decode(encoded, type=dict[str, msgspec.Raw])
        self._moves_in_band = lru_cache(maxsize=2048)(self._decoded_moves)

    @classmethod
    def of(cls, entries: Mapping[str, Entry]) -> "ClubTable":
        return cls(msgspec.json.encode(entries))

    def __len__(self) -> int:
        return len(self._entries)

    def packed(self) -> bytes:
        return gzip.compress(msgspec.json.encode(self._entries), mtime=0)

    def moves(self, position: str, rating: int | None) -> list[ClubMove]:
        """The moves of players of about this rating, the most played first."""
        return list(self._moves_in_band(position, band_of(rating) if rating else None))

    def _decoded_moves(self, position: str, own_band: int | None) -> list[ClubMove]:
        if not (entry := self._entry(position)) or not entry.moves:
            return []
        bands = _bands_near(entry, own_band)
        counts = [
            (sum(one.games[band] for band in bands), sum(one.half_points[band] for band in bands) / 2)
            for one in entry.moves
        ]
        total = sum(entry.games[band] for band in bands)
        usual = sum(points for _, points in counts) / max(1, sum(games for games, _ in counts))
        moves = [
            ClubMove(
                move=one.move,
                centipawns=one.centipawns,
                games=games,
                share=games / total,
                score=points / games if games >= LEAST_FOR_A_SCORE else None,
                edge=(points - usual * games) / (games + PRIOR_GAMES),
            )
            for one, (games, points) in zip(entry.moves, counts, strict=True)
        ]
        return sorted(moves, key=lambda one: -one.games)

    def winners(self, position: str, white: bool) -> Winners:
        entry = self._entry(position)
        return entry.winners[white] if entry else Winners()

    def _entry(self, position: str) -> Entry | None:
        raw = self._entries.get(position)
        return msgspec.json.decode(raw, type=Entry) if raw else None


def _bands_near(entry: Entry, own_band: int | None) -> list[int]:
    bands = list(range(len(RATING_BANDS)))
    if own_band is None:
        return bands
    for distance in bands:
        near = [band for band in bands if abs(band - own_band) <= distance]
        if sum(entry.games[band] for band in near) >= ENOUGH:
            return near
    return bands


@cache
def club_table() -> ClubTable:
    return ClubTable(gzip.decompress(files("openings.club").joinpath("shipped.json.gz").read_bytes()))
