"""When two records are one game."""

import datetime as dt
import hashlib
import re
from typing import NamedTuple

from games.owner import name_key
from games.record import GameRecord, Site


class Circumstances(NamedTuple):
    """What tells games with the same moves apart. In each, a vaguer value is the start of an exact one."""

    site_id: str
    round: str
    ratings: str
    moment: str


def fingerprint(record: GameRecord) -> str:
    """A key that is equal for copies of a game that agree on where and when it was played."""
    if record.site_id:
        # Without the names, which a site rewrites when an account is renamed.
        return _digest(record, record.site, record.site_id)
    started = record.started.strftime("%Y%m%d%H%M%S") if record.started else ""
    return _digest(
        record, name_key(record.white), name_key(record.black), started, _round(record), _ratings(record)
    )


def likeness(record: GameRecord) -> str:
    """A key that all copies of a game share, whichever tags they lost. `same_game` decides among them."""
    return _digest(record, _initials(record.white), _initials(record.black))


def same_game(a: GameRecord, b: GameRecord) -> bool:
    """Whether the players, moves and result agree, and nothing that both records state differs."""
    if (a.moves, a.result, a.start_fen) != (b.moves, b.result, b.start_fen):
        return False
    if a.site_id and b.site_id:
        return (a.site, a.site_id) == (b.site, b.site_id)
    return (
        same_name(a.white, b.white)
        and same_name(a.black, b.black)
        and all(map(_one_begins_the_other, circumstances(a), circumstances(b)))
    )


def circumstances(record: GameRecord) -> Circumstances:
    site_id = f"{record.site_id}." if record.site_id else ""
    return Circumstances(site_id, _round(record), _ratings(record), _moment(record))


def _digest(record: GameRecord, *parts: str) -> str:
    text = "\n".join((*parts, record.start_fen, " ".join(record.moves), record.result))
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()


def _initials(name: str) -> str:
    return "".join(word[0] for word in name_key(name).split())


def same_name(a: str, b: str) -> bool:
    """Whether two spellings name one person, as `Morphy,P` and `Paul Morphy` do."""
    first, second = set(name_key(a).split()), set(name_key(b).split())
    if first == second:
        return True
    only_first, only_second = sorted(first - second), sorted(second - first)
    return (
        bool(first & second)
        and len(only_first) == len(only_second)
        and all(x == y[0] or y == x[0] for x, y in zip(only_first, only_second, strict=True))
    )


def _round(record: GameRecord) -> str:
    """The round in a form for comparing: 04.1 is "4.1.", which begins with "4." while "41." does not."""
    return "".join(f"{part.lstrip('0')}." for part in re.findall(r"\w+", record.round.lower()))


def _ratings(record: GameRecord) -> str:
    """Both ratings, which alone tell one day's games apart in Chess.com's exports with no link or time."""
    if record.site is Site.CHESSCOM and not record.site_id and record.white_elo and record.black_elo:
        return f"{record.white_elo}.{record.black_elo}."
    return ""


def _moment(record: GameRecord) -> str:
    """The start, down to the last part that the source is known to have given."""
    started = record.started
    if started is None:
        return f"{record.date:%Y%m%d}" if record.date else ""
    if record.date is None:
        return started.strftime("%Y" if started.month == 1 else "%Y%m")
    return started.strftime("%Y%m%d" if started.time() == dt.time() else "%Y%m%d%H%M%S")


def _one_begins_the_other(a: str, b: str) -> bool:
    return a.startswith(b) or b.startswith(a)
