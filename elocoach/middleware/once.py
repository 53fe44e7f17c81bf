"""Sent twice, done once: a repeated form or API call gets the first one's reply."""

import hashlib
import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django import template
from django.conf import settings
from django.db import IntegrityError, connection
from django.http import HttpRequest, HttpResponse
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts import submissions
from accounts.submissions import Sent
from accounts.tokens import token_of
from elocoach.middleware.refusals import is_api, refuse
from elocoach.middleware.writes import Writes

FIELD, HEADER = "once", "Idempotency-Key"
CHANGING = ("POST", "PUT", "PATCH", "DELETE")
LONGEST_KEY = 255

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Takes the place of Django's tag, so that every form has a key, allauth's and the admin's too."""
    key = secrets.token_urlsafe(18)
    return format_html(
        '{}<input type="hidden" name="{}" value="{}">', CsrfTokenNode().render(context), FIELD, key
    )


def describe_header(result: dict[str, Any], **_generator: Any) -> dict[str, Any]:
    """Adds the header to the OpenAPI schema."""
    header = {
        "in": "header",
        "name": HEADER,
        "schema": {"type": "string", "maxLength": LONGEST_KEY},
        "description": "For a day, a repeat with the same key gets the first reply and changes nothing.",
    }
    for operations in result["paths"].values():
        for method, operation in operations.items():
            if method.upper() in CHANGING:
                operation.setdefault("parameters", []).append(dict(header))
    return result


class SentOnce:
    """It stands outside the session, CSRF and message middleware, so that a kept reply has their cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method not in CHANGING:
            return self.get_response(request)
        with connection.execute_wrapper(writes := Writes()):
            response = self.get_response(request)
        if sent := request.META.get("once.claimed"):
            _settle(request, sent, response, writes)
        if cookies := request.META.get("once.cookies"):
            response.cookies.update(cookies)
        return response

    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        # A request that is run again after a collision holds its claim already.
        if request.method not in CHANGING or "once.claimed" in request.META:
            return None
        if len(request.headers.get(HEADER, "")) > LONGEST_KEY:
            return refuse(request, 400, "The key is too long", f"{HEADER} takes {LONGEST_KEY} characters.")
        if (sent := _call(request) if is_api(request) else _form(request)) is None:
            return None
        if (first := submissions.claim(sent)) is None:
            request.META["once.claimed"] = sent
            return None
        if not submissions.is_repeat(first, sent):
            return refuse(request, 422, "That key has been used", f"Give each request its own {HEADER}.")
        if first.reply is None:
            cause = _("It has not finished. Look in a moment whether it was done, before you send it anew.")
            return refuse(request, 409, _("That has been sent already"), cause)
        if not submissions.is_from_same_sender(first, sent):
            return None
        response = submissions.reply_to(first, sent)
        response["Idempotent-Replayed"] = "true"
        request.META["once.cookies"] = dict(response.cookies)
        return response


def _form(request: HttpRequest) -> Sent | None:
    """A form that is changed and sent again is a new action, so its content is part of its key."""
    if not (key := request.POST.get(FIELD)):
        return None
    content, session = _content(request), request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    return Sent(f"form {key} {content}", content, session, request.user.pk)


def _call(request: HttpRequest) -> Sent | None:
    """Each account has keys of its own. Without an account, no call changes anything that lasts."""
    if not (key := request.headers.get(HEADER)):
        return None
    token = token_of(request)
    user = token and token.user if "Authorization" in request.headers else request.user
    if not (user and user.is_active):
        return None
    return Sent(f"call {user.pk} {key}", _content(request), "", user.pk)


def _content(request: HttpRequest) -> str:
    digest = hashlib.sha256(json.dumps([request.method, request.get_full_path()]).encode())
    if request.method == "POST" and request.content_type == "multipart/form-data":
        # Not the body itself: it may be huge, and its boundary differs each time.
        digest.update(json.dumps(list(request.POST.lists())).encode())
        for field, files in request.FILES.lists():
            for file in files:
                digest.update(json.dumps([field, file.name, file.size]).encode())
                for chunk in file.chunks():
                    digest.update(chunk)
                file.seek(0)
    else:
        digest.update(request.body)
    return digest.hexdigest()


def _settle(request: HttpRequest, sent: Sent, response: HttpResponse, writes: Writes) -> None:
    """A request that failed, or that only showed something, may be made again."""
    acted = writes.made or response.status_code != 200
    if response.status_code < 400 and acted and not response.streaming:
        # Unless the account has just been deleted, and what is kept must go with it.
        with suppress(IntegrityError):
            submissions.keep(sent, response, request.user.pk)
            return
    submissions.release(sent)
