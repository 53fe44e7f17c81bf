"""Answering 409 when the database turns a change down because another user changed the same rows."""

import logging

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, IntegrityError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from psycopg.errors import DeadlockDetected

from accounts.refusal import refuse
from accounts.request_keys import CHANGING

logger = logging.getLogger(__name__)


class ExplainCollisions(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if request.method not in CHANGING or not _is_collision(error):
            return None
        logger.warning("The database turned down %s %s", request.method, request.path, exc_info=error)
        cause = _("Look at how it stands now, and try again if need be.")
        return refuse(request, 409, _("That was changed at the same moment"), cause)


def _is_collision(error: Exception) -> bool:
    return (
        isinstance(error, IntegrityError | ObjectDoesNotExist)
        or isinstance(error.__cause__, DeadlockDetected)
        # Saving a row that has been deleted raises the base class itself.
        or (type(error) is DatabaseError and error.__cause__ is None)
    )
