"""Spend nodes on the positions that could still change where the game was lost.

Every score is uncertain, the more so the fewer nodes it had. So imagine many plausible versions of the
game's win chances and apply the rule to each. Where they disagree with the present ruling, the positions
that the two rulings rest on deserve a deeper look. Repeat until they agree or the budget is spent.
"""

import random
from collections import Counter
from collections.abc import Sequence
from functools import cache

from engine.chances import LEVEL, PLAYABLE, win_chance
from engine.review.decisive import Ruling, decisive_move, last_at_least
from engine.review.timeline import Timeline

LADDER = (10_000, 45_000, 180_000, 500_000)
"""The depths of look, in nodes, that a position climbs one at a time."""
VERSIONS = 48
WORTH_A_LOOK = 0.012
"""The least doubt that 100,000 nodes must be expected to remove."""
CLEAR = 300
"""Centipawns. Errors grow with the advantage up to here; beyond it they only say how won a position is."""
TACTIC = 200
"""Centipawns. A swing this large to the next position means that a tactic is on the board."""
PERSISTENCE = 0.6
"""How much of one position's error the next shares: what the engine misses, it misses for a while."""


def narrow_down(timeline: Timeline, budget: int) -> None:
    """Deepen the positions that matter, with at most about `budget` nodes."""
    limit = timeline.engine.nodes + budget
    noise = [_noise(position) for position in range(timeline.last + 1)]
    imagined: dict[tuple[int, float, int], list[float]] = {}
    while timeline.engine.nodes < limit:
        scores = timeline.scores()
        columns = []
        for position, score in enumerate(scores):
            spread = _spread(timeline.weight(position)) * _unrest(scores, position)
            key = position, round(score / 8), round(spread / 4)
            if key not in imagined:
                imagined[key] = [win_chance(score + spread * error) for error in noise[position]]
            columns.append(imagined[key])
        doubts = _doubts([win_chance(score) for score in scores], columns, timeline.moves_first)
        gains = {position: _gain(timeline, position, doubt) for position, doubt in doubts.items()}
        ranked = sorted((p for p in gains if gains[p] >= WORTH_A_LOOK), key=gains.__getitem__, reverse=True)
        if not ranked:
            return
        batch = [p for p in ranked[:3] if gains[p] >= gains[ranked[0]] / 2]
        for position in sorted(batch, reverse=True):
            if timeline.engine.nodes < limit:
                timeline.look(position, _next_rung(timeline.weight(position)))


def _doubts(chances: list[float], columns: list[list[float]], moves_first: bool) -> dict[int, float]:
    """For each position, the share of imagined games whose different ruling rests on it."""
    ruling = decisive_move(chances, moves_first)
    grounds = _grounds(chances, ruling)
    votes: Counter[int] = Counter()
    for version in zip(*columns, strict=True):
        other = decisive_move(version, moves_first)
        if other != ruling:
            votes.update(grounds | _grounds(version, other))
    return {position: count / VERSIONS for position, count in votes.items()}


def _grounds(chances: Sequence[float], ruling: Ruling) -> set[int]:
    """The positions that a ruling rests on."""
    playable = last_at_least(chances, PLAYABLE) or 0
    grounds = {playable}
    if ruling.ply is not None:
        grounds |= {ruling.ply - 1, ruling.ply}
        if ruling.ply <= playable:
            grounds.add(last_at_least(chances, LEVEL) or 0)
    return grounds


def _gain(timeline: Timeline, position: int, doubt: float) -> float:
    """The doubt that the next look at a position should remove, per 100,000 nodes."""
    weight = timeline.weight(position)
    if weight >= LADDER[-1]:
        return 0.0
    rung = _next_rung(weight)
    return doubt * (1 - (_spread(rung) / _spread(weight)) ** 2) * 100_000 / rung


def _next_rung(nodes: int) -> int:
    return next(rung for rung in LADDER if rung > nodes)


def _spread(nodes: int) -> float:
    """The typical error, in centipawns, of a search of a level position."""
    return float(60 * (nodes / 2000) ** -0.22)


def _unrest(scores: Sequence[float], position: int) -> float:
    """How many times the typical error to expect: more with a large advantage, and next to a tactic."""
    score = scores[position]
    swing = max(abs(score - other) for other in scores[max(0, position - 1) : position + 2])
    return (1 + min(abs(score), CLEAR) / 250) * (0.8 + min(swing, TACTIC) / 300)


@cache
def _noise(position: int) -> tuple[float, ...]:
    """One error for each imagined game, seeded so that a review can be repeated. A few are gross."""
    own = random.Random(position)
    shared = random.Random(-1 - position // 8 + 10**6)
    return tuple(
        PERSISTENCE * shared.gauss()
        + (1 - PERSISTENCE**2) ** 0.5 * own.gauss() * (3 if own.random() < 0.1 else 1)
        for _ in range(VERSIONS)
    )
