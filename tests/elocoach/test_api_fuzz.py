"""Schemathesis makes requests from the API's own schema, valid and not. None may end in a server error."""

import json
import logging
import os
import re
from contextlib import suppress

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from django.urls import Resolver404, resolve
from drf_spectacular.generators import SchemaGenerator
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from accounts.tokens import create_token
from tests.elocoach.privacy.routes import routes
from tests.elocoach.privacy.world import World

EXAMPLES = int(os.environ.get("ELOCOACH_FUZZ_EXAMPLES", "3"))
"""For each operation that takes a body or a query. Raise it for a longer hunt."""


@pytest.fixture
def world(make_user):
    # As Django's own test client does, so that the test's transaction outlives each request.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    logging.disable(logging.WARNING)
    yield World(make_user)
    logging.disable(logging.NOTSET)
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_no_request_ends_in_a_server_error(world):
    app, table = get_wsgi_application(), routes(world)
    schema = schemathesis.openapi.from_dict(
        json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str))
    )
    tokens = {role: create_token(getattr(world, role), "Fuzzing") for role in ("coach", "student")}
    faults = []
    for operation in (result.ok() for result in schema.get_all_operations()):
        roles, arguments = table[route_name(operation.path)]
        real = {"id" if name == "pk" else name: value for name, value in arguments.items()}
        headers = {"Authorization": f"Bearer {tokens['coach' if 'coach' in roles else 'student']}"}
        cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])

        @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(cases, st.integers(0, 3))
        def attempt(case, roll):
            # Mostly real rows, or nearly every request would stop at a 404.
            case.path_parameters = real if roll < 3 else case.path_parameters  # noqa: B023
            with transaction.atomic():
                response = case.call(app=app, headers=headers)  # noqa: B023
                transaction.set_rollback(True)
            # Nothing else is running, so a collision would be a fault too.
            if response.status_code >= 500 or b"at the same moment" in response.content:
                faults.append((case.method, case.path, case.path_parameters, case.query, case.body))

        attempt()
    assert faults == []


def route_name(path):
    for filler in ("1", "00000000-0000-0000-0000-000000000000"):
        with suppress(Resolver404):
            return resolve(re.sub(r"\{\w+\}", filler, path)).view_name
    raise LookupError(path)
