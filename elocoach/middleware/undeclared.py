"""Refusing a POST to a page that has not declared itself an action (see `accounts.actions`)."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.utils.deprecation import MiddlewareMixin

from accounts.actions import is_declared
from accounts.refusal import is_api
from accounts.request_keys import CHANGING


class RefuseUndeclared(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        if request.method not in CHANGING or is_api(request) or is_declared(view):
            return None
        return HttpResponseNotAllowed(["GET", "HEAD"], "This page declares no action.")
