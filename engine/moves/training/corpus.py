"""Every decision of the training games in one file on disk, and who is held out."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from engine.moves.bitboards import Ints
from engine.moves.decisions import DECISION, Decisions, identity

BLOCK = 200_000
"""Rows held in memory at a time."""
GAMES_PER_SAVE = 2000
REGULAR = range(1500, 40_000)
"""Decisions that are enough to test a style on, and not so many that training cannot spare them."""


class TooFewGames(ValueError):
    """The message is one line that says what is missing."""


class Split(IntEnum):
    TRAIN = 0
    VALIDATION = 1
    TEST = 2


def gather(folder: Path, sources: Sequence[Path], read: Callable[[Path], Iterable[Decisions]]) -> None:
    """Append each source's games, going on from where an interrupted run had saved."""
    ledger = folder / "corpus.json"
    state: dict[str, Any] = (
        json.loads(ledger.read_text()) if ledger.exists() else {"rows": 0, "games": {}, "done": []}
    )
    with (folder / "corpus.bin").open("ab") as file:
        file.truncate(state["rows"] * DECISION.itemsize)
        for source in sources:
            key = f"{source.name}:{source.stat().st_size}"
            games = islice(read(source), state["games"].setdefault(key, 0), None)
            while key not in state["done"]:
                batch = list(islice(games, GAMES_PER_SAVE))
                file.writelines(rows.tobytes() for rows in batch)
                file.flush()
                state["rows"] += sum(map(len, batch))
                state["games"][key] += len(batch)
                state["done"] += [key] * (len(batch) < GAMES_PER_SAVE)
                ledger.with_suffix(".new").write_text(json.dumps(state))
                ledger.with_suffix(".new").replace(ledger)


class Corpus:
    """Memory grows with the number of players, not with the number of games."""

    def __init__(self, folder: Path, held_out: Iterable[str] = ()) -> None:
        if not (folder / "corpus.bin").stat().st_size:
            raise TooFewGames("The files hold no game between two rated people.")
        self.rows: Decisions = np.memmap(folder / "corpus.bin", DECISION, "r")
        counts: Counter[int] = Counter()
        for block in self.blocks():
            players, decisions = np.unique(block["player"], return_counts=True)
            counts.update(dict(zip(players.tolist(), decisions.tolist(), strict=True)))
        self.players = np.array(sorted(counts), np.uint64)
        self.decisions = np.array([counts[player] for player in sorted(counts)])
        self.splits = _splits(self.players, self.decisions)
        self.splits[np.isin(self.players, np.array([identity(name) for name in held_out], np.uint64))] = (
            Split.TEST
        )

    def blocks(self) -> Iterator[Decisions]:
        return (self.rows[start : start + BLOCK] for start in range(0, len(self.rows), BLOCK))

    def index(self, rows: Decisions) -> Ints:
        """Each row's place in `players`, `decisions` and `splits`."""
        return np.searchsorted(self.players, rows["player"])


def _splits(players: Ints, decisions: Ints) -> Ints:
    """Each decision's split, by a hash of the name, so that all of a player's fall on one side."""
    lot = players % 100
    regular = (decisions >= REGULAR.start) & (decisions < REGULAR.stop)
    test, validation = np.where(regular, 30, 8), np.where(regular, 42, 11)
    splits = np.select([lot < test, lot < validation], [Split.TEST, Split.VALIDATION], Split.TRAIN)
    return np.where(decisions >= REGULAR.stop, Split.TRAIN, splits)
