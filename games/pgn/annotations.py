"""Clocks and evals, from the commands in a game's comments."""

import re
from collections.abc import Iterable

from games.pgn.short_string_cache import ShortStringCache
from games.record import MATE, MAX_CENTIPAWNS
from games.time_controls import ControlStage, clocks_from_elapsed

_TIME = r"\s+(?:(\d{1,4}):)?(\d{1,4}):(\d{1,2}(?:\.\d{1,9})?)\s*\]"
_CLOCK = re.compile(rf"\[%clk{_TIME}", re.ASCII)
_ELAPSED = re.compile(rf"\[%emt(?:{_TIME}|\s+(\d{{1,6}}(?:\.\d{{1,9}})?)\s*\])", re.ASCII)
_EVAL = re.compile(r"\[%eval\s+(?:#([-+]?\d{1,3})|([-+]?\d{1,6})(\.\d{1,20})?)(,\s*\d+)?\s*\]", re.ASCII)


def read_clocks(notes: tuple[str, ...], periods: tuple[ControlStage, ...]) -> tuple[float | None, ...]:
    """From %clk, or else worked out from %emt and the time control."""
    clocks = list(_CLOCKS.of(notes))
    if periods and _all_unknown(clocks) and "%emt" in "".join(notes):
        elapsed = [match and _elapsed(match) for match in map(_ELAPSED.search, notes)]
        clocks = clocks_from_elapsed(elapsed, periods)
    return () if _all_unknown(clocks) else tuple(clocks)


def read_evals(notes: tuple[str, ...], *, white_starts: bool) -> tuple[int | None, ...]:
    if "%eval" not in "".join(notes):
        return ()
    evals = [
        match and _centipawns(match, white_moved=(ply % 2 == 0) == white_starts)
        for ply, match in enumerate(map(_EVAL.search, notes))
    ]
    return () if _all_unknown(evals) else tuple(evals)


def _all_unknown(values: Iterable[float | None]) -> bool:
    return all(value is None for value in values)


def _clock(note: str) -> float | None:
    match = _CLOCK.search(note)
    return match and _seconds(*match.groups())


_CLOCKS = ShortStringCache(_clock)


def _seconds(hours: str | None, minutes: str, seconds: str) -> float:
    total = int(hours or 0) * 3600 + int(minutes) * 60 + float(seconds)
    return round(total, 3) if "." in seconds else total


def _elapsed(match: re.Match[str]) -> float:
    return float(match[4]) if match[4] else _seconds(match[1], match[2], match[3])


def _centipawns(match: re.Match[str], *, white_moved: bool) -> int:
    mate, whole, fraction, depth = match.groups()
    if mate:
        for_white = int(mate) > 0 if int(mate) else white_moved
        return (MATE - abs(int(mate))) * (1 if for_white else -1)
    # ChessBase writes whole centipawns and a depth; everyone else writes pawns.
    value = int(whole) if depth and not fraction else round(float(whole + (fraction or "")) * 100)
    return max(-MAX_CENTIPAWNS, min(MAX_CENTIPAWNS, value))
