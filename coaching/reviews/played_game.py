"""Turning a game's record into the form that the reviewer takes."""

import chess

from engine.game import Clocks, PlayedGame
from engine.review.findings import Effort
from games.perspective import Outcome, outcome, winner
from games.record import GameRecord, Speed
from games.standard_chess import white_starts


def played_game(record: GameRecord) -> PlayedGame:
    return PlayedGame(
        moves=record.moves,
        winner=winner(record),
        ending="flag_or_left" if record.flag_or_left else record.ending,
        start_fen=record.start_fen or chess.STARTING_FEN,
        clocks=_clocks(record),
        hints=record.evals,
        ratings=(record.white_elo, record.black_elo),
    )


def usual_effort(record: GameRecord, as_white: bool) -> Effort:
    """Losses are reviewed, and other games only scanned."""
    return Effort.LOSS if outcome(record, as_white) == Outcome.LOSS else Effort.SCAN


def has_clocks(record: GameRecord) -> bool:
    """A daily game's readings say nothing about haste or time trouble."""
    return bool(record.clocks) and record.speed != Speed.DAILY


def _clocks(record: GameRecord) -> Clocks | None:
    if not has_clocks(record):
        return None
    white, black = record.berserk
    berserk = (white, black) if white_starts(record.start_fen) else (black, white)
    if (control := record.time_control) is None:
        return Clocks(record.clocks, berserk=berserk)
    return Clocks(record.clocks, control.base, control.increment, control.delay, berserk)
