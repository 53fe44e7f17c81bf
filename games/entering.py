"""A game that the player enters, or repairs, on the board."""

import datetime as dt
from dataclasses import dataclass, fields, replace
from typing import TypeVar

import chess
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from accounts.versions import check_version, version_of
from games.counting import why_uncounted
from games.duplicates import merged
from games.editing import change_game, entry_columns, shared_plies
from games.models import Game, Import, SkippedGame
from games.notation import board_after
from games.owner import name_key
from games.pgn.limits import MAX_PLIES
from games.record import UNNUMBERED, Ending, GameRecord, Speed, Uncounted
from games.store import lock_games_of, recover, request_reviews, store_game, stored_copy
from games.text import MAX_NAME, MAX_ROUND, MAX_TITLE, clean

_Value = TypeVar("_Value")
OPENING_PLIES = 20
"""How many plies name the opening. After a change among them, it is named anew."""
_BLANK = GameRecord(UNNUMBERED, "?", "?", "*", ())


@dataclass(frozen=True)
class Entry:
    moves: tuple[str, ...]
    """The game's moves, in UCI."""
    white: str
    black: str
    as_white: bool
    """Whether the player who enters it had White."""
    result: str
    """1-0, 0-1, 1/2-1/2 or *."""
    ending: Ending = Ending.UNKNOWN
    """How the game ended. It is ignored where the board or the result tells."""
    date: dt.date | None = None
    speed: Speed = Speed.UNKNOWN
    white_elo: int | None = None
    black_elo: int | None = None
    event: str = ""
    round: str = ""


@transaction.atomic
def enter_game(player_id: int, entry: Entry) -> Game:
    """Store an entered game as an import of its own. If the game is there already, correct it instead.

    The name on the player's side is not remembered: after a slip of colour it would be the opponent's.
    """
    lock_games_of(player_id)
    record = _record(entry, _BLANK)
    if game := earlier_copy(player_id, entry):
        change_game(game, replace(merged(record, game.record), index=game.record.index), entry.as_white)
        return game
    source = Import.objects.create(
        player_id=player_id,
        state=Import.State.DONE,
        progress=1,
        read=1,
        **entry_columns(record, entry.as_white),
    )
    game = store_game(source, record, entry.as_white)
    request_reviews(player_id)
    return game


def earlier_copy(player_id: int, entry: Entry) -> Game | None:
    """The stored copy of an entered game, even one that has the names on the wrong sides."""
    record = _record(entry, _BLANK)
    if game := stored_copy(player_id, record):
        return game
    game = stored_copy(player_id, replace(record, white=record.black, black=record.white))
    return game if game and not game.site_id and game.record.index == UNNUMBERED else None


def game_version(game: Game) -> str:
    """The version of what an edit can change. A review, or a name for the opening, leaves it as it is."""
    entered = (one.name for one in fields(Entry) if one.name != "as_white")
    return version_of(game.as_white, *(getattr(game.record, name) for name in entered))


@transaction.atomic
def edit_game(game: Game, entry: Entry, version: str = "") -> None:
    lock_games_of(game.player_id)
    current = Game.objects.get(pk=game.pk)
    check_version(version, game_version(current))
    change_game(current, _record(entry, current.record), entry.as_white)


@transaction.atomic
def repair_game(skipped: SkippedGame, entry: Entry) -> Game:
    record = _record(entry, skipped.details.legal_part or _BLANK)
    (game,) = recover(skipped.source, [(skipped, record, entry.as_white)])
    request_reviews(game.player_id)
    return game


def _record(entry: Entry, original: GameRecord) -> GameRecord:
    if not entry.moves:
        raise Refused(_("Play the game's moves on the board first."))
    if len(entry.moves) > MAX_PLIES:
        raise Refused(_("A game can have at most %(limit)d moves.") % {"limit": MAX_PLIES // 2})
    if entry.date and entry.date > timezone.localdate() + dt.timedelta(days=1):
        raise Refused(_("That date is still to come."))
    try:
        board = board_after(original.start_fen or chess.STARTING_FEN, entry.moves)
    except ValueError as error:
        raise Refused(str(error)) from error
    white, black = (clean(name, MAX_NAME) or "?" for name in (entry.white, entry.black))
    if white != "?" and name_key(white) == name_key(black):
        raise Refused(_("White and Black have the same name."))
    moves = tuple(move.uci() for move in board.move_stack)
    shared = shared_plies(moves, original.moves)
    ending = _ending(entry, board)
    record = replace(
        original,
        white=white,
        black=black,
        result=entry.result,
        moves=moves,
        ending=ending,
        flag_or_left=original.flag_or_left and ending == Ending.UNKNOWN and entry.result == original.result,
        speed=Speed(entry.speed),
        date=entry.date,
        started=original.started if entry.date == original.date else _midnight(entry.date),
        white_elo=entry.white_elo,
        black_elo=entry.black_elo,
        event=clean(entry.event, MAX_TITLE),
        round=clean(entry.round, MAX_ROUND),
        clocks=_kept(original.clocks, shared, len(moves)),
        evals=_kept(original.evals, shared, len(moves)),
    )
    if shared < min(len(original.moves), OPENING_PLIES):
        record = replace(record, opening="", eco="")
    casual, computer = (original.uncounted is why for why in (Uncounted.CASUAL, Uncounted.COMPUTER))
    return replace(record, uncounted=why_uncounted(record, casual=casual, computer=computer))


def _ending(entry: Entry, board: chess.Board) -> Ending:
    if (board.is_checkmate() or board.is_stalemate()) and entry.result != board.result():
        raise Refused(_("The last position ends the game %(result)s.") % {"result": board.result()})
    if board.is_checkmate():
        return Ending.MATE
    if entry.result == "1/2-1/2":
        return Ending.DRAW
    if entry.result == "*" and entry.ending != Ending.FORFEIT:
        return Ending.UNKNOWN
    return Ending.UNKNOWN if entry.ending in (Ending.MATE, Ending.DRAW) else Ending(entry.ending)


def _midnight(date: dt.date | None) -> dt.datetime | None:
    return dt.datetime.combine(date, dt.time(), dt.UTC) if date else None


def _kept(values: tuple[_Value | None, ...], shared: int, plies: int) -> tuple[_Value | None, ...]:
    """The clocks or evals of the plies that a repair left as they were, and None for the rest."""
    kept = values[:shared]
    return (*kept, *[None] * (plies - len(kept))) if any(value is not None for value in kept) else ()
