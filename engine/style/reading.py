"""What each of a player's games says about their style."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from engine.moves.decisions import OPENING_PLIES, Decisions
from engine.moves.model import BATCH, MoveModel
from engine.style.embedding import Choices, Leaning
from engine.style.traits import Count, count_traits

NEWEST_GAMES = 300
"""How many games are read: enough to show a style, and recent enough that it is still the player's."""


@dataclass(frozen=True)
class Reading:
    leaning: Leaning
    counts: dict[str, Count]
    """Each trait's count. Empty if the game had no unhurried decision."""


def read_styles(model: MoveModel, games: Sequence[Decisions]) -> Iterator[Reading]:
    """One reading for each game, given as the player's own decisions in it. Games share batches."""
    batch: list[Decisions] = []
    for rows in games:
        batch.append(rows[~rows["hurried"]])
        if sum(map(len, batch)) >= BATCH:
            yield from _read(model, batch)
            batch = []
    yield from _read(model, batch)


def _read(model: MoveModel, games: Sequence[Decisions]) -> list[Reading]:
    sizes = [len(rows) for rows in games]
    if not any(sizes):
        return [Reading(Leaning.none(), {}) for _ in games]
    assessment = model.assess(np.concatenate(games))
    choices, spans = Choices.of(assessment), np.split(np.arange(sum(sizes)), np.cumsum(sizes)[:-1])
    later = [span[assessment.rows["ply"][span] > OPENING_PLIES] for span in spans]
    return [
        Reading(Leaning.of(choices[span], model.weights), counts)
        if len(span)
        else Reading(Leaning.none(), {})
        for span, counts in zip(spans, count_traits(assessment, later), strict=True)
    ]
