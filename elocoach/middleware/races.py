"""A request that collides with another is run again, and then sees what the other did."""

import logging
from collections.abc import Callable

from django.contrib.auth import get_user
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.collisions import is_collision
from elocoach.middleware.refusals import refuse
from elocoach.middleware.writes import Writes

logger = logging.getLogger(__name__)

ATTEMPTS = 3
"""What fails so often is no race, and is reported as the fault that it is."""


class RunAgain:
    """The innermost middleware."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if (request.method, request.content_type) != ("POST", "multipart/form-data"):
            # Read whole, it can be parsed a second time.
            _body = request.body
        for attempt in range(1, ATTEMPTS + 1):
            request.META["race.may_retry"] = attempt < ATTEMPTS
            with connection.execute_wrapper(writes := Writes()):
                response = self.get_response(request)
            # With part of its work stored, a second run could do that part twice.
            if not request.META.pop("race.lost", False) or writes.committed:
                break
            request.user = get_user(request)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not (is_collision(error) and request.META["race.may_retry"]):
            return None
        logger.info("%s %s collided with another request: %r", request.method, request.path, error)
        request.META["race.lost"] = True
        cause = _("Look at how it stands now, and try again if need be.")
        return refuse(request, 409, _("That was changed at the same moment"), cause)
