import io

import pytest

from teaching.lessons.importing import import_lesson
from tests.clients import client_of
from tests.teaching.studies import STUDY


@pytest.fixture
def lesson(coach):
    return import_lesson(coach, "forks.pgn", io.BytesIO(STUDY.encode()))[0]


@pytest.fixture
def api():
    """Calls a route as a user, and returns the reply's JSON, or its status if it has none or is an error."""

    def call(user, method, route, **body):
        options = {} if method == "get" else {"content_type": "application/json"}
        reply = getattr(client_of(user), method)(f"/api/v1/{route}/", body, **options)
        return reply.json() if reply.status_code in (200, 201, 202) else reply.status_code

    return call
