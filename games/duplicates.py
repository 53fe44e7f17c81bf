"""Telling when a game that arrives is one that is already there."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Generic, Protocol, TypeVar

from games.identity import same_game
from games.record import Ending, GameRecord

Kept = TypeVar("Kept")


class Seen(Generic[Kept]):
    """Games met so far, each with whatever the caller keeps it as."""

    def __init__(self) -> None:
        self._by_clue: dict[str, list[tuple[GameRecord, Kept]]] = defaultdict(list)

    def add(self, record: GameRecord, likeness: str, kept: Kept) -> None:
        for clue in _clues(record, likeness):
            self._by_clue[clue].append((record, kept))

    def find(self, record: GameRecord, likeness: str) -> Kept | None:
        for clue in _clues(record, likeness):
            for other, kept in self._by_clue.get(clue, ()):
                if same_game(record, other) or _goes_on(record, other) or _goes_on(other, record):
                    return kept
        return None


class Keyed(Protocol):
    """A game with its two keys from games.identity."""

    @property
    def record(self) -> GameRecord: ...
    @property
    def fingerprint(self) -> Any: ...
    @property
    def likeness(self) -> Any: ...


Copy = TypeVar("Copy", bound=Keyed)


def with_first_copies(
    arriving: Iterable[Copy], known: Iterable[Copy] = ()
) -> Iterator[tuple[Copy, Copy | None]]:
    """Each game that arrives, with the copy of it that was there first, or None if it is new."""
    exact: dict[str, Copy] = {}
    alike: Seen[Copy] = Seen()

    def keep(game: Copy) -> None:
        exact[game.fingerprint] = game
        alike.add(game.record, game.likeness, game)

    for game in known:
        keep(game)
    for game in arriving:
        first = exact.get(game.fingerprint) or alike.find(game.record, game.likeness)
        if first is None:
            keep(game)
        yield game, first


def merged(first: GameRecord, copy: GameRecord) -> GameRecord:
    """The first copy, with what only the second knows: its clocks, its evals, or how it went on."""
    if _goes_on(first, copy):
        return copy
    if copy.moves != first.moves:
        return first
    return replace(
        first,
        clocks=first.clocks or copy.clocks,
        evals=first.evals or copy.evals,
        # Only the API says that a Chess.com game was casual.
        uncounted=first.uncounted or copy.uncounted,
        ending=copy.ending if first.ending == Ending.UNKNOWN else first.ending,
    )


def _clues(record: GameRecord, likeness: str) -> Iterator[str]:
    yield likeness
    if record.site_id:
        yield record.site_id


def _goes_on(earlier: GameRecord, later: GameRecord) -> bool:
    """Whether `earlier` is the same online game, saved while it was still being played."""
    return (
        earlier.result == "*"
        and bool(earlier.site_id)
        and (earlier.site, earlier.site_id) == (later.site, later.site_id)
        and later.moves[: len(earlier.moves)] == earlier.moves
    )
