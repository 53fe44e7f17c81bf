from copy import deepcopy

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import resolve, reverse

from accounts.actions import is_declared
from accounts.first_admin import make_admin
from accounts.request_keys import CHANGING
from tests.clients import client_of
from tests.elocoach.privacy.routes import QUERIES, routes
from tests.elocoach.privacy.test_every_route import address_of, all_routes
from tests.forms import forms_in
from tests.queries import changed_tables

MUST_ACT = {
    "accounts:add_children",
    "accounts:classes",
    "accounts:delete",
    "accounts:new_code",
    "accounts:settings",
    "admin:coaching_fixablefraction_add",
    "ratings:record",
    "teaching:new_assignment",
    "teaching:write_note",
}
"""If the walk stops filling these in well enough to change something, it proves nothing."""


def send(client, action, fields):
    with CaptureQueriesContext(connection) as queries:
        response = client.post(action, fields)
    return response, changed_tables(queries)


def pages_of(world, role):
    for name, (readers, arguments) in routes(world).items():
        address = reverse(name, kwargs=arguments) + QUERIES.get(name, "")
        if role in readers and "/api/" not in address:
            yield address
    for name, path in all_routes():
        if path.startswith("accounts/" if role == "student" else "admin/"):
            yield address_of(name, "")


def test_every_changing_method_of_the_api_is_declared(world):
    views = {resolve(reverse(name, kwargs=arguments)).func for name, (_, arguments) in routes(world).items()}
    declared = {
        f"{view.cls.__name__}.{method}": is_declared(getattr(view.cls, method))
        for view in views
        for method in map(str.lower, CHANGING)
        if hasattr(getattr(view, "cls", None), method)
    }
    assert declared["Tokens.post"]
    assert [name for name in declared if not declared[name]] == []


def test_a_page_that_declares_no_action_takes_no_post(db, client):
    assert (client.get("/").status_code, client.post("/").status_code) == (200, 405)


@pytest.mark.any_database
def test_every_form_that_is_sent_twice_is_done_once_and_answered_alike(world):
    make_admin(world.coach)
    typed = {
        "ratings:record": {"first": world.student.pk, "second": world.child.pk},
        "accounts:delete": {"username": world.coach.username},
        "admin:coaching_fixablefraction_add": {"value": "0.4", "previewed": "yes"},
        "teaching:new_assignment": {"fens": "", "chosen": []},
    }
    acted, seen = set(), set()
    for role in ("student", "coach"):
        client = client_of(getattr(world, role))
        for address in pages_of(world, role):
            page = client.get(address)
            for form in forms_in("" if page.streaming else page.text, address):
                assert "once" in form.fields, f"A form on {address} has no key."
                route = resolve(form.action.partition("?")[0].partition("#")[0])
                name = route.view_name
                assert is_declared(route.func), f"{name} takes a form and declares no action."
                for button in form.buttons or [{}]:
                    if (kind := (role, name, *button)) in seen:
                        continue
                    seen.add(kind)
                    fields, cookies = form.fields | button | typed.get(name, {}), deepcopy(client.cookies)
                    with transaction.atomic():
                        first, wrote = send(client, form.action, fields)
                        client.cookies = deepcopy(cookies)
                        second, wrote_again = send(client, form.action, fields)
                        transaction.set_rollback(True)
                    client.cookies = deepcopy(cookies)
                    if wrote:
                        acted.add(name)
                        assert not wrote_again, name
                    # Whoever has deleted their account is signed out, and is given nothing again.
                    if wrote and name != "accounts:delete":
                        assert (second.status_code, second.text) == (first.status_code, first.text), name
    assert acted >= MUST_ACT
