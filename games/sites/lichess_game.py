"""One game of Lichess's JSON export as a record."""

import datetime as dt
from dataclasses import replace
from typing import Annotated, TypeVar

import msgspec

from games.pgn.game import GameReader
from games.pgn.splitting import RawGame
from games.pgn.writing import write_tags
from games.record import MATE, MAX_CENTIPAWNS, Ending, GameRecord, Skipped
from games.skip_reasons import reason

_ENDINGS = {
    "resign": Ending.RESIGNED,
    "outoftime": Ending.FLAG,
    "timeout": Ending.LEFT,
    "noStart": Ending.LEFT,
    "cheat": Ending.FORFEIT,
}
_ONGOING = ("created", "started")
_YEAR_2200 = 7_258_118_400_000

_Value = TypeVar("_Value")
_Count = Annotated[int, msgspec.Meta(ge=-(10**9), le=10**9)]


class Stamp(msgspec.Struct, rename="camel"):
    """What a sync needs of a game to keep its place, even if the rest cannot be read."""

    id: str
    created_at: Annotated[int, msgspec.Meta(ge=0, lt=_YEAR_2200)]
    status: str = ""

    @property
    def ongoing(self) -> bool:
        return self.status in _ONGOING


class _User(msgspec.Struct):
    name: str = ""
    title: str | None = None


class _Player(msgspec.Struct, rename="camel"):
    user: _User = msgspec.field(default_factory=_User)
    name: str = ""
    rating: int | None = None
    ai_level: int | None = None
    berserk: bool = False


class _Players(msgspec.Struct):
    white: _Player
    black: _Player


class _Clock(msgspec.Struct):
    initial: int
    increment: int


class _Opening(msgspec.Struct):
    eco: str = ""
    name: str = ""


class _Judgement(msgspec.Struct):
    eval: int | None = None
    mate: Annotated[int, msgspec.Meta(gt=-1000, lt=1000)] | None = None


class _Game(Stamp, kw_only=True, rename="camel"):
    players: _Players
    rated: bool = True
    variant: str = "standard"
    speed: str = ""
    source: str = ""
    winner: str | None = None
    moves: str = ""
    initial_fen: str = ""
    clock: _Clock | None = None
    opening: _Opening = msgspec.field(default_factory=_Opening)
    clocks: list[_Count] = []
    analysis: list[_Judgement] = []


def read_game(line: bytes, index: int) -> GameRecord | Skipped:
    """One game of the JSON export, read through the tags of Lichess's PGN, so both follow the same rules."""
    try:
        game = msgspec.json.decode(line, type=_Game)
    except (msgspec.DecodeError, UnicodeError):
        return Skipped(index, reason("unreadable_reply", site="Lichess"))
    tags = _tags(game)
    text = f"{write_tags(tags)}\n{game.moves} {tags['Result']}"
    raw = RawGame({name.lower(): value for name, value in tags.items()}, game.moves, tags["Result"], text)
    record = GameReader().read(raw, index)
    if isinstance(record, Skipped):
        return record
    return replace(
        record,
        ending=_ENDINGS.get(game.status, record.ending) if game.winner and record.site_id else record.ending,
        clocks=_per_ply([centiseconds / 100 for centiseconds in game.clocks], len(record.moves)),
        evals=_per_ply([_centipawns(judgement) for judgement in game.analysis], len(record.moves)),
    )


def _tags(game: _Game) -> dict[str, str]:
    started = dt.datetime.fromtimestamp(game.created_at // 1000, dt.UTC)
    undecided = "*" if game.status == "aborted" else "1/2-1/2"
    rated = "Rated" if game.rated else "Casual"
    tags = {
        "Event": "Import" if game.source.startswith("import") else f"{rated} {game.speed} game",
        "Site": f"https://lichess.org/{game.id}",
        "Date": f"{started:%Y.%m.%d}",
        "UTCTime": f"{started:%H:%M:%S}",
        "Result": {"white": "1-0", "black": "0-1"}.get(game.winner or "", undecided),
        "Variant": game.variant,
        "FEN": game.initial_fen,
        "TimeControl": f"{game.clock.initial}+{game.clock.increment}" if game.clock else "",
        "ECO": game.opening.eco,
        "Opening": game.opening.name,
    }
    for side, player in (("White", game.players.white), ("Black", game.players.black)):
        name = player.user.name or player.name or "Anonymous"
        tags[side] = f"lichess AI level {player.ai_level}" if player.ai_level else name
        tags[f"{side}Elo"] = str(player.rating or "")
        tags[f"{side}Title"] = player.user.title or ""
        tags[f"{side}Berserk"] = "true" if player.berserk else ""
    return {name: value for name, value in tags.items() if value}


def _centipawns(judgement: _Judgement) -> int | None:
    if judgement.mate:
        return MATE - judgement.mate if judgement.mate > 0 else -MATE - judgement.mate
    return None if judgement.eval is None else max(-MAX_CENTIPAWNS, min(MAX_CENTIPAWNS, judgement.eval))


def _per_ply(values: list[_Value], plies: int) -> tuple[_Value | None, ...]:
    """One value for each ply. Clocks may go on to the resignation, and the analysis leaves out a mate."""
    padded = (*values[:plies], *[None] * (plies - len(values)))
    return padded if any(value is not None for value in padded) else ()
