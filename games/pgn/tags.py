"""From a game's tags and its line to a record."""

import re
from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from typing import Any

from games.counting import why_uncounted
from games.endings import ending_of, loser_is_to_move
from games.pgn.annotations import read_evals
from games.pgn.clocks import read_clocks
from games.pgn.dates import read_start
from games.pgn.origin import (
    COMPUTER_EVENT,
    LICHESS_EVENT,
    is_from_another_server,
    only_passed_through_lichess,
    origin_of,
)
from games.pgn.parsed_moves import ParsedMoves
from games.pgn.syntax import is_double_forfeit
from games.record import RATINGS, Ending, GameRecord, Site, Speed, Uncounted
from games.standard_chess import white_starts
from games.text import MAX_NAME, MAX_ROUND, MAX_TITLE, clean
from games.time_controls import Schedule, labelled_speed, read_schedule, speed_of

OWN_TAGS: dict[str, type[StrEnum]] = {"site": Site, "ending": Ending, "speed": Speed, "uncounted": Uncounted}
"""Fields that standard tags cannot always carry. Our exports give them as `EloCoachEnding` and so on."""
COUNTED = "no"

_UNKNOWN = ("?", "-", "??")
_YES = ("true", "yes", "1")
_RATING = re.compile(r"(\d,?\d{2,3})(?!\d)", re.ASCII)
_ECO = re.compile(r"[A-E]\d\d", re.ASCII)
_CHESSCOM_OPENING = re.compile(r"/openings/(.+?)(?:-\d+\.|\.\.\.|$)")
_COMPUTER_TAGS = [
    (side + name, value)
    for side in ("white", "black")
    for name, value in (("title", "bot"), ("type", "program"), ("iscomp", "yes"))
]
_LICHESS_AI = "lichess AI level"


def build_record(
    index: int, tags: Mapping[str, str], line: ParsedMoves, result: str, start_fen: str
) -> GameRecord:
    link = origin_of(tags)
    # Servers write their time controls in seconds.
    units_of = Site.LICHESS if is_from_another_server(tags) else link.site
    schedule = read_schedule(tags.get("timecontrol", "")[:80], units_of)
    date, started = read_start(tags)
    event = _text(tags, "event", MAX_TITLE)
    eco = _ECO.match(tags.get("eco", "").upper())
    speed = _speed(event, schedule, link.site)
    game = GameRecord(
        index=index,
        white=_text(tags, "white", MAX_NAME) or "?",
        black=_text(tags, "black", MAX_NAME) or "?",
        result=result,
        moves=line.moves,
        site=link.site,
        speed=speed,
        site_id=link.site_id,
        url=link.url,
        date=date,
        started=started,
        white_elo=_rating(tags.get("whiteelo", "")),
        black_elo=_rating(tags.get("blackelo", "")),
        time_control=schedule.first,
        start_fen=start_fen,
        clocks=line.clocks or read_clocks(line.notes, schedule.periods, speed),
        evals=read_evals(line.notes, white_starts=white_starts(start_fen)),
        event=event,
        round=_text(tags, "round", MAX_ROUND),
        eco=eco[0] if eco else "",
        opening=_opening(tags),
        berserk=(tags.get("whiteberserk", "").lower() in _YES, tags.get("blackberserk", "").lower() in _YES),
        remark=line.remark,
    )
    # Nobody else has the record yet, and copying it would take a tenth of all the reading time.
    vars(game).update(_how_it_ended(game, tags, line))
    casual = link.site is Site.LICHESS and event.lower().startswith("casual ")
    vars(game).update(uncounted=why_uncounted(game, casual=casual, computer=_against_computer(game, tags)))
    return _with_own_tags(game, tags)


def label_of(tags: Mapping[str, str]) -> str:
    """The players and the date, for a game that could not be read."""
    players = " – ".join(_text(tags, side, MAX_NAME // 2) or "?" for side in ("white", "black"))
    date, started = read_start(tags)
    return f"{players}, {date or started.year}" if started else players


def _how_it_ended(game: GameRecord, tags: Mapping[str, str], line: ParsedMoves) -> dict[str, Any]:
    if is_double_forfeit(tags.get("result", "")) and game.result == "*":
        return {"ending": Ending.FORFEIT}
    said = tags.get("iccresult") or tags.get("termination") or tags.get("resultdescription", "")
    # Lichess closes any game that it has imported with "Black resigns", whatever happened.
    imported = game.site is Site.OTHER and only_passed_through_lichess(tags)
    ending = ending_of(
        game,
        mate=line.mate and loser_is_to_move(game),
        termination=said[:MAX_TITLE],
        last_note=line.notes[-1] if line.notes and not imported else "",
    )
    decided_by_time = game.result in ("1-0", "0-1") and said.lower() == "time forfeit"
    return {"ending": ending, "flag_or_left": decided_by_time and ending is Ending.UNKNOWN}


def _text(tags: Mapping[str, str], name: str, limit: int) -> str:
    text = clean(tags[name], limit) if name in tags else ""
    return "" if text in _UNKNOWN else text


def _rating(text: str) -> int | None:
    match = _RATING.match(text)
    rating = int(match[1].replace(",", "")) if match else None
    return rating if rating is not None and rating in RATINGS else None


def _speed(event: str, schedule: Schedule, site: Site) -> Speed:
    if site is Site.LICHESS and (own := LICHESS_EVENT.match(event)) and (speed := labelled_speed(own[1])):
        return speed
    speed = speed_of(schedule, site)
    return labelled_speed(event) or speed if speed is Speed.UNKNOWN else speed


def _opening(tags: Mapping[str, str]) -> str:
    if name := _text(tags, "opening", MAX_TITLE):
        variation = _text(tags, "variation", MAX_TITLE)
        return clean(f"{name}: {variation}", MAX_TITLE) if variation else name
    match = _CHESSCOM_OPENING.search(tags.get("ecourl", "")[: 2 * MAX_TITLE])
    return clean(match[1].replace("-", " "), MAX_TITLE) if match else ""


def _against_computer(game: GameRecord, tags: Mapping[str, str]) -> bool:
    if any(tags[name].lower() == value for name, value in _COMPUTER_TAGS if name in tags):
        return True
    if game.site is Site.CHESSCOM:
        return game.site_id.startswith("computer/") or bool(COMPUTER_EVENT.search(game.event))
    return game.white.startswith(_LICHESS_AI) or game.black.startswith(_LICHESS_AI)


def _with_own_tags(game: GameRecord, tags: Mapping[str, str]) -> GameRecord:
    for field, kind in OWN_TAGS.items():
        value = tags.get(f"elocoach{field}")
        if value and value in list(kind):
            game = replace(game, **{field: kind(value)})  # type: ignore[arg-type]
    if tags.get("elocoachuncounted") == COUNTED and game.result != "*":
        game = replace(game, uncounted=None)
    return game
