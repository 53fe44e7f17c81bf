"""Refuse a request by its declared size, before any of it is read."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views import defaults

from accounts.refusal import refuse
from games.importing import MOST_UNREAD
from games.pgn.limits import MAX_FILE_BYTES
from translations import _

MEGABYTE = 1024 * 1024


def refuse_oversized_requests(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and int(length) > _limit(request):
            return _too_large(request)
        return get_response(request)

    return middleware


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return _too_large(request)
    if isinstance(exception, TooManyFilesSent):
        cause = _("One upload may hold {limit} files. Zip them, and upload that.").format(limit=MOST_UNREAD)
        return refuse(request, 400, _("That is too many files"), cause)
    if isinstance(exception, DisallowedHost):
        return defaults.bad_request(request, exception)
    cause = _("It has too many fields, or was damaged on its way. Reload the page and try again.")
    return refuse(request, 400, _("The request could not be read"), cause)


def _limit(request: HttpRequest) -> int:
    """The most bytes that a request may hold.

    Only an account may send a large file. The API checks a token before it reads the body.
    """
    has_token = request.path.startswith("/api/") and "Authorization" in request.headers
    if request.content_type == "multipart/form-data" and (has_token or request.user.is_authenticated):
        # The megabyte on top leaves room for the form around a file of the largest size.
        return MAX_FILE_BYTES + MEGABYTE
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE


def _too_large(request: HttpRequest) -> HttpResponse:
    if request.path.startswith("/api/"):
        detail = _("A body can be at most {body} MB, and a file {file} MB.").format(
            body=settings.DATA_UPLOAD_MAX_MEMORY_SIZE // MEGABYTE, file=MAX_FILE_BYTES // MEGABYTE
        )
        return JsonResponse({"detail": detail}, status=413)
    limits = {"file_limit": MAX_FILE_BYTES, "paste_limit": settings.DATA_UPLOAD_MAX_MEMORY_SIZE}
    return render(request, "413.html", limits, status=413)
