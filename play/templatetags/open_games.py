"""Games that wait for the player, on pages of other apps."""

from typing import Any

from django import template

from accounts.models import User
from play.listing import open_games

register = template.Library()


@register.inclusion_tag("play/open_games.html", takes_context=True)
def waiting_classmates(context: template.Context, player: User) -> dict[str, Any]:
    games = open_games(player) if player == context["user"] else []
    return {"games": [one for one in games if not one.game.level]}
