"""Telling when work failed only because other work changed the same rows."""

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, IntegrityError
from psycopg.errors import DeadlockDetected


def is_collision(error: BaseException) -> bool:
    # Saving a row that has been deleted raises the base class itself.
    return (
        isinstance(error, IntegrityError | ObjectDoesNotExist)
        or isinstance(error.__cause__, DeadlockDetected)
        or (type(error) is DatabaseError and error.__cause__ is None)
    )
