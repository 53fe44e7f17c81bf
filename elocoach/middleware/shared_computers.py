"""Leaving nothing in the browser for whoever uses it next."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse


def leave_nothing_behind(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Otherwise Back shows a page from the browser's cache without asking who is signed in.
        response.setdefault("Cache-Control", "no-store")
        if request.META.get("signed_out"):
            # For static/js/signing-out.js. Browsers ignore Clear-Site-Data on a school's plain HTTP.
            response.set_cookie("signed_out", "1", samesite="Lax")
        return response

    return middleware


@receiver(user_logged_out)
def note_signing_out(request: HttpRequest, **_signal: Any) -> None:
    request.META["signed_out"] = True
