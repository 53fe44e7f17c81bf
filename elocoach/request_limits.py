"""Refuse a request by its declared size, before any of it is read."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views import defaults

from games.pgn.limits import MAX_FILE_BYTES

MEGABYTE = 1024 * 1024


def refuse_oversized_requests(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        # The megabyte on top leaves room for the form around a file of the largest size.
        if length.isdecimal() and int(length) > MAX_FILE_BYTES + MEGABYTE:
            return _too_large(request)
        return get_response(request)

    return middleware


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return _too_large(request)
    return defaults.bad_request(request, exception)


def _too_large(request: HttpRequest) -> HttpResponse:
    limits = {"file_limit": MAX_FILE_BYTES, "paste_limit": settings.DATA_UPLOAD_MAX_MEMORY_SIZE}
    return render(request, "413.html", limits, status=413)
