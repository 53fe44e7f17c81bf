"""Who may see whom. Every page, route and export about a player goes through `may_see`."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from accounts.models import Classroom, User

Viewer = User | AnonymousUser
PlayerView = Callable[Concatenate[HttpRequest, User, ...], HttpResponseBase]


class SignedInRequest(HttpRequest):
    """The request that a view behind `login_required` gets."""

    user: User


def may_see(viewer: Viewer, player: User) -> bool:
    if player.is_demo:
        return bool(settings.DEMO)
    return viewer.pk == player.pk or students_of(viewer).filter(pk=player.pk).exists()


def students_of(viewer: Viewer) -> QuerySet[User]:
    """The users who have accepted the viewer as their coach."""
    if not isinstance(viewer, User):
        return User.objects.none()
    return User.objects.filter(coach_links__coach=viewer).order_by("first_name", "username")


def coached_class(viewer: User, pk: int) -> Classroom:
    return get_object_or_404(viewer.coached_classes, pk=pk)


def may_act_for(viewer: Viewer, player: User) -> bool:
    """Whether the viewer may correct the player's tags, leave notes and ask for reviews."""
    return not player.is_demo and may_see(viewer, player)


def visible_player(viewer: Viewer, username: str) -> User:
    """The named player. One whom the viewer may not see looks like one who does not exist."""
    player = User.objects.filter(username=username).first() if "\0" not in username else None
    if player is None or not may_see(viewer, player):
        raise Http404
    return player


def player_page(view: PlayerView) -> Callable[..., HttpResponseBase]:
    """Hand a view the player named in its address, if the viewer may see them."""

    @wraps(view)
    def guarded(request: HttpRequest, username: str, **kwargs: Any) -> HttpResponseBase:
        try:
            player = visible_player(request.user, username)
        except Http404:
            if request.user.is_authenticated:
                raise
            return redirect_to_login(request.get_full_path())
        return view(request, player, **kwargs)

    return guarded
