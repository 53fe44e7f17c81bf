"""Each user reads pages, reviews and errors in a language of their own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation

import translations
from accounts.models import User
from accounts.tokens import token_of

View = Callable[[HttpRequest], HttpResponse]


def language_choices() -> list[tuple[str, str]]:
    """English, and each language that has a compiled catalogue, by its own name for itself."""
    codes = sorted({"en", settings.LANGUAGE_CODE, *translations.installed()})
    return [(code, _own_name(code)) for code in codes]


def language_of(user_id: int | None) -> str:
    chosen = User.objects.filter(pk=user_id).values_list("language", flat=True).first() if user_id else ""
    return chosen or settings.LANGUAGE_CODE


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Switches both Django's text and that of the code which runs without it."""
    with translation.override(language), translations.using(language):
        yield


def in_the_users_language(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        with speaking(_chosen_by(request) or settings.LANGUAGE_CODE):
            return get_response(request)

    return middleware


def _chosen_by(request: HttpRequest) -> str:
    if request.path.startswith("/api/") and request.headers.get("Authorization"):
        token = token_of(request)
        return token.user.language if token else ""
    return getattr(request.user, "language", "")


def _own_name(code: str) -> str:
    try:
        return str(translation.get_language_info(code)["name_local"])
    except KeyError:
        return code
