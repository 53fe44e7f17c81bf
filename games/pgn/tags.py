"""From a game's tags and its line to a record."""

import re
from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum

from games.counting import why_uncounted
from games.endings import ending_of, loser_is_to_move
from games.links import find_link
from games.pgn.annotations import read_clocks, read_evals
from games.pgn.dates import read_start
from games.pgn.parsed_moves import ParsedMoves
from games.record import RATINGS, Ending, GameRecord, Site, Speed, Uncounted
from games.standard_chess import white_starts
from games.text import MAX_NAME, MAX_ROUND, MAX_TITLE, clean
from games.time_controls import Schedule, labelled_speed, read_schedule, speed_of

OWN_TAGS: dict[str, type[StrEnum]] = {"ending": Ending, "speed": Speed, "uncounted": Uncounted}
"""Fields that standard tags cannot always carry. Our exports give them as `EloCoachEnding` and so on."""
COUNTED = "no"

_UNKNOWN = ("?", "-", "??")
_RATING = re.compile(r"(\d,?\d{2,3})(?!\d)", re.ASCII)
_ECO = re.compile(r"[A-E]\d\d", re.ASCII)
_LICHESS_EVENT = re.compile(r"(?:rated|casual) (\w+) (?:game|tournament|swiss)", re.IGNORECASE)
_CHESSCOM_OPENING = re.compile(r"/openings/(.+?)(?:-\d+\.|\.\.\.|$)")
_COMPUTER_EVENT = re.compile(r"\bvs?\.? (?:computer|coach|bot)s?\b|computer opponent", re.IGNORECASE)
_COMPUTER_TAGS = [
    (side + name, value)
    for side in ("white", "black")
    for name, value in (("title", "bot"), ("type", "program"), ("iscomp", "yes"))
]
_LICHESS_AI = "lichess AI level"


def build_record(
    index: int, tags: Mapping[str, str], line: ParsedMoves, result: str, start_fen: str
) -> GameRecord:
    link = find_link(tags.get("site", ""), tags.get("link", ""), tags.get("lichessurl", ""))
    schedule = read_schedule(tags.get("timecontrol", "")[:80], link.site)
    date, started = read_start(tags)
    event = _text(tags, "event", MAX_TITLE)
    eco = _ECO.match(tags.get("eco", "").upper())
    game = GameRecord(
        index=index,
        white=_text(tags, "white", MAX_NAME) or "?",
        black=_text(tags, "black", MAX_NAME) or "?",
        result=result,
        moves=line.moves,
        site=link.site,
        speed=_speed(event, schedule, link.site),
        site_id=link.site_id,
        url=link.url,
        date=date,
        started=started,
        white_elo=_rating(tags.get("whiteelo", "")),
        black_elo=_rating(tags.get("blackelo", "")),
        time_control=schedule.first,
        start_fen=start_fen,
        clocks=read_clocks(line.notes, schedule.periods),
        evals=read_evals(line.notes, white_starts=white_starts(start_fen)),
        event=event,
        round=_text(tags, "round", MAX_ROUND),
        eco=eco[0] if eco else "",
        opening=_opening(tags),
    )
    ending = ending_of(
        game,
        mate=line.mate and loser_is_to_move(game),
        termination=tags.get("termination", "")[:MAX_TITLE],
        last_note=line.notes[-1] if line.notes else "",
    )
    game = replace(game, ending=ending)
    casual = link.site is Site.LICHESS and event.lower().startswith("casual ")
    if uncounted := why_uncounted(game, casual=casual, computer=_against_computer(game, tags)):
        game = replace(game, uncounted=uncounted)
    return _with_own_tags(game, tags)


def label_of(tags: Mapping[str, str]) -> str:
    """The players and the date, for a game that could not be read."""
    players = " – ".join(_text(tags, side, MAX_NAME // 2) or "?" for side in ("white", "black"))
    date, started = read_start(tags)
    return f"{players}, {date or started.year}" if started else players


def _text(tags: Mapping[str, str], name: str, limit: int) -> str:
    text = clean(tags[name], limit) if name in tags else ""
    return "" if text in _UNKNOWN else text


def _rating(text: str) -> int | None:
    match = _RATING.match(text)
    rating = int(match[1].replace(",", "")) if match else None
    return rating if rating is not None and rating in RATINGS else None


def _speed(event: str, schedule: Schedule, site: Site) -> Speed:
    if site is Site.LICHESS and (own := _LICHESS_EVENT.match(event)) and (speed := labelled_speed(own[1])):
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
        return game.site_id.startswith("computer/") or bool(_COMPUTER_EVENT.search(game.event))
    return game.white.startswith(_LICHESS_AI) or game.black.startswith(_LICHESS_AI)


def _with_own_tags(game: GameRecord, tags: Mapping[str, str]) -> GameRecord:
    for field, kind in OWN_TAGS.items():
        value = tags.get(f"elocoach{field}")
        if value and value in list(kind):
            game = replace(game, **{field: kind(value)})  # type: ignore[arg-type]
    if tags.get("elocoachuncounted") == COUNTED and game.result != "*":
        game = replace(game, uncounted=None)
    return game
