"""How a view that changes something declares what happens when its request is sent twice.

A declaration goes directly on a page's function, under `login_required`, or on an API view's class.
There it runs after authentication and the CSRF check. A page that declares nothing answers no POST.
"""

from collections.abc import Callable, Collection, Iterable
from functools import partial, wraps
from typing import Any, TypeVar, cast

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver
from django.utils.translation import gettext as _

from accounts import submissions
from accounts.locks import in_turn
from accounts.models import Submission
from accounts.refusal import refuse
from accounts.request_keys import CHANGING, HEADER, LONGEST_KEY, RequestKey, key_of

View = TypeVar("View", bound=Callable[..., Any])
Action = Callable[[], HttpResponse]
Runner = Callable[[HttpRequest, RequestKey | None, Action], HttpResponse]


def once(view: View) -> View:
    """Declare a quick action. Its key, its changes and its reply are stored in one transaction, or none is.

    One user's quick actions take turns, so what an action checks still holds when it writes.
    """
    return _declared(view, _in_one_transaction)


def once_in_steps(view: View) -> View:
    """Declare an action that parses, uploads, hashes a password or waits, and so runs its own transactions.

    One transaction around it would keep every other writer on SQLite waiting. Its key is committed first.
    """
    return _declared(view, _in_steps)


def repeatable(view: View) -> View:
    """Declare a view that is run each time it is sent: one that stores nothing, or that signs in or out."""
    return _declared(view, None)


def is_declared(view: Callable[..., Any]) -> bool:
    return getattr(view, "declared", False)


def declare_routes(routes: Iterable[URLPattern | URLResolver], repeatable_names: Collection[str]) -> None:
    """Declare a library's views: the named ones as `repeatable`, and the rest as `once_in_steps`."""
    for route in routes:
        if isinstance(route, URLResolver):
            declare_routes(route.url_patterns, repeatable_names)
        elif not is_declared(route.callback):
            route.callback = (repeatable if route.name in repeatable_names else once_in_steps)(route.callback)


def _declared(view: View, run: Runner | None) -> View:
    if not isinstance(view, type):
        return cast(View, _wrapped(view, run, request_at=0))
    for name in map(str.lower, CHANGING):
        if handler := getattr(view, name, None):
            setattr(view, name, _wrapped(handler, run, request_at=1))
    return view


def _wrapped(view: Callable[..., Any], run: Runner | None, request_at: int) -> Callable[..., HttpResponse]:
    @wraps(view)
    def declared(*args: Any, **kwargs: Any) -> HttpResponse:
        request, action = args[request_at], partial(view, *args, **kwargs)
        if run is None or request.method not in CHANGING:
            return cast(HttpResponse, action())
        if len(request.headers.get(HEADER, "")) > LONGEST_KEY:
            return refuse(request, 400, "The key is too long", f"{HEADER} takes {LONGEST_KEY} characters.")
        return run(request, key_of(request), action)

    declared.declared = True  # type: ignore[attr-defined]
    return declared


def _in_one_transaction(request: HttpRequest, key: RequestKey | None, action: Action) -> HttpResponse:
    with in_turn(f"actions of {request.user.pk}"):
        if key and (first := submissions.claim(key)):
            return _answer_repeat(request, key, first)
        response = action()
        if response.status_code >= 400:
            transaction.set_rollback(True)
        elif key:
            submissions.keep_reply(key, request, response)
        return response


def _in_steps(request: HttpRequest, key: RequestKey | None, action: Action) -> HttpResponse:
    if key is None:
        return action()
    if first := submissions.claim_or_await(key):
        return _answer_repeat(request, key, first)
    try:
        response = action()
        if response.status_code < 400:
            submissions.keep_reply(key, request, response)
        return response
    finally:
        submissions.release_unanswered(key)


def _answer_repeat(request: HttpRequest, key: RequestKey, first: Submission) -> HttpResponse:
    if first.content != key.content_digest:
        return refuse(request, 422, "That key has been used", f"Give each request its own {HEADER}.")
    if first.reply is None:
        cause = _("It has not finished. Look in a moment whether it was done, before you send it anew.")
        return refuse(request, 409, _("That has been sent already"), cause)
    return submissions.kept_reply(key, request, bytes(first.reply))
