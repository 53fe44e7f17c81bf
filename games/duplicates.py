"""Telling when a game that arrives is one that is already there."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any, Generic, Protocol, TypeVar

from games.identity import circumstances, same_game
from games.owner import name_key
from games.record import Ending, GameRecord, Site, Speed

Kept = TypeVar("Kept")
_FEW = 4


class _Alike(Generic[Kept]):
    """Games with the same moves. A scholar's mate may be there thousands of times, so many get an index."""

    def __init__(self) -> None:
        self._all: list[tuple[GameRecord, Kept]] = []
        self._indexed = 0
        self._places: dict[tuple[str, int, str], list[int]] = defaultdict(list)

    def add(self, record: GameRecord, kept: Kept) -> None:
        self._all.append((record, kept))

    def candidates(self, record: GameRecord) -> Iterable[tuple[GameRecord, Kept]]:
        """The games that may be copies of the record, oldest first, from the index that rules out most."""
        if len(self._all) <= _FEW:
            return self._all
        self._catch_up()
        choices = []
        for part, text in enumerate(circumstances(record)):
            vaguer = [("is", part, text[:end]) for end in range(len(text))]
            choices.append([("begins", part, text), *vaguer])
        for side, name in enumerate((record.white, record.black)):
            words = [word for word in name_key(name).split() if len(word) > 1]
            choices += [[("word", side, word), ("word", side, word[0])] for word in words]
        fewest = min(([self._places.get(key, []) for key in keys] for keys in choices), key=_total_length)
        return (self._all[place] for place in sorted(chain(*fewest)))

    def _catch_up(self) -> None:
        for place in range(self._indexed, len(self._all)):
            record = self._all[place][0]
            for part, text in enumerate(circumstances(record)):
                self._places["is", part, text].append(place)
                for end in range(len(text) + 1):
                    self._places["begins", part, text[:end]].append(place)
            for side, name in enumerate((record.white, record.black)):
                for word in name_key(name).split():
                    self._places["word", side, word].append(place)
        self._indexed = len(self._all)


class Seen(Generic[Kept]):
    """Games met so far, each with whatever the caller keeps it as."""

    def __init__(self) -> None:
        self._by_id: dict[str, list[tuple[GameRecord, Kept]]] = defaultdict(list)
        self._by_likeness: dict[str, _Alike[Kept]] = defaultdict(_Alike)

    def add(self, record: GameRecord, likeness: str, kept: Kept) -> None:
        self._by_likeness[likeness].add(record, kept)
        if record.site_id:
            self._by_id[record.site_id].append((record, kept))

    def find(self, record: GameRecord, likeness: str) -> Kept | None:
        return next(self.find_all(record, likeness), None)

    def find_all(self, record: GameRecord, likeness: str) -> Iterator[Kept]:
        alike = self._by_likeness.get(likeness)
        for other, kept in chain(
            self._by_id.get(record.site_id, ()), alike.candidates(record) if alike else ()
        ):
            if is_copy(record, other):
                yield kept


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
        # The caller may have filled a bare game in since it was kept, and it then fits fewer others.
        fitting = (
            one for one in alike.find_all(game.record, game.likeness) if is_copy(game.record, one.record)
        )
        first = exact.get(game.fingerprint) or next(fitting, None)
        if first is None:
            keep(game)
        yield game, first


def is_copy(a: GameRecord, b: GameRecord) -> bool:
    return same_game(a, b) or _goes_on(a, b) or _goes_on(b, a)


def merged(first: GameRecord, copy: GameRecord) -> GameRecord:
    """The first copy, with whatever only the second knows."""
    if _goes_on(first, copy):
        return copy
    if (copy.moves, copy.result) != (first.moves, first.result):
        return first
    # A rating and a speed belong to a site's scale, so the copy that names the site has the say.
    sited, other = (
        (copy, first) if first.site is Site.OTHER and copy.site is not Site.OTHER else (first, copy)
    )
    dated = max(first, copy, key=lambda one: len(circumstances(one).moment))
    ending = copy.ending if first.ending == Ending.UNKNOWN else first.ending
    optional = ("clocks", "evals", "site_id", "url", "event", "round", "eco", "opening", "uncounted")
    return replace(
        first,
        **{name: getattr(first, name) or getattr(copy, name) for name in optional},
        site=sited.site,
        speed=other.speed if sited.speed == Speed.UNKNOWN else sited.speed,
        time_control=sited.time_control or other.time_control,
        white_elo=sited.white_elo or other.white_elo,
        black_elo=sited.black_elo or other.black_elo,
        date=dated.date,
        started=dated.started,
        ending=ending,
        flag_or_left=ending == Ending.UNKNOWN and (first.flag_or_left or copy.flag_or_left),
        berserk=first.berserk if any(first.berserk) else copy.berserk,
    )


def _total_length(lists: list[list[int]]) -> int:
    return sum(map(len, lists))


def _goes_on(earlier: GameRecord, later: GameRecord) -> bool:
    """Whether `earlier` is the same online game, saved while it was still being played."""
    return (
        earlier.result == "*"
        and bool(earlier.site_id)
        and (earlier.site, earlier.site_id) == (later.site, later.site_id)
        and later.moves[: len(earlier.moves)] == earlier.moves
    )
