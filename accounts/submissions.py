"""The keys of requests that have been taken on, each with its reply. The primary key lets one request in."""

import base64
import datetime as dt
import time
import zlib
from dataclasses import dataclass

import msgspec
from cryptography.fernet import Fernet
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import SimpleTemplateResponse
from django.utils import timezone
from django.utils.safestring import SafeData, mark_safe
from rest_framework.renderers import JSONRenderer
from rest_framework.response import Response

from accounts.models import Submission
from accounts.request_keys import RequestKey

KEPT_FOR = dt.timedelta(days=1)
ABANDONED_AFTER = dt.timedelta(minutes=10)
"""The time after which a request with no reply is taken to have lost its process."""
PATIENCE_SECONDS, LOOK_SECONDS = 30.0, 0.05


@dataclass(frozen=True)
class _Notice:
    """A message that the page after a redirect shows."""

    level: int
    text: str
    is_html: bool


@dataclass(frozen=True)
class _Reply:
    """A response without its cookies, so that giving it again can sign nobody in."""

    status: int
    headers: dict[str, str]
    body: bytes
    notices: tuple[_Notice, ...] = ()


def claim(key: RequestKey) -> Submission | None:
    """Take the key. Returns None if that worked, and otherwise the request that has it."""
    now, digest = timezone.now(), key.digest("key")
    abandoned = Q(reply=None, created__lt=now - ABANDONED_AFTER)
    _row(key).filter(Q(created__lt=now - KEPT_FOR) | abandoned).delete()
    first, created = Submission.objects.get_or_create(
        key=digest, defaults={"content": key.content_digest, "user_id": key.user_id}
    )
    return None if created else first


def claim_or_await(key: RequestKey) -> Submission | None:
    """Like `claim`, but while the same request is still running, wait for it to finish or fail."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    running = _row(key).filter(reply=None, content=key.content_digest)
    while (first := claim(key)) and first.reply is None and first.content == key.content_digest:
        if time.monotonic() >= deadline:
            break
        while running.exists() and time.monotonic() < deadline:
            time.sleep(LOOK_SECONDS)
    return first


def release_unanswered(key: RequestKey) -> None:
    """Free the key of a request that failed, so that the request can be sent again."""
    _row(key).filter(reply=None).delete()


def keep_reply(key: RequestKey, request: HttpRequest, response: HttpResponse) -> None:
    headers = dict(response.items())
    if isinstance(response, Response):
        body, headers["Content-Type"] = JSONRenderer().render(response.data), JSONRenderer.media_type
    else:
        body = (response.render() if isinstance(response, SimpleTemplateResponse) else response).content
    notices = _waiting_notices(request) if isinstance(response, HttpResponseRedirect) else ()
    # The hook turns a SafeString into a plain one.
    reply = msgspec.msgpack.encode(_Reply(response.status_code, headers, body, notices), enc_hook=str.__str__)
    _row(key).update(reply=_cipher(key).encrypt(zlib.compress(reply)))


def kept_reply(key: RequestKey, request: HttpRequest, sealed: bytes) -> HttpResponse:
    reply = msgspec.msgpack.decode(zlib.decompress(_cipher(key).decrypt(sealed)), type=_Reply)
    # After a double click the browser may or may not have the first reply's messages.
    waiting = _waiting_notices(request) if reply.notices else ()
    for one in reply.notices:
        if one not in waiting:
            messages.add_message(request, one.level, mark_safe(one.text) if one.is_html else one.text)
    headers = reply.headers | {"Idempotent-Replayed": "true"}
    return HttpResponse(reply.body, status=reply.status, headers=headers)


def _row(key: RequestKey) -> QuerySet[Submission]:
    return Submission.objects.filter(key=key.digest("key"))


def _cipher(key: RequestKey) -> Fernet:
    """Replies are encrypted, because the database alone must not give away a token or children's codes."""
    return Fernet(base64.urlsafe_b64encode(bytes.fromhex(key.digest("reply", key.content))))


def _waiting_notices(request: HttpRequest) -> tuple[_Notice, ...]:
    waiting = list(messages.get_messages(request))
    # Reading them has marked them as shown, so they are queued again.
    for one in waiting:
        messages.add_message(request, one.level, one.message)
    return tuple(_Notice(one.level, str(one), isinstance(one.message, SafeData)) for one in waiting)
