"""A game from one player's side of the board."""

import datetime as dt
from enum import StrEnum

from games.record import GameRecord

UNDATED = dt.datetime(1000, 1, 1, tzinfo=dt.UTC)
"""Where games with no date sort: before every other."""


class Outcome(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


def winner(record: GameRecord) -> bool | None:
    """The side that won: True for White, False for Black, and None for a draw or an unfinished game."""
    return {"1-0": True, "0-1": False}.get(record.result)


def outcome(record: GameRecord, as_white: bool) -> Outcome | None:
    """The result from the player's side; None for an unfinished game."""
    if record.result == "1/2-1/2":
        return Outcome.DRAW
    if winner(record) is None:
        return None
    return Outcome.WIN if winner(record) == as_white else Outcome.LOSS


def start_time(record: GameRecord) -> dt.datetime:
    return max(record.started or UNDATED, UNDATED)


def ratings(record: GameRecord, as_white: bool) -> tuple[int | None, int | None]:
    """The player's rating, then the opponent's."""
    return (record.white_elo, record.black_elo) if as_white else (record.black_elo, record.white_elo)


def has_time_of_day(started: dt.datetime) -> bool:
    """False for a game that has only a date, which is stored as starting at midnight."""
    return started.astimezone(dt.UTC).time() != dt.time()
