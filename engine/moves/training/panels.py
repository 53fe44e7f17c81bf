"""Samples of whole games from the corpus, small enough to put through Stockfish."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engine.moves.bitboards import Flags, Ints
from engine.moves.decisions import OPENING_PLIES, Decisions, scorable, unhurried
from engine.moves.model import Scorer
from engine.moves.training.corpus import Corpus, Split


@dataclass(frozen=True)
class Panel:
    split: Split
    each: int
    """Decisions from one player at most, give or take a game."""
    total: int
    least: int = 1
    """Players with fewer decisions are left out."""
    with_opening: bool = False

    def draw(self, corpus: Corpus) -> Decisions:
        """Sorted by player, game and ply. Hashes choose the players and the games, so it never varies."""
        counts = np.zeros(len(corpus.players), np.int64)
        for block in corpus.blocks():
            counts += np.bincount(corpus.index(block)[scorable(block)], minlength=len(counts))
        wanted = (corpus.splits == self.split) & (counts >= self.least)
        wanted &= np.cumsum(np.minimum(counts, self.each) * wanted) <= self.total
        parts = []
        for block in corpus.blocks():
            player = corpus.index(block)
            lucky = block["game"] / 2.0**64 * counts[player] < self.each
            parts.append(block[wanted[player] & lucky & self._counts(block)])
        rows = np.concatenate(parts)
        # Collections overlap, and one game on both sides of a comparison would give its player away.
        _, first = np.unique(rows[["player", "game", "ply"]], return_index=True)
        drawn: Decisions = rows[first]
        return drawn

    def _counts(self, rows: Decisions) -> Flags:
        return unhurried(rows) & (self.with_opening | (rows["ply"] > OPENING_PLIES))


def by_player(rows: Decisions) -> Iterator[Ints]:
    """The numbers of each player's rows in a drawn panel."""
    if len(rows):
        yield from np.split(np.arange(len(rows)), np.flatnonzero(np.diff(rows["player"])) + 1)


def remembering(scorer: Scorer, folder: Path) -> Scorer:
    """Keeps each batch's scores on disk, so that a stopped run does not search again."""
    folder.mkdir(exist_ok=True)

    def scores(rows: Decisions, candidates: Ints) -> Ints:
        path = folder / f"{hashlib.sha256(rows.tobytes() + candidates.tobytes()).hexdigest()[:32]}.npy"
        if not path.exists():
            with path.with_suffix(".new").open("wb") as file:
                np.save(file, scorer(rows, candidates))
            path.with_suffix(".new").replace(path)
        found: Ints = np.load(path)
        return found

    return scores
