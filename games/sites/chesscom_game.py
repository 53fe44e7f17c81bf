"""One game of a Chess.com monthly archive as a record."""

from dataclasses import replace

import msgspec

from games.counting import why_uncounted
from games.pgn.game import GameReader
from games.pgn.splitting import RawGame, Splitter
from games.pgn.tags import label_of
from games.pgn.text_stream import Text
from games.record import Ending, GameRecord, Skipped, Uncounted, Unreadable
from games.skip_reasons import reason
from games.standard_chess import NotStandard, check_variant
from games.time_controls import labelled_speed

_ENDINGS = {
    "checkmated": Ending.MATE,
    "resigned": Ending.RESIGNED,
    "timeout": Ending.FLAG,
    "abandoned": Ending.LEFT,
}


class _Player(msgspec.Struct):
    username: str = ""
    rating: int | None = None
    result: str = ""


class _Game(msgspec.Struct):
    white: _Player
    black: _Player
    url: str = ""
    pgn: str | None = None
    rules: str = "chess"
    rated: bool = True
    time_class: str = ""
    time_control: str = ""


def read_game(data: msgspec.Raw, index: int) -> GameRecord | Skipped:
    """One game of an archive, read from its PGN and completed with what only the archive says."""
    try:
        game = msgspec.json.decode(data, type=_Game)
    except (msgspec.DecodeError, UnicodeError):
        return Skipped(index, reason("unreadable_reply", site="Chess.com"))
    raw = _raw_game(game.pgn or "")
    tags = _tags(game, raw.tags if raw else {})
    try:
        check_variant(game.rules)
    except NotStandard as error:
        return Skipped(index, error.args[0], label_of(tags))
    if raw is None:
        return Skipped(index, reason("no_moves", site="Chess.com"), label_of(tags))
    record = GameReader().read(replace(raw, tags=tags), index)
    if isinstance(record, Skipped):
        return record
    loser = {"1-0": game.black, "0-1": game.white}.get(record.result)
    return replace(
        record,
        ending=_ENDINGS.get(loser.result, record.ending) if loser else record.ending,
        speed=labelled_speed(game.time_class[:20]) or record.speed,
        uncounted=why_uncounted(
            record, casual=not game.rated, computer=record.uncounted is Uncounted.COMPUTER
        ),
    )


def _raw_game(pgn: str) -> RawGame | None:
    try:
        return next(iter(Splitter(Text([pgn.encode()]))), None)
    except Unreadable:
        return None


def _tags(game: _Game, written: dict[str, str]) -> dict[str, str]:
    """The PGN's own tags, with any that it lacks filled in from the archive."""
    tags = {"link": game.url, "timecontrol": game.time_control}
    for side, player in (("white", game.white), ("black", game.black)):
        tags |= {side: player.username, f"{side}elo": str(player.rating or "")}
    return tags | written | {"site": "Chess.com"}
