"""A person's correction of the habits that lost a game."""

from collections.abc import Sequence

from django.db import transaction

from accounts.events import announce
from accounts.models import User
from coaching.reviews.stored_tags import save_correction
from games.models import Game


@transaction.atomic
def correct_tags(game: Game, habits: Sequence[str] | None, made_by: User, note: str = "") -> None:
    """Say which habits lost a reviewed game. None goes back to the reviewer's tags."""
    announce("tags_corrected", game.player_id, save_correction(game, habits, made_by, note))
