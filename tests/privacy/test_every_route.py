import io
import logging
import re
import zipfile

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import NoReverseMatch, get_resolver, reverse

from tests.clients import client_of
from tests.privacy.routes import BOTH, BY_LINK, LIBRARY_ROUTES, QUERIES, ROLES, STUDENT, routes
from tests.privacy.world import SECRET, World

METHODS = ("get", "post", "put", "patch", "delete")
WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "(?!cache"|django_session")')


@pytest.fixture
def world(make_user):
    logging.disable(logging.WARNING)
    yield World(make_user)
    logging.disable(logging.NOTSET)


def all_routes(patterns=None, prefix="", namespace=""):
    for one in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(one, "url_patterns"):
            inner = namespace + (f"{one.namespace}:" if one.namespace else "")
            yield from all_routes(one.url_patterns, prefix + str(one.pattern), inner)
        else:
            yield f"{namespace}{one.name}", prefix + str(one.pattern)


def visit(client, method, address):
    """Whether the viewer got in, what they were told, and whether anything was changed. All is undone."""
    cookies = client.cookies.copy()
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = getattr(client, method)(address)
        told = body_of(response)
        transaction.set_rollback(True)
    client.cookies = cookies
    turned_away = response.status_code in (401, 403, 404, 405) or "/login/" in response.get("Location", "")
    return not turned_away, told, any(WRITE.match(query["sql"]) for query in queries)


def body_of(response):
    if not response.streaming:
        return response.content.decode()
    archive = zipfile.ZipFile(io.BytesIO(b"".join(response.streaming_content)))
    return b"".join(map(archive.read, archive.namelist())).decode()


def test_every_route_is_in_the_table(world):
    ours = {name for name, path in all_routes() if not path.startswith(tuple(LIBRARY_ROUTES))}
    assert ours == set(routes(world))


@pytest.mark.parametrize("role", ROLES)
def test_each_route_lets_in_those_whom_the_table_names_and_nobody_else(world, role):
    client, faults = client_of(getattr(world, role, None)), []
    for name, (allowed, arguments) in routes(world).items():
        address = reverse(name, kwargs=arguments) + QUERIES.get(name, "")
        methods = METHODS if "/api/" in address else METHODS[:2]
        visits = [visit(client, method, address) for method in methods]
        if any(got_in for got_in, _, _ in visits) != (role in allowed):
            faults.append(f"{name}: {'kept out' if role in allowed else 'let in'}")
        if role not in allowed and any(changed for _, _, changed in visits):
            faults.append(f"{name}: changed data")
        if role not in BOTH and name not in BY_LINK and any(SECRET in told for _, told, _ in visits):
            faults.append(f"{name}: told a secret")
    assert faults == []


@pytest.mark.parametrize("role", ROLES)
def test_the_admin_site_and_the_sign_in_pages_show_nobody_elses_data(world, role):
    client = client_of(getattr(world, role, None))
    for name, path in all_routes():
        for prefix, allowed in LIBRARY_ROUTES.items():
            if path.startswith(prefix):
                got_in, told, _ = visit(client, "get", address_of(name, prefix))
                assert role in allowed or not got_in or name in ("admin:login", "admin:logout"), name
                assert role == STUDENT or SECRET not in told, name


def address_of(name, prefix):
    for arguments in ([], [1]):
        try:
            return reverse(name, args=arguments)
        except NoReverseMatch:
            continue
    return f"/{prefix}"


@pytest.mark.parametrize("role", ["other", "former", "student"])
def test_a_class_cannot_be_asked_for_by_its_id(world, role):
    client = client_of(getattr(world, role))
    for path in ("students/", "students/csv/", "students/projector/", "assignments/"):
        for root in ("/", "/api/v1/"):
            assert client.get(root + path, {"classroom": world.classroom.pk}).status_code == 404


def test_a_student_cannot_change_the_ladder_that_they_can_see(world):
    client, ladder = client_of(world.student), f"/api/v1/classes/{world.classroom.pk}/ladder/"
    assert (client.patch(ladder).status_code, client.post(f"{ladder}results/").status_code) == (404, 404)
