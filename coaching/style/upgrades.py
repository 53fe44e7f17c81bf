"""Catching up after the weights have changed."""

from accounts.models import User
from coaching.style.asking import request_models
from coaching.style.resident import model_version


def plan_outdated_models() -> None:
    """What older weights made stands until it is redone."""
    players = User.objects.filter(digest__isnull=False).exclude(style_profile__version=model_version())
    for player_id in players.values_list("pk", flat=True):
        request_models(player_id)
