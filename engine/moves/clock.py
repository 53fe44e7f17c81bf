"""The clock at each turn of a game, and what the networks are told about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.moves.bitboards import Floats

UNKNOWN = -1
"""What a row holds for a clock reading, a thinking time or a win chance that the game did not record."""
TIME_IN_HAND = 0.4
"""The part of the starting time below which the networks see a shortage. A fuller clock would tell them that
this player is a fast one, and they are to say what a typical player would do."""
LONGEST_GAME = 3600
"""Seconds. Longer time controls are read as this, because the training games hold too few."""
CLOCK_FEATURES = 10


@dataclass(frozen=True)
class Allowance:
    """A time control, in seconds."""

    base: float
    bonus: float = 0.0
    """Given back on every move, as increment or delay."""


def set_clocks(rows: NDArray[Any], clocks: Sequence[float | None], allowance: Allowance | None) -> None:
    """Fill in one game's rows, from the mover's clock as it was read after each ply."""
    after = np.full(len(rows), np.nan)
    readings = clocks[: len(rows) - 1]
    after[: len(readings)] = np.array(readings, float)
    allowance = allowance or Allowance(np.nan_to_num(after[:2]).max())
    before = np.full(len(rows), np.nan)
    before[2:] = after[:-2]
    for first in range(min(2, len(rows))):
        # Lichess's arenas let a player give up half their time, and the increment with it.
        berserk = allowance.base > 2 and abs(after[first] - allowance.base / 2) <= 1
        rows["base"][first::2] = allowance.base / 2 if berserk else allowance.base
        rows["bonus"][first::2] = 0 if berserk else allowance.bonus
    spent = before - after + rows["bonus"]
    # More than rounding below zero means that time was added: a gift, or the next time control.
    rows["spent"] = np.where(spent > -1, np.maximum(spent, 0), UNKNOWN)
    rows["left"] = np.nan_to_num(before, nan=UNKNOWN)
    rows["their_left"] = np.nan_to_num(np.append(np.nan, after[:-1]), nan=UNKNOWN)


def game_seconds(rows: NDArray[Any]) -> Floats:
    """One side's time for forty moves, or 0 if the time control is unknown."""
    seconds: Floats = rows["base"] + 40 * rows["bonus"]
    return seconds


def even_pace(rows: NDArray[Any]) -> Floats:
    """log(1 + seconds) of a move, if the time were spread evenly over 80. The time head adds to this."""
    pace: Floats = np.log1p(game_seconds(rows) / 80)
    return pace


def clock_features(rows: NDArray[Any]) -> Floats:
    """[positions, CLOCK_FEATURES], all zero where nothing is known."""
    seconds = np.clip(game_seconds(rows), 0, LONGEST_GAME)
    timed = seconds > 0
    columns = [timed, timed * np.log((seconds + 1) / 400), np.log1p(np.minimum(rows["bonus"], 30)) / 2]
    columns.append(rows["left"] >= 0)
    for left in (rows["left"], rows["their_left"]):
        known = timed & (left >= 0)
        shortage = known * np.clip(1 - left / np.maximum(TIME_IN_HAND * rows["base"], 1), 0, 1)
        last_seconds = np.log(30 / np.clip(left + 1, 1, 30)) * (shortage > 0)
        columns += [shortage, shortage**3, last_seconds / 2]
    return np.stack(columns, 1, dtype=np.float32)
