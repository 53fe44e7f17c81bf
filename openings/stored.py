"""Reading what the jobs have stored."""

import datetime as dt
from collections.abc import Iterator, Mapping
from functools import lru_cache

import msgspec

from openings.diagnosis import Diagnosis
from openings.models import NetworkBuild, StoredDiagnosis, StoredRepertoire
from openings.network.files import shipped, unpack
from openings.network.values import Network
from openings.repertoire import Repertoire
from openings.tree import Fork, Tree

VERSION = 1
"""Of a stored repertoire. Raise it, and each is made again when it is next opened."""


class _LazyTree(Mapping[str, Fork]):
    """A page looks at a few of a tree's thousands of positions, so only those are decoded."""

    def __init__(self, encoded: str) -> None:
        self._forks = msgspec.json.decode(encoded, type=dict[str, msgspec.Raw])

    def __getitem__(self, position: str) -> Fork:
        return msgspec.json.decode(self._forks[position], type=Fork)

    def __iter__(self) -> Iterator[str]:
        return iter(self._forks)

    def __len__(self) -> int:
        return len(self._forks)


def repertoire_of(player_id: int) -> Repertoire | None:
    encoded = _column(player_id, "encoded")
    return msgspec.json.decode(encoded, type=Repertoire) if encoded else None


def tree_of(player_id: int, white: bool) -> Tree:
    return _LazyTree(_column(player_id, "white_tree" if white else "black_tree") or "{}")


def diagnoses_of(player_id: int) -> dict[str, Diagnosis | None]:
    """By the key of the leak."""
    rows = StoredDiagnosis.objects.filter(player_id=player_id).values_list("leak", "encoded")
    return {leak: msgspec.json.decode(encoded, type=Diagnosis | None) for leak, encoded in rows}


def current_network() -> Network:
    newest = NetworkBuild.objects.filter(state=NetworkBuild.State.DONE).values_list("pk", "created").first()
    return _built(*newest) if newest else shipped()


@lru_cache(maxsize=1)
def _built(pk: int, created: dt.datetime) -> Network:
    """A restored database can give an id to another build, so the time is part of the key."""
    return unpack(bytes(NetworkBuild.objects.get(pk=pk, created=created).packed))


def _column(player_id: int, name: str) -> str | None:
    rows = StoredRepertoire.objects.filter(player_id=player_id, version=VERSION)
    return rows.values_list(name, flat=True).first()
