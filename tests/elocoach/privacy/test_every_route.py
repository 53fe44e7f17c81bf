import io
import zipfile
from collections import namedtuple

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import NoReverseMatch, get_resolver, reverse

from accounts.models import User
from tests.clients import client_of
from tests.elocoach.privacy.routes import (
    BOTH,
    BY_LINK,
    LIBRARY_ROUTES,
    OTHER,
    QUERIES,
    ROLES,
    STRANGER,
    STUDENT,
    WRITERS,
    routes,
)
from tests.elocoach.privacy.world import SECRET
from tests.queries import changed_tables

pytestmark = pytest.mark.any_database


METHODS = ("get", "post", "put", "patch", "delete")
WORKED_OUT = {"jobs_job"}
"""The tables that merely opening a page may write to."""
Visit = namedtuple("Visit", "got_in told changed status caching")


def all_routes(patterns=None, prefix="", namespace=""):
    for one in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(one, "url_patterns"):
            inner = namespace + (f"{one.namespace}:" if one.namespace else "")
            yield from all_routes(one.url_patterns, prefix + str(one.pattern), inner)
        else:
            yield f"{namespace}{one.name}", prefix + str(one.pattern)


def visit(client, method, address):
    """Whether the viewer got in, what they were told, and which tables were changed. All is undone."""
    cookies = client.cookies.copy()
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = getattr(client, method)(address)
        told = body_of(response)
        transaction.set_rollback(True)
    client.cookies = cookies
    assert "at the same moment" not in told, f"{method} {address} failed with nothing to collide with."
    turned_away = response.status_code in (401, 403, 404, 405) or "/login/" in response.get("Location", "")
    changed = changed_tables(queries)
    return Visit(not turned_away, told, changed, response.status_code, response.get("Cache-Control", ""))


def methods_of(address):
    return METHODS if "/api/" in address else METHODS[:2]


def body_of(response):
    if not response.streaming:
        return response.content.decode()
    archive = zipfile.ZipFile(io.BytesIO(b"".join(response.streaming_content)))
    if response.request["PATH_INFO"] == "/source.zip":
        # The source holds every sentence that the walk looks for.
        return " ".join(archive.namelist())
    return b"".join(map(archive.read, archive.namelist())).decode()


def test_every_route_is_in_the_table(world):
    ours = {name for name, path in all_routes() if not path.startswith(tuple(LIBRARY_ROUTES))}
    assert ours == set(routes(world))


@pytest.mark.parametrize("role", ROLES)
def test_each_method_of_each_route_lets_in_those_whom_the_table_names_and_nobody_else(world, role):
    client, faults = client_of(getattr(world, role, None)), []
    for name, (readers, arguments) in routes(world).items():
        address = reverse(name, kwargs=arguments) + QUERIES.get(name, "")
        visits = {method: visit(client, method, address) for method in methods_of(address)}
        if role in readers and not any(one.got_in for one in visits.values()):
            faults.append(f"{name}: kept out")
        for method, one in visits.items():
            allowed = role in (readers if method == "get" else WRITERS.get(name, readers))
            if one.status != 405 and one.got_in != allowed:
                faults.append(f"{method} {name}: {'kept out' if allowed else 'let in'}")
            if one.changed and not allowed:
                faults.append(f"{method} {name}: changed data")
            if method == "get" and (kept := one.changed - WORKED_OUT):
                faults.append(f"{name}: reading changed {kept}")
            if role not in BOTH and name not in BY_LINK and SECRET in one.told:
                faults.append(f"{method} {name}: told a secret")
            if SECRET in one.told and "no-store" not in one.caching:
                faults.append(f"{method} {name}: may stay in the browser")
    assert faults == []


@pytest.mark.parametrize("role", [STRANGER, OTHER])
def test_anyone_may_read_the_demo_and_nobody_may_change_it(world, role):
    User.objects.filter(pk=world.student.pk).update(is_demo=True)
    client = client_of(getattr(world, role, None))
    assert visit(client, "get", world.game.get_absolute_url()).got_in
    for name, (readers, arguments) in routes(world).items():
        if role not in readers:
            address = reverse(name, kwargs=arguments) + QUERIES.get(name, "")
            for method in methods_of(address):
                assert visit(client, method, address).changed <= WORKED_OUT, (method, name)


@pytest.mark.parametrize("role", ROLES)
def test_the_admin_site_and_the_sign_in_pages_show_nobody_elses_data(world, role):
    client = client_of(getattr(world, role, None))
    for name, path in all_routes():
        for prefix, allowed in LIBRARY_ROUTES.items():
            if path.startswith(prefix):
                got_in, told, *_ = visit(client, "get", address_of(name, prefix))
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
