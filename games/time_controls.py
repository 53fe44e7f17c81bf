"""Time controls as sites, programs and arbiters write them, and the speed each stands for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from games.record import Site, Speed, TimeControl

_DAY = 86_400
_N = r"\d{1,7}(?:\.\d{1,3})?"
_SECONDS = r"(?:s|secs?|seconds?|''|\"|″)?"
_DAYS = re.compile(r"(?:1 in |1/)?\d+ days?(?: per move|/move)?")
_PERIOD = re.compile(
    rf"""(?:(?P<moves>\d{{1,3}})/|(?P<us>g/?|sd/?))?(?P<base>{_N})(?P<unit>h|minutes?|mins?|m|'|′|sec|s)?
    (?:/(?P<moves_after>\d{{1,3}}))?
    (?:(?P<sign>\+|\||;?\+?inc/?|;\+)(?P<increment>{_N}){_SECONDS}(?:/move)?)?
    (?:[;,]?(?:delay|d/?)(?P<delay>{_N}){_SECONDS})?(?:[:,;]|\Z)""",
    re.VERBOSE | re.ASCII,
)
_LABELS = {
    "ultrabullet": Speed.ULTRABULLET,
    "bullet": Speed.BULLET,
    "blitz": Speed.BLITZ,
    "rapid": Speed.RAPID,
    "classical": Speed.CLASSICAL,
    "correspondence": Speed.DAILY,
    "daily": Speed.DAILY,
}
ULTRABULLET_SECONDS = 30
_LICHESS_SPEEDS = ((180, Speed.BULLET), (480, Speed.BLITZ), (1500, Speed.RAPID))
# Chess.com's ratings have other bounds, and none is classical.
_CHESSCOM_SPEEDS = ((180, Speed.BULLET), (600, Speed.BLITZ), (_DAY, Speed.RAPID))


@dataclass(frozen=True)
class ControlStage:
    control: TimeControl
    moves: int = 0
    """How many moves are to be made in this period; 0 for the rest of the game."""


@dataclass(frozen=True)
class Schedule:
    periods: tuple[ControlStage, ...] = ()
    """The periods of the time control; empty when it is unknown, and in daily games."""
    daily: bool = False

    @property
    def first(self) -> TimeControl | None:
        return self.periods[0].control if self.periods else None


@lru_cache(maxsize=256)
def read_schedule(text: str, site: Site) -> Schedule:
    """Reads `300+2`, `5|0`, `1/86400`, `1 in 2 days`, `40/5400+30:1800+30`, `90min+30s` and `G/60;d5`."""
    text = text.lower()
    if _DAYS.fullmatch(text):
        return Schedule(daily=True)
    text = text.replace(" ", "")
    matches = list(_PERIOD.finditer(text))
    if not matches or "".join(match[0] for match in matches) != text:
        return Schedule()
    minutes = _in_minutes(matches, site)
    periods = tuple(_period(match, minutes=minutes) for match in matches)
    first = periods[0]
    if first.moves and first.control.base / first.moves >= _DAY / 2:
        return Schedule(daily=True)
    return Schedule(periods) if expected_seconds(first.control) else Schedule()


def expected_seconds(control: TimeControl) -> float:
    """One side's time for a game of forty moves."""
    return control.base + 40 * (control.increment + control.delay)


@lru_cache(maxsize=256)
def labelled_speed(label: str) -> Speed | None:
    """The speed that a site's label or an event's name gives, when it gives just one."""
    speeds = {_LABELS[word] for word in re.findall(r"[a-z]+", label.lower()) if word in _LABELS}
    return speeds.pop() if len(speeds) == 1 else None


@lru_cache(maxsize=256)
def speed_of(schedule: Schedule, site: Site) -> Speed:
    if schedule.first is None:
        return Speed.DAILY if schedule.daily else Speed.UNKNOWN
    seconds = expected_seconds(schedule.first)
    if site is Site.LICHESS and seconds < ULTRABULLET_SECONDS:
        return Speed.ULTRABULLET
    bounds = _CHESSCOM_SPEEDS if site is Site.CHESSCOM else _LICHESS_SPEEDS
    return next((speed for bound, speed in bounds if seconds < bound), Speed.CLASSICAL)


def speed_at(control: TimeControl) -> Speed:
    """The speed of a game that was played on this site."""
    seconds = expected_seconds(control)
    return next((speed for bound, speed in _LICHESS_SPEEDS if seconds < bound), Speed.CLASSICAL)


def clocks_from_elapsed(
    elapsed: Sequence[float | None], periods: Sequence[ControlStage]
) -> list[float | None]:
    """The time left after each ply, given the time that each took."""
    clocks: list[float | None] = [None] * len(elapsed)
    for side in (0, 1):
        stage, made, left = 0, 0, periods[0].control.base
        for ply in range(side, len(elapsed), 2):
            taken, control = elapsed[ply], periods[stage].control
            # Some programs leave out the first move's time; a later gap makes every clock after it a guess.
            if taken is None and ply > 1:
                break
            left += control.increment - max(0.0, (taken or 0.0) - control.delay)
            made += 1
            if made == periods[stage].moves:
                stage, made = min(stage + 1, len(periods) - 1), 0
                left += periods[stage].control.base
            clocks[ply] = round(max(0.0, left), 3)
    return clocks


def _in_minutes(matches: list[re.Match[str]], site: Site) -> bool:
    """Whether a time control with no unit is in minutes: nobody plays `90+30` or `40/120` in seconds."""
    first = matches[0]
    if first["sign"] == "|" or any(match["us"] for match in matches):
        return True
    if site is not Site.OTHER or "." in first[0]:
        return False
    base, increment = float(first["base"]), float(first["increment"] or first["delay"] or 0)
    return (
        base < 15 or (base < 30 and increment > 0) or (base <= 150 and (increment >= 10 or len(matches) > 1))
    )


def _period(match: re.Match[str], *, minutes: bool) -> ControlStage:
    unit = {"h": 3600, "s": 1, "": 60 if minutes else 1}.get((match["unit"] or "")[:1], 60)
    control = TimeControl(
        float(match["base"]) * unit, float(match["increment"] or 0), float(match["delay"] or 0)
    )
    return ControlStage(control, int(match["moves"] or match["moves_after"] or 0))
