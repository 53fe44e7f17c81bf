"""How much one account may keep. The operator sets the caps."""

from django.conf import settings
from django.db.models import Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refused
from games.models import Game, SkippedGame, UploadChunk
from games.pgn.limits import MB


class Full(Refused):
    """The account has reached a cap."""


def room_for_games(player_id: int) -> int:
    return max(0, int(settings.MOST_GAMES) - Game.objects.filter(player_id=player_id).count())


def too_many_games() -> Full:
    return Full(
        _("An account here holds at most %(limit)s games. Delete an import to make room for more.")
        % {"limit": f"{settings.MOST_GAMES:,}"}
    )


def bytes_stored(player_id: int) -> int:
    """The size of a player's games, skipped games and lessons, and of files that are still kept."""
    account = User.objects.filter(pk=player_id)
    parts = (
        (Game.objects.filter(player_id=player_id), "encoded"),
        (SkippedGame.objects.filter(source__player_id=player_id), "encoded"),
        (UploadChunk.objects.filter(source__player_id=player_id), "data"),
        (account, "lessons__chapters__pgn"),
        (account, "lessons__waiting_study__text"),
    )
    return sum(rows.aggregate(size=Sum(Length(column)))["size"] or 0 for rows, column in parts)


def check_storage(player_id: int, more_bytes: int = 0) -> None:
    if bytes_stored(player_id) + more_bytes > settings.MOST_STORAGE_MB * MB:
        raise Full(
            _("An account here holds at most %(limit)s MB. Delete an import or lesson, or compress files.")
            % {"limit": f"{settings.MOST_STORAGE_MB:,}"}
        )
