"""Naming openings by the positions that a game passes through. The names are Lichess's, from ocn-chess."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import takewhile

from openings.position_keys import positions_after

_AGAINST = "Against the "
_BLACKS_OWN = ("Defense", "Countergambit")


@dataclass(frozen=True)
class Opening:
    """A variation that one side chooses: the Sicilian and the Najdorf are Black's, the Alapin is White's."""

    name: str
    eco: str
    white: bool
    moves: tuple[str, ...]
    """The shortest line to it, in UCI."""

    @property
    def family(self) -> str:
        return self.name.partition(":")[0]

    @property
    def is_a_choice(self) -> bool:
        """Whether it was chosen. It was not where Black answered with nothing that has a name of its own."""
        return not self.name.startswith(_AGAINST)

    def shared_plies(self, other: "Opening") -> int:
        pairs = zip(self.moves, other.moves, strict=False)
        return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


@dataclass(frozen=True)
class Named:
    name: str
    """The full name, with any sub-variation."""
    eco: str
    opening: Opening


def name_of(positions: Sequence[str]) -> Named | None:
    """The last named position of a game."""
    return next(_named_backwards(positions), None)


def opening_of(positions: Sequence[str], *, white: bool) -> Opening | None:
    """The last opening on the way that this side chose."""
    last = None
    for named in _named_backwards(positions):
        if named.opening.white == white:
            return named.opening
        last = last or named.opening
    return last and Opening(_AGAINST + last.family, last.eco, white, _first_line(last))


def openings_on_the_way(positions: Sequence[str], *, white: bool) -> set[str]:
    """Whoever reaches the Najdorf also knows the Sicilian."""
    return {named.opening.name for named in _named_backwards(positions) if named.opening.white == white}


def _first_line(opening: Opening) -> tuple[str, ...]:
    return _openings().get(opening.family, opening).moves


def _named_backwards(positions: Sequence[str]) -> Iterator[Named]:
    return filter(None, map(catalogue().get, reversed(positions)))


@cache
def catalogue() -> dict[str, Named]:
    named = {}
    for name, eco, moves in _lines():
        named[positions_after(moves)[-1]] = Named(name, eco, _openings()[_variation(name)])
    return named


@cache
def _openings() -> dict[str, Opening]:
    openings: dict[str, Opening] = {}
    # A variation's own line comes before those of its sub-variations, even if one of them is shorter.
    for name, eco, moves in sorted(_lines(), key=lambda line: ("," in line[0], len(line[2]), line[2])):
        variation = _variation(name)
        white = len(moves) % 2 == 1 and not variation.endswith(_BLACKS_OWN)
        openings.setdefault(variation, Opening(variation, eco, white, moves))
    return openings


def _variation(name: str) -> str:
    return name.partition(",")[0]


@cache
def _lines() -> list[tuple[str, str, tuple[str, ...]]]:
    moves = {row["ocn1"]: row["moves_uci"].split() for row in _table("ocn-1.csv", ",")}
    lines = {
        (row["lichess_name"], row["lichess_eco"], tuple(moves[row["ocn1"]][: int(row["matched_plies"])]))
        for row in _table("ocn-1.lichess-xref.tsv", "\t")
        if row["lichess_name"]
    }
    return sorted(lines)


def _table(name: str, delimiter: str) -> Iterator[dict[str, str]]:
    text = files("ocn").joinpath("data", name).read_text("utf-8")
    return csv.DictReader(text.splitlines(), delimiter=delimiter)
