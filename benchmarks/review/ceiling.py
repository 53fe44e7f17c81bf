"""How often our engine at a million nodes a position agrees with the reference: the most to hope for."""

from collections.abc import Sequence

from benchmarks.review.losses import Loss
from engine.chances import LEVEL, PLAYABLE, win_chance
from engine.review.decisive import decisive_move
from engine.review.timeline import Timeline
from engine.uci.stockfish import Stockfish

NODES, SCAN_NODES = 1_000_000, 5_000
NEAR, NOTABLE_DROP = 8, 7
"""Points of win chance."""


def deep_ruling(engine: Stockfish, loss: Loss) -> int | None:
    """The rule reads a game backward, so the search does too, and stops where the rule does.

    A position keeps its scan's score if neither the scan nor the reference puts it near the rule's level or
    beside a drop.
    """
    engine.new_game()
    timeline = Timeline(engine, loss.game, loss.loser, use_hints=False)
    timeline.scan(SCAN_NODES)
    opinions = (timeline.chances(), [win_chance(score) for score in loss.scores])
    for level in (PLAYABLE, LEVEL):
        for position in range(timeline.last, -1, -1):
            ply = position + (timeline.boards[position].turn == loss.loser)
            if any(_matters(chances, position, ply, level) for chances in opinions):
                timeline.look(position, NODES)
                if timeline.own_chance(position) >= level:
                    break
        own = [timeline.own_chance(one) for one in range(timeline.last + 1)]
        ruling = decisive_move(own, timeline.moves_first, timeline.blameless())
        if own[-1] >= PLAYABLE or (ruling.ply or 0) > position:
            break
    return ruling.ply


def _matters(chances: Sequence[float], position: int, ply: int, level: float) -> bool:
    """Whether a position's score matters. `ply` is the loser's move that leads from the position or to it."""
    dropped = 0 < ply < len(chances) and chances[ply - 1] - chances[ply] >= NOTABLE_DROP
    return dropped or chances[position] >= level - NEAR
