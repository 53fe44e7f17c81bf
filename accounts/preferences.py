"""Requests and jobs run in their user's language and time zone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from urllib.parse import unquote
from zoneinfo import available_timezones

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.language import speaking
from accounts.models import User
from accounts.tokens import token_of

View = Callable[[HttpRequest], HttpResponse]
ZONE_COOKIE = "time_zone"
"""Set by static/js/site.js."""


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


@contextmanager
def preferences_of(user: User | None) -> Iterator[None]:
    """Use the user's language and time zone, or the site's if there is no user."""
    zone = user.zone if user else None
    with speaking((user and user.language) or settings.LANGUAGE_CODE), timezone.override(zone):
        yield


def with_the_users_preferences(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        user = _user_of(request)
        if (
            user
            and not user.time_zone
            and (told := unquote(request.COOKIES.get(ZONE_COOKIE, ""))) in time_zones()
        ):
            User.objects.filter(pk=user.pk, time_zone="").update(time_zone=told)
            user.time_zone = told
        with preferences_of(user):
            return get_response(request)

    return middleware


def _user_of(request: HttpRequest) -> User | None:
    if request.path.startswith("/api/") and request.headers.get("Authorization"):
        token = token_of(request)
        return token.user if token else None
    return request.user if isinstance(request.user, User) else None
