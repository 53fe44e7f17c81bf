"""The key that tells a repeated request from a new one: a form's hidden field, or an API call's header."""

import hashlib
import json
import secrets
from dataclasses import dataclass
from typing import Any

from django import template
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, QueryDict
from django.template.defaulttags import CsrfTokenNode
from django.utils.crypto import salted_hmac
from django.utils.html import format_html
from rest_framework.exceptions import UnsupportedMediaType
from rest_framework.request import Request

FIELD, HEADER = "once", "Idempotency-Key"
CHANGING = ("POST", "PUT", "PATCH", "DELETE")
LONGEST_KEY = 255

register = template.Library()


@dataclass(frozen=True)
class RequestKey:
    name: str
    """The sender's name for this one action, with the sender's id. Only digests of it are stored."""
    content: str
    """A hash of the request's method, address and body."""
    user_id: int | None

    def digest(self, purpose: str, text: str = "") -> str:
        return salted_hmac(f"submission {purpose}", self.name + text, algorithm="sha256").hexdigest()

    @property
    def content_digest(self) -> str:
        return self.digest("content", self.content)


def key_of(request: HttpRequest) -> RequestKey | None:
    """The request's key, if it has one. It reads the whole body, so no lock is held while that arrives."""
    user_id = request.user.pk
    if isinstance(request, Request):
        body, name = _parsed_body(request), request.headers.get(HEADER)
        # Visitors with no account would share their keys, and nothing that they send lasts.
        if not (name and user_id):
            return None
        return RequestKey(f"call {user_id} {name}", _content(request, body), user_id)
    if not (name := request.POST.get(FIELD)):
        return None
    # A form that is changed and sent again is a new action, so its content is part of its name.
    content = _content(request, [dict(request.POST.lists()), dict(request.FILES.lists())])
    return RequestKey(f"form {user_id} {name} {content}", content, user_id)


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Django's tag with a key added, so that every form has one, allauth's and the admin's too."""
    key = secrets.token_urlsafe(18)
    return format_html(
        '{}<input type="hidden" name="{}" value="{}">', CsrfTokenNode().render(context), FIELD, key
    )


def describe_header(result: dict[str, Any], **_generator: Any) -> dict[str, Any]:
    """Add the header to the OpenAPI schema."""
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


def _parsed_body(request: Request) -> object:
    try:
        return request.data
    except UnsupportedMediaType:
        # A view that needs the body says so itself, after it has checked who may use it.
        return None


def _content(request: HttpRequest, body: object) -> str:
    """Hashes the parsed body, because a multipart body's boundary differs each time that it is sent."""
    fields = dict(body.lists()) if isinstance(body, QueryDict) else body
    text = json.dumps([request.method, request.get_full_path(), fields], default=_file_hash)
    return hashlib.sha256(text.encode()).hexdigest()


def _file_hash(file: UploadedFile) -> tuple[str | None, str]:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return file.name, digest.hexdigest()
