"""A finished game becomes an ordinary game of its players."""

import datetime as dt
from collections.abc import Collection

import chess
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Game, Import
from games.record import UNNUMBERED, Ending, GameRecord, Site, Speed, TimeControl, Uncounted
from games.store import lock_games_of, request_reviews, store_games
from games.time_controls import speed_at
from play.models import LiveGame

ENDINGS = {"mate": Ending.MATE, "resigned": Ending.RESIGNED, "flag": Ending.FLAG}


def name_of(player: User | None, game: LiveGame) -> str:
    if player:
        return player.name
    return _("Computer (level %(level)d)") % {"level": game.level} if game.level else _("a former player")


def speed_of_game(game: LiveGame) -> Speed:
    return speed_at(TimeControl(game.base, game.increment)) if game.base else Speed.UNKNOWN


def record_of(game: LiveGame) -> GameRecord:
    set_up, player = game.start_fen != chess.STARTING_FEN, game.white or game.black
    return GameRecord(
        index=UNNUMBERED,
        white=name_of(game.white, game),
        black=name_of(game.black, game),
        result=game.result,
        moves=tuple(game.moves),
        ending=ENDINGS.get(game.reason, Ending.DRAW if game.result == "1/2-1/2" else Ending.UNKNOWN),
        site=Site.COMPUTER if game.level else Site.HERE,
        speed=speed_of_game(game),
        site_id=game.key.hex,
        date=timezone.localdate(game.started, player.zone if player else None),
        started=game.started.astimezone(dt.UTC).replace(microsecond=0),
        white_elo=None if game.white else game.level,
        black_elo=None if game.black else game.level,
        time_control=TimeControl(game.base, game.increment) if game.base else None,
        start_fen=game.start_fen if set_up else "",
        clocks=tuple(game.clocks),
        uncounted=_why_uncounted(game, set_up=set_up),
    )


def keep_for_players(game: LiveGame, players: Collection[int]) -> None:
    record = record_of(game)
    # In order of player, so that two games that end at once take their locks in the same order.
    for player in sorted(players):
        lock_games_of(player)
        earlier = Import.objects.filter(
            player=player, games__site__in=[Site.HERE, Site.COMPUTER], owner_name=""
        )
        source = earlier.first() or Import.objects.create(
            player_id=player, name=_("Played on this site"), state=Import.State.DONE, progress=1
        )
        store_games(source, [(record, player == game.white_id)])
        request_reviews(player)


def kept_copies(game: LiveGame) -> QuerySet[Game]:
    return Game.objects.filter(player__in=game.players, site_id=game.key.hex)


def _why_uncounted(game: LiveGame, *, set_up: bool) -> Uncounted | None:
    if game.coached:
        return Uncounted.COACHED
    if len(game.moves) < 2 and game.reason != game.Reason.MATE:
        return Uncounted.ABORTED
    # Its player chose how well it began.
    return Uncounted.CASUAL if set_up or game.given else None
