"""Telling a lesson's followers that nothing has changed, before a session or a user is read.

A class asks some sixty times a second. That answer holds nothing, so only a change costs the full check.
"""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.urls import is_valid_path

from accounts.preferences import View
from teaching.api.live import Following
from teaching.models import LiveLesson


def answer_early(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        return HttpResponse(status=HTTPStatus.NO_CONTENT) if _is_unchanged(request) else get_response(request)

    return middleware


def _is_unchanged(request: HttpRequest) -> bool:
    if request.method != "GET" or "version" not in request.GET:
        return False
    route = is_valid_path(request.path_info)
    if not route or getattr(route.func, "view_class", None) is not Following:
        return False
    versions = (
        LiveLesson.objects.filter(key=route.kwargs["key"]).values_list("led_version", "version").first()
    )
    if versions is None or not (known := request.GET["version"][:12]).isdecimal():
        return False
    led, newest = versions
    return (led if request.GET.get("board_only") == "true" else newest) <= int(known) <= newest
