"""Reading what the jobs have stored."""

import datetime as dt
import hashlib
from collections.abc import Iterator, Mapping
from functools import lru_cache

import msgspec

from openings.diagnosis import Diagnosis
from openings.models import NetworkBuild, StoredDiagnosis, StoredRepairs, StoredRepertoire
from openings.network.files import shipped, unpack
from openings.network.values import Network
from openings.repairs.repair import Repair
from openings.repertoire import Repertoire
from openings.tree import Fork, Tree
from schemas.stored import from_json

VERSION, OLDEST_READ = 3, 1
"""The versions of a stored repertoire. An older one is made again when next opened, and stands until then."""


class _LazyTree(Mapping[str, Fork]):
    """A page looks at a few of a tree's thousands of positions, so only those are decoded."""

    def __init__(self, encoded: str) -> None:
        self._forks = msgspec.json.decode(encoded, type=dict[str, msgspec.Raw])

    def __getitem__(self, position: str) -> Fork:
        return from_json(self._forks[position], Fork)

    def __iter__(self) -> Iterator[str]:
        return iter(self._forks)

    def __len__(self) -> int:
        return len(self._forks)


def repertoire_of(player_id: int) -> Repertoire | None:
    encoded = _column(player_id, "encoded")
    return from_json(encoded, Repertoire) if encoded else None


def tree_of(player_id: int, white: bool) -> Tree:
    return _LazyTree(_column(player_id, "white_tree" if white else "black_tree") or "{}")


def diagnoses_of(player_id: int) -> dict[str, Diagnosis | None]:
    """The player's diagnoses, by the key of the leak."""
    rows = StoredDiagnosis.objects.filter(player_id=player_id).values_list("leak", "encoded")
    return {leak: None if encoded == "null" else from_json(encoded, Diagnosis) for leak, encoded in rows}


def is_outdated(player_id: int) -> bool:
    return StoredRepertoire.objects.filter(player_id=player_id, version__lt=VERSION).exists()


def repairs_of(player_id: int, white: bool) -> list[Repair]:
    """One colour's repairs, the costliest first."""
    rows = StoredRepairs.objects.filter(player_id=player_id, white=white).values_list("encoded", flat=True)
    return from_json(rows.first() or "[]", list[Repair])


def suspects_key(repertoire: Repertoire, white: bool) -> str:
    """Changes whenever the colour's repairs could."""
    facts = [(one.line, one.tried, one.games) for one in repertoire.suspects_as(white)]
    return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()


def unrepaired_colours(player_id: int, repertoire: Repertoire) -> list[bool]:
    """The colours whose suspects have not been examined as they now are."""
    done = dict(StoredRepairs.objects.filter(player_id=player_id).values_list("white", "made_from"))
    colours = [white for white in (True, False) if repertoire.suspects_as(white)]
    return [white for white in colours if done.get(white) != suspects_key(repertoire, white)]


def current_network() -> Network:
    newest = NetworkBuild.objects.filter(state=NetworkBuild.State.DONE).values_list("pk", "created").first()
    return _built(*newest) if newest else shipped()


@lru_cache(maxsize=1)
def _built(pk: int, created: dt.datetime) -> Network:
    """A restored database can give an id to another build, so the time is part of the key."""
    return unpack(bytes(NetworkBuild.objects.get(pk=pk, created=created).packed))


def _column(player_id: int, name: str) -> str | None:
    rows = StoredRepertoire.objects.filter(player_id=player_id, version__gte=OLDEST_READ)
    return rows.values_list(name, flat=True).first()
