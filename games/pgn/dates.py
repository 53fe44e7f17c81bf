"""When a game began, from whole, partial and hand-typed dates."""

import datetime as dt
import re
from collections.abc import Mapping

_YEAR_FIRST = re.compile(
    r"(\d{4})(?:[-./ ]([\d?]{1,2})(?:[-./ ]([\d?]{1,2}))?|(\d\d)(\d\d))?(?!\d)", re.ASCII
)
_YEAR_LAST = re.compile(r"([\d?]{1,2})([-./])[ ]?([\d?]{1,2})\2[ ]?(\d{4})(?!\d)", re.ASCII)
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)", re.ASCII)
_DAY = re.compile(r"(?<!\d)\d{1,2}(?!\d)", re.ASCII)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME = re.compile(r"([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?", re.ASCII)
_YEARS = range(1400, 2200)


def read_start(tags: Mapping[str, str]) -> tuple[dt.date | None, dt.datetime | None]:
    """The day, when it is whole, and the earliest moment that the tags allow."""
    for name in ("utcdate", "date"):
        year, month, day = _parts(tags.get(name, ""))
        if year in _YEARS:
            break
    else:
        return None, None
    try:
        date = dt.date(year, month, day)
    except ValueError:
        return None, dt.datetime(year, month if 1 <= month <= 12 else 1, 1, tzinfo=dt.UTC)
    time = _TIME.match(tags.get("utctime") or tags.get("starttime") or tags.get("time", ""))
    hour, minute, second = map(int, time.groups("0")) if time else (0, 0, 0)
    return date, dt.datetime(year, month, day, hour, minute, second, tzinfo=dt.UTC)


def _parts(text: str) -> tuple[int, int, int]:
    """Year, month and day, with 0 for each that is unknown."""
    if match := _YEAR_FIRST.match(text):
        return int(match[1]), _number(match[2] or match[4]), _number(match[3] or match[5])
    if match := _YEAR_LAST.match(text):
        first, second, year = _number(match[1]), _number(match[3]), int(match[4])
        if second > 12:
            return year, first, second
        # 01/02/2024 is January in America and February elsewhere; with dots it is always day first.
        return (year, second, first) if match[2] == "." or first > 12 or first == second else (year, 0, 0)
    if match := _YEAR.search(text):
        month = next((number for number, name in enumerate(_MONTHS, 1) if name in text.lower()), 0)
        day = _DAY.search(text)
        return int(match[0]), month, int(day[0]) if day else 0
    return 0, 0, 0


def _number(text: str | None) -> int:
    return int(text) if text and text.isdigit() else 0
