"""The positions in a reviewed game that could become drills."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from coaching.reviews.tagging import UNTAGGED
from engine.drills.composing import kind_for, set_quiet_problem
from engine.drills.forms import set_as
from engine.drills.problem import Kind, Problem
from engine.habits.tag import Tag
from engine.review.findings import Review, Verdict
from engine.uci.stockfish import Stockfish
from games.notation import board_at
from games.record import GameRecord

FIRST_QUIET_PLY = 14
LEVEL = (40, 65)


@dataclass(frozen=True)
class Position:
    habit: str
    fen: str
    ply: int
    """Plies of the game that come before it."""
    played: str | None = None
    quiet: bool = False

    def set_with(self, engine: Stockfish, kind: Kind | None = None) -> Problem | None:
        """The problem of that kind, by default the habit's own. None if it has no fair answer."""
        if self.quiet:
            return set_quiet_problem(engine, self.fen, kind_for(self.habit))
        return set_as(engine, self.fen, kind or kind_for(self.habit), self.played)


def practice_positions(
    record: GameRecord, as_white: bool, review: Review, deciding: Sequence[Tag]
) -> list[Position]:
    """A game's positions to practise: where the game was lost, then its turning points."""
    mistakes = [(review.decisive, deciding)] if review.decisive else []
    mistakes += [(mistake, mistake.tags) for mistake in review.turning_points]
    found = [Position(tag.habit, one.fen, one.ply - 1, one.played) for one, tags in mistakes for tag in tags]
    if not deciding and review.verdict != Verdict.NOT_LOST:
        untagged = (one for one, tags in mistakes if not tags)
        found[:0] = [Position(UNTAGGED.key, one.fen, one.ply - 1, one.played) for one in untagged]
    if review.verdict == Verdict.ENDING:
        ply = len(record.moves)
        ply -= board_at(record, ply).turn != as_white
        if ply >= 0:
            found[:0] = [Position(tag.habit, board_at(record, ply).fen(), ply) for tag in deciding]
    return found


def quiet_position(record: GameRecord, as_white: bool, review: Review, habit: str) -> Position | None:
    """One of the player's turns around which the game stayed level. The same game gives the same one."""
    white_starts = board_at(record, 0).turn
    level = [chance is not None and LEVEL[0] <= chance <= LEVEL[1] for chance in review.win_chances]
    plies = [
        ply
        for ply in range(FIRST_QUIET_PLY, len(record.moves) - 1)
        if ((ply % 2 == 0) == white_starts) == as_white and all(level[ply - 1 : ply + 3])
    ]
    if not plies:
        return None
    ply = random.Random(habit + record.moves[-1]).choice(plies)
    return Position(habit, board_at(record, ply).fen(), ply, quiet=True)
