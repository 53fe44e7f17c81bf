"""The time left after each move, from the comments that servers, programs and electronic boards write."""

import re
from collections.abc import Sequence

from games.pgn.short_string_cache import ShortStringCache
from games.record import Speed
from games.time_controls import ControlStage, clocks_from_elapsed

Readings = list[float | None]

_TIME = r"(?:(\d{1,4}):)?(\d{1,4}):(\d{1,2}(?:\.\d{1,9})?)"
_CLOCK = re.compile(rf"\[%(?:clk|clock)\s+{_TIME}\s*\]", re.ASCII)
_BARE = re.compile(rf"\s*\(?{_TIME}\)?(?:\s|$)", re.ASCII)
"""A time with no command, as the Internet Chess Club and several interfaces write it: {0:04:55}."""
_ELAPSED = re.compile(
    rf"""\[%emt\s+(?:{_TIME}|(?P<seconds>\d{{1,6}}(?:\.\d{{1,9}})?))\s*\]
    |\[%timestamp\s+(?P<tenths>\d{{1,7}})\s*\]                        # Chess.com's analysis board
    |^\s*(?:\S+/\d+[ ])?(?P<unit>\d{{1,6}}(?:\.\d{{1,9}})?)s\s*(?:,|$)  # Cute Chess: {{+0.25/12 3.4s}}""",
    re.ASCII | re.VERBOSE,
)
_NEVER_HOURS = 180
"""The first reading, 3:00, from which a clock is taken to show minutes and seconds."""


def read_clocks(
    notes: tuple[str, ...], periods: tuple[ControlStage, ...], speed: Speed
) -> tuple[float | None, ...]:
    """The seconds left after each ply; empty if the notes have none, or their meaning cannot be told."""
    if not notes:
        return ()
    clocks = list(_CLOCKS.of(notes))
    if None not in clocks and notes[0].count(":") == 2:
        return tuple(clocks)
    elapsed = [_elapsed(note) for note in notes]
    written = [_CLOCK.search(note) for note in notes]
    if not any(written) and 2 * sum(map(bool, bare := [_BARE.match(note) for note in notes])) > len(notes):
        written, clocks = bare, [match and _seconds(*match.groups()) for match in bare]
    if any(written) and not any(match[1] or "." in match[3] for match in written if match):
        clocks = _in_their_unit(clocks, periods, speed)
    if any(match and match.re is _BARE for match in written) and not _count_down(clocks, periods):
        clocks, elapsed = [None] * len(notes), clocks
    if _known(clocks):
        return tuple(_with_gaps_filled(clocks, elapsed, periods))
    if periods and _known(elapsed) and _known(clocks := clocks_from_elapsed(elapsed, periods)):
        return tuple(clocks)
    return ()


def _in_their_unit(clocks: Readings, periods: Sequence[ControlStage], speed: Speed) -> Readings:
    """The clocks in seconds. 1:12 is 72 seconds in a bullet game, and 72 minutes on a tournament clock."""
    first = _known(clocks)[0]
    if periods:
        base = periods[0].control.base
        # Read as hours, the first clock must be near the time that the players were given.
        if not base / 2 <= 60 * first <= 1.1 * base + 120 or first >= base / 2:
            return clocks
    elif first >= _NEVER_HOURS or speed in (Speed.ULTRABULLET, Speed.BULLET, Speed.BLITZ):
        return clocks
    elif speed is Speed.UNKNOWN:
        return [None] * len(clocks)
    scaled, units = list(clocks), [60, 60]
    for ply, reading in enumerate(clocks):
        if reading is not None:
            # Such clocks go from 0:20 to 19:59, and show seconds from then on.
            if reading > first + _NEVER_HOURS:
                units[ply % 2] = 1
            scaled[ply] = reading * units[ply % 2]
    return scaled


def _count_down(clocks: Readings, periods: Sequence[ControlStage]) -> bool:
    """Whether times with no label are the time left, and not the time that each move took."""
    known = _known(clocks)
    return (
        bool(known) and min(known[:2]) >= (periods[0].control.base / 2 if periods else 0.8 * max(known)) > 0
    )


def _with_gaps_filled(clocks: Readings, elapsed: Readings, periods: Sequence[ControlStage]) -> Readings:
    increment, delay = (periods[0].control.increment, periods[0].control.delay) if periods else (0, 0)
    clocks = list(clocks)
    for ply, taken in enumerate(elapsed):
        if taken is not None and ply >= 2:
            before, after, change = clocks[ply - 2], clocks[ply], increment - max(0.0, taken - delay)
            if after is None and before is not None:
                clocks[ply] = round(max(0.0, before + change), 3)
            elif before is None and after is not None:
                clocks[ply - 2] = round(max(0.0, after - change), 3)
    return clocks


def _known(readings: Readings) -> list[float]:
    return [reading for reading in readings if reading is not None]


def _clock(note: str) -> float | None:
    match = _CLOCK.search(note)
    return match and _seconds(*match.groups())


_CLOCKS = ShortStringCache(_clock)


def _seconds(hours: str | None, minutes: str, seconds: str) -> float:
    total = int(hours or 0) * 3600 + int(minutes) * 60 + float(seconds)
    return round(total, 3) if "." in seconds else total


def _elapsed(note: str) -> float | None:
    if not (match := _ELAPSED.search(note)):
        return None
    if match["tenths"]:
        return int(match["tenths"]) / 10
    return _seconds(match[1], match[2], match[3]) if match[3] else float(match["seconds"] or match["unit"])
