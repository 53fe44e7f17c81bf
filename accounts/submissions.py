"""Requests that have been carried out, each with its reply, so that a repeat changes nothing."""

import base64
import datetime as dt
import time
import zlib
from dataclasses import dataclass

import msgspec
from cryptography.fernet import Fernet
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Submission

KEPT_FOR = dt.timedelta(days=1)
ABANDONED_AFTER = dt.timedelta(minutes=10)
"""With no reply by then, the process that took it on has died."""
PATIENCE_SECONDS, LOOK_SECONDS = 30.0, 0.05


@dataclass(frozen=True)
class Sent:
    key: str
    """The sender's name for this one action. It is never stored."""
    content: str
    """A digest of the method, address and body."""
    session: str
    """The session's cookie as it arrived, if any."""
    user_id: int | None

    def digest(self, purpose: str, text: str = "") -> str:
        return salted_hmac(f"submission {purpose}", self.key + text, algorithm="sha256").hexdigest()

    @property
    def cipher(self) -> Fernet:
        """A reply may hold a token or children's codes, which the database alone must not give away."""
        return Fernet(base64.urlsafe_b64encode(bytes.fromhex(self.digest("reply", self.content))))


@dataclass(frozen=True)
class _Reply:
    status: int
    headers: dict[str, str]
    cookies: list[str]
    body: bytes


def claim(sent: Sent) -> Submission | None:
    """None if the request is this caller's to carry out. Otherwise the first, once it has a reply."""
    now, deadline = timezone.now(), time.monotonic() + PATIENCE_SECONDS
    ended = Q(created__lt=now - KEPT_FOR) | Q(
        key=sent.digest("key"), reply=None, created__lt=now - ABANDONED_AFTER
    )
    Submission.objects.filter(ended).delete()
    while True:
        first = Submission.objects.filter(key=sent.digest("key")).first()
        if first is None and _insert(sent):
            return None
        if first and (first.reply is not None or not is_repeat(first, sent) or time.monotonic() > deadline):
            return first
        time.sleep(LOOK_SECONDS)


def is_repeat(first: Submission, sent: Sent) -> bool:
    return first.content == sent.digest("content", sent.content)


def is_from_same_sender(first: Submission, sent: Sent) -> bool:
    """Signing in changes the session, and a repeat may leave the browser before or after it learns that."""
    same_user = sent.user_id is not None and first.user_id == sent.user_id
    return same_user or first.session == sent.digest("session", sent.session)


def keep(sent: Sent, response: HttpResponse, user_id: int | None) -> None:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    reply = _Reply(response.status_code, dict(response.items()), cookies, response.content)
    sealed = sent.cipher.encrypt(zlib.compress(msgspec.msgpack.encode(reply)))
    Submission.objects.filter(key=sent.digest("key")).update(reply=sealed, user_id=user_id)


def release(sent: Sent) -> None:
    Submission.objects.filter(key=sent.digest("key")).delete()


def reply_to(first: Submission, sent: Sent) -> HttpResponse:
    reply = msgspec.msgpack.decode(
        zlib.decompress(sent.cipher.decrypt(bytes(first.reply or b""))), type=_Reply
    )
    response = HttpResponse(reply.body, status=reply.status, headers=reply.headers)
    for cookie in reply.cookies:
        response.cookies.load(cookie)
    return response


def _insert(sent: Sent) -> bool:
    try:
        with transaction.atomic():
            Submission.objects.create(
                key=sent.digest("key"),
                content=sent.digest("content", sent.content),
                session=sent.digest("session", sent.session),
            )
    except IntegrityError:
        return False
    return True
